//! A pasted text or an opened file, as a board, a level and a link of every kind.
#![no_main]

use codec::File;
use mines::format::{self, Masking};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let file = File::new("file", input);
    if let Ok(board) = format::read_file(&file) {
        let link = format!("(#mines={}).", format::to_id(&board, Masking::Masked));
        assert_eq!(format::read(&link), Ok(board));
    }
    if let Ok(level) = bots::link::level_in(&file) {
        _ = level.parse::<bots::Level>();
    }
    _ = file.text.parse::<signal::RoomCode>();
    _ = towers::replay::Replay::read(&file.text);
    codec::url::is_cut_in_name(&file.text, "join");
});
