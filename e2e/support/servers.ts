// The two ways the game is hosted: `stb serve`, and a static server that knows nothing of it.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { extname, join, resolve } from "node:path";
import { createInterface } from "node:readline";

export const SITE = resolve(process.env.STB_SITE ?? "dist");
export const STB = resolve(process.env.STB ?? join(process.env.CARGO_TARGET_DIR ?? "target", "debug/stb"));

let dataRoot: string | undefined;

/** A new folder for `--data`, which is deleted when this worker ends. */
export function dataFolder(): string {
  if (!dataRoot) {
    const root = (dataRoot = mkdtempSync(join(tmpdir(), "stb-data-")));
    process.once("exit", () => rmSync(root, { recursive: true, force: true }));
  }
  return mkdtempSync(join(dataRoot, "server-"));
}

export class Server {
  port = 0;
  private data = dataFolder();
  private process?: ChildProcess;

  private constructor(
    private readonly args: string[],
    private readonly host: string,
    private readonly keepsMail: boolean,
  ) {}

  /** Starts `stb serve` on a free port, with further arguments. */
  static async start(args: string[] = [], host = "127.0.0.1", keepsMail = true): Promise<Server> {
    const server = new Server(args, host, keepsMail);
    await server.restart();
    return server;
  }

  get url(): string {
    return `http://${this.host}:${this.port}/`;
  }

  /** Starts again on the same port, with its mail and no rooms. */
  async restart(): Promise<void> {
    await this.kill();
    const args = ["serve", "--listen", `${this.host}:${this.port}`, "--json", ...this.args];
    if (!args.includes("--site")) args.push("--site", SITE);
    if (!args.includes("--data") && this.keepsMail) args.push("--data", this.data);
    // With no --data, mail would be kept under this, which is no directory.
    const env = { ...process.env, STATE_DIRECTORY: "/dev/null" };
    const child = (this.process = spawn(STB, args, { env }));
    let log = "";
    child.stderr.on("data", (text) => (log += text));
    const line = await new Promise<string>((ready, fail) => {
      createInterface(child.stdout).once("line", ready);
      child.once("error", fail).once("close", () => fail(new Error(`stb serve stopped: ${log}`)));
    });
    this.port = (JSON.parse(line) as { port: number }).port;
  }

  /** Starts again on the same port, having lost its mail too. */
  async wipe(): Promise<void> {
    this.data = dataFolder();
    await this.restart();
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    const child = this.process;
    this.process = undefined;
    if (child?.kill(signal)) await once(child, "exit");
  }
}

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
  ".webmanifest": "application/manifest+json",
};

export interface StaticSite {
  /** Under a sub-path. */
  url: string;
  /** The folder being served. Changing it publishes a new version. */
  folder: string;
  stop(): Promise<void>;
}

export async function serveStatically(): Promise<StaticSite> {
  const base = "/games/towers/";
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", site.url);
    const file = join(site.folder, pathname.slice(base.length) || "index.html");
    const body = pathname.startsWith(base) && (await readFile(file).catch(() => undefined));
    // As GitHub Pages, Netlify and Cloudflare Pages do.
    const notFound = () => readFile(join(site.folder, "404.html"));
    if (!body) return void response.writeHead(404, { "content-type": "text/html" }).end(await notFound());
    response.setHeader("content-type", TYPES[extname(file)] ?? "application/octet-stream").end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site: StaticSite = {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`,
    folder: SITE,
    async stop() {
      server.closeAllConnections();
      await new Promise((closed) => server.close(closed));
    },
  };
  return site;
}
