// Telling a player that it is their move: the page's title, the app's badge and push messages.
import * as game from "web";
import { say, siteTitle } from "../dom.js";
import { keepNotice } from "../worker/notice.js";

/** A browser with no way to its push service may never answer. */
const PATIENCE_MS = 20_000;
const isSupported = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

let shown = "";
let isSubscribed = false;
/** Reports come in the order of their causes. @type {Promise<unknown>} */
let queue = Promise.resolve();

/** The service worker has no words of its own, and does not know the player's language. */
const leaveWords = () => keepNotice({ title: say("your_move"), body: say("your_move_text"), lang: document.documentElement.lang });

/** Follows `<html data-moves>`: how many duels wait for the player. */
export function showMoves() {
  const { dataset, lang } = document.documentElement;
  const moves = Number(dataset.moves ?? 0);
  if (shown === `${moves} ${lang}`) return;
  shown = `${moves} ${lang}`;
  document.title = moves ? `${say("your_move")}${moves > 1 ? ` (${moves})` : ""} · ${siteTitle}` : siteTitle;
  // Some browsers refuse a badge unless the game is installed.
  navigator.setAppBadge?.(moves).catch(() => {});
  if (isSubscribed) leaveWords().catch(console.warn);
}

async function subscription() {
  if (Notification.permission !== "granted") return null;
  return (await navigator.serviceWorker.getRegistration())?.pushManager.getSubscription();
}

/** Does `step`, and tells the game how things then stand. @param {() => Promise<unknown>} step */
function report(step) {
  queue = queue.then(async () => {
    const hasFailed = await step().then(
      () => false,
      () => true,
    );
    const current = await subscription().catch(() => null);
    isSubscribed = Boolean(current);
    if (current) await leaveWords().catch(console.warn);
    const state = current ? "on" : Notification.permission === "denied" ? "denied" : hasFailed ? "failed" : "off";
    game.set_push(state, current?.endpoint ?? "", new Uint8Array(current?.options.applicationServerKey ?? new ArrayBuffer(0)));
  });
}

/** Call it during a tap, unless permission has been given. @param {Uint8Array<ArrayBuffer>} key */
export function subscribe(key) {
  const permission = Notification.permission === "granted" ? "granted" : Notification.requestPermission();
  const renew = async () => {
    const { pushManager } = await navigator.serviceWorker.ready;
    await (await subscription())?.unsubscribe();
    await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  };
  const timeout = () => new Promise((_, reject) => setTimeout(reject, PATIENCE_MS));
  report(async () => (await permission) === "granted" && Promise.race([renew(), timeout()]));
}

export const unsubscribe = () => report(async () => (await subscription())?.unsubscribe());

/** The player is here, so a notification has done its work. The permission may have changed too. */
function welcomeBack() {
  if (document.hidden) return;
  shown = "";
  showMoves();
  if (!isSupported) return;
  report(async () => {
    const registration = await navigator.serviceWorker.getRegistration();
    for (const notification of await (registration?.getNotifications().catch(() => []) ?? [])) notification.close();
  });
}

export function followPush() {
  welcomeBack();
  document.addEventListener("visibilitychange", welcomeBack);
}
