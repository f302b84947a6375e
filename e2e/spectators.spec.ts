// A third phone that opens the invitation's link after the match has begun.
import { expect, type Phone } from "./support";
import { test } from "./support/cluster";
import { accept, buy, hostGame, playRound, setRules, stateHash, winMatch } from "./support/match";

async function expectWatching(phone: Phone, round: number): Promise<void> {
  await phone.expectScreen("watching");
  await phone.expectText(`Waiting for the battle of round ${round}`);
}

/** Waits for the winner to be named, at whatever speed the last battle is played back. */
async function expectResult(phone: Phone): Promise<void> {
  await expect(phone.mirror).toContainText("Winner: ", { timeout: 90_000 });
}

test("a third phone joins in round 3 and ends with the players' state hash", async ({ newPhone, server }) => {
  const host = await newPhone(server.url);
  await setRules(host, { Lives: 2, "Offence/Defence Spend Balance": 100 });
  const link = await hostGame(host);
  await host.expectText("Others can watch");
  const guest = await newPhone(link);
  await guest.expectText("Others can watch");
  await accept(host, guest);
  await buy(host);
  await playRound(host, guest);
  await playRound(host, guest);

  const third = await newPhone(link);
  await expectWatching(third, 3);
  await third.screenshot("watching");
  await Promise.all([host, guest].map((phone) => phone.expectText("Watching: 1")));
  await winMatch(host, guest);
  await expectResult(third);
  await guest.choose("Watch Replay");
  expect(await stateHash(third)).toBe(await stateHash(guest));

  await third.choose("Challenge the Winner");
  await host.expectScreen("challenged");
  await host.choose("Accept");
  await accept(third, host);
});

test("a room is watched through another server of a cluster, and after a restart @full", async ({
  newPhone,
  startServer,
  nats,
}) => {
  // This NATS has no JetStream, so there is no mail.
  const [near, far] = [await startServer(["--nats", nats]), await startServer(["--nats", nats])];
  const host = await newPhone(near.url);
  await setRules(host);
  const link = await hostGame(host);
  expect(link).toMatch(/#join=\w{6}$/);
  const guest = await newPhone(link);
  await accept(host, guest);
  await guest.choose("Menu");
  await guest.expectText("Others can watch");
  await guest.choose("Back");

  const third = await newPhone(far.url + new URL(link).hash);
  await expectWatching(third, 1);
  await host.expectText("Watching: 1");
  await guest.choose("Menu", "Spectators");
  await third.expectText("A player has switched spectators off");
  await guest.choose("Spectators", "Back");
  await expectWatching(third, 1);

  await near.restart();
  await winMatch(guest, host);
  await expectResult(third);
  await host.choose("Watch Replay");
  expect(await stateHash(third)).toBe(await stateHash(host));
});
