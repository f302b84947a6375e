// The game's requests to its server: this site, or the one that config.json names.
import * as game from "web";
import { afterWrites } from "./storage.js";

const CONFIG_TIMEOUT_MS = 5000;

/** @type {Promise<string> | undefined} */
let lookup;
/** @type {Map<number, AbortController>} */
const running = new Map();

/** The address that config.json gives, or nothing for this site. The transport logs what is wrong with the file. */
export function findServer() {
  return (lookup ??= fetch("config.json", { signal: AbortSignal.timeout(CONFIG_TIMEOUT_MS) }).then(readServer, () => {
    // The file may be there once the network is back.
    lookup = undefined;
    return "";
  }));
}

/** @param {Response} response @returns {Promise<string>} */
async function readServer(response) {
  const config = await response.json().catch(() => undefined);
  const address = typeof config?.server === "string" ? config.server.trim() : "";
  return address && address.replace(/\/*$/, "/");
}

/** @param {number} id @param {string} path @param {Uint8Array<ArrayBuffer>} body @param {number} timeout */
export function post(id, path, body, timeout) {
  const controller = new AbortController();
  running.set(id, controller);
  afterWrites(async () => {
    const server = await findServer();
    const timer = setTimeout(() => controller.abort(), timeout);
    const bytes = await fetch(server + path, { method: "POST", body, signal: controller.signal })
      .then(async (response) => new Uint8Array(await response.arrayBuffer()))
      .catch(() => undefined);
    clearTimeout(timer);
    if (running.delete(id)) game.responded(id, bytes, server !== "");
  });
}

/** @param {number} id */
export function cancel(id) {
  running.get(id)?.abort();
  running.delete(id);
}
