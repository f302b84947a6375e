//! What the second rulebook adds. The tests read their numbers from it.

mod cards;
mod computer;
mod economy;
mod endless;
mod forks;
mod opening;
mod pins;
mod samples;
mod scenarios;
mod traits;
pub mod waves;

use towers::*;

pub use crate::scene::{ATTACKER, DEFENDER, GATEPOST, HAIRPIN, LEFT, RIGHT};
pub use crate::scene::{attackers, finish_round, purse, rich, run_out, run_ticks, run_to, step};
pub use crate::scene::{build, buy, give, is_hit, is_shot, play_round, start, time};

/// After so many rounds all is open, and an attacker outlives the shots of any one tower.
const LATE: u32 = 40;

pub fn rules() -> &'static Rulebook {
    Rulebook::version(2).unwrap()
}

pub fn forks() -> Vec<Fork> {
    rules().towers().iter().flat_map(|kind| kind.forks()).collect()
}

pub fn setup(settings: Settings, mode: Mode, seed: u64) -> Setup {
    Setup { rules: 2, ..Setup::new(settings, mode, seed) }
}

pub fn duel(settings: Settings) -> Match {
    Match::new(setup(settings, Mode::Duel, 1)).unwrap()
}

pub fn placed(kind: TowerKind, level: u8, cell: Cell) -> Placed {
    Placed { kind, cell, level, fork: None, targeting: Targeting::First }
}

pub fn forked(fork: Fork, cell: Cell) -> Placed {
    Placed { fork: Some(fork), ..placed(fork.kind(), LEVELS, cell) }
}

/// A rich duel in which every race is open, the defender has the towers, and both have the cards.
fn staged(skipped_rounds: u32, towers: &[Placed], cards: &[Card]) -> Match {
    let cards = cards.iter().copied().fold(Cards::NONE, Cards::with);
    let bare = Start { cards, allowed_races: Some(Race::ALL.into()), ..Start::default() };
    let starts = [Start { towers: towers.into(), ..bare.clone() }, bare];
    let scenario = Scenario { starts, skipped_rounds, ..Scenario::new(Goal::Win) };
    Match::new(Setup { scenario: Some(scenario), ..setup(rich(), Mode::Duel, 1) }).unwrap()
}

/// A battle against the frail attackers of round 1.
#[track_caller]
pub fn early(towers: &[Placed], cards: &[Card], offence: &[Command]) -> Match {
    let mut game = staged(0, towers, cards);
    start(&mut game, &[], offence);
    game
}

/// A battle against attackers that have hardened for long.
#[track_caller]
pub fn late(towers: &[Placed], cards: &[Card], offence: &[Command]) -> Match {
    let mut game = staged(LATE, towers, cards);
    start(&mut game, &[], offence);
    game
}

/// Attackers of a race on the left route, as close together as they can be.
pub fn pack(race: Race, count: u8) -> [Command; 2] {
    [buy(race, count, LEFT), time(0, 0, 1)]
}

pub fn events(game: &mut Match) -> Vec<Event> {
    run_out(game, DEFENDER).into_iter().map(|(_, event)| event).collect()
}

/// Who was hit, and for how much.
pub fn hits(events: &[Event]) -> Vec<(u16, u32)> {
    let hit = |event: &Event| match *event {
        Event::Hit { attacker, damage, .. } => Some((attacker, damage)),
        _ => None,
    };
    events.iter().filter_map(hit).collect()
}

pub fn first_hit(game: &mut Match) -> u32 {
    hits(&run_to(game, is_hit))[0].1
}

/// The pixels that the first attacker walks in the next second.
pub fn pace(game: &mut Match) -> u32 {
    let before = attackers(game)[0].travelled();
    run_ticks(game, TICKS_PER_SECOND);
    attackers(game)[0].travelled() - before
}

pub fn pass_to(game: &mut Match, round: u32) {
    while game.round() < round {
        play_round(game, &[], &[]);
    }
}
