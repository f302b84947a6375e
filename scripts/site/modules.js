// Compiles the wasm modules that the page fetches on demand, and shrinks every module.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { release } from "./bundle.js";

const ON_DEMAND = ["transport", "mines-ui", "bots-ui"];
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

/**
 * Leaves NAME.js and NAME_bg.wasm in the folder for each module, as Trunk does for the main one.
 * @param {string} folder
 * @returns {string[]} the names
 */
export function compileModules(folder) {
  const wanted = process.env.STB_MODULES ? process.env.STB_MODULES.split(" ") : ON_DEMAND;
  const crates = wanted.filter((name) => name !== "none");
  const unknown = crates.find((name) => !ON_DEMAND.includes(name));
  if (unknown) throw new Error(`No module is named ${unknown}. Choose from ${ON_DEMAND.join(", ")} and none.`);
  for (const name of crates) {
    // One at a time, so that no module carries features that only another asked for.
    run("cargo", "build", "--lib", "-p", name, "--target", TARGET, "--profile", release ? "web" : "dev");
    const wasm = join(cargo.target_directory, TARGET, release ? "web" : "debug", `${name.replace("-", "_")}.wasm`);
    run("wasm-bindgen", wasm, "--target=web", "--no-typescript", "--out-dir", folder, "--out-name", name);
  }
  return crates;
}

export const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue", "mutable-globals"].map(
  (feature) => `--enable-${feature}`,
);

/** @param {string} file @param {boolean} keepNames */
export function shrink(file, keepNames) {
  // Functions with like names have like code, which gzip finds when it lies close together.
  const order = ["--one-caller-inline-max-function-size=0", "-Oz", "--reorder-functions-by-name"];
  const names = keepNames || process.env.STB_KEEP_NAMES ? "--debuginfo" : "--strip-debug";
  run("wasm-opt", ...order, names, "--strip-producers", ...FEATURES, file, "-o", file);
}
