//! Cards: what each does, and which three a round offers.

use serde::{Deserialize, Serialize};

use crate::dice::{Dice, Purpose};
use crate::kinds::listed;
use crate::rulebook::Rulebook;

listed! {
    /// A card lasts the match. `{0}` and `{1}` stand for the numbers of [`Rulebook::card`].
    Card {
        /// Attackers under half health run {0} % faster.
        Frenzy,
        /// Attackers ignore the first hit.
        Shields,
        /// The army has room for {0} more.
        Horde,
        /// The army's first attacker has {0} times the health.
        Champion,
        /// Goblins fly.
        Gliders,
        /// A dying attacker heals those near it by {0} %.
        Martyrs,
        /// Walkers come up {0} cells down the road, with the gold that they passed under.
        Tunnels,
        /// Each attacker that gets in earns ${0}.
        Plunder,
        /// Towers see the attackers only within {0} cells.
        Smoke,
        /// Attackers that have not been hit for a second heal {0} % a second.
        Regrowth,
        /// Gold pays {0} % more.
        Prospectors,
        /// Adds {0} to the earthquakes that are left.
        Tremor,
        /// Walkers wade the last {0} cells {1} % slower.
        Moat,
        /// Towers sell for all that they cost.
        Salvage,
        /// Towers with no neighbour reach {0} % further.
        Outposts,
        /// Towers beside their own kind fire {0} % faster.
        Battery,
        /// Cannons shoot flyers too.
        Grapeshot,
        /// Arrows slow by {0} %.
        IceArrows,
        /// Building and upgrading in battle cost {0} % less.
        Militia,
        /// ${0} now, and ${1} less income each round.
        Loan,
        /// Cash left after a round earns {0} %, up to ${1}.
        Interest,
    }
}

impl Card {
    /// It works through its holder's army, and so is not offered in a solo game.
    pub const fn is_offensive(self) -> bool {
        self.index() <= Self::Prospectors.index()
    }
}

/// The cards that a player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cards(pub(crate) u32);

impl Cards {
    pub const NONE: Self = Self(0);

    pub const fn has(self, card: Card) -> bool {
        self.0 >> card.index() & 1 == 1
    }

    pub const fn with(self, card: Card) -> Self {
        Self(self.0 | 1 << card.index())
    }

    pub fn iter(self) -> impl Iterator<Item = Card> {
        Card::ALL.into_iter().filter(move |&card| self.has(card))
    }
}

/// Deals from one shuffle of the `usable` cards, so that none comes twice in a match.
pub(crate) fn offer(
    rules: &Rulebook,
    seed: u64,
    round: u32,
    usable: impl Fn(Card) -> bool,
) -> Option<[Card; 3]> {
    let since = round.checked_sub(rules.cards.first_round)?;
    let mut deck: Vec<Card> = rules.deck().filter(|&card| usable(card)).collect();
    let dealt = 3 * (since / rules.cards.every) as usize;
    if !since.is_multiple_of(rules.cards.every) || deck.len() < dealt + 3 {
        return None;
    }
    let mut dice = Dice::new(seed, Purpose::Cards, 0);
    for place in 0..dealt + 3 {
        let other = place + dice.below((deck.len() - place) as u32) as usize;
        deck.swap(place, other);
    }
    Some([deck[dealt], deck[dealt + 1], deck[dealt + 2]])
}
