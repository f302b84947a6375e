// The accessible mirror: the screen's words, and a real, transparent control over each item.
import * as game from "web";
import { echoesPointer, element, inputLag, setAttribute, setText, siteTitle } from "../dom.js";
import { SCREEN } from "./geometry.js";
import { lastLift } from "./touch.js";

const screen = element("#screen");
const title = element("#screen h1");
const list = element("#items");

/** @typedef {{ row: HTMLElement, control: HTMLElement, detail: HTMLElement, item: Item, place?: string }} Entry */
/** @type {Map<string, Entry>} Controls last as long as their items, so that the focus stays put. */
let entries = new Map();
let serial = 0;
/** A click comes during Enter's press, or at the end of Space's. */
let isKeyDown = false;
let last = { title: "", cursor: "" };

/** @param {Item} item */
const tagOf = ({ role }) => (role === "Button" ? "button" : "Link" in role ? "a" : "input");

/** @param {Item} item @returns {Entry} */
function create(item) {
  const row = document.createElement("div");
  const control = row.appendChild(document.createElement(tagOf(item)));
  const detail = row.appendChild(document.createElement("span"));
  detail.id = `detail-${serial++}`;
  detail.className = "unseen";
  control.setAttribute("aria-describedby", detail.id);
  const entry = { row, control, detail, item };
  if (control instanceof HTMLInputElement) {
    Object.assign(control, { autocomplete: "off", spellcheck: false, enterKeyHint: "go" });
    control.addEventListener("input", () => game.typed(control.value));
  } else {
    control.addEventListener("click", (event) => activate(/** @type {PointerEvent} */ (event), entry.item));
  }
  return entry;
}

/** @param {PointerEvent} click @param {Item} item */
function activate(click, item) {
  click.preventDefault();
  // A phone nudges a finger onto any control nearby, even one that cannot be seen.
  const handled = isInView(item) ? echoesPointer(click, lastLift) : click.pointerType === "touch";
  if (!handled) game.activate(item.id, isKeyDown, inputLag());
}

/** @param {Item} item */
const isInView = ({ area }) => area.w > 0 && area.h > 0;

/** @param {Entry} entry @param {number} index */
function refresh(entry, index) {
  const { control, detail, item } = entry;
  const { label, value, role, selected } = item;
  if (control instanceof HTMLInputElement) {
    setAttribute(control, "aria-label", label);
    if (typeof role === "object" && "Field" in role) control.maxLength = role.Field.max_chars;
    if (control.value !== value) control.value = value;
  } else {
    setText(control, label);
    setText(detail, value);
    if (typeof role === "object" && "Link" in role) setAttribute(control, "href", role.Link);
  }
  setAttribute(control, "aria-current", selected ? "true" : "");
  // Items out of view line up on the bezel under the screen.
  control.classList.toggle("away", !isInView(item));
  const { x, y, w, h } = isInView(item) ? item.area : { x: (2 * index) % SCREEN.w, y: SCREEN.h, w: 2, h: 3 };
  const [across, down] = [100 / SCREEN.w, 100 / SCREEN.h];
  const place = `left:${x * across}%;top:${y * down}%;width:${w * across}%;height:${h * down}%`;
  // A battle's tally changes many times a second, and its controls stay where they are.
  if (place !== entry.place) control.style.cssText = entry.place = place;
}

/** @param {Description} description */
function showItems({ screen: name, items }) {
  const before = entries;
  entries = new Map();
  for (const item of items) {
    let key = `${name} ${tagOf(item)} ${item.id}`;
    while (entries.has(key)) key += "+";
    const entry = before.get(key) ?? create(item);
    before.delete(key);
    entry.item = item;
    refresh(entry, entries.size);
    entries.set(key, entry);
  }
  for (const { row } of before.values()) row.remove();
  [...entries.values()].forEach(({ row }, index) => {
    if (list.children[index] !== row) list.insertBefore(row, list.children[index] ?? null);
  });
}

/** @param {string[]} lines */
function showLines(lines) {
  const box = element("#lines");
  while (box.children.length > lines.length) box.lastElementChild?.remove();
  lines.forEach((line, index) => setText(box.children[index] ?? box.appendChild(document.createElement("p")), line));
}

const selectedEntry = () => [...entries.values()].find(({ item }) => item.selected);

/** @param {Description} description */
export function showMirror(description) {
  const focused = document.activeElement;
  const hadFocus = screen.contains(focused);
  const wasSelected = selectedEntry();
  setText(title, description.title || siteTitle);
  showLines(description.lines);
  showItems(description);
  setText(element("#announcement"), description.announcement);

  const selected = selectedEntry();
  if (hadFocus && (selected !== wasSelected || !focused?.isConnected)) {
    (selected?.control ?? title).focus({ preventScroll: true });
  }
  const now = { title: description.title, cursor: selected ? `${selected.item.label} ${selected.item.value}` : "" };
  // A control that takes the focus is read out anyway.
  const takesFocus = hadFocus && (selected !== wasSelected || focused?.matches("input"));
  const readAnyway = takesFocus || selected?.item.label === description.announcement;
  const news = [now.title !== last.title && now.title, now.cursor !== last.cursor && !readAnyway && now.cursor];
  if (news.some(Boolean)) setText(element("#cursor"), news.filter(Boolean).join(". "));
  last = now;
}

/** Sends typing to the screen's text field. @returns {boolean} whether there is one */
export function focusField() {
  const field = list.querySelector("input");
  field?.focus({ preventScroll: true });
  return field !== null;
}

export function listenToMirror() {
  list.addEventListener("keydown", (event) => {
    isKeyDown = event.key === "Enter" || event.key === " ";
    // A held Enter would click whatever takes the focus next.
    if (event.repeat && event.key === "Enter") event.preventDefault();
  });
  addEventListener("keyup", () => setTimeout(() => (isKeyDown = false)));
  addEventListener("paste", (event) => {
    const field = list.querySelector("input");
    if (!field || /** @type {Element} */ (event.target).matches?.("input, textarea")) return;
    event.preventDefault();
    game.typed((event.clipboardData?.getData("text") ?? "").trim().slice(0, field.maxLength));
  });
}
