// Splits the wasm module into parts that share one memory and one function table:
//
//   web                     what shows the main menu
//   early                   what answers the first input on it, and shows an invitation
//   rest                    the rest of Tower Battles
//   transport, mines, bots  what only one of these uses, fetched when it is wanted
//
// Each constant goes with the earliest part that can read it. www/platform/parts.js links the parts.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readCalls, shrink } from "../modules.js";
import { block, constant, encode, list, readExports, readFunctions, readSegments, SECTION, Sections } from "./binary.js";
import { shortenImports } from "./import-names.js";
import { FIRST, partWriter, PRUNED } from "./parts.js";
import { reach, readReferences } from "./references.js";
import { rehearse } from "./rehearsal.js";

/** @typedef {import("./references.js").Definition} Definition */

/** The functions of crate/web/src/game.rs that lead into each. */
const ON_DEMAND = { transport: ["open_transport", "feed_transport"], mines: ["open_mines"], bots: ["open_bots"] };
const PARTS = [FIRST, "early", "rest", ...Object.keys(ON_DEMAND)];
const BEYOND_ENGINE = /towers|mines|bots|transport|signal|codec|serde|postcard|3web4game/;
/** A data segment's header costs about this many bytes, so a shorter gap is not worth one. */
const SHORTEST_GAP = 8;
/** Gzip makes less of this many zeros than of a header. */
const LONGEST_ZEROS = 500;

/**
 * @param {string} linked the module as the linker wrote it
 * @param {string} site has it after wasm-bindgen, as web_bg.wasm and web.js, and gets NAME.wasm for each part
 * @returns {Promise<string[]>} the parts' names
 */
export async function split(linked, site) {
  const [whole, loader] = [join(site, "web_bg.wasm"), join(site, "web.js")];
  const bound = Sections.of(readFileSync(whole));
  const { imports, script } = shortenImports(bound, readFileSync(loader, "utf8"));
  writeFileSync(loader, script);
  const module = Sections.of(bound.write({ [SECTION.import]: imports }));
  const references = readReferences(readFileSync(linked));
  const { functions, data, constants } = references;
  const partOf = assign(references, await rehearse(module, loader));

  const partByName = new Map(functions.map((item) => [item.name, partOf(item)]));
  const writePart = divideCode(module, (name) => partByName.get(name) ?? FIRST, whole);
  const variables = readSegments(module).filter(({ address }) => address >= constants.address + constants.bytes.length);

  for (const part of PARTS) {
    const file = join(site, `${part}.wasm`);
    writeFileSync(file, writePart(part));
    // Not before the split, since it inlines and merges functions whatever their part.
    shrink(file);
    const segments = [...slice(constants, data, part, partOf), ...(part === FIRST ? variables : [])];
    const section = list(segments.map(({ address, bytes }) => encode(0, constant(address), block(bytes))));
    writeFileSync(file, Sections.of(readFileSync(file)).write({ [SECTION.data]: section }));
  }
  rmSync(whole);
  return PARTS;
}

/** @param {Sections} module @param {(name: string) => string} partOf @param {string} scratch a file to write over */
function divideCode(module, partOf, scratch) {
  const functions = readFunctions(module);
  const parts = new Map(functions.map(({ index, name }) => [index, partOf(name)]));
  const partAt = (/** @type {number} */ index) => parts.get(index) ?? FIRST;
  // The linker's relocations lack the calls that wasm-bindgen has added since.
  writeFileSync(scratch, module.write({}, false));
  const calls = readCalls(scratch, functions[0].index).filter(([caller, callee]) => partAt(caller) !== partAt(callee));
  const crossing = [...new Set([...calls.map(([, callee]) => callee), ...readExports(module).filter((index) => partAt(index) !== FIRST)])];
  return partWriter(module, partAt, PARTS.flatMap((part) => crossing.filter((index) => partAt(index) === part).sort((a, b) => a - b)));
}

/**
 * The first part must have all that runs outside `attempt` in crate/web/src/game.rs. Within that,
 * what it has affects only speed.
 * @param {ReturnType<typeof readReferences>} references
 * @param {Record<"menu" | "early", Set<string | undefined>>} ran
 * @returns {(definition: Definition) => string} gives the part of each
 */
function assign({ functions, exported }, ran) {
  /** @param {string} name */
  function entry(name) {
    const found = functions.find((candidate) => candidate.name?.includes(`3web4game${name.length}${name}`));
    if (!found) throw new Error(`The module has no function web::game::${name}.`);
    return found;
  }
  /** @param {Definition[]} ends */
  const allBefore = (ends) => reach(exported, (next) => !ends.includes(next));
  /** With its data, and all of the engine that it can call: no rehearsal has every order and timing of input. @param {Definition[]} code */
  const withEngine = (code) => reach(code, ({ name }) => !name || !BEYOND_ENGINE.test(name));

  const doors = Object.values(ON_DEMAND).flat().map(entry);
  const answer = entry("answer");
  const host = allBefore([...doors, entry("start"), answer]);
  /** @type {[string, Set<Definition>][]} */
  const always = [
    [FIRST, reach([...host, ...functions.filter(({ name }) => ran.menu.has(name))], ({ name }) => !name)],
    ["early", withEngine(functions.filter(({ name }) => ran.early.has(name)))],
    ["rest", allBefore(doors)],
  ];
  const onDemand = Object.entries(ON_DEMAND).map(([part, names]) => ({ part, used: reach(names.map(entry), (next) => next !== answer) }));

  return (definition) => {
    const users = onDemand.filter(({ used }) => used.has(definition));
    return always.find(([, used]) => used.has(definition))?.[0] ?? (users.length > 1 ? "rest" : (users[0]?.part ?? PRUNED));
  };
}

/**
 * The stretches of the constants that a part writes into memory.
 * @param {{ address: number, bytes: Buffer }} constants
 * @param {Definition[]} data
 * @param {string} part
 * @param {(definition: Definition) => string} partOf
 */
function slice({ address, bytes }, data, part, partOf) {
  const isLater = (/** @type {string} */ other) => other === PRUNED || (!(part in ON_DEMAND) && PARTS.indexOf(other) > PARTS.indexOf(part));
  // A stretch may run over a gap. It has zeros there, but for what may be in use already.
  const image = Buffer.alloc(bytes.length);
  const pieces = data.filter(({ start }) => start < address + bytes.length).sort((a, b) => a.start - b.start);
  const written = pieces.filter((piece) => !isLater(partOf(piece)));
  for (const piece of written) piece.bytes.copy(image, piece.start - address);

  /** @type {{ start: number, end: number }[]} */
  const runs = [];
  for (const { start, end } of written.filter((piece) => partOf(piece) === part)) {
    const last = runs.at(-1);
    const gap = last && image.subarray(last.end - address, start - address);
    if (gap && gap.length < LONGEST_ZEROS && gap.filter(Boolean).length < SHORTEST_GAP) last.end = Math.max(last.end, end);
    else runs.push({ start, end });
  }
  return runs.map(({ start, end }) => ({ address: start, bytes: image.subarray(start - address, end - address) }));
}
