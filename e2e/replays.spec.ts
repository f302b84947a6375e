// Replays travel as links and files, and come to the same state in the browser as natively.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { expect, STB, test } from "./support";
import { build, buy, finishBattle, playRound, sendArmy, setRules, SHORT } from "./support/match";

const SAMPLES = "crate/games/towers/rules/samples";

/** `stb replay` plays the text through with the native build of the rules. */
function natively(text: string): { hash: string; rounds: unknown[] } {
  return JSON.parse(execFileSync(STB, ["replay", "-", "--json"], { input: text, encoding: "utf8" }));
}

test("stored matches come to the same state in the browser as natively", async ({ phone }) => {
  const files = readdirSync(SAMPLES).filter((name) => name.endsWith(".replay.txt"));
  expect(files.length).toBeGreaterThan(1);
  await phone.choose("Extras", "Replays");
  for (const path of files.map((name) => `${SAMPLES}/${name}`)) {
    await phone.openFile("Open a File", path);
    await phone.expectText(`State ${natively(readFileSync(path, "utf8")).hash}`);
    await phone.press("Right soft key");
  }
  await phone.openFile("Open a File", "Cargo.toml");
  await phone.expectText("That is not a Tower Battles replay.");
});

test("a match played in the browser is kept, watched, and passed on as a link and a file", async ({ newPhone, staticSite }) => {
  const phone = await newPhone(staticSite.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await setRules(phone, { ...SHORT, Lives: 99, "Round Limit": 2 });
  await phone.choose("New Game", "Versus Computer", "Normal");
  await build(phone);
  await buy(phone, "Wolf", 3);
  await playRound(phone);
  await sendArmy(phone);
  await finishBattle(phone);
  await phone.choose("Main Menu");

  await phone.reload();
  await phone.choose("Extras", "Replays", "Computer, Normal", "Pause", "Swap Fields");
  await phone.expectText("Defender: Computer");
  await phone.choose("Menu", "Go to Round", "Round 2");
  await phone.expectText("Round 2/2");
  await phone.screenshot("replay");
  await phone.choose("Speed", "Speed", "Play");
  await phone.expectText("The End");

  await phone.choose("Menu");
  await phone.tapItem("Copy Link");
  await phone.expectText("Link copied");
  const link = await phone.clipboard();
  const { hash, rounds } = natively(link);
  expect(rounds).toHaveLength(2);
  await phone.expectText(`State ${hash}`);

  const download = phone.page.waitForEvent("download");
  await phone.choose("Menu", "Save as File");
  expect((await download).suggestedFilename()).toBe(`tower-battles-${hash.slice(0, 6)}.txt`);

  const friend = await newPhone(link);
  await friend.expectText(`State ${hash}`);
  await friend.expectText("Defender: Player");
  await friend.choose("Menu", "Close Replay", "Extras", "Replays");
  await friend.openFile("Open a File", await (await download).path());
  await friend.expectText(`State ${hash}`);

  await friend.choose("Menu", "Close Replay", "Paste a Link");
  await friend.page.locator("#editor textarea").fill(`See how it went: ${link}`);
  await friend.page.getByRole("button", { name: "Done" }).tap();
  await friend.expectText(`State ${hash}`);
});
