// Fails if what is fetched up to the main menu is over its budget. e2e/app.spec.ts checks that a
// browser fetches nothing else.
import { readFileSync, readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";

const BUDGET = 300_000;
const AT_START = /^(index\.html|main-.*\.js|web-.*\.wasm|manifest\.webmanifest|icon\.svg|icon-192\.png|sw\.js)$/;

let total = 0;
for (const name of readdirSync("dist")) {
  const size = gzipSync(readFileSync(`dist/${name}`)).length;
  if (AT_START.test(name)) total += size;
  console.log(`${String(size).padStart(8)}  ${name}${AT_START.test(name) ? "" : " (later)"}`);
}
console.log(`${String(total).padStart(8)}  bytes gzipped up to the main menu, of ${BUDGET} allowed`);
process.exitCode = total > BUDGET ? 1 : 0;
