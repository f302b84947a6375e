//! All that a player has apart from their field.

use crate::army::{Army, Row};
use crate::cards::Cards;
use crate::kinds::Race;
use crate::purse::Purse;
use crate::settings::Settings;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Player {
    pub purse: Purse,
    pub lives: u32,
    /// Attackers that reached this player's fortress in the whole match. It can pass the lives.
    pub leaks: u32,
    pub quakes_left: u32,
    /// The army being bought or, in battle, the one that was sent.
    pub army: Army,
    /// The latest army sent that was not empty.
    pub last_army: Army,
    pub ready: bool,
    /// With the one that this round's plan takes.
    pub cards: Cards,
    /// What the armies of the settled rounds add to each round's income.
    pub income: u32,
    pub(crate) race_levels: [u8; Race::COUNT],
}

impl Player {
    pub(crate) fn new(settings: &Settings, balance: u32) -> Self {
        Self {
            purse: Purse::new(settings.money, balance),
            lives: settings.lives,
            leaks: 0,
            quakes_left: settings.quake_uses,
            army: Army::default(),
            last_army: Army::default(),
            ready: false,
            cards: Cards::NONE,
            income: 0,
            race_levels: [1; Race::COUNT],
        }
    }

    /// The level at which the race is bought now.
    pub const fn race_level(&self, race: Race) -> u8 {
        self.race_levels[race.index()]
    }

    /// The last army's rows as they would be bought now.
    pub(crate) fn repeated_rows(&self) -> impl Iterator<Item = Row> + '_ {
        self.last_army.rows.iter().map(|row| Row { level: self.race_level(row.race), ..*row })
    }
}
