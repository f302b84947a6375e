// Links as chat and mail deliver them.
import { readFileSync } from "node:fs";
import { expect, test } from "./support";
import { hostLiveGame, sendArmy, SHORT, startDuel } from "./support/match";

const SAMPLE = readFileSync("crate/games/towers/rules/samples/v1-solo-unfinished.replay.txt", "utf8");
const REPLAY = SAMPLE.slice(SAMPLE.indexOf("replay=")).replace(/\s/g, "");
const ESCAPED = [`%23${REPLAY}`, `index.html%2523${REPLAY.replace("=", "%3D")}`, `%3Futm_source=chat%23${REPLAY}`, `?fbclid=1%23${REPLAY}`];

for (const offline of [false, true]) {
  test(`a link with %23 for # opens ${offline ? "offline" : "from a static host"}`, async ({ newPhone, staticSite }) => {
    const phone = await newPhone(staticSite.url, { serviceWorkers: offline ? "allow" : "block" });
    if (offline) {
      await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
      await staticSite.stop();
    }
    for (const tail of ESCAPED) {
      await phone.page.goto(staticSite.url + tail, { waitUntil: "commit" });
      await phone.expectScreen(/^replay/);
    }
  });
}

test("a static host's 404 page leads to the game, with the link's fragment", async ({ newPhone, staticSite }) => {
  const phone = await newPhone();
  await phone.page.goto(`${staticSite.url}).#${REPLAY}`);
  await expect(phone.page.getByText("There is no such page")).toBeVisible();
  await phone.screenshot("not-found");
  await phone.page.getByRole("link").tap();
  await phone.expectScreen(/^replay/);
});

test("a replay's link outlasts a reload, and goes when the replay is closed", async ({ newPhone, server }) => {
  const phone = await newPhone(`${server.url}?fbclid=1#${REPLAY}`);
  await phone.reload();
  await phone.expectScreen("replay");
  await phone.page.goBack();
  await phone.expectScreen("main");
  await expect(phone.page).toHaveURL(server.url);
  await phone.reload();
  await phone.expectScreen("main");
});

test("a link opened during a live turn outlasts a reload, and opens after the turn", async ({ newPhone, server }) => {
  const [host] = await startDuel(newPhone, server.url, SHORT, hostLiveGame);
  await host.page.goto(`${server.url}#${REPLAY}`);
  await host.expectText("The link opens when");
  await host.reload();
  await host.expectScreen("defence");
  await sendArmy(host, "replay");
  await host.choose("Menu", "Close Replay");
  await host.expectScreen("waiting");
  await expect(host.page).toHaveURL(server.url);
});

test("a level's link shows that it is loading, and outlasts a failed download and a reload", async ({ newPhone, server }) => {
  const phone = await newPhone(undefined, { serviceWorkers: "block" });
  await phone.page.route("**/bots-*.wasm", async (route) => {
    await phone.expectText("Loading…");
    await route.abort();
  });
  await phone.page.goto(`${server.url}#bots=1.eJzzTSzgCtCL4HLNS-ECABXBAyo`, { waitUntil: "commit" });
  await phone.expectText("could not be loaded");
  await phone.page.unrouteAll();
  await phone.choose("Extras", "Bot Killer");
  await phone.expectScreen("bots-ready");
  await phone.reload();
  await phone.expectScreen("bots-ready");
});
