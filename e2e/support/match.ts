// The steps of a match, taken through the mirror as a screen reader would take them.
import { expect } from "@playwright/test";
import type { Key, Phone } from "./phone";

type Rules = Record<string, number>;

/** One attacker decides the match, and nobody has to build a tower first. */
export const SHORT: Rules = { Lives: 1, "Offence/Defence Spend Balance": 100 };

export const digits = (value: number) => [...String(value)] as Key[];

/** From the main menu and back to it. */
export async function setRules(phone: Phone, rules: Rules = SHORT): Promise<void> {
  await phone.choose("Settings");
  for (const [name, value] of Object.entries(rules)) {
    await phone.choose(name);
    await phone.press(...digits(value), "OK");
  }
  await phone.choose("Back");
  await phone.expectScreen("main");
}

/** From the main menu to the lobby. Returns the invite link. */
export async function hostGame(phone: Phone): Promise<string> {
  await phone.choose("New Game", "Host Game");
  return (await phone.item("Invite link").getAttribute("href"))!;
}

/** Like `hostGame`, at the pace Live. */
export async function hostLiveGame(phone: Phone): Promise<string> {
  await hostGame(phone);
  await phone.choose("Pace: Any Time");
  await phone.expectText("Live: two minutes");
  return (await phone.item("Invite link").getAttribute("href"))!;
}

/** Waits until each phone has the other in touch, however the duel began. */
export async function expectTogether(...phones: Phone[]): Promise<void> {
  for (const phone of phones) {
    await phone.expectData("link", /^(webrtc|relay|bluetooth)$/, 60_000);
    await expect(phone.mirror).not.toContainText(/is away|Reconnecting/);
  }
}

/** Once the guest has the invitation, by whatever means. */
export async function accept(host: Phone, guest: Phone): Promise<void> {
  await guest.expectScreen("invite");
  await guest.choose("Accept");
  await Promise.all([host, guest].map((phone) => phone.expectScreen("defence")));
  await expectTogether(host, guest);
}

/** Two new phones at the start of a match, paired by the invite link. */
export async function startDuel(
  newPhone: (url: string) => Promise<Phone>,
  url: string,
  rules: Rules = SHORT,
  invite = hostGame,
): Promise<[host: Phone, guest: Phone]> {
  const host = await newPhone(url);
  await setRules(host, rules);
  const guest = await newPhone(await invite(host));
  await accept(host, guest);
  return [host, guest];
}

/** Builds beside the road, near the cursor, and puts the tool down. */
export async function build(phone: Phone, tower = "Arrow Tower"): Promise<void> {
  await phone.choose(tower, /^Region/, /^Column/);
  await phone.expectText(`Built: ${tower}`);
  await phone.press("Right soft key", "Right soft key");
}

async function openOffence(phone: Phone): Promise<void> {
  await phone.expectScreen(/^(defence|offence)$/);
  if ((await phone.data("screen")) === "defence") await phone.choose("Menu", "Offence");
}

export async function buy(phone: Phone, race = "Wolf", amount = 1): Promise<void> {
  await openOffence(phone);
  await phone.choose(race);
  if (amount > 1) {
    await phone.choose("Amount");
    await phone.press(...digits(amount), "OK");
  }
  await phone.choose("Purchase");
  await phone.expectText(`Bought ${amount} × ${race}`);
}

export async function sendArmy(phone: Phone, next: string | RegExp = /^(waiting|battle|summary|result)$/): Promise<void> {
  await openOffence(phone);
  await phone.choose("Send Army");
  await phone.expectScreen("army");
  await phone.choose("Send Army");
  await phone.expectScreen(next);
}

/** Skips the battle on each phone, unless it is over already, and waits for the round's end. */
export async function finishBattle(...phones: Phone[]): Promise<void> {
  await Promise.all(
    phones.map(async (phone) => {
      const over = phone.page.locator('html[data-screen="summary"], html[data-screen="result"]');
      await phone.item("Skip").or(over).first().dispatchEvent("click");
      await phone.expectScreen(/^(summary|result)$/, 60_000);
    }),
  );
}

/** Sends what each phone has bought, and goes on to the next round's planning. */
export async function playRound(...phones: Phone[]): Promise<void> {
  const round = Number(await phones[0].data("round"));
  for (const phone of phones) await sendArmy(phone);
  await finishBattle(...phones);
  for (const phone of phones) await phone.choose("Next Round");
  await Promise.all(phones.map((phone) => phone.expectData("round", String(round + 1))));
}

export async function expectWinner(winner: Phone, loser: Phone): Promise<void> {
  await Promise.all([winner.expectScreen("result"), loser.expectScreen("result")]);
  await winner.expectText("Victory!");
  await loser.expectText("Defeat");
}

/** From planning, under the SHORT rules: a wolf runs into a fortress that has no towers. */
export async function winMatch(winner: Phone, loser: Phone): Promise<void> {
  await buy(winner);
  await sendArmy(winner);
  await sendArmy(loser);
  await finishBattle(winner, loser);
  await expectWinner(winner, loser);
}

/** Lives and money, as the top bar has them. */
export async function standing(phone: Phone): Promise<string> {
  return /Lives \d+, .*?defence \d+/.exec((await phone.mirror.textContent())!)![0];
}

/** The hash of the match that a replay or a live view shows. */
export async function stateHash(phone: Phone): Promise<string> {
  await phone.expectText("State ");
  return /State [0-9a-f]{16}/.exec((await phone.mirror.textContent())!)![0];
}

/** The hash of the whole match, from its result screen. */
export async function finalState(phone: Phone): Promise<string> {
  await phone.choose("Watch Replay");
  await phone.expectScreen("replay");
  return stateHash(phone);
}
