// Swapped codes on networks that fail, hide or ask first. Both phones share one home's network.
import { SITE } from "./support";
import { type Internet, test } from "./support/internet";
import { accept, playRound, winMatch } from "./support/match";
import { expect, expectLink, openPages, PairingPage, swapByText, watchGreetings } from "./support/pairing";
import type { Browser, BrowserContextOptions } from "@playwright/test";
import type { Phone } from "./support";

type NewPhone = (url: string, options: BrowserContextOptions & { browser: Browser }) => Promise<Phone>;

/** Two phones with the game from a static host, which their browser trusts as it would with HTTPS. */
async function atHome(internet: Internet, newPhone: NewPhone, ...flags: string[]) {
  const url = await internet.serveStatically(SITE);
  const browser = await internet.home("friendly", `--unsafely-treat-insecure-origin-as-secure=${url}`, ...flags);
  return { browser, host: await newPhone(url, { browser }), guest: await newPhone(url, { browser }) };
}

const DROP_UDP = `nft 'add table inet gap; add chain inet gap in { type filter hook input priority 0; }; add rule inet gap in meta l4proto udp drop'`;
const END_GAP = "nft delete table inet gap";

test("a match on swapped codes goes on by itself after a gap of 70 s @full", async ({ internet, newPhone }) => {
  const { browser, host, guest } = await atHome(internet, newPhone);
  await openPages(host, guest);
  await swapByText(host, guest);
  await accept(host, guest);
  await playRound(host, guest);

  internet.configure(browser, DROP_UDP);
  // The length of the gap is what is tested.
  const gap = new Promise((over) => setTimeout(over, 70_000));
  await expectLink("none", host, guest);
  // An impatient player must not cost them the connection.
  await host.choose("Menu", "Pair Again", "Swap Codes");
  await new PairingPage(host).code();
  await gap;
  internet.configure(browser, END_GAP);

  await expectLink("webrtc", host, guest);
  await expect(new PairingPage(host).element).toHaveCount(0);
  await winMatch(host, guest);
});

test("on a hotspot with no mobile data, allowing the camera reveals the network @full", async ({ internet, newPhone }) => {
  const { browser, host, guest } = await atHome(internet, newPhone, "--use-fake-device-for-media-stream");
  for (const phone of [host, guest]) await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
  internet.configure(browser, "ip route delete default");
  const [hostPage, guestPage] = await openPages(host, guest);
  const allowCamera = async (phone: Phone, page: PairingPage) => {
    await expect(page.button("Allow camera")).toBeVisible();
    await phone.screenshot("swap-hotspot");
    await phone.page.context().grantPermissions(["camera"]);
    await page.button("Allow camera").tap();
  };
  const hasGreeted = await watchGreetings(guest);
  await allowCamera(host, hostPage);
  await guestPage.paste(await hostPage.code());
  await allowCamera(guest, guestPage);
  await hostPage.button("Next").tap();
  const reply = await guestPage.code();
  await hasGreeted();
  await hostPage.paste(reply);
  await accept(host, guest);
});

test("players who are slow to allow Local Network Access are connected when they do @full", async ({ internet, newPhone }) => {
  const { host, guest } = await atHome(
    internet,
    newPhone,
    "--enable-features=LocalNetworkAccessChecks,LocalNetworkAccessChecksWebRTC",
    "--ip-address-space-overrides=203.0.113.1:8000=public",
  );
  const [hostPage] = await openPages(host, guest);
  await swapByText(host, guest);
  await expect(hostPage.notice).toContainText("asks about the local network", { timeout: 40_000 });
  await host.screenshot("swap-local-network");
  for (const phone of [host, guest]) await phone.page.context().grantPermissions(["local-network-access"]);
  await accept(host, guest);
});
