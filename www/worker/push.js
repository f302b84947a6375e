// A push message has no content. It always means that a duel waits for the player.
import { readNotice } from "./notice.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

export async function notify() {
  const { title, body, lang } = await readNotice();
  const { registration } = worker;
  // A new one would take an old one's place in silence.
  for (const old of await registration.getNotifications()) old.close();
  await registration.showNotification(title, { body, lang, tag: "your-move", icon: "icon-192.png" });
  await navigator.setAppBadge?.().catch(() => {});
}

/** Brings the game to the front, or opens it. */
export async function openGame() {
  const { scope } = worker.registration;
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  // The one that had the focus last comes first.
  const game = windows.find(({ url }) => [scope, `${scope}index.html`].includes(url.split(/[?#]/)[0]));
  await (game ? game.focus() : worker.clients.openWindow(scope));
}
