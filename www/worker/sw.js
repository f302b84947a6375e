// Keeps one whole version of the site for offline use. A new version is fetched beside it, and
// takes over only when the player agrees or the game has been closed.
import { files, version } from "release";
import { mendAddress } from "../platform/mend.js";
import { notify, openGame } from "./push.js";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other sites on the same host share the caches, so ours carry our address. */
const PREFIX = `${scope} `;
const CACHE = PREFIX + version;
/** The site's owner edits this one after the build. */
const CONFIG = "config.json";
const CONFIG_PATIENCE_MS = 2000;

/** Some hosts redirect `x.html`, and a redirected response may not answer a navigation. @param {Response} response */
const unredirected = (response) => new Response(response.body, response);

/** Checking every hash means that a half-uploaded site is never installed. */
async function install() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    Object.entries(files).map(async ([name, hash]) => {
      const response = await fetch(name, { cache: "no-cache", integrity: name === CONFIG ? "" : hash });
      await cache.put(name, unredirected(response));
    }),
  );
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} name @param {Request} request */
async function answer(name, request) {
  const cache = await caches.open(CACHE);
  if (name === CONFIG) {
    const refresh = fetch(name, { cache: "no-cache" }).then((fresh) => (fresh.ok ? cache.put(name, fresh) : undefined));
    await Promise.race([refresh.catch(() => {}), new Promise((done) => setTimeout(done, CONFIG_PATIENCE_MS))]);
  }
  return (await cache.match(name)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", () => void worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(notify()));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openGame());
});
worker.addEventListener("fetch", (event) => {
  const { url, method } = event.request;
  const mended = event.request.mode === "navigate" ? mendAddress(url) : url;
  if (mended !== url) return event.respondWith(Response.redirect(mended));
  const name = url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  if (method === "GET" && url.startsWith(scope) && name in files) event.respondWith(answer(name, event.request));
});
