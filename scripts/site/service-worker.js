import { createHash } from "node:crypto";
import { readFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { bundle, exporting } from "./bundle.js";

/** The game needs none of these offline. */
const UNCACHED = ["sw.js", "404.html", "preview.png"];

/** @param {string} name */
export const isCached = (name) => !UNCACHED.includes(name) && !name.endsWith(".br");

/** Writes sw.js, which lists every other file of the site with its hash. @param {string} site */
export async function writeServiceWorker(site) {
  /** @type {Record<string, string>} */
  const files = {};
  for (const name of readdirSync(site, { recursive: true, encoding: "utf8" }).sort()) {
    if (!isCached(name) || !statSync(join(site, name)).isFile()) continue;
    files[name] = `sha256-${createHash("sha256").update(readFileSync(join(site, name))).digest("base64")}`;
  }
  const version = createHash("sha256").update(JSON.stringify(files)).digest("hex").slice(0, 16);
  await bundle("www/worker/sw.js", join(site, "sw.js"), { release: exporting({ version, files }) });
}
