//! Tells the replays of other Minesweeper programs, which players mistake for boards.

use codec::File;

/// Each kind's extension, and bytes that give it away: a magic number, or its program's name.
const KINDS: [(&str, Option<&[u8]>, Option<&str>); 4] = [
    ("avf", None, Some("Minesweeper Arbiter")),
    ("rmv", Some(b"*rmv"), None),
    ("mvf", Some(b"\x11\x4d"), None),
    ("evf", None, None),
];

/// The usual extension of the replay that this file is. Ask only about one that is not a board.
pub(super) fn recognise(file: &File) -> Option<&'static str> {
    let own = file.name.rsplit_once('.').map_or("", |(_, extension)| extension);
    let by_name = KINDS.iter().find(|(extension, ..)| extension.eq_ignore_ascii_case(own));
    let by_content = || {
        KINDS.iter().find(|(_, magic, program)| {
            magic.is_some_and(|magic| file.bytes.starts_with(magic))
                || program.is_some_and(|program| file.text.contains(program))
        })
    };
    by_name.or_else(by_content).map(|&(extension, ..)| extension)
}
