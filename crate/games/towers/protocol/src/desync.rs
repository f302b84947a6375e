//! What differed, when the two copies of a match have drifted apart.
//!
//! A state hash says only that something did. So after a desync each phone sends a [`Snapshot`]
//! of the round, and compares the other's with its own.

use serde::{Deserialize, Serialize};
use towers::replay::{Against, Replay};
use towers::{Match, Phase, Seat};

use crate::secret::{Purpose, derive, shorten};
use crate::wire::encode;

/// A number about one player's part in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Figure {
    /// A checksum of the plan and the battle commands.
    Commands,
    /// How long the battle on the player's field ran.
    Ticks,
    /// Attackers killed there.
    Kills,
    /// Attackers that reached the fortress.
    Leaks,
    /// Paid for the kills.
    Bounty,
    /// After the round.
    Lives,
    /// After the round.
    Cash,
}

const FIGURES: [(Figure, &str); 7] = [
    (Figure::Commands, "checksum of commands"),
    (Figure::Ticks, "ticks"),
    (Figure::Kills, "kills"),
    (Figure::Leaks, "leaks"),
    (Figure::Bounty, "bounty"),
    (Figure::Lives, "lives"),
    (Figure::Cash, "cash"),
];

/// A figure that the two phones disagree on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Difference {
    /// Whose figure it is.
    pub seat: Seat,
    /// Which one.
    pub figure: Figure,
    /// Its value on this phone.
    pub here: u32,
    /// Its value on the other.
    pub there: u32,
}

/// The report of a desync.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Desync {
    /// The round in which the copies first differed.
    pub round: u32,
    /// `None` until the other phone's figures arrive. Empty if only the state hashes differ.
    pub differences: Option<Vec<Difference>>,
}

/// The last round that was fought, as one phone has it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    is_settled: bool,
    /// By seat.
    fields: [FieldSnapshot; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct FieldSnapshot {
    is_done: bool,
    /// By [`Figure`].
    figures: [u32; FIGURES.len()],
}

impl Snapshot {
    pub fn of(game: &Match) -> Self {
        let (record, round) = (game.record(), last_fought(game) as usize);
        let turns = record.rounds.get(round.wrapping_sub(1)).map(|round| &round.turns);
        let reports = game.history().get(round.wrapping_sub(1));
        let field = |seat: Seat| {
            let turn = turns.map(|turns| &turns[seat.index()]);
            let commands = encode(&turn.map(|turn| (&turn.plan, &turn.battle)));
            let sum = u16::from_le_bytes(shorten(derive(&[], Purpose::Snapshot, &[&commands])));
            let tally = game.field(seat).tally();
            let [kills, leaks, bounty, lives, cash] = match reports.map(|both| &both[seat.index()])
            {
                Some(it) => [it.kills, it.leaks, it.bounty, it.lives, it.cash],
                None => [tally.kills, tally.leaks, tally.bounty, 0, 0],
            };
            let ticks = turn.map_or(0, |turn| turn.ticks);
            FieldSnapshot {
                is_done: reports.is_some() || game.field(seat).is_done(),
                figures: [sum.into(), ticks, kills, leaks, bounty, lives, cash],
            }
        };
        Self { is_settled: reports.is_some(), fields: Seat::ALL.map(field) }
    }

    fn compare(&self, theirs: &Self) -> Vec<Difference> {
        let mut differences = Vec::new();
        for seat in Seat::ALL {
            let (here, there) = (self.fields[seat.index()], theirs.fields[seat.index()]);
            if here.merely_lags(&there) || there.merely_lags(&here) {
                continue;
            }
            for (figure, _) in FIGURES {
                let is_known = (self.is_settled && theirs.is_settled)
                    || !matches!(figure, Figure::Lives | Figure::Cash);
                let (here, there) = (here.figures[figure as usize], there.figures[figure as usize]);
                if is_known && here != there {
                    differences.push(Difference { seat, figure, here, there });
                }
            }
        }
        differences
    }
}

impl FieldSnapshot {
    /// Each phone runs the fields at its own pace, so a copy that is behind is not thereby wrong.
    fn merely_lags(&self, other: &Self) -> bool {
        let ticks = Figure::Ticks as usize;
        !self.is_done && self.figures[ticks] < other.figures[ticks]
    }
}

impl Desync {
    pub(crate) fn new(game: &Match, theirs: Option<&Snapshot>) -> Self {
        let differences = theirs.map(|theirs| Snapshot::of(game).compare(theirs));
        Self { round: last_fought(game), differences }
    }

    /// For a bug report, in English. It ends in this phone's replay, so `stb replay` opens it.
    pub fn to_text(&self, game: &Match, seat: Seat) -> String {
        let player = |seat: Seat| seat.index() + 1;
        let mut text = format!(
            "Tower Battles desync in round {}, on player {}'s phone\n",
            self.round,
            player(seat)
        );
        match self.differences.as_deref() {
            None => text += "The other phone's figures did not arrive.\n",
            Some([]) => text += "The state hashes differ, though the round's figures agree.\n",
            Some(differences) => {
                for &Difference { seat, figure, here, there } in differences {
                    let (player, name) = (player(seat), FIGURES[figure as usize].1);
                    text += &format!("Player {player}, {name}: {here} here, {there} there\n");
                }
            }
        }
        text + "\n" + &Replay::new(game, seat, Against::Person).to_file()
    }
}

/// Either player may have gone on to plan the next round before the desync was noticed.
fn last_fought(game: &Match) -> u32 {
    if game.phase() == Phase::Battle { game.round() } else { game.history().len() as u32 }
}
