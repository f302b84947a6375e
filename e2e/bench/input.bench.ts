// Whether a key or a tap shows in the very next frame, on a slow phone.
import type { Page } from "@playwright/test";
import { type Phone, test } from "../support";
import { startSolo } from "../support/solo";
import { instrument, percentile, report } from "./probe";

const ROUNDS = 20;

/** After each input, looks at the canvas in the first animation frame, once the game has had its turn. */
function watchInputs(page: Page) {
  return page.evaluateHandle(() => {
    const gl = document.querySelector("canvas")!.getContext("webgl2")!;
    const shown: number[] = [];
    let last = new Uint8Array();
    for (const type of ["keydown", "pointerdown", "pointerup"]) {
      addEventListener(type, ({ timeStamp }) => {
        const before = probe.paints.length;
        requestAnimationFrame(() => {
          if (probe.paints.length === before) return;
          const delay = performance.now() - timeStamp;
          const pixels = new Uint8Array(240 * 320 * 4);
          gl.readPixels(0, 0, 240, 320, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
          if (pixels.some((value, index) => value !== last[index])) shown.push(delay);
          last = pixels;
        });
      });
    }
    return shown;
  });
}

const INPUTS: Record<string, (phone: Phone, odd: boolean) => Promise<void>> = {
  keyboard: ({ page }, odd) => page.keyboard.press(odd ? "ArrowLeft" : "ArrowRight"),
  keypad: (phone, odd) => phone.press(odd ? "Left" : "Right"),
  screen: (phone, odd) => phone.tap(odd ? 60 : 180, 140),
};

test("a key or a tap shows in the next frame", async ({ newPhone, staticSite }) => {
  const phone = await newPhone();
  const devtools = await instrument(phone.page);
  await startSolo(await phone.open(staticSite.url));
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const shown = await watchInputs(phone.page);
  const delays: number[] = [];
  for (const [name, input] of Object.entries(INPUTS)) {
    let next = 0;
    for (let round = 0; round < ROUNDS; round++) {
      await input(phone, round % 2 === 1);
      const seen = await shown.evaluate(async (all) => {
        await new Promise(requestAnimationFrame);
        return all.splice(0);
      });
      next += Math.min(seen.length, 1);
      delays.push(...seen.slice(0, 1));
    }
    report(`Shown in the next frame, of ${ROUNDS} on the ${name}`, next, "", { atLeast: ROUNDS });
  }
  report("From the event to the painted canvas, median", percentile(delays, 0.5), "ms");
});
