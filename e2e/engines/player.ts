// A player in any engine, who plays through the mirror.
import { writeFile } from "node:fs/promises";
import { expect, type Phone } from "../support";
import type { Tab } from "./browsers";

const PATIENCE = { timeout: 60_000 };

export class Player {
  constructor(readonly tab: Tab) {}

  /** In Chromium. */
  static on({ page }: Phone): Player {
    return new Player({
      open: (url) => page.goto(url),
      evaluate: (expression) => page.evaluate(expression),
      screenshot: () => page.screenshot(),
      close: () => page.close(),
    });
  }

  /** Runs a function in the page. It can use nothing from outside but its argument. */
  run<T>(action: (argument: string) => T, argument = ""): Promise<T> {
    return this.tab.evaluate(`(${action})(${JSON.stringify(argument)})`);
  }

  /** Clicks items of the mirror, or keys of the keypad, waiting for each to appear. */
  async choose(...names: (string | RegExp)[]): Promise<void> {
    const click = (pattern: string) => {
      const controls = [...document.querySelectorAll<HTMLElement>("#items button, #keypad button")];
      const control = controls.find((one) => RegExp(pattern).test(one.getAttribute("aria-label") ?? one.textContent!));
      control?.click();
      return Boolean(control);
    };
    for (const name of names) {
      const pattern = typeof name === "string" ? `^${name}$` : name.source;
      await expect.poll(() => this.run(click, pattern), { ...PATIENCE, message: pattern }).toBe(true);
    }
  }

  async expectData(name: string, value: RegExp): Promise<string> {
    const read = () => this.run((key) => document.documentElement.dataset[key] ?? "", name);
    await expect.poll(read, PATIENCE).toMatch(value);
    return read();
  }

  text(): Promise<string> {
    return this.run(() => document.querySelector("#screen")!.textContent!);
  }

  async expectText(text: RegExp): Promise<void> {
    await expect.poll(() => this.text(), PATIENCE).toMatch(text);
  }

  /** Leaves the page once all that the game has begun to write is written: a reader queues behind it. */
  async leave(): Promise<void> {
    await this.run(() => {
      const request = indexedDB.open("tower-battles");
      request.onsuccess = () => {
        request.result.transaction("values").objectStore("values").count().onsuccess = () => (document.documentElement.dataset.written = "yes");
      };
    });
    await this.expectData("written", /yes/);
    await this.tab.open("about:blank");
  }

  /** Lives and money, as the top bar has them. */
  async standing(): Promise<string> {
    return /Lives \d+, .*?defence \d+/.exec(await this.text())![0];
  }

  /** From the result. The replay shows the hash of the final state, as this engine computes it. */
  async finalState(): Promise<string> {
    await this.choose("Watch Replay");
    await this.expectData("screen", /replay/);
    return /State ([0-9a-f]{16})/.exec(await this.text())![1];
  }

  async screenshot(name: string): Promise<void> {
    if (process.env.SCREENSHOTS) await writeFile(`${process.env.SCREENSHOTS}/${name}.png`, await this.tab.screenshot());
  }

  /** Beside the road, near the cursor. */
  async build(tower: string): Promise<void> {
    await this.expectData("screen", /defence/);
    await this.choose(tower, /^Region/, /^Column/);
    await this.expectText(RegExp(`Built: ${tower}`));
  }

  /** One more tower, and two attackers. */
  async plan(tower: string, race: string): Promise<void> {
    await this.build(tower);
    await this.choose("Left soft key", race, "Amount", "2", "OK", "Purchase");
    await this.expectText(RegExp(`Bought 2 × ${race}`));
    await this.choose("Send Army", "Send Army");
  }
}
