// Runs all that the game may do before the second part of its module has come: start with nothing
// stored, and answer one input on the main menu. crate/web/src/host.rs holds everything else back.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle } from "./bundle.js";

const KEYS = ["Up", "Down", "Left", "Right", "OK", "SoftLeft", "SoftRight", "Erase", "Undo", "1", "a"];
const INSTALLS = ["offered", "apple", "installed", "manual"];

/** @typedef {typeof import("web")} Game */

/** @param {Game} game @param {Item[]} items @returns {(() => void)[]} */
function inputs(game, items) {
  /** @type {(phase: string, area: Rect, buttons?: number) => void} */
  const point = (phase, { x, y }, buttons = -1) => game.pointer(phase, x + 2, y + 2, buttons, false, false, 0);
  const areas = [...items.map(({ area }) => area), { x: 0, y: 0, w: 0, h: 0 }];
  return [
    ...KEYS.map((key) => () => [true, false].forEach((down) => game.key(key, down, 0))),
    ...items.map(({ id }) => () => game.activate(id, false, 0)),
    ...areas.map((area) => () => ["down", "up"].forEach((phase) => point(phase, area))),
    () => [point("move", areas[0], 0), game.wheel(0, 0, 0, 50), point("down", areas[0]), point("move", areas[1]), point("up", areas[1])],
    () => [false, true].forEach((shown) => game.visible(shown)),
  ];
}

/**
 * @param {Uint8Array<ArrayBuffer>} instrumented the module, as `wasm-split --instrument` leaves it
 * @param {string} loader its wasm-bindgen script
 * @param {string} folder for scratch files
 * @returns {Promise<Uint8Array>} the profile of which functions ran
 */
export async function rehearse(instrumented, loader, folder) {
  const module = new WebAssembly.Module(instrumented);
  const webGl = WebAssembly.Module.imports(module).filter((entry) => entry.module === "env");
  const script = join(folder, "loader.mjs");
  await bundle(loader, script, { env: webGl.map(({ name }) => `export function ${name}() {}`).join("\n") });
  const game = await import(pathToFileURL(script).href);
  const { memory, __write_profile: writeProfile } = game.initSync({ module });

  /** @type {Item[]} */
  let items = [];
  const show = (/** @type {Description} */ description) => (items = description.items);
  const page = new Proxy({}, { get: (_, method) => (method === "show" ? show : () => {}) });
  for (const language of readdirSync("words")) {
    for (const [index, install] of INSTALLS.entries()) {
      for (const flag of [false, true]) {
        const start = () => {
          game.start(page, [language], "https://game.example/", flag, index % 2 === 0, [], install === "installed");
          game.storage_status("");
          game.set_platform(flag, install, flag);
        };
        start();
        for (const input of inputs(game, items)) {
          start();
          input();
        }
      }
    }
  }
  game.stop();

  const [at, room] = [memory.grow(1) * 65536, 65536];
  return new Uint8Array(memory.buffer, at, writeProfile(at, room));
}
