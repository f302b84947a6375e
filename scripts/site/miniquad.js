// miniquad, under macroquad, imports its WebGL calls from a module named "env", and ships them as
// a classic script with its own loader. This makes the ES module that wasm-bindgen's loader needs.
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runInNewContext } from "node:vm";

/**
 * @param {string} manifest the path of miniquad's Cargo.toml
 * @returns {string} a module with an export for each call, so that the bundler can drop unused ones
 */
export function miniquadModule(manifest) {
  const script = readFileSync(join(dirname(manifest), "js/gl.js"), "utf8");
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
