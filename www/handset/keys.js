// The handset's keys as the game feels them, whichever fingers, keyboard or gamepad hold them.
import * as game from "web";
import { inputLag } from "../dom.js";

export const ARROWS = ["Up", "Down", "Left", "Right"];
const REPEAT_AFTER_MS = 380;
const REPEAT_EVERY_MS = 85;

/** @type {Map<string | number, string>} the key that each finger or physical button is holding */
const holders = new Map();
let repeater = 0;
let repeated = "";
/** @type {KeypadMode} */
export let mode = "Joystick";

/** @param {KeypadMode} next */
export function setMode(next) {
  mode = next;
  clearTimeout(repeater);
}

/** @param {string} key */
const isHeld = (key) => [...holders.values()].includes(key);

/** @param {string} key @param {boolean} down */
export function showPressed(key, down) {
  for (const button of document.querySelectorAll("#keypad button")) {
    if (button.getAttribute("data-key") === key) button.classList.toggle("pressed", down);
  }
}

/** @param {number} delay */
function repeatAfter(delay) {
  clearTimeout(repeater);
  repeater = setTimeout(() => {
    repeatAfter(REPEAT_EVERY_MS);
    game.key(repeated, true, 0);
  }, delay);
}

/** Moves a holder to a key, or lifts it. @param {string | number} holder @param {string} [key] */
export function hold(holder, key) {
  const before = holders.get(holder);
  if (before === key) return;
  holders.delete(holder);
  if (before && !isHeld(before)) {
    if (before === repeated) clearTimeout(repeater);
    showPressed(before, false);
    game.key(before, false, 0);
  }
  if (!key) return;
  const fresh = !isHeld(key);
  holders.set(holder, key);
  if (!fresh) return;
  showPressed(key, true);
  const repeats = mode !== "Action" && (ARROWS.includes(key) || key === "Erase");
  game.key(key, true, inputLag());
  // The key may have just started a level.
  if (repeats && mode !== "Action") {
    repeated = key;
    repeatAfter(REPEAT_AFTER_MS);
  }
}

/** @param {string} key */
export function tap(key) {
  hold("tap", key);
  hold("tap");
}

export function releaseAll() {
  for (const holder of [...holders.keys()]) hold(holder);
}
