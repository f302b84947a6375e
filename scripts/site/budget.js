// What a browser may fetch up to the main menu, and keep for offline play.
import { readFileSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { printFigure } from "../figures.js";
import { isCached } from "./service-worker.js";

const BUDGET_KB = { first: 250, cached: 900 };
/** e2e/app.spec.ts checks that the main menu needs nothing else. */
export const AT_START = /^(index\.html|web-.*\.wasm|manifest\.webmanifest|icon\.svg|icon-192\.png|config\.json|sw\.js)$/;

/** @param {string[]} names */
const kilobytes = (names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0) / 1000;

function check() {
  const names = readdirSync("dist");
  const [first, cached] = [names.filter((name) => AT_START.test(name)), names.filter(isCached)];
  const met = [
    printFigure("Fetched up to the main menu, gzipped", kilobytes(first), "KB", { atMost: BUDGET_KB.first }),
    printFigure("Cached for offline play", kilobytes(cached), "KB", { atMost: BUDGET_KB.cached }),
  ];
  for (const name of cached.filter((name) => name.endsWith(".wasm"))) {
    printFigure(`  ${name.replace(/-\w+\./, ".")}`, kilobytes([name]), "KB");
  }
  process.exitCode = met.every(Boolean) ? 0 : 1;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) check();
