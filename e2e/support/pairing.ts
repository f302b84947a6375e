// The page for swapping codes, and browsers whose camera or network is set up for pairing.
import { type Browser, chromium, type FrameLocator, type Locator } from "@playwright/test";
import { test as base, expect } from ".";
import { launchOptions } from "./browser";
import { setRules } from "./match";
import type { Phone } from "./phone";

export type NewPhone = (url: string, options: { browser: Browser }) => Promise<Phone>;

interface Fixtures {
  /** Starts a Chromium with more flags, and closes it after the test. */
  launch: (...flags: string[]) => Promise<Browser>;
  camera: Camera;
  /** Its policy leaves WebRTC no way out, as on a locked-down work phone. */
  noDirectPath: Browser;
}

/** Chromium's fake camera plays a file, which it opens each time the camera is turned on. */
interface Camera {
  /** For `newPhone`. */
  options: { browser: Browser; permissions: string[] };
  pointAt(phone: Phone): Promise<unknown>;
}

export { expect };
export const test = base.extend<Fixtures>({
  launch: async ({}, use) => {
    const browsers: Browser[] = [];
    await use(async (...flags) => {
      const browser = await chromium.launch(launchOptions(flags));
      browsers.push(browser);
      return browser;
    });
    await Promise.all(browsers.map((browser) => browser.close()));
  },
  camera: async ({ launch }, use, info) => {
    const path = info.outputPath("camera.mjpeg");
    const browser = await launch("--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${path}`);
    await use({
      options: { browser, permissions: ["camera"] },
      // One JPEG of the whole phone is a film of one frame.
      pointAt: (phone) => phone.page.screenshot({ path, type: "jpeg", quality: 60 }),
    });
  },
  noDirectPath: async ({ launch }, use) => use(await launch("--webrtc-ip-handling-policy=disable_non_proxied_udp")),
});

export async function expectLink(link: string, ...phones: Phone[]): Promise<void> {
  await Promise.all(phones.map((phone) => phone.expectData("link", link, 60_000)));
}

export class PairingPage {
  readonly element: Locator;
  readonly frame: FrameLocator;
  readonly notice: Locator;
  readonly qr: Locator;

  constructor(phone: Phone) {
    this.element = phone.page.locator("#pairing");
    this.frame = this.element.contentFrame();
    this.notice = this.frame.getByRole("alert");
    this.qr = this.frame.getByRole("img");
  }

  button(name: string | RegExp): Locator {
    return this.frame.getByRole("button", { name, exact: true });
  }

  async code(): Promise<string> {
    await expect(this.qr).toBeVisible();
    return this.frame.locator("#own-code").inputValue();
  }

  async paste(text: string): Promise<void> {
    await this.frame.getByLabel("Paste the code here").fill(text);
    await this.button("Use code").tap();
  }
}

/** With no server, Host Game and Join Game open the page by themselves. */
export async function openPages(host: Phone, guest: Phone): Promise<[PairingPage, PairingPage]> {
  await setRules(host);
  await host.choose("New Game", "Host Game");
  await guest.choose("New Game", "Join Game");
  return [new PairingPage(host), new PairingPage(guest)];
}

/** Carries both codes across as text. */
export async function swapByText(hostPhone: Phone, guestPhone: Phone): Promise<void> {
  const [host, guest] = [new PairingPage(hostPhone), new PairingPage(guestPhone)];
  await guest.paste(await host.code());
  await host.button("Next").tap();
  await host.paste(await guest.code());
}

/**
 * For a guest who answers one offer twice. The host's Chromium takes up the last DTLS hello that it
 * has heard. The new one comes within milliseconds, so no player can carry the second reply ahead of
 * it, but a script can. The function that this returns checks that no earlier connection can still
 * send one, and waits until the new hello has been sent.
 */
export async function watchGreetings({ page }: Phone): Promise<() => Promise<void>> {
  const connections = await page.evaluateHandle(() => {
    const all: RTCPeerConnection[] = [];
    const { setRemoteDescription } = RTCPeerConnection.prototype;
    RTCPeerConnection.prototype.setRemoteDescription = function (description) {
      all.push(this);
      return setRemoteDescription.call(this, description);
    };
    return all;
  });
  const sent = () => connections.evaluate(async (all) => [...(await all.at(-1)!.getStats()).values()].find(({ type }) => type === "transport")?.packetsSent ?? 0);
  return async () => {
    expect(await connections.evaluate((all) => all.slice(0, -1).map(({ signalingState }) => signalingState))).toEqual(["closed"]);
    await expect.poll(sent).toBeGreaterThan(0);
  };
}
