// How stb-hub starts and stops. Matches through it are in bluetooth.spec.ts.
import { expect, test } from "./support/radio";
import type { Program } from "./support/program";

async function expectFailure(hub: Program, cause: string): Promise<void> {
  expect(await hub.exitCode).toBe(1);
  expect(hub.output).toContain(cause);
}

test("the hub says when BlueZ is not running", async ({ radio }) => {
  await radio.startHubBus();
  await expectFailure(radio.runHub(), "BlueZ is not running");
});

test("the hub says when there is no adapter", async ({ radio }) => {
  await radio.startBlueZ([], { adapter: false });
  await expectFailure(radio.runHub(), "there is no Bluetooth adapter");
});

test("the hub says when it has no permission", async ({ radio }) => {
  await radio.startHubBus({ forbidden: true });
  await radio.startBlueZ([]);
  await expectFailure(radio.runHub(), "no permission to use Bluetooth");
});

test("the hub lists the adapters when the one asked for is not there", async ({ radio }) => {
  await radio.startBlueZ([]);
  await expectFailure(radio.runHub("--adapter", "hci7"), "this machine has hci0");
});

test("the hub switches its adapter on, and stops cleanly", async ({ radio }) => {
  await radio.startBlueZ([]);
  const hub = await radio.startHub();
  expect(await hub.kill("SIGTERM")).toBe(0);
});
