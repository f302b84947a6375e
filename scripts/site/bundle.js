// Bundles and, in a release, minifies and compresses scripts and style sheets.
import { readFileSync, writeFileSync } from "node:fs";
import { brotliCompressSync } from "node:zlib";
import { build } from "esbuild";

export const release = process.env.TRUNK_PROFILE === "release";

/**
 * @param {string} entry
 * @param {string} output
 * @param {Record<string, string>} generated the source of modules that exist only at build time
 */
export async function bundle(entry, output, generated = {}) {
  await build({
    entryPoints: [entry],
    outfile: output,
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

/** `stb serve` sends this in the file's place to browsers that take Brotli. @param {string} file */
export function writeBrotli(file) {
  writeFileSync(`${file}.br`, brotliCompressSync(readFileSync(file)));
}

/** The source of a module that exports these values. @param {Record<string, unknown>} values */
export const exporting = (values) =>
  Object.entries(values)
    .map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};`)
    .join("\n");
