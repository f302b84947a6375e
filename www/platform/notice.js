// The notices that take the game's place when it cannot go on.
import * as game from "web";
import { element, say } from "../dom.js";

/** @param {"crashed" | "unloadable" | "elsewhere"} kind */
export function showNotice(kind) {
  const dialog = element("#notice", HTMLDialogElement);
  if (dialog.open) return;
  element("#notice-title").textContent = say(`${kind}_title`);
  element("#notice-text").textContent = say(`${kind}_text`);
  const button = element("#notice button");
  button.textContent = say(`${kind}_action`);
  button.onclick = () => dialog.close();
  dialog.onclose = () => {
    history.replaceState(null, "");
    location.reload();
  };
  element("#loading").hidden = element("#handset").hidden = true;
  document.documentElement.dataset.screen = kind;
  dialog.showModal();
}

/** A panic in any of the wasm modules reaches the page as a trap. */
export function catchCrashes() {
  /** @param {unknown} error */
  const inspect = (error) => {
    if (!(error instanceof WebAssembly.RuntimeError || game.is_jammed())) return;
    showNotice("crashed");
    game.stop();
  };
  addEventListener("error", (event) => inspect(event.error));
  addEventListener("unhandledrejection", (event) => inspect(event.reason));
}
