/** `%23` before a name and `=`, escaped once or more, and any tracker's query that was escaped with it. */
const ESCAPED_HASH = /^([^#]*?)(%(25)*3f[^#]*?)?%(25)*23(?=\w+(=|%(25)*3d))/i;

/**
 * Some chat and mail apps send `#` as `%23`. This turns it back, unless a real `#` carries a link.
 * @param {string} address
 */
export const mendAddress = (address) => (/#.*=/.test(address) ? address : address.replace(ESCAPED_HASH, "$1#"));
