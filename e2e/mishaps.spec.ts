// Things that go wrong in the browser itself.
import { expect, Phone, test } from "./support";
import { playRound, startDuel } from "./support/match";
import { startSolo } from "./support/solo";

const picture = ({ page }: Phone) => page.locator("#glcanvas").screenshot();
const notice = ({ page }: Phone) => page.getByRole("alertdialog");

test("after the WebGL context is lost, a duel goes on with the same picture and link", async ({ newPhone, server }) => {
  const [phone, guest] = await startDuel(newPhone, server.url, {});
  await phone.expectData("link", "webrtc");
  // The two kinds of canvas round differently where a pixel is not a whole number wide.
  await phone.page.setViewportSize({ width: 500, height: 860 });
  await expect(phone.page.locator("#glcanvas")).toHaveCSS("width", "480px");
  const first = await picture(phone);
  await phone.press("Right");
  const second = await picture(phone);
  expect(second.equals(first)).toBe(false);

  await phone.page.evaluate(() => {
    const canvas = document.querySelector("canvas")!;
    canvas.getContext("webgl2")!.getExtension("WEBGL_lose_context")!.loseContext();
    return new Promise((lost) => canvas.addEventListener("webglcontextlost", lost));
  });
  await expect.poll(async () => (await picture(phone)).equals(second)).toBe(true);
  await phone.press("Left");
  await expect.poll(async () => (await picture(phone)).equals(first)).toBe(true);
  await playRound(phone, guest);
});

test("the newest tab takes over the match, and the old one stops and says so", async ({ phone: old, server }) => {
  await startSolo(old);
  const newer = await new Phone(await old.page.context().newPage()).open(server.url);
  await newer.expectScreen("defence");
  await expect(notice(old)).toContainText("Open in another tab");
  await old.screenshot("notice-elsewhere");

  await notice(old).getByRole("button", { name: "Play here instead" }).tap();
  await old.expectScreen("defence");
  await expect(notice(newer)).toContainText("Open in another tab");
});

test("a panic shows a message and a way to reload", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url);
  // The game will not make up a seed.
  await phone.page.evaluate(() => {
    crypto.getRandomValues = () => {
      throw new Error("no entropy");
    };
  });
  await phone.choose("New Game", "Single Player", "Easy");
  await expect(notice(phone)).toContainText("Something broke");
  await phone.screenshot("notice-crashed");
  expect(phone.errors.splice(0).join()).toContain("unreachable");
  await notice(phone).getByRole("button", { name: "Reload" }).tap();
  await phone.expectScreen("main");
});

test("a download that fails can be tried again, and says so in the browser's language", async ({ newPhone, server }) => {
  const phone = await newPhone(undefined, { locale: "fi-FI", serviceWorkers: "block" });
  await phone.page.route("**/*.wasm", (route) => route.abort());
  await phone.page.goto(server.url);
  await expect(notice(phone)).toContainText("Peli ei latautunut");
  await phone.page.unrouteAll();
  await notice(phone).getByRole("button").tap();
  await phone.expectScreen("main");
  await expect(phone.html).toHaveAttribute("lang", "fi");
});

test("an extra game that could not be fetched loads at the next try", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, { serviceWorkers: "block" });
  await phone.page.route("**/mines-*", (route) => route.abort());
  await phone.choose("Extras", "Mine Clearer");
  await phone.expectText(/connection/);
  await phone.page.unrouteAll();
  await phone.choose("Mine Clearer");
  await phone.expectScreen(/^mines/);
});

test("a transport that could not be fetched is named as the cause, until it comes", async ({ newPhone, server }) => {
  const phone = await newPhone(server.url, { serviceWorkers: "block" });
  await phone.page.route("**/transport-*", (route) => route.abort());
  await phone.choose("New Game", "Join Game");
  await phone.expectText("Part of the game did not load");
  await phone.page.unrouteAll();
  await phone.expectText("Type the code");
});
