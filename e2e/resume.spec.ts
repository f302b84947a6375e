// A match carries on after reloads and freezes, and keeps its seats meanwhile.
import { expect, type Phone, test } from "./support";
import { accept, build, buy, expectWinner, finalState, finishBattle, hostGame, hostLiveGame, sendArmy, setRules, SHORT, standing, startDuel, winMatch } from "./support/match";

const PHASES = ["invitation", "planning", "one ready", "battle", "one done", "summary", "result"] as const;
type Phase = (typeof PHASES)[number];
type Who = "host" | "guest" | "both";

const LINKED = /^(webrtc|relay)$/;

/** Plays two rounds, and in each phase reloads the phones that `who` names. */
async function playThroughReloads(host: Phone, newPhone: (url: string) => Promise<Phone>, who: (phase: Phase) => Who) {
  await setRules(host, { ...SHORT, Lives: 9, Money: 3000 });
  const invite = await hostGame(host);
  const guest = await newPhone(invite);
  const phones = [host, guest];
  const reload = async (phase: Phase, then?: (phone: Phone) => Promise<void>) => {
    const chosen = { host: [host], guest: [guest], both: phones }[who(phase)];
    await test.step(`reload ${who(phase)} at: ${phase}`, () =>
      Promise.all(chosen.map((phone) => phone.reload().then(() => then?.(phone)))),
    );
  };
  const expectScreens = async (hosts: string | RegExp, guests = hosts) => {
    await Promise.all([host.expectScreen(hosts), guest.expectScreen(guests)]);
    await Promise.all(phones.map((phone) => phone.expectData("link", "webrtc")));
  };

  await guest.expectScreen("invite");
  await reload("invitation");
  await expect(host.item("Invite link")).toHaveAttribute("href", invite);
  await accept(host, guest);

  await build(host);
  for (const phone of phones) await buy(phone, "Orc");
  const planned = await Promise.all(phones.map(standing));
  await reload("planning");
  await expectScreens(/^(defence|offence)$/);
  expect(await Promise.all(phones.map(standing))).toEqual(planned);

  await sendArmy(host);
  await reload("one ready");
  await expectScreens("waiting", /^(defence|offence)$/);
  await guest.expectText("is ready");

  // Choosing a tower holds the battle still, however long a reload takes.
  const pause = (phone: Phone) => phone.choose("Build");
  await sendArmy(guest);
  await Promise.all(phones.map(pause));
  await reload("battle", pause);
  await expectScreens("battle");

  await host.press("Right soft key");
  await host.choose("Skip");
  await host.expectScreen("waiting");
  const seen = await standing(host);
  await reload("one done", async (phone) => (phone === guest ? pause(guest) : undefined));
  await expectScreens("waiting", "battle");
  expect(await standing(host)).toEqual(seen);

  await guest.press("Right soft key");
  await finishBattle(host, guest);
  await reload("summary");
  await expectScreens("summary");

  for (const phone of phones) await phone.choose("Next Round");
  await buy(host, "Wolf", 12);
  for (const phone of phones) await sendArmy(phone);
  await finishBattle(host, guest);
  await reload("result");
  await expectScreens("result");
  await expectWinner(host, guest);
  expect(await finalState(host)).toEqual(await finalState(guest));
}

test("a duel outlives a reload in every phase, of one phone or both", async ({ phone, newPhone }) => {
  await playThroughReloads(phone, newPhone, (phase) => (["guest", "both", "host"] as const)[PHASES.indexOf(phase) % 3]);
});

for (const who of ["host", "guest", "both"] as const) {
  test(`a duel outlives a reload of ${who} in every phase @full`, async ({ phone, newPhone }) => {
    await playThroughReloads(phone, newPhone, () => who);
  });
}

test("a solo game outlives a closed tab, and a reload does not bring lives back", async ({ phone, server }) => {
  await phone.choose("New Game", "Single Player", "Easy");
  const untouched = await standing(phone);
  await build(phone);
  const planned = await standing(phone);
  await phone.page.goto("about:blank");
  await phone.open(server.url);
  expect(await standing(phone)).toEqual(planned);
  await phone.choose("Menu", "Undo");
  expect(await standing(phone)).toEqual(untouched);

  await phone.choose("Ready", "Speed", "Speed");
  await expect.poll(() => standing(phone)).not.toEqual(untouched);
  const lives = async () => parseInt((await standing(phone)).slice("Lives ".length));
  const seen = await lives();
  await phone.reload();
  await phone.expectScreen(/^(battle|summary)$/);
  expect(await lives()).toBeLessThanOrEqual(seen);
});

test("a frozen page shows as Reconnecting, and plays on when it thaws", async ({ newPhone, server }) => {
  const [host, guest] = await startDuel(newPhone, server.url, SHORT, hostLiveGame);
  await buy(guest);
  const thaw = await freeze(guest);
  await sendArmy(host);
  await host.expectText("You can claim the win in");
  await thaw();
  await guest.expectText("is ready");
  await expect(host.mirror).not.toContainText("Reconnecting");
  await sendArmy(guest);
  await finishBattle(host, guest);
  await expectWinner(guest, host);
});

/** Stops every script and timer of the page, as a phone does to an app in the background. */
async function freeze(phone: Phone): Promise<() => Promise<unknown>> {
  const session = await phone.page.context().newCDPSession(phone.page);
  await session.send("Debugger.enable");
  await session.send("Debugger.pause");
  return () => session.send("Debugger.disable");
}

test("a stranger with the invite cannot take the seat of a guest who is away", async ({ phone: host, newPhone }) => {
  await setRules(host);
  const invite = await hostLiveGame(host);
  const guest = await newPhone(invite);
  await accept(host, guest);
  await guest.page.goto("about:blank");
  await host.expectText("Reconnecting");

  const stranger = await newPhone(invite);
  await stranger.expectScreen("watching");
  expect(await stranger.data("link")).toBeNull();

  // The guest comes back the way a player would: by the link in the chat.
  await guest.open(invite);
  await guest.expectData("link", LINKED);
  await winMatch(guest, host);
});

test("after two minutes the win can be claimed, and the absent player is told @full", async ({ newPhone, server }) => {
  test.slow();
  const [host, guest] = await startDuel(newPhone, server.url, SHORT, hostLiveGame);
  await guest.choose("Menu", "Exit", "Save for Later");
  await host.expectText("You can wait, or claim the win", 180_000);
  await host.choose("Menu", "Claim the Win");
  await host.expectText("Victory!");
  await guest.expectText("the match has ended");
  await host.page.close();
  await guest.choose("Continue");
  await guest.expectText("You were away too long");
});
