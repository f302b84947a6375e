// The newest tab owns the storage, so that two can never overwrite each other's match.
// The claim is in `localStorage`, which can be read at once and which tabs of every release watch.
import * as game from "web";

const OWNER = "page.tab";
const YIELDED = "yielded";
/** Of a fixed length, so that it can replace another even when storage is full. */
const id = String(crypto.getRandomValues(new Uint32Array(1))[0]).padStart(10, "0");
/** Carries a claim that `localStorage` refuses. */
const channel = new BroadcastChannel(OWNER);
/** Undefined while `localStorage` has been denied from the start. @type {string | null | undefined} */
let ownerAfterClaim;
let isSucceeded = false;

export const hasYielded = () => history.state === YIELDED;

function owner() {
  try {
    return localStorage.getItem(OWNER);
  } catch {
    return undefined;
  }
}

/** Also asked around each write, because a frozen tab hears of its successor late. */
export function ownsStorage() {
  if (!isSucceeded && ownerAfterClaim === undefined && owner() !== undefined) claimStorage();
  isSucceeded ||= (owner() ?? ownerAfterClaim) !== ownerAfterClaim;
  if (!isSucceeded) return true;
  game.stop();
  // Reloading, into a notice, lets go of every connection without leaving the match.
  history.replaceState(YIELDED, "");
  location.reload();
  return false;
}

/** Call it before reading, so that the older tab has stopped writing. */
export function claimStorage() {
  try {
    localStorage.setItem(OWNER, id);
  } catch {
    channel.postMessage(id);
  }
  ownerAfterClaim = owner();
  channel.onmessage = () => (isSucceeded = true);
}

/** Call it once the game has started. */
export function watchForSuccessor() {
  channel.addEventListener("message", ownsStorage);
  addEventListener("storage", ownsStorage);
  addEventListener("pageshow", ownsStorage);
  ownsStorage();
}
