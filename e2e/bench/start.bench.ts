// Cold starts on a slow phone and a slow network, beside an empty macroquad game.
import { join } from "node:path";
import { centre, expect, type Phone, test } from "../support";
import { hostGame } from "../support/match";
import { median, paintedAt, report, slowDown } from "./probe";

const EMPTY = join(process.env.CARGO_TARGET_DIR ?? "target", "empty");
const RUNS = 7;
const READING_MS = 1000;

/** Until the first picture of `screen`, or of anything. */
async function coldStart({ page }: Phone, url: string, screen?: string) {
  await slowDown(page);
  await page.goto(url, { waitUntil: "commit" });
  await page.waitForFunction(() => probe.paints.length > 0, null, { polling: 250 });
  const frame = screen ? await paintedAt(page, screen) : await page.evaluate(() => probe.paints[0]);
  const picture = await page.evaluate(() => performance.getEntriesByName("first-contentful-paint")[0]?.startTime);
  await page.close();
  return { frame, picture };
}

test("the main menu and an invitation come soon after an empty game would", async ({ newPhone, phone: host, server, startServer }) => {
  const invitation = await hostGame(host);
  const starts = [[(await startServer(["--site", EMPTY])).url], [server.url, "main"], [invitation, "invite"]] as const;
  const runs: Awaited<ReturnType<typeof coldStart>>[][] = [[], [], []];
  // In turns, so that all meet the same disturbances.
  for (let run = 0; run < RUNS; run++) {
    for (const [index, [url, screen]] of starts.entries()) runs[index].push(await coldStart(await newPhone(), url, screen));
  }

  const [empty, menu, invite] = runs.map((times) => median(times.map(({ frame }) => frame)));
  const picture = median(runs[1].map((times) => times.picture));
  report("An empty macroquad game's first frame", empty, "ms");
  report("The loading picture", picture, "ms");
  report("The main menu's first frame", menu, "ms");
  report("  against the empty game", menu / empty, "×", { atMost: 1.3 });
  report("An invitation, ready to accept", invite, "ms");
  report("  against the empty game", invite / empty, "×", { atMost: 2 });
  expect(picture).toBeLessThan(menu);
});

test("a newcomer on the shortest way to the field never waits long", async ({ newPhone, server }) => {
  const steps = [["New Game", "new-game"], [/^Learn/, "defence"]] as const;
  const waits: number[][] = steps.map(() => []);
  for (let run = 0; run < RUNS; run++) {
    const phone = await newPhone();
    const { page } = phone;
    await slowDown(page);
    await page.goto(server.url, { waitUntil: "commit" });
    let shownAt = await paintedAt(page, "main");
    for (const [index, [item, screen]] of steps.entries()) {
      const { x, y } = await centre(phone.item(item));
      // The time that the newcomer takes is what is tested.
      await page.evaluate((until) => new Promise((done) => setTimeout(done, until - performance.now())), shownAt + READING_MS);
      await page.touchscreen.tap(x, y);
      shownAt = await paintedAt(page, screen);
      waits[index].push(shownAt - (await page.evaluate((tap) => probe.taps[tap], index)));
    }
    await page.close();
  }
  for (const [index, [, screen]] of steps.entries()) report(`From a tap to the screen "${screen}"`, median(waits[index]), "ms", { atMost: 300 });
});
