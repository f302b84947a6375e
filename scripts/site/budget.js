// What a browser may fetch up to the main menu. e2e/app.spec.ts checks that it fetches nothing else.
import { readFileSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

const BUDGET = 300_000;
export const AT_START = /^(index\.html|main-.*\.js|web-.*\.wasm|manifest\.webmanifest|icon\.svg|icon-192\.png|sw\.js)$/;

function check() {
  let total = 0;
  for (const name of readdirSync("dist")) {
    const size = gzipSync(readFileSync(`dist/${name}`)).length;
    if (AT_START.test(name)) total += size;
    console.log(`${String(size).padStart(8)}  ${name}${AT_START.test(name) ? "" : " (later)"}`);
  }
  console.log(`${String(total).padStart(8)}  bytes gzipped up to the main menu, of ${BUDGET} allowed`);
  process.exitCode = total > BUDGET ? 1 : 0;
}

if (import.meta.url === pathToFileURL(process.argv[1]).href) check();
