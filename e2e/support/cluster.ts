// What stands around several servers: NATS behind them, and a load balancer in front.
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Server as Listener, type Socket } from "node:net";
import { test as base } from "./pairing";
import { Program, skipUnless } from "./program";
import type { Server } from "./servers";

interface Fixtures {
  /** The URL of a real nats-server. */
  nats: string;
  /** Gives an address that leads to the first of these servers that is up. */
  balance: (...servers: Server[]) => Promise<string>;
}

export const test = base.extend<Fixtures>({
  nats: async ({}, use) => {
    skipUnless(spawnSync("nats-server", ["--version"]).status === 0, "nats-server");
    const nats = new Program("nats-server", ["--addr", "127.0.0.1", "--port", "-1"]);
    const [, address] = await nats.waitFor(/client connections on (\S+)\n/);
    await use(`nats://${address}`);
    await nats.kill();
  },
  balance: async ({}, use) => {
    const listeners: Listener[] = [];
    await use(async (...servers) => {
      const listener = createServer((client) => forward(client, servers));
      listeners.push(listener);
      await once(listener.listen(0, "127.0.0.1"), "listening");
      return `http://127.0.0.1:${(listener.address() as AddressInfo).port}/`;
    });
    for (const listener of listeners) listener.close();
  },
});

function forward(client: Socket, [first, ...others]: Server[]): void {
  if (!first) return void client.destroy();
  const upstream = connect(first.port, "127.0.0.1");
  const tryNext = () => forward(client, others);
  client.on("error", () => upstream.destroy());
  upstream.once("error", tryNext).once("connect", () => {
    upstream.off("error", tryNext).on("error", () => client.destroy());
    client.pipe(upstream).pipe(client);
  });
}
