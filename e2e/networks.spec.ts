// Matches between homes behind NATs, in network namespaces.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SITE } from "./support";
import { STUN_URL, test } from "./support/internet";
import { accept, hostGame, playRound, setRules, winMatch } from "./support/match";
import { expectLink, swapByText } from "./support/pairing";

test("behind NATs that allow no direct path, a match goes through coturn", async ({ internet, newPhone }) => {
  const coturn = await internet.startCoturn();
  const host = await newPhone(await internet.serve(coturn.flags), { browser: await internet.home("symmetric") });
  await setRules(host);
  const guest = await newPhone(await hostGame(host), { browser: await internet.home("symmetric") });
  await accept(host, guest);
  await expectLink("webrtc", host, guest);
  await winMatch(host, guest);
});

test("with UDP blocked, a match goes through the relay", async ({ internet, newPhone }) => {
  const coturn = await internet.startCoturn();
  const host = await newPhone(await internet.serve(coturn.flags), { browser: await internet.home("friendly") });
  await setRules(host);
  const guest = await newPhone(await hostGame(host), { browser: await internet.home("no UDP") });
  await accept(host, guest);
  await expectLink("relay", host, guest);
  await winMatch(guest, host);
});

test("when coturn dies, the relay takes the match over @full", async ({ internet, newPhone }) => {
  const coturn = await internet.startCoturn();
  const host = await newPhone(await internet.serve(coturn.flags), { browser: await internet.home("symmetric") });
  await setRules(host);
  const guest = await newPhone(await hostGame(host), { browser: await internet.home("symmetric") });
  await accept(host, guest);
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
