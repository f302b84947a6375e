// What a browser may fetch up to the main menu. e2e/app.spec.ts checks that it fetches nothing else.
import { readFileSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { printFigure } from "../figures.js";

const BUDGET_KB = 300;
export const AT_START = /^(index\.html|web-.*\.wasm|manifest\.webmanifest|icon\.svg|icon-192\.png|sw\.js)$/;

/** @param {string[]} names */
const kilobytes = (names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(`dist/${name}`)).length, 0) / 1000;

function check() {
  const names = readdirSync("dist").filter((name) => !name.endsWith(".br"));
  const first = names.filter((name) => AT_START.test(name));
  const met = printFigure("Fetched up to the main menu, gzipped", kilobytes(first), "KB", { atMost: BUDGET_KB });
  printFigure("  the game's wasm", kilobytes(first.filter((name) => name.endsWith(".wasm"))), "KB");
  printFigure("Fetched later", kilobytes(names.filter((name) => !first.includes(name))), "KB");
  for (const name of names.filter((name) => name.endsWith(".wasm") && !first.includes(name))) {
    printFigure(`  ${name.replace(/-\w+\./, ".")}`, kilobytes([name]), "KB");
  }
  const isSplit = names.some((name) => name.startsWith("rest-"));
  if (!isSplit) console.warn("The budget is for a site built with wasm-split, which comes with Binaryen.");
  process.exitCode = met || (!isSplit && !process.env.CI) ? 0 : 1;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) check();
