// The words of the "Your move" notification, which the page leaves for the service worker.

/** @typedef {{ title: string, body: string, lang: string }} Notice */

/** The page and the worker lie in one folder. Other sites on the same host share the caches. */
const ADDRESS = new URL("notice", location.href).href;
/** @type {Notice} If the browser has cleared its caches. */
const FALLBACK = { title: "Your move", body: "", lang: "en" };

/** @param {Notice} notice */
export async function keepNotice(notice) {
  await (await caches.open(ADDRESS)).put(ADDRESS, new Response(JSON.stringify(notice)));
}

/** @returns {Promise<Notice>} */
export async function readNotice() {
  const kept = await caches.match(ADDRESS, { cacheName: ADDRESS }).catch(() => undefined);
  return kept ? kept.json() : FALLBACK;
}
