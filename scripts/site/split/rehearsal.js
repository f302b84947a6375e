// Runs what a newcomer meets before the rest of the module has come: the main menu, one input on
// it, and an invitation. The functions that ran make the first two parts.
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { bundle } from "../bundle.js";
import { block, encode, leb, list, OP, Reader, readFunctions, SECTION } from "./binary.js";

/** @typedef {import("./binary.js").Sections} Sections */

const KEYS = ["Up", "Down", "Left", "Right", "OK", "SoftLeft", "SoftRight", "Erase", "Undo", "1", "a"];
/** What a server says of an open invitation. */
const LOOK_ANSWER = "crate/games/towers/ui/samples/look.answer.bin";
const INSTALLS = ["offered", "apple", "installed", "manual"];

/** @typedef {typeof import("web")} Game */

/** @param {Game} game @param {Item[]} items @returns {(() => void)[]} */
function inputs(game, items) {
  /** @type {(phase: string, area: Rect, buttons?: number) => void} */
  const point = (phase, { x, y }, buttons = -1) => game.pointer(phase, x + 2, y + 2, buttons, false, false, 0);
  const areas = [...items.map(({ area }) => area), { x: 0, y: 0, w: 0, h: 0 }];
  return [
    ...KEYS.map((key) => () => [true, false].forEach((down) => game.key(key, down, 0))),
    ...items.map(({ id }) => () => game.activate(id, false, 0)),
    ...areas.map((area) => () => ["down", "up"].forEach((phase) => point(phase, area))),
    () => [point("move", areas[0], 0), game.wheel(0, 0, 0, 50), point("down", areas[0]), point("move", areas[1]), point("up", areas[1])],
    () => [false, true].forEach((shown) => game.visible(shown)),
  ];
}

/** Has each function set the byte at its index, far below where the stack ever reaches. @param {Sections} module */
function instrument(module) {
  const bodies = readFunctions(module).map(({ index, body }) => {
    const locals = new Reader(body);
    locals.list(() => [locals.number(), locals.number()]);
    const mark = encode(OP.constant, leb(index), OP.constant, 1, OP.store8, 0, 0);
    return block(encode(body.subarray(0, locals.at), mark, body.subarray(locals.at)));
  });
  return new WebAssembly.Module(new Uint8Array(module.write({ [SECTION.code]: list(bodies) })));
}

/** The module's script, with WebGL calls that do nothing. @param {WebAssembly.Module} module @param {string} loader */
async function importLoader(module, loader) {
  const webGl = WebAssembly.Module.imports(module).filter((entry) => entry.module === "env");
  const folder = mkdtempSync(join(tmpdir(), "rehearsal-"));
  const script = join(folder, "loader.mjs");
  await bundle(loader, script, { env: webGl.map(({ name }) => `export function ${name}() {}`).join("\n") });
  return import(pathToFileURL(script).href).finally(() => rmSync(folder, { recursive: true }));
}

/**
 * @param {Sections} module
 * @param {string} loader its wasm-bindgen script
 * @returns {Promise<Record<"menu" | "early", Set<string>>>} the names of the functions that each runs
 */
export async function rehearse(module, loader) {
  const instrumented = instrument(module);
  const game = await importLoader(instrumented, loader);
  const { memory } = game.initSync({ module: instrumented });

  /** @type {Pick<Description, "screen" | "items">} */
  let shown = { screen: "", items: [] };
  let lastPost = 0;
  /** @type {Record<string | symbol, Function>} */
  const methods = {
    show: (/** @type {Description} */ description) => (shown = description),
    post: (/** @type {number} */ id) => (lastPost = id),
    attempt: (/** @type {() => void} */ work) => work(),
  };
  const page = new Proxy(methods, { get: (_, name) => methods[name] ?? (() => {}) });
  /** @type {(() => void)[]} */
  const starts = readdirSync("words").flatMap((language) =>
    INSTALLS.flatMap((install, index) =>
      [false, true].map((flag) => () => {
        game.start(page, [language], "https://game.example/", flag, index % 2 === 0, [], install === "installed");
        game.storage_status("");
        game.set_platform(flag, install, flag);
      }),
    ),
  );
  function haveRun() {
    const marks = new Uint8Array(memory.buffer);
    return new Set(readFunctions(module).flatMap(({ index, name }) => (marks[index] ? [name] : [])));
  }

  starts.forEach((start) => start());
  const menu = haveRun();
  for (const start of starts) {
    start();
    for (const input of inputs(game, shown.items)) {
      start();
      input();
      start();
      for (const key of ["Down", "Up"]) [true, false].forEach((down) => game.key(key, down, 0));
      input();
    }
  }
  for (const start of starts) {
    start();
    game.address("join=ABCDEFGHJK");
    game.responded(lastPost, readFileSync(LOOK_ANSWER), false);
    if (shown.screen !== "invite") throw new Error(`${LOOK_ANSWER} leads to the screen "${shown.screen}", not to an invitation.`);
  }
  game.stop();
  return { menu, early: haveRun() };
}
