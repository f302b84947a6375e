// Pairing with no server: the game on a static host, and pair.html between the phones.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { SITE } from "./support";
import { accept, buy, expectWinner, finishBattle, hostGame, sendArmy, winMatch } from "./support/match";
import { expect, expectLink, openPages, PairingPage, swapByText, test, watchGreetings } from "./support/pairing";

test("a match is paired by text, after a damaged and a stale code", async ({ newPhone, staticSite }) => {
  const [host, guest] = [await newPhone(staticSite.url), await newPhone(staticSite.url)];
  const [hostPage, guestPage] = await openPages(host, guest);
  await expect(hostPage.notice).toContainText("you pair by swapping two codes");
  const offer = await hostPage.code();
  await host.screenshot("swap-offer");

  await guestPage.paste(offer.slice(0, 60));
  await expect(guestPage.notice).toContainText("Part of the code is missing");
  await guestPage.paste(`${offer.slice(0, 30)}${offer[30] === "A" ? "B" : "A"}${offer.slice(31)}`);
  await expect(guestPage.notice).toContainText("The code is damaged");
  await guest.screenshot("swap-damaged");
  await guestPage.paste(`Here you go:\r\n${offer.toLowerCase().replace(/.{40}/g, "$&\r\n")} See you!`);
  const staleAnswer = await guestPage.code();
  await guest.screenshot("swap-answer");

  for (const name of ["Next", "Start again", "Next"]) await hostPage.button(name).press("Enter");
  await hostPage.paste(staleAnswer);
  await expect(hostPage.notice).toContainText("That reply is to an older code");
  await host.screenshot("swap-stale");
  await hostPage.button("Show my code").tap();
  await guestPage.button("Start again").tap();

  await swapByText(host, guest);
  await accept(host, guest);
  await expectLink("webrtc", host, guest);
  await expect(hostPage.element).toHaveCount(0);
  await winMatch(guest, host);
});

test("a double tap on Next does not start again", async ({ newPhone, staticSite }) => {
  const host = await newPhone(staticSite.url);
  await host.choose("New Game", "Host Game");
  const page = new PairingPage(host);
  const offer = await page.code();
  await page.button("Next").dblclick({ delay: 50 });
  await page.button("Show my code").press("Enter");
  expect(await page.code()).toBe(offer);
});

test("an old reply leaves the screen, whatever the wall clock says, and a new one connects", async ({ newPhone, staticSite }) => {
  const [host, guest] = [await newPhone(staticSite.url), await newPhone()];
  await guest.page.clock.install();
  await guest.open(staticSite.url);
  const hasGreeted = await watchGreetings(guest);
  const [hostPage, guestPage] = await openPages(host, guest);
  await guestPage.paste(await hostPage.code());
  const old = await guestPage.code();

  await guest.page.clock.setSystemTime(Date.now() + 3_600_000);
  await guest.page.clock.fastForward(50_000);
  await expect(guestPage.notice).toContainText("No connection yet");
  expect(await guestPage.code()).toBe(old);

  await guest.page.clock.fastForward(70_000);
  await expect(guestPage.qr).toBeHidden();
  await guest.screenshot("swap-expired");
  await guestPage.button("New reply").tap();
  await hostPage.button("Next").tap();
  const reply = await guestPage.code();
  await hasGreeted();
  await hostPage.paste(reply);
  await accept(host, guest);
});

test("the page is at most 15 KB gzipped, with all that it fetches", async ({ newPhone, staticSite }) => {
  const host = await newPhone(staticSite.url, { serviceWorkers: "block" });
  const bodies: Promise<Buffer>[] = [];
  host.page.on("response", (response) => {
    if (response.frame() !== host.page.mainFrame()) bodies.push(response.body());
  });
  await host.choose("New Game", "Host Game");
  await new PairingPage(host).code();
  const sizes = (await Promise.all(bodies)).map((body) => gzipSync(body).length);
  expect(sizes.length).toBeGreaterThan(1);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThanOrEqual(15_000);
});

test("installed phones with no internet pair through their cameras @full", async ({ newPhone, staticSite, camera }) => {
  const host = await newPhone(staticSite.url, camera.options);
  const guest = await newPhone(staticSite.url, camera.options);
  for (const phone of [host, guest]) await phone.page.waitForFunction(() => navigator.serviceWorker.controller);
  await staticSite.stop();
  for (const phone of [host, guest]) await phone.reload();
  const [hostPage, guestPage] = await openPages(host, guest);

  await camera.pointAt(guest);
  await guestPage.button("Scan with camera").tap();
  await expect(guestPage.frame.getByLabel("Camera view")).toBeVisible();
  await guest.screenshot("swap-camera");
  await guestPage.button("Back").tap();
  await expect(guestPage.element).toHaveCount(0);
  await guest.choose("Swap Codes");

  await expect(hostPage.qr).toBeVisible();
  await camera.pointAt(host);
  await guestPage.button("Scan with camera").tap();
  await expect(guestPage.qr).toBeVisible();
  await camera.pointAt(guest);
  await hostPage.button("Next").tap();
  await hostPage.button("Scan with camera").tap();

  await accept(host, guest);
  await expectLink("webrtc", host, guest);
  await winMatch(host, guest);
});

test("after a reload both phones go straight to swapping again, and the plan that was sent stands @full", async ({
  newPhone,
  staticSite,
}) => {
  const [host, guest] = [await newPhone(staticSite.url), await newPhone(staticSite.url)];
  await openPages(host, guest);
  await swapByText(host, guest);
  await accept(host, guest);
  await buy(host);
  await sendArmy(host);
  await host.reload();
  for (const phone of [host, guest]) await expect(new PairingPage(phone).frame.getByText("Swap codes again")).toBeVisible();
  await host.screenshot("swap-again");
  await swapByText(host, guest);
  await expectLink("webrtc", host, guest);
  await sendArmy(guest);
  await finishBattle(host, guest);
  await expectWinner(host, guest);
});

test("a static site borrows the rooms of the server in its config.json @full", async ({
  newPhone,
  staticSite,
  server,
}, info) => {
  staticSite.folder = info.outputPath("site");
  cpSync(SITE, staticSite.folder, { recursive: true });
  writeFileSync(join(staticSite.folder, "config.json"), `\uFEFF{\r\n"server": " ${server.url.slice(0, -1)}"\r\n}\r\n`);
  const host = await newPhone(staticSite.url);
  const invite = await hostGame(host);
  expect(invite).toContain(staticSite.url);
  await accept(host, await newPhone(invite));
});

for (const locale of ["en-GB", "fi-FI"]) {
  for (const [width, height] of [[320, 568], [568, 320]]) {
    test(`both steps fit ${width}×${height} in ${locale} @full`, async ({ newPhone, staticSite }) => {
      const host = await newPhone(staticSite.url, { locale, viewport: { width, height } });
      await host.choose(/^(New Game|Uusi peli)$/, /^(Host Game|Isännöi peliä)$/);
      const page = new PairingPage(host);
      await page.code();
      for (const part of [page.qr, page.frame.locator("footer")]) await expect(part).toBeInViewport({ ratio: 1 });
      await host.screenshot(`swap-${width}-offer.${locale}`);
      await page.button(/^(Next|Seuraava)$/).tap();
      await expect(page.qr).toBeHidden();
      await expect(page.frame.locator("footer")).toBeInViewport({ ratio: 1 });
      await host.screenshot(`swap-${width}-read.${locale}`);
    });
  }
}
