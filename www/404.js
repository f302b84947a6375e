// A link whose `#` became `%23` ends up on a static host's 404 page, and goes on from there.
import { mendAddress } from "./platform/mend.js";

const mended = mendAddress(location.href);
if (mended !== location.href) location.replace(mended);
// Punctuation that stuck to the game's address is left behind, and the fragment is not.
else for (const link of document.links) link.hash = location.hash;
