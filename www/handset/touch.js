// A finger or mouse on the screen. The game decides what is a tap, a hold or a drag.
import * as game from "web";
import { element, inputLag } from "../dom.js";
import { SCREEN } from "./geometry.js";

const display = element("#display");
/** `pointer` in crate/web takes this in place of a mouse's buttons. */
const FINGER = -1;
/** The CSS pixels in a wheel's line and page, by `deltaMode`. */
const WHEEL_UNITS = [1, 33, 400];

/** @type {number | undefined} the pointer that is down */
let active;
export let lastLift = -Infinity;

/** @param {MouseEvent} event @returns {[x: number, y: number, scale: number]} in the screen's own pixels */
function locate(event) {
  const { x, y, width } = display.getBoundingClientRect();
  const scale = width / SCREEN.w;
  return [Math.floor((event.clientX - x) / scale), Math.floor((event.clientY - y) / scale), scale];
}

/** @param {string} phase @param {PointerEvent} event */
function report(phase, event) {
  if (phase === "up" || phase === "cancel") {
    active = undefined;
    lastLift = event.timeStamp;
  }
  const [x, y] = locate(event);
  const buttons = event.pointerType === "mouse" ? event.buttons : FINGER;
  game.pointer(phase, x, y, buttons, event.shiftKey, event.ctrlKey || event.metaKey, inputLag());
}

/** @param {WheelEvent} event */
function turnWheel(event) {
  // With Ctrl it zooms the page.
  if (event.ctrlKey) return;
  event.preventDefault();
  const [x, y, scale] = locate(event);
  const unit = WHEEL_UNITS[event.deltaMode] / scale;
  game.wheel(x, y, Math.round(event.deltaX * unit), Math.round(event.deltaY * unit));
}

/** Text fields, and items that are out of view, look after their own presses. @param {Event} event */
const isOwnControl = (event) => /** @type {Element} */ (event.target).matches("input, .away");

export function listenToTouches() {
  display.addEventListener("pointerdown", (event) => {
    // A second finger makes it no tap at all.
    if (active !== undefined && !event.isPrimary) return report("cancel", event);
    if (isOwnControl(event) || event.button > 2) return;
    active = event.pointerId;
    if (event.isTrusted) display.setPointerCapture(event.pointerId);
    report("down", event);
  });
  for (const phase of /** @type {const} */ (["move", "up", "cancel"])) {
    display.addEventListener(`pointer${phase}`, (event) => {
      const hovers = phase === "move" && active === undefined && event.pointerType === "mouse";
      if (hovers || event.pointerId === active) report(phase, event);
    });
  }
  display.addEventListener("pointerleave", (event) => {
    if (active === undefined && event.pointerType === "mouse") game.pointer("move", -1, -1, 0, false, false, 0);
  });
  display.addEventListener("wheel", turnWheel, { passive: false });
  for (const type of ["mousedown", "contextmenu"]) {
    display.addEventListener(type, (event) => {
      if (!isOwnControl(event)) event.preventDefault();
    });
  }
}
