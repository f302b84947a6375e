// Invitations that wait, and duels between phones that are not open together.
import { expect, Phone, test } from "./support";
import { accept, buy, expectTogether, expectWinner, finalState, finishBattle, hostGame, playRound, sendArmy, setRules, SHORT } from "./support/match";
import { leavePage } from "./support/storage";

const SENT = "Your move is sent";

/** Plays until it is the other's move or the match is over. Returns how many armies were sent. */
async function play(phone: Phone, wolves: number): Promise<number> {
  // One look at the page, since mail may change the screen between two.
  const step = () => {
    const { screen } = document.documentElement.dataset;
    const mirror = document.querySelector("#screen")!;
    [...mirror.querySelectorAll("button")].find((button) => button.textContent === "Skip")?.click();
    if (mirror.textContent!.includes("Your move is sent")) return "sent";
    return /^(defence|summary|result)$/.test(screen!) && screen;
  };
  for (let armies = 0; ; ) {
    const screen = await (await phone.page.waitForFunction(step, null, { polling: 50 })).jsonValue();
    if (screen === "summary") {
      await phone.choose("Next Round");
    } else if (screen === "defence") {
      if (wolves > 0) await buy(phone, "Wolf", wolves);
      await sendArmy(phone);
      armies++;
    } else {
      return armies;
    }
  }
}

/** Opens the game at its main menu, waits there for news, and continues the duel. */
async function visit(phone: Phone, url: string): Promise<void> {
  await phone.open(url);
  await phone.expectText("★1");
  await phone.choose("Continue");
}

test("a whole match between phones that are never open together, with the server killed between visits", async ({ phone: host, newPhone, server }) => {
  await setRules(host, { ...SHORT, Lives: 4 });
  const invite = await hostGame(host);
  await host.choose("Back");
  await leavePage(host);
  await server.restart();

  const guest = await newPhone(invite);
  await guest.choose("Accept");
  expect(await play(guest, 0)).toBe(1);

  // Two wolves a round take the guest's four lives in the second.
  const states: string[] = [];
  let [phone, visits] = [guest, 1];
  while (states.length < 2) {
    if ((await phone.data("screen")) === "waiting") await phone.choose("Main Menu");
    await leavePage(phone);
    await server.restart();
    phone = phone === host ? guest : host;
    await visit(phone, server.url);
    await play(phone, phone === host ? 2 : 0);
    expect(++visits).toBeLessThanOrEqual(6);
    if ((await phone.data("screen")) !== "result") continue;
    await phone.expectText(phone === host ? "Victory!" : "Defeat");
    await expect(phone.mirror).not.toContainText("Sending");
    await phone.expectData("round", "2");
    states.push(await finalState(phone));
  }
  expect(states[0]).toBe(states[1]);
});

test("a duel moves between live and apart @full", async ({ phone: host, newPhone, server }) => {
  await setRules(host);
  const guest = await newPhone(await hostGame(host));
  await accept(host, guest);
  await playRound(host, guest);

  await guest.choose("Menu", "Exit", "Save for Later");
  await leavePage(guest);
  await sendArmy(host);
  await host.expectText(SENT);
  await host.choose("Main Menu");
  await leavePage(host);

  await guest.open(server.url);
  await guest.choose("My Games");
  await guest.expectText(/Your move Round 2 \d.* left/);
  await guest.press("OK");
  await play(guest, 0);

  await visit(host, server.url);
  await expectTogether(host, guest);
  await finishBattle(host, guest);
  for (const phone of [host, guest]) await phone.choose("Next Round");
  await buy(host);
  for (const phone of [host, guest]) await sendArmy(phone);
  await finishBattle(host, guest);
  await expectWinner(host, guest);
  await host.expectData("link", "webrtc");
  expect(await finalState(host)).toBe(await finalState(guest));
});

test("the host's own link, a link opened twice and one taken to another browser all leave the seat free @full", async ({ phone: first, newPhone, server }) => {
  const invite = await hostGame(first);
  const host = await new Phone(await first.page.context().newPage()).open(invite);
  await host.expectText("This is your own invitation");
  await host.choose("Back");

  const inChatApp = await newPhone(invite);
  await inChatApp.expectScreen("invite");
  await inChatApp.reload();
  await inChatApp.expectScreen("invite");
  const guest = await newPhone(inChatApp.page.url());
  await guest.choose("Accept");
  await guest.expectScreen("defence");
  await expect(guest.page).toHaveURL(server.url);
  await inChatApp.choose("Accept");
  await inChatApp.expectText("open the link there");

  await test.step("the match's own link opens it, and afterwards its replay", async () => {
    await host.page.goto(invite);
    await guest.page.goto(invite);
    for (const phone of [host, guest]) await phone.expectScreen("defence");
    await guest.choose("Menu", "Exit", "Resign", "Main Menu");
    await host.expectText("The opponent resigned.");
    await guest.page.goto(invite);
    await guest.expectScreen("replay");
  });
});

test("an invitation needs no transport and no socket, and can be withdrawn from My Games @full", async ({ newPhone, server }) => {
  const [host, guest] = [await newPhone(undefined, { serviceWorkers: "block" }), await newPhone(undefined, { serviceWorkers: "block" })];
  for (const { page } of [host, guest]) await page.route("**/transport-*", (route) => route.abort());
  const invite = await hostGame(await host.open(server.url));
  await guest.open(invite);
  await guest.expectScreen("invite");

  await host.choose("Back", "My Games", "Invitation");
  const withdrawal = host.page.waitForResponse((response) => response.request().postDataBuffer()?.length === 18);
  await host.choose("Withdraw");
  await withdrawal;
  await guest.reload();
  await guest.expectText("The host withdrew the invitation.");
});

test("a move and a resignation wait out a server that is down and has lost its mail @full", async ({ phone: host, newPhone, server }) => {
  await setRules(host);
  const invite = await hostGame(host);
  await leavePage(host);
  const guest = await newPhone(invite);
  await guest.choose("Accept");
  await guest.expectScreen("defence");

  await server.kill();
  await sendArmy(guest);
  await guest.expectText("Not sent yet");
  await server.wipe();
  await guest.expectText(SENT, 60_000);

  await server.kill();
  await guest.choose("Menu", "Exit", "Resign", "Main Menu");
  await leavePage(guest);
  await server.restart();
  await guest.open(server.url);
  await host.open(server.url);
  await host.expectText("The opponent resigned.");
});

test("a menu with no duels asks the server for no mail @full", async ({ newPhone, server }) => {
  const phone = await newPhone();
  const posts: string[] = [];
  phone.page.on("request", (request) => request.method() === "POST" && posts.push(request.url()));
  await phone.open(server.url);
  await phone.choose("Settings", "Back", "Help");
  await phone.expectScreen("help");
  expect(posts).toEqual([]);
});
