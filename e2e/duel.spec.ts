// Two phones, a real server and a real data channel.
import { expect, type Phone, test } from "./support";
import { buy, digits, expectTogether, expectWinner, finishBattle, sendArmy, startDuel } from "./support/match";

/** Lives, the opponent's lives, cash, offence and defence, as the top bar has them. */
async function standing(phone: Phone) {
  const line = await phone.mirror.getByText(/^Lives \d+, opponent/).textContent();
  const [lives, theirLives, cash, offence, defence] = line.match(/\d+/g).map(Number);
  return { lives, theirLives, cash, offence, defence };
}

const reportOf = async (phone: Phone, who: string) =>
  (await phone.page.locator("#lines").getByText(`${who}: Killed`).textContent()).replace(who, "");

/** From the offence view. */
async function sendByKeys(phone: Phone) {
  await phone.pick("Send Army", "Left");
  await phone.expectScreen("army");
  await phone.press("OK");
}

async function skipByKeys(phone: Phone) {
  await phone.pick("Skip", "Right");
  await phone.expectScreen(/^(summary|result)$/, 60_000);
}

test("a whole match and a rematch with the on-screen keys alone", async ({ phone: host, newPhone, server }) => {
  test.slow();
  await host.pick("Settings");
  await host.pick("Lives");
  await host.press(...digits(10), "OK");
  await host.pick("Offence/Defence Spend Balance");
  await host.press(...digits(100), "OK", "Right soft key");
  await host.pick("New Game", "Up");
  await host.pick("Host Game");
  const code = (await host.item("Invite link").getAttribute("href")).split("=").pop();

  const guest = await newPhone(server.url);
  await guest.pick("New Game");
  await guest.pick("Join Game");
  for (const letter of code) await guest.pick(letter, "Right");
  await guest.press("Left soft key");
  await guest.expectText("Lives 10");
  await guest.pick("Accept", "Right");
  for (const phone of [host, guest]) {
    await phone.expectScreen("defence");
    await phone.expectData("link", "webrtc");
  }

  await test.step("place, upgrade, sell and undo", async () => {
    const start = await standing(host);
    await host.press("OK", "OK", "OK");
    await host.expectText("Built: Arrow Tower");
    await host.press("Right soft key", "Right soft key");
    await host.pick("Upgrade", "Left");
    await host.press("OK", "OK", "OK");
    await host.expectText("Upgraded: Arrow Tower Lv 2");
    const upgraded = await standing(host);
    expect(upgraded.cash + upgraded.defence).toBe(start.cash);
    await host.press("Right soft key", "Right soft key");
    await host.pick("Sell", "Right");
    await host.press("OK", "OK");
    expect((await standing(host)).cash).toBe(upgraded.cash + Math.floor(upgraded.defence * 0.75));
    await host.press("Right soft key", "Right soft key", "Right soft key");
    await host.pick("Undo");
    expect(await standing(host)).toEqual(upgraded);
  });

  // The guest never builds, so four wolves a round take its ten lives in the third.
  for (const round of [1, 2, 3]) {
    await test.step(`round ${round}`, async () => {
      await host.expectData("round", String(round));
      await host.pick("Cannon", "Right");
      await host.press("OK", "OK");
      await host.press("Left soft key");
      await host.pick("Wolf", "Right");
      await host.press("OK", ...digits(4), "OK");
      await host.pick("Purchase");
      await sendByKeys(host);
      await host.expectText("is planning");
      await guest.press("Left soft key");
      await sendByKeys(guest);
      await Promise.all([skipByKeys(host), skipByKeys(guest)]);
      if (round === 3) return;
      await guest.expectText("Their army: Killed 0 · Got in 4");
      await guest.expectText("Arrow Tower Lv 2");
      expect(await standing(host)).toMatchObject({ lives: 10, theirLives: 10 - 4 * round });
      for (const phone of [host, guest]) await phone.pick("Next Round", "Right");
    });
  }
  await expectWinner(host, guest);

  await guest.pick("Rematch", "Right");
  await host.expectText("The opponent wants a rematch!");
  await host.pick("Rematch", "Right");
  for (const phone of [host, guest]) {
    await phone.expectScreen("defence");
    expect(await standing(phone)).toMatchObject({ lives: 10, theirLives: 10, defence: 0 });
  }
});

test("a match by touching the canvas", async ({ phone: host, newPhone }) => {
  const touch = async (phone: Phone, ...names: string[]) => {
    for (const name of names) await phone.tapItem(name);
  };
  await touch(host, "Settings", ...Array(19).fill("Lives: less"), "Back", "New Game", "Host Game");
  const guest = await newPhone(await host.item("Invite link").getAttribute("href"));
  await touch(guest, "Accept");
  await expectTogether(host, guest);
  await touch(guest, "Skip Tutorial", "Flak");

  await guest.tap(9, 31);
  await guest.expectText("Column 1, row 1");
  expect((await standing(guest)).defence).toBe(0);
  await guest.tap(9, 31);
  await guest.expectText("Built: Flak");

  await touch(guest, "Offence", "Wolf", "+5", "Purchase", "Send Army");
  await touch(guest, "Send Army");
  await touch(host, "Skip Tutorial", "Menu", "Offence", "Send Army", "Send Army");
  await Promise.all([touch(host, "Skip"), touch(guest, "Skip")]);
  await expectWinner(guest, host);
});

test("both build and quake in battle, at different speeds, and still agree", async ({ newPhone, server }) => {
  const phones = await startDuel(newPhone, server.url, { Money: 2000, "Offence/Defence Spend Balance": 100 });
  const [host, guest] = phones;
  for (const phone of phones) await buy(phone, "Orc", 12);
  for (const phone of phones) await sendArmy(phone);
  await Promise.all(
    phones.map(async (phone) => {
      await phone.expectScreen("battle");
      if (phone === host) await phone.choose("Speed");
      await phone.press("Down", "OK", "OK", "OK", "Left soft key");
      expect(await phone.value("Quake")).toBe("1 left");
      await phone.expectText("Attackers left: 7");
    }),
  );
  expect([await host.value("Speed"), await guest.value("Speed")]).toEqual(["2×", "1×"]);
  await finishBattle(host, guest);

  for (const [one, other] of [phones, [guest, host]]) {
    expect(await reportOf(one, "Your army")).toBe(await reportOf(other, "Their army"));
    await one.expectText("Their army: Killed 0 · Quake took 5 · Got in 7");
    await one.expectText("Arrow Tower Lv 1");
  }
});
