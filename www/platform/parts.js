// The parts of the module that come after the first. See scripts/site/split.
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
/** @type {Map<string, Promise<ArrayBuffer>>} */
const downloads = new Map();
/** @type {Set<string>} */
const linked = new Set();

/** Starts a part's download, unless it has begun. Not streamed, which a static host's wrong content type would stop. @param {string} name */
export function fetchPart(name) {
  const file = parts[name];
  if (file && !downloads.has(name)) downloads.set(name, fetch(file).then((response) => response.arrayBuffer()));
  return downloads.get(name);
}

/** @param {string} name */
async function link(name) {
  if (linked.has(name)) return;
  const binary = await fetchPart(name)?.finally(() => downloads.delete(name));
  if (binary) await WebAssembly.instantiate(binary, /** @type {WebAssembly.Imports} */ (/** @type {object} */ ({ first })));
  linked.add(name);
}

/** @param {boolean} value */
function setPartial(value) {
  isPartial = value;
  document.documentElement.classList.toggle("partial", value);
}

/** A part has come, which may be what the waiting inputs lacked. */
function retryInputs() {
  element("#display").removeAttribute("aria-busy");
  game.part_linked();
}

/** Links the parts that every player needs, and gives the promise of each. @param {Exports} exports */
export function linkRest(exports) {
  first = exports;
  setPartial(true);
  const early = link("early").then(retryInputs);
  const rest = Promise.all([early, fetchPart("rest")]).then(async () => {
    await link("rest");
    setPartial(false);
    announceWhole();
    retryInputs();
  });
  return { early, rest };
}

/** For an extra game or the transport. @param {string} name */
export const linkOnDemand = (name) => whole.then(() => link(name));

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
    element("#display").setAttribute("aria-busy", "true");
  }
}
