// Fits the handset to the visible viewport, through resizing and rotation.
import { element, place } from "../dom.js";
import { plan, RIM } from "./geometry.js";
import { placeKeypad } from "./keypad.js";

let fittedWidth = 0;

function fit() {
  const { width, height, scale } = visualViewport ?? { width: innerWidth, height: innerHeight, scale: 1 };
  const [w, h] = [Math.round(width * scale), Math.round(height * scale)];
  document.documentElement.style.setProperty("--visible-height", `${h}px`);
  // A phone's own keyboard takes half the height; the handset should not jump about under it.
  const typing = document.activeElement?.matches("input, textarea") && matchMedia("(pointer: coarse)").matches;
  if (typing && w === fittedWidth) return;
  fittedWidth = w;

  const style = getComputedStyle(element("#handset"));
  const notches = [style.paddingLeft, style.paddingTop, style.paddingRight, style.paddingBottom];
  const [left, top, right, bottom] = notches.map(parseFloat);
  const safe = { x: left, y: top, w: w - left - right, h: h - top - bottom };
  const { screen, pads, body, badge, speaker } = plan(safe, devicePixelRatio);
  const fillsWindow = safe.w - body.w < 2 * RIM || safe.h - body.h < 2 * RIM;
  const rimmed = { x: body.x - RIM, y: body.y - RIM, w: body.w + 2 * RIM, h: body.h + 2 * RIM };
  element("#case").classList.toggle("whole", fillsWindow);
  place(element("#case"), fillsWindow ? { x: 0, y: 0, w, h } : rimmed);
  place(element("#display"), screen);
  place(element("#badge"), badge);
  place(element("#speaker"), speaker);
  placeKeypad(pads);
}

export function followViewport() {
  fit();
  visualViewport?.addEventListener("resize", fit);
  addEventListener("resize", fit);
  // Safari zooms on a pinch whatever `touch-action` says.
  document.addEventListener("gesturestart", (event) => event.preventDefault());
}
