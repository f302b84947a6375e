// A screen reader's user, who sees no picture and touches nothing.
import { expect } from "@playwright/test";
import type { Key, Phone } from "./phone";

export class Listener {
  private constructor(
    private readonly phone: Phone,
    private readonly spoken: () => Promise<string>,
  ) {}

  /** Hears what a screen reader speaks unasked: a live region that changes, and a control that takes the focus. */
  static async on(phone: Phone): Promise<Listener> {
    const speech = await phone.page.evaluateHandle(() => {
      const said: string[] = [];
      for (const region of document.querySelectorAll("[aria-live], [role=status]")) {
        new MutationObserver(() => said.push(region.textContent!)).observe(region, { childList: true });
      }
      addEventListener("focusin", () => {
        const control = document.activeElement!;
        const detail = document.getElementById(control.getAttribute("aria-describedby") ?? "");
        said.push(`${control.ariaLabel ?? control.textContent} ${detail?.textContent ?? ""}`);
      });
      return said;
    });
    return new Listener(phone, () => speech.evaluate((said) => said.splice(0).join("\n")));
  }

  private heard = "";

  private async forget(): Promise<void> {
    await this.spoken();
    this.heard = "";
  }

  /** Focuses and activates items of the mirror. Only what follows the last one counts as heard. */
  async activate(...names: (string | RegExp)[]): Promise<void> {
    for (const name of names) {
      const item = this.phone.item(name).first();
      await item.focus();
      await this.forget();
      await item.dispatchEvent("click");
    }
  }

  /** Activates buttons of the keypad in the same way. */
  async press(...keys: Key[]): Promise<void> {
    for (const key of keys) {
      await this.phone.key(key).focus();
      await this.forget();
      await this.phone.key(key).dispatchEvent("click");
    }
  }

  async hears(words: RegExp, timeout?: number): Promise<void> {
    await expect.poll(async () => (this.heard += `${await this.spoken()}\n`), { timeout }).toMatch(words);
  }
}
