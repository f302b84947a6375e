// Splits the main module in two, so that a first visit shows the main menu without waiting for the
// code of a match. The second part fills in the first one's function table when it arrives.
import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { FEATURES } from "./modules.js";
import { rehearse } from "./rehearsal.js";

/** The game's own crates, whose functions can wait unless the main menu runs them. */
const GAME = /towers|codec|sha2|hmac/;
/** The rehearsal has no WebGL, so all that these can reach stays. */
const PAINTER = /macroquad|miniquad|painter/;

/** npm's build of Binaryen has no wasm-split. */
export const canSplit = spawnSync("wasm-split", ["--version"]).status === 0;

/** @param {string} tool @param {string[]} args */
const binaryen = (tool, ...args) =>
  execFileSync(tool, [...FEATURES, ...args], { encoding: "utf8", maxBuffer: Infinity, stdio: ["ignore", "pipe", "pipe"] });

/**
 * @param {string} module a file with its functions' names, which becomes the first part
 * @param {string} loader its wasm-bindgen script
 * @param {string} rest where the second part goes
 */
export async function split(module, loader, rest) {
  const folder = mkdtempSync(join(tmpdir(), "split-"));
  const [instrumented, profile, list] = ["instrumented.wasm", "profile", "kept"].map((name) => join(folder, name));
  binaryen("wasm-split", module, "--instrument", "-o", instrumented);
  writeFileSync(profile, await rehearse(readFileSync(instrumented), loader, folder));
  const ran = [...binaryen("wasm-split", module, `--print-profile=${profile}`).matchAll(/^\+ (.*)$/gm)].map((line) => line[1]);

  writeFileSync(list, [...neededAtStart(module, new Set(ran))].join("\n"));
  const names = process.env.STB_KEEP_NAMES ? ["--debuginfo"] : [];
  binaryen("wasm-split", module, `--keep-funcs=@${list}`, "--no-placeholders", ...names, "-o1", module, "-o2", rest);
  rmSync(folder, { recursive: true });
}

/**
 * The game's functions that ran, and all of the engine and the libraries that could.
 * @param {string} module
 * @param {Set<string>} ran
 */
function neededAtStart(module, ran) {
  const graph = binaryen("wasm-opt", module, "--print-call-graph");
  /** @type {Map<string, string[]>} */
  const callees = new Map();
  for (const [, from, to] of graph.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)) callees.set(from, [...(callees.get(from) ?? []), to]);
  /** @param {RegExp} look how the graph draws a kind of function */
  const drawn = (look) => [...graph.matchAll(/^ {2}"(.*)" (\[.*\]);$/gm)].filter((node) => look.test(node[2])).map((node) => node[1]);

  /** @param {string[]} roots @param {(name: string) => boolean} follows */
  function reach(roots, follows) {
    const reached = new Set(roots.filter(follows));
    for (const name of reached) for (const callee of (callees.get(name) ?? []).filter(follows)) reached.add(callee);
    return reached;
  }
  const [defined, entries] = [drawn(/white/), drawn(/gray|rounded"\]/)];
  const needed = new Set([
    ...reach([...ran, ...entries], (name) => ran.has(name) || !GAME.test(name) || /^core.*drop_in_place/.test(name)),
    ...reach(defined.filter((name) => PAINTER.test(name)), () => true),
  ]);
  return defined.filter((name) => needed.has(name));
}
