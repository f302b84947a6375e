// Reads the JSON of a native benchmark from standard input, and prints its figures beside their targets.
import { json } from "node:stream/consumers";
import { printFigure } from "./figures.js";

/** @typedef {Parameters<typeof printFigure>} Figure */

/** @param {Record<string, number>} found what `stb bench --json` prints @returns {Figure[]} */
const native = (found) => [
  ["The heaviest battle lasts", found.heavy_battle_seconds, "s"],
  ["  simulated, against real time", found.heavy_realtime_factor, "×", { atLeast: 500 }],
  ["A tick with 500 attackers", found.tick_microseconds_500, "µs"],
  ["  against one with 50", found.tenfold_cost_ratio, "×", { atMost: 12 }],
  ["The Hard computer's slowest plan", found.hard_plan_milliseconds, "ms"],
];

/**
 * @param {{ sockets: number, latency_ms: Record<string, number>, memory_mb: { loaded: number, during_churn: number[] } }} found
 * @returns {Figure[]}
 */
function server({ sockets, latency_ms: latency, memory_mb: { loaded, during_churn: churn } }) {
  const growth = churn[churn.length - 1] - churn[churn.length >> 1];
  return [
    [`Memory with ${sockets} sockets`, loaded, "MB", { atMost: 200 }],
    ["  highest under churn", Math.max(...churn), "MB", { atMost: 200 }],
    ["  growth in the second half of the churn", growth, "MB", { atMost: 5 }],
    ["A relayed message, median", latency.p50, "ms"],
    ["  99th percentile", latency.p99, "ms", { atMost: 20 }],
  ];
}

/**
 * @param {Record<string, number> & { latency_ms: Record<string, number> }} found
 * @returns {Figure[]}
 */
const mail = (found) => [
  [`Memory with ${found.duels} waiting duels`, found.memory_mb, "MB", { atMost: 200 }],
  ["  disk for each", found.disk_kb_per_duel, "KB", { atMost: 20 }],
  ["  a start after a kill", found.restart_after_kill_seconds, "s"],
  [`Of ${found.deposits_per_second} deposits a second, median`, found.latency_ms.p50, "ms"],
  ["  99th percentile", found.latency_ms.p99, "ms", { atMost: 50 }],
];

/** @param {Record<string, number>} found @returns {Figure[]} */
const queue = (found) => [
  [`Of ${found.players} players, paired exactly once`, found.paired_once, "", { atLeast: found.players }],
  ["  pairs across two servers", found.pairs_across_servers, "", { atLeast: 1 }],
  ["  slowest, from a partner's arrival", found.longest_delay_ms, "ms", { atMost: 1000 }],
  ["  longest wait", found.longest_wait_ms, "ms"],
];

/**
 * @param {{ spectators: number, updates_per_second: number, alone_ms: Record<string, number>, watched_ms: Record<string, number> }} found
 * @returns {Figure[]}
 */
const spectators = ({ spectators, updates_per_second: updates, alone_ms: alone, watched_ms: watched }) => [
  ["A relayed message with no spectators, median", alone.p50, "ms"],
  [`  with ${spectators}`, watched.p50, "ms", { atMost: 2 * alone.p50 }],
  ["  99th percentile with none", alone.p99, "ms"],
  [`  with ${spectators}`, watched.p99, "ms", { atMost: 2 * alone.p99 }],
  ["Updates sent to them in a second", updates, "", { atLeast: spectators }],
];

const judge = { server, mail, queue, spectators }[process.argv[2]] ?? native;
const figures = judge(/** @type {never} */ (await json(process.stdin)));
if (figures.map((figure) => printFigure(...figure)).includes(false)) process.exitCode = 1;
