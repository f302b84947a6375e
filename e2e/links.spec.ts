// Links as chat and mail deliver them.
import { readFileSync } from "node:fs";
import { expect, test } from "./support";

const SAMPLE = readFileSync("crate/games/towers/protocol/samples/v1-solo-unfinished.replay.txt", "utf8");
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
