// The fixtures that specs import in place of Playwright's own `test`.
import { type Browser, type BrowserContextOptions, test as base, expect } from "@playwright/test";
import { PHONE } from "./browser";
import { Phone } from "./phone";
import { Server, type StaticSite, serveStatically } from "./servers";

export { expect, Phone, Server, serveStatically };
export { launchOptions, PHONE } from "./browser";
export { centre, type Key } from "./phone";
export { dataFolder, SITE, STB, type StaticSite } from "./servers";

interface Fixtures {
  /** An option. Without mail, a lobby is a room and every duel is live. */
  keepsMail: boolean;
  /** Starts `stb serve` with these arguments, and stops it after the test. */
  startServer: (args?: string[], host?: string) => Promise<Server>;
  server: Server;
  /** `dist/` on a plain web server, under a sub-path. */
  staticSite: StaticSite;
  /** A phone with storage of its own, at `url` if one is given. */
  newPhone: (url?: string, options?: BrowserContextOptions & { browser?: Browser }) => Promise<Phone>;
  /** A phone that has opened the game on `server`. */
  phone: Phone;
}

export const test = base.extend<Fixtures>({
  keepsMail: [true, { option: true }],
  startServer: async ({ keepsMail }, use) => {
    const servers: Server[] = [];
    await use(async (args, host) => {
      const server = await Server.start(args, host, keepsMail);
      servers.push(server);
      return server;
    });
    await Promise.all(servers.map((server) => server.kill()));
  },
  server: async ({ startServer }, use) => use(await startServer()),
  staticSite: async ({}, use) => {
    const site = await serveStatically();
    await use(site);
    await site.stop();
  },
  newPhone: async ({ browser: shared }, use) => {
    const phones: Phone[] = [];
    await use(async (url, { browser = shared, ...options } = {}) => {
      const context = await browser.newContext({ ...PHONE, ...options });
      context.setDefaultTimeout(30_000);
      const phone = new Phone(await context.newPage());
      phones.push(phone);
      return url ? phone.open(url) : phone;
    });
    await Promise.all(phones.map((phone) => phone.page.context().close()));
    expect(phones.flatMap((phone) => phone.errors)).toEqual([]);
  },
  phone: async ({ newPhone, server }, use) => use(await newPhone(server.url)),
});
