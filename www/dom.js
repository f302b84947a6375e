// Small helpers for the elements and words of index.html.
import { words } from "site";

/** The title without the news that is put before it. */
export const siteTitle = document.title;

/**
 * @template {HTMLElement} [T=HTMLElement]
 * @param {string} selector
 * @param {new () => T} [_type]
 */
export const element = (selector, _type) => /** @type {T} */ (document.querySelector(selector));

/** The page's text for a key: in the game's language, or the browser's before the game has started. @param {string} key */
export function say(key) {
  const { lang, dataset } = document.documentElement;
  const wanted = dataset.screen ? [lang] : navigator.languages.map((tag) => tag.split("-")[0]);
  return words[wanted.find((code) => code in words) ?? "en"][key];
}

/** Leaves an unchanged text alone, which a screen reader would otherwise read again. @param {Element} target @param {string} text */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/** Sets an attribute, or removes it when the value is empty. @param {Element} target @param {string} name @param {string} value */
export function setAttribute(target, name, value) {
  if (!value) target.removeAttribute(name);
  else if (target.getAttribute(name) !== value) target.setAttribute(name, value);
}

/** @param {HTMLElement} target @param {Rect | undefined} rect in CSS pixels; none hides the element */
export function place(target, rect) {
  target.hidden = !rect;
  if (rect) target.style.cssText = `left:${rect.x}px;top:${rect.y}px;width:${rect.w}px;height:${rect.h}px`;
}

export const isDialogOpen = () => document.querySelector("dialog[open]") !== null;

/**
 * Whether a click only follows a press that was already handled when the pointer lifted.
 * @param {MouseEvent} click
 * @param {number} liftedAt
 */
export const echoesPointer = (click, liftedAt) => click.detail > 0 && click.timeStamp - liftedAt < 700;

/** How many milliseconds the input that is being handled has had to wait. */
export const inputLag = () => Math.max(0, performance.now() - (window.event?.timeStamp ?? Infinity));
