// The Map Editor under a real finger, and a duel on what it drew.
import { readFile } from "node:fs/promises";
import { expect, type Phone, test } from "./support";
import { fingers } from "./support/fingers";
import { accept, setRules, winMatch } from "./support/match";

type Cell = [column: number, row: number];

/** Drags through the middles of cells, from bend to bend. */
async function stroke(phone: Phone, ...bends: Cell[]): Promise<void> {
  const [start, ...rest] = await Promise.all(bends.map(([x, y]) => phone.locate(9 + 17 * x, 31 + 17 * y)));
  const finger = await fingers(phone);
  await phone.settle();
  await finger.put(start);
  for (const point of rest) {
    await finger.move(point);
    // A browser merges the moves of one frame, which would cut the corner.
    await phone.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }
  await finger.lift();
}

test("a map is drawn by finger, kept through a reload, and a duel is played on it", async ({ phone: host, newPhone }) => {
  await setRules(host);
  await host.choose("Extras", "Map Editor", "New Map");
  await host.expectScreen("map-editor");
  await stroke(host, [0, 2], [9, 2], [9, 6], [5, 6], [5, 12]);
  await host.expectText("Route 1-1: 0,2 9,2 9,6 5,6 5,12");

  await host.reload();
  await host.choose("Extras", "Map Editor", "My Map 1");
  await host.expectScreen("map-editor");
  await stroke(host, [5, 9], [8, 9], [8, 12]);
  await stroke(host, [13, 2], [9, 2], [9, 6], [5, 6], [5, 12]);
  await stroke(host, [9, 6], [11, 6], [11, 10], [8, 10], [8, 12]);
  await host.expectText("The map is ready");
  await host.screenshot("map-editor");

  await host.choose("More", "Play", "Host Game");
  const guest = await newPhone((await host.item("Invite link").getAttribute("href"))!);
  await guest.expectScreen("invite");
  await guest.expectText("My Map 1");
  await accept(host, guest);
  await winMatch(host, guest);
  await guest.choose("Main Menu", "Extras", "Replays");
  await guest.expectText("My Map 1");
});

test("a surprise is edited as text, saved as a file and opened from its link", { tag: "@full" }, async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await phone.choose("Extras", "Map Editor", "Surprise Me", "Keep and Edit", "More", "Edit as Text");
  const area = phone.page.locator("#editor textarea");
  await expect(area).toHaveValue(/^name: Surprise/);
  const text = (await area.inputValue()).replace(/name: .*/, "name: Järvi # by the lake");
  await area.fill(text);
  await phone.page.getByRole("button", { name: "Done", exact: true }).tap();
  await phone.expectScreen("map-editor");

  const download = phone.page.waitForEvent("download");
  await phone.choose("More");
  await phone.tapItem("Save as File");
  expect(await readFile(await (await download).path(), "utf8")).toBe(text);

  await phone.tapItem("Share Link");
  await phone.expectText("Link copied");
  const friend = await newPhone(await phone.clipboard());
  await friend.expectScreen("map-preview");
  await friend.expectText("Järvi");
  await friend.choose("Play", "Single Player", "Easy");
  await friend.expectScreen("defence");
});
