// Quick Match: strangers who meet through the server's queue.
import { Phone } from "./support";
import { test } from "./support/cluster";
import { build, buy, expectWinner, finishBattle, playRound, sendArmy, standing } from "./support/match";
import { expect, expectLink } from "./support/pairing";
import type { Key } from "./support/phone";

async function search(phone: Phone): Promise<void> {
  await phone.choose("New Game", "Quick Match");
}

async function acceptBoth(...phones: Phone[]): Promise<void> {
  await Promise.all(phones.map((phone) => phone.expectScreen("invite")));
  await Promise.all(phones.map((phone) => phone.choose("Accept")));
  await Promise.all(phones.map((phone) => phone.expectScreen("defence")));
  await expectLink("relay", ...phones);
}

async function meet(...phones: Phone[]): Promise<void> {
  for (const phone of phones) await search(phone);
  await acceptBoth(...phones);
}

const thrice = (key: Key): Key[] => [key, key, key];

/** To a corner of the middle region, and from there over each of its 4×4 cells. */
const SWEEP: Key[] = [
  ...thrice("Up"), ...thrice("Left"),
  ...thrice("Right"), "Down", ...thrice("Left"), "Down", ...thrice("Right"), "Down", ...thrice("Left"),
];

/** The map is random, and the cursor starts on a free cell only while the region has one beside the road. */
async function buildCannon(phone: Phone): Promise<void> {
  await phone.choose("Cannon", /^Region/);
  await phone.item(/^Column/).first().waitFor({ state: "attached" });
  const free = phone.item(/^Column.*: free/);
  for (let step = 0; !(await free.count()); step++) {
    expect(step, "there should be a free cell").toBeLessThan(SWEEP.length);
    await phone.press(SWEEP[step]);
  }
  await phone.choose(/^Column.*: free/);
  await phone.expectText("Built: Cannon");
  await phone.press("Right soft key", "Right soft key");
}

/** Under the default rules, against a fortress that has no towers. */
async function playToTheEnd(winner: Phone, loser: Phone): Promise<void> {
  for (let round = 1; ; round++) {
    expect(round, "the fortress should have fallen").toBeLessThan(9);
    await buildCannon(winner);
    await buy(winner, "Wolf", 7);
    await sendArmy(winner);
    await sendArmy(loser);
    await finishBattle(winner, loser);
    if ((await winner.data("screen")) === "result") return expectWinner(winner, loser);
    for (const phone of [winner, loser]) await phone.choose("Next Round");
    await Promise.all([winner, loser].map((phone) => phone.expectScreen("defence")));
  }
}

/** Counts the peer connections that a phone makes, across reloads. Call it before the game opens. */
async function countPeerConnections(phone: Phone): Promise<() => number> {
  let count = 0;
  await phone.page.exposeFunction("notePeerConnection", () => count++);
  await phone.page.addInitScript(() => {
    window.RTCPeerConnection = new Proxy(RTCPeerConnection, {
      construct(target, args) {
        Reflect.get(window, "notePeerConnection")();
        return Reflect.construct(target, args);
      },
    });
  });
  return () => count;
}

test("two strangers meet, fight a round, and agree to be rivals", async ({ phone: one, newPhone, server }) => {
  const other = await newPhone(server.url);
  await meet(one, other);
  await playRound(one, other);
  await other.choose("Menu", "Exit", "Resign");
  await expectWinner(one, other);
  await other.choose("Add Rival");
  await one.expectText("They would keep you as a rival.");
  await one.choose("Add Rival");
  for (const phone of [one, other]) await phone.expectText("You are rivals now.");
});

test("two strangers meet and finish a match by the relay alone, even after a reload @full", async ({
  newPhone,
  startServer,
}) => {
  const server = await startServer(["--stun", "stun:127.0.0.1:3478"]);
  const phones = [await newPhone(), await newPhone()];
  const counts = await Promise.all(phones.map(countPeerConnections));
  await Promise.all(phones.map((phone) => phone.open(server.url)));
  await meet(...phones);
  await phones[0].reload();
  await expectLink("relay", ...phones);
  await playToTheEnd(phones[0], phones[1]);
  expect(counts.map((count) => count())).toEqual([0, 0]);
});

test("the count of peer connections does notice a duel between friends @full", async ({ newPhone, server }) => {
  const [host, guest] = [await newPhone(), await newPhone()];
  const count = await countPeerConnections(host);
  await host.open(server.url);
  await host.choose("New Game", "Host Game");
  await guest.open((await host.item("Invite link").getAttribute("href"))!);
  await guest.choose("Accept");
  await expect.poll(count).toBeGreaterThan(0);
});

test("strangers on two servers meet, outlast one of them, and finish @full", async ({
  newPhone,
  startServer,
  nats,
  balance,
}) => {
  const [a, b] = [await startServer(["--nats", nats]), await startServer(["--nats", nats])];
  const [one, other] = [await newPhone(await balance(a, b)), await newPhone(b.url)];
  await meet(one, other);
  await sendArmy(one);
  await sendArmy(other);
  await finishBattle(one, other);
  await a.kill();
  for (const phone of [one, other]) await phone.choose("Next Round");
  await Promise.all([one, other].map((phone) => phone.expectScreen("defence")));
  await playToTheEnd(one, other);
});

test("a waiting player is back in the queue after a restart of the server @full", async ({
  phone,
  newPhone,
  server,
}) => {
  await search(phone);
  await phone.expectText("1 player is waiting");
  await server.kill();
  await phone.expectText("No server answers");
  await server.restart();
  const other = await newPhone(server.url);
  await search(other);
  await acceptBoth(phone, other);
});

test("one declines, and the other plays on against the computer until the next comes @full", async ({
  phone: keen,
  newPhone,
  server,
}) => {
  const [shy, third] = [await newPhone(server.url), await newPhone(server.url)];
  await search(keen);
  await keen.expectText("1 player is waiting");
  await keen.choose("Versus Computer", "Easy");
  await build(keen);
  const before = await standing(keen);

  await search(shy);
  await keen.choose("Accept");
  await shy.choose("Decline");
  await shy.expectScreen("main");
  await keen.expectScreen("defence");
  expect(await standing(keen)).toBe(before);

  await search(third);
  await acceptBoth(keen, third);
  await keen.choose("Menu", "Exit", "Resign");
  await expectWinner(third, keen);
  await keen.choose("Main Menu", "Continue");
  await keen.expectScreen("defence");
  expect(await standing(keen)).toBe(before);
});

test("an extra game steps aside for an offer, and comes back @full", async ({ phone, newPhone, server }) => {
  const other = await newPhone(server.url);
  await search(phone);
  await phone.choose("Mine Clearer");
  await phone.expectScreen(/^mines/);
  await search(other);
  await phone.expectScreen("invite");
  await other.choose("Decline");
  await phone.expectScreen(/^mines/);
});

test("one stalls and loses on time, on both phones @full", async ({ newPhone, server }) => {
  const [patient, staller] = [await newPhone(), await newPhone()];
  for (const phone of [patient, staller]) {
    await phone.page.clock.install();
    await phone.open(server.url);
  }
  await meet(patient, staller);
  await sendArmy(patient);
  await staller.page.goto("about:blank");

  let seconds = 0;
  for (; (await patient.data("screen")) !== "result"; seconds++) {
    expect(seconds, "the opponent's time should have run out").toBeLessThan(600);
    await patient.page.clock.runFor(1000);
  }
  await patient.expectText("The opponent ran out of time.");

  await staller.page.clock.setSystemTime(await patient.page.evaluate(() => Date.now()));
  await staller.open(server.url);
  await expectWinner(patient, staller);
  await staller.expectText("You ran out of time.");
});

test("a second tab takes the first one's place in the queue, and is not paired with it @full", async ({
  phone,
  server,
}) => {
  await search(phone);
  await phone.expectText("1 player is waiting");
  const tab = await new Phone(await phone.page.context().newPage()).open(server.url);
  await search(tab);
  await tab.expectText("1 player is waiting");
});

test("a server that has switched it off does not offer it @full", async ({ newPhone, startServer }) => {
  const phone = await newPhone((await startServer(["--no-quick-match"])).url);
  const answer = phone.page.waitForResponse(/\/mail$/);
  await phone.choose("New Game");
  await (await answer).finished();
  await phone.moveTo("Host Game");
  await phone.press("Up");
  expect(await phone.selected()).toBe("Map");
  await expect(phone.item("Quick Match")).toHaveCount(0);
});
