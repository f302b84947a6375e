// Every way of pressing the handset's keys.
import { centre, expect, type Phone, test } from "./support";
import { fingers } from "./support/fingers";
import { startSolo } from "./support/solo";

/** Collects each item that the cursor visits from now on. */
async function watchCursor({ page }: Phone): Promise<() => Promise<string[]>> {
  const visited = await page.evaluateHandle(() => {
    const names: string[] = [];
    const note = () => names.push(document.querySelector("#screen [aria-current]")?.textContent ?? "");
    new MutationObserver(note).observe(document.querySelector("#screen")!, { subtree: true, attributeFilter: ["aria-current"] });
    return names;
  });
  return () => visited.jsonValue();
}

test("the joystick takes taps, repeats when held, and follows a drag from its middle", async ({ phone }) => {
  await phone.choose("New Game");
  const first = await phone.selected();
  await phone.press("Down");
  expect(await phone.selected()).not.toBe(first);
  await phone.press("Up");
  expect(await phone.selected()).toBe(first);

  const finger = await fingers(phone);
  const visited = await watchCursor(phone);
  await finger.put(await centre(phone.key("OK")));
  await finger.move(await centre(phone.key("Down")));
  await expect.poll(async () => new Set(await visited()).size).toBeGreaterThan(2);
  await finger.lift();
  expect(await phone.data("screen")).toBe("new-game");
});

test("sliding off a key, or a cancelled touch, presses nothing", async ({ phone }) => {
  await phone.choose("New Game");
  const finger = await fingers(phone);
  await finger.put(await centre(phone.key("Right soft key")));
  await finger.move(await centre(phone.key("Left soft key")));
  await finger.lift();
  await finger.put(await centre(phone.item("Join Game")));
  await finger.cancel();
  expect(await phone.data("screen")).toBe("new-game");
  await phone.press("Right soft key");
  expect(await phone.data("screen")).toBe("main");
});

test("a keyboard works the menus, and the browser's Back is the right soft key", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, { isMobile: false, hasTouch: false, viewport: { width: 1280, height: 720 } });
  const { keyboard } = phone.page;
  expect(await phone.selected()).toBe("New Game");
  await keyboard.press("Enter");
  await phone.expectScreen("new-game");
  await phone.screenshot("desktop");
  await keyboard.press("Escape");
  await phone.expectScreen("main");
  for (const open of [() => keyboard.press("q"), () => phone.item("New Game").click()]) {
    await open();
    await phone.expectScreen("new-game");
    await phone.page.evaluate(() => history.back());
    await phone.expectScreen("main");
  }
  await phone.page.evaluate(() => void setTimeout(() => history.back()));
  await phone.page.waitForURL("about:blank");
});

test("a gamepad works the menus", async ({ phone }) => {
  // Chromium cannot emulate one, so this stands in for the hardware.
  const pad = await phone.page.evaluateHandle(() => {
    const state = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0] };
    navigator.getGamepads = () => [state as unknown as Gamepad];
    dispatchEvent(new Event("gamepadconnected"));
    return state;
  });
  await pad.evaluate(({ buttons }) => (buttons[0].pressed = true));
  await phone.expectScreen("new-game");
  const visited = await watchCursor(phone);
  await pad.evaluate(({ buttons, axes }) => ([buttons[0].pressed, axes[1]] = [false, 1]));
  await expect.poll(visited).not.toEqual([]);
  await pad.evaluate(({ buttons, axes }) => ([buttons[1].pressed, axes[1]] = [true, 0]));
  await phone.expectScreen("main");
});

test("a number pad takes the joystick's place while a field wants one", async ({ phone }) => {
  await phone.choose("New Game", "Versus Computer", "Easy");
  await phone.choose("Menu", "Offence");
  await phone.pick("Goblin", "Right");
  await expect(phone.key("1")).toBeHidden();
  await phone.pick("Amount");
  await expect(phone.key("Left")).toBeHidden();
  await phone.screenshot("number-pad");
  await phone.press("1", "3", "Erase", "2", "OK");
  expect(await phone.value("Amount")).toBe("12");
  await expect(phone.key("Left")).toBeVisible();
});

test("a text field takes typing and pasting, without being chosen first", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, { permissions: ["clipboard-read", "clipboard-write"] });
  await phone.choose("New Game", "Join Game");
  const field = phone.mirror.getByRole("textbox");
  await phone.page.evaluate(() => navigator.clipboard.writeText("AB"));
  await phone.page.keyboard.press("ControlOrMeta+v");
  await expect(field).toHaveValue("AB");
  await phone.page.keyboard.type("Q");
  await phone.page.keyboard.press("ControlOrMeta+v");
  await expect(field).toHaveValue("ABQAB");
});

test("the keypad can be mirrored for left hands", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, { viewport: { width: 640, height: 360 } });
  const joystickIsLeft = async () => (await centre(phone.key("Up"))).x < (await centre(phone.key("OK"))).x;
  expect(await joystickIsLeft()).toBe(true);
  await phone.choose("Settings", "Left-handed Keys");
  expect(await joystickIsLeft()).toBe(false);
  await phone.reload();
  expect(await joystickIsLeft()).toBe(false);
});

test("the display is kept awake in a match and only then", async ({ phone }) => {
  // Headless Chromium has no display to keep awake.
  const locks = await phone.page.evaluateHandle(() => {
    const state = { held: 0 };
    navigator.wakeLock.request = async () => (state.held++, { release: async () => void state.held-- }) as WakeLockSentinel;
    return state;
  });
  await startSolo(phone);
  expect(await locks.jsonValue()).toEqual({ held: 1 });
  await phone.choose("Menu", "Exit", "Save for Later");
  expect(await locks.jsonValue()).toEqual({ held: 0 });
});

test("keys make sounds, also after the page has been hidden", async ({ phone }) => {
  const heard = await phone.page.evaluateHandle(() => {
    const contexts: BaseAudioContext[] = [];
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
      contexts.push(this.context);
      start.call(this, when);
    };
    return contexts;
  });
  const latest = () => heard.evaluate((contexts) => contexts.at(-1)?.state);
  await phone.press("OK");
  await expect.poll(latest).toBe("running");
  await phone.setHidden(true);
  await phone.setHidden(false);
  await expect.poll(latest).toBe("closed");
  await phone.press("Right soft key");
  await expect.poll(latest).toBe("running");
});
