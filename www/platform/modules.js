// The wasm modules that are fetched on demand: the transport, and the extra games.
import { modules } from "site";
import * as game from "web";

let failures = 0;

/** @param {string} name @returns {Promise<Record<string, any> | undefined>} its exports, unless it cannot be fetched */
async function load(name) {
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
let loading = false;
/** @type {Uint8Array[]} */
const waiting = [];

export function loadLinks() {
  if (loading) return;
  loading = true;
  void load("transport").then((module) => {
    if (!module) return retryLinks();
    module.start(game.transport_event);
    transport = module;
    for (const request of waiting.splice(0)) module.request(request);
  });
}

function retryLinks() {
  if (waiting.length > 0) game.transport_event(undefined);
  setTimeout(() => {
    loading = false;
    if (waiting.length > 0) loadLinks();
  }, RETRY_MS);
}

/** @param {Uint8Array} request */
export function requestLink(request) {
  if (transport) return transport.request(request);
  waiting.push(request);
  loadLinks();
}
