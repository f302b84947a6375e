// The games that need no second phone.
import { expect, type Phone, test } from "./support";
import { build, buy, finishBattle, sendArmy, setRules } from "./support/match";

async function playToTheEnd(phone: Phone, startRound: () => Promise<void>) {
  for (;;) {
    await startRound();
    await finishBattle(phone);
    if ((await phone.data("screen")) === "result") return;
    await phone.choose("Next Round");
  }
}

test("the tutorial leads through a round against the computer, which then wins", async ({ phone }) => {
  await setRules(phone, { Lives: 40 });
  await phone.choose("New Game", "Versus Computer", "Hard");
  await phone.expectText("Choose a tower");
  await phone.press("OK", "OK");
  await phone.expectText("Put it beside the road");
  await phone.press("OK");
  await phone.expectText("press Offence");
  await phone.press("Left soft key");
  await phone.expectText("Choose a race");
  await buy(phone, "Goblin", 5);
  await phone.expectText("choose Send Army");
  await sendArmy(phone);
  await phone.expectText("Towers fire by themselves");
  await finishBattle(phone);
  await phone.expectText("You are ready!");
  await phone.choose("Next Round");
  await expect(phone.item("Skip Tutorial")).toHaveCount(0);

  await playToTheEnd(phone, () => sendArmy(phone));
  await phone.expectText("Your fortress has fallen.");
});

test("a solo game is won, and the result is kept", async ({ phone }) => {
  test.slow();
  await setRules(phone, { Lives: 99, Money: 5000 });
  await phone.choose("New Game", "Single Player", "Easy", "Skip Tutorial");
  await phone.expectText("Next wave");
  for (let towers = 0; towers < 5; towers++) await build(phone, "Sniper");
  await playToTheEnd(phone, () => phone.choose("Ready"));
  await phone.expectText("You outlasted every wave.");

  await phone.choose("Main Menu");
  await phone.reload();
  await phone.choose("New Game", "Single Player");
  expect(await phone.value("Easy")).toContain("Won with");
});
