//! A saved duel, which must be safe to play on if it opens.
#![no_main]

use towers_protocol::Duel;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    _ = Duel::restore(&String::from_utf8_lossy(input));
    let restore = |version| Duel::restore(&fuzz::as_text(version, input)).ok();
    let Some(mut duel) = fuzz::VERSIONS.into_iter().find_map(restore) else { return };
    duel.connected(0);
    for choice in 0..fuzz::ACTIONS {
        fuzz::act(&mut duel, choice);
        duel.poll(u64::from(choice) * 1_000);
        _ = (
            duel.sync(None),
            duel.claim_status(),
            duel.stage(),
            duel.opponent(),
            duel.opponent_backlog(),
            duel.rendezvous(),
            duel.desync(),
        );
    }
});
