// The parts of the main module that come after the first. See scripts/site/split.
import { parts } from "site";
import * as game from "web";
import { element } from "../dom.js";

/** The first part's exports. @type {Exports} */
let first;
let isPartial = false;
/** @type {() => void} */
let announceWhole;
/** Settles when the rest has come. @type {Promise<void>} */
export const whole = new Promise((resolve) => (announceWhole = resolve));
/** @type {Set<string>} */
const extras = new Set();

/** Not streamed, which a static host's wrong content type would stop. @param {string} file */
async function link(file) {
  const binary = await (await fetch(file)).arrayBuffer();
  await WebAssembly.instantiate(binary, /** @type {WebAssembly.Imports} */ (/** @type {object} */ ({ first })));
}

/** @param {boolean} value */
function setPartial(value) {
  isPartial = value;
  document.documentElement.classList.toggle("partial", value);
  element("#display").ariaBusy = null;
}

/** @param {Exports} exports */
export async function linkRest(exports) {
  first = exports;
  if (parts.rest) {
    setPartial(true);
    await link(parts.rest);
    setPartial(false);
  }
  announceWhole();
  game.rest_linked();
}

/** @param {string} name */
export async function linkExtra(name) {
  const file = parts[name];
  await whole;
  if (file && !extras.has(name)) await link(file);
  extras.add(name);
}

/**
 * Runs the game's code as a transaction. Calling a function that has not come traps, and then the
 * memory is rolled back, and the game tries again with the rest. A panic recurs then.
 * @param {() => void} work
 */
export function attempt(work) {
  if (!isPartial) return work();
  const before = new Uint8Array(first.memory.buffer).slice();
  try {
    work();
  } catch {
    new Uint8Array(first.memory.buffer).set(before);
    element("#display").ariaBusy = "true";
  }
}
