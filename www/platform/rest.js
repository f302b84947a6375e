// The second part of the main module, which has all but the main menu. See scripts/site/split.js.
import { rest } from "site";
import * as game from "web";

/** @type {Promise<WebAssembly.Module> | undefined} */
let download;

/** A quick build is all in one part. */
export function fetchRest() {
  if (rest) download ??= fetch(rest).then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
}

/** @param {object} primary the first part's exports */
export async function linkRest(primary) {
  fetchRest();
  if (download) await WebAssembly.instantiate(await download, { primary: /** @type {WebAssembly.ModuleImports} */ (primary) });
  game.rest_linked();
}
