// The game as an installable app: offline, on any static host, and through updates.
import { cp, readFile, readdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { AT_START } from "../scripts/site/budget.js";
import { writeServiceWorker } from "../scripts/site/service-worker.js";
import { expect, launchOptions, Phone, SITE, test } from "./support";
import { build } from "./support/match";
import { startSolo } from "./support/solo";

const cached = ({ page }: Phone) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");
const versionsKept = ({ page }: Phone) => page.evaluate(async () => (await caches.keys()).length);
const runningVersion = ({ page }: Phone) => page.locator("link[rel=preload]").getAttribute("href");
const NEXT = "web-0123456789abcdef.wasm";
const UPDATE = "Update Game";
const NO_WORKER = { serviceWorkers: "block" } as const;

/** A copy of the site in which the game's wasm has another name, as after any change to it. */
async function nextVersion(): Promise<string> {
  const folder = test.info().outputPath("next");
  await cp(SITE, folder, { recursive: true });
  const wasm = (await readdir(folder)).find((name) => /^web-.*\.wasm$/.test(name))!;
  await rename(join(folder, wasm), join(folder, NEXT));
  const page = await readFile(join(folder, "index.html"), "utf8");
  await writeFile(join(folder, "index.html"), page.replaceAll(wasm, NEXT));
  await writeServiceWorker(folder);
  return folder;
}

/** Has the page look for a new version, as it does on coming back online, and tells how that ended. */
function lookForUpdate({ page }: Phone): Promise<string> {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    dispatchEvent(new Event("online"));
    await new Promise((found) => registration.addEventListener("updatefound", found));
    const worker = registration.installing!;
    await new Promise((changed) => worker.addEventListener("statechange", changed));
    return worker.state;
  });
}

test("the main menu needs only the files that the budget counts, after a loading picture", async ({ newPhone, staticSite }) => {
  const phone = await newPhone(undefined, { serviceWorkers: "block" });
  const fetched: string[] = [];
  phone.page.on("request", (request) => fetched.push(request.url().slice(staticSite.url.length) || "index.html"));
  const picture = phone.page.getByRole("img", { name: "Tower Battles" });
  const holdBack = async (part: string) => {
    let send = () => {};
    const isWanted = new Promise<void>((resolve) => (send = resolve));
    await phone.page.route(`**/${part}-*.wasm`, (route) => isWanted.then(() => route.continue()));
    return send;
  };
  const [sendEarly, sendRest] = [await holdBack("early"), await holdBack("rest")];
  const display = phone.page.locator("#display");
  await phone.page.route("**/web-*.wasm", async (route) => {
    await expect(picture).toBeVisible();
    await phone.screenshot("loading");
    await route.continue();
  });
  await phone.page.goto(staticSite.url);
  await phone.expectScreen("main");
  await expect(picture).toBeHidden();
  expect(fetched.filter((name) => !AT_START.test(name) && !/^(early|rest)-/.test(name))).toEqual([]);

  // Each input waits for the part that answers it, and for no later one.
  await phone.press("Down", "Up");
  await phone.tapItem("New Game");
  await expect(display).toHaveAttribute("aria-busy", "true");
  sendEarly();
  await phone.expectScreen("new-game");
  await expect(display).not.toHaveAttribute("aria-busy");
  await phone.choose("Versus Computer");
  await expect(display).toHaveAttribute("aria-busy", "true");
  await phone.screenshot("loading-rest");
  sendRest();
  await phone.choose("Easy");
  await phone.expectScreen("defence");
  await build(phone);
});

test("Chromium finds the app installable", async ({ server }) => {
  // A private window, which every other test has, can install nothing.
  const context = await chromium.launchPersistentContext(test.info().outputPath("profile"), launchOptions());
  const phone = await new Phone(context.pages()[0]).open(server.url);
  await cached(phone);
  const devtools = await context.newCDPSession(phone.page);
  expect(await devtools.send("Page.getInstallabilityErrors")).toEqual({ installabilityErrors: [] });
  expect((await devtools.send("Page.getAppManifest")).errors).toEqual([]);
  await context.close();
});

test("from a sub-path of a static host, it starts again with no network, extras and all", async ({ newPhone, staticSite }) => {
  const phone = await newPhone(staticSite.url);
  await cached(phone);
  await staticSite.stop();
  await phone.open(`${staticSite.url}?from=home`);
  for (const [game, screen] of [["Mine Clearer", /^mines/], ["Bot Killer", /^bots/]] as const) {
    await phone.choose("Extras", game);
    await phone.expectScreen(screen);
    await phone.reload();
  }
  await phone.choose("New Game", "Host Game");
  await expect(phone.page.frameLocator("#pairing").getByRole("button").first()).toBeVisible();
});

test("an update waits for the end of the match, and then replaces the whole version", async ({ newPhone, staticSite }) => {
  const phone = await newPhone(staticSite.url);
  await cached(phone);
  const old = await runningVersion(phone);
  await startSolo(phone);
  staticSite.folder = await nextVersion();
  expect(await lookForUpdate(phone)).toBe("installed");
  await expect(phone.item(UPDATE)).toHaveCount(0);

  await phone.reload();
  await phone.expectScreen("defence");
  expect(await runningVersion(phone)).toBe(old);

  await phone.choose("Menu", "Exit", "Save for Later");
  await Promise.all([phone.page.waitForEvent("load"), phone.choose(UPDATE)]);
  expect(await runningVersion(phone)).toBe(NEXT);
  expect(await versionsKept(phone)).toBe(1);
  await phone.choose("Continue");
  await phone.expectScreen("defence");
});

/** A copy of the site in which every on-demand module has another name. */
async function withNewModules(): Promise<string> {
  const folder = test.info().outputPath("modules");
  await cp(SITE, folder, { recursive: true });
  let page = await readFile(join(folder, "index.html"), "utf8");
  for (const name of (await readdir(folder)).filter((name) => /^(?!web-|early-|rest-).*\.wasm$/.test(name))) {
    await rename(join(folder, name), join(folder, `next-${name.slice(1)}`));
    page = page.replaceAll(name, `next-${name.slice(1)}`);
  }
  await writeFile(join(folder, "index.html"), page);
  return folder;
}

test("with no service worker, a page that is older than the site offers to reload", async ({ newPhone, staticSite }) => {
  const [host, loner] = [await newPhone(staticSite.url, NO_WORKER), await newPhone(staticSite.url, NO_WORKER)];
  const notice = ({ page }: Phone) => page.getByRole("alertdialog");
  staticSite.folder = await withNewModules();

  await host.choose("New Game", "Host Game");
  await expect(notice(host)).toContainText("The game has been updated");
  await notice(host).getByRole("button", { name: "Reload" }).tap();
  await expect(host.page.frameLocator("#pairing").getByRole("img")).toBeVisible();

  await loner.choose("Extras", "Mine Clearer");
  await expect(notice(loner)).toContainText("The game has been updated");
  await loner.screenshot("notice-outdated");
  await notice(loner).getByRole("button", { name: "Not now" }).tap();
  await loner.choose("Back");
  await Promise.all([loner.page.waitForEvent("load"), loner.choose(UPDATE)]);
  await loner.choose("Extras", "Mine Clearer");
  await loner.expectScreen(/^mines/);
});

test("a chat app's preview has a picture, which the game neither fetches nor keeps", async ({ newPhone, staticSite, request }) => {
  const html = await (await request.get(staticSite.url)).text();
  expect(html).toContain('property="og:title"');
  const picture = new URL(/property="og:image" content="(.+?)"/.exec(html)![1], staticSite.url).href;
  const png = await (await request.get(picture)).body();
  expect([png.readUInt32BE(16), png.readUInt32BE(20)]).toEqual([1200, 630]);
  const phone = await newPhone(staticSite.url);
  await cached(phone);
  expect(await phone.page.evaluate(async (url) => Boolean(await caches.match(url)), picture)).toBe(false);
});

test("a half-uploaded version is never installed", async ({ newPhone, staticSite }) => {
  const phone = await newPhone(staticSite.url);
  await cached(phone);
  const old = await runningVersion(phone);
  const next = await nextVersion();
  await writeFile(join(next, "pair.js"), "// cut short");
  staticSite.folder = next;
  expect(await lookForUpdate(phone)).toBe("redundant");
  await phone.reload();
  expect(await runningVersion(phone)).toBe(old);
  await expect(phone.item(UPDATE)).toHaveCount(0);
});

test("the installed app does not offer to install itself", async ({ newPhone, staticSite }) => {
  const phone = await newPhone();
  // Headless Chromium cannot open an installed app, so this answers as one would.
  await phone.page.addInitScript(() => {
    const ask = matchMedia.bind(window);
    window.matchMedia = (query) => ask(query.includes("standalone") ? "all" : query);
  });
  await phone.open(staticSite.url);
  await expect(phone.item("Quit")).toBeAttached();
  await expect(phone.item("Install")).toHaveCount(0);
});
