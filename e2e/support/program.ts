// A helper process whose output a test can wait for.
import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { expect, test } from "@playwright/test";

/** CI must run every test. The reason is printed, because the reporter leaves it out. */
export function skipUnless(isMet: boolean, need: string): void {
  if (isMet || process.env.CI) return;
  console.warn(`Skipped "${test.info().title}": it needs ${need}.`);
  test.skip(true, `needs ${need}`);
}

export class Program {
  /** Standard output and standard error so far. */
  output = "";
  readonly exitCode: Promise<number | null>;
  private readonly child: ChildProcessWithoutNullStreams;

  constructor(command: string, args: string[], env: NodeJS.ProcessEnv = {}) {
    this.child = spawn(command, args, { env: { ...process.env, ...env } });
    for (const stream of [this.child.stdout, this.child.stderr]) stream.on("data", (text) => (this.output += text));
    this.child.on("error", (error) => (this.output += error.message));
    this.exitCode = new Promise((closed) => this.child.once("close", closed));
  }

  async waitFor(pattern: RegExp): Promise<RegExpMatchArray> {
    await expect.poll(() => this.output).toMatch(pattern);
    return this.output.match(pattern)!;
  }

  write(text: string): void {
    this.child.stdin.write(text);
  }

  kill(signal: NodeJS.Signals = "SIGKILL"): Promise<number | null> {
    this.child.kill(signal);
    return this.exitCode;
  }
}
