// Matches between homes behind NATs, in network namespaces.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SITE } from "./support";
import { type Internet, type Router, STUN_URL, test } from "./support/internet";
import { accept, hostGame, playRound, setRules, winMatch } from "./support/match";
import { expectLink, type NewPhone, swapByText } from "./support/pairing";

/** A match between two homes, on a server that hands out coturn. */
async function startBehind(internet: Internet, newPhone: NewPhone, hostRouter: Router, guestRouter: Router) {
  const coturn = await internet.startCoturn();
  const host = await newPhone(await internet.serve(coturn.flags), { browser: await internet.home(hostRouter) });
  await setRules(host);
  const guest = await newPhone(await hostGame(host), { browser: await internet.home(guestRouter) });
  await accept(host, guest);
  return { host, guest, coturn };
}

test("behind NATs that allow no direct path, a match goes through coturn", async ({ internet, newPhone }) => {
  const { host, guest } = await startBehind(internet, newPhone, "symmetric", "symmetric");
  await expectLink("webrtc", host, guest);
  await winMatch(host, guest);
});

test("with UDP blocked, a match goes through the relay", async ({ internet, newPhone }) => {
  const { host, guest } = await startBehind(internet, newPhone, "friendly", "no UDP");
  await expectLink("relay", host, guest);
  await winMatch(guest, host);
});

test("when coturn dies, the relay takes the match over @full", async ({ internet, newPhone }) => {
  const { host, guest, coturn } = await startBehind(internet, newPhone, "symmetric", "symmetric");
  await expectLink("webrtc", host, guest);
  await playRound(host, guest);
  await coturn.stop();
  await expectLink("relay", host, guest);
  await winMatch(host, guest);
});

test("swapped codes reach another home when the static site names a STUN server @full", async ({
  internet,
  newPhone,
}, info) => {
  const folder = info.outputPath("site");
  cpSync(SITE, folder, { recursive: true });
  writeFileSync(join(folder, "config.json"), JSON.stringify({ iceServers: [{ urls: STUN_URL }] }));
  await internet.startCoturn();
  const url = await internet.serveStatically(folder);
  const host = await newPhone(url, { browser: await internet.home("friendly") });
  const guest = await newPhone(url, { browser: await internet.home("friendly") });
  await host.choose("New Game", "Host Game");
  await guest.choose("New Game", "Join Game");
  await swapByText(host, guest);
  await accept(host, guest);
  await expectLink("webrtc", host, guest);
});
