// A player's phone, driven only through what a player has: the keys, the screen and its mirror.
import { expect, type FileChooser, type Locator, type Page } from "@playwright/test";

type Digit = `${0 | 1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}`;
export type Key = "Up" | "Down" | "Left" | "Right" | "OK" | "Left soft key" | "Right soft key" | "Erase" | Digit;

/** Within this time and distance, the game takes a second press for half of a double one. */
const DOUBLE = { ms: 350, px: 40 };
const COUNTS_EVERY_TIME = /^(Up|Down|Left|Right|Erase|\d)$/;

export class Phone {
  /** Uncaught errors and refusals by the content security policy. Any left here fail the test. */
  readonly errors: string[] = [];
  readonly html: Locator;
  /** All that a screen reader could find on the screen. */
  readonly mirror: Locator;
  readonly announcement: Locator;

  private lastTouch = { x: 0, y: 0, time: -Infinity };

  constructor(readonly page: Page) {
    this.html = page.locator("html");
    this.mirror = page.locator("#screen");
    this.announcement = page.locator("#announcement");
    page.on("pageerror", (error) => this.errors.push(error.stack ?? error.message));
    page.on("console", (message) => {
      if (/Content Security Policy|panicked|PanicHookInfo/.test(message.text())) this.errors.push(message.text());
    });
  }

  async open(url: string): Promise<this> {
    await this.page.goto(url);
    await this.expectRunning();
    return this;
  }

  async reload(): Promise<void> {
    await this.page.reload();
    await this.expectRunning();
  }

  /** With all of its code, so that it answers each input at once. */
  private async expectRunning(): Promise<void> {
    await this.expectScreen(/./);
    await expect(this.html).not.toHaveClass(/partial/);
  }

  key(name: Key): Locator {
    return this.page.locator("#keypad").getByRole("button", { name, exact: true });
  }

  /** Touches keys of the keypad in turn. The game has answered each by the time this returns. */
  async press(...keys: Key[]): Promise<void> {
    for (const name of keys) {
      await this.touch(await centre(this.key(name)), COUNTS_EVERY_TIME.test(name));
    }
  }

  /** Presses a key until the cursor is on an item. */
  async moveTo(name: string, key: Key = "Down"): Promise<void> {
    await this.item(name).waitFor({ state: "attached" });
    for (let presses = 0; (await this.selected()) !== name; presses++) {
      expect(presses, `${key} never reaches "${name}"`).toBeLessThan(40);
      await this.press(key);
    }
  }

  /** Moves to an item and presses OK. */
  async pick(name: string, key: Key = "Down"): Promise<void> {
    await this.moveTo(name, key);
    await this.press("OK");
  }

  /** The name of the item that the cursor is on. */
  selected(): Promise<string | undefined> {
    return this.page.evaluate(() => {
      const control = document.querySelector("#screen [aria-current]");
      return control?.ariaLabel ?? control?.textContent ?? undefined;
    });
  }

  /** Where a pixel of the 240×320 screen is in the window. */
  async locate(x: number, y: number): Promise<{ x: number; y: number }> {
    const box = await this.page.locator("#glcanvas").evaluate((canvas) => canvas.getBoundingClientRect().toJSON());
    return { x: box.x + ((x + 0.5) * box.width) / 240, y: box.y + ((y + 0.5) * box.height) / 320 };
  }

  /** Touches a pixel of the 240×320 screen. */
  async tap(x: number, y: number): Promise<void> {
    await this.touch(await this.locate(x, y));
  }

  /** Touches the screen where an item is drawn. */
  async tapItem(name: string | RegExp): Promise<void> {
    await this.touch(await centre(this.item(name)));
  }

  /** Touches the window as a thumb does that means each touch: never so soon as to make a double tap. */
  async touch({ x, y }: { x: number; y: number }, mayRepeat = false): Promise<void> {
    if (!mayRepeat && Math.hypot(x - this.lastTouch.x, y - this.lastTouch.y) < DOUBLE.px) await this.settle();
    await this.page.touchscreen.tap(x, y);
    this.lastTouch = { x, y, time: Date.now() };
  }

  /** Presses keys of a real keyboard in turn, each on purpose. */
  async type(...keys: string[]): Promise<void> {
    for (const key of keys) {
      if (!/^Arrow|^\d$/.test(key)) await this.settle();
      await this.page.keyboard.press(key);
      this.lastTouch.time = Date.now();
    }
  }

  /** Waits until the last press can have no second half. */
  async settle(): Promise<void> {
    await expect.poll(() => Date.now(), { intervals: [40] }).toBeGreaterThan(this.lastTouch.time + DOUBLE.ms);
  }

  item(name: string | RegExp): Locator {
    const by = (role: "button" | "link" | "textbox") => this.mirror.getByRole(role, { name, exact: true });
    return by("button").or(by("link")).or(by("textbox"));
  }

  /** Activates items of the mirror in turn, as a screen reader would, waiting for each to appear. */
  async choose(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) await this.item(name).first().dispatchEvent("click");
  }

  /** Taps an item that asks for a file, and picks this one. */
  async openFile(item: string, file: Parameters<FileChooser["setFiles"]>[0]): Promise<void> {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.tapItem(item)]);
    await chooser.setFiles(file);
  }

  /** As when the player turns to another app, or back. */
  async setHidden(hidden: boolean): Promise<void> {
    await this.page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  }

  clipboard(): Promise<string> {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** What the mirror says about an item besides its name. */
  value(name: string | RegExp): Promise<string> {
    return this.item(name).evaluate((control) =>
      control instanceof HTMLInputElement ? control.value : (control.nextElementSibling?.textContent ?? ""),
    );
  }

  /** An attribute of `<html>`: `screen`, `round` or `link`. */
  data(name: string): Promise<string | null> {
    return this.html.getAttribute(`data-${name}`);
  }

  async expectData(name: string, value: string | RegExp, timeout?: number): Promise<void> {
    await expect(this.html).toHaveAttribute(`data-${name}`, value, { timeout });
  }

  async expectScreen(screen: string | RegExp, timeout?: number): Promise<void> {
    await this.expectData("screen", screen, timeout);
  }

  async expectText(text: string | RegExp, timeout?: number): Promise<void> {
    await expect(this.mirror).toContainText(text, { timeout });
  }

  /** Saves `<name>.png` if $SCREENSHOTS names a folder. */
  async screenshot(name: string): Promise<void> {
    if (process.env.SCREENSHOTS) await this.page.screenshot({ path: `${process.env.SCREENSHOTS}/${name}.png` });
  }
}

export async function centre(target: Locator): Promise<{ x: number; y: number }> {
  return target.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });
}
