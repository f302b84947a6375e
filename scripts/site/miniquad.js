// miniquad, under macroquad, imports its WebGL calls from a module named "env", and ships them as
// a classic script with its own loader. This makes the ES module that wasm-bindgen's loader needs.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";
import { cargo } from "./modules.js";

/** The script of the locked version of the crate. */
export function miniquadScript() {
  const [{ manifest_path }] = cargo.packages.filter(({ name }) => name === "miniquad");
  return readFileSync(join(dirname(manifest_path), "js/gl.js"), "utf8");
}

/** Has an export for each call, so that the bundler can drop the unused ones. */
export function miniquadModule() {
  const script = miniquadScript();
  const page = { document: { querySelector: () => ({ focus() {} }) } };
  /** @type {Record<string, Function>} */
  const calls = runInNewContext(`${script}; importObject.env`, page);

  // The page owns input, the canvas's size and the frame loop. miniquad's own listeners would
  // swallow Tab and every paste.
  for (const name of ["run_animation_loop", "setup_canvas_size", "sapp_set_cursor_grab"]) {
    calls[name] = () => {};
  }
  return `
    ${script.slice(0, script.indexOf("var importObject"))}
    function alert(message) { console.warn(message); }
    export function attach(exports) { wasm_exports = exports; wasm_memory = exports.memory; }
    ${Object.entries(calls)
      .map(([name, call]) => `const env_${name} = ${call}; export { env_${name} as ${name} };`)
      .join("\n")}`;
}
