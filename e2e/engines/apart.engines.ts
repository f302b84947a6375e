// Each other engine keeps a duel in its storage, and plays it by mail against Chromium.
import { expect, test } from "../support";
import { hostGame, setRules, SHORT } from "../support/match";
import { ENGINES } from "./browsers";
import { Player } from "./player";

const ROUNDS = 3;

/** Plays until it is the other's move or the match is over, and closes the game. Gives the final state, if there is one. */
async function visit(player: Player, url: string, race: string): Promise<string | undefined> {
  await player.tab.open(url);
  await player.expectText(/Accept|★1/);
  await player.choose((await player.text()).includes("Accept") ? "Accept" : "Continue");
  // One look at the page, since mail may change the screen between two.
  const step = () => {
    const mirror = document.querySelector("#screen")!;
    [...mirror.querySelectorAll("button")].find((button) => button.textContent === "Skip")?.click();
    return mirror.textContent!.includes("Your move is sent") ? "sent" : document.documentElement.dataset.screen!;
  };
  let screen = "";
  while (!/sent|result/.test(screen)) {
    await expect.poll(async () => (screen = await player.run(step)), { timeout: 60_000 }).toMatch(/^(sent|defence|summary|result)$/);
    if (screen === "summary") await player.choose("Next Round");
    if (screen === "defence") await player.plan("Arrow Tower", race);
  }
  if (screen === "result") await expect.poll(() => player.text()).not.toContain("Sending");
  const state = screen === "result" ? await player.finalState() : void (await player.choose("Main Menu"));
  await player.leave();
  return state;
}

for (const [engine, launch] of ENGINES) {
  test(`${engine} and Chromium play a match apart, with equal state hashes`, async ({ phone, server }) => {
    test.setTimeout(600_000);
    await setRules(phone, { ...SHORT, Lives: 20, "Round Limit": ROUNDS });
    const invitation = await hostGame(phone);
    await phone.choose("Back");
    const [host, guest] = [Player.on(phone), new Player(await launch())];
    try {
      await host.leave();
      const states = [await visit(guest, invitation, "Wolf")];
      for (let turn = 0; states.filter(Boolean).length < 2; turn++) {
        expect(turn).toBeLessThan(2 * ROUNDS + 2);
        states.push(await (turn % 2 ? visit(guest, server.url, "Wolf") : visit(host, server.url, "Orc")));
      }
      console.log(`After ${states.length} visits: ${states.slice(-2).join(" and ")}`);
      expect(states.at(-1)).toBe(states.at(-2));
    } finally {
      await guest.tab.close();
    }
  });
}
