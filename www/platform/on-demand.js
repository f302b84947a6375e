// The parts that are fetched on demand: the extra games, and the transport.
import { parts } from "site";
import * as game from "web";
import { markOutdated } from "./app.js";
import { showNotice } from "./notice.js";
import { linkOnDemand } from "./parts.js";
import { afterWrites, store, stored } from "./storage.js";

/** Whether the site has moved on to a version without this part's file. @param {string} name */
async function isOutdated(name) {
  try {
    const response = await fetch(location.pathname, { cache: "no-cache" });
    const page = await response.text();
    return response.ok && !page.includes(parts[name] ?? "");
  } catch {
    return false;
  }
}

/**
 * @param {string} name
 * @param {() => void} onOutdated offers to reload
 * @returns {Promise<boolean>} whether it has come
 */
async function load(name, onOutdated) {
  try {
    await linkOnDemand(name);
    return true;
  } catch (error) {
    console.warn(`Could not load ${name}:`, error);
    if (await isOutdated(name)) {
      markOutdated();
      onOutdated();
    }
    return false;
  }
}

/** @param {string} name */
export async function loadExtra(name) {
  game.extra_fetched(name, await load(name, () => showNotice("outdated", true)), !document.hidden);
}

const RETRY_MS = 3000;
/** @type {"idle" | "loading" | "ready" | "outdated"} */
let state = "idle";
/** @type {HeldRequest[]} */
const waiting = [];

/** Fetching ahead of need says nothing when it fails. */
export async function loadTransport() {
  if (state === "outdated" && waiting.length > 0) showNotice("outdated");
  if (state !== "idle") return;
  state = "loading";
  if (await load("transport", () => (state = "outdated"))) {
    state = "ready";
    game.start_transport({ stored, store });
    waiting.splice(0).forEach(deliver);
  } else if (state === "loading") {
    if (waiting.length > 0) game.transport_missing();
    setTimeout(retryTransport, RETRY_MS);
  } else {
    void loadTransport();
  }
}

function retryTransport() {
  state = "idle";
  if (waiting.length > 0) void loadTransport();
}

/** @param {HeldRequest} request */
function deliver(request) {
  if (state === "ready") return game.deliver_request(request);
  waiting.push(request);
  void loadTransport();
}

/** How many requests wait for a save. */
let held = 0;

/**
 * No message leaves the phone before the save that records it. Other requests keep their place behind it, unless they must be made during a tap.
 * @param {HeldRequest} request @param {boolean} needsTap @param {boolean} isMessage
 */
export function requestTransport(request, needsTap, isMessage) {
  if (needsTap || (!isMessage && held === 0)) return deliver(request);
  held++;
  afterWrites(() => {
    held--;
    deliver(request);
  });
}
