//! A match that is played for a purpose, such as a mission.
//!
//! It is saved beside the match under Continue, one of each [`Kind`], and its owner keeps the
//! score and shows the result. [`Local`](crate::local::Local) plays it.

use crate::screen::{Next, Ui};
use crate::words::challenges as w;
use kit::{Text, fill};
use serde::{Deserialize, Serialize};
use towers::{Goal, Match, Mode, Seat};

/// The profile stores a variant by its position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Kind {
    Mission,
    Daily,
    Fortress,
    MapTrial,
}

impl Kind {
    pub const ALL: [Self; 4] = [Self::Mission, Self::Daily, Self::Fortress, Self::MapTrial];

    pub fn name(self) -> Text {
        match self {
            Self::Mission => w::CAMPAIGN,
            Self::Daily => w::DAILY,
            Self::Fortress => w::FORTRESS,
            Self::MapTrial => w::MAP_TRIAL,
        }
    }
}

pub trait Challenge {
    fn kind(&self) -> Kind;

    /// Saved with the match, for [`revive`].
    fn note(&self) -> String;

    fn title(&self) -> Text;

    /// What the match menu's Goal page says after the [`goal`].
    fn brief(&self) -> Text {
        Text::EMPTY
    }

    /// The name of the opponent's face, if it has one.
    fn portrait(&self) -> &str {
        ""
    }

    /// Called after every save.
    fn saved(&mut self, _game: &Match, _ui: &mut Ui) {}

    /// Called once, as the match ends or is resigned. The answer is followed when the last blow
    /// has been seen, and [`Next::Stay`] shows the ordinary result.
    fn finish(&mut self, game: &Match, ui: &mut Ui) -> Next;

    /// Starts it anew, after [`finish`](Self::finish).
    fn again(&self, ui: &mut Ui) -> Next;

    /// Where Save for Later and the ordinary result's Main Menu lead.
    fn leave(&self, _ui: &mut Ui) -> Next {
        Next::HOME
    }

    /// Names that place on the ordinary result.
    fn way_out(&self) -> Text {
        crate::words::play::MAIN_MENU
    }
}

/// Builds a saved challenge again from its [`Challenge::note`].
pub fn revive(kind: Kind, note: &str) -> Option<Box<dyn Challenge>> {
    match kind {
        Kind::Mission => crate::campaign::revive(note),
        Kind::Daily | Kind::Fortress => crate::daily::Try::revive(note),
        Kind::MapTrial => crate::maps::trial::revive(note),
    }
}

/// What the player must do, as a sentence.
pub fn goal(game: &Match) -> Text {
    let setup = game.setup();
    let start = setup.scenario.as_ref().and_then(|it| it.starts[Seat::Second.index()].lives);
    let lives = start.unwrap_or(setup.settings.lives);
    match (setup.goal(), setup.mode, game.last_round()) {
        (Some(Goal::Break { .. }), _, 1) => fill!(w::BREAK_AT_ONCE, lives),
        (Some(Goal::Break { .. }), _, rounds) => fill!(w::BREAK, lives, rounds),
        (_, Mode::Solo(_), 1) => w::HOLD_ONCE,
        (_, Mode::Solo(_), waves) => fill!(w::HOLD, waves),
        (_, Mode::Duel, rounds) => fill!(w::WIN_DUEL, lives, rounds),
    }
}
