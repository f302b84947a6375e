// Run through scripts/e2e, which finds Chromium and gives the tests a network of their own.
import { defineConfig } from "@playwright/test";
import { launchOptions, PHONE } from "./e2e/support/browser";

export default defineConfig({
  testDir: "e2e",
  // scripts/bench and scripts/engines have suites of their own.
  testMatch: `*.${process.env.STB_SUITE ?? "spec"}.ts`,
  grepInvert: process.env.STB_FULL ? undefined : /@full/,
  fullyParallel: true,
  workers: Number(process.env.STB_WORKERS ?? 2),
  forbidOnly: Boolean(process.env.CI),
  // Real browsers and networks have races of their own. A test that passes only when retried is listed as flaky.
  retries: process.env.CI ? 1 : 0,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  reporter: "list",
  use: { ...PHONE, launchOptions: launchOptions(), actionTimeout: 30_000, screenshot: "only-on-failure" },
});
