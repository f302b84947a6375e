// Making the costliest of the 1,000 Dailies that the tests pin, on a slow phone.
import { readFileSync } from "node:fs";
import { test } from "../support";
import { instrument, report } from "./probe";

const PINNED = readFileSync("crate/games/towers/rules/samples/dailies-1000.txt", "utf8");

test("the costliest Daily is ready within a second, and never stalls the screen", async ({ newPhone, staticSite }) => {
  const noon = Date.parse(`${/costliest (\S+)/.exec(PINNED)![1]}T12:00:00Z`);
  const phone = await newPhone(undefined, { timezoneId: "UTC" });
  const { page } = phone;
  // Playwright's clock would replace the timers that are being measured.
  await page.addInitScript((ahead) => {
    const { now } = Date;
    Date.now = () => now() + ahead;
  }, noon - Date.now());
  const devtools = await instrument(page);
  await phone.open(staticSite.url);
  // The Record page has the rest of the module fetched.
  await phone.choose("Challenges", "Record", "Back");
  await phone.expectScreen("challenges");
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });

  const { ready, longest } = await phone.item("The Daily").evaluate(async (button: HTMLElement) => {
    const html = document.documentElement;
    const shown = new Promise<void>((resolve) => {
      new MutationObserver(() => html.dataset.screen === "daily" && resolve()).observe(html, { attributes: true });
    });
    probe.frames = [];
    const start = performance.now();
    button.click();
    const press = performance.now() - start;
    await shown;
    return { ready: performance.now() - start, longest: Math.max(press, ...probe.frames) };
  });
  report("From choosing The Daily to its page", ready, "ms", { atMost: 1000 });
  report("  the longest script time of a frame", longest, "ms", { atMost: 100 });
});
