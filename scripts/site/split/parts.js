// Writes the parts of a module. Each is the whole module with only its own functions' code. It calls
// the others through the function table, in which each part fills the slots of its own.
//
// Binaryen's wasm-split does much the same, but moves no data and is not in its npm package.
import { block, constant, encode, KIND, leb, list, name, OP, readFunctions, readImports, SECTION } from "./binary.js";

/** @typedef {import("./binary.js").Sections} Sections */

export const FIRST = "web";
/** Stands for the part of what is in none. Calling such a function traps. */
export const PRUNED = "pruned";
/** The module name under which a later part imports from the first. */
const NAMESPACE = "first";
const FUNCTION_TABLE = 0x70;
const NO_LOCALS = 0;

/**
 * @param {Sections} module
 * @param {(index: number) => string} partOf gives a function's part. Imports belong to the first.
 * @param {number[]} crossing the functions that another part calls
 * @returns {(part: string) => Buffer} makes a part, with much in it that wasm-opt will drop
 */
export function partWriter(module, partOf, crossing) {
  const functions = readFunctions(module);
  const slots = readSlots(module);
  slots.push(...crossing.filter((index) => !slots.includes(index)));
  const slotOf = new Map(slots.map((index, slot) => [index, slot]));
  const signatures = readSignatures(module);
  const shared = readShared(module, slots.length);

  /** Code that passes its arguments on to the function's slot. @param {number} index */
  function thunk(index) {
    const [slot, { type, parameters }] = [slotOf.get(index), signatures[index]];
    if (slot === undefined || partOf(index) === PRUNED) return encode(NO_LOCALS, OP.unreachable, OP.end);
    const loads = Array.from({ length: parameters }, (_, local) => encode(OP.localGet, leb(local)));
    return encode(NO_LOCALS, ...loads, OP.constant, leb(slot), OP.callIndirect, leb(type), 0, OP.end);
  }

  return (part) => {
    const isOwn = (/** @type {number} */ index) => partOf(index) === part;
    const bodies = functions.map(({ index, body }) => (isOwn(index) ? body : thunk(index)));
    const common = { [SECTION.element]: fillSlots(slots, isOwn), [SECTION.data]: list([]) };
    if (part === FIRST) return module.write({ ...common, ...exportShared(module, shared), [SECTION.code]: list(bodies.map(block)) });
    // Thunks take the place of the imports, so that every function keeps its index.
    const imports = readImports(module).map((_, index) => thunk(index));
    return module.write({
      ...common,
      ...importShared(shared),
      [SECTION.function]: list(signatures.map(({ type }) => encode(leb(type)))),
      [SECTION.code]: list([...imports, ...bodies].map(block)),
    });
  };
}

/** The function in each slot of the table, which has none at 0. @param {Sections} module */
function readSlots(module) {
  const elements = module.read(SECTION.element);
  const [count, mode, start] = [elements.number(), elements.number(), elements.constant()];
  if (count !== 1 || mode !== 0) throw new Error("The function table is not filled by one plain segment.");
  return /** @type {(number | undefined)[]} */ ([...Array(start), ...elements.list(() => elements.number())]);
}

/** An element segment for each run of a part's own slots. @param {(number | undefined)[]} slots @param {(index: number) => boolean} isOwn */
function fillSlots(slots, isOwn) {
  /** @type {{ start: number, indices: Buffer[] }[]} */
  const runs = [];
  slots.forEach((index, slot) => {
    if (index === undefined || !isOwn(index)) return;
    const last = runs.at(-1);
    if (last && last.start + last.indices.length === slot) last.indices.push(encode(leb(index)));
    else runs.push({ start: slot, indices: [encode(leb(index))] });
  });
  return list(runs.map(({ start, indices }) => encode(0, constant(start), list(indices))));
}

/** By the function's index. @param {Sections} module */
function readSignatures(module) {
  const [types, declarations] = [module.read(SECTION.type), module.read(SECTION.function)];
  const parameters = types.list(() => ({ form: types.number(), count: types.block().length, results: types.block() }).count);
  return [...readImports(module), ...declarations.list(() => declarations.number())].map((type) => ({ type, parameters: parameters[type] }));
}

/** @typedef {{ kind: number, index: number, type: Buffer }} Shared A table, memory or global. */

/** @param {Sections} module @param {number} slots the function table's new size @returns {Shared[]} */
function readShared(module, slots) {
  const [tables, memories, globals] = [SECTION.table, SECTION.memory, SECTION.global].map((id) => module.read(id));
  /** @param {import("./binary.js").Reader} reader */
  const limits = (reader) => (reader.number() ? encode(1, leb(reader.number()), leb(reader.number())) : encode(0, leb(reader.number())));
  /** @param {number} kind @param {Buffer[]} types */
  const all = (kind, types) => types.map((type, index) => ({ kind, index, type }));
  const tableTypes = tables.list(() => encode(tables.number(), limits(tables)));
  return [
    ...all(KIND.table, tableTypes.map((type) => (type[0] === FUNCTION_TABLE ? encode(FUNCTION_TABLE, 0, leb(slots)) : type))),
    ...all(KIND.memory, memories.list(() => limits(memories))),
    ...all(KIND.global, globals.list(() => encode([globals.number(), globals.number(), globals.constant()].slice(0, 2)))),
  ];
}

/** @param {Sections} module @param {number} id @param {Buffer[]} items */
function append(module, id, items) {
  const reader = module.read(id);
  return encode(leb(reader.number() + items.length), reader.bytes.subarray(reader.at), ...items);
}

/** @param {Sections} module @param {Shared[]} shared */
const exportShared = (module, shared) => ({
  [SECTION.table]: list(shared.filter(({ kind }) => kind === KIND.table).map(({ type }) => type)),
  [SECTION.export]: append(module, SECTION.export, shared.map(({ kind, index }) => encode(name(`${kind}.${index}`), kind, leb(index)))),
});

/** @param {Shared[]} shared */
const importShared = (shared) => ({
  [SECTION.import]: list(shared.map(({ kind, index, type }) => encode(name(NAMESPACE), name(`${kind}.${index}`), kind, type))),
  ...Object.fromEntries([SECTION.table, SECTION.memory, SECTION.global, SECTION.export].map((id) => [id, list([])])),
});
