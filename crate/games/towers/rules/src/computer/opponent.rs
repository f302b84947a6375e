//! Learning how much the opponent builds, from the rounds played so far.

use crate::command::Command;
use crate::game::{Match, RoundRecord, Seat};

/// Before it has seen anything, it expects this much building of a player like itself.
const FIRST_GUESS: f32 = 1.1;
/// What a coin in towers counts for. One spent in battle is aimed at the very army, and one spent
/// while planning often misses it.
const PLANNED_COIN: f32 = 0.6;
const BATTLE_COIN: f32 = 2.2;
/// The part of a round's weight that is left after the next.
const RECALL: f32 = 0.6;
/// It takes this many rounds to tell that a player does not build in battle.
const ROUNDS_TO_TELL: usize = 2;

/// Whether the opponent of `seat` has shown that they build only while planning.
pub(super) fn only_plans(game: &Match, seat: Seat) -> bool {
    let rounds = game.settled_rounds();
    rounds.len() >= ROUNDS_TO_TELL && !rounds.iter().any(|it| built_in_battle(it, seat.other()))
}

fn built_in_battle(round: &RoundRecord, seat: Seat) -> bool {
    let battle = &round.turns[seat.index()].battle;
    battle.iter().any(|it| !matches!(it.command, Command::Quake | Command::Target { .. }))
}

/// The money that the opponent of `seat` is expected to add to their towers in this round.
///
/// Their cash is not shown, so it takes them to have `earned` as much as itself since the last battle.
pub(super) fn expected_building(game: &Match, seat: Seat, earned: u32) -> u32 {
    let (mut built, mut means, mut before) = (0.0, 0.0, 0);
    for (reports, round) in game.history().iter().zip(game.settled_rounds()) {
        let (own, theirs) = (&reports[seat.index()], &reports[seat.other().index()]);
        let coin = if built_in_battle(round, seat.other()) { BATTLE_COIN } else { PLANNED_COIN };
        let wealth = own.offence + own.defence + own.cash;
        built = built * RECALL + theirs.spent_defence.max(0) as f32 * coin;
        means = means * RECALL + wealth.saturating_sub(before) as f32;
        before = wealth;
    }
    let share = if means > 0.0 { built / means } else { FIRST_GUESS };
    (earned as f32 * share) as u32
}

#[cfg(test)]
mod tests {
    use crate::*;

    /// What the first seat expects, for 100 earned, after the second has built an Arrow in a round.
    fn expected(while_planning: bool, in_battle: bool) -> u32 {
        let settings = Settings { spend_balance: 100, ..Settings::default() };
        let mut game = Match::new(Setup::new(settings, Mode::Duel, 1)).unwrap();
        let cell = Cell::all().find(|&cell| game.map().is_buildable(cell)).unwrap();
        let build = (Seat::Second, Command::Build { kind: TowerKind::Arrow, cell });
        let buy = Command::Buy { race: Race::Orc, count: 1, route: Route::default() };
        let ready =
            [(Seat::First, buy), (Seat::First, Command::Ready), (Seat::Second, Command::Ready)];
        let commands = while_planning.then_some(build).into_iter().chain(ready);
        for (seat, command) in commands.chain(in_battle.then_some(build)) {
            game.apply(seat, command).unwrap();
        }
        while game.settle().is_none() {
            game.tick(Seat::Second, &mut Vec::new());
        }
        super::expected_building(&game, Seat::First, 100)
    }

    #[test]
    fn it_expects_nothing_of_one_who_never_builds_and_most_of_one_who_builds_in_battle() {
        assert_eq!(expected(false, false), 0);
        assert!(0 < expected(true, false) && expected(true, false) < expected(false, true));
    }
}
