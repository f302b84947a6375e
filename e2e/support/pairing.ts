// The page for swapping codes, and a camera to point at another phone.
import { type Browser, chromium, expect, type FrameLocator, type Locator, test } from "@playwright/test";
import { launchOptions } from "./browser";
import type { Phone } from "./phone";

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

/** Carries both codes across as text. */
export async function swapByText(hostPhone: Phone, guestPhone: Phone): Promise<void> {
  const [host, guest] = [new PairingPage(hostPhone), new PairingPage(guestPhone)];
  await guest.paste(await host.code());
  await host.button("Next").tap();
  await host.paste(await guest.code());
}

/** Chromium's fake camera plays a file, which it opens each time the camera is turned on. */
export class FakeCamera {
  private readonly film = test.info().outputPath("camera.mjpeg");

  launch(): Promise<Browser> {
    const flags = ["--use-fake-device-for-media-stream", `--use-file-for-fake-video-capture=${this.film}`];
    return chromium.launch(launchOptions(flags));
  }

  /** One JPEG of the whole phone is a film of one frame. */
  async pointAt(phone: Phone): Promise<void> {
    await phone.page.screenshot({ path: this.film, type: "jpeg", quality: 60 });
  }
}
