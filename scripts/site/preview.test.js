import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { withPublicPreview } from "./preview.js";

const page = readFileSync("www/index.html", "utf8");
/** @param {string | undefined} base */
const picture = (base) => /property="og:image" content="(.+?)"/.exec(withPublicPreview(page, base))?.[1];

test("the preview picture is named under the public address, however that is written", () => {
  for (const base of ["https://example.org/towers", " HTTPS://Example.org/towers/\r", "https://example.org/towers/index.html"]) {
    assert.equal(picture(base), "https://example.org/towers/preview.png");
  }
  assert.equal(picture('https://example.org/a&"b'), "https://example.org/a&amp;%22b/preview.png");
});

test("with no public address the page stays as it is", () => {
  for (const base of [undefined, ""]) assert.equal(withPublicPreview(page, base), page);
});

test("anything but a site's address is refused", () => {
  for (const base of ["example.org", "https://example.org/#join=1", "https://me:secret@example.org", "https://a b"]) {
    assert.throws(() => picture(base), /STB_PUBLIC_URL must be an address/);
  }
});
