// Links into the game: `#join=…`, `#replay=…` and the extras' own.
import * as game from "web";
import { mendAddress } from "./mend.js";

function deliver() {
  let fragment = new URL(mendAddress(location.href)).hash.slice(1);
  if (!fragment) return;
  // Used once: a reload must resume the match, not join it anew.
  history.replaceState(history.state, "", location.pathname);
  try {
    fragment = decodeURIComponent(fragment);
  } catch {
    // The game says what is wrong with a damaged link.
  }
  game.address(fragment);
}

export function followAddress() {
  deliver();
  addEventListener("hashchange", deliver);
}
