// wasm-bindgen ends the name of each import with a hash. Gzip can do nothing with those, and
// both the module and its script have them all.
import { encode, leb, list, name, SECTION } from "./binary.js";

/**
 * @param {import("./binary.js").Sections} module
 * @param {string} script its wasm-bindgen script
 * @returns {{ imports: Buffer, script: string }} the import section and the script, with the imports numbered instead
 */
export function shortenImports(module, script) {
  const hashed = /\b__(wbg|wbindgen)_\w+_[0-9a-f]{16}\b/g;
  const numbers = new Map([...new Set(script.match(hashed))].map((long, index) => [long, `$${index}`]));
  const shorten = (/** @type {string} */ text) => text.replace(hashed, (long) => numbers.get(long) ?? long);
  const reader = module.read(SECTION.import);
  const imports = reader.list(() => encode(name(reader.name()), name(shorten(reader.name())), reader.number(), leb(reader.number())));
  return { imports: list(imports), script: shorten(script) };
}
