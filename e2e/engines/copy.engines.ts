// WebKit copies over plain HTTP only from a selection.
import { expect, test } from "../support";
import { LAN_ADDRESS } from "../support/browser";
import { webkit } from "./browsers";

test("Copy Link works in WebKit over plain HTTP", async ({ startServer }) => {
  const server = await startServer([], LAN_ADDRESS);
  const tab = await webkit();
  const item = (name: string) => `[...document.querySelectorAll("#items :is(button, a)")].find((item) => (item.ariaLabel ?? item.textContent) === "${name}")`;
  const waitFor = (name: string) => expect.poll(() => tab.evaluate(`Boolean(${item(name)})`), { timeout: 60_000, message: name }).toBe(true);
  try {
    await tab.open(server.url);
    expect(await tab.evaluate("isSecureContext")).toBe(false);
    for (const name of ["New Game", "Host Game"]) {
      await waitFor(name);
      await tab.evaluate(`${item(name)}.click()`);
    }
    await waitFor("Invite link");
    const invite = await tab.evaluate<string>(`${item("Invite link")}.href`);
    const box = await tab.evaluate<DOMRect>(`${item("Copy Link")}.getBoundingClientRect().toJSON()`);
    await tab.click(Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2));
    await expect.poll(() => tab.evaluate(`document.querySelector("#announcement").textContent`)).toBe("Link copied");

    await tab.open("data:text/html,<textarea autofocus></textarea>");
    await tab.click(20, 20);
    await tab.paste();
    await expect.poll(() => tab.evaluate(`document.querySelector("textarea").value`)).toBe(invite);
  } finally {
    await tab.close();
  }
});
