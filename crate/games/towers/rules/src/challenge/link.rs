//! A challenge and a player's best try at it, as the text of a link.

use codec::{Format, ReadError, decode, encode};
use serde::{Deserialize, Serialize};

use super::{Attempt, Date, Fortress};

/// The longest text that is searched for a link. The most commands that the rules allow fit in it.
pub const MAX_LINK_BYTES: usize = 64 << 10;

const DAILY: Format<(Date, Attempt, u16)> = Format::new(Link::NAMES[0], &[decode]);
const FORTRESS: Format<(Fortress, Attempt, u16)> = Format::new(Link::NAMES[1], &[decode]);

/// Which challenge it is.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Subject {
    Daily(Date),
    Fortress(Fortress),
}

impl Subject {
    /// The same on every phone.
    pub fn id(&self) -> u64 {
        let fnv = |hash: u64, byte: &u8| (hash ^ u64::from(*byte)).wrapping_mul(0x0100_0000_01b3);
        encode(self).iter().fold(0xcbf2_9ce4_8422_2325, fnv)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Link {
    pub subject: Subject,
    pub attempt: Attempt,
    /// Lets the phone that made the link know it again. It says nothing to any other.
    pub sender: u16,
}

impl Link {
    /// What comes between the `#` and the `=`.
    pub const NAMES: [&str; 2] = ["daily", "fortress"];

    /// One line, to put after the `#` of the game's address.
    pub fn to_text(&self) -> String {
        match self.subject.clone() {
            Subject::Daily(date) => DAILY.write(&(date, self.attempt.clone(), self.sender)),
            Subject::Fortress(fortress) => {
                FORTRESS.write(&(fortress, self.attempt.clone(), self.sender))
            }
        }
    }

    /// Reads a link, or a message with one in it. The score is a claim until [`Attempt::check`].
    pub fn read(text: &str) -> Result<Self, ReadError> {
        if text.len() > MAX_LINK_BYTES {
            return Err(ReadError::TooLarge);
        }
        let daily = DAILY.read(text).map(|(date, attempt, sender)| Self {
            subject: Subject::Daily(date),
            attempt,
            sender,
        });
        let fortress = FORTRESS.read(text).and_then(|(fortress, attempt, sender)| {
            fortress.validate()?;
            Ok(Self { subject: Subject::Fortress(fortress), attempt, sender })
        });
        match (daily, fortress) {
            (Ok(_), Ok(_)) => Err(ReadError::Several),
            (Ok(link), _) | (_, Ok(link)) => Ok(link),
            (Err(ReadError::NotRecognised), Err(error)) | (Err(error), _) => Err(error),
        }
    }
}
