// Trunk's last step. It has compiled the wasm module and copied the pages into a staging folder;
// this splits that module, bundles the scripts and writes the service worker.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { bundle, exporting, release, writeBrotli } from "./bundle.js";
import { miniquadModule } from "./miniquad.js";
import { linkedModule } from "./modules.js";
import { withPublicPreview } from "./preview.js";
import { writeServiceWorker } from "./service-worker.js";
import { split } from "./split/index.js";

const site = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
/** @param {string} name */
const path = (name) => join(site, name);

/** Renames a file after its content, so that it can be cached for ever. @param {string} file @param {string} name */
function fingerprint(file, name) {
  const hash = createHash("sha256").update(readFileSync(path(file))).digest("hex");
  const renamed = name.replace(".", `-${hash.slice(0, 16)}.`);
  renameSync(path(file), path(renamed));
  return renamed;
}

/** @returns {Promise<Record<string, string>>} the file of each part */
async function finishModule() {
  if (!release) return { web: fingerprint("web_bg.wasm", "web.wasm") };
  const parts = await split(linkedModule("web"), site);
  return Object.fromEntries(parts.map((part) => [part, fingerprint(`${part}.wasm`, `${part}.wasm`)]));
}

/** The page's own texts, by language and key. */
function words() {
  const texts = Object.fromEntries(
    readdirSync("words").map((language) => {
      const lines = readFileSync(`words/${language}/shell/page.txt`, "utf8").matchAll(/^(\w+) = (.*)$/gm);
      return [language, Object.fromEntries([...lines].map(([, key, text]) => [key, text]))];
    }),
  );
  for (const [language, own] of Object.entries(texts)) {
    const missing = Object.keys(texts.en).find((key) => !(key in own));
    if (missing) throw new Error(`words/${language}/shell/page.txt lacks \`${missing}\``);
  }
  return texts;
}

/** What the page's script says. The rest is put into the HTML. */
function scriptWords() {
  const inHtml = /^(unsupported|not_found|open_game)$/;
  const keep = (/** @type {object} */ texts) => Object.fromEntries(Object.entries(texts).filter(([key]) => !inHtml.test(key)));
  return Object.fromEntries(Object.entries(words()).map(([language, texts]) => [language, keep(texts)]));
}

/** Replaces each `{{key}}` with that text in every language, for where no script can choose one. @param {string} html */
function fillWords(html) {
  const languages = Object.entries(words());
  return html.replace(/\{\{(\w+)\}\}/g, (_, key) => languages.map(([code, texts]) => `<p lang="${code}">${texts[key]}</p>`).join(""));
}

async function bundleGame() {
  const { web: wasm, ...parts } = await finishModule();
  await bundle("www/main.js", path("main.js"), {
    web: take("web.js"),
    env: miniquadModule(),
    site: exporting({ wasm, parts, words: scriptWords() }),
  });
  return wasm;
}

/** Reads a file that the site will not have. @param {string} name */
function take(name) {
  const text = readFileSync(path(name), "utf8");
  rmSync(path(name));
  return text;
}

/**
 * The styles go in the page, so that the loading picture needs no second request. So does the
 * script, which then arrives while the request for the wasm is still on its way.
 * @param {string} wasm
 */
async function finishPage(wasm) {
  await bundle("www/style/main.css", path("main.css"));
  const head = `<link rel="preload" href="${wasm}" as="fetch" crossorigin><style>${take("main.css")}</style>`;
  const check = transformSync(readFileSync("www/supported.js", "utf8"), { minify: true, target: "es5" }).code;
  const page = fillWords(take("index.html"))
    .replace(/\n\s+/g, "\n")
    .replace("{{supported.js}}", () => check)
    .replace("</head>", () => `${head}</head>`)
    .replace("</body>", () => `<script type="module">${take("main.js")}</script></body>`);
  writeFileSync(path("index.html"), withPublicPreview(page, process.env.STB_PUBLIC_URL));
}

/** A static host shows this at any address, so it can refer to no other file. */
async function writeNotFoundPage() {
  await bundle("www/404.js", path("404.js"));
  const page = fillWords(readFileSync("www/404.html", "utf8"));
  writeFileSync(path("404.html"), page.replace("{{404.js}}", () => take("404.js")));
}

function copyPairingPage() {
  for (const name of readdirSync("www").filter((file) => file.startsWith("pair"))) {
    const source = readFileSync(join("www", name), "utf8");
    const loader = name.endsWith(".js") ? "js" : name.endsWith(".css") ? "css" : undefined;
    writeFileSync(path(name), loader ? transformSync(source, { loader, minify: release, charset: "utf8" }).code : source);
  }
  // Over half of it is a table for Japanese text, which no code of ours has.
  const decoder = readFileSync("node_modules/jsqr/dist/jsQR.js", "utf8").replace(/(exports\.shiftJISTable = \{)[^}]*/, "$1");
  const banner = "/*! jsQR without its Shift JIS table, Apache License 2.0, https://github.com/cozmo/jsQR */";
  writeFileSync(path("jsQR.js"), transformSync(decoder, { minify: true, banner }).code);
}

await finishPage(await bundleGame());
copyPairingPage();
await writeNotFoundPage();
await writeServiceWorker(site);
if (release) readdirSync(site).filter((name) => /-[0-9a-f]{16}\./.test(name)).map(path).forEach(writeBrotli);
