// A Daily's score goes from one phone to another in a link, and is beaten there.
import { execFileSync } from "node:child_process";
import { expect, type Phone, STB, test } from "./support";
import { digits, sendArmy } from "./support/match";

/** An attack of one round. */
const DATE = "2027-01-12";
/** It is the 12th in Helsinki, and still the 11th in Los Angeles. */
const NOW = new Date("2027-01-12T05:00:00Z");

interface Buy {
  race: string;
  count: number;
  route: { entry: number; destination: number };
}

function daily(args: string[], input?: string) {
  return JSON.parse(execFileSync(STB, ["daily", "--json", ...args], { input, encoding: "utf8" }));
}

async function buy(phone: Phone, { race, count, route }: Buy): Promise<void> {
  await phone.choose(race);
  for (const [field, value] of Object.entries({ Entry: route.entry + 1, Destination: route.destination + 1, Amount: count })) {
    await phone.choose(field);
    await phone.press(...digits(value), "OK");
  }
  await phone.choose("Purchase");
  await phone.expectText(`Bought ${count} × ${race}`);
}

async function attack(phone: Phone, army: Buy[]): Promise<void> {
  for (const row of army) await buy(phone, row);
  await sendArmy(phone, /^(battle|score)$/);
  await phone.item("Skip").or(phone.page.locator('html[data-screen="score"]')).first().dispatchEvent("click");
  await phone.expectScreen("score", 60_000);
}

async function share(phone: Phone): Promise<string> {
  await phone.choose("Share");
  await phone.expectText("Link copied");
  return phone.clipboard();
}

test("a Daily is shared, and beaten on a phone where it is still yesterday", async ({ newPhone, staticSite }) => {
  const { par, plans } = daily(["--date", DATE]);
  const army: Buy[] = plans[0].flatMap((command: { Buy?: Buy }) => command.Buy ?? []);
  const phoneIn = async (timezoneId: string, url: string) => {
    const phone = await newPhone(undefined, { timezoneId, permissions: ["clipboard-read", "clipboard-write"] });
    await phone.page.clock.setFixedTime(NOW);
    return phone.open(url);
  };

  const sender = await phoneIn("Europe/Helsinki", staticSite.url);
  await sender.choose("Challenges", "The Daily");
  await sender.expectText("12 January 2027");
  // The browser's search comes to what the native one does.
  await sender.expectText(`Par: ${par}`);
  await sender.choose("Play");
  await attack(sender, [{ ...army[0], count: 1 }]);
  const message = await share(sender);
  const { score } = daily(["--check", "-"], message);
  expect(message).toContain("Tower Battles Daily, 12 January 2027");

  const friend = await phoneIn("America/Los_Angeles", `${message.split("\n")[1]}).`);
  await friend.expectText(`Friend (claims: First try): Lost, ${score}`);
  await friend.reload();
  await friend.choose("Calendar");
  expect(await friend.value("11 January 2027")).toBe("Today");
  await friend.choose("Back", "Watch");
  await friend.expectText("Play a try to its end first");
  await friend.choose("Play");
  await attack(friend, army);
  await friend.expectText(/You beat your friend by \d+!/);
  await friend.screenshot("daily-beaten");
  expect(daily(["--check", "-"], await share(friend))).toMatchObject({ date: DATE, won: true });
  await friend.choose("Watch", "Friend");
  await friend.expectScreen("replay");
});
