// The on-screen keys: a joystick that takes taps and drags, a number pad, or a pad for two thumbs.
import { echoesPointer, element, place, say, setAttribute, setText } from "../dom.js";
import { keyPlaces } from "./geometry.js";
import { ARROWS, hold, mode, setMode, showPressed, tap } from "./keys.js";

/** The words that name the keys; a digit names itself. */
const NAMES = {
  SoftLeft: "key_soft_left",
  SoftRight: "key_soft_right",
  Up: "key_up",
  Left: "key_left",
  Right: "key_right",
  Down: "key_down",
  OK: "key_ok",
  Erase: "key_erase",
};
/** A finger this near the joystick's middle, as a share of its width, steers nowhere. */
const DEAD_ZONE = 0.17;

const keypad = element("#keypad");
const joystick = element("#joystick");
const buttons = Object.fromEntries([...Object.keys(NAMES), ..."1234567890"].map((key) => [key, addButton(key)]));
/** @type {Rect[]} */
let pads = [];
let leftHanded = false;
let shown = "";

/**
 * A finger steers, or waits to press a key when it lifts: browsers allow sharing, Bluetooth and
 * file pickers only then, and sliding off takes a mis-tap back.
 * @type {Map<number, { steers: boolean, key?: string }>}
 */
const fingers = new Map();
let lastLift = -Infinity;

/** @param {string} key */
function addButton(key) {
  const button = keypad.appendChild(document.createElement("button"));
  button.dataset.key = key;
  const label = button.appendChild(document.createElement("span"));
  label.id = `label-${key}`;
  if (key.startsWith("Soft")) button.setAttribute("aria-describedby", label.id);
  else if (!(key in NAMES)) label.textContent = key;
  return button;
}

/** @param {Rect[]} areas */
export function placeKeypad(areas) {
  pads = areas;
  const [first, last] = [pads[0], pads[pads.length - 1]];
  place(keypad, { ...first, w: last.x + last.w - first.x });
  keypad.dataset.mode = mode;
  keypad.classList.toggle("flanking", pads.length > 1);
  const places = keyPlaces(pads, mode, leftHanded);
  for (const [key, target] of Object.entries({ ...buttons, joystick })) {
    const area = places[key];
    place(target, area && { ...area, x: area.x - first.x, y: area.y - first.y });
  }
}

/** @param {Description} description @param {boolean} mirrored */
export function showKeypad(description, mirrored) {
  /** @type {(key: string, text: string) => void} */
  const label = (key, text) => setText(element(`#label-${key}`), text);
  label("SoftLeft", description.soft_keys[0]);
  label("SoftRight", description.soft_keys[1]);

  const wanted = [description.keypad, mirrored, document.documentElement.lang].join();
  if (wanted === shown) return;
  shown = wanted;
  leftHanded = mirrored;
  setMode(description.keypad);
  placeKeypad(pads);
  setAttribute(keypad, "aria-label", say("keypad"));
  for (const [key, word] of Object.entries(NAMES)) setAttribute(buttons[key], "aria-label", say(word));
  label("OK", say(mode === "Action" ? "fire" : "key_ok"));
  label("Up", mode === "Action" ? say("jump") : "");
}

/** @param {EventTarget | null} target */
const keyOf = (target) => (target instanceof Element && target.closest("#keypad button")?.getAttribute("data-key")) || undefined;
/** @param {PointerEvent} event */
const keyUnder = (event) => keyOf(document.elementFromPoint(event.clientX, event.clientY));
/** @param {string} [key] */
const actsAtOnce = (key = "") => ARROWS.includes(key) || key === "Erase" || (mode === "Action" && key === "OK");

/** A finger's place from the joystick's middle, in widths of the joystick. @param {PointerEvent} event */
function offset(event) {
  const { x, y, width } = joystick.getBoundingClientRect();
  return { x: (event.clientX - x) / width - 0.5, y: (event.clientY - y) / width - 0.5 };
}

/** @param {PointerEvent} event */
function direction(event) {
  const { x, y } = offset(event);
  if (Math.hypot(x, y) < DEAD_ZONE) return undefined;
  return Math.abs(x) > Math.abs(y) ? (x < 0 ? "Left" : "Right") : y < 0 ? "Up" : "Down";
}

/** @param {PointerEvent} event */
function steer(event) {
  const key = mode === "Joystick" ? direction(event) : keyUnder(event);
  // A thumb that strays off the pad in mid-jump keeps its key.
  if (mode !== "Action" || actsAtOnce(key)) hold(event.pointerId, actsAtOnce(key) ? key : undefined);
}

/** @param {PointerEvent} event */
function press(event) {
  if (event.button !== 0) return;
  const key = keyOf(event.target);
  const steers = event.target === joystick || actsAtOnce(key);
  fingers.set(event.pointerId, { steers, key });
  if (event.isTrusted) keypad.setPointerCapture(event.pointerId);
  if (!key) steer(event);
  else if (steers) hold(event.pointerId, key);
  else showPressed(key, true);
}

/** @param {PointerEvent} event */
function move(event) {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  const onKnob = finger.key === "OK" && mode === "Joystick" && pads.length === 1;
  if (!finger.steers && onKnob && keyUnder(event) !== "OK") {
    showPressed("OK", false);
    finger.steers = true;
  }
  if (finger.steers) steer(event);
}

/** @param {PointerEvent} event */
function lift(event) {
  const finger = fingers.get(event.pointerId);
  if (!finger) return;
  fingers.delete(event.pointerId);
  lastLift = event.timeStamp;
  if (finger.steers || !finger.key) return hold(event.pointerId);
  showPressed(finger.key, false);
  if (event.type === "pointerup" && (!event.isTrusted || keyUnder(event) === finger.key)) tap(finger.key);
}

export function listenToKeypad() {
  keypad.addEventListener("pointerdown", press);
  keypad.addEventListener("pointermove", move);
  keypad.addEventListener("pointerup", lift);
  keypad.addEventListener("pointercancel", lift);
  keypad.addEventListener("contextmenu", (event) => event.preventDefault());
  // Keeps the focus in a text field, and keeps Enter meaning OK.
  keypad.addEventListener("mousedown", (event) => event.preventDefault());
  // Keyboards and screen readers click without a pointer.
  keypad.addEventListener("click", (event) => {
    const key = keyOf(event.target);
    if (key && !echoesPointer(event, lastLift)) tap(key);
  });
}
