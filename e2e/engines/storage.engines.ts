// Each other engine's IndexedDB, and the move to it from the first release's `localStorage`.
import { expect, test } from "../support";
import { FIRST_RELEASE } from "../support/storage";
import { ENGINES } from "./browsers";
import { Player } from "./player";

const localKeys = (player: Player) => player.run(() => Object.keys(localStorage).sort());

for (const [engine, launch] of ENGINES) {
  test(`${engine} keeps a match in IndexedDB, and opens it after a reload`, async ({ server }) => {
    const player = new Player(await launch());
    try {
      await player.tab.open(server.url);
      await player.choose("New Game", "Single Player", "Easy");
      await player.build("Arrow Tower");
      const planned = await player.standing();
      expect(await localKeys(player)).toEqual(["page.tab"]);
      await player.leave();

      await player.tab.open(server.url);
      await player.expectData("screen", /defence/);
      expect(await player.standing()).toBe(planned);
      expect(await player.text()).not.toContain("Not saving");
    } finally {
      await player.tab.close();
    }
  });

  test(`${engine} moves what the first release stored to IndexedDB whole`, async ({ server }) => {
    const player = new Player(await launch());
    try {
      await player.tab.open(new URL("icon.svg", server.url).href);
      const write = (json: string) => (JSON.parse(json) as string[][]).forEach(([key, value]) => localStorage.setItem(key, value));
      await player.run(write, JSON.stringify([...FIRST_RELEASE, ["another site's", "untouched"]]));
      await player.tab.open(server.url);
      await expect.poll(() => localKeys(player)).toEqual(["another site's", "page.tab"]);
      await player.leave();

      await player.tab.open(server.url);
      for (const kind of ["Duel", "Solo or Computer"]) {
        await player.choose("My Games", kind);
        await player.expectData("round", /^2$/);
        await player.choose("Menu", "Exit", "Save for Later");
      }
      await player.choose("Extras", "Mine Clearer", "Top Ten", "Beginner");
      await player.expectText(/1\. AINO, 42 s/);
      expect(await player.text()).not.toContain("2. AINO");
    } finally {
      await player.tab.close();
    }
  });
}
