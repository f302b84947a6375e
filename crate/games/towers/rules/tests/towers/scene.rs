//! Small scenes on the Meadow, in which the first seat defends and the second attacks.
//!
//! They are under the first rulebook, whose numbers never change and where all is open from round
//! 1. The rules that the rulebooks share are tested with these, and the rest under `second`.

use towers::*;

pub const DEFENDER: Seat = Seat::First;
pub const ATTACKER: Seat = Seat::Second;

/// Down from (2, 0), right along row 2, back along row 4, right along row 7 and on to the left gate.
pub const LEFT: Route = Route::new(0, 0);
/// Its mirror image.
pub const RIGHT: Route = Route::new(1, 1);
/// Inside the first hairpin of `LEFT`, out of most towers' range of `RIGHT`.
pub const HAIRPIN: Cell = Cell::new(3, 3);
/// Beside the entry of `LEFT`.
pub const GATEPOST: Cell = Cell::new(1, 1);

/// Plenty of money and lives, and no spend balance.
pub fn rich() -> Settings {
    Settings {
        money: 50_000,
        lives: 99,
        spend_balance: 100,
        round_income: 0,
        ..Settings::default()
    }
}

pub fn duel(settings: Settings) -> Match {
    Match::new(Setup { rules: 1, ..Setup::new(settings, Mode::Duel, 1) }).unwrap()
}

pub fn first_rules() -> &'static Rulebook {
    Rulebook::version(1).unwrap()
}

#[track_caller]
pub fn give(game: &mut Match, seat: Seat, commands: &[Command]) {
    for &command in commands {
        assert_eq!(game.apply(seat, command), Ok(()), "{command:?}");
    }
}

pub const fn build(kind: TowerKind, cell: Cell) -> Command {
    Command::Build { kind, cell }
}

pub const fn buy(race: Race, count: u8, route: Route) -> Command {
    Command::Buy { race, count, route }
}

pub const fn time(row: u8, delay: u16, interval: u8) -> Command {
    Command::TimeRow { row, delay, interval }
}

pub fn tower(kind: TowerKind, level: u8) -> &'static TowerStats {
    first_rules().tower(kind, level)
}

pub fn race(race: Race, level: u8) -> &'static RaceStats {
    first_rules().race(race, level)
}

/// Gives both plans and starts the battle.
#[track_caller]
pub fn start(game: &mut Match, defence: &[Command], offence: &[Command]) {
    give(game, DEFENDER, defence);
    give(game, ATTACKER, offence);
    for seat in Seat::ALL {
        give(game, seat, &[Command::Ready]);
    }
}

#[track_caller]
pub fn battle(defence: &[Command], offence: &[Command]) -> Match {
    let mut game = duel(rich());
    start(&mut game, defence, offence);
    game
}

pub fn step(game: &mut Match) -> Vec<Event> {
    let mut events = Vec::new();
    game.tick(DEFENDER, &mut events);
    events
}

/// Runs the defender's field up to and including the first tick with a wanted event.
#[track_caller]
pub fn run_to(game: &mut Match, wanted: impl Fn(&Event) -> bool) -> Vec<Event> {
    loop {
        assert!(!game.field(DEFENDER).is_done(), "the battle ended first");
        let events = step(game);
        if events.iter().any(&wanted) {
            return events;
        }
    }
}

pub fn run_ticks(game: &mut Match, ticks: u32) {
    for _ in 0..ticks {
        step(game);
    }
}

/// Runs a field to its end, and gives each event with the tick that made it.
pub fn run_out(game: &mut Match, seat: Seat) -> Vec<(u32, Event)> {
    let (mut all, mut events) = (Vec::new(), Vec::new());
    while !game.field(seat).is_done() {
        game.tick(seat, &mut events);
        all.extend(events.drain(..).map(|event| (game.field(seat).tick(), event)));
    }
    all
}

#[track_caller]
pub fn finish_round(game: &mut Match) -> [Report; 2] {
    for seat in Seat::ALL {
        run_out(game, seat);
    }
    game.settle().unwrap()
}

#[track_caller]
pub fn play_round(game: &mut Match, defence: &[Command], offence: &[Command]) -> [Report; 2] {
    start(game, defence, offence);
    finish_round(game)
}

pub fn attackers(game: &Match) -> Vec<Attacker> {
    game.field(DEFENDER).attackers().cloned().collect()
}

pub fn purse(game: &Match, seat: Seat) -> Purse {
    game.player(seat).purse
}

pub const fn is_shot(event: &Event) -> bool {
    matches!(event, Event::Shot { .. })
}

pub const fn is_hit(event: &Event) -> bool {
    matches!(event, Event::Hit { .. })
}

/// Plays one round with a computer in each seat that has one; the other seats must be ready.
pub fn computer_round(game: &mut Match, computers: &mut [Computer]) {
    for (seat, computer) in Seat::ALL.into_iter().zip(computers.iter_mut()) {
        let plan = computer.think(game, seat, u32::MAX).unwrap();
        give(game, seat, &plan);
    }
    for (seat, computer) in Seat::ALL.into_iter().zip(computers.iter()) {
        while !game.field(seat).is_done() {
            give(game, seat, computer.react(game, seat).as_slice());
            game.tick(seat, &mut Vec::new());
        }
    }
    finish_round(game);
}
