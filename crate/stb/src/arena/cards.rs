//! What each card is worth, from a randomised trial: two Hards draw their cards by lot.
//!
//! Were they to choose, a card's record would also reflect the positions in which they like it.

use serde::Serialize;
use towers::{Card, Mode};

use super::play::Arena;
use super::statistics::share;
use super::strategy::Strategy;

/// A card is on offer in few matches, so the trial is this many times as long as a pairing.
const PAIRINGS: u32 = 10;

#[derive(Serialize)]
pub struct CardRecord {
    pub name: String,
    /// The decided matches in which just one player had the card.
    pub matches: usize,
    pub win_share: f64,
}

pub fn trial(arena: &Arena) -> anyhow::Result<Vec<CardRecord>> {
    if arena.rules.deck().next().is_none() {
        return Ok(Vec::new());
    }
    let numbers = 0..arena.matches * PAIRINGS;
    let played = arena.series(Mode::Duel, [Strategy::Gambler; 2], arena.rules.maps(), numbers)?;
    let record = |card: Card| {
        let (mut wins, mut matches) = (0, 0);
        for (played, winner) in played.iter().filter_map(|it| Some((it, it.winner?))) {
            let had = played.purchases.each_ref().map(|it| it.cards.has(card));
            if had[0] != had[1] {
                matches += 1;
                wins += usize::from(had[winner]);
            }
        }
        CardRecord { name: format!("{card:?}"), matches, win_share: share(wins, matches) }
    };
    Ok(arena.rules.deck().map(record).collect())
}
