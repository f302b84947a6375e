// All that is kept between visits, in IndexedDB. `localStorage` reaches the disk too late for a duel.
//
// Every transaction writes all the changes not yet known to be written. So storage always holds a
// state that the game was once in, and the first write that succeeds after a failure mends it all.
import * as game from "web";
import { findLegacy, finishMigration, MIGRATED } from "./migration.js";
import { hasYielded, ownsStorage } from "./tab.js";

const DATABASE = "tower-battles";
const TABLE = "values";
/** Safari has been known never to answer. */
const TIMEOUT_MS = 5000;
const RETRY_MS = 2000;

/** What storage will hold once all is written. @type {Map<string, string>} */
const values = new Map();
/** The keys not yet written, each with the number of its last change. @type {Map<string, number>} */
const unwritten = new Map();
/** In order, each with the number of the last change before it. @type {[number, () => void][]} */
const waiting = [];
let changes = 0;
let written = 0;
/** @type {IDBDatabase | undefined} */
let database;
let hasRead = false;
/** @type {"" | "full" | "denied"} */
let problem = "";
let isScheduled = false;
let hasAskedToPersist = false;

/** @template T @param {Promise<T>} work @returns {Promise<T>} */
const inTime = (work) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(reject, TIMEOUT_MS);
    work.then(resolve, reject).finally(() => clearTimeout(timer));
  });

/** @param {IDBDatabase} from @param {IDBTransactionMode} mode @param {(table: IDBObjectStore) => void} use */
const transact = (from, mode, use) =>
  new Promise((resolve, reject) => {
    const transaction = from.transaction(TABLE, mode, { durability: "strict" });
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
    try {
      use(transaction.objectStore(TABLE));
    } catch (error) {
      transaction.abort();
      throw error;
    }
    // At once, so that it goes through even if the page is closing.
    transaction.commit();
  });

async function connect() {
  /** @type {IDBDatabase} */
  const opened = await new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE);
    request.onupgradeneeded = () => request.result.createObjectStore(TABLE);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
  // When site data is cleared, the next write connects again.
  opened.onclose = opened.onversionchange = () => {
    opened.close();
    if (database === opened) database = undefined;
  };
  /** @type {IDBRequest[]} */
  let reads = [];
  await transact(opened, "readonly", (table) => (reads = [table.getAllKeys(), table.getAll()]));
  const [keys, texts] = reads.map((read) => /** @type {string[]} */ (read.result));
  return { opened, found: new Map(keys.map((key, index) => [key, texts[index]])) };
}

/** Where a value waits for its game to merge it: see crate/engine/kit/src/storage.rs. @param {string} key @param {number} batch */
const aside = (key, batch) => (key.includes("/") ? key : `${batch}/${key}`);
/** The others are the page's and the transport's own. @param {string} key */
const belongsToGame = (key) => !/^(page|links)\./.test(key);
/** @param {[string, string][]} entries */
const forGame = (entries) => entries.filter(([key]) => belongsToGame(key)).flat();

/** Reads while the game downloads, and holds it up for a limited time after that. @param {Promise<unknown>} download */
export async function readStorage(download) {
  const reading = connect().catch(() => undefined);
  await download;
  const result = await inTime(reading).catch(() => undefined);
  [database, hasRead, problem] = [result?.opened, Boolean(result), result ? "" : "denied"];
  result?.found.forEach((value, key) => values.set(key, value));
}

export function startStorage() {
  migrate();
  if (problem) schedule();
}

/** What the game starts with: keys and values in turn. */
export const gameValues = () => forGame([...values]);

/** A game that has values here already merges those from `localStorage` with them. */
function migrate() {
  const { entries, receipt } = findLegacy(values.get(MIGRATED));
  /** @param {string} key */
  const owner = (key) => key.split(".")[0];
  const [owners, batch] = [new Set([...values.keys()].filter(belongsToGame).map(owner)), Date.now()];
  for (const [key, value] of entries) store(owners.has(owner(key)) ? aside(key, batch) : key, value);
  store(MIGRATED, receipt);
  if (receipt && !problem && unwritten.size === 0) finishMigration();
}

/** Storage may have been cleared meanwhile, or may hold what the game had to start without. */
async function reconnect() {
  const { opened, found } = await inTime(connect());
  database = opened;
  for (const [key, value] of values) if (found.get(key) !== value) unwritten.set(key, ++changes);
  if (hasRead) return opened;
  hasRead = true;
  const batch = Date.now();
  const late = [...found].filter(([key]) => belongsToGame(key));
  // The copies are stored here, with the removals, because the game may not be running yet.
  for (const [key, value] of late) {
    unwritten.set(key, ++changes);
    store(aside(key, batch), value);
  }
  game.set_aside(late.flatMap(([key, value]) => [aside(key, batch), value]));
  return opened;
}

function schedule() {
  if (isScheduled) return;
  isScheduled = true;
  if (problem) setTimeout(write, RETRY_MS);
  else queueMicrotask(write);
}

async function write() {
  // One reconnection at a time.
  isScheduled = !database;
  try {
    const target = database ?? (await reconnect().finally(() => (isScheduled = false)));
    if (!ownsStorage()) return;
    const upTo = changes;
    await inTime(transact(target, "readwrite", putUnwritten));
    written = Math.max(written, upTo);
    for (const [key, change] of unwritten) if (change <= upTo) unwritten.delete(key);
    const hasRecovered = problem !== "";
    problem = "";
    if (values.has(MIGRATED)) finishMigration();
    askToPersist();
    if (hasRecovered && unwritten.size > 0) schedule();
    if (hasRecovered) reportStorage();
  } catch (error) {
    problem = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "denied";
    if (problem === "denied") {
      database?.close();
      database = undefined;
    }
    schedule();
    reportStorage();
  }
  if (!ownsStorage()) return;
  // While saving fails the player knows, and a duel that waited would be forfeited.
  while (waiting.length > 0 && (problem || waiting[0][0] <= written)) waiting.shift()?.[1]();
}

/** @param {IDBObjectStore} table */
function putUnwritten(table) {
  for (const key of unwritten.keys()) {
    if (values.has(key)) table.put(values.get(key), key);
    else table.delete(key);
  }
}

/** Not before the player has done something worth keeping, since Firefox asks them. */
function askToPersist() {
  if (hasAskedToPersist || navigator.userActivation?.hasBeenActive === false) return;
  hasAskedToPersist = true;
  navigator.storage?.persist?.().catch(() => {});
}

export const reportStorage = () => game.storage_status(problem);

/** @param {string} key */
export const stored = (key) => values.get(key);

/** @param {string} key @param {string | undefined} value none removes the key */
export function store(key, value) {
  if (values.get(key) === value) return;
  if (value === undefined) values.delete(key);
  else values.set(key, value);
  unwritten.set(key, ++changes);
  schedule();
}

/** In a transaction of its own, because a full disk refuses one that also adds anything. @param {string} key */
export function discard(key) {
  if (database && ownsStorage()) transact(database, "readwrite", (table) => table.delete(key)).catch(() => {});
}

/** Runs actions in order, each once the changes before it are written or have failed to be. @param {() => void} action */
export function afterWrites(action) {
  if (waiting.length === 0 && (problem || unwritten.size === 0)) action();
  else waiting.push([changes, action]);
}

addEventListener("beforeunload", (event) => {
  if (problem && unwritten.size > 0 && !hasYielded()) event.preventDefault();
});
