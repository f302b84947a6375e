// Makes Android's Back, and a browser's, act as the right soft key.
import { isInstalled } from "../platform/app.js";
import { tap } from "./keys.js";

let intercepting = false;
/** @type {{ onclose: () => void, destroy(): void } | undefined} */
let watcher;

/**
 * Chrome skips a history entry that was added without a fresh tap, as the second of two Backs
 * would find, so it gets a close watcher too. An installed app gets only that, because it can
 * quit only while its history has one entry.
 */
function arm() {
  if (window.CloseWatcher && !watcher) {
    watcher = new window.CloseWatcher();
    watcher.onclose = () => {
      watcher = undefined;
      goBack();
    };
  }
  if (!(watcher && isInstalled()) && history.state !== "in game") history.pushState("in game", "");
}

function goBack() {
  const dialog = document.querySelector("dialog[open]");
  if (dialog instanceof HTMLDialogElement) dialog.close();
  else tap("SoftRight");
  if (intercepting) arm();
}

/** @param {boolean} wanted false lets Back leave the page */
export function interceptBack(wanted) {
  if (wanted === intercepting) return;
  intercepting = wanted;
  if (wanted) return arm();
  watcher?.destroy();
  watcher = undefined;
}

addEventListener("popstate", (event) => {
  // A link was followed. On the window, platform/address.js cannot count on hearing of it first.
  if (event.state === null && location.hash) return;
  if (intercepting) goBack();
  else if (history.state !== "in game") history.back();
});
