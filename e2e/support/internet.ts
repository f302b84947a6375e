// A small internet made of network namespaces: one public host, and homes behind routers.
// It has no way out, and nothing else sees it change.
import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { resolve } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { test as base, expect } from ".";
import { launchOptions } from "./browser";
import { Program, skipUnless } from "./program";
import { dataFolder, SITE, STB } from "./servers";

const PUBLIC_HOST = "203.0.113.1";
export const STUN_URL = `stun:${PUBLIC_HOST}:3478`;

/** What each kind of router does to traffic on its way out. */
const ROUTERS = {
  /** One outside port for each inside port, which STUN can discover. */
  friendly: { nat: "masquerade", filter: "" },
  /** A new outside port for each destination, as on many mobile networks. Only TURN gets through. */
  symmetric: { nat: "masquerade fully-random", filter: "" },
  "no UDP": { nat: "masquerade", filter: "meta l4proto udp drop" },
};
export type Router = keyof typeof ROUTERS;

/** A process that holds a network namespace open. */
type Namespace = ChildProcess;

interface Coturn {
  /** Make `stb serve` hand it out. */
  flags: string[];
  stop(): Promise<unknown>;
}

export const test = base.extend<{ internet: Internet }>({
  internet: async ({}, use) => {
    const probe = spawnSync("unshare", ["--net", "sh", "-c", "nft list ruleset && command -v turnserver"]);
    skipUnless(probe.status === 0, "network namespaces, nftables and coturn");
    const internet = await Internet.create();
    await use(internet);
    await internet.close();
  },
});

export class Internet {
  private readonly holders: Namespace[] = [];
  private readonly programs: Program[] = [];
  private readonly homes = new Map<Browser, Namespace>();
  private publicHost!: Namespace;

  static async create(): Promise<Internet> {
    const internet = new Internet();
    internet.publicHost = await internet.namespace();
    run(internet.publicHost, `ip address add ${PUBLIC_HOST}/32 dev lo; echo 1 > /proc/sys/net/ipv4/ip_forward`);
    return internet;
  }

  /** Starts `stb serve` on the public host, and returns its address. */
  async serve(args: string[] = [], port = 8080): Promise<string> {
    this.start(STB, ["serve", "--listen", `${PUBLIC_HOST}:${port}`, "--site", SITE, "--data", dataFolder(), ...args]);
    await this.listening(port);
    return `http://${PUBLIC_HOST}:${port}/`;
  }

  /** Starts a web server that knows nothing of the game, and returns its address. */
  async serveStatically(folder: string): Promise<string> {
    this.start("python3", ["-m", "http.server", "--bind", PUBLIC_HOST, "--directory", folder, "8000"]);
    await this.listening(8000);
    return `http://${PUBLIC_HOST}:8000/`;
  }

  /** Starts coturn on the public host. */
  async startCoturn(): Promise<Coturn> {
    const secret = randomUUID();
    const coturn = this.start("turnserver", [
      ...["-n", "--no-cli", "--no-tls", "--no-dtls", "--relay-threads=1", "--realm=towers"],
      ...["--log-file=stdout", "--pidfile=", "--userdb=:memory:"],
      ...[`--listening-ip=${PUBLIC_HOST}`, `--relay-ip=${PUBLIC_HOST}`],
      ...["--use-auth-secret", `--static-auth-secret=${secret}`],
    ]);
    await this.listening(3478);
    return {
      flags: ["--stun", STUN_URL, "--turn", `turn:${PUBLIC_HOST}:3478`, "--turn-secret", secret],
      stop: () => coturn.kill(),
    };
  }

  /** A Chromium in a home of its own. */
  async home(kind: Router, ...flags: string[]): Promise<Browser> {
    const number = this.homes.size + 1;
    const [router, home] = [await this.namespace(), await this.namespace()];
    connect(this.publicHost, router, `wan${number}`, `198.18.${number}`);
    connect(router, home, "lan", `192.168.${number}`);
    run(
      router,
      `echo 1 > /proc/sys/net/ipv4/ip_forward
      nft -f - <<RULES
      table ip router {
        chain out { type nat hook postrouting priority 100; oifname uplink ${ROUTERS[kind].nat}; }
        chain unasked { type filter hook input priority 0; iifname uplink drop; }
        chain through { type filter hook forward priority 0; ${ROUTERS[kind].filter}
        }
      }\nRULES`,
    );
    return this.launch(home, flags);
  }

  /** Runs commands in the network of a browser from `home`. */
  configure(browser: Browser, script: string): void {
    run(this.homes.get(browser)!, script);
  }

  private async launch(home: Namespace, flags: string[]): Promise<Browser> {
    const browser = await chromium.launch({
      ...launchOptions(flags),
      executablePath: resolve("e2e/support/chromium-in-namespace"),
      env: { ...process.env, NAMESPACE: String(home.pid) },
    });
    this.homes.set(browser, home);
    return browser;
  }

  async close(): Promise<void> {
    await Promise.all([...this.homes.keys()].map((browser) => browser.close()));
    await Promise.all(this.programs.map((program) => program.kill()));
    for (const holder of this.holders) holder.kill();
  }

  private async namespace(): Promise<Namespace> {
    // `cat` ends with this process, whose pipe it reads.
    const holder = spawn("unshare", ["--net", "sh", "-c", "ip link set lo up && echo && exec cat"]);
    this.holders.push(holder);
    await once(holder.stdout, "data");
    return holder;
  }

  private start(command: string, args: string[]): Program {
    const program = new Program("nsenter", [...inside(this.publicHost), command, ...args]);
    this.programs.push(program);
    return program;
  }

  private async listening(port: number): Promise<void> {
    const sockets = () => run(this.publicHost, "ss --listening --tcp --numeric");
    await expect.poll(sockets, `nothing listens on port ${port}`).toContain(`:${port} `);
  }
}

/** Runs a cable from `upstream`, at .1 of the network, to `downstream`, at .2. */
function connect(upstream: Namespace, downstream: Namespace, name: string, network: string): void {
  run(
    upstream,
    `ip link add ${name} type veth peer name uplink netns ${downstream.pid}
    ip address add ${network}.1/24 dev ${name}; ip link set ${name} up`,
  );
  run(
    downstream,
    `ip address add ${network}.2/24 dev uplink; ip link set uplink up
    ip route add default via ${network}.1`,
  );
}

function inside(namespace: Namespace): string[] {
  return ["--target", String(namespace.pid), "--net"];
}

function run(namespace: Namespace, script: string): string {
  return execFileSync("nsenter", [...inside(namespace), "sh", "-ec", script], { encoding: "utf8" });
}
