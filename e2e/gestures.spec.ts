// Double taps, swipes, the wheel, mouse buttons and keyboard layouts, as the browser delivers them.
import { centre, expect, type Phone, test } from "./support";
import { fingers } from "./support/fingers";

const DESKTOP = { isMobile: false, hasTouch: false, viewport: { width: 1000, height: 700 } };
const BOARD = "#mines=7x7:3,3,u4218042400020";

/** Presses the key in a place on the keyboard, which in the player's layout types `key`. */
async function strike(phone: Phone, code: string, key: string): Promise<void> {
  await phone.settle();
  const devtools = await phone.page.context().newCDPSession(phone.page);
  for (const type of ["keyDown", "keyUp"] as const) await devtools.send("Input.dispatchKeyEvent", { type, code, key });
}

test("a double tap on Exit does not resign", async ({ phone }) => {
  await phone.choose("New Game", "Versus Computer", "Easy", "Menu");
  const exit = await centre(phone.item("Exit"));
  const finger = await fingers(phone);
  // Sent at once, so that a busy machine cannot stretch them into two taps.
  await Promise.all([finger.put(exit), finger.lift(), finger.put(exit), finger.lift()]);
  await phone.settle();
  expect(await phone.data("screen")).toBe("exit");
});

test("a list scrolls by swipe, and a held arrow repeats", async ({ phone }) => {
  await phone.choose("Settings");
  const finger = await fingers(phone);
  const first = phone.mirror.locator("#items button").first();
  await finger.put(await phone.locate(60, 250));
  await finger.move(await phone.locate(60, 200));
  await finger.lift();
  await expect(first).toHaveClass(/away/);

  await finger.put(await centre(phone.item("Lives: more")));
  await expect.poll(async () => Number(await phone.value("Lives"))).toBeGreaterThan(24);
  await finger.lift();
});

test("a list scrolls by wheel", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, DESKTOP);
  await phone.choose("Settings");
  const { x, y } = await phone.locate(60, 150);
  await phone.page.mouse.move(x, y);
  await phone.page.mouse.wheel(0, 120);
  await expect(phone.mirror.locator("#items button").first()).toHaveClass(/away/);
});

test("Ctrl and a click flags, and both buttons chord", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url + BOARD, DESKTOP);
  const { mouse } = phone.page;
  await phone.item("Row 4, column 4").click();
  await phone.item("Row 5, column 2").click({ modifiers: ["Control"] });
  expect(await phone.value("Row 5, column 2")).toBe("flag");
  await phone.item("Row 6, column 3").hover();
  for (const button of ["left", "right"] as const) await mouse.down({ button });
  for (const button of ["left", "right"] as const) await mouse.up({ button });
  expect(await phone.value("Row 6, column 2")).toBe("1");
});

test("shortcuts work on Russian and French keyboards, and movement goes by position", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, DESKTOP);
  await strike(phone, "KeyQ", "й");
  await phone.expectScreen("new-game");
  await phone.choose("Back", "Extras", "Mine Clearer");
  await phone.expectScreen("mines");
  await strike(phone, "KeyN", "т");
  await phone.expectScreen("mines-modes");
  await strike(phone, "Digit1", "&");
  await phone.expectScreen("mines-play");

  await phone.page.goto(`${server.url}#bots=1.eJzzTSzgCtCL4HLNS-ECABXBAyo`);
  await phone.expectScreen("bots-ready");
  // On AZERTY the key left of S types q. It walks, which starts the level; restarting would not.
  await strike(phone, "KeyA", "q");
  await phone.expectScreen("bots-play");
});
