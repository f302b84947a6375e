// The game without its picture.
import AxeBuilder from "@axe-core/playwright";
import { expect, type Phone, test } from "./support";
import { Listener } from "./support/listener";
import { hostGame, setRules, SHORT } from "./support/match";
import { startSolo } from "./support/solo";

async function expectNoViolations(phone: Phone): Promise<void> {
  const { violations } = await new AxeBuilder({ page: phone.page }).analyze();
  const found = violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(" ")}`);
  expect.soft(found, `on ${await phone.data("screen")}`).toEqual([]);
}

test("Tab reaches every item and key, and then leaves the page", async ({ phone }) => {
  const names = await phone.page.getByRole("button").evaluateAll((all) => all.map((one) => one.ariaLabel ?? one.textContent));
  expect(names).toEqual(expect.arrayContaining(["New Game", "Settings", "OK", "Left soft key"]));
  const focused = () =>
    phone.page.evaluate(() => {
      const active = document.activeElement!;
      return active === document.body ? "outside" : (active.ariaLabel ?? active.textContent);
    });
  for (const name of [...names, "outside"]) {
    await phone.page.keyboard.press("Tab");
    expect(await focused()).toBe(name);
  }
});

test("the focus follows the cursor, and survives a change of screen", async ({ phone }) => {
  const focused = phone.mirror.locator(":focus");
  await phone.item("New Game").press("Enter");
  await phone.expectScreen("new-game");
  await expect(focused).toHaveAttribute("aria-current");
  const first = await focused.textContent();
  await phone.page.keyboard.press("ArrowDown");
  await expect(focused).toHaveAttribute("aria-current");
  await expect(focused).not.toHaveText(first!);
});

test("a whole duel can be played by ear", async ({ phone, newPhone }) => {
  const player = await Listener.on(phone);
  await player.activate("Settings");
  await player.hears(/Sound On/);
  await player.activate("Lives");
  await player.press("1", "OK");
  await player.hears(/Lives 1\b/);
  await player.activate("Offence/Defence Spend Balance");
  await player.press("1", "0", "0", "OK");
  await player.activate("Back", "New Game", "Host Game");
  const rival = await newPhone((await phone.item("Invite link").getAttribute("href"))!);
  await rival.choose("Accept");
  await player.hears(/Defence/);

  await player.press("Right");
  await player.hears(/Cannon \$\d+/);
  await player.activate("Sell");
  await player.hears(/You have no towers yet/);
  await player.activate("Arrow Tower");
  await player.hears(/Region 5 of 9/);
  await player.activate(/^Region/);
  await player.hears(/Column \d+, row \d+: free, beside the road/);
  await player.activate(/^Column/);
  await player.hears(/Built: Arrow Tower/);
  await player.activate(/^Column/);
  await player.hears(/There is a tower there already/);
  await player.activate("Upgrade", /^Region/);
  await player.hears(/Column \d+, row \d+: Arrow Tower Lv 1/);
  await player.activate(/^Column/, "Upgrade");
  await player.hears(/Upgraded: Arrow Tower Lv 2/);

  // A round with no attackers, and then one that the rival's empty field cannot survive.
  await player.activate("Menu", "Offence", "Send Army", "Send Army");
  await player.hears(/Waiting/);
  await rival.choose("Menu", "Offence", "Send Army", "Send Army");
  await player.hears(/Round 1 is over/);
  await player.hears(/0 got into your fortress, and 0 into theirs/);
  await rival.choose("Next Round", "Menu", "Offence", "Send Army", "Send Army");
  await player.activate("Next Round");
  await player.hears(/Take a Card/);
  await player.activate("Menu", "Offence", "Wolf", "Amount: more");
  await player.hears(/Amount.* 2/);
  await player.activate("Purchase");
  await player.hears(/Bought 2 × Wolf/);
  await player.activate("Send Army", "Send Army");
  await rival.choose("Skip");
  await player.activate("Skip");
  await player.hears(/Victory! The opponent's fortress has fallen/);
});

test("axe finds nothing in the menus, on the number pad or in a match", async ({ phone }) => {
  await expectNoViolations(phone);
  for (const path of [["Settings", "Lives"], ["Back", "Back", "New Game", "Join Game"], ["Back", "New Game", "Host Game"]]) {
    await phone.choose(...path);
    await expectNoViolations(phone);
  }
  await phone.choose("Back");
  await startSolo(phone);
  await expectNoViolations(phone);
});

test("axe finds nothing on any other kind of screen @full", async ({ phone, newPhone }) => {
  const tour = async (on: Phone, ...stops: (string | RegExp)[][]) => {
    for (const path of stops) {
      await on.choose(...path);
      await expectNoViolations(on);
    }
  };
  await tour(phone, ["Help"], ["Back", "Install"], ["Back", "Quit"], ["Switch On", "New Game"]);
  await phone.choose("Back");
  await setRules(phone, { ...SHORT, Lives: 9 });
  const guest = await newPhone(await hostGame(phone));
  await guest.expectScreen("invite");
  await tour(guest, [], ["Accept", "Arrow Tower"], [/^Region/], [/^Column/, "Upgrade", /^Region/, /^Column/]);
  await tour(guest, ["Back", "Menu"], ["Offence"], ["Orc"], ["Purchase", "Send Army"], ["Send Army"]);
  await tour(phone, ["Menu", "Offence", "Send Army", "Send Army", "Build"]);
  await phone.choose("Back", "Skip");
  await guest.choose("Skip");
  await guest.expectScreen("summary");
  await tour(guest, [], ["Menu", "Exit"]);
  await guest.choose("Resign");
  await phone.expectScreen("result");
  await tour(phone, [], ["Last Round"], ["Back", "Watch Replay", "Pause"]);

  await tour(guest, ["Main Menu", "Extras", "Replays"]);
  for (const [game, screen] of [["Mine Clearer", /^mines/], ["Bot Killer", /^bots/]] as const) {
    await guest.reload();
    await guest.choose("Extras", game);
    await guest.expectScreen(screen);
    await expectNoViolations(guest);
    await guest.press("OK", "OK");
    await expectNoViolations(guest);
  }
  await (await guest.page.context().newPage()).goto(guest.page.url());
  await guest.expectScreen("elsewhere");
  await expectNoViolations(guest);
});

test("axe finds nothing among the challenges, in the map editor or in My Games @full", async ({ phone }) => {
  const paths: (string | RegExp)[][] = [
    ["Challenges", "Campaign"],
    ["Challenges", "Campaign", /First Watch/],
    ["Challenges", "The Daily", "Calendar"],
    ["Challenges", "Record"],
    ["Extras", "Map Editor"],
    ["Extras", "Map Editor", /^New Map/],
    ["Settings", "Nickname and Crest"],
    ["New Game", "Quick Match"],
  ];
  for (const path of paths) {
    await phone.choose(...path);
    await expectNoViolations(phone);
    await phone.reload();
  }
  await hostGame(phone);
  await phone.choose("Back", "My Games");
  await expectNoViolations(phone);
});
