// However a live duel ends early, both phones and the shared replay name the same result.
import type { Phone } from "./support";
import { test } from "./support/cluster";
import { accept, buy, expectWinner, finalState, hostGame, hostLiveGame, sendArmy, setRules, SHORT, startDuel } from "./support/match";
import { expect, expectLink } from "./support/pairing";
import { leavePage } from "./support/storage";

const CAN_CLAIM = "You can wait, or claim the win";
const WAS_AWAY = "No claim: you were away too.";
const FORFEITED = "You were away too long, and the opponent claimed the win.";
const LONG_BATTLE = { ...SHORT, Lives: 99, Money: 3000 };

/** The game takes a leap of more than three seconds for sleep, which earns no claim. */
const STEP_MS = 2000;

/** Opens the game with a clock that the test can hurry. */
async function openWithClock(phone: Phone, url: string): Promise<Phone> {
  await phone.page.clock.install();
  return phone.open(url);
}

async function step(phones: Phone[]): Promise<void> {
  await Promise.all(phones.map((phone) => phone.page.clock.fastForward(STEP_MS)));
}

/** Hurries the phones' clocks together until `watcher` shows the text. */
async function hurryUntil(watcher: Phone, text: string, phones = [watcher]): Promise<void> {
  const look = () => step(phones).then(() => watcher.mirror.textContent());
  await expect.poll(look, { intervals: [50], timeout: 90_000 }).toContain(text);
}

/** Lets the two minutes of a claim go by, with some to spare, and finds none on offer. */
async function expectNoClaim(phone: Phone, reason: string): Promise<void> {
  for (let time = 0; time < 130_000; time += STEP_MS) await step([phone]);
  await hurryUntil(phone, reason);
  await phone.choose("Menu");
  await expect(phone.item("Cannot Claim Now")).toBeAttached();
  await expect(phone.item("Claim the Win")).toHaveCount(0);
  await phone.choose("Back");
}

/** From the main menu: the list of replays has this verdict and no other. */
async function expectKept(phone: Phone, verdict: "Won" | "Lost" | "Draw"): Promise<void> {
  await phone.choose("Extras", "Replays");
  await expect.poll(async () => (await phone.mirror.textContent())!.match(/(Won|Lost|Draw)\b/g)).toEqual([verdict]);
}

async function beginBattle(...phones: Phone[]): Promise<void> {
  for (const phone of phones) await buy(phone, "Orc", 8);
  for (const phone of phones) await sendArmy(phone);
  await Promise.all(phones.map((phone) => phone.expectScreen("battle")));
}

test("after a resignation in battle the two replays have the same state @full", async ({ newPhone, server }) => {
  const [host, guest] = await startDuel(newPhone, server.url, LONG_BATTLE, hostLiveGame);
  await beginBattle(host, guest);
  // Choosing a tower holds one field still, while the other is played to its end.
  await host.choose("Build");
  await guest.choose("Skip");
  await guest.expectScreen("waiting");
  await host.press("Right soft key");
  await host.expectScreen("battle");
  await host.choose("Menu", "Exit", "Resign");
  await expectWinner(guest, host);
  expect(await finalState(host)).toBe(await finalState(guest));
});

test("a page that stays hidden in battle counts as away, and the win can be claimed @full", async ({ newPhone, server }) => {
  const open = async (url: string) => openWithClock(await newPhone(), url);
  const [host, guest] = await startDuel(open, server.url, LONG_BATTLE, hostLiveGame);
  await beginBattle(host, guest);
  await guest.setHidden(true);
  await host.choose("Skip");
  await host.expectScreen("waiting");
  await hurryUntil(host, CAN_CLAIM, [host, guest]);
  await host.choose("Menu", "Claim the Win");
  await guest.setHidden(false);
  await expectWinner(host, guest);
  await guest.expectText(FORFEITED);
});

test("the phone that is itself offline is not offered the win @full", async ({ newPhone, server, noDirectPath }) => {
  const host = await openWithClock(await newPhone(), server.url);
  const guest = await openWithClock(await newPhone(undefined, { browser: noDirectPath }), await hostLiveGame(host));
  await accept(host, guest);
  await expectLink("relay", host, guest);

  await guest.page.context().setOffline(true);
  await expectNoClaim(guest, "No claim: no server answers you.");
  await hurryUntil(host, CAN_CLAIM);
  await host.choose("Menu", "Claim the Win");
  await guest.page.context().setOffline(false);
  await expectWinner(host, guest);
});

test.describe("with no mailbox to carry the news", () => {
  test.use({ keepsMail: false });

  test("one who returns after the other has claimed and left cannot claim too @full", async ({ newPhone, server }) => {
    const open = async (url: string) => openWithClock(await newPhone(), url);
    const [host, guest] = await startDuel(open, server.url);
    await leavePage(guest);
    await hurryUntil(host, CAN_CLAIM);
    await host.choose("Menu", "Claim the Win");
    await host.expectText("Victory!");
    await host.choose("Main Menu");
    await leavePage(host);

    await guest.page.clock.setSystemTime(await host.page.evaluate(() => Date.now()));
    await guest.open(server.url);
    await expectNoClaim(guest, WAS_AWAY);

    await host.open(server.url);
    await guest.expectText(FORFEITED);
    await guest.choose("Main Menu");
    await expectKept(host, "Won");
    await expectKept(guest, "Lost");
  });

  test("crossed claims are a draw, on both phones and from the replay's link @full", async ({
    newPhone,
    startServer,
    balance,
    noDirectPath,
  }) => {
    // Without the first server, each phone has one of its own and finds the other gone.
    const [first, hosts, guests] = [await startServer(), await startServer(), await startServer()];
    const [hostSite, guestSite] = [await balance(first, hosts), await balance(first, guests, hosts)];
    const permissions = ["clipboard-read", "clipboard-write"];
    const host = await openWithClock(await newPhone(undefined, { permissions }), hostSite);
    await setRules(host);
    const invite = (await hostGame(host)).replace(hostSite, guestSite);
    const guest = await openWithClock(await newPhone(undefined, { browser: noDirectPath }), invite);
    await accept(host, guest);
    const phones = [host, guest];
    await expectLink("relay", ...phones);

    await first.kill();
    for (const phone of phones) await hurryUntil(phone, CAN_CLAIM, phones);
    for (const phone of phones) {
      await phone.choose("Menu", "Claim the Win");
      await phone.expectText("Victory!");
    }
    await guests.kill();
    for (const phone of phones) await phone.expectText("Draw");
    await guest.choose("Main Menu");
    await expectKept(guest, "Draw");

    await host.choose("Watch Replay", "Menu");
    await host.tapItem("Copy Link");
    await host.expectText("Link copied");
    const friend = await newPhone(await host.clipboard());
    await friend.expectText(/The End\s*Draw/);
  });

  test("a resignation reaches a phone that was out of reach for a moment @full", async ({ phone: host, newPhone, noDirectPath }) => {
    const guest = await newPhone(await hostGame(host), { browser: noDirectPath });
    await accept(host, guest);
    await expectLink("relay", host, guest);

    await guest.page.context().setOffline(true);
    await guest.expectData("link", "none");
    await host.choose("Menu", "Exit", "Resign", "Main Menu");
    await host.expectScreen("main");
    await guest.expectScreen("defence");
    await guest.page.context().setOffline(false);
    await guest.expectText("The opponent resigned.");
    await guest.expectText("Victory!");
  });
});
