// Keeps the display on while a game is under way.

let wanted = false;
/** @type {Promise<WakeLockSentinel | undefined> | undefined} */
let lock;

function apply() {
  void lock?.then((held) => held?.release());
  // A phone that is saving its battery may refuse.
  lock = wanted && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => undefined) : undefined;
}

/** @param {boolean} awake */
export function stayAwake(awake) {
  if (awake === wanted) return;
  wanted = awake;
  apply();
}

// The browser drops the lock whenever the page is hidden.
document.addEventListener("visibilitychange", apply);
// Safari gives a page its first lock only during a tap, and a guest who came by link has made none.
for (const type of ["pointerup", "click", "keydown"]) {
  addEventListener(type, () => lock?.then((held) => (held && !held.released) || apply()), true);
}
