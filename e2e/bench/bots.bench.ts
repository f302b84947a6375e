// Bot Killer's busiest level, with Fire held, on a slow phone.
import { test } from "../support";
import { instrument, percentile, report } from "./probe";

test("Bot Killer's frames leave time to spare", async ({ newPhone, staticSite }) => {
  const phone = await newPhone();
  const { page } = phone;
  const devtools = await instrument(page);
  await phone.open(staticSite.url);
  await phone.choose("Extras", "Bot Killer", "Play", "12. The core");
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.evaluate(() => (probe.frames = []));
  await page.keyboard.down("x");
  await page.waitForFunction(() => probe.frames.length >= 600, null, { polling: 1000, timeout: 0 });

  const frames = await page.evaluate(() => probe.frames);
  report("Script time of a frame of Bot Killer, median", percentile(frames, 0.5), "ms", { atMost: 8 });
  report("  99th percentile", percentile(frames, 0.99), "ms");
});
