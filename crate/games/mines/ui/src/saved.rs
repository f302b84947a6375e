//! What is kept between visits, besides the game and the top tens. A change to these types
//! needs a new version of its format.

use codec::{Format, decode, spelling};
use mines::{Cell, Custom, Mode, Rank};
use serde::{Deserialize, Serialize};

pub const SETTINGS: Format<Settings> =
    Format::new("mines-settings", &[decode, decode]).with_v1(&spelling::BARE_BASE64);
pub const BOOKMARK: Format<Bookmark> =
    Format::new("mines-bookmark", &[decode, decode]).with_v1(&spelling::BARE_BASE64);

#[derive(Serialize, Deserialize)]
pub struct Settings {
    /// The mode that was played last.
    pub mode: Mode,
    pub custom: Custom,
    pub no_guess: bool,
    pub help_on: bool,
    pub small_cells: bool,
    /// The name that was entered last.
    pub name: String,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            mode: Mode::Fixed(Rank::Beginner),
            custom: Custom { width: 9, height: 9, percent: 15 },
            no_guess: true,
            help_on: false,
            small_cells: false,
            name: String::new(),
        }
    }
}

impl Settings {
    /// Takes the other's choices where these still have the default.
    pub fn merge(&mut self, other: Self) {
        let default = Self::default();
        if self.mode == default.mode {
            self.mode = other.mode;
        }
        if self.custom == default.custom {
            self.custom = other.custom;
        }
        if self.name.is_empty() {
            self.name = other.name;
        }
        self.no_guess &= other.no_guess;
        self.help_on |= other.help_on;
        self.small_cells |= other.small_cells;
    }
}

/// Where the player is in the saved game.
#[derive(Serialize, Deserialize)]
pub struct Bookmark {
    pub cursor: Cell,
    pub flag_mode: bool,
    /// The place that a win took in its top ten, from 0.
    pub place: Option<usize>,
    /// The winner has yet to see that place and to give a name.
    pub owes_name: bool,
}

impl Bookmark {
    pub fn at(cursor: Cell) -> Self {
        Self { cursor, flag_mode: false, place: None, owes_name: false }
    }
}

/// Where each value is stored.
pub struct Keys {
    pub game: String,
    pub bookmark: String,
    pub scores: String,
    pub settings: String,
}
