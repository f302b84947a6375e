//! Why a text cannot be opened. The causes are typed, so that a screen can translate them.

use std::fmt;

/// Why a text cannot be opened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReadError {
    /// The text is something else.
    NotRecognised,
    /// The text, or what it unpacks to, is over its limit.
    TooLarge,
    /// The text holds more than one, and they differ.
    Several,
    /// A later release made it.
    Newer,
    /// Its end is missing, as when an app shortens a link.
    CutShort,
    /// It has been changed.
    Damaged,
    /// It is well formed but impossible, such as a match whose commands break the rules.
    Inconsistent,
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NotRecognised => "it is not of the kind that was asked for",
            Self::TooLarge => "it is too large",
            Self::Several => "it holds more than one; keep one in each file",
            Self::Newer => "a later version of the game made it; update to open it",
            Self::CutShort => "its end is missing; copy the whole link or file",
            Self::Damaged => "it is damaged; copy the link or file again",
            Self::Inconsistent => "its moves break the rules or do not lead to its recorded state",
        })
    }
}

impl std::error::Error for ReadError {}
