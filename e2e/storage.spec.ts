// Storage as browsers really have it: full, denied, slow, cleared, and left by the first release.
import { expect, type Phone, test } from "./support";
import { build, buy, playRound, sendArmy, setRules, SHORT, standing, startDuel } from "./support/match";
import { startSolo } from "./support/solo";
import { FIRST_RELEASE, storedValue, written } from "./support/storage";

const NOT_SAVING = "Not saving";

/** As a tab of that release would, on a page of the same origin. */
async function writeAsFirstRelease(phone: Phone, url: string): Promise<void> {
  await phone.page.goto(new URL("icon.svg", url).href);
  await phone.page.evaluate((entries) => entries.forEach(([key, value]) => localStorage.setItem(key, value)), FIRST_RELEASE);
}

const localKeys = ({ page }: Phone) => page.evaluate(() => Object.keys(localStorage).sort());

async function expectFirstReleasesTopTen(phone: Phone): Promise<void> {
  await phone.choose("Extras", "Mine Clearer", "Top Ten", "Beginner");
  await phone.expectText("1. AINO, 42 s");
  await expect(phone.mirror).not.toContainText("2. AINO");
}

/** Every way into storage throws, as it does when site data is blocked. Returns the way back. */
async function deny({ page }: Phone): Promise<() => Promise<unknown>> {
  const block = () => {
    const refuse = () => {
      throw new DOMException("Access is denied for this document.", "SecurityError");
    };
    const places: [object, string][] = [
      [IDBFactory.prototype, "open"],
      [IDBDatabase.prototype, "transaction"],
      [window, "localStorage"],
    ];
    const originals = places.map(([owner, name]) => Object.getOwnPropertyDescriptor(owner, name)!);
    for (const [owner, name] of places) Object.defineProperty(owner, name, { get: refuse, configurable: true });
    addEventListener("allow", () => places.forEach(([owner, name], index) => Object.defineProperty(owner, name, originals[index])));
  };
  const script = await page.addInitScript(block);
  await page.evaluate(block);
  return async () => {
    await script.dispose();
    await page.evaluate(() => dispatchEvent(new Event("allow")));
  };
}

/** Another connection keeps a transaction open, so that the game's writes queue behind it. */
async function holdWrites({ page }: Phone): Promise<() => Promise<unknown>> {
  await page.evaluate(
    () =>
      new Promise<void>((held) => {
        const request = indexedDB.open("tower-battles");
        request.onsuccess = () => {
          const table = request.result.transaction("values", "readwrite").objectStore("values");
          let isHeld = true;
          addEventListener("release", () => (isHeld = false));
          const spin = () => {
            if (isHeld) table.count().onsuccess = spin;
            else request.result.close();
          };
          table.count().onsuccess = () => (held(), spin());
        };
      }),
  );
  return () => page.evaluate(() => dispatchEvent(new Event("release")));
}

test("what the first release stored moves to IndexedDB whole", async ({ newPhone, server }) => {
  const phone = await newPhone();
  await writeAsFirstRelease(phone, server.url);
  await phone.page.evaluate(() => localStorage.setItem("another site's", "untouched"));
  await phone.open(server.url);
  await expect.poll(() => localKeys(phone)).toEqual(["another site's", "page.tab"]);
  await phone.reload();
  for (const kind of ["Duel", "Solo or Computer"]) {
    await phone.choose("My Games", kind);
    await phone.expectData("round", "2");
    await phone.choose("Menu", "Exit", "Save for Later");
  }
  await expectFirstReleasesTopTen(phone);
});

test("what a tab of the first release writes later is merged with what is here", async ({ phone, server }) => {
  await startSolo(phone);
  await build(phone);
  const planned = await standing(phone);
  await phone.choose("Menu", "Exit", "Save for Later", "Extras", "Mine Clearer", "New Game", "Beginner");
  await writeAsFirstRelease(phone, server.url);
  await phone.open(server.url);
  await phone.choose("My Games", "Solo or Computer");
  expect(await standing(phone)).toEqual(planned);
  await phone.choose("Menu", "Exit", "Save for Later", "Extras", "Replays", "Computer, Easy", "Continue");
  await phone.expectData("round", "2");
  await phone.choose("Menu", "Exit", "Save for Later");
  await expectFirstReleasesTopTen(phone);
});

test("a backup file carries everything to another phone", async ({ newPhone, phone: other, server }) => {
  const phone = await newPhone();
  await writeAsFirstRelease(phone, server.url);
  await phone.open(server.url);
  const download = phone.page.waitForEvent("download");
  await phone.choose("Settings", "Back Up and Restore");
  await phone.tapItem("Back Up");

  await other.choose("Settings", "Back Up and Restore");
  await other.openFile("Restore", await (await download).path());
  await other.expectText("Restored.");
  await other.reload();
  await other.choose("My Games", "Duel");
  await other.expectData("round", "2");
  await other.choose("Menu", "Exit", "Save for Later");
  await expectFirstReleasesTopTen(other);
});

test("a plan leaves the phone only when it has been written", async ({ newPhone, server }) => {
  const [host, guest] = await startDuel(newPhone, server.url);
  await buy(host);
  await host.choose("Send Army");
  const release = await holdWrites(host);
  await host.choose("Send Army");
  // A round trip's worth of time, marked by a message that goes the other way.
  await guest.choose("Menu", "Emote", "Well played!");
  await host.expectText("Well played!");
  expect(await guest.mirror.textContent()).not.toContain("is ready");
  await release();
  await guest.expectText("is ready");
});

test("storage that never answers is reported, and the duel goes on", async ({ newPhone, server }) => {
  const [host, guest] = await startDuel(newPhone, server.url);
  const release = await holdWrites(host);
  await sendArmy(host);
  await host.expectText(NOT_SAVING);
  await guest.expectText("is ready");
  await release();
  await expect(host.mirror).not.toContainText(NOT_SAVING);
  await host.reload();
  await host.expectScreen("waiting");
});

test("with storage denied in mid-duel, the game warns, plays on, and saves all when it can", async ({ newPhone, server }) => {
  const [host, guest] = await startDuel(newPhone, server.url);
  const allow = await deny(host);
  await playRound(host, guest);
  await host.choose("Menu", "Exit");
  await host.expectText("Nothing is being saved");
  await host.choose("Save for Later");
  await host.expectText(NOT_SAVING);
  expect(await host.mirror.textContent()).not.toContain("Saved.");

  const question = host.page.waitForEvent("dialog");
  await host.press("Down");
  await host.page.close({ runBeforeUnload: true });
  await (await question).dismiss();

  await allow();
  await expect(host.mirror).not.toContainText(NOT_SAVING);
  await host.reload();
  await host.choose("Continue");
  await playRound(host, guest);
});

test("what was stored before a start with storage denied is merged, not written over", async ({ phone }) => {
  await startSolo(phone);
  await build(phone);
  const planned = await standing(phone);
  const allow = await deny(phone);
  await phone.reload();
  await phone.expectText("denies storage");
  await phone.choose("New Game", "Versus Computer", "Easy");
  await allow();
  await expect(phone.mirror).not.toContainText(NOT_SAVING);
  await phone.reload();
  await phone.choose("Menu", "Exit", "Save for Later", "Extras", "Replays", "Single Player", "Continue");
  expect(await standing(phone)).toEqual(planned);
});

test("with storage full, the game says so, offers to make room, and recovers", async ({ newPhone, server }) => {
  const phone = await newPhone();
  const devtools = await phone.page.context().newCDPSession(phone.page);
  const origin = new URL(server.url).origin;
  await writeAsFirstRelease(phone, server.url);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await phone.open(server.url);
  await phone.expectText(NOT_SAVING);
  expect(await localKeys(phone)).toContain("towers.duel");

  await phone.choose("My Games", "Solo or Computer");
  await build(phone);
  const planned = await standing(phone);
  await phone.choose("Menu", "Exit", "Make Room");
  await phone.screenshot("storage-full");
  await devtools.send("Storage.overrideQuotaForOrigin", { origin });
  await expect(phone.mirror).not.toContainText(NOT_SAVING, { timeout: 60_000 });
  await phone.reload();
  expect(await standing(phone)).toEqual(planned);
});

test("making room deletes replays even while nothing else can be written @full", async ({ phone, server }) => {
  await startSolo(phone);
  await phone.choose("Menu", "Exit", "Resign", "Main Menu");
  await written(phone);
  const devtools = await phone.page.context().newCDPSession(phone.page);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin: new URL(server.url).origin, quotaSize: 1 });
  // Chromium goes by the room that it last saw, for up to half a minute.
  await phone.choose("Settings");
  await expect(async () => {
    await phone.choose("Vibration");
    await phone.expectText(NOT_SAVING, 2000);
  }).toPass({ timeout: 60_000 });
  await phone.choose("Back Up and Restore", "Make Room", "Delete Them All");
  await written(phone);
  await phone.reload();
  await phone.choose("Extras", "Replays");
  await phone.expectText("Your last hundred matches");
});

test("site data that is cleared during a match is written again", async ({ phone, server }) => {
  await setRules(phone, { Lives: 7 });
  await startSolo(phone);
  const devtools = await phone.page.context().newCDPSession(phone.page);
  await devtools.send("Storage.clearDataForOrigin", { origin: new URL(server.url).origin, storageTypes: "indexeddb" });
  await build(phone);
  const planned = await standing(phone);
  await expect(phone.mirror).not.toContainText(NOT_SAVING);
  await written(phone);
  await phone.reload();
  expect(await standing(phone)).toEqual(planned);
});

test("persistent storage is asked for once there is something to keep", async ({ newPhone, server }) => {
  const phone = await newPhone();
  await phone.page.addInitScript(() => {
    navigator.storage.persist = async () => (console.log("persist"), true);
  });
  await phone.open(server.url);
  const asked = phone.page.waitForEvent("console", (message) => message.text() === "persist");
  await phone.press("Down");
  await startSolo(phone);
  await asked;
});

test("setting the clock forward sends no plan, and a reload gives no time back", async ({ newPhone, server }) => {
  const phone = await newPhone();
  await phone.page.clock.install();
  await phone.open(server.url);
  await setRules(phone, { ...SHORT, "Planning Timer": 600 });
  await startSolo(phone);
  const secondsLeft = async () => parseInt((await phone.mirror.getByText(/^\d+ s$/).textContent())!);
  await phone.page.clock.setSystemTime(Date.now() + 3_600_000);
  await phone.page.clock.fastForward(200_000);
  await expect.poll(secondsLeft).toBeLessThanOrEqual(400);
  await phone.reload();
  await phone.expectScreen("defence");
  expect(await secondsLeft()).toBeLessThanOrEqual(400);
  expect(await secondsLeft()).toBeGreaterThan(300);
});

test("storage that opens late, while the game is still loading, loses nothing", async ({ newPhone, staticSite }) => {
  const phone = await newPhone(staticSite.url, { serviceWorkers: "block" });
  await startSolo(phone);
  await build(phone);
  const planned = await standing(phone);
  await phone.choose("Menu", "Exit", "Save for Later");
  await written(phone);
  expect(await storedValue(phone, "towers.profile")).toBeDefined();

  const allow = await deny(phone);
  const held = phone.page.waitForRequest("**/rest-*.wasm");
  await phone.page.route("**/rest-*.wasm", () => {});
  await phone.page.reload();
  await held;
  await allow();
  // The page has set what it found aside, for the game to merge.
  await expect.poll(() => storedValue(phone, "towers.profile")).toBeUndefined();
  await phone.page.unrouteAll({ behavior: "ignoreErrors" });
  await phone.reload();
  await phone.choose("Continue");
  expect(await standing(phone)).toEqual(planned);
});
