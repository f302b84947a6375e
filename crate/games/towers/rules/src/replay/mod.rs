//! A match, finished or not, as text for a link, a file or browser storage.

mod nickname;

use codec::{Format, ReadError, decode, spelling};
use serde::{Deserialize, Serialize};

use crate::{Difficulty, Match, Mode, Record, ReplayError, Seat, SetupError, v1};
pub use nickname::{Nickname, NicknameError};

const FORMAT: Format<Replay> =
    Format::new("replay", &[read_v1, read_v2]).with_v1(&spelling::HMAC_CHECKSUM);
const FILE_TITLE: &str = "Tower Battles replay. Open this file in the game, or with: stb replay";
const FILE_LINE: usize = 76;

/// Who sat in the other seat.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Against {
    Person,
    Computer(Difficulty),
    /// Nobody: a solo game, whose mode names the difficulty, or a defence to be broken.
    Waves,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replay {
    /// The seat of the player who kept it.
    pub seat: Seat,
    pub against: Against,
    /// [`Match::hash`] where the record ends.
    pub hash: u64,
    pub record: Record,
    /// By [`Seat::index`], in a duel whose players have met. Without them the text ends here.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub names: Option<[Nickname; 2]>,
}

impl Replay {
    pub fn new(game: &Match, seat: Seat, against: Against) -> Self {
        Self { seat, against, hash: game.hash(), record: game.record(), names: None }
    }

    pub fn name(&self, seat: Seat) -> Option<&str> {
        Some(self.names.as_ref()?[seat.index()].as_str())
    }

    /// One line, `replay=2.…`, to store as it is or to put after the `#` of the game's address.
    pub fn to_text(&self) -> String {
        FORMAT.write(self)
    }

    /// The same under a title, in lines short enough for any editor or mail.
    pub fn to_file(&self) -> String {
        let mut file = String::from(FILE_TITLE);
        for (index, character) in self.to_text().chars().enumerate() {
            if index % FILE_LINE == 0 {
                file.push('\n');
            }
            file.push(character);
        }
        file + "\n"
    }

    /// Reads a line, a file, a link, or a message with a link in it. Nothing is played yet.
    pub fn read(text: &str) -> Result<Self, ReadError> {
        FORMAT.read(text)
    }

    /// Plays the record through, checking every command and the state that it ends in.
    pub fn play(&self) -> Result<Match, ReadError> {
        let game = rebuild(&self.record)?;
        let has_its_players = match (self.against, game.setup().mode) {
            (Against::Person, Mode::Duel) => game.setup().has_opponent(),
            (Against::Computer(_), Mode::Duel) | (Against::Waves, Mode::Solo(_)) => {
                self.seat == Seat::First
            }
            (Against::Waves, Mode::Duel) => {
                self.seat == Seat::First && !game.setup().has_opponent()
            }
            _ => false,
        };
        if has_its_players && game.hash() == self.hash {
            Ok(game)
        } else {
            Err(ReadError::Inconsistent)
        }
    }
}

fn read_v1(bytes: &[u8]) -> Option<Replay> {
    let (seat, against, hash, record): (_, _, _, v1::Record) = decode(bytes)?;
    Some(Replay { seat, against, hash, record: record.into(), names: None })
}

/// A zero byte spells the `None` that was left out.
fn read_v2(bytes: &[u8]) -> Option<Replay> {
    decode(&[bytes, &[0]].concat()).or_else(|| decode(bytes))
}

/// [`Match::replay`] for a record that was read from a text.
pub fn rebuild(record: &Record) -> Result<Match, ReadError> {
    Match::replay(record).map_err(|error| match error {
        ReplayError::Setup(SetupError::UnknownRules(_)) => ReadError::Newer,
        _ => ReadError::Inconsistent,
    })
}
