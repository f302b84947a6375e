// The heaviest battle, opened as any replay is and watched to its end on a slow phone.
import type { Page } from "@playwright/test";
import { expect, test } from "../support";
import { instrument, percentile, report } from "./probe";

const REPLAY = process.env.STB_REPLAY ?? "crate/stb/samples/heaviest.replay.txt";
const EVEN_MS = 4;

/** The script times of frames that all do the same sums, and clear the canvas to make the browser show it. */
function evenFrames(page: Page, sums: number, frames: number): Promise<number[]> {
  return page.evaluate(
    async ([sums, frames]) => {
      const gl = document.querySelector("canvas")!.getContext("webgl2")!;
      const work = () => {
        let value = 0;
        for (let sum = 0; sum < sums; sum++) value = Math.imul(value, 31) + 1;
        gl.clearColor(value & 1, 0, 0, 1);
        gl.clear(gl.COLOR_BUFFER_BIT);
      };
      probe.frames = [];
      while (probe.frames.length < frames) await new Promise((done) => requestAnimationFrame(() => done(work())));
      return probe.frames;
    },
    [sums, frames],
  );
}

test("99 % of the heaviest battle's frames take no longer than those of an even 4 ms loop", async ({ newPhone, staticSite }) => {
  test.setTimeout(30 * 60_000);
  const phone = await newPhone();
  const { page } = phone;
  const devtools = await instrument(page);
  await phone.open(staticSite.url);
  await phone.choose("Extras", "Replays");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), phone.pick("Open a File")]);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.evaluate(() => (probe.frames = []));
  await chooser.setFiles(REPLAY);
  await phone.expectScreen("replay");
  const start = Date.now();
  await page.waitForFunction(() => document.querySelector("#announcement")!.textContent!.includes("The End"), null, {
    polling: 1000,
    timeout: 0,
  });
  const seconds = (Date.now() - start) / 1000;

  const frames = await page.evaluate(() => probe.frames);
  expect(frames.length).toBeGreaterThan(100);
  report(`Frames a second, over ${seconds.toFixed(0)} s`, frames.length / seconds, "");
  report("Script time of a frame, median", percentile(frames, 0.5), "ms");
  report("  longest", percentile(frames, 1), "ms");

  // Throttling multiplies every interruption by the machine too. An even loop has the same tail.
  let sums = 200_000;
  for (let guess = 0; guess < 3; guess++) {
    sums *= EVEN_MS / percentile(await evenFrames(page, sums, 200), 0.5);
  }
  const even = await evenFrames(page, sums, 2000);
  report("A loop of the same work in every frame, median", percentile(even, 0.5), "ms");
  report("  99th percentile", percentile(even, 0.99), "ms");
  report("The battle's 99th percentile", percentile(frames, 0.99), "ms", { atMost: Number(percentile(even, 0.99).toFixed(1)) });
});
