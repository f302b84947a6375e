//! A map as a file, a link and a stored draft. Whatever it is, the editor must open it and draw.
#![no_main]

use codec::File;
use kit::{Context, Environment, Event, Frame, Game, Key, Point, Source};
use towers::{MAX_MAP_BYTES, Map, MapPlan};
use towers_ui::TowerBattles;

fn check_round_trips(text: &str) {
    if let Ok(plan) = MapPlan::parse(text) {
        let rewritten = plan.rewrite(text);
        assert!(rewritten.len() > MAX_MAP_BYTES || MapPlan::parse(&rewritten) == Ok(plan));
    }
    if let Some(map) = Map::parse(text).ok().or(Map::from_link(text).ok()) {
        assert_eq!(Map::parse(&map.plan().to_string()).as_ref(), Ok(&map));
        assert_eq!(Map::from_link(&map.to_link()), Ok(map));
    }
}

fn event(choice: u8) -> Event {
    use Key::*;
    let (kind, number) = (usize::from(choice % 16), choice / 16);
    match kind {
        ..8 => Event::Key([Ok, Up, Down, Left, Right, LeftSoft, Erase, Undo][kind]),
        8..11 => Event::Activate((number % 8).into(), Source::Mirror),
        _ => Event::Tap(Point::new(i32::from(number) * 15, kind as i32 * 50 - 510), Source::Finger),
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((choices, payload)) = input.split_first_chunk::<12>() else { return };
    let file = File::new("map.txt", payload);
    let code = fuzz::as_text(1, payload);
    let link = format!("#map={code}");
    check_round_trips(&file.text);
    check_round_trips(&link);

    let storage = ["towers.map.1", "towers.chosen-map"].map(|key| (key.to_owned(), code.clone()));
    let cx = &mut Context::seeded(Environment::default(), storage.to_vec(), 1);
    let mut handset = TowerBattles::new(cx);
    let paint = |handset: &TowerBattles, cx: &Context| {
        let mut frame = Frame { env: cx.env.clone(), ..Frame::default() };
        handset.draw(&mut frame);
        frame.description
    };
    for label in ["New Game", "Back", "Extras", "Map Editor"] {
        let item = paint(&handset, cx).items.into_iter().find(|item| item.label == label);
        handset.handle(Event::Activate(item.expect(label).id, Source::Mirror), cx);
    }
    let opening = match choices[0] % 3 {
        0 => Event::FileOpened(Ok(file)),
        1 => Event::Address(link),
        // The stored draft, which follows the list's four commands.
        _ => Event::Activate(4, Source::Mirror),
    };
    for event in [opening].into_iter().chain(choices[1..].iter().map(|&choice| event(choice))) {
        handset.handle(event, cx);
        paint(&handset, cx);
    }
});
