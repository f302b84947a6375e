// Keeps a tap from acting on the dialog that it opens, or on the screen that it uncovers.
// The game debounces its own screens, but cannot see the page's dialogs.
import { isDialogOpen } from "../dom.js";

/** As in the engine's `input/debounce.rs`, with the distance in CSS pixels. */
const DOUBLE = { ms: 350, px: 24 };

let last = { x: 0, y: 0, liftedAt: -Infinity, inDialog: false };
/** The press under way is the second half of a double tap. */
let bounced = false;

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** @param {PointerEvent} event */
function press(event) {
  const { clientX: x, clientY: y, timeStamp } = event;
  const isDouble = timeStamp - last.liftedAt < DOUBLE.ms && Math.hypot(x - last.x, y - last.y) < DOUBLE.px;
  bounced = isDouble && isDialogOpen() !== last.inDialog;
  if (bounced) swallow(event);
  else last = { x, y, liftedAt: -Infinity, inDialog: isDialogOpen() };
}

export function guardDialogs() {
  addEventListener("pointerdown", press, true);
  addEventListener("pointerup", (event) => bounced || (last.liftedAt = event.timeStamp), true);
  for (const type of /** @type {const} */ (["mousedown", "click"])) {
    addEventListener(type, (event) => bounced && event.detail > 0 && swallow(event), true);
  }
  // A touch ends in a mouse press, which would land in the new dialog and move its caret.
  addEventListener("touchend", (event) => (bounced || isDialogOpen() !== last.inDialog) && swallow(event), true);
}
