//! Tells the replays of other Minesweeper programs, which players mistake for boards.

use codec::File;

const EXTENSIONS: [&str; 4] = ["avf", "rmv", "mvf", "evf"];

/// The usual extension of the replay that this file is. Ask only about one that is not a board.
pub(super) fn recognise(file: &File) -> Option<&'static str> {
    let own = file.name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let by_name = EXTENSIONS.into_iter().find(|extension| extension.eq_ignore_ascii_case(own));
    // EVF has no magic number.
    by_name.or_else(|| match file.bytes[..] {
        [b'*', b'r', b'm', b'v', ..] => Some("rmv"),
        [0x11, 0x4d, ..] => Some("mvf"),
        _ => file.text.contains("Minesweeper Arbiter").then_some("avf"),
    })
}
