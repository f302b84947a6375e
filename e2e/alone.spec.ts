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
  await phone.expectText("put it on the green square");
  await build(phone);
  await phone.press("Left soft key");
  await phone.expectText("Choose the Goblin");
  await buy(phone, "Goblin", 2);
  await phone.expectText("choose Send Army");
  await sendArmy(phone);
  await phone.expectText("Towers fire by themselves");
  await finishBattle(phone);
  await phone.choose("Next Round", "Not Now");
  await phone.expectText("put half your cash into towers");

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
