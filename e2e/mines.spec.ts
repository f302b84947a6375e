// Mine Clearer in a browser. Its rules and screens are tested natively; this is about the page around them.
import { readFile } from "node:fs/promises";
import AxeBuilder from "@axe-core/playwright";
import { centre, expect, type Phone, test } from "./support";
import { type Cell, clearField, deduce, isClosed, placeOf, readField } from "./support/captain";
import { fingers } from "./support/fingers";
import { buy, expectWinner, finishBattle, hostGame, sendArmy, setRules } from "./support/match";

const EXAMPLE = "0*0000*\n0000**0\n0000000\n*0000*0\n0*00000\n0000000\n0000*00\n";
const EXAMPLE_LINK = "#mines=7x7:3,3,u4218042400020";
const MIDDLE = "Row 4, column 4";

async function openMines(phone: Phone): Promise<void> {
  await phone.choose("Extras", "Mine Clearer");
  await phone.expectScreen("mines");
}

async function expectInTopTenAfterReload(phone: Phone, name: string): Promise<void> {
  await phone.expectScreen("mines-top-ten");
  await phone.reload();
  await openMines(phone);
  await phone.choose("Top Ten");
  await phone.expectText(new RegExp(`1\\. ${name}, \\d+ s`));
}

const expectCell = (phone: Phone, cell: string, shows: string) => expect.poll(() => phone.value(cell)).toBe(shows);

test("a game is won by keys, and its winner is in the top ten after a reload", async ({ phone }) => {
  await openMines(phone);
  await phone.screenshot("mines-title");
  await phone.press("Down", "OK", "OK", "OK");
  await clearField(phone, async (cell) => {
    for (let at: string; (at = (await phone.selected())!) !== cell.name; ) {
      const { row, column } = placeOf(at);
      const across = column < cell.column ? "ArrowRight" : "ArrowLeft";
      await phone.page.keyboard.press(row < cell.row ? "ArrowDown" : row > cell.row ? "ArrowUp" : across);
    }
    await phone.page.keyboard.press("Space");
  });
  await phone.expectText(/3BV \d+.*3BV\/s \d+\.\d\d/);
  await phone.press("OK");
  await phone.page.keyboard.type("Aino");
  await phone.page.keyboard.press("Enter");
  await expectInTopTenAfterReload(phone, "Aino");
});

test("a game is won by touch with no network, and its winner is in the top ten after a reload", async ({ newPhone, staticSite }) => {
  const phone = await newPhone(staticSite.url);
  await phone.page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
  await staticSite.stop();
  await phone.reload();
  await openMines(phone);
  await phone.tapItem("Play");
  // A busy machine can stretch a tap into a hold. The flag that it leaves is taken off again.
  const open = async ({ name, shows }: Pick<Cell, "name" | "shows">) => {
    if (shows !== "flag") return phone.tapItem(name);
    await phone.choose("Flag Mode", name, "Flag Mode");
  };
  await expect(async () => {
    await open({ name: MIDDLE, shows: await phone.value(MIDDLE) });
    expect(await phone.value(MIDDLE)).toBe("blank");
  }).toPass();

  const finger = await fingers(phone);
  for (const { name } of deduce(await readField(phone), 8).mined.slice(0, 1)) {
    await finger.put(await centre(phone.item(name)));
    await expectCell(phone, name, "flag");
    await finger.lift();
  }
  await phone.screenshot("mines-touch");
  await clearField(phone, open);
  await phone.screenshot("mines-won");
  for (const name of ["Enter Name", "E", "I", "N", "O", "Done"]) await phone.tapItem(name);
  await expectInTopTenAfterReload(phone, "EINO");
});

test("a drag, a cancelled touch and an app switch open nothing", async ({ phone }) => {
  await openMines(phone);
  await phone.choose("New Game", "Profi");
  const finger = await fingers(phone);
  const before = await centre(phone.item("Row 9, column 16"));
  await finger.put(await centre(phone.item("Row 9, column 16")));
  await finger.move(await centre(phone.item("Row 9, column 13")));
  await finger.lift();
  await expect.poll(async () => (await centre(phone.item("Row 9, column 16"))).x).toBeLessThan(before.x - 60);
  await finger.put(await centre(phone.item("Row 8, column 18")));
  await finger.cancel();
  expect((await readField(phone)).every(isClosed)).toBe(true);

  await phone.choose("Row 10, column 19");
  await phone.screenshot("mines-profi");
  const closed = async () => (await readField(phone)).filter(isClosed).map(({ name }) => name);
  const untouched = await closed();
  await finger.put(await centre(phone.item(untouched[0])));
  await phone.setHidden(true);
  await phone.setHidden(false);
  await finger.lift();
  await phone.expectScreen("mines-paused");
  await phone.choose("Resume");
  expect(await closed()).toEqual(untouched);
});

test("a mouse opens, flags and chords on a board from a link, and the game survives a reload", async ({ newPhone, server }) => {
  const desktop = { viewport: { width: 1000, height: 700 }, isMobile: false, hasTouch: false };
  const phone = await newPhone(server.url + EXAMPLE_LINK, desktop);
  await expectCell(phone, MIDDLE, "start here");
  await phone.item(MIDDLE).click();
  await phone.expectText("Cells opened: 17");
  await phone.item("Row 5, column 2").click({ button: "right" });
  await phone.item("Row 6, column 3").click();
  expect([await phone.value("Row 5, column 2"), await phone.value("Row 6, column 2")]).toEqual(["flag", "covered"]);
  await phone.item("Row 6, column 3").click({ modifiers: ["Shift"] });
  await expectCell(phone, "Row 6, column 2", "1");
  await phone.screenshot("mines-mouse");
  expect((await new AxeBuilder({ page: phone.page }).analyze()).violations).toEqual([]);

  const field = await readField(phone);
  await phone.reload();
  await openMines(phone);
  await phone.choose("Continue");
  expect(await readField(phone)).toEqual(field);
});

test("a board is pasted, mended, saved as a file and opened again", async ({ phone }) => {
  const { page } = phone;
  await openMines(phone);
  await phone.choose("Open Board", "Paste Text");
  const editor = page.getByRole("dialog");
  for (const text of [EXAMPLE.replace("0**0", "0*x0"), EXAMPLE]) {
    if (text === EXAMPLE) await expect(editor).toContainText("Line 2: 'x' in column 6");
    await editor.getByRole("textbox").fill(text);
    await editor.getByRole("button", { name: "Done" }).tap();
  }
  await phone.choose("Menu", "Share Board");
  const [download] = await Promise.all([page.waitForEvent("download"), phone.tapItem("Save as MBF")]);
  const buffer = await readFile(await download.path());
  expect([download.suggestedFilename(), ...buffer.subarray(0, 6)]).toEqual(["mines-7x7-8.mbf", 7, 7, 0, 8, 1, 0]);

  await phone.choose("Back", "Leave", "Open Board");
  await phone.openFile("Open File", { name: "board.mbf", mimeType: "application/octet-stream", buffer });
  await phone.choose(MIDDLE);
  await phone.expectText("Cells opened: 17");
});

test("it is played in the lobby and while waiting, and steps aside, saved, for the duel", async ({ phone: host, newPhone }) => {
  await setRules(host);
  const invite = await hostGame(host);
  await host.choose("Mine Clearer", "New Game", "Profi", "Row 9, column 16");
  const field = await readField(host);

  const guest = await newPhone(invite);
  await guest.expectScreen("invite");
  await host.expectScreen("mines-play");
  await guest.choose("Accept");
  await host.expectScreen("defence");
  await host.screenshot("mines-stepped-aside");

  await sendArmy(host);
  await host.choose("Mine Clearer", "Continue");
  expect(await readField(host)).toEqual(field);
  const flagged = field.find(isClosed)!.name;
  await host.choose("Flag Mode", flagged);
  await buy(guest);
  await host.expectScreen("mines-play");
  await sendArmy(guest);
  await host.expectScreen(/^(battle|waiting|result)$/);
  await finishBattle(host, guest);
  await expectWinner(guest, host);

  await host.choose("Main Menu");
  await openMines(host);
  await host.choose("Continue");
  await expectCell(host, flagged, "flag");
});
