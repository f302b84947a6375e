// What is fetched on demand: the extra games, and the transport module.
import { parts, transportFiles } from "site";
import * as game from "web";
import { markOutdated } from "./app.js";
import { showNotice } from "./notice.js";
import { linkExtra } from "./parts.js";
import { afterWrites, store, stored } from "./storage.js";

/** Whether the site has moved on to a version without one of these files. @param {string[]} files */
async function isOutdated(files) {
  try {
    const response = await fetch(location.pathname, { cache: "no-cache" });
    const page = await response.text();
    return response.ok && !files.every((file) => page.includes(file));
  } catch {
    return false;
  }
}

/**
 * @param {Promise<unknown>} loading
 * @param {string[]} files what it fetches
 * @param {() => void} onOutdated offers to reload
 */
async function succeeds(loading, files, onOutdated) {
  try {
    await loading;
    return true;
  } catch (error) {
    console.warn(`Could not load ${files}:`, error);
    if (await isOutdated(files)) {
      markOutdated();
      onOutdated();
    }
    return false;
  }
}

/** @param {string} name */
export async function loadExtra(name) {
  const hasCome = await succeeds(linkExtra(name), [parts[name] ?? ""], () => showNotice("outdated", true));
  game.extra_fetched(name, hasCome, !document.hidden);
}

const RETRY_MS = 3000;
/** @type {Record<string, any> | undefined} */
let transport;
/** @type {"idle" | "loading" | "outdated"} */
let state = "idle";
/** @type {Uint8Array[]} */
const waiting = [];
let tries = 0;

async function startTransport() {
  // A browser remembers a failed import, so each try needs another address.
  const address = new URL(`${transportFiles.script}#${tries++}`, import.meta.url).href;
  const [module, binary] = await Promise.all([import(address), fetch(transportFiles.wasm)]);
  await module.default({ module_or_path: binary });
  module.start(game.transport_event, { stored, store });
  for (const request of waiting.splice(0)) module.request(request);
  transport = module;
}

/** Fetching ahead of need says nothing when it fails. */
export async function loadTransport() {
  if (state === "outdated" && waiting.length > 0) showNotice("outdated");
  if (state !== "idle") return;
  state = "loading";
  if (await succeeds(startTransport(), Object.values(transportFiles), () => (state = "outdated"))) return;
  if (state === "loading") {
    if (waiting.length > 0) game.transport_event(undefined);
    setTimeout(retryTransport, RETRY_MS);
  } else {
    void loadTransport();
  }
}

function retryTransport() {
  state = "idle";
  if (waiting.length > 0) void loadTransport();
}

/** @param {Uint8Array} request */
function deliver(request) {
  if (transport) return transport.request(request);
  waiting.push(request);
  void loadTransport();
}

/** How many requests wait for a save. */
let held = 0;

/**
 * No message leaves the phone before the save that records it. Other requests keep their place behind it, unless they must be made during a tap.
 * @param {Uint8Array} request @param {boolean} needsTap @param {boolean} isMessage
 */
export function requestTransport(request, needsTap, isMessage) {
  if (needsTap || (!isMessage && held === 0)) return deliver(request);
  held++;
  afterWrites(() => {
    held--;
    deliver(request);
  });
}
