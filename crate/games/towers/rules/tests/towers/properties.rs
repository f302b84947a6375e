//! What holds after any sequence of commands, sensible or not.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use towers::{
    Card, Cards, Difficulty, Fork, Goal, MapKind, Rulebook, Scenario, Targeting, TowerKind,
};
use towers::{Cell, Command, Match, Mode, Phase, Race, Route, Seat, Setting, Settings, Setup};

use crate::scene::{finish_round, give, purse};
use crate::second::{forked, placed};

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

/// Each setting is at its default, at an end of its range or anywhere in it.
pub fn any_settings() -> impl Strategy<Value = Settings> {
    let value = |setting: Setting| {
        let range = setting.range();
        prop_oneof![3 => Just(range.default), 1 => select(vec![range.min, range.max]), 2 => range.min..=range.max]
    };
    Setting::ALL.map(value).prop_map(|values| {
        let mut settings = Settings::default();
        Setting::ALL
            .into_iter()
            .zip(values)
            .for_each(|(setting, value)| settings.set(setting, value));
        settings
    })
}

fn any_command() -> impl Strategy<Value = Command> {
    // Mostly a few cells and rows, so that commands meet each other's towers and attackers.
    let cell = || {
        prop_oneof![9 => (2..5u8, 2..6u8), 1 => any::<(u8, u8)>()]
            .prop_map(|(x, y)| Cell::new(x, y))
    };
    let small = |limit: u8| prop_oneof![9 => 0..limit, 1 => any::<u8>()];
    let race = || select(Race::ALL.to_vec());
    let route =
        (small(2), small(2)).prop_map(|(entry, destination)| Route::new(entry, destination));
    let timing = (small(3), 0..700u16, small(52));
    prop_oneof![
        4 => (select(TowerKind::ALL.to_vec()), cell()).prop_map(|(kind, cell)| Command::Build { kind, cell }),
        2 => cell().prop_map(|cell| Command::Upgrade { cell }),
        1 => (cell(), select(Fork::ALL.to_vec())).prop_map(|(cell, fork)| Command::Specialise { cell, fork }),
        1 => select(Card::ALL.to_vec()).prop_map(|card| Command::TakeCard { card }),
        1 => cell().prop_map(|cell| Command::Sell { cell }),
        1 => (cell(), select(Targeting::ALL.to_vec())).prop_map(|(cell, targeting)| Command::Target { cell, targeting }),
        4 => (race(), small(12), route).prop_map(|(race, count, route)| Command::Buy { race, count, route }),
        1 => small(3).prop_map(|row| Command::Remove { row }),
        1 => race().prop_map(|race| Command::UpgradeRace { race }),
        1 => (small(3), small(3)).prop_map(|(row, to)| Command::MoveRow { row, to }),
        1 => timing.prop_map(|(row, delay, interval)| Command::TimeRow { row, delay, interval }),
        4 => select(vec![Command::RepeatArmy, Command::Undo, Command::Ready, Command::Quake]),
    ]
}

#[derive(Clone, Debug)]
enum Action {
    Give(Seat, Command),
    Run(Seat, u32),
    /// The card at this place of the offer, if there is one.
    Take(Seat, usize),
    /// Starts the battle, or ends it.
    MoveOn,
}

fn any_story() -> impl Strategy<Value = (Setup, Vec<Action>)> {
    let seat = || select(Seat::ALL.to_vec());
    let action = prop_oneof![
        16 => (seat(), any_command()).prop_map(|(seat, command)| Action::Give(seat, command)),
        3 => (seat(), 0..150u32).prop_map(|(seat, ticks)| Action::Run(seat, ticks)),
        1 => (seat(), 0..3usize).prop_map(|(seat, place)| Action::Take(seat, place)),
        2 => Just(Action::MoveOn),
    ];
    (any_setup(), prop::collection::vec(action, 0..160))
}

/// Under either rulebook. A scenario starts late and armed, so that forks and traits take part.
fn any_setup() -> impl Strategy<Value = Setup> {
    let mode = prop_oneof![4 => Just(Mode::Duel), 1 => select(Difficulty::ALL.to_vec()).prop_map(Mode::Solo)];
    let cards = prop::sample::subsequence(Vec::from_iter(Rulebook::latest().deck()), 0..8);
    let arms = (prop::collection::vec(select(Fork::ALL.to_vec()), 4), cards);
    (any_settings(), mode, any::<u64>(), 0..3, arms).prop_map(
        |(settings, mode, seed, kind, arms)| {
            let mut setup = Setup::new(settings, mode, seed);
            if kind == 0 {
                (setup.rules, setup.settings.map) = (1, MapKind::ALL[settings.map.index() % 4]);
            } else if kind == 1 {
                let mut scenario = Scenario { skipped_rounds: 9, ..Scenario::new(Goal::Win) };
                let free = Cell::all()
                    .filter(|&cell| cell.x > 1 && cell.y > 1 && setup.map().is_buildable(cell));
                let tower = |(index, (cell, &fork)): (usize, (Cell, &Fork))| {
                    if index < 2 { placed(fork.kind(), 3, cell) } else { forked(fork, cell) }
                };
                let towers: Vec<_> = free.zip(&arms.0).enumerate().map(tower).collect();
                for start in &mut scenario.starts {
                    start.towers = towers.clone();
                    start.cards = arms.1.iter().copied().fold(Cards::NONE, Cards::with);
                }
                setup.scenario = Some(scenario);
            }
            setup
        },
    )
}

/// Panics if undoing does not lead to a plan that can be sent.
fn send_anyhow(game: &mut Match, seat: Seat) {
    while !game.player(seat).ready && game.apply(seat, Command::Ready).is_err() {
        game.apply(seat, Command::Undo).unwrap();
    }
}

fn act(game: &mut Match, action: &Action) {
    match (action, game.phase()) {
        (&Action::Give(seat, command), _) => {
            let (verdict, before) = (game.check(seat, &command), game.hash());
            assert_eq!(game.apply(seat, command), verdict);
            assert!(verdict.is_ok() || game.hash() == before);
        }
        (&Action::Take(seat, place), _) => {
            if let Some(offer) = game.offer() {
                act(game, &Action::Give(seat, Command::TakeCard { card: offer[place] }));
            }
        }
        (&Action::Run(seat, ticks), _) => (0..ticks).for_each(|_| game.tick(seat, &mut Vec::new())),
        (Action::MoveOn, Phase::Planning) => {
            Seat::ALL.into_iter().for_each(|seat| send_anyhow(game, seat))
        }
        (Action::MoveOn, Phase::Battle) => _ = finish_round(game),
        (Action::MoveOn, Phase::Over) => {}
    }
}

fn income(game: &Match, seat: Seat) -> u32 {
    let settled = game.history().iter().map(|reports| reports[seat.index()]);
    let earned: u32 = settled
        .map(|report| {
            report.bounty + report.gold + report.loan + report.plunder + report.income.total()
        })
        .sum();
    let unsettled = if game.phase() == Phase::Over { 0 } else { game.field(seat).tally().bounty };
    let is_borrowing = game.phase() != Phase::Over && game.taken_card(seat) == Some(Card::Loan);
    let loan = if is_borrowing { game.rules().card(Card::Loan)[0] } else { 0 };
    game.settings().money + earned + unsettled + loan
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_match_resumed_from_its_checkpoint_is_the_same_and_plays_on_alike((mut setup, actions) in any_story()) {
        (setup.settings.lives, setup.settings.round_limit) = (99, 30);
        let mut game = Match::new(setup).unwrap();
        (0..6).for_each(|_| act(&mut game, &Action::MoveOn));
        let (before, after) = actions.split_at(actions.len() * 2 / 3);
        before.iter().for_each(|action| act(&mut game, action));
        prop_assume!(game.round() >= 5);

        let checkpoint = game.checkpoint();
        let mut resumed = Match::resume(&game.record(), &checkpoint).unwrap();
        for action in after.iter().chain(&[Action::MoveOn, Action::MoveOn]) {
            prop_assert_eq!((resumed.hash(), resumed.history()), (game.hash(), game.history()));
            prop_assert_eq!((resumed.record(), resumed.checkpoint()), (game.record(), game.checkpoint()));
            act(&mut game, action);
            act(&mut resumed, action);
        }
        prop_assert_eq!(Match::resume(&game.record(), &checkpoint).is_some(), game.checkpoint() == checkpoint);
    }

    #[test]
    fn money_never_comes_from_nothing((setup, actions) in any_story()) {
        let mut game = Match::new(setup.clone()).unwrap();
        for action in &actions {
            act(&mut game, action);
            for seat in Seat::ALL {
                let purse = purse(&game, seat);
                prop_assert_eq!(purse.cash + purse.offence + purse.defence, income(&game, seat));
                prop_assert!(game.field(seat).towers().iter().map(|it| it.spent).sum::<u32>() <= purse.defence);
            }
        }
    }

    #[test]
    fn a_player_can_always_send_and_every_battle_keeps_the_balance((setup, actions) in any_story()) {
        let mut game = Match::new(setup.clone()).unwrap();
        for action in &actions {
            act(&mut game, action);
            for seat in Seat::ALL {
                if game.phase() == Phase::Planning {
                    send_anyhow(&mut game.clone(), seat);
                } else if setup.mode == Mode::Duel {
                    let purse = purse(&game, seat);
                    let limit = (purse.offence + purse.defence) * setup.settings.spend_balance;
                    prop_assert!(purse.offence.max(purse.defence) * 100 <= limit);
                }
            }
        }
    }

    #[test]
    fn a_correction_or_the_timers_steps_make_any_plan_one_that_can_be_sent((setup, actions) in any_story()) {
        let mut game = Match::new(setup).unwrap();
        for action in &actions {
            act(&mut game, action);
            let is_planning = |seat: &Seat| game.phase() == Phase::Planning && !game.player(*seat).ready;
            for seat in Seat::ALL.into_iter().filter(is_planning) {
                let correction = game.correction(seat);
                prop_assert_eq!(correction.is_none(), game.check(seat, &Command::Ready).is_ok());
                let steps = correction.map_or(Vec::new(), |it| it.steps);
                give(&mut game.clone(), seat, &[&steps[..], &[Command::Ready]].concat());

                let mut timed_out = game.clone();
                give(&mut timed_out, seat, &game.closing_steps(seat));
                let is_own = |step: &Command| {
                    matches!(step, Command::Remove { .. } | Command::Ready) || game.plan(seat).contains(step)
                };
                prop_assert!(timed_out.player(seat).ready && timed_out.plan(seat).iter().all(is_own));
                prop_assert_eq!(timed_out.taken_card(seat), game.taken_card(seat));
            }
        }
    }

    #[test]
    fn every_report_adds_up((setup, actions) in any_story()) {
        let mut game = Match::new(setup).unwrap();
        actions.iter().for_each(|action| act(&mut game, action));
        for seat in Seat::ALL {
            let (mut cash, mut lives) = (game.settings().money, game.settings().lives);
            for (round, reports) in (1..).zip(game.history()) {
                let it = reports[seat.index()];
                let earned = it.opening_cash + it.loan + it.bounty + it.gold + it.plunder;
                prop_assert_eq!(earned as i32 - (it.spent_offence + it.cash) as i32, it.spent_defence);
                prop_assert_eq!((it.opening_cash, it.lives), (cash, lives.saturating_sub(it.leaks)));
                (cash, lives) = (it.cash + it.income.total(), it.lives);

                let mut fates = [0; 3];
                for row in game.army_report(round, seat.other()) {
                    let ended = row.killed + row.fell + row.leaked;
                    prop_assert!(ended == row.row.count || (row.row.race == Race::Slime && ended > row.row.count));
                    fates = [fates[0] + row.killed, fates[1] + row.fell, fates[2] + row.leaked];
                }
                prop_assert_eq!(fates, [it.kills, it.falls, it.leaks]);
            }
        }
    }

    #[test]
    fn no_army_outgrows_its_room_and_no_attacker_its_health((setup, actions) in any_story()) {
        let mut game = Match::new(setup).unwrap();
        for action in &actions {
            act(&mut game, action);
            for seat in Seat::ALL {
                let rows = game.player(seat).army.rows().iter();
                let places: u32 = rows.map(|row| row.count * game.rules().race(row.race, row.level).size).sum();
                prop_assert!(places <= game.army_limit(seat) || game.wave().is_some());
                prop_assert!(game.field(seat).attackers().all(|it| (1..=it.max_health).contains(&it.health)));
            }
        }
    }

    /// A replay runs one field after the other, so this also shows that the order does not matter.
    #[test]
    fn a_record_restores_the_match_at_any_moment((setup, actions) in any_story()) {
        let mut game = Match::new(setup.clone()).unwrap();
        actions.iter().for_each(|action| act(&mut game, action));
        let bytes = postcard::to_allocvec(&game.record()).unwrap();
        let restored = Match::replay(&postcard::from_bytes(&bytes).unwrap()).unwrap();
        prop_assert_eq!((restored.hash(), restored.record()), (game.hash(), game.record()));
        prop_assert_eq!(restored.history(), game.history());
    }

    #[test]
    fn a_damaged_record_is_an_error_or_another_match_but_never_a_panic(
        (setup, actions) in any_story(),
        damage in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut game = Match::new(setup.clone()).unwrap();
        actions.iter().for_each(|action| act(&mut game, action));
        let mut bytes = postcard::to_allocvec(&game.record()).unwrap();
        for (place, byte) in damage {
            *place.get_mut(&mut bytes) = byte % 16;
        }
        if let Some(other) = postcard::from_bytes(&bytes).ok().and_then(|it| Match::replay(&it).ok()) {
            prop_assert_eq!(Match::replay(&other.record()).unwrap().hash(), other.hash());
        }
    }
}
