// A cold start on a slow phone and a slow network, beside an empty macroquad game.
import { join } from "node:path";
import { expect, type Phone, SITE, test } from "../support";
import { instrument, percentile, report } from "./probe";

const EMPTY = join(process.env.CARGO_TARGET_DIR ?? "target", "empty");
const RUNS = 7;
const BYTES_A_SECOND = 1_600_000 / 8;

async function coldStart({ page }: Phone, url: string) {
  const devtools = await instrument(page);
  await devtools.send("Network.enable");
  await devtools.send("Network.emulateNetworkConditions", {
    offline: false,
    latency: 150,
    downloadThroughput: BYTES_A_SECOND,
    uploadThroughput: BYTES_A_SECOND,
  });
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  await page.goto(url);
  await page.waitForFunction(() => probe.paints.length > 0, null, { polling: 250 });
  const times = await page.evaluate(() => ({
    picture: performance.getEntriesByName("first-contentful-paint")[0]?.startTime,
    frame: probe.paints[0],
    bytes: performance.getEntries().reduce((sum, entry) => sum + ((entry as PerformanceResourceTiming).encodedBodySize ?? 0), 0),
  }));
  await page.close();
  return times;
}

test("the first frame comes within 1.5 times an empty game's", async ({ newPhone, startServer }) => {
  const sites = await Promise.all([SITE, EMPTY].map((folder) => startServer(["--site", folder])));
  const runs: Awaited<ReturnType<typeof coldStart>>[][] = [[], []];
  // In turns, so that both meet the same disturbances.
  for (let run = 0; run < RUNS; run++) {
    for (const [index, site] of sites.entries()) runs[index].push(await coldStart(await newPhone(), site.url));
  }

  const [ours, empty] = runs.map((times) => percentile(times.map(({ frame }) => frame), 0.5));
  const picture = percentile(runs[0].map((times) => times.picture), 0.5);
  report("Loading picture", picture, "ms");
  report(`First frame (${Math.round(runs[0][0].bytes / 1000)} KB)`, ours, "ms");
  report(`  of an empty macroquad game (${Math.round(runs[1][0].bytes / 1000)} KB)`, empty, "ms");
  report("  ours against it", ours / empty, "×", { atMost: 1.5 });
  expect(picture).toBeLessThan(ours);
});
