// A call into a part of the module that has not come is a trap, which each engine must survive.
import { once } from "node:events";
import { createServer, get } from "node:http";
import type { AddressInfo } from "node:net";
import { expect, test } from "../support";
import { ENGINES } from "./browsers";
import { Player } from "./player";

/** A proxy for the site that holds back all that follows the main menu, until it is told to send it. */
async function holdRest(site: string) {
  let sendRest = () => {};
  const restIsWanted = new Promise<void>((resolve) => (sendRest = resolve));
  const proxy = createServer(async ({ url = "/" }, response) => {
    if (/^\/(early|rest)-/.test(url)) await restIsWanted;
    get(site + url.slice(1), (answer) => answer.pipe(response.writeHead(answer.statusCode!, answer.headers))).on("error", () => response.destroy());
  });
  await once(proxy.listen(0, "127.0.0.1").unref(), "listening");
  return { url: `http://127.0.0.1:${(proxy.address() as AddressInfo).port}/`, sendRest };
}

for (const [engine, launch] of ENGINES) {
  test(`${engine} keeps a choice made before the rest of the game has come`, async ({ staticSite }) => {
    const { url, sendRest } = await holdRest(staticSite.url);
    const player = new Player(await launch());
    try {
      await player.tab.open(url);
      await player.choose("New Game");
      await expect.poll(() => player.run(() => document.querySelector("#display")!.getAttribute("aria-busy"))).toBe("true");
      sendRest();
      await player.choose("Versus Computer", "Easy");
      await player.build("Arrow Tower");
    } finally {
      await player.tab.close();
    }
  });
}
