// A physical keyboard. Tab and the browser's own shortcuts are left alone.
import { isDialogOpen } from "../dom.js";
import { hold, releaseAll } from "./keys.js";
import { focusField } from "./mirror.js";

/** @type {Record<string, string>} keys that reach the game even from a text field */
const ALWAYS = { ArrowUp: "Up", ArrowDown: "Down", Enter: "OK", F1: "SoftLeft", F2: "SoftRight", Escape: "SoftRight" };
/** @type {Record<string, string>} */
const OUTSIDE_FIELDS = { ArrowLeft: "Left", ArrowRight: "Right", " ": "OK", Backspace: "Erase", q: "SoftLeft" };

/** @param {KeyboardEvent} event @returns {string | undefined} */
function keyFor({ key, target }) {
  const focused = /** @type {Element} */ (target);
  if ((key === "Enter" || key === " ") && focused.matches("button, a")) return undefined;
  if (key in ALWAYS) return ALWAYS[key];
  const types = key === "Backspace" || (key.length === 1 && key !== " ");
  if (focused.matches("input") || (types && focusField())) return undefined;
  const character = key.length === 1 ? key.toLowerCase() : undefined;
  return OUTSIDE_FIELDS[character ?? key] ?? character;
}

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing || isDialogOpen()) return;
    const key = keyFor(event);
    if (!key) return;
    event.preventDefault();
    if (!event.repeat) hold(event.code, key);
  });
  addEventListener("keyup", (event) => hold(event.code));
  addEventListener("blur", releaseAll);
}
