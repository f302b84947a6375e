// Some chat apps show a link's picture only from an absolute address, which a static host cannot supply.

const PICTURE = "preview.png";

/**
 * Names the page's preview picture by its address under `base`, the value of STB_PUBLIC_URL.
 * @param {string} page
 * @param {string | undefined} base
 */
export function withPublicPreview(page, base) {
  const site = base?.trim();
  if (!site) return page;
  if (!/^https?:\/\/[^?#@]+$/i.test(site) || !URL.canParse(site)) {
    throw new Error(`STB_PUBLIC_URL must be an address such as https://example.org/towers/, with no ?, # or user name`);
  }
  const picture = new URL(PICTURE, site.replace(/(\/index\.html)?\/*$/, "/")).href;
  return page.replace(`"${PICTURE}"`, () => `"${picture.replaceAll("&", "&amp;")}"`);
}
