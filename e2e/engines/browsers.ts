// Firefox and WebKit as the system ships them, which Playwright cannot drive.
import { spawn } from "node:child_process";
import { expect } from "@playwright/test";
import puppeteer from "puppeteer-core";

/** The little that all three engines' drivers have in common. */
export interface Tab {
  open(url: string): Promise<unknown>;
  evaluate<T>(expression: string): Promise<T>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<unknown>;
}

export async function firefox(): Promise<Tab> {
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: process.env.FIREFOX,
    headless: false,
    timeout: 120_000,
    defaultViewport: { width: 500, height: 640 },
    extraPrefsFirefox: { "webgl.force-enabled": true },
  });
  const [page] = await browser.pages();
  return {
    open: (url) => page.goto(url),
    evaluate: <T>(expression: string) => page.evaluate(expression) as Promise<T>,
    screenshot: () => page.screenshot(),
    close: () => browser.close(),
  };
}

/** The port is free in the tests' own network namespace. */
const WEBDRIVER_PORT = 44_440;

async function webDriver<T>(method: string, path: string, body?: object): Promise<T> {
  const response = await fetch(`http://127.0.0.1:${WEBDRIVER_PORT}${path}`, { method, body: JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`WebDriver refused ${path}: ${JSON.stringify(value)}`);
  return value;
}

export interface WebKitTab extends Tab {
  /** These two are trusted, as a script's events are not. */
  click(x: number, y: number): Promise<unknown>;
  paste(): Promise<unknown>;
}

const CONTROL = "\uE009";

export async function webkit(): Promise<WebKitTab> {
  const driver = spawn("WebKitWebDriver", [`--port=${WEBDRIVER_PORT}`], { stdio: "ignore" });
  await expect(() => webDriver("GET", "/status")).toPass({ timeout: 30_000 });
  const { sessionId } = await webDriver<{ sessionId: string }>("POST", "/session", { capabilities: {} });
  const session = `/session/${sessionId}`;
  const perform = (type: string, actions: object[]) => webDriver("POST", `${session}/actions`, { actions: [{ type, id: type, actions }] });
  return {
    click: (x, y) => perform("pointer", [{ type: "pointerMove", x, y }, { type: "pointerDown", button: 0 }, { type: "pointerUp", button: 0 }]),
    paste: () => perform("key", ["keyDown", "keyUp"].flatMap((type) => [CONTROL, "v"].map((value) => ({ type, value })))),
    open: (url) => webDriver("POST", `${session}/url`, { url }),
    evaluate: (expression) => webDriver("POST", `${session}/execute/sync`, { script: `return ${expression}`, args: [] }),
    screenshot: async () => Buffer.from(await webDriver<string>("GET", `${session}/screenshot`), "base64"),
    close: () => webDriver("DELETE", session).finally(() => driver.kill()),
  };
}

export const ENGINES = [["Firefox", firefox], ["WebKit", webkit]] as const;
