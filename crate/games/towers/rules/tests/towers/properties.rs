//! What holds after any sequence of commands, sensible or not.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use towers::{Cell, Command, Match, Mode, Phase, Race, Route, Seat, Setting, Settings, Setup};
use towers::{Difficulty, Targeting, TowerKind};

use crate::scene::{finish_round, purse};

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
    /// Starts the battle, or ends it.
    MoveOn,
}

fn any_story() -> impl Strategy<Value = (Setup, Vec<Action>)> {
    let seat = || select(Seat::ALL.to_vec());
    let action = prop_oneof![
        16 => (seat(), any_command()).prop_map(|(seat, command)| Action::Give(seat, command)),
        3 => (seat(), 0..150u32).prop_map(|(seat, ticks)| Action::Run(seat, ticks)),
        1 => Just(Action::MoveOn),
    ];
    let mode = prop_oneof![4 => Just(Mode::Duel), 1 => select(Difficulty::ALL.to_vec()).prop_map(Mode::Solo)];
    let setup = (any_settings(), mode, any::<u64>())
        .prop_map(|(settings, mode, seed)| Setup::new(settings, mode, seed));
    (setup, prop::collection::vec(action, 0..160))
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
    game.settings().money + earned + unsettled
}

proptest! {
    #![proptest_config(config(200))]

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
