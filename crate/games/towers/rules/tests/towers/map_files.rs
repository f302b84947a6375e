//! Maps as text: what is read alike, and what is refused and why.

use proptest::prelude::*;
use towers::{MapFault as Fault, RouteFault::*, *};

use crate::properties::config;
use crate::scene::{DEFENDER, LEFT, RIGHT, buy, finish_round, rich, start};

const COAST: &str = include_str!("../../maps/coast.txt");

fn error(text: &str) -> (Option<u32>, Fault) {
    let MapError { line, fault } = Map::parse(text).unwrap_err();
    (line, fault)
}

#[test]
fn each_built_in_map_has_its_own_theme_and_roads_and_reads_back() {
    for kind in MapKind::ALL {
        let map = Map::built_in(kind);
        assert_eq!((map.theme(), &map.plan().name), (kind, &format!("{kind:?}")));
        assert_eq!(Map::parse(&map.plan().to_string()).as_ref(), Ok(map));
        let earlier = &MapKind::ALL[..kind.index()];
        assert!(earlier.iter().all(|&it| Map::built_in(it).plan().routes != map.plan().routes));
    }
}

#[test]
fn a_map_reads_the_same_however_it_was_saved_or_typed() {
    let reversed: Vec<&str> = COAST.lines().rev().collect();
    for text in [
        format!("\u{feff}{}", COAST.replace('\n', "\r\n")),
        COAST.replace('\n', "\r"),
        COAST.replace('\n', "\r\r\n"),
        COAST.replace('\n', " \t\n\n  "),
        COAST.replace('\n', " # why: 1,2\n"),
        COAST.replace(' ', "\u{a0}"),
        COAST.replace(',', ", ").replace(':', " : "),
        COAST.replace('-', "–").replace("route", "\u{200b}ROUTE").replace("coast", "Coast"),
        COAST.replace("0,1 12,1", "(0,1), (12,1);"),
        reversed.join("\n"),
    ] {
        assert_eq!(Map::parse(&text).as_ref(), Ok(Map::built_in(MapKind::Coast)), "{text:?}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    let at = Cell::new;
    let shore = |fault| (Some(6), Fault::Route(Route::new(0, 1), fault));
    let way = "0,1 12,1 12,12";
    let laps = format!("0,1 {}12,1 12,12", "9,1 9,9 1,9 1,1 ".repeat(3));
    for (old, new, expected) in [
        ("name:", "title:", (Some(2), Fault::UnknownLine)),
        ("name: Coast", "theme: snow", (Some(3), Fault::Repeated { first: 2 })),
        ("Coast", "Co\u{1b}[2Jast", (Some(2), Fault::BadName)),
        ("Coast", &"x".repeat(MAX_MAP_NAME + 1), (Some(2), Fault::BadName)),
        ("coast", "moon", (Some(3), Fault::UnknownTheme)),
        ("fortress: 9,12", "", (None, Fault::NoFortress)),
        ("fortress: 9,12", "fortress: 11,12", (Some(4), Fault::FortressOffField)),
        ("route 1-2", "#", (None, shore(Missing).1)),
        (way, "0,1 12,1 12", (Some(6), Fault::BadCell)),
        (way, "0,1 12,-1 12,12", (Some(6), Fault::BadCell)),
        (way, "0,1 14,1 12,12", shore(OffField(at(14, 1)))),
        (way, "0,1 12,12", shore(NotStraight(at(0, 1), at(12, 12)))),
        (way, "0,1 13,1 12,1 12,12", shore(TurnsBack(at(13, 1)))),
        (way, "1,1 12,1 12,12", shore(BadEntry)),
        (way, "0,2 12,2 12,12", shore(OtherEntry(at(0, 1)))),
        (way, "0,1 13,1 13,12 12,12", shore(BadGate(at(12, 12)))),
        (way, "0,1 10,1 10,13 13,13 13,9 12,9 12,12", shore(ThroughFortress(at(10, 12)))),
        (way, &laps, shore(TooLong)),
        ("0,11 5,11", "0,1 5,1", (Some(7), Fault::Route(Route::new(1, 0), SharedEntry))),
        ("0,1 12,1 12,5 9,5 9,12", "13,9 9,9 9,12", (Some(5), Fault::Route(LEFT, TooShort))),
    ] {
        assert_eq!(error(&COAST.replace(old, new)), expected, "{new}");
    }
    assert_eq!(error(&"#".repeat(MAX_MAP_BYTES + 1)), (None, Fault::TooLarge));
    assert_eq!(
        Map::parse(&COAST.replace(way, "0,1 12,12")).unwrap_err().to_string(),
        "line 6: route 1-2 does not follow a row or a column from 0,1 to 12,12"
    );
}

#[test]
fn a_map_with_too_much_road_is_refused() {
    let upper = "0,0 13,0 13,1 0,1 0,2 13,2 13,3 0,3 0,4";
    let lower = "0,5 13,5 13,6 0,6 0,7 13,7 13,8 0,8 0,9";
    let text = format!(
        "fortress: 5,12\nroute 1-1: {upper} 5,4 5,12\nroute 1-2: {upper} 8,4 8,12\n\
         route 2-1: {lower} 5,9 5,12\nroute 2-2: {lower} 8,9 8,12"
    );
    assert_eq!(error(&text), (None, Fault::TooMuchRoad));
}

#[test]
fn a_stored_map_is_checked_when_it_is_read() {
    let mut plan = Map::built_in(MapKind::Snow).plan().clone();
    let read = |plan: &MapPlan| postcard::from_bytes::<Map>(&postcard::to_allocvec(plan).unwrap());
    assert!(read(&plan).is_ok());
    plan.routes[3].pop();
    assert!(read(&plan).is_err());
}

/// Routes that wander by rows and columns from an entry to their gate. Many are unsound.
fn any_plan() -> impl Strategy<Value = MapPlan> {
    let turns = prop::array::uniform4(prop::collection::vec((0..14u8, 1..10u8), 1..3));
    ((0..11u8, 11..13u8), (0..7u8, 7..14u8), turns).prop_map(|((x, y), entries, turns)| {
        let (name, fortress) = (String::new(), Cell::new(x, y));
        let mut plan =
            MapPlan { name, theme: MapKind::Ruins, fortress, routes: Default::default() };
        for route in Route::ALL {
            let mut at = Cell::new([entries.0, entries.1][usize::from(route.entry)], 0);
            let (gate, mut cells) = (plan.gates()[usize::from(route.destination)], vec![at]);
            for &(x, y) in turns[route.index()].iter().chain([&(gate.x, 10)]) {
                cells.extend([Cell::new(at.x, y), Cell::new(x, y)]);
                at = Cell::new(x, y);
            }
            cells.push(gate);
            cells.dedup();
            plan.routes[route.index()] = cells;
        }
        plan
    })
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_sound_map_reads_back_and_can_be_played_and_replayed(
        map in any_plan().prop_filter_map("unsound", |plan| Map::try_from(plan).ok()),
    ) {
        prop_assert_eq!(&Map::parse(&map.plan().to_string()).unwrap(), &map);
        let setup = Setup { map: Some(map.clone()), ..Setup::new(rich(), Mode::Duel, 1) };
        let mut game = Match::new(setup).unwrap();
        prop_assert!(game.field(DEFENDER).gold().iter().all(|pile| map.is_road(pile.cell)));
        start(&mut game, &[], &[buy(Race::Wolf, 1, LEFT), buy(Race::Wolf, 1, RIGHT)]);
        prop_assert_eq!(finish_round(&mut game)[0].leaks, 2);
        let text = replay::Replay::new(&game, DEFENDER, replay::Against::Person).to_text();
        let replayed = replay::Replay::read(&text).unwrap().play().unwrap();
        prop_assert_eq!(replayed.map(), &map);
    }

    #[test]
    fn a_damaged_file_is_a_map_or_an_error_within_it_but_never_a_panic(
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..4usize, "[0-9 ,:#\n-]{0,3}|\\PC"), 1..4),
    ) {
        let mut letters: Vec<char> = COAST.chars().collect();
        for (place, length, new) in edits {
            let from = place.index(letters.len());
            letters.splice(from..letters.len().min(from + length), new.chars());
        }
        let text = String::from_iter(letters);
        match Map::parse(&text) {
            Ok(map) => prop_assert_eq!(Map::parse(&map.plan().to_string()), Ok(map)),
            Err(error) => prop_assert!(error.line.unwrap_or(0) as usize <= text.lines().count()),
        }
    }
}
