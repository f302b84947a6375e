// The real stb-hub and real Chromiums, each on a private D-Bus, joined by the stand-in for BlueZ.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { type Browser, chromium } from "@playwright/test";
import { test as base, expect } from ".";
import { launchOptions } from "./browser";
import type { NewPhone } from "./pairing";
import type { Phone } from "./phone";
import { Program, skipUnless } from "./program";
import { STB } from "./servers";

const HUB = join(dirname(STB), "stb-hub");
/** Debian's packages are installed for this one, whichever is first on PATH. */
const PYTHON = "/usr/bin/python3";

const canSimulateRadio =
  process.platform === "linux" &&
  spawnSync("dbus-daemon", ["--version"]).status === 0 &&
  spawnSync(PYTHON, ["-c", "import dbus_fast"]).status === 0;

export { expect };
export const test = base.extend<{ radio: Radio }>({
  radio: async ({}, use) => {
    skipUnless(canSimulateRadio, "Linux, dbus-daemon and python3-dbus-fast");
    const radio = new Radio();
    await use(radio);
    await radio.stop();
  },
});

export class Radio {
  private readonly folder = mkdtempSync(join(tmpdir(), "stb-radio-"));
  private readonly programs: Program[] = [];
  private readonly browsers: Browser[] = [];
  private hubBus = "";
  private phoneBuses: string[] = [];
  private bluez?: Program;

  /** The hub's machine, as yet without BlueZ. `forbidden` is a user whom D-Bus keeps from BlueZ. */
  async startHubBus({ forbidden = false } = {}): Promise<void> {
    this.hubBus = await this.startBus(forbidden ? '<deny send_destination="org.bluez"/>' : "");
  }

  /** BlueZ for the hub's machine, and for one phone of each MTU. */
  async startBlueZ(mtus: number[], { adapter = true } = {}): Promise<void> {
    if (!this.hubBus) await this.startHubBus();
    this.phoneBuses = await Promise.all(mtus.map(() => this.startBus()));
    const phones = this.phoneBuses.flatMap((bus, index) => ["--phone", bus, String(mtus[index])]);
    const args = ["--hub", this.hubBus, ...phones, ...(adapter ? [] : ["--no-adapter"])];
    this.bluez = this.run(PYTHON, ["-B", "e2e/bluez/main.py", ...args]);
    await this.bluez.waitFor(/^ready$/m);
  }

  runHub(...args: string[]): Program {
    return this.run(HUB, args, { DBUS_SYSTEM_BUS_ADDRESS: this.hubBus });
  }

  async startHub(): Promise<Program> {
    const hub = this.runHub();
    await hub.waitFor(/is ready/);
    return hub;
  }

  /** Opens `url` on every phone. A browser has one adapter, so each has a browser of its own. */
  phones(newPhone: NewPhone, url: string): Promise<Phone[]> {
    return Promise.all(
      this.phoneBuses.map(async (bus) => {
        const browser = await chromium.launch({
          ...launchOptions(["--enable-features=WebBluetooth"]),
          env: { ...process.env, DBUS_SYSTEM_BUS_ADDRESS: bus },
        });
        this.browsers.push(browser);
        return newPhone(url, { browser });
      }),
    );
  }

  /** A phone that comes back has a new address, as real ones do. */
  move(phone: number, where: "away" | "back"): void {
    this.bluez?.write(`${where} ${phone}\n`);
  }

  failNextConnection(phone: number): void {
    this.bluez?.write(`flaky ${phone}\n`);
  }

  async stop(): Promise<void> {
    await Promise.all(this.browsers.map((browser) => browser.close()));
    await Promise.all(this.programs.map((program) => program.kill()));
    rmSync(this.folder, { recursive: true });
  }

  private async startBus(rule = ""): Promise<string> {
    const path = join(this.folder, `bus-${this.programs.length}`);
    writeFileSync(
      `${path}.conf`,
      `<busconfig>
        <listen>unix:path=${path}</listen>
        <policy context="default">
          <allow own="*"/> <allow send_destination="*"/> <allow receive_sender="*"/> ${rule}
        </policy>
      </busconfig>`,
    );
    await this.run("dbus-daemon", [`--config-file=${path}.conf`, "--print-address"]).waitFor(/guid=/);
    return `unix:path=${path}`;
  }

  private run(command: string, args: string[], env = {}): Program {
    const program = new Program(command, args, env);
    this.programs.push(program);
    return program;
  }
}

/** Does `action`, which opens the browser's own device chooser, and then answers that. */
export async function inChooser(phone: Phone, answer: "hub" | "cancel", action: () => Promise<void>): Promise<void> {
  const session = await phone.page.context().newCDPSession(phone.page);
  await session.send("DeviceAccess.enable");
  let prompt: { id: string; devices: { id: string; name: string }[] } | undefined;
  session.on("DeviceAccess.deviceRequestPrompted", (event) => (prompt = event));
  await action();
  // The list starts empty, and fills as the scan finds devices.
  await expect.poll(() => prompt?.devices.map(({ name }) => name)).toEqual(answer === "hub" ? ["Tower Battles"] : []);
  const { id, devices } = prompt!;
  if (answer === "hub") await session.send("DeviceAccess.selectPrompt", { id, deviceId: devices[0]!.id });
  else await session.send("DeviceAccess.cancelPrompt", { id });
  await session.detach();
}
