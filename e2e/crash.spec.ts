// A browser that is killed, with its profile on a real disk, loses nothing of a duel.
import { chromium } from "@playwright/test";
import { expect, launchOptions, Phone, PHONE, test } from "./support";
import { accept, build, buy, expectWinner, finishBattle, hostGame, sendArmy, setRules, SHORT, standing } from "./support/match";
import { written } from "./support/storage";

async function launch(url: string): Promise<Phone> {
  const context = await chromium.launchPersistentContext(test.info().outputPath("profile"), { ...PHONE, ...launchOptions() });
  return new Phone(context.pages()[0]).open(url);
}

async function crash({ page, errors }: Phone): Promise<void> {
  expect(errors).toEqual([]);
  const gone = page.context().waitForEvent("close");
  const devtools = await page.context().newCDPSession(page);
  // It never answers.
  devtools.send("Browser.crash").catch(() => {});
  await gone;
}

test("a duel outlives a killed browser in every phase", async ({ newPhone, server: { url } }) => {
  test.slow();
  let host = await launch(url);
  const crashAt = async (phase: string, screen: string | RegExp) => {
    await test.step(`crash at: ${phase}`, async () => {
      await crash(host);
      host = await launch(url);
      await host.expectScreen(screen);
    });
  };
  try {
    await setRules(host, { ...SHORT, Lives: 3, Money: 3000 });
    const invite = await hostGame(host);
    await written(host);
    await crashAt("lobby", "lobby");
    const guest = await newPhone(invite);
    await accept(host, guest);

    await build(host);
    for (const phone of [host, guest]) await buy(phone, "Orc");
    const planned = await standing(host);
    await written(host);
    await crashAt("planning", /^(defence|offence)$/);
    expect(await standing(host)).toEqual(planned);

    // From here on nothing waits for the disk: what the guest has seen must already be on it.
    await sendArmy(host);
    await guest.expectText("is ready");
    await crashAt("one ready", "waiting");

    // Choosing a tower holds the guest's battle still.
    await sendArmy(guest);
    await guest.expectScreen("battle");
    await guest.choose("Build");
    await crashAt("battle", "battle");

    await host.choose("Skip");
    await host.expectScreen("waiting");
    await crashAt("one done", /^(battle|waiting)$/);

    await guest.press("Right soft key");
    await finishBattle(host, guest);
    await crashAt("summary", "summary");

    for (const phone of [host, guest]) await phone.choose("Next Round");
    await buy(host, "Wolf", 8);
    for (const phone of [host, guest]) await sendArmy(phone);
    await finishBattle(host, guest);
    await crashAt("result", "result");
    await expectWinner(host, guest);
  } finally {
    await host.page.context().close();
  }
});
