// What a round costs a thumb that touches only the canvas, on a phone of 360 × 640.
import { centre, expect, type Phone, test } from "./support";
import { fingers } from "./support/fingers";

const LEAST_PX = 40;

/** Counts its gestures. It reads the mirror only to see where things are drawn. */
class Thumb {
  gestures = 0;

  constructor(private readonly phone: Phone) {}

  /** For a control used in each round: measures all on the screen, and presses this one by a corner. */
  async press(name: string) {
    const box = await this.box(name);
    for (const control of await this.phone.mirror.locator("button:not(.away)").all()) {
      const { width, height } = await control.boundingBox();
      expect(Math.round(Math.min(width, height)), await control.textContent()).toBeGreaterThanOrEqual(LEAST_PX);
    }
    const reach = (this.gestures++ % 2 === 0 ? 1 : -1) * (LEAST_PX / 2 - 1);
    await this.phone.settle();
    await this.phone.touch({ x: box.x + box.width / 2 + reach, y: box.y + box.height / 2 + reach });
  }

  async tapItem(name: string) {
    this.gestures++;
    await this.phone.tapItem(name);
  }

  async tapCell(column: number, row: number) {
    this.gestures++;
    await this.phone.touch(await this.cell(column, row));
  }

  /** The tower hangs 30 of the canvas's pixels above the finger. */
  async drag(tower: string, column: number, row: number) {
    this.gestures++;
    const finger = await fingers(this.phone);
    await finger.put(await centre(this.phone.item(tower)));
    await finger.move(await this.cell(column, row, 30));
    await finger.lift();
    await this.phone.expectText(`Built: ${tower}`);
  }

  private async box(name: string) {
    await this.phone.item(name).waitFor();
    return this.phone.item(name).boundingBox();
  }

  private cell(column: number, row: number, below = 0) {
    return this.phone.locate(17 * column - 8, 17 * row + 14 + below);
  }
}

for (const deviceScaleFactor of [2, 3]) {
  test(`a modest round takes at most 16 gestures, on controls of 40 px, at density ${deviceScaleFactor}`, async ({ newPhone, server }) => {
    const phone = await newPhone(server.url, { deviceScaleFactor });
    for (const name of ["New Game", "Versus Computer", "Easy", "Skip Tutorial"]) await phone.tapItem(name);

    const thumb = new Thumb(phone);
    await thumb.drag("Cannon", 7, 7);
    await thumb.drag("Arrow Tower", 8, 9);
    await thumb.tapCell(8, 9);
    await thumb.press("Upgrade");
    await phone.expectText("Upgraded: Arrow Tower Lv 2");
    for (const name of ["Offence", "Goblin", "+5", "Purchase"]) await thumb.press(name);
    await phone.expectText("Bought 5 × Goblin");
    for (const name of ["Wolf", "Amount: more", "Amount: more", "Purchase"]) await thumb.press(name);
    await phone.expectText("Bought 3 × Wolf");
    await thumb.press("Send Army");
    await phone.expectScreen("army");
    for (const name of ["Send Army", "Skip", "Next Round"]) await thumb.press(name);
    await phone.expectData("round", "2");
    expect(thumb.gestures).toBeLessThanOrEqual(16);
  });
}

test("a newcomer who follows the tutorial is in battle within 14 gestures", async ({ phone }) => {
  const thumb = new Thumb(phone);
  await thumb.tapItem("New Game");
  await thumb.tapItem(await phone.selected());
  await phone.expectScreen("defence");
  while (/^(defence|offence|army)$/.test(await phone.data("screen"))) {
    const advice = await phone.page.locator("#lines").textContent();
    const drag = /column (\d+), row (\d+)\..*Drag the (.+) from the bar/.exec(advice);
    if (drag) await thumb.drag(drag[3], Number(drag[1]), Number(drag[2]));
    else await thumb.press(/(?:[Cc]hoose|Press) (?:the )?(Offence|Goblin|Max|Purchase|Send Army)/.exec(advice)[1]);
    expect(thumb.gestures).toBeLessThanOrEqual(14);
  }
  await phone.expectScreen("battle");
  await phone.expectText("Towers fire by themselves");
  test.info().annotations.push({ type: "gestures", description: String(thumb.gestures) });
});

test("a mouse previews by hovering, and has number keys and Ctrl+Z", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, { isMobile: false, hasTouch: false });
  await phone.choose("New Game", "Versus Computer", "Easy", "Skip Tutorial");
  const { mouse } = phone.page;
  const [sniper, cell] = [await centre(phone.item("Sniper")), await phone.locate(111, 133)];
  await mouse.move(sniper.x, sniper.y);
  await expect(phone.page.locator("#lines")).toContainText("Sniper");
  await phone.type("2");
  await mouse.click(cell.x, cell.y);
  await phone.expectText("Built: Cannon");
  await phone.type("Control+z");
  await phone.expectText("Undone: Cannon");
});
