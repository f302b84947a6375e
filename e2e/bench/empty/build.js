// Builds the empty game, with macroquad's own loader, into the folder given.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { transformSync } from "esbuild";
import { writeBrotli } from "../../../scripts/site/bundle.js";
import { miniquadScript } from "../../../scripts/site/miniquad.js";
import { shrink, TARGET } from "../../../scripts/site/modules.js";

const [folder] = process.argv.slice(2);
const build = ["build", "--release", "--locked", "--target", TARGET, "--target-dir", `${folder}-build`];
execFileSync("cargo", [...build, "--manifest-path", "e2e/bench/empty/Cargo.toml"], { stdio: "inherit" });
mkdirSync(folder, { recursive: true });
copyFileSync(`${folder}-build/${TARGET}/release/empty.wasm`, `${folder}/empty.wasm`);
shrink(`${folder}/empty.wasm`);
copyFileSync("e2e/bench/empty/index.html", `${folder}/index.html`);
writeFileSync(`${folder}/gl.js`, transformSync(miniquadScript(), { minify: true }).code);
writeBrotli(`${folder}/empty.wasm`);
writeBrotli(`${folder}/gl.js`);
