// Gamepads with the standard layout. They send no events, so they are polled while connected.
import { isDialogOpen } from "../dom.js";
import { hold, mode } from "./keys.js";

/** @type {Record<number, string>} by button: A, B, X, the shoulders, Select, Start and the cross */
const MENUS = {
  ...{ 0: "OK", 1: "SoftRight", 2: "SoftLeft", 4: "SoftLeft", 5: "SoftRight", 8: "SoftRight", 9: "SoftLeft" },
  ...{ 12: "Up", 13: "Down", 14: "Left", 15: "Right" },
};
/** @type {Record<number, string>} A jumps; B, X and the right trigger fire */
const ACTION = { ...MENUS, 0: "Up", 1: "OK", 2: "OK", 7: "OK" };
const TILT = 0.55;
const POLL_MS = 16;

let poller = 0;
/** @type {Set<string>} A button keeps its meaning while held, even if it changed the screen. */
const down = new Set();

/** @param {string} holder @param {string | undefined} key */
function set(holder, key) {
  if (down.has(holder) === Boolean(key)) return;
  if (key) down.add(holder);
  else down.delete(holder);
  hold(holder, key);
}

function poll() {
  const pads = [...navigator.getGamepads()].filter((pad) => pad !== null);
  const heard = isDialogOpen() ? [] : pads;
  const keys = mode === "Action" ? ACTION : MENUS;
  for (const index of Object.keys(ACTION).map(Number)) {
    set(`button ${index}`, heard.some((pad) => pad.buttons[index]?.pressed) ? keys[index] : undefined);
  }
  ["Left", "Right", "Up", "Down"].forEach((key, index) => {
    const tilted = heard.some((pad) => pad.axes[index >> 1] * (index % 2 ? 1 : -1) > TILT);
    set(`stick ${key}`, tilted ? key : undefined);
  });
  if (pads.length === 0) clearInterval(poller);
}

export function listenToGamepads() {
  addEventListener("gamepadconnected", () => {
    clearInterval(poller);
    poller = setInterval(poll, POLL_MS);
  });
}
