// The newest tab owns the storage, so that two can never overwrite each other's match.
import * as game from "web";

const OWNER = "page.tab";
const YIELDED = "yielded";
/** Of a fixed length, so that it can replace another even when storage is full. */
const id = String(crypto.getRandomValues(new Uint32Array(1))[0]).padStart(10, "0");
let claimed = false;

export const hasYielded = () => history.state === YIELDED;

/** Also asked before each write, because a frozen tab hears of its successor late. */
export function ownsStorage() {
  if (!claimed || (localStorage.getItem(OWNER) ?? id) === id) return true;
  game.stop();
  // Reloading, into a notice, lets go of every connection without leaving the match.
  history.replaceState(YIELDED, "");
  location.reload();
  return false;
}

export function claimStorage() {
  try {
    localStorage.setItem(OWNER, id);
    claimed = true;
  } catch {
    // Nothing can be saved, so there is nothing to guard. The game tells the player.
  }
  addEventListener("storage", ownsStorage);
  addEventListener("pageshow", ownsStorage);
}
