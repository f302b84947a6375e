// How the tests start Chromium, and the phone that it pretends to be.
import type { BrowserContextOptions, LaunchOptions } from "@playwright/test";

/** Without a network namespace, WebRTC needs leave to use loopback, and the camera's permission. */
const onLoopback = process.env.STB_NETWORK === "loopback";

/** Not a secure context, as `scripts/play` is not for a phone. `scripts/isolate` sets it up. */
export const LAN_ADDRESS = "10.99.0.2";

export const PHONE = {
  viewport: { width: 360, height: 640 },
  isMobile: true,
  hasTouch: true,
  locale: "en-GB",
  permissions: onLoopback ? ["camera"] : [],
} satisfies BrowserContextOptions;

export function launchOptions(args: string[] = []): LaunchOptions {
  if (!process.env.CHROMIUM) throw new Error("run browser tests through scripts/e2e");
  return {
    executablePath: process.env.CHROMIUM,
    args: [
      "--disable-quic",
      "--enable-unsafe-swiftshader",
      // Names other than this machine's are never looked up.
      "--host-resolver-rules=MAP *.com ~NOTFOUND,MAP *.org ~NOTFOUND,MAP *.net ~NOTFOUND",
      ...(onLoopback ? ["--allow-loopback-in-peer-connection"] : []),
      ...args,
    ],
  };
}
