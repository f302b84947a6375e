//! Whatever the browser's storage holds, the handset must start, take keys and paint.
#![no_main]

use kit::{Context, Environment, Event, Frame, Game, Key};
use towers::Match;
use towers::replay::Replay;
use towers_ui::TowerBattles;

const KEYS: [&str; 7] = [
    "towers.profile",
    "towers.local",
    "towers.duel",
    "towers.replay.0",
    "towers.identity",
    "towers.rival.0",
    "towers.push",
];

/// The replay in a payload, with the hash that the fuzzer would hardly ever get right.
fn mended_replay(text: &str) -> Option<Replay> {
    let replay = Replay::read(text).ok()?;
    Some(Replay { hash: Match::replay(&replay.record).ok()?.hash(), ..replay })
}

fn event(choice: u8) -> Event {
    use Key::*;
    match choice % 16 {
        key @ ..7 => Event::Key([Ok, Up, Down, Left, Right, LeftSoft, RightSoft][usize::from(key)]),
        7..12 => Event::Activate((choice / 16).into(), kit::Source::Mirror),
        _ => Event::Tick,
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choices, payload)) = input.split_first_chunk::<12>() else { return };
    let text =
        fuzz::as_text(fuzz::VERSIONS[usize::from(choices[2]) % fuzz::VERSIONS.len()], payload);
    let mut storage = KEYS.map(|key| (key.to_owned(), text.clone()));
    let replay = mended_replay(&text);
    if let Some(replay) = &replay {
        let in_summary = choices[0] % 2 == 1;
        let kept = (0u64, 0u64, replay.against, 0u8, 0u32, 0u8, in_summary, replay.to_text());
        let kept = fuzz::as_text(1, &postcard::to_allocvec(&kept).unwrap());
        (storage[1].1, storage[3].1) = (kept.clone(), kept);
    }

    let cx = &mut Context::seeded(Environment::default(), storage.to_vec(), 1);
    let mut handset = TowerBattles::new(cx);
    if let Some(replay) = replay.filter(|_| choices[1] % 2 == 0) {
        handset.handle(Event::Address(replay.to_text()), cx);
    }
    for &choice in choices {
        cx.env.now += 250;
        handset.handle(event(choice), cx);
    }
    handset.draw(&mut Frame { env: cx.env.clone(), ..Frame::default() });
});
