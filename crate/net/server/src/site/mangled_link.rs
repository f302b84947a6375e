//! Links as some chat and mail apps deliver them: with `%23` for `#`, which makes the fragment part
//! of the path, or with tracking parameters added to the path.

use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, percent_encode};

/// What the URL standard encodes in a fragment.
const FRAGMENT: &AsciiSet = &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'`');

/// Where to redirect `path`, if it is the path of a page that `exists` with more stuck to it.
///
/// The answer is relative, so it works under a proxy's sub-path and cannot lead to another site.
/// Without a fragment of its own it keeps the browser's.
pub fn mend(path: &str, exists: impl Fn(&str) -> bool) -> Option<String> {
    // Twice, for a link that has been through two such apps.
    let once: Vec<u8> = percent_decode_str(path).collect();
    let twice = percent_encoding::percent_decode(&once).collect();
    let decoded = if once.contains(&b'#') { once } else { twice };
    let decoded = percent_encode(&decoded, FRAGMENT).to_string();

    let (page, rest) = decoded.split_at(decoded.find(['#', '?', '&'])?);
    if !exists(page) {
        return None;
    }
    let name = page.rsplit('/').next()?;
    let fragment = rest.find('#').map_or("", |start| &rest[start..]);
    let depth = path.matches('/').count().checked_sub(page.matches('/').count())?;
    Some(format!("./{}{name}{fragment}", "../".repeat(depth)))
}
