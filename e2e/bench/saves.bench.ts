// What a very long saved match costs a slow phone that has the game cached.
import { type Phone, test } from "../support";
import { written } from "../support/storage";
import { median, paintedAt, report, slowDown } from "./probe";

const REPLAY = "crate/stb/samples/longest.replay.txt";
const RUNS = 7;

/** Opens the game in a new tab, and gives the time until a screen is painted. */
async function open(phone: Phone, url: string, screen: string): Promise<number> {
  const page = await phone.page.context().newPage();
  await slowDown(page);
  await page.goto(url, { waitUntil: "commit" });
  const time = await paintedAt(page, screen);
  await page.close();
  return time;
}

/** Leaves the match open at its last round, taken over from its replay. */
async function takeOver(phone: Phone): Promise<void> {
  await phone.choose("Extras", "Replays");
  const [chooser] = await Promise.all([phone.page.waitForEvent("filechooser"), phone.pick("Open a File")]);
  await chooser.setFiles(REPLAY);
  await phone.expectScreen("replay");
  await phone.choose("Previous", "Menu", "Try From Here", /^Take the Seat/);
  await phone.expectData("round", "99");
}

test("a match of 98 rounds opens quickly, and the menu pays nothing for it", async ({ newPhone, server }) => {
  const [empty, playing, resting] = [await newPhone(server.url), await newPhone(server.url), await newPhone(server.url)];
  for (const phone of [playing, resting]) await takeOver(phone);
  await resting.choose("Menu", "Exit", "Save for Later");
  for (const phone of [empty, playing, resting]) {
    await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
    await written(phone);
    await phone.page.close();
  }

  const starts = [[empty, "main"], [playing, "defence"], [resting, "main"]] as const;
  const runs: number[][] = [[], [], []];
  for (let run = 0; run < RUNS; run++) {
    for (const [index, [phone, screen]] of starts.entries()) runs[index].push(await open(phone, server.url, screen));
  }
  const [plain, match, menu] = runs.map(median);
  report("A start with nothing saved", plain, "ms");
  report("A start into the saved match, against that", match / plain, "×", { atMost: 2 });
  report("A start into the menu with it saved, against that", menu / plain, "×", { atMost: 1.1 });
});
