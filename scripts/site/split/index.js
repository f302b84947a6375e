// Splits the main module into parts that share one memory and one function table:
//
//   web          what shows the main menu and an invitation
//   rest         the rest of Tower Battles, which follows at once
//   mines, bots  what only that extra game uses, fetched when it is opened
//
// Each constant goes with the earliest part that can read it. www/platform/parts.js links the parts.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { shrink } from "../modules.js";
import { block, constant, encode, list, readSegments, SECTION, Sections } from "./binary.js";
import { FIRST, partWriter } from "./parts.js";
import { IMPORT, reach, readReferences } from "./references.js";
import { rehearse } from "./rehearsal.js";

/** @typedef {import("./references.js").Definition} Definition */

const EXTRAS = ["mines", "bots"];
const PARTS = [FIRST, "rest", ...EXTRAS];
/** A data segment's header costs about this many bytes, so a shorter gap is not worth one. */
const SHORTEST_GAP = 8;

/**
 * @param {string} linked the module as the linker wrote it
 * @param {string} site has it after wasm-bindgen, as web_bg.wasm and web.js, and gets NAME.wasm for each part
 * @returns {Promise<string[]>} the parts' names
 */
export async function split(linked, site) {
  const whole = join(site, "web_bg.wasm");
  const module = Sections.of(readFileSync(whole));
  const references = readReferences(readFileSync(linked));
  const { functions, data, constants } = references;
  const partOf = assign(references, await rehearse(module, join(site, "web.js")));

  const called = new Set(functions.flatMap((caller) => [...caller.uses].filter((callee) => partOf(callee) !== partOf(caller))));
  const crossing = PARTS.flatMap((part) => functions.filter((callee) => called.has(callee) && partOf(callee) === part));
  const writePart = partWriter(module, new Map(functions.map((item) => [item.name, partOf(item)])), crossing.map(({ name }) => name ?? ""));
  const variables = readSegments(module).filter(({ address }) => address >= constants.address + constants.bytes.length);

  for (const part of PARTS) {
    const file = join(site, `${part}.wasm`);
    writeFileSync(file, writePart(part));
    // Not before the split, since it inlines and merges functions whatever their part.
    shrink(file);
    const segments = [...slice(constants, data.filter((item) => partOf(item) === part)), ...(part === FIRST ? variables : [])];
    const section = list(segments.map(({ address, bytes }) => encode(0, constant(address), block(bytes))));
    writeFileSync(file, Sections.of(readFileSync(file)).write({ [SECTION.data]: section }));
  }
  rmSync(whole);
  return PARTS;
}

/**
 * The first part must have all that calls the page, or runs outside `attempt` in crate/web/src/game.rs.
 * Within that, what it has affects only speed.
 * @param {ReturnType<typeof readReferences>} references
 * @param {Set<string | undefined>} ran
 * @returns {(definition: Definition) => string} gives the part of each
 */
function assign({ functions, exported }, ran) {
  /** @param {string} name */
  function entry(name) {
    const found = functions.find((candidate) => candidate.name?.includes(`3web4game${name.length}${name}`));
    if (!found) throw new Error(`The module has no function web::game::${name}.`);
    return found;
  }
  const [attempted, openers] = [["start", "answer"].map(entry), EXTRAS.map((extra) => entry(`open_${extra}`))];
  const host = reach(exported, (next) => !attempted.includes(next));
  const wanted = functions.filter(({ name, uses }) => ran.has(name) || uses.has(IMPORT));
  const first = reach([...host, ...wanted], (next) => !next.name);
  const main = reach(exported, (next) => !openers.includes(next));
  const extras = openers.map((opener) => reach([opener]));

  return (definition) => {
    const users = EXTRAS.filter((_, index) => extras[index].has(definition));
    return first.has(definition) ? FIRST : users.length === 1 && !main.has(definition) ? users[0] : "rest";
  };
}

/** The stretches of a segment that hold these pieces of data. @param {{ address: number, bytes: Buffer }} segment @param {Definition[]} data */
function slice({ address, bytes }, data) {
  /** @type {{ start: number, end: number }[]} */
  const runs = [];
  const own = data.filter(({ start }) => start < address + bytes.length);
  for (const { start, end } of own.sort((a, b) => a.start - b.start)) {
    const last = runs.at(-1);
    if (last && start < last.end + SHORTEST_GAP) last.end = Math.max(last.end, end);
    else runs.push({ start, end });
  }
  return runs.map(({ start, end }) => ({ address: start, bytes: bytes.subarray(start - address, end - address) }));
}
