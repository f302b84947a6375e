//! A mission of the campaign: a [`Setup`], and what earns its stars.
//!
//! The files are in `missions/`, and `docs/extending.md` describes them.

mod text;
mod words;

pub use text::{MAX_MISSION_BYTES, MissionError, MissionFault};

use crate::game::{Match, Seat, Setup};
use crate::kinds::Difficulty;
use crate::replay::Against;

/// One for the win, and one for each [`Feat`].
pub const MAX_STARS: u8 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mission {
    pub setup: Setup,
    /// How well the computer plays, in a duel. Its style is in what the scenario lets it buy.
    pub opponent: Option<Difficulty>,
    /// The name of the opponent's picture.
    pub portrait: String,
    /// Where it lies on the campaign's map, in pixels.
    pub place: (u8, u8),
    pub feats: [Feat; 2],
}

/// A condition that adds a star to a win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feat {
    /// Keep at least this many.
    Lives(u32),
    /// Spend at most this much, less refunds.
    Spend(u32),
    /// Win in at most this many.
    Rounds(u32),
    /// Get at least this many attackers through.
    Through(u32),
    /// Use at most this many earthquakes.
    Quakes(u32),
}

impl Feat {
    /// The figure of the match that it is judged by.
    pub fn measure(self, game: &Match) -> u32 {
        let player = game.player(Seat::First);
        match self {
            Self::Lives(_) => player.lives,
            Self::Spend(_) => player.purse.offence + player.purse.defence,
            Self::Rounds(_) => game.round(),
            Self::Through(_) => game.player(Seat::Second).leaks,
            Self::Quakes(_) => game.settings().quake_uses.saturating_sub(player.quakes_left),
        }
    }

    pub fn is_met(self, game: &Match) -> bool {
        match self {
            Self::Lives(least) | Self::Through(least) => self.measure(game) >= least,
            Self::Spend(most) | Self::Rounds(most) | Self::Quakes(most) => {
                self.measure(game) <= most
            }
        }
    }
}

impl Mission {
    pub fn against(&self) -> Against {
        self.opponent.map_or(Against::Waves, Against::Computer)
    }

    /// None unless the match has been won.
    pub fn stars(&self, game: &Match) -> u8 {
        match game.outcome().and_then(|outcome| outcome.winner) {
            Some(Seat::First) => 1 + self.feats.iter().filter(|it| it.is_met(game)).count() as u8,
            _ => 0,
        }
    }
}
