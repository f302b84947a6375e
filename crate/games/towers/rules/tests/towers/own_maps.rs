//! Players' maps: drafts, links, surprises, and playing on the oddest that are valid.

use std::collections::HashSet;

use codec::ReadError;
use towers::*;

const COAST: &str = include_str!("../../maps/coast.txt");

#[test]
fn an_unfinished_map_is_read_as_far_as_it_goes() {
    let plan = MapPlan::parse("fortress: 5,12\nroute 1-2: 2,0 2,2 4,2 9,9").unwrap();
    let route = Route::new(0, 1);
    let cells = [(2, 0), (2, 1), (2, 2), (3, 2), (4, 2)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(plan.trace(route), cells);
    assert_eq!(plan.check_route(route), Err(RouteFault::NotStraight(cells[4], Cell::new(9, 9))));
    assert_eq!(plan.check_route(Route::new(1, 1)), Err(RouteFault::Missing));
}

#[test]
fn a_route_of_cells_is_kept_as_its_bends() {
    for kind in MapKind::ALL {
        let built_in = Map::built_in(kind).plan();
        let mut plan = MapPlan::default();
        Route::ALL.into_iter().for_each(|route| plan.set_route(route, &built_in.trace(route)));
        assert_eq!(plan.routes, built_in.routes);
    }
}

#[test]
fn rewriting_a_file_keeps_its_comments_and_order() {
    let earlier = "# Mine\r\nfortress: 1,1  # low\r\n\r\nROUTE 2-2: 0,0\r\n";
    let plan = Map::built_in(MapKind::Coast).plan();
    let text = plan.rewrite(earlier);
    assert!(text.starts_with("# Mine\nfortress: 9,12 # low\n\nroute 2-2: 0,11 "), "{text}");
    assert_eq!(MapPlan::parse(&text).as_ref(), Ok(plan));
    assert_eq!(plan.rewrite(COAST), COAST);
}

#[test]
fn a_link_of_version_1_opens_however_it_was_sent() {
    let link = include_str!("../../samples/v1.map-link.txt").trim();
    let coast = Map::built_in(MapKind::Coast);
    assert_eq!(coast.to_link(), link);
    for text in [format!("Try https://g.example/#{link}!"), format!("https://g.example/%23{link}")]
    {
        assert!(Map::is_link(&text));
        assert_eq!(Map::from_link(&text).as_ref(), Ok(coast));
    }
    assert_eq!(Map::from_link(&link[..40]), Err(ReadError::CutShort));
    assert!(!Map::is_link(&format!("# From https://g.example/#{link}\n{COAST}")));
}

#[test]
fn a_name_in_another_encoding_is_refused_and_not_garbled() {
    let file = codec::File::new("map.txt", b"fortress: 5,12\nname: J\xe4rvi".to_vec());
    assert_eq!(Map::parse(&file.text), Err(MapError { line: Some(2), fault: MapFault::NotText }));
}

#[test]
fn a_thousand_surprises_are_valid_and_varied() {
    let maps: Vec<Map> = (0..1000).map(Map::surprise).collect();
    for map in &maps {
        assert_eq!(Map::parse(&map.plan().to_string()).as_ref(), Ok(map));
    }
    let kinds = |of: fn(&Map) -> String| maps.iter().map(of).collect::<HashSet<_>>().len();
    assert_eq!(kinds(|map| format!("{:?}", map.plan().routes)), 1000);
    assert_eq!(kinds(|map| format!("{:?}", map.theme())), MapKind::COUNT);
    assert!(kinds(|map| format!("{:?}", map.fortress())) >= 25);
    assert!(kinds(|map| format!("{:?}", map.entries())) >= 300);
    assert_eq!(Map::surprise(7), maps[7]);
}

/// Valid, and as unlike the built-in maps as can be.
const ODD: [&str; 3] = [
    include_str!("../../samples/shortest.map.txt"),
    include_str!("../../samples/longest.map.txt"),
    include_str!("../../samples/laps.map.txt"),
];

#[test]
fn the_computer_builds_and_attacks_on_any_valid_map() {
    let odd = ODD.map(|text| Map::parse(text).unwrap());
    for (map, level) in odd
        .into_iter()
        .chain([Map::surprise(1)])
        .flat_map(|map| [(map.clone(), Difficulty::Easy), (map, Difficulty::Hard)])
    {
        let settings = Settings { round_limit: 4, lives: 99, ..Settings::default() };
        let setup = Setup { map: Some(map), ..Setup::new(settings, Mode::Duel, 1) };
        let mut game = Match::new(setup).unwrap();
        let mut computers = [1, 2].map(|seed| Computer::new(level, seed));
        while game.phase() != Phase::Over {
            for (computer, seat) in computers.iter_mut().zip(Seat::ALL) {
                for command in computer.think(&game, seat, u32::MAX).unwrap() {
                    game.apply(seat, command).unwrap();
                }
            }
            for (computer, seat) in computers.iter().zip(Seat::ALL) {
                while game.is_running(seat) {
                    if let Some(command) = computer.react(&game, seat) {
                        game.apply(seat, command).unwrap();
                    }
                    game.tick(seat, &mut Vec::new());
                }
            }
            game.settle().unwrap();
        }
        for seat in Seat::ALL {
            let purse = game.player(seat).purse;
            assert!(purse.defence > 0 && purse.offence > 0, "{}", game.map().plan());
        }
    }
}
