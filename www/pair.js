// The page where two players swap codes. The game embeds it and owns the connection: it posts a
// view to show, and the page posts back what the player chose.

import { Camera } from "./pair-camera.js";

/**
 * @typedef {{ width: number, modules: boolean[] }} Qr
 *
 * @typedef {object} PairingView Made by crate/net/transport/src/pairing_view.rs.
 * @property {string} language
 * @property {[string, string][]} words
 * @property {[string, Qr]} [code] This phone's code.
 * @property {boolean} calm Whether the notice only explains.
 * @property {boolean} reads Whether the other phone's code is wanted.
 * @property {boolean} scans Whether the camera starts unasked.
 * @property {boolean} needs_permission Whether Retry must ask for the camera first.
 * @property {string[]} choices
 */

/** The white border that a QR reader needs, in modules. */
const QUIET_ZONE = 4;
const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PX = 40;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 */
function find(selector, type) {
  const element = document.querySelector(selector);
  if (!(element instanceof type)) throw new Error(`The page has no ${selector}`);
  return element;
}

/** @param {string} selector */
function findAll(selector) {
  return /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(selector));
}

const notice = find("#notice", HTMLElement);
const ownCode = find("#own-code", HTMLInputElement);
const theirCode = find("#their-code", HTMLTextAreaElement);
const copyButton = find("#copy", HTMLButtonElement);
const shareButton = find("#share", HTMLButtonElement);
const cameraButton = find("#start-camera", HTMLButtonElement);
const camera = new Camera(find("#camera", HTMLVideoElement));

/** @type {Map<string | undefined, string>} */
let words = new Map();
let needsPermission = false;
/** Open while the code is being made, since some browsers' permission lasts no longer. @type {MediaStream | undefined} */
let permit;

/** @param {string | undefined} name */
const say = (name) => words.get(name) ?? "";

/** @param {string | undefined | { Entered: string }} choice */
const choose = (choice) => parent.postMessage(choice, location.origin);

/** @param {PairingView} view */
function show(view) {
  const earlierGuide = words.get("guide");
  words = new Map(view.words);
  needsPermission = view.needs_permission;
  if (view.code || needsPermission) for (const track of permit?.getTracks() ?? []) track.stop();
  document.documentElement.lang = view.language;
  for (const element of findAll("[data-text]")) element.textContent = say(element.dataset.text);
  for (const element of findAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
  }
  for (const button of findAll("[data-choice]")) {
    button.hidden = !view.choices.includes(button.dataset.choice ?? "");
  }
  notice.classList.toggle("calm", view.calm);
  find("main", HTMLElement).hidden = false;
  find("#show", HTMLElement).hidden = !view.code;
  find("#read", HTMLElement).hidden = !view.reads;
  if (view.code) {
    ownCode.value = view.code[0];
    drawQr(view.code[1]);
  }
  if (say("guide") !== earlierGuide) beginStep(view);
}

/** @param {PairingView} view */
function beginStep(view) {
  camera.stop();
  theirCode.value = "";
  find("h1", HTMLElement).focus();
  if (view.scans) void scan();
}

/** @param {string} name */
function warn(name) {
  notice.textContent = say(name);
  notice.classList.remove("calm");
}

/** @param {Qr} qr */
function drawQr({ width, modules }) {
  const canvas = find("#qr", HTMLCanvasElement);
  const pen = canvas.getContext("2d");
  if (!pen) return;
  canvas.width = canvas.height = width + 2 * QUIET_ZONE;
  pen.fillStyle = "white";
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.fillStyle = "black";
  modules.forEach((dark, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    if (dark) pen.fillRect(QUIET_ZONE + x, QUIET_ZONE + y, 1, 1);
  });
}

async function scan() {
  if (!isSecureContext) {
    warn("cameraNeedsHttps");
    return;
  }
  cameraButton.hidden = true;
  try {
    await camera.read((text) => choose({ Entered: text }));
  } catch (error) {
    const denied = error instanceof DOMException && error.name === "NotAllowedError";
    warn(denied ? "cameraDenied" : "cameraFailed");
  }
  cameraButton.hidden = false;
}

/** With no default route, as on a hotspot with no mobile data, only a page that may use the camera is given an address. */
async function revealHotspot() {
  try {
    permit = await navigator.mediaDevices.getUserMedia({ video: true });
    choose("Retry");
  } catch {
    warn("hotspotHidden");
  }
}

async function copy() {
  try {
    await navigator.clipboard.writeText(ownCode.value);
    copyButton.textContent = say("copied");
  } catch {
    // Over plain HTTP there is only the old way, which copies the selection.
    ownCode.focus();
    ownCode.select();
    if (document.execCommand("copy")) copyButton.textContent = say("copied");
    else warn("copyByHand");
  }
}

async function share() {
  try {
    await navigator.share({ text: ownCode.value });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    if (!cancelled) await copy();
  }
}

/** @type {MouseEvent | undefined} */
let lastTap;

/** The second half of a double tap must not press the button that the first put under it. @param {MouseEvent} tap */
function debounce(tap) {
  const [first, isPointer] = [lastTap, tap.detail > 0];
  lastTap = isPointer ? tap : undefined;
  if (!first || !isPointer || tap.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return;
  if (Math.hypot(tap.x - first.x, tap.y - first.y) < DOUBLE_TAP_PX) tap.stopPropagation();
}

// Opened by itself, the page has no connection to pair.
if (parent === window) location.replace("./");

find("footer", HTMLElement).addEventListener("click", debounce, true);
shareButton.hidden = !("share" in navigator);
shareButton.addEventListener("click", share);
copyButton.addEventListener("click", copy);
cameraButton.addEventListener("click", scan);
ownCode.addEventListener("focus", () => ownCode.select());
for (const button of findAll("[data-choice]")) {
  const { choice } = button.dataset;
  button.addEventListener("click", () => (choice === "Retry" && needsPermission ? revealHotspot() : choose(choice)));
}
find("#read", HTMLFormElement).addEventListener("submit", (event) => {
  event.preventDefault();
  choose({ Entered: theirCode.value });
  // If the code is refused, the next paste replaces it.
  theirCode.select();
});
addEventListener("keydown", (event) => {
  if (event.key === "Escape") choose("Close");
});
addEventListener("message", (event) => {
  if (event.source === parent && event.origin === location.origin) show(event.data);
});
