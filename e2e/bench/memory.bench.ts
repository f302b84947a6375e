// The wasm module's memory over ten matches against the computer, without a reload.
import { type Phone, test } from "../support";
import { finishBattle, sendArmy, setRules, SHORT } from "../support/match";
import { instrument, report } from "./probe";

const MATCHES = 10;

/** Builds a tower and buys as many of one race as money allows, every round until someone wins. */
async function playMatch(phone: Phone, race: string): Promise<number> {
  for (let round = 1; ; round++) {
    await phone.choose("Arrow Tower");
    await phone.press("OK", "OK", "Left soft key");
    await phone.choose(race, "Max", "Purchase");
    if (await phone.item("Purchase").count()) await phone.choose("Back");
    await sendArmy(phone);
    await finishBattle(phone);
    if ((await phone.data("screen")) === "result") return round;
    await phone.choose("Next Round");
  }
}

test("memory is small and level", async ({ newPhone, staticSite }) => {
  test.setTimeout(20 * 60_000);
  const phone = await newPhone();
  await instrument(phone.page);
  await phone.open(staticSite.url);
  await setRules(phone, { ...SHORT, Lives: 20 });
  const megabytes: number[] = [];
  let rounds = 0;
  for (let match = 0; match < MATCHES; match++) {
    await phone.choose("New Game", "Map: more", "Versus Computer", "Hard");
    rounds += await playMatch(phone, ["Goblin", "Wolf", "Orc"][match % 3]);
    megabytes.push(await phone.page.evaluate(() => probe.memories.reduce((sum, { buffer }) => sum + buffer.byteLength, 0) / 1e6));
    await phone.choose("Main Menu");
  }
  report("Wasm memory after one match", megabytes[0], "MB");
  report(`  after ${MATCHES} matches (${rounds} rounds)`, megabytes[MATCHES - 1], "MB", { atMost: 32 });
  report("  growth over the last five", megabytes[MATCHES - 1] - megabytes[MATCHES - 6], "MB", { atMost: 0.5 });
});
