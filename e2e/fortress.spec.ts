// A match's defence goes to a friend in a link, and their attack on it comes back in another.
import { expect, type Phone, test } from "./support";
import { build, buy, sendArmy } from "./support/match";
import { startSolo } from "./support/solo";

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** From the fortress's page to the score. */
async function attack(phone: Phone, race: string, amount: number): Promise<void> {
  await phone.choose("Play");
  await buy(phone, race, amount);
  await sendArmy(phone, "battle");
  await phone.item("Skip").or(phone.page.locator('html[data-screen="score"]')).first().dispatchEvent("click");
  await phone.expectScreen("score", 60_000);
}

async function share(phone: Phone): Promise<{ text: string; url: string }> {
  await phone.choose("Share");
  await phone.expectText("Link copied");
  const [text, url] = (await phone.page.evaluate(() => navigator.clipboard.readText())).split("\n");
  return { text, url };
}

test("a fortress is sent to a friend, who breaks it and answers", { tag: "@full" }, async ({ newPhone, staticSite }) => {
  const owner = await newPhone(staticSite.url, CLIPBOARD);
  await startSolo(owner);
  await owner.choose("Skip Tutorial");
  await build(owner);
  await owner.choose("Menu", "Exit", "Resign", "Share", "Break My Fortress");
  await owner.expectText("Attack it yourself", 60_000);
  await attack(owner, "Goblin", 1);
  await owner.expectText("Defeat");
  const challenge = await share(owner);
  expect(challenge.text).toContain("break my fortress");

  const friend = await newPhone(challenge.url, CLIPBOARD);
  await friend.expectText("Friend (claims: First try): Lost");
  await friend.reload();
  await friend.expectScreen("fortress");
  await attack(friend, "Goblin", 8);
  await friend.expectText(/You beat your friend by \d+!/);
  const answer = await share(friend);
  const [, points] = /My best attack scored (\d+)/.exec(answer.text)!;

  await owner.open(answer.url);
  await owner.expectText("Your fortress");
  await owner.expectText(`Friend (claims: First try): ${points}`);
  await owner.choose("Watch", "Friend");
  await owner.expectScreen("replay");
});
