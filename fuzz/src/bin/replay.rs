//! A replay, which must restore to itself if it plays.
#![no_main]

use towers::Match;
use towers::replay::Replay;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = Replay::read(&String::from_utf8_lossy(input));
    let read = |version| Replay::read(&fuzz::as_text(version, input)).ok();
    let Some(replay) = fuzz::VERSIONS.into_iter().find_map(read) else { return };
    assert_eq!(Replay::read(&replay.to_file()).as_ref(), Ok(&replay));
    // `Replay::play` but for its hash, which the fuzzer would hardly ever get right.
    if let Ok(game) = Match::replay(&replay.record) {
        assert_eq!(Match::replay(&game.record()).unwrap().hash(), game.hash());
    }
});
