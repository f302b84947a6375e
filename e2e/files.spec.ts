// The browser decodes a file with its own reader, which must agree with `stb`'s.
import { readFileSync } from "node:fs";
import { type Phone, test } from "./support";

const REPLAY = readFileSync("crate/games/towers/rules/samples/v1-duel.replay.txt", "utf8");

async function openAsNotepadSavesIt(phone: Phone, item: string, text: string, order: "little" | "big"): Promise<void> {
  const little = Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le");
  await phone.openFile(item, { name: "file.txt", mimeType: "text/plain", buffer: order === "big" ? little.swap16() : little });
}

test("a replay saved as UTF-16 opens", async ({ phone }) => {
  await phone.choose("Extras", "Replays");
  await openAsNotepadSavesIt(phone, "Open a File", REPLAY, "little");
  await phone.expectScreen("replay");
});

test("a board saved as big-endian UTF-16 opens", async ({ phone }) => {
  await phone.choose("Extras", "Mine Clearer", "Open Board");
  await openAsNotepadSavesIt(phone, "Open File", "00*\n*00\n", "big");
  await phone.expectText("Given board 3×2");
});

test("a level saved as UTF-16 opens with its name whole", async ({ phone }) => {
  await phone.choose("Extras", "Bot Killer", "My Levels");
  await openAsNotepadSavesIt(phone, "Open File", "Name Päivä\nMap\nP...X\nEnd\n", "little");
  await phone.expectText("Päivä");
});
