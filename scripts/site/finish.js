// Trunk's last step. It has compiled the main module and copied the pages into a staging folder;
// this adds the on-demand modules, bundles the scripts and writes the service worker.
import { createHash } from "node:crypto";
import { readFileSync, readdirSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build, transformSync } from "esbuild";
import { miniquadModule } from "./miniquad.js";
import { compileModules, release, shrink } from "./modules.js";

const site = /** @type {string} */ (process.env.TRUNK_STAGING_DIR);
/** @param {string} name */
const path = (name) => join(site, name);
/** @param {string | Buffer} content */
const sha256 = (content) => createHash("sha256").update(content).digest();

/** Renames a file after its content, so that it can be cached for ever. @param {string} file @param {string} name */
function fingerprint(file, name) {
  const renamed = name.replace(".", `-${sha256(readFileSync(path(file))).toString("hex", 0, 8)}.`);
  renameSync(path(file), path(renamed));
  return renamed;
}

/** @param {string} name */
function finishWasm(name) {
  if (release) shrink(path(`${name}_bg.wasm`));
  return fingerprint(`${name}_bg.wasm`, `${name}.wasm`);
}

/** The page's own texts, by language and key. */
function words() {
  return Object.fromEntries(
    readdirSync("words").map((language) => {
      const lines = readFileSync(`words/${language}/shell/page.txt`, "utf8").matchAll(/^(\w+) = (.*)$/gm);
      return [language, Object.fromEntries([...lines].map(([, key, text]) => [key, text]))];
    }),
  );
}

/**
 * @param {string} entry
 * @param {string} output
 * @param {Record<string, string>} generated the source of modules that exist only at build time
 */
async function bundle(entry, output, generated = {}) {
  await build({
    entryPoints: [entry],
    outfile: path(output),
    allowOverwrite: true,
    bundle: true,
    minify: release,
    format: "esm",
    charset: "utf8",
    target: ["es2020", "safari15"],
    logLevel: "error",
    plugins: [
      {
        name: "generated",
        setup(bundler) {
          bundler.onResolve({ filter: /^[a-z]+$/ }, ({ path }) => ({ path, namespace: "generated" }));
          bundler.onLoad({ filter: /./, namespace: "generated" }, ({ path }) => ({ contents: generated[path] }));
        },
      },
    ],
  });
}

/** @param {Record<string, unknown>} values */
const exporting = (values) =>
  Object.entries(values)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n");

async function bundleGame() {
  /** @type {Record<string, { script: string, wasm: string }>} */
  const modules = {};
  for (const name of compileModules(site)) {
    await bundle(path(`${name}.js`), `${name}.js`);
    modules[name] = { script: fingerprint(`${name}.js`, `${name}.js`), wasm: finishWasm(name) };
  }
  const wasm = finishWasm("web");
  await bundle("www/main.js", "main.js", {
    web: readFileSync(path("web.js"), "utf8"),
    env: miniquadModule(),
    site: exporting({ wasm, modules, words: words() }),
  });
  rmSync(path("web.js"));
  return { wasm, script: fingerprint("main.js", "main.js") };
}

/** The styles go in the page, so that the loading picture needs no second request. @param {{ wasm: string, script: string }} game */
async function finishPage({ wasm, script }) {
  await bundle("www/style/main.css", "main.css");
  const head = `<link rel="preload" href="${wasm}" as="fetch" crossorigin>
    <script type="module" src="${script}"></script>
    <style>${readFileSync(path("main.css"), "utf8")}</style>`;
  rmSync(path("main.css"));
  const page = readFileSync(path("index.html"), "utf8").replace("</head>", () => `${head}</head>`);
  writeFileSync(path("index.html"), page.replace(/\n\s+/g, "\n"));
}

function copyPairingPage() {
  for (const name of readdirSync("www").filter((file) => file.startsWith("pair"))) {
    const source = readFileSync(join("www", name), "utf8");
    const loader = name.endsWith(".js") ? "js" : name.endsWith(".css") ? "css" : undefined;
    writeFileSync(path(name), loader ? transformSync(source, { loader, minify: release, charset: "utf8" }).code : source);
  }
  const decoder = readFileSync("node_modules/jsqr/dist/jsQR.js", "utf8");
  const banner = "/*! jsQR, Apache License 2.0, https://github.com/cozmo/jsQR */";
  writeFileSync(path("jsQR.js"), transformSync(decoder, { minify: true, banner }).code);
}

async function writeServiceWorker() {
  const names = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((name) => statSync(path(name)).isFile());
  const files = Object.fromEntries(
    names.sort().map((name) => [name, `sha256-${sha256(readFileSync(path(name))).toString("base64")}`]),
  );
  const version = sha256(JSON.stringify(files)).toString("hex", 0, 8);
  await bundle("www/worker/sw.js", "sw.js", { release: exporting({ version, files }) });
}

await finishPage(await bundleGame());
copyPairingPage();
await writeServiceWorker();
