// Draws a frame when the game asks for one, and at no other time.
import { attach } from "env";
import * as game from "web";
import { element } from "../dom.js";

/** @type {() => void} */
let paint;
let requested = false;
const loading = element("#loading");

export function requestFrame() {
  if (requested) return;
  requested = true;
  requestAnimationFrame(() => {
    requested = false;
    if (game.advance_frame()) paint();
    if (!loading.hidden) loading.hidden = true;
  });
}

/**
 * macroquad cannot rebuild its textures, and reloading would drop the link to the other phone.
 * So without WebGL the game carries on in a plain canvas; one that had WebGL cannot become that.
 */
function paintWithoutWebGl() {
  const lost = element("#glcanvas");
  const plain = /** @type {HTMLCanvasElement} */ (lost.cloneNode());
  lost.replaceWith(plain);
  const context = /** @type {CanvasRenderingContext2D} */ (plain.getContext("2d"));
  plain.addEventListener("contextrestored", requestFrame);
  paint = () => game.paint_plainly(context);
}

/** miniquad asks for the same context later, and gets it with these settings. */
export function openWebGl() {
  const canvas = element("#glcanvas", HTMLCanvasElement);
  return canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, powerPreference: "low-power" });
}

/**
 * @param {{ frame(): void }} exports the wasm module's own, among them miniquad's
 * @param {WebGL2RenderingContext | null} gl
 */
export function startDisplay(exports, gl) {
  if (!gl || gl.isContextLost()) return paintWithoutWebGl();
  attach(exports);
  game.start_painter();
  paint = () => gl.isContextLost() || exports.frame();
  gl.canvas.addEventListener("webglcontextlost", () => {
    paintWithoutWebGl();
    requestFrame();
  });
}
