// What a screen costs while it is left alone.
import type { CDPSession } from "@playwright/test";
import { type Phone, test } from "../support";
import { accept, hostGame } from "../support/match";
import { startSolo } from "../support/solo";
import { instrument, report } from "./probe";

const SETTLE_MS = 3000;
const WATCH_MS = 10_000;

async function leaveAlone(name: string, { page }: Phone, devtools: CDPSession): Promise<void> {
  await devtools.send("Performance.enable");
  const read = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return Object.fromEntries(metrics.map(({ name, value }) => [name, value]));
  };
  await page.waitForTimeout(SETTLE_MS);
  await page.evaluate(() => (probe.frames = []));
  const before = await read();
  await page.waitForTimeout(WATCH_MS);
  const after = await read();
  const share = (after.TaskDuration - before.TaskDuration) / (after.Timestamp - before.Timestamp);
  report(`${name}: main thread busy`, 100 * share, "%", { atMost: 1 });
  report(`  frames in ${WATCH_MS / 1000} s`, await page.evaluate(() => probe.frames.length), "", { atMost: 0 });
}

test("menus and planning screens rest", async ({ newPhone, server }) => {
  const phone = await newPhone();
  const devtools = await instrument(phone.page);
  await phone.open(server.url);
  await leaveAlone("The main menu", phone, devtools);
  await startSolo(phone);
  await leaveAlone("Planning alone", phone, devtools);

  await phone.choose("Menu", "Exit", "Save for Later");
  await accept(phone, await newPhone(await hostGame(phone)));
  await phone.expectData("link", "webrtc");
  await leaveAlone("Planning in a duel", phone, devtools);
});
