//! Reading mission files.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use towers::*;

const HOLD: &str = "place: 10,20
map: coast
goal: hold 1
money: 250   # a comment
builds: arrow flak
cards: salvage
tower: storm 3,3 aim last
enemy tower: cannon 4,3 level 2
wave: 3 bat 2-1 gap 12; 1 orc 1-2 level 3 wait 40 boss
star: lives 9
star: spend 200
";

#[test]
fn a_file_gives_the_setup_that_it_describes() {
    let Mission { setup, feats, place, opponent, .. } = Mission::parse(HOLD).unwrap();
    let scenario = setup.scenario.unwrap();
    let [own, enemy] = &scenario.starts;
    assert_eq!((place, opponent, feats), ((10, 20), None, [Feat::Lives(9), Feat::Spend(200)]));
    assert_eq!((setup.settings.map, scenario.goal), (MapKind::Coast, Goal::Hold { rounds: 1 }));
    assert_eq!((own.money, own.cards.has(Card::Salvage)), (Some(250), true));
    assert_eq!(own.allowed_towers, [TowerKind::Arrow, TowerKind::Flak]);
    assert_eq!((own.towers[0].fork, own.towers[0].targeting), (Some(Fork::Storm), Targeting::Last));
    assert_eq!((enemy.towers[0].cell, enemy.towers[0].level), (Cell::new(4, 3), 2));
    let bats = Row { interval: 12, ..Row::new(Race::Bat, 1, Route::new(1, 0), 3) };
    let boss =
        Row { interval: 6, delay: 40, boss: true, ..Row::new(Race::Orc, 3, Route::new(0, 1), 1) };
    assert_eq!(scenario.waves, [[bats, boss]]);
}

#[test]
fn the_way_that_an_editor_saves_it_makes_no_difference() {
    for variant in [
        HOLD.replace('\n', "\r\n"),
        HOLD.replace('\n', "\r"),
        HOLD.replace('\n', "  \n\n"),
        HOLD.replace(' ', "\t "),
        HOLD.replace(' ', "\u{a0}"),
        HOLD.to_uppercase(),
        format!("\u{feff}{}", HOLD.trim_end()),
    ] {
        assert_eq!(Mission::parse(&variant), Mission::parse(HOLD), "{variant:?}");
    }
}

#[test]
fn a_mistake_is_reported_with_its_line_and_cause() {
    for (right, wrong, message) in [
        ("coast", "moon", "line 2: expected a map, but found `moon`"),
        ("map:", "mop:", "line 2: this is not `key: value` with a key that missions have"),
        ("250", "lots", "line 4: expected a whole number, but found `lots`"),
        ("250", "250 300", "line 4: expected no more, but found `300`"),
        ("cards: salvage", "money: 9", "line 6: line 4 has this key already"),
        ("3,3", "3,1", "line 7: the tower at 3,1 is not on a free cell of open ground"),
        ("4,3", "40,3", "line 8: the tower at 40,3 is not on a free cell of open ground"),
        ("level 3", "level 5", "line 9: 5 is not from 1 to 4"),
        (" 2-1 gap 12", "", "line 9: expected a route such as 1-2, but found nothing"),
        ("3 bat", "500 bat", "line 9: wave 1 needs 1 to 50 sound rows, and at most 500 attackers"),
        ("hold 1", "hold 2", "line 3: a mission needs as many waves as it holds out for"),
        ("hold 1", "break 1", "line 9: a mission needs as many waves as it holds out for"),
        (
            "hold 1",
            "duel 9",
            "line 3: a mission needs an opponent and a portrait in a duel, and only there",
        ),
        ("star: lives 9", "", "a mission needs two `star` lines"),
        ("goal: hold 1", "", "a mission needs a goal and a place"),
    ] {
        assert_eq!(Mission::parse(&HOLD.replace(right, wrong)).unwrap_err().to_string(), message);
    }
    let huge = Mission::parse(&"#".repeat(MAX_MISSION_BYTES + 1));
    assert_eq!(huge.unwrap_err().fault, MissionFault::TooLarge);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_file_is_refused_or_can_be_played(
        at in 0..HOLD.len() - 4,
        cut in 0..4_usize,
        junk in "[0-9a-z:;,#ä \n-]{0,4}",
    ) {
        if let Ok(mission) = Mission::parse(&[&HOLD[..at], &junk, &HOLD[at + cut..]].concat()) {
            let game = crate::play(&mission, &mut crate::Idle);
            prop_assert!(game.outcome().is_some());
        }
    }
}
