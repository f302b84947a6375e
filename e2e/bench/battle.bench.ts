// The heaviest battle, opened as any replay is and watched to its end on a slow phone.
import { expect, test } from "../support";
import { instrument, percentile, report } from "./probe";

const REPLAY = process.env.STB_REPLAY ?? "crate/stb/samples/heaviest.replay.txt";

test("99 % of the heaviest battle's frames take at most 8 ms of script", async ({ newPhone, staticSite }) => {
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
  report("  99th percentile", percentile(frames, 0.99), "ms", { atMost: 8 });
  report("  longest", percentile(frames, 1), "ms");
});
