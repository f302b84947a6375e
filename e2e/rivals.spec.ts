// Names, scores and "Your move". No test here reaches a push service.
import type { Page, Worker } from "@playwright/test";
import { expect, type Phone, test } from "./support";

const NAME = "<i>Väinö</i>";

/** Subscribing would contact the browser maker's push service, so that one step is a stand-in. */
function subscribeLocally(page: Page): Promise<unknown> {
  return page.addInitScript(() => {
    const current = () => {
      const key = sessionStorage.getItem("key");
      const unsubscribe = async () => sessionStorage.removeItem("key");
      const options = { applicationServerKey: new Uint8Array(JSON.parse(key ?? "[]")).buffer };
      return key ? { endpoint: "https://127.0.0.1/push", options, unsubscribe } : null;
    };
    Object.assign(PushManager.prototype, {
      getSubscription: async () => current(),
      async subscribe({ applicationServerKey }: { applicationServerKey: Uint8Array }) {
        sessionStorage.setItem("key", JSON.stringify([...applicationServerKey]));
        return current();
      },
    });
  });
}

async function deliverPush({ page }: Phone): Promise<void> {
  const session = await page.context().newCDPSession(page);
  const registered = new Promise<string>((resolve) => {
    session.on("ServiceWorker.workerRegistrationUpdated", ({ registrations: [first] }) => first && resolve(first.registrationId));
  });
  await session.send("ServiceWorker.enable");
  await session.send("ServiceWorker.deliverPushMessage", { origin: new URL(page.url()).origin, registrationId: await registered, data: "" });
}

/** No tool can tap a notification, so the worker gets the event by hand. Returns what it then asks for. */
function tapNotification(worker: Worker): Promise<string> {
  return worker.evaluate(`new Promise(async (resolve) => {
    WindowClient.prototype.focus = async function () { resolve("focus " + this.url); };
    clients.openWindow = async (url) => resolve("open " + url);
    dispatchEvent(Object.assign(new Event("notificationclick"), { notification: { close() {} }, waitUntil() {} }));
  })`);
}

/** Keeps what the worker shows. Asking the browser for its list races with the showing. */
async function watchNotifications(worker: Worker): Promise<() => Promise<string[]>> {
  await worker.evaluate(`{
    const show = registration.showNotification.bind(registration);
    self.shown = [];
    registration.showNotification = (title, options) => show(title, options).then(() => shown.push(title));
  }`);
  return () => worker.evaluate("shown");
}

test("a push message says Your move in the player's language, and a tap leads to the game", async ({ newPhone, server }) => {
  const phone = await newPhone(undefined, { permissions: ["notifications"] });
  const context = phone.page.context();
  await subscribeLocally(phone.page);
  const [worker] = await Promise.all([context.waitForEvent("serviceworker"), phone.open(server.url)]);
  await phone.choose("Settings", "Notifications", "Turn On");
  await phone.expectText("Notifications are on");
  expect(await phone.page.evaluate(() => JSON.parse(sessionStorage.getItem("key")!).length)).toBe(65);

  const shown = await watchNotifications(worker);
  await deliverPush(phone);
  await expect.poll(shown).toEqual(["Your move"]);
  expect(await tapNotification(worker)).toBe(`focus ${phone.page.url()}`);

  await phone.choose("Back", "Language");
  await expect.poll(() => phone.page.evaluate(async () => (await caches.match("notice"))?.text())).toContain("Sinun vuorosi");
  await deliverPush(phone);
  await expect.poll(shown).toEqual(["Your move", "Sinun vuorosi"]);

  await phone.choose("Ilmoitukset", "Poista käytöstä");
  await phone.expectText("Ilmoitukset ovat pois päältä");
  expect(await phone.page.evaluate(() => sessionStorage.getItem("key"))).toBeNull();

  const game = phone.page.url();
  await phone.page.goto(`${game}healthz`);
  await expect.poll(() => tapNotification(worker)).toBe(`open ${game}`);
});

test("a typed name challenges a friend, the title says whose move it is, and both keep the score", async ({ phone: host, newPhone }) => {
  await host.page.evaluate(() => {
    Object.assign(navigator, { share: async ({ text }: ShareData) => sessionStorage.setItem("shared", text!) });
    Object.assign(navigator, { setAppBadge: async (count: number) => sessionStorage.setItem("badge", `${count}`) });
  });
  const noted = (key: string) => () => host.page.evaluate((key) => sessionStorage.getItem(key), key);
  await host.choose("Settings", "Nickname and Crest", "Nickname");
  await host.page.getByRole("textbox", { name: "Nickname" }).fill(NAME.normalize("NFD"));
  await host.choose("Done", "Back", "Back", "New Game", "Host Game");
  const link = (await host.item("Invite link").getAttribute("href"))!;
  await host.choose("Share Link");
  await expect.poll(noted("shared")).toBe(`${NAME} challenges you to Tower Battles!`);
  await expect(host.page).toHaveTitle("Tower Battles");

  const guest = await newPhone(link);
  await guest.expectText(`${NAME} challenges you`);
  await guest.screenshot("invitation-named");
  await guest.choose("Accept");
  await expect(host.page).toHaveTitle("Your move · Tower Battles");
  await expect.poll(noted("badge")).toBe("1");

  await guest.expectScreen("defence");
  await host.choose("Skip Tutorial", "Menu", "Exit", "Resign");
  await guest.expectText(`Against ${NAME}: won 1, lost 0`);
  await expect(host.page).toHaveTitle("Tower Battles");
  await expect.poll(noted("badge")).toBe("0");
  await guest.choose("Main Menu", "My Games", "Rivals");
  expect(await guest.value(NAME)).toBe("Won 1, lost 0, drawn 0");
  await expect(guest.mirror.locator("i")).toHaveCount(0);
});
