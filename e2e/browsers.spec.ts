// Browsers that are old, or stricter than Chromium.
import { expect, test } from "./support";
import { LAN_ADDRESS } from "./support/browser";
import { hostGame } from "./support/match";

const NEEDS = [/needs Safari 16/, /vaatii selaimen Safari 16/];

test("a browser that cannot run the game is told which can, in both languages", async ({ newPhone, server }) => {
  // Safari 15 does not know `wasm-unsafe-eval`, and so refuses all WebAssembly.
  const safari15 = await newPhone(undefined, { serviceWorkers: "block" });
  await safari15.page.route(server.url, async (route) => {
    const response = await route.fetch();
    const policy = response.headers()["content-security-policy"].replace(" 'wasm-unsafe-eval'", "");
    await route.fulfill({ response, headers: { "content-type": "text/html", "content-security-policy": policy } });
  });
  const noDialog = await newPhone();
  await noDialog.page.addInitScript(() => Reflect.deleteProperty(HTMLDialogElement.prototype, "close"));
  for (const phone of [safari15, noDialog]) {
    await phone.page.goto(server.url);
    for (const text of NEEDS) await expect(phone.page.getByRole("alert").getByText(text)).toBeVisible();
    await expect(phone.page.locator("#handset")).toBeHidden();
  }
  await safari15.screenshot("unsupported");
  expect(safari15.errors.splice(0).join()).toContain("WebAssembly");

  const noScript = await newPhone(undefined, { javaScriptEnabled: false });
  await noScript.page.goto(server.url);
  await expect(noScript.page.locator("noscript p")).toHaveText(NEEDS);
});

test("a guest who came by link gets a wake lock at the first tap, where the browser demands one", async ({ phone: host, newPhone }) => {
  const guest = await newPhone();
  // Safari's rule, from WebKit's WakeLock.cpp.
  await guest.page.addInitScript(() => {
    let tapped = false;
    addEventListener("pointerup", () => (tapped = true), true);
    navigator.wakeLock.request = async () => {
      document.body.dataset.lock = tapped ? "held" : "refused";
      if (!tapped) throw new DOMException("Permission was denied", "NotAllowedError");
      return { released: false, release: async () => {} } as WakeLockSentinel;
    };
  });
  await guest.open(await hostGame(host));
  await guest.expectScreen("invite");
  await expect(guest.page.locator("body")).toHaveAttribute("data-lock", "refused");
  await guest.tapItem("Accept");
  await expect(guest.page.locator("body")).toHaveAttribute("data-lock", "held");
});

test("over plain HTTP, Copy Link copies from a selection, as WebKit demands", async ({ startServer, newPhone }) => {
  test.skip(process.env.STB_NETWORK === "loopback", "needs an address that is not localhost");
  const host = await newPhone((await startServer([], LAN_ADDRESS)).url);
  const invite = await hostGame(host);
  await host.page.evaluate(() => addEventListener("copy", () => (document.body.dataset.selected = String(getSelection()))));
  await host.tapItem("Copy Link");
  await expect(host.announcement).toHaveText("Link copied");
  await expect(host.page.locator("body")).toHaveAttribute("data-selected", invite);
});
