// What a static host's config.json gives to WebRTC. swap-codes.spec.ts has the server that it can name.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { SITE } from "./support";
import { expect, PairingPage, test } from "./support/pairing";

const STUN = "stun:127.0.0.1:3478";
const TURN = { urls: ["turn:127.0.0.1:3478", "turn:127.0.0.1:3478?transport=tcp"], username: "name", credential: "word" };

const CASES = [
  { name: "one URL and a list are both used", iceServers: [{ urls: STUN }, TURN], used: [{ urls: [STUN] }, TURN], logged: [] },
  { name: "a broken entry is named and the file ignored", iceServers: [TURN, { url: STUN }], used: [], logged: [expect.stringContaining("`urls`")] },
];

for (const { name, iceServers, used, logged } of CASES) {
  test(`in config.json ${name}`, async ({ newPhone, staticSite }, info) => {
    staticSite.folder = info.outputPath("site");
    cpSync(SITE, staticSite.folder, { recursive: true });
    writeFileSync(join(staticSite.folder, "config.json"), JSON.stringify({ server: null, iceServers }));
    const host = await newPhone();
    const warnings: string[] = [];
    host.page.on("console", (message) => message.text().startsWith("config.json") && warnings.push(message.text()));
    await host.open(staticSite.url);
    const given = await host.page.evaluateHandle(() => {
      const all: unknown[] = [];
      window.RTCPeerConnection = class extends RTCPeerConnection {
        constructor(configuration?: RTCConfiguration) {
          super(configuration);
          all.push(configuration?.iceServers);
        }
      };
      return all;
    });
    await host.choose("New Game", "Host Game");
    await new PairingPage(host).code();
    expect(await given.jsonValue()).toMatchObject([used]);
    expect(warnings).toEqual(logged);
  });
}
