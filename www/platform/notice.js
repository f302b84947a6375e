// The notices that take the game's place when it cannot go on.
import * as game from "web";
import { element, say } from "../dom.js";

/**
 * Closing it reloads the page.
 * @param {"crashed" | "unloadable" | "elsewhere" | "outdated"} kind
 * @param {boolean} [optional] The game can go on beneath, so only the button reloads.
 */
export function showNotice(kind, optional) {
  const dialog = element("#notice", HTMLDialogElement);
  if (dialog.open && (optional || element("#handset").hidden)) return;
  element("#notice-title").textContent = say(`${kind}_title`);
  element("#notice-text").textContent = say(`${kind}_text`);
  const button = element("#notice button");
  button.textContent = say(`${kind}_action`);
  button.onclick = () => dialog.close("reload");
  const cancel = element("#notice [value=cancel]");
  cancel.textContent = say("not_now");
  cancel.hidden = !optional;
  cancel.onclick = () => dialog.close();
  dialog.onclose = () => {
    if (optional && !dialog.returnValue) return;
    // A link that crashed the game would crash it again.
    history.replaceState(null, "", kind === "crashed" ? location.pathname : location.href);
    location.reload();
  };
  if (!optional) {
    element("#loading").hidden = element("#handset").hidden = true;
    document.documentElement.dataset.screen = kind;
  }
  if (!dialog.open) dialog.showModal();
}

/** A panic reaches the page as a trap. */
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
