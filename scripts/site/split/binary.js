// The wasm binary format, as far as splitting a module needs it.

export const SECTION = { custom: 0, type: 1, import: 2, function: 3, table: 4, memory: 5, global: 6, export: 7, element: 9, code: 10, data: 11 };
export const KIND = { function: 0, table: 1, memory: 2, global: 3 };
export const OP = { unreachable: 0x00, end: 0x0b, callIndirect: 0x11, localGet: 0x20, store8: 0x3a, constant: 0x41 };
const HEADER = Buffer.from("\0asm\x01\0\0\0");
const FUNCTION_NAMES = 1;

export class Reader {
  at = 0;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
  }

  /** An unsigned LEB128 number. */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes[this.at++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
  }

  /** An expression that is one `i32.const`. */
  constant() {
    const [opcode, value, end] = [this.number(), this.number(), this.number()];
    if (opcode !== OP.constant || end !== OP.end) throw new Error("An expression is not a 32-bit constant.");
    return value;
  }

  /** Bytes that follow their length. */
  block() {
    const length = this.number();
    return this.bytes.subarray(this.at, (this.at += length));
  }

  name() {
    return this.block().toString();
  }

  /** @template T @param {() => T} readItem */
  list(readItem) {
    return Array.from({ length: this.number() }, readItem);
  }
}

/** The sections of a file, or the subsections of a custom section. */
export class Sections {
  /** @type {{ id: number, bytes: Buffer }[]} */
  all = [];

  /** @param {Reader} reader */
  constructor(reader) {
    while (reader.at < reader.bytes.length) this.all.push({ id: reader.number(), bytes: reader.block() });
  }

  /** @param {Buffer} file */
  static of(file) {
    return new Sections(new Reader(file.subarray(HEADER.length)));
  }

  /** One that is missing reads as an empty list. @param {number} wanted */
  read(wanted) {
    return new Reader(this.all.find(({ id }) => id === wanted)?.bytes ?? Buffer.of(0));
  }

  /** @param {string} name */
  findCustom(name) {
    const readers = this.all.filter(({ id }) => id === SECTION.custom).map(({ bytes }) => new Reader(bytes));
    return readers.find((reader) => reader.name() === name);
  }

  /** @param {string} name */
  readCustom(name) {
    const found = this.findCustom(name);
    if (!found) throw new Error(`The module has no section named ${name}.`);
    return found;
  }

  readFunctionNames() {
    return new Sections(this.readCustom("name")).read(FUNCTION_NAMES);
  }

  /** The file, with some sections replaced. Of the custom ones, only the functions' names stay. @param {Record<number, Buffer>} changes by id */
  write(changes, keepsNames = true) {
    const standard = [...new Set([...this.all.map(({ id }) => id), ...Object.keys(changes).map(Number)])].filter((id) => id > 0 && id <= SECTION.data);
    const sections = standard.sort((a, b) => a - b).map((id) => encode(id, block(changes[id] ?? this.read(id).bytes)));
    const names = keepsNames && this.findCustom("name") && encode(name("name"), FUNCTION_NAMES, block(this.readFunctionNames().bytes));
    return encode(HEADER, ...sections, names ? encode(SECTION.custom, block(names)) : []);
  }
}

/** The type of each function that a module imports. It may import nothing else. @param {Sections} module */
export function readImports(module) {
  const imports = module.read(SECTION.import);
  return imports.list(() => ({ from: imports.name(), name: imports.name(), kind: imports.number(), type: imports.number() }).type);
}

/** The index of each function that a module exports. @param {Sections} module */
export function readExports(module) {
  const exports = module.read(SECTION.export);
  const all = exports.list(() => ({ name: exports.name(), kind: exports.number(), index: exports.number() }));
  return all.flatMap(({ kind, index }) => (kind === KIND.function ? [index] : []));
}

/** The functions that a module defines, each with its place in the code section. @param {Sections} module */
export function readFunctions(module) {
  let index = readImports(module).length;
  const names = module.readFunctionNames();
  const nameOf = new Map(names.list(() => [names.number(), names.name()]));
  const code = module.read(SECTION.code);
  return code.list(() => ({ name: nameOf.get(index) ?? "", index: index++, start: code.at, body: code.block(), end: code.at }));
}

/** The data segments, each with its place in their section. @param {Sections} module */
export function readSegments(module) {
  const data = module.read(SECTION.data);
  return data.list(() => {
    const [mode, address, bytes] = [data.number(), data.constant(), data.block()];
    if (mode !== 0) throw new Error("A data segment has no fixed address.");
    return { address, bytes, offset: data.at - bytes.length };
  });
}

/** LEB128 of a number that is not negative, which reads the same signed or unsigned. @param {number} value @returns {number[]} */
export const leb = (value) => (value < 64 ? [value] : [(value & 127) | 128, ...leb(value >>> 7)]);
/** Joins bytes, given one by one or in runs. @param {(number | number[] | Uint8Array)[]} pieces */
export const encode = (...pieces) => Buffer.concat(pieces.map((piece) => Uint8Array.from(typeof piece === "number" ? [piece] : piece)));
/** @param {Uint8Array} bytes */
export const block = (bytes) => encode(leb(bytes.length), bytes);
/** @param {string} text */
export const name = (text) => block(Buffer.from(text));
/** @param {Uint8Array[]} items */
export const list = (items) => encode(leb(items.length), Buffer.concat(items));
/** @param {number} value */
export const constant = (value) => encode(OP.constant, leb(value), OP.end);
