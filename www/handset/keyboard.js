// A physical keyboard of any layout. Tab and the browser's own shortcuts are left alone.
import { isDialogOpen } from "../dom.js";
import { hold, mode, releaseAll, tap } from "./keys.js";
import { focusField } from "./mirror.js";

/** @type {Record<string, string>} keys that reach the game even from a text field */
const ALWAYS = { ArrowUp: "Up", ArrowDown: "Down", Enter: "OK", F1: "SoftLeft", F2: "SoftRight", Escape: "SoftRight" };
/** @type {Record<string, string>} */
const OUTSIDE_FIELDS = { ArrowLeft: "Left", ArrowRight: "Right", " ": "OK", Backspace: "Erase", q: "SoftLeft" };

/** Bot Killer moves, jumps and fires with these, which go by their places on the keyboard. */
const MOVEMENT = /^[wasdzx]$/;

/**
 * The Latin letter or digit that a key stands for: the one that it types, or else the one that a
 * US keyboard has in its place.
 * @param {KeyboardEvent} event
 */
function characterFor({ key, code }) {
  const typed = /^[a-z0-9]$/i.test(key) ? key.toLowerCase() : undefined;
  const placed = /^(?:Key|Digit)(.)$/.exec(code)?.[1].toLowerCase();
  const moves = mode === "Action" && code !== "" && [typed, placed].some((letter) => MOVEMENT.test(letter ?? ""));
  return moves ? placed : (typed ?? placed);
}

/** @param {KeyboardEvent} event @returns {string | undefined} */
function keyFor(event) {
  const { key } = event;
  const focused = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey) {
    return characterFor(event) === "z" && !event.shiftKey && !focused.matches("input") ? "Undo" : undefined;
  }
  if ((key === "Enter" || key === " ") && focused.matches("button, a")) return undefined;
  if (key in ALWAYS) return ALWAYS[key];
  const types = key === "Backspace" || key === "Dead" || (key.length === 1 && key !== " ");
  if (focused.matches("input") || (types && focusField())) return undefined;
  // Either is the decimal point, by the language.
  const character = characterFor(event) ?? (key === "." || key === "," ? "." : undefined);
  return OUTSIDE_FIELDS[character ?? key] ?? character;
}

export function listenToKeyboard() {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.isComposing || isDialogOpen()) return;
    const key = keyFor(event);
    if (!key) return;
    event.preventDefault();
    // A Mac reports no release of a key that went down with Command.
    if (key === "Undo") tap(key);
    else if (!event.repeat) hold(event.code, key);
  });
  addEventListener("keyup", (event) => hold(event.code));
  addEventListener("blur", releaseAll);
}
