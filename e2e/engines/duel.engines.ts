// A duel between Chromium and each other engine. Both sides are played through the mirror.
import { writeFile } from "node:fs/promises";
import { expect, test } from "../support";
import { hostGame, setRules, SHORT } from "../support/match";
import { firefox, type Tab, webkit } from "./browsers";

const PATIENCE = { timeout: 60_000 };

class Player {
  constructor(readonly tab: Tab) {}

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

  async screenshot(name: string): Promise<void> {
    if (process.env.SCREENSHOTS) await writeFile(`${process.env.SCREENSHOTS}/${name}.png`, await this.tab.screenshot());
  }

  /** One more tower, and five attackers. */
  async plan(tower: string, race: string): Promise<void> {
    await this.expectData("screen", /defence/);
    await this.choose(tower, "OK", "OK", "Left soft key", race, "Amount", "5", "OK", "Purchase", "Send Army", "Send Army");
  }
}

for (const [engine, launch, link] of [["Firefox", firefox, /webrtc/], ["WebKit", webkit, /relay/]] as const) {
  test(`${engine} plays Chromium to the end over ${link.source}, with equal state hashes`, async ({ newPhone, server }) => {
    test.setTimeout(600_000);
    const phone = await newPhone(server.url);
    const { page } = phone;
    await setRules(phone, { ...SHORT, Lives: 20, "Round Limit": 4 });
    const host = new Player({
      open: (url) => page.goto(url),
      evaluate: (expression) => page.evaluate(expression),
      screenshot: () => page.screenshot(),
      close: () => page.close(),
    });
    const guest = new Player(await launch());
    const both = <T>(action: (player: Player) => Promise<T>) => Promise.all([host, guest].map(action));
    try {
      await guest.tab.open(await hostGame(phone));
      await guest.choose("Accept");
      await both((player) => player.expectData("link", link));

      for (let screen = "summary"; screen === "summary"; ) {
        await Promise.all([host.plan("Cannon", "Orc"), guest.plan("Arrow Tower", "Wolf")]);
        await both((player) => player.choose("Speed", "Quake", "Speed"));
        await guest.screenshot(`${engine}-battle`);
        [screen] = await both((player) => player.expectData("screen", /summary|result/));
        if (screen === "summary") await both((player) => player.choose("Next Round"));
      }
      await both((player) => player.expectData("link", link));
      const rounds = await host.expectData("round", /\d/);
      await guest.screenshot(`${engine}-result`);

      // The replay shows the hash of the final state, as each engine computes it.
      await both((player) => player.choose("Watch Replay"));
      const [ours, theirs] = await both(async (player) => /State ([0-9a-f]{16})/.exec(await player.text())![1]);
      console.log(`After ${rounds} rounds: Chromium ${ours}, ${engine} ${theirs}`);
      expect(theirs).toBe(ours);
    } finally {
      await guest.tab.close();
    }
  });
}
