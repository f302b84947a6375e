// A finger or mouse on the screen. The game decides what is a tap, a hold or a drag.
import * as game from "web";
import { element } from "../dom.js";
import { SCREEN } from "./geometry.js";

const display = element("#display");
/** `pointer` in crate/web takes this in place of a mouse button's number. */
const FINGER = -1;

/** @type {{ id: number, button: number } | undefined} */
let active;
export let lastLift = -Infinity;

/** @param {string} phase @param {PointerEvent} event */
function report(phase, event) {
  if (!active) return;
  const { button } = active;
  if (phase === "up" || phase === "cancel") {
    active = undefined;
    lastLift = event.timeStamp;
  }
  const { x, y, width } = display.getBoundingClientRect();
  const scale = width / SCREEN.w;
  game.pointer(phase, Math.floor((event.clientX - x) / scale), Math.floor((event.clientY - y) / scale), button, event.shiftKey);
}

/** Text fields, and items that are out of view, look after their own presses. @param {Event} event */
const isOwnControl = (event) => /** @type {Element} */ (event.target).matches("input, .away");

export function listenToTouches() {
  display.addEventListener("pointerdown", (event) => {
    // A second finger makes it no tap at all.
    if (active && !event.isPrimary) return report("cancel", event);
    if (isOwnControl(event) || event.button > 2) return;
    active = { id: event.pointerId, button: event.pointerType === "mouse" ? event.button : FINGER };
    if (event.isTrusted) display.setPointerCapture(event.pointerId);
    report("down", event);
  });
  for (const phase of /** @type {const} */ (["move", "up", "cancel"])) {
    display.addEventListener(`pointer${phase}`, (event) => {
      if (event.pointerId === active?.id) report(phase, event);
    });
  }
  for (const type of ["mousedown", "contextmenu"]) {
    display.addEventListener(type, (event) => {
      if (!isOwnControl(event)) event.preventDefault();
    });
  }
}
