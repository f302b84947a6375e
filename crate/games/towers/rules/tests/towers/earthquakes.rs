//! The crack that a defender can open in the road.

use towers::{Race::*, *};

use crate::scene::*;

fn quake_after(ticks: u32, settings: Settings, offence: &[Command]) -> Match {
    let mut game = duel(settings);
    start(&mut game, &[], offence);
    run_ticks(&mut game, ticks);
    give(&mut game, DEFENDER, &[Command::Quake]);
    game
}

#[test]
fn a_crack_swallows_its_number_for_no_bounty_and_then_lets_the_rest_pass() {
    let mut game = quake_after(30, Settings { quake_capacity: 3, ..rich() }, &[buy(Orc, 8, LEFT)]);
    assert!(matches!(step(&mut game)[..], [Event::Quake { .. }, ..]));
    let report = finish_round(&mut game)[0];
    assert_eq!((report.falls, report.leaks, report.kills), (3, 5, 0));
    assert_eq!((report.bounty, report.cash), (0, 50_000));
}

#[test]
fn it_opens_just_ahead_of_the_walker_with_the_least_way_left() {
    // The bat leads, and the golem came first, but the wolf is the walker nearest to a gate.
    let offence = [buy(Golem, 1, LEFT), buy(Bat, 1, LEFT), buy(Wolf, 1, RIGHT), time(2, 10, 4)];
    let game = quake_after(150, rich(), &offence);
    let [_, bat, wolf] = &attackers(&game)[..] else { panic!("three should be on the field") };
    assert!(bat.pixels_left() < wolf.pixels_left());
    assert_eq!(
        game.field(DEFENDER).cracks()[0].at,
        game.map().path(RIGHT).point_at(wolf.travelled() + 8)
    );
}

#[test]
fn on_a_tie_it_opens_before_the_one_that_came_first() {
    // A wolf that starts `late` tenths after an orc draws level with it on some tick.
    let (orc, wolf) = (race(Orc, 1).speed, race(Wolf, 1).speed);
    let late = wolf - orc;
    let offence = [buy(Orc, 1, RIGHT), buy(Wolf, 1, LEFT), time(1, late as u16 - 1, 1)];
    let game = quake_after(wolf * TICKS_PER_SECOND / 10, rich(), &offence);
    let [orc, wolf] = &attackers(&game)[..] else { panic!("two should be on the field") };
    assert_eq!(orc.pixels_left(), wolf.pixels_left());
    assert_eq!(
        game.field(DEFENDER).cracks()[0].at,
        game.map().path(RIGHT).point_at(orc.travelled() + 8)
    );
}

#[test]
fn flyers_pass_over_and_walkers_of_any_route_through_it_fall() {
    let offence =
        [buy(Orc, 1, LEFT), buy(Bat, 2, LEFT), buy(Wolf, 1, Route::new(0, 1)), buy(Orc, 1, RIGHT)];
    let mut game = quake_after(10, rich(), &offence);
    let fell = |(_, event): (u32, Event)| {
        if let Event::Fell { race, .. } = event { Some(race) } else { None }
    };
    assert_eq!(
        run_out(&mut game, DEFENDER).into_iter().filter_map(fell).collect::<Vec<_>>(),
        [Orc, Wolf]
    );
}

#[test]
fn the_fastest_walker_cannot_step_over_it_even_at_the_gate() {
    let mut offence = vec![Command::UpgradeRace { race: Wolf }; 3];
    offence.push(buy(Wolf, 1, LEFT));
    let mut game = battle(&[], &offence);
    step(&mut game);
    while !game.field(DEFENDER).is_done() {
        let mut shaken = game.clone();
        give(&mut shaken, DEFENDER, &[Command::Quake]);
        assert_eq!(finish_round(&mut shaken)[0].falls, 1);
        step(&mut game);
    }
}

#[test]
fn with_nobody_on_the_ground_it_is_refused_at_no_cost() {
    assert_eq!(duel(rich()).apply(DEFENDER, Command::Quake), Err(Refusal::OnlyInBattle));
    let mut game = battle(&[], &[buy(Bat, 1, LEFT), buy(Orc, 1, LEFT), time(1, 50, 1)]);
    run_ticks(&mut game, 30);
    assert_eq!(game.apply(DEFENDER, Command::Quake), Err(Refusal::NoGroundAttacker));
    assert_eq!(game.player(DEFENDER).quakes_left, 2);
}

#[test]
fn a_crack_closes_with_the_round_and_the_uses_last_the_match() {
    let mut game = quake_after(30, Settings { quake_uses: 1, ..rich() }, &[buy(Orc, 1, LEFT)]);
    finish_round(&mut game);
    start(&mut game, &[], &[buy(Orc, 1, LEFT)]);
    run_ticks(&mut game, 30);
    assert_eq!(game.apply(DEFENDER, Command::Quake), Err(Refusal::NoQuakesLeft));
    assert_eq!(finish_round(&mut game)[0].leaks, 1);
}
