// Instruments that watch a page from outside, through the browser's own interfaces.
import { type CDPSession, expect, type Page } from "@playwright/test";
import { printFigure } from "../../scripts/figures.js";

export interface Probe {
  /** When WebGL began each picture, in milliseconds since navigation. */
  paints: number[];
  /** Script time of each animation frame, with that of timers since the frame before. */
  frames: number[];
  memories: WebAssembly.Memory[];
  /** Each value of `data-screen`, and when it came. */
  screens: [string, number][];
  /** When each finger was lifted. */
  taps: number[];
}

declare global {
  var probe: Probe;
}

/** Call before opening the page. */
export async function instrument(page: Page): Promise<CDPSession> {
  await page.addInitScript(() => {
    globalThis.probe = { paints: [], frames: [], memories: [], screens: [], taps: [] };
    const noteScreen = () => probe.screens.push([document.documentElement.dataset.screen!, performance.now()]);
    new MutationObserver(noteScreen).observe(document, { subtree: true, attributeFilter: ["data-screen"] });
    addEventListener("pointerup", ({ timeStamp }) => probe.taps.push(timeStamp), true);
    let inFrame = false;
    let spent = 0;
    for (const { prototype } of [WebGLRenderingContext, WebGL2RenderingContext]) {
      const { clear } = prototype;
      prototype.clear = function (mask) {
        if (inFrame) probe.paints.push(performance.now());
        inFrame = false;
        clear.call(this, mask);
      };
    }
    const timed = (work: () => void) => {
      const start = performance.now();
      work();
      spent += performance.now() - start;
    };
    const { requestAnimationFrame: onFrame, setTimeout: onTimeout } = window;
    window.requestAnimationFrame = (callback) =>
      onFrame((time) => {
        inFrame = true;
        timed(() => callback(time));
        inFrame = false;
        probe.frames.push(spent);
        spent = 0;
      });
    Object.assign(window, { setTimeout: (callback: () => void, wait: number) => onTimeout(() => timed(callback), wait) });
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = async (...args) => {
      const made = await instantiateStreaming(...args);
      probe.memories.push(made.instance.exports.memory as WebAssembly.Memory);
      return made;
    };
  });
  return page.context().newCDPSession(page);
}

/** When a screen was first painted, in milliseconds since navigation. */
export async function paintedAt(page: Page, screen: string): Promise<number> {
  const find = (wanted: string) => {
    const since = probe.screens.find(([name]) => name === wanted)?.[1] ?? Infinity;
    return probe.paints.find((time) => time >= since);
  };
  return (await (await page.waitForFunction(find, screen, { polling: 50 })).jsonValue())!;
}

/** 1.6 Mbit/s, 150 ms and a 4× slower CPU, with the page instrumented. */
export async function slowDown(page: Page): Promise<void> {
  const devtools = await instrument(page);
  const throughput = 1_600_000 / 8;
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: throughput,
    uploadThroughput: throughput,
  });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
}

export const median = (values: number[]) => percentile(values, 0.5);

export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1];
}

/** Prints a figure, and fails the benchmark at its end if the figure misses its target. */
export function report(...figure: Parameters<typeof printFigure>): void {
  expect.soft(printFigure(...figure), "the target is met").toBe(true);
}
