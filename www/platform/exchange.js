// Text and files going out of the game and coming in. Each must be called during a tap.
import * as game from "web";
import { siteTitle } from "../dom.js";

/**
 * Over plain HTTP, as on a home network, only the old way of copying exists. WebKit refuses it
 * unless something is selected.
 * @param {string} text
 */
function copyInsecurely(text) {
  /** @param {ClipboardEvent} event */
  const supply = (event) => {
    event.preventDefault();
    event.clipboardData?.setData("text/plain", text);
  };
  const holder = Object.assign(document.createElement("p"), { className: "unseen", textContent: text });
  document.body.append(holder);
  getSelection()?.selectAllChildren(holder);
  document.addEventListener("copy", supply);
  const copied = document.execCommand("copy");
  document.removeEventListener("copy", supply);
  holder.remove();
  return copied ? Promise.resolve() : Promise.reject(new Error("copying was refused"));
}

/** @param {string} text */
export function copy(text) {
  (isSecureContext ? navigator.clipboard.writeText(text) : copyInsecurely(text)).then(
    () => game.shared("copied"),
    () => game.shared("failed"),
  );
}

/** @param {string} url @param {string} [text] */
export function share(url, text) {
  const message = text ? `${text}\n${url}` : url;
  if (!navigator.share) return copy(message);
  navigator.share({ title: siteTitle, text, url }).then(
    () => game.shared("shared"),
    (error) => error.name === "AbortError" || copy(message),
  );
}

/** @param {string} name @param {Uint8Array<ArrayBuffer>} bytes */
export function saveFile(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Kept, because Safari may collect an input while its picker is open. */
const picker = Object.assign(document.createElement("input"), { type: "file" });

/**
 * Unlike `file.text()`, a FileReader honours a UTF-16 byte-order mark, as `stb` does.
 * @param {File} file
 * @returns {Promise<string>}
 */
function textOf(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = reject;
    reader.readAsText(file, "utf-8");
  });
}

/** @param {number} maxBytes */
export function openFile(maxBytes) {
  picker.value = "";
  picker.onchange = () => {
    const file = picker.files?.[0];
    if (!file) return;
    if (file.size > maxBytes) return game.file_refused(true);
    Promise.all([file.arrayBuffer(), textOf(file)]).then(
      ([buffer, text]) => game.file_opened(file.name, new Uint8Array(buffer), text),
      () => game.file_refused(false),
    );
  };
  picker.click();
}
