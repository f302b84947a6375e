//! A match as its latest round began, so that opening a long one does not play every battle again.
//!
//! It is only a cache. The record is the match, and a checkpoint that does not fit it is ignored.

use codec::{Format, decode};
use serde::{Deserialize, Serialize};

use super::scenario::is_sound_row;
use super::{Camp, Match, Placed, Record, Report, Start};
use crate::army::{Army, Row};
use crate::cards::Cards;
use crate::field::{Field, RowReport, Tower};
use crate::kinds::Race;
use crate::player::Player;

const FORMAT: Format<Checkpoint> = Format::new("checkpoint", &[decode]);
/// Fewer rounds are played again in no time.
const FIRST_ROUND: u32 = 5;
/// No match comes near this much money, and sums of such numbers cannot overflow.
const MAX_NUMBER: u32 = 1 << 25;

#[derive(Serialize, Deserialize)]
struct Checkpoint {
    standings: [Standing; 2],
    history: Vec<[Report; 2]>,
    past_armies: Vec<[(Army, Vec<RowReport>); 2]>,
    /// [`Match::hash`] where the record ends.
    hash: u64,
}

/// What a seat carries from one round into the next.
#[derive(Serialize, Deserialize)]
struct Standing {
    /// The towers, race levels and cards.
    start: Start,
    /// Each tower's `spent`, `damage_dealt` and `round_damage`.
    tower_counts: Vec<[u32; 3]>,
    /// The cash, the two sides' spending, and the player's `income`, `lives`, `leaks` and `quakes_left`.
    counts: [u32; 7],
    last_army: Army,
}

impl Standing {
    fn of((player, towers): &(Player, Vec<Tower>)) -> Self {
        let Player { purse, lives, leaks, quakes_left, cards, income, .. } = *player;
        let levels = Race::ALL.into_iter().zip(player.race_levels);
        Self {
            start: Start {
                towers: towers.iter().map(Placed::from).collect(),
                race_levels: levels.filter(|&(_, level)| level > 1).collect(),
                cards,
                ..Start::default()
            },
            tower_counts: Vec::from_iter(
                towers.iter().map(|it| [it.spent, it.damage_dealt, it.round_damage]),
            ),
            counts: [purse.cash, purse.offence, purse.defence, income, lives, leaks, quakes_left],
            last_army: player.last_army.clone(),
        }
    }

    fn restore(self, Camp { player, field, .. }: &mut Camp, game: &Match) -> Option<()> {
        self.start.validate(game.rules, game.map()).ok()?;
        let prices = self.tower_counts.iter().map(|[spent, ..]| spent);
        self.counts.iter().chain(prices).all(|&count| count < MAX_NUMBER).then_some(())?;
        *field = Field::new(game.rules, game.map(), Vec::new(), Vec::new(), Cards::NONE);
        self.start.equip(player, field);
        for (tower, counts) in field.towers.iter_mut().zip(self.tower_counts) {
            [tower.spent, tower.damage_dealt, tower.round_damage] = counts;
        }
        let Player { purse, income, lives, leaks, quakes_left, .. } = player;
        [purse.cash, purse.offence, purse.defence, *income, *lives, *leaks, *quakes_left] =
            self.counts;
        (player.army, player.last_army) = (Army::default(), self.last_army);
        Some(())
    }
}

impl Checkpoint {
    fn rows(&self) -> impl Iterator<Item = &Row> {
        let sent = self.past_armies.iter().flatten();
        let armies = sent.clone().map(|(army, _)| army);
        let armies = armies.chain(self.standings.iter().map(|it| &it.last_army));
        let reported = sent.flat_map(|(_, reports)| reports).map(|report| &report.row);
        armies.flat_map(|army| &army.rows).chain(reported)
    }
}

impl Match {
    /// One line to store beside the record, for [`Self::resume`]. Empty early in a match.
    pub fn checkpoint(&self) -> String {
        if self.round < FIRST_ROUND {
            return String::new();
        }
        let settled = self.round as usize - 1;
        FORMAT.write(&Checkpoint {
            standings: self.camps.each_ref().map(|camp| Standing::of(&camp.opening)),
            history: self.history[..settled].to_vec(),
            past_armies: self.past_armies[..settled].to_vec(),
            hash: self.hash(),
        })
    }

    /// What [`Self::replay`] gives, by playing the last round alone. The earlier ones go unchecked,
    /// so it is for this phone's own saves. `None` unless the checkpoint was made with this record.
    pub fn resume(record: &Record, checkpoint: &str) -> Option<Self> {
        let checkpoint = FORMAT.read(checkpoint).ok()?;
        let (last, earlier) = record.rounds.split_last()?;
        let mut game = Self::new(record.setup.clone()).ok()?;
        let fits = [checkpoint.history.len(), checkpoint.past_armies.len()] == [earlier.len(); 2]
            && earlier.len() < super::MAX_ROUNDS as usize
            && checkpoint.rows().all(|row| is_sound_row(row, game.rules));
        fits.then_some(())?;

        let mut camps = game.camps.clone();
        for (standing, camp) in checkpoint.standings.into_iter().zip(&mut camps) {
            standing.restore(camp, &game)?;
        }
        (game.camps, game.round, game.settled) = (camps, earlier.len() as u32, earlier.to_vec());
        (game.history, game.past_armies) = (checkpoint.history, checkpoint.past_armies);
        game.begin_round();
        game.replay_rest(game.round, std::slice::from_ref(last), record.concession).ok()?;
        (game.hash() == checkpoint.hash).then_some(game)
    }
}
