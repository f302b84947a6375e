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
  async choose(...names: string[]): Promise<void> {
    const click = (name: string) => {
      const controls = [...document.querySelectorAll<HTMLElement>("#items button, #keypad button")];
      const control = controls.find((one) => (one.getAttribute("aria-label") ?? one.textContent) === name);
      control?.click();
      return Boolean(control);
    };
    for (const name of names) await expect.poll(() => this.run(click, name), { ...PATIENCE, message: name }).toBe(true);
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

  /** From the result. The replay shows the hash of the final state, as this engine computes it. */
  async finalState(): Promise<string> {
    await this.choose("Watch Replay");
    await this.expectData("screen", /replay/);
    return /State ([0-9a-f]{16})/.exec(await this.text())![1];
  }

  async screenshot(name: string): Promise<void> {
    if (process.env.SCREENSHOTS) await writeFile(`${process.env.SCREENSHOTS}/${name}.png`, await this.tab.screenshot());
  }

  /** One more tower, and five attackers. */
  async plan(tower: string, race: string): Promise<void> {
    await this.expectData("screen", /defence/);
    await this.choose(tower, "OK", "OK", "Left soft key", race, "Amount", "5", "OK", "Purchase", "Send Army", "Send Army");
  }
}
