// A text editor over the handset, for levels and pasted boards.
import * as game from "web";
import { element, say } from "../dom.js";
import { releaseAll } from "../handset/keys.js";

const dialog = element("#editor", HTMLDialogElement);
const area = element("#editor textarea", HTMLTextAreaElement);

let screenBeneath = "";

/** Gives way when the game moves on, as it does when a duel needs the player. @param {string} screen */
export function followScreen(screen) {
  if (screen !== screenBeneath) dialog.close();
  screenBeneath = screen;
}

function showLineNumber() {
  const line = area.value.slice(0, area.selectionStart).split("\n").length;
  element("#editor footer span").textContent = `${say("editor_line")} ${line}`;
}

/** @param {string} title @param {string} note @param {string} text @param {number} line from 1 */
export function editText(title, note, text, line) {
  element("#editor-title").textContent = title;
  element("#editor-note").textContent = note;
  element("#editor [value=cancel]").textContent = say("editor_cancel");
  element("#editor [value=done]").textContent = say("editor_done");
  area.value = text;
  dialog.returnValue = "";
  if (!dialog.open) dialog.showModal();
  const before = area.value.split("\n").slice(0, Math.max(line - 1, 0));
  const caret = before.reduce((length, row) => length + row.length + 1, 0);
  area.focus();
  area.setSelectionRange(caret, caret);
  area.scrollTop = before.length * parseFloat(getComputedStyle(area).lineHeight) - area.clientHeight / 2;
  showLineNumber();
  queueMicrotask(releaseAll);
}

for (const type of ["input", "keyup", "click"]) area.addEventListener(type, showLineNumber);
area.addEventListener("input", () => game.typed(area.value));
dialog.addEventListener("close", () => game.edited(area.value, dialog.returnValue === "done"));
