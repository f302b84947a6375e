// Links into the game: `#join=…`, `#replay=…` and the extras' own. One stays in the address bar
// until the game has used it, so that a reload or "Open in browser" does not lose it.
import * as game from "web";
import { mendAddress } from "./mend.js";

let fragment = "";
let started = false;

/** Also marks the history entry as seen: only a newly followed link has no state. */
const showAddress = () => history.replaceState(history.state ?? "seen", "", location.pathname + fragment);

function deliver() {
  fragment = new URL(mendAddress(location.href)).hash;
  showAddress();
  if (fragment) game.address(fragment.slice(1));
}

export function forgetAddress() {
  fragment = "";
  showAddress();
}

export function followAddress() {
  started = true;
  deliver();
}

addEventListener(
  "popstate",
  (event) => {
    if (event.state === null && location.hash) {
      // Following a link is not going back, which handset/back.js would take it for.
      event.stopImmediatePropagation();
      if (started) deliver();
    } else if (started) {
      // An older entry may still name a link that has been used.
      showAddress();
    }
  },
  true,
);
