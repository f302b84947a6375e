// Bot Killer, played with two thumbs. No test here depends on when a key is pressed.
import { readFile } from "node:fs/promises";
import type { CDPSession } from "@playwright/test";
import { centre, expect, type Phone, test } from "./support";
import { sendArmy, startDuel } from "./support/match";

type Spot = { x: number; y: number };

/** Touches that stay down, which Playwright's own taps cannot do. */
class Thumbs {
  private readonly down = new Map<number, Spot>();

  private constructor(private readonly devtools: CDPSession) {}

  static async of(phone: Phone): Promise<Thumbs> {
    return new Thumbs(await phone.page.context().newCDPSession(phone.page));
  }

  /** Puts a thumb down, or slides it if it is down already. */
  async put(thumb: "left" | "right", spot: Spot): Promise<void> {
    const id = thumb === "left" ? 0 : 1;
    const type = this.down.has(id) ? "touchMove" : "touchStart";
    this.down.set(id, spot);
    const touchPoints = [...this.down].map(([id, spot]) => ({ id, ...spot }));
    await this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  async lift(): Promise<void> {
    this.down.clear();
    await this.devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  }
}

const block = (column: number, row: number) => [16 * column + 8, 23 + 16 * row + 8] as const;

async function openGame(phone: Phone): Promise<void> {
  await phone.choose("Extras", "Bot Killer");
  await phone.expectScreen("bots");
}

async function runAndGun(phone: Phone): Promise<void> {
  await phone.expectScreen("bots-ready");
  await phone.settle();
  const thumbs = await Thumbs.of(phone);
  await thumbs.put("right", await centre(phone.key("OK")));
  await thumbs.put("left", await centre(phone.key("Right")));
  await phone.screenshot("bots-playing");
  await phone.expectScreen("bots-won", 90_000);
  await thumbs.lift();
}

async function addLevel(phone: Phone, text: string): Promise<void> {
  await phone.choose("My Levels");
  await phone.openFile("Open File", { name: "level.txt", mimeType: "text/plain", buffer: Buffer.from(text) });
  await phone.choose("Add to My Levels");
}

test("the first level is won with the on-screen keys, offline, and its time is kept", async ({ phone, server }) => {
  await phone.page.evaluate(() => navigator.serviceWorker.ready);
  await server.kill();
  await phone.reload();
  await phone.pick("Extras");
  await phone.pick("Bot Killer");
  await phone.expectScreen("bots");
  await phone.screenshot("bots-title");
  await phone.pick("Play");
  await phone.press("OK");
  await runAndGun(phone);
  await phone.expectText("New best time");
  await phone.screenshot("bots-won");

  await phone.reload();
  await openGame(phone);
  await phone.pick("Play");
  expect(await phone.value("1. First steps")).toMatch(/\d\.\d\d s/);
  expect(await phone.selected()).toBe("2. Spring cleaning");
});

test("a level built by finger is shared as a link and won on another phone", async ({ phone, newPhone }) => {
  await phone.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await openGame(phone);
  await phone.tapItem("My Levels");
  await phone.tapItem("New Level");
  await phone.tapItem("Tools");
  await phone.tapItem("Girder");
  const finger = await Thumbs.of(phone);
  await finger.put("right", await phone.locate(...block(3, 11)));
  await finger.put("right", await phone.locate(...block(8, 11)));
  await finger.lift();
  await phone.tapItem("Tools");
  await phone.tapItem("Blocker drone");
  await phone.tap(...block(9, 15));
  await phone.screenshot("bots-editor");
  await phone.tap(...block(9, 15));
  await phone.moveTo("BotArmour");
  await phone.press("OK", "3", "OK");
  await phone.expectText("3 with the standard gun, 2 with the power gun");
  await phone.screenshot("bots-commands");
  await phone.press("Right soft key", "Right soft key");
  await phone.tapItem("Share Link");
  await expect(phone.announcement).toContainText("copied");
  const link = await phone.clipboard();

  const friend = await newPhone(link);
  await friend.expectText("Bots left: 1");
  await runAndGun(friend);
  await friend.tapItem("Leave Level");
  await friend.tapItem("Add to My Levels");
  const download = friend.page.waitForEvent("download");
  await friend.tapItem("Save File");
  const text = await readFile(await (await download).path(), "utf8");
  expect(text).toMatch(/^Name My level 1\n[^]*\n#\.\.======\.{5}#\n[^]*\nBot 4,9,15\nBotArmour 3\n$/);
});

test("two thumbs walk, jump and fire at once, and hiding the page pauses", async ({ phone }) => {
  await openGame(phone);
  // The step needs a jump while walking, and the blocker can only be shot in mid-air.
  await addLevel(phone, "Map\n......#\n......#\n......X\n......#\nP..#.X#\nEnd\nBot 4,6,2\nBotArmour 1\nBotSpeed 0");
  await phone.choose("Play");
  await phone.press("Down");
  await phone.expectScreen("bots-play");
  await phone.setHidden(true);
  await phone.setHidden(false);
  await phone.expectScreen("bots-paused");
  await phone.tapItem("Resume");

  const [right, fire, jump] = await Promise.all((["Right", "OK", "Up"] as const).map((key) => centre(phone.key(key))));
  const thumbs = await Thumbs.of(phone);
  await thumbs.put("left", right);
  await expect(async () => {
    await thumbs.put("right", fire);
    await thumbs.put("right", jump);
    await phone.expectScreen("bots-won", 1000);
  }).toPass({ intervals: [0] });
});

test("typed text outlives the page, and a mistake in it is explained", async ({ phone }) => {
  const level = "Name Typed\nMap\nP...X\nEnd\nBot 0,2,0\n";
  const area = phone.page.locator("#editor textarea");
  await openGame(phone);
  await addLevel(phone, level);
  await phone.tapItem("Edit as Text");
  await area.fill(`${level}BotSped 2`);

  await phone.reload();
  await openGame(phone);
  await phone.choose("My Levels", "Typed", "Continue Typing");
  await expect(area).toHaveValue(`${level}BotSped 2`);
  await phone.screenshot("bots-text");
  await phone.page.getByRole("button", { name: "Done", exact: true }).tap();
  await phone.expectText('Line 6: Unknown command "BotSped". Did you mean BotSpeed?');
});

test("a tap or a double tap on Edit as Text leaves the caret on the line with the mistake", async ({ phone }) => {
  await openGame(phone);
  await addLevel(phone, `Map\nP...X\nEnd\nBotSped 2\n${"; padding\n".repeat(40)}`);
  const editor = phone.page.locator("#editor");
  for (const taps of [1, 2]) {
    const at = await centre(phone.item("Edit as Text"));
    await phone.settle();
    await Promise.all(Array.from({ length: taps }, () => phone.touch(at, true)));
    await phone.settle();
    await phone.page.keyboard.insertText("!");
    await expect(editor.locator("textarea")).toHaveValue(/\n!BotSped/);
    await editor.getByRole("button", { name: "Cancel" }).dispatchEvent("click");
    await phone.choose("Discard Typing");
  }
});

test("a level and its text editor step aside when the duel needs the player", async ({ newPhone, server }) => {
  const [host, guest] = await startDuel(newPhone, server.url);
  await sendArmy(host);
  await host.page.goto(`${server.url}#bots=1.eJzzTSzgCtCL4HLNS-ECABXBAyo`);
  await host.expectScreen("bots-ready");
  await host.press("Right soft key");
  await host.choose("Leave Level", "Add to My Levels", "Edit as Text");
  const area = host.page.locator("#editor textarea");
  await area.fill("Name Interrupted");

  await sendArmy(guest);
  await host.expectScreen(/^(battle|summary)$/);
  await expect(area).toBeHidden();
});
