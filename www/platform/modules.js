// The wasm modules that are fetched on demand: the transport, and the extra games.
import { modules } from "site";
import * as game from "web";
import { markOutdated } from "./app.js";
import { showNotice } from "./notice.js";
import { afterWrites, store, stored } from "./storage.js";

let failures = 0;

/** Whether the site has moved on to a version without this module's files. @param {string} name */
async function isOutdated(name) {
  try {
    const response = await fetch(location.pathname, { cache: "no-cache" });
    const page = await response.text();
    return response.ok && !Object.values(modules[name]).every((file) => page.includes(file));
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {() => void} [onOutdated] Offers to reload.
 * @returns {Promise<Record<string, any> | undefined>} its exports, unless it cannot be fetched
 */
async function load(name, onOutdated = () => showNotice("outdated", true)) {
  try {
    const { script, wasm } = modules[name];
    // A browser remembers a failed import, so a second try needs another address.
    const address = new URL(failures ? `${script}#${failures}` : script, import.meta.url).href;
    const [module, binary] = await Promise.all([import(address), fetch(wasm)]);
    await module.default({ module_or_path: binary });
    return module;
  } catch (error) {
    failures++;
    console.warn(`Could not load ${name}:`, error);
    if (await isOutdated(name)) {
      markOutdated();
      onOutdated();
    }
    return undefined;
  }
}

/** @param {string} name */
export function loadExtra(name) {
  void load(`${name}-ui`).then((module) => game.extra_loaded(name, module, !document.hidden));
}

const RETRY_MS = 3000;
/** @type {Record<string, any> | undefined} */
let transport;
/** @type {"idle" | "loading" | "outdated"} */
let state = "idle";
/** @type {Uint8Array[]} */
const waiting = [];

/** Fetching ahead of need says nothing when it fails. */
export async function loadTransport() {
  if (state === "outdated" && waiting.length > 0) showNotice("outdated");
  if (state !== "idle") return;
  state = "loading";
  transport = await load("transport", () => (state = "outdated"));
  if (transport) {
    transport.start(game.transport_event, { stored, store });
    for (const request of waiting.splice(0)) transport.request(request);
  } else if (state === "loading") {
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
