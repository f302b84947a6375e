// Draws a frame when the game asks for one, and at no other time.
import { attach } from "env";
import * as game from "web";
import { element } from "../dom.js";

/** @type {() => void} */
let paint;
let requested = false;

export function requestFrame() {
  if (requested) return;
  requested = true;
  requestAnimationFrame(() => {
    requested = false;
    game.advance_frame();
    paint();
    element("#loading").hidden = true;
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

/** @param {{ frame(): void }} exports the wasm module's own, among them miniquad's */
export function startDisplay(exports) {
  const canvas = element("#glcanvas", HTMLCanvasElement);
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, powerPreference: "low-power" });
  if (!gl) return paintWithoutWebGl();
  attach(exports);
  game.start_painter();
  paint = () => gl.isContextLost() || exports.frame();
  canvas.addEventListener("webglcontextlost", () => {
    paintWithoutWebGl();
    requestFrame();
  });
}
