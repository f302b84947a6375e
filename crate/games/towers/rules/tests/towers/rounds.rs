//! How rounds follow each other and how a match ends.

use towers::{Race::*, TowerKind::*, *};

use crate::scene::*;

fn with_lives(lives: u32) -> Match {
    duel(Settings { lives, ..rich() })
}

fn ended(winner: Option<Seat>, ending: Ending) -> Option<Outcome> {
    Some(Outcome { winner, ending })
}

#[test]
fn a_rulebook_refuses_the_towers_of_later_ones() {
    for rules in (1..=RULES_VERSION).filter_map(Rulebook::version) {
        let usual = Setup::new(Settings::default(), Mode::Duel, 1);
        let game = Match::new(Setup { rules: rules.version, ..usual }).unwrap();
        let is_accepted = |&kind: &TowerKind| game.check(DEFENDER, &build(kind, HAIRPIN)).is_ok();
        let accepted: Vec<_> = TowerKind::ALL.into_iter().filter(is_accepted).collect();
        assert_eq!(accepted, rules.towers());
    }
}

#[test]
fn both_start_with_the_money_and_lives_of_the_settings() {
    let game = duel(Settings { money: 1200, lives: 7, ..Settings::default() });
    for seat in Seat::ALL {
        assert_eq!((purse(&game, seat).cash, game.player(seat).lives), (1200, 7));
    }
    assert_eq!((game.round(), game.phase()), (1, Phase::Planning));
}

#[test]
fn the_defaults_are_those_of_the_rules() {
    let it = Settings::default();
    assert_eq!((it.lives, it.round_limit, it.spend_balance, it.refund), (20, 30, 70, 75));
    assert_eq!((it.quake_capacity, it.quake_uses), (5, 2));
}

#[test]
fn each_setting_holds_its_own_value_within_its_range() {
    for setting in Setting::ALL {
        let (range, mut settings) = (setting.range(), Settings::default());
        assert_eq!(settings.get(setting), range.default);
        for (wish, kept) in [(u32::MAX, range.max), (0, range.min)] {
            settings.set(setting, wish);
            assert_eq!((settings.get(setting), settings.validate()), (kept, Ok(())));
        }
        settings.set(setting, range.default);
        assert_eq!(settings, Settings::default());
    }
}

#[test]
fn a_setup_out_of_range_or_from_a_later_release_is_refused() {
    let refusal = |setup| Match::new(setup).err();
    for spend_balance in [54, 101] {
        let setup = Setup::new(Settings { spend_balance, ..rich() }, Mode::Duel, 0);
        assert_eq!(refusal(setup), Some(SetupError::OutOfRange(Setting::SpendBalance)));
    }
    for rules in [0, RULES_VERSION + 1] {
        let setup = Setup { rules, ..Setup::new(rich(), Mode::Duel, 0) };
        assert_eq!(refusal(setup), Some(SetupError::UnknownRules(rules)));
    }
}

#[test]
fn the_battle_waits_until_both_are_ready() {
    let mut game = duel(rich());
    give(&mut game, ATTACKER, &[buy(Orc, 1, LEFT), Command::Ready]);
    run_ticks(&mut game, 5);
    assert_eq!((game.phase(), attackers(&game).len()), (Phase::Planning, 0));
    assert_eq!(game.apply(ATTACKER, buy(Orc, 1, LEFT)), Err(Refusal::AlreadyReady));
    assert_eq!(game.settle(), None);

    give(&mut game, DEFENDER, &[Command::Ready]);
    step(&mut game);
    assert_eq!((game.phase(), attackers(&game).len()), (Phase::Battle, 1));
    assert!(game.field(ATTACKER).is_done());
}

#[test]
fn a_round_is_settled_only_when_both_fields_are_clear() {
    let mut game = battle(&[buy(Golem, 1, LEFT)], &[buy(Wolf, 1, LEFT)]);
    run_out(&mut game, DEFENDER);
    assert_eq!(game.settle(), None);
    run_out(&mut game, ATTACKER);
    let reports = game.settle().unwrap();
    assert_eq!((game.round(), game.phase(), game.history()), (2, Phase::Planning, &[reports][..]));
}

#[test]
fn towers_stay_and_armies_are_used_up() {
    let mut game = duel(rich());
    play_round(&mut game, &[build(Flak, HAIRPIN)], &[buy(Wolf, 2, LEFT)]);
    assert_eq!(game.field(DEFENDER).tower_at(HAIRPIN).unwrap().kind, Flak);
    assert_eq!(game.player(ATTACKER).army.size(), 0);
    assert_eq!(play_round(&mut game, &[], &[])[0].leaks, 0);
}

#[test]
fn the_opponent_knows_towers_as_the_last_battle_left_them() {
    let mut game = duel(rich());
    start(&mut game, &[build(Flak, HAIRPIN)], &[buy(Wolf, 1, LEFT)]);
    give(&mut game, DEFENDER, &[Command::Upgrade { cell: HAIRPIN }]);
    assert!(game.known_towers(DEFENDER).is_empty());
    finish_round(&mut game);

    give(&mut game, DEFENDER, &[Command::Sell { cell: HAIRPIN }, build(Arrow, GATEPOST)]);
    let known: Vec<_> = game.known_towers(DEFENDER).iter().map(|it| (it.kind, it.level)).collect();
    assert_eq!(known, [(Flak, 2)]);
}

#[test]
fn the_towers_of_the_round_that_ended_the_match_are_known_too() {
    let mut game = duel(Settings { lives: 1, ..rich() });
    play_round(&mut game, &[build(Flak, HAIRPIN)], &[buy(Wolf, 1, LEFT)]);
    assert!(game.outcome().is_some());
    assert_eq!(game.known_towers(DEFENDER).len(), 1);
}

#[test]
fn each_attacker_through_costs_one_life_whatever_its_size() {
    let mut game = with_lives(10);
    let reports = play_round(&mut game, &[], &[buy(Goblin, 2, LEFT), buy(Dragon, 1, RIGHT)]);
    assert_eq!(
        reports.map(|report| (report.sent, report.leaks, report.lives)),
        [(0, 3, 7), (3, 0, 10)]
    );
    assert_eq!(game.outcome(), None);
}

#[test]
fn whoever_runs_out_of_lives_loses() {
    for loser in Seat::ALL {
        let mut game = with_lives(3);
        give(&mut game, loser.other(), &[buy(Wolf, 3, LEFT)]);
        play_round(&mut game, &[], &[]);
        assert_eq!(game.outcome(), ended(Some(loser.other()), Ending::OutOfLives));
        assert_eq!(game.apply(loser, Command::Ready), Err(Refusal::MatchOver));
    }
}

#[test]
fn when_both_run_out_the_battle_goes_on_and_the_whole_match_is_counted() {
    let mut game = with_lives(5);
    play_round(&mut game, &[buy(Wolf, 4, LEFT)], &[]);
    // The second seat does better in this round, and gets there first, but 7 is less than 4 + 4.
    let reports = play_round(&mut game, &[buy(Golem, 4, LEFT)], &[buy(Wolf, 7, LEFT)]);
    assert_eq!(reports.map(|report| report.leaks), [7, 4]);
    assert_eq!(game.outcome(), ended(Some(Seat::First), Ending::BothOut));
}

#[test]
fn equal_counts_are_a_draw() {
    let mut game = with_lives(2);
    play_round(&mut game, &[buy(Wolf, 4, LEFT)], &[buy(Bat, 4, RIGHT)]);
    assert_eq!(game.outcome(), ended(None, Ending::BothOut));
}

#[test]
fn at_the_round_limit_the_count_decides() {
    for (sent, winner) in [(1, Some(Seat::First)), (2, None), (3, Some(Seat::Second))] {
        let mut game = duel(Settings { round_limit: 2, ..rich() });
        play_round(&mut game, &[buy(Wolf, 2, LEFT)], &[]);
        assert_eq!(game.outcome(), None);
        play_round(&mut game, &[], &[buy(Wolf, sent, LEFT)]);
        assert_eq!((game.outcome(), game.round()), (ended(winner, Ending::RoundLimit), 2));
    }
}

#[test]
fn conceding_ends_the_match_in_any_phase_and_only_once() {
    for mut game in [duel(rich()), battle(&[], &[buy(Orc, 1, LEFT)])] {
        game.concede(ATTACKER, Concession::Resigned);
        game.concede(DEFENDER, Concession::Forfeited);
        assert_eq!(game.outcome(), ended(Some(DEFENDER), Ending::Conceded(Concession::Resigned)));
        run_ticks(&mut game, 3);
        assert_eq!((game.phase(), game.field(DEFENDER).tick()), (Phase::Over, 0));
    }
}
