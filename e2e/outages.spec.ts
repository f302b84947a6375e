// Servers that are killed while live players depend on them. apart.spec.ts has those with mail.
import { test } from "./support/cluster";
import {
  accept,
  buy,
  expectWinner,
  finishBattle,
  hostGame,
  playRound,
  sendArmy,
  setRules,
  winMatch,
} from "./support/match";
import { expect, expectLink } from "./support/pairing";
import { storedValue } from "./support/storage";

test.use({ keepsMail: false });

test("a room outlives a restart of the server, and a direct match the server itself @full", async ({
  phone: host,
  newPhone,
  server,
}) => {
  await setRules(host);
  const invite = await hostGame(host);
  await server.kill();
  await host.expectText("No server answers");
  await server.restart();
  await host.expectText("Waiting for an opponent");
  await expect(host.item("Invite link")).toHaveAttribute("href", invite);

  const guest = await newPhone(invite);
  await accept(host, guest);
  await expectLink("webrtc", host, guest);
  await server.kill();
  await winMatch(host, guest);
});

test("a relayed match outlives restarts at the invitation and in mid-round @full", async ({
  phone: host,
  newPhone,
  server,
  noDirectPath,
}) => {
  await setRules(host);
  const guest = await newPhone(await hostGame(host), { browser: noDirectPath });
  await guest.expectText("Link: server relay");
  await server.restart();
  await accept(host, guest);
  await expectLink("relay", host, guest);

  await sendArmy(host);
  await server.kill();
  await buy(guest);
  await sendArmy(guest);
  for (const phone of [host, guest]) await phone.expectText("Reconnecting");
  await server.restart();
  await expectLink("relay", host, guest);
  await finishBattle(host, guest);
  await expectWinner(guest, host);
});

test("players on two servers finish a relayed match while one is killed @full", async ({
  nats,
  balance,
  startServer,
  newPhone,
  noDirectPath,
}) => {
  const [first, second] = [await startServer(["--nats", nats]), await startServer(["--nats", nats])];
  const [hostSite, guestSite] = [await balance(first, second), await balance(second, first)];
  const host = await newPhone(hostSite);
  await setRules(host);
  const guest = await newPhone((await hostGame(host)).replace(hostSite, guestSite), { browser: noDirectPath });
  await accept(host, guest);
  await expectLink("relay", host, guest);
  await playRound(host, guest);

  await buy(host);
  await sendArmy(host);
  await first.kill();
  await sendArmy(guest);
  await finishBattle(host, guest);
  await expectWinner(host, guest);
  await expectLink("relay", host, guest);
});

test("a guest whose host is away from a restarted server is told so, and then gets in @full", async ({ phone: host, newPhone, server }) => {
  const invite = await hostGame(host);
  const guest = await newPhone();
  await host.page.goto("about:blank");
  await guest.open(invite);
  await expect.poll(() => storedValue(guest, "links.guest")).toBeDefined();
  await server.kill();
  await guest.expectText("No server answers");
  await server.restart();
  await guest.expectText("Waiting for the host to come back");
  await host.open(server.url);
  await accept(host, guest);
});
