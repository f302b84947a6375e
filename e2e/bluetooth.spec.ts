// Matches between real Chromiums, through the real stb-hub, over the stand-in for BlueZ.
import type { Phone } from "./support";
import {
  accept,
  buy,
  digits,
  expectWinner,
  finishBattle,
  hostGame,
  playRound,
  sendArmy,
  setRules,
  winMatch,
} from "./support/match";
import { expectLink, PairingPage, swapByText } from "./support/pairing";
import { expect, inChooser, test } from "./support/radio";

const BLUETOOTH = /^Bluetooth/;

/** The first button of the lobby and of Join Game. */
async function chooseHub(phone: Phone, answer: "hub" | "cancel" = "hub"): Promise<void> {
  await expect(phone.mirror.getByRole("button").first()).toHaveText(BLUETOOTH);
  await inChooser(phone, answer, () => phone.tapItem(BLUETOOTH));
}

async function meetAtHub(host: Phone, guest: Phone, beforeAccepting = async () => {}): Promise<void> {
  await hostGame(host);
  await chooseHub(host);
  await host.expectText("Seated at the hub");
  await guest.choose("New Game", "Join Game");
  await chooseHub(guest);
  await beforeAccepting();
  await accept(host, guest);
  await expectLink("bluetooth", host, guest);
}

test("a match with no network, at MTU 23, survives a drop in mid-round", async ({ radio, newPhone, staticSite }) => {
  await radio.startBlueZ([23, 23]);
  await radio.startHub();
  const [host, guest] = await radio.phones(newPhone, staticSite.url);
  for (const phone of [host, guest]) await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
  await staticSite.stop();
  // As on Android, the guest's first connection fails.
  radio.failNextConnection(1);
  await setRules(host);
  await host.choose("New Game", "Host Game");
  await guest.choose("New Game", "Join Game");
  for (const phone of [host, guest]) {
    await inChooser(phone, "hub", () => new PairingPage(phone).button(BLUETOOTH).tap());
  }
  await accept(host, guest);
  await expectLink("bluetooth", host, guest);

  await sendArmy(host);
  radio.move(1, "away");
  await expectLink("none", guest);
  await buy(guest);
  await sendArmy(guest);
  await guest.expectText("Reconnecting");
  radio.move(1, "back");
  await expectLink("bluetooth", host, guest);
  await finishBattle(host, guest);
  await expectWinner(guest, host);
});

test("the hub turns a third phone away, and then hosts its match @full", async ({ radio, newPhone, server }) => {
  await radio.startBlueZ([517, 185, 23]);
  await radio.startHub();
  const [host, guest, third] = await radio.phones(newPhone, server.url);
  await setRules(host);
  await meetAtHub(host, guest);
  await third.choose("New Game", "Join Game");
  await chooseHub(third);
  await third.expectText("The hub's table is full");
  await third.screenshot("join-hub-full");
  await playRound(host, guest);
  await winMatch(host, guest);

  for (const phone of [host, guest]) await phone.choose("Main Menu");
  await third.press("Right soft key");
  await meetAtHub(host, third);
  await winMatch(third, host);
});

test("a match outlives a restart of the hub, and a reloaded phone gets its seat back @full", async ({
  radio,
  newPhone,
  server,
}) => {
  await radio.startBlueZ([247, 247]);
  const hub = await radio.startHub();
  const [host, guest] = await radio.phones(newPhone, server.url);
  await setRules(host);
  await guest.page.waitForFunction(() => navigator.serviceWorker.controller);
  // Through a server, the match would move on to WebRTC.
  await meetAtHub(host, guest, () => server.kill());
  await hub.kill();
  await expectLink("none", host, guest);
  await radio.startHub();
  await expectLink("bluetooth", host, guest);

  await guest.reload();
  await guest.expectText("Reconnecting");
  await guest.choose("Menu", "Pair Again");
  await chooseHub(guest);
  await expectLink("bluetooth", host, guest);
  await winMatch(guest, host);
});

test("with no hub the invite still works, and so does swapping codes @full", async ({
  radio,
  newPhone,
  server,
  staticSite,
}) => {
  await radio.startBlueZ([23, 23]);
  const [host, guest] = await radio.phones(newPhone, server.url);
  const invite = await hostGame(host);
  await host.expectText("Bluetooth needs a hub, and iPhones lack it");
  await chooseHub(host, "cancel");
  await host.expectText("No Bluetooth hub was chosen");
  await host.screenshot("lobby-no-hub");
  await guest.open(invite);
  await accept(host, guest);
  await expectLink("webrtc", host, guest);

  for (const phone of [host, guest]) await phone.open(staticSite.url);
  await host.choose("New Game", "Host Game");
  await guest.choose("New Game", "Join Game");
  const page = new PairingPage(host);
  await inChooser(host, "cancel", () => page.button(BLUETOOTH).tap());
  await expect(page.notice).toContainText("No Bluetooth hub was chosen");
  await page.code();
  await host.screenshot("swap-no-hub");
  await swapByText(host, guest);
  await accept(host, guest);
});

test("the longest plan that the rules allow crosses at MTU 23 @full", async ({ radio, newPhone, server }) => {
  await radio.startBlueZ([23, 23]);
  await radio.startHub();
  const [host, guest] = await radio.phones(newPhone, server.url);
  await setRules(host);
  await meetAtHub(host, guest);
  await buy(host);
  await buy(host, "Goblin");
  await host.choose("Send Army");
  // Timing a row is the longest command on the wire, and timings of one row in a run count as one.
  for (const row of ["1 × Wolf", "1 × Goblin"]) {
    await host.choose(row, "Wait");
    await host.press(...digits(15), "OK");
  }
  const cycle = ["Wait: more", "Wait: less"].flatMap((arrow) => ["1 × Wolf", arrow, "1 × Goblin", arrow]);
  await host.page.evaluate(
    (buttons) => {
      const isFull = () => document.querySelector("#announcement")!.textContent!.includes("too many");
      for (let step = 0; step < 2100 && !isFull(); step++) (buttons[step % buttons.length] as HTMLElement).click();
    },
    await Promise.all(cycle.map((name) => host.item(name).elementHandle())),
  );
  await expect(host.announcement).toContainText("too many moves for one round");
  await host.choose("Send Army");
  await sendArmy(guest);
  await finishBattle(host, guest);
  await expectWinner(host, guest);
  await expectLink("bluetooth", host, guest);
});
