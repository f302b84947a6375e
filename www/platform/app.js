// The game as an installed app: the service worker, installing, updates and quitting.
import * as game from "web";
import { whole } from "./parts.js";

const UPDATE_CHECK_MS = 60 * 60 * 1000;
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @type {InstallPrompt | undefined} */
let offer;
/** @type {ServiceWorkerRegistration | undefined} */
let registration;
let started = false;
let justInstalled = false;
let outdated = false;

export const isInstalled = () => matchMedia("(display-mode: standalone)").matches;

function report() {
  if (!started) return;
  const apple = "standalone" in navigator && navigator.maxTouchPoints > 0;
  const install = isInstalled() || justInstalled ? "installed" : offer ? "offered" : apple ? "apple" : "manual";
  game.set_platform(reducedMotion.matches, install, outdated || Boolean(registration?.waiting && registration.active));
}

/** With no service worker to keep this version, a reload brings the new one. */
export function markOutdated() {
  outdated = true;
  report();
}

async function register() {
  const current = (registration = await navigator.serviceWorker.register("sw.js"));
  const watch = () => current.installing?.addEventListener("statechange", report);
  watch();
  current.addEventListener("updatefound", watch);
  report();
  // Checking fails when offline, and the next check is soon enough.
  const check = () => document.hidden || current.update().catch(() => {});
  setInterval(check, UPDATE_CHECK_MS);
  document.addEventListener("visibilitychange", check);
  addEventListener("online", check);
}

export function startApp() {
  started = true;
  report();
  reducedMotion.addEventListener("change", report);
  // Filling the cache must not hold up the first frame, or the rest of the game.
  if ("serviceWorker" in navigator) void whole.then(() => requestAnimationFrame(() => setTimeout(() => register().catch(console.warn))));
}

export function install() {
  void offer?.prompt();
  offer = undefined;
  queueMicrotask(report);
}

export function update() {
  const waiting = registration?.waiting;
  if (!waiting) return location.reload();
  waiting.addEventListener("statechange", () => waiting.state === "activated" && location.reload());
  waiting.postMessage("take over");
}

export function quit() {
  if (isInstalled()) close();
}

addEventListener("beforeinstallprompt", (event) => {
  event.preventDefault();
  offer = /** @type {InstallPrompt} */ (event);
  report();
});
addEventListener("appinstalled", () => {
  justInstalled = true;
  report();
});
