// The first release kept everything in `localStorage`, and a tab of it may still write there.

/** The key of the receipt: all that was last moved, since a crash can undo its removal. */
export const MIGRATED = "page.migrated";
/** Other sites may share the origin. */
const OURS = /^(towers|mines|bots|links)\./;

/** @type {[string, string][]} */
let seen = [];

/**
 * What has yet to be moved, and the receipt to store with it.
 * @param {string | undefined} lastReceipt
 */
export function findLegacy(lastReceipt) {
  try {
    seen = Object.entries(localStorage).filter(([key]) => OURS.test(key));
  } catch {
    return { entries: [], receipt: lastReceipt };
  }
  const moved = new Map(JSON.parse(lastReceipt ?? "[]"));
  const isNew = seen.some(([key, value]) => moved.get(key) !== value);
  return { entries: isNew ? seen : [], receipt: seen.length > 0 ? JSON.stringify(seen) : undefined };
}

/** Call it once they are written. A value that has changed since stays for the next start. */
export function finishMigration() {
  try {
    for (const [key, value] of seen.splice(0)) if (localStorage.getItem(key) === value) localStorage.removeItem(key);
  } catch {
    // The receipt keeps them from being moved twice.
  }
}
