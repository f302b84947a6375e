// Cargo's wasm modules, and Binaryen's work on them.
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

const FEATURES = ["bulk-memory", "nontrapping-float-to-int", "sign-ext", "reference-types", "multivalue", "mutable-globals"].map(
  (feature) => `--enable-${feature}`,
);

/** @param {string} file */
export function shrink(file) {
  // Functions with like names have like code, which gzip finds when it lies close together. Merging
  // such functions makes the file smaller, but the gzipped one larger.
  const order = ["--one-caller-inline-max-function-size=0", "-Oz", "--skip-pass=merge-similar-functions", "--low-memory-unused", "--reorder-functions-by-name"];
  const names = process.env.STB_KEEP_NAMES ? "--debuginfo" : "--strip-debug";
  run("wasm-opt", ...order, names, "--strip-producers", ...FEATURES, file, "-o", file);
}

/** Each direct call in a module with no names, as the indices of two functions. @param {string} file @param {number} imported how many functions it imports */
export function readCalls(file, imported) {
  const graph = execFileSync("wasm-opt", [file, "--print-call-graph", "--quiet", ...FEATURES], { encoding: "utf8", maxBuffer: Infinity });
  const indexOf = (/** @type {string} */ name) => Number(/^fimport\$(\d+)$/.exec(name)?.[1] ?? imported + Number(name));
  return [...graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)].map(([, caller, callee]) => [indexOf(caller), indexOf(callee)]);
}
