// A duel between Chromium and each other engine. Both sides are played through the mirror.
import { expect, test } from "../support";
import { hostGame, setRules, SHORT } from "../support/match";
import { firefox, webkit } from "./browsers";
import { Player } from "./player";

for (const [engine, launch, link] of [["Firefox", firefox, /webrtc/], ["WebKit", webkit, /relay/]] as const) {
  test(`${engine} plays Chromium to the end over ${link.source}, with equal state hashes`, async ({ newPhone, server }) => {
    test.setTimeout(600_000);
    const phone = await newPhone(server.url);
    await setRules(phone, { ...SHORT, Lives: 20, "Round Limit": 4 });
    const host = Player.on(phone);
    const guest = new Player(await launch());
    const both = <T>(action: (player: Player) => Promise<T>) => Promise.all([host, guest].map(action));
    try {
      await guest.tab.open(await hostGame(phone));
      await guest.choose("Accept");
      await both((player) => player.expectData("link", link));

      for (let screen = "summary"; screen === "summary"; ) {
        await Promise.all([host.plan("Cannon", "Orc"), guest.plan("Arrow Tower", "Wolf")]);
        await both((player) => player.choose("Speed", "Quake", "Speed"));
        await guest.screenshot(`${engine}-battle`);
        [screen] = await both((player) => player.expectData("screen", /summary|result/));
        if (screen === "summary") await both((player) => player.choose("Next Round"));
      }
      await both((player) => player.expectData("link", link));
      const rounds = await host.expectData("round", /\d/);
      await guest.screenshot(`${engine}-result`);

      const [ours, theirs] = await both((player) => player.finalState());
      console.log(`After ${rounds} rounds: Chromium ${ours}, ${engine} ${theirs}`);
      expect(theirs).toBe(ours);
    } finally {
      await guest.tab.close();
    }
  });
}
