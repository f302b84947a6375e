// What each function and constant of a module refers to, read from the relocations that the linker
// kept. The format is in "WebAssembly Object File Linking" of the WebAssembly tool conventions.
import { readExports, readFunctions, readSegments, SECTION, Sections } from "./binary.js";
import { isArgument, isPruned, isSourceLocation } from "./prune.js";

const [FUNCTION, DATA, SECTION_SYMBOL] = [0, 1, 3];
const [UNDEFINED, EXPLICIT_NAME] = [0x10, 0x40];
const [SEGMENT_INFO, SYMBOL_TABLE] = [5, 8];
/** Relocations by type: those that have an addend, and the one that names no symbol. */
const [WITH_ADDEND, TYPE_INDEX] = [[3, 4, 5, 8, 9, 11], 6];

/**
 * A function or a piece of data.
 * @typedef {object} Definition
 * @property {number} start its place in the code section or in memory
 * @property {number} end
 * @property {Buffer} bytes
 * @property {string} [name] only a function has one
 * @property {Set<Definition>} uses
 */

/** @typedef {import("./binary.js").Reader} Reader */

/** @param {Buffer} file as the linker wrote it with `--emit-relocs` */
export function readReferences(file) {
  const module = Sections.of(file);
  const defined = readFunctions(module);
  const code = module.read(SECTION.code).bytes;
  /** @type {Definition[]} */
  const functions = defined.map(({ start, end, name }) => ({ start, end, name, bytes: code.subarray(start, end), uses: new Set() }));
  const functionAt = (/** @type {number} */ index) => functions[index - defined[0].index];

  const linking = module.readCustom("linking");
  linking.number();
  const tables = new Sections(linking);
  const segments = readSegments(module);
  const symbols = readSymbols(tables.read(SYMBOL_TABLE), segments, functionAt);
  const data = symbols.flatMap((symbol) => (symbol && !symbol.name ? [symbol] : []));

  /** @param {number} offset in the data section */
  const toAddress = (offset) => segments.reduce((found, segment) => (segment.offset <= offset ? segment.address + offset - segment.offset : found), 0);
  link(functions, readRelocations(module.readCustom("reloc.CODE"), symbols, (offset) => offset));
  link(data, readRelocations(module.readCustom("reloc.DATA"), symbols, toAddress));
  const locations = new Set(data.filter(isSourceLocation));
  for (const { uses } of [...functions, ...data]) for (const used of uses) if (locations.has(used)) uses.delete(used);

  const info = tables.read(SEGMENT_INFO);
  const constants = segments[info.list(() => [info.name(), info.number(), info.number()][0]).indexOf(".rodata")];
  const exported = readExports(module).flatMap((index) => functionAt(index) ?? []).filter(({ name = "" }) => !isPruned(name));
  return { functions, data, exported, constants };
}

/**
 * @param {Reader} table
 * @param {{ address: number, bytes: Buffer }[]} segments
 * @param {(index: number) => Definition | undefined} functionAt
 * @returns {(Definition | undefined)[]}
 */
function readSymbols(table, segments, functionAt) {
  return table.list(() => {
    const [kind, flags] = [table.number(), table.number()];
    if (kind === DATA) {
      table.name();
      if (flags & UNDEFINED) return undefined;
      const [segment, offset, size] = [segments[table.number()], table.number(), table.number()];
      // Data that starts as zeros is in no segment.
      if (!segment) return undefined;
      const start = segment.address + offset;
      return { start, end: start + size, bytes: segment.bytes.subarray(offset, offset + size), uses: new Set() };
    }
    const index = table.number();
    if (kind !== SECTION_SYMBOL && (!(flags & UNDEFINED) || flags & EXPLICIT_NAME)) table.name();
    return kind === FUNCTION ? functionAt(index) : undefined;
  });
}

/** @param {Reader} reader @param {(Definition | undefined)[]} symbols @param {(offset: number) => number} toPlace */
function readRelocations(reader, symbols, toPlace) {
  reader.number();
  const relocations = reader.list(() => {
    const [type, offset, index] = [reader.number(), reader.number(), reader.number()];
    if (WITH_ADDEND.includes(type)) reader.number();
    return { place: toPlace(offset), target: type === TYPE_INDEX ? undefined : symbols[index] };
  });
  return new Map(relocations.map(({ place, target }) => [place, target]));
}

/**
 * Fills in what each uses. That is neither a pruned function nor the arguments for one.
 * @param {Definition[]} definitions
 * @param {Map<number, Definition | undefined>} targets by the place that refers to each
 */
function link(definitions, targets) {
  for (const definition of definitions) {
    let prunedCall;
    for (let place = definition.end - 1; place >= definition.start; place--) {
      const target = targets.get(place);
      if (!target) continue;
      if (target.name && isPruned(target.name)) {
        prunedCall = definition.name ? place : undefined;
      } else if (!prunedCall || !isArgument(definition, place, prunedCall)) {
        prunedCall = undefined;
        definition.uses.add(target);
      }
    }
  }
}

/** The roots, and all that they use in turn. @param {Iterable<Definition>} roots @param {(next: Definition) => boolean} follows */
export function reach(roots, follows = () => true) {
  const reached = new Set(roots);
  for (const { uses } of reached) for (const next of uses) if (follows(next)) reached.add(next);
  return reached;
}
