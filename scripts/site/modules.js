// Compiles the transport module, and shrinks any module.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { release } from "./bundle.js";

export const TARGET = "wasm32-unknown-unknown";

/** @param {string} command @param {string[]} args */
const run = (command, ...args) => execFileSync(command, args, { stdio: "inherit" });

/** @type {{ target_directory: string, packages: { name: string, manifest_path: string }[] }} */
export const cargo = JSON.parse(
  execFileSync("cargo", ["metadata", "--format-version=1", `--filter-platform=${TARGET}`], {
    encoding: "utf8",
    maxBuffer: Infinity,
  }),
);

/** Where Cargo leaves a crate's module. @param {string} name */
export const linkedModule = (name) => join(cargo.target_directory, TARGET, release ? "web" : "debug", `${name}.wasm`);

/** Leaves transport.js and transport_bg.wasm in the folder, as Trunk does for the main module. @param {string} folder */
export function compileTransport(folder) {
  run("cargo", "build", "--lib", "-p", "transport", "--target", TARGET, "--profile", release ? "web" : "dev");
  run("wasm-bindgen", linkedModule("transport"), "--target=web", "--no-typescript", "--out-dir", folder);
}

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue", "mutable-globals"].map(
  (feature) => `--enable-${feature}`,
);

/** @param {string} file */
export function shrink(file) {
  // Functions with like names have like code, which gzip finds when it lies close together.
  const order = ["--one-caller-inline-max-function-size=0", "-Oz", "--reorder-functions-by-name"];
  const names = process.env.STB_KEEP_NAMES ? "--debuginfo" : "--strip-debug";
  run("wasm-opt", ...order, names, "--strip-producers", ...FEATURES, file, "-o", file);
}
