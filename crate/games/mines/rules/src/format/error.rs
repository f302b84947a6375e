//! Why a board was refused. The causes are typed so that a screen can say them in any language.

use thiserror::Error;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
#[error("{place}{cause}")]
pub struct BadBoard {
    pub place: Place,
    pub cause: Cause,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Place {
    /// From 1, as editors count.
    #[error("line {0}: ")]
    Line(usize),
    /// From 0, as hex viewers count.
    #[error("byte {0}: ")]
    Byte(usize),
    /// The whole file or link.
    #[error("")]
    Whole,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Cause {
    #[error("there is no board here")]
    Empty,
    #[error("longer than 1 MiB, which no board is")]
    TooLong,
    #[error("a side must have 1 to 255 cells")]
    BadSide,
    #[error("every cell is a mine")]
    NoSafeCell,
    #[error("{found:?} in column {column} is neither a mine (*) nor a safe cell (0 or .)")]
    BadSymbol { found: char, column: usize },
    #[error("this row has {found} cells, but the first has {expected}")]
    UnevenRow { found: usize, expected: usize },
    #[error("not UTF-8 text, and as MBF it should have {expected} bytes but has {found}")]
    WrongLength { found: usize, expected: usize },
    #[error("cell x={x}, y={y} is outside the board")]
    Outside { x: usize, y: usize },
    #[error("cell x={x}, y={y} is given a mine twice")]
    RepeatedMine { x: usize, y: usize },
    #[error("a game ID should look like 9x9:4,4,m and then hex digits")]
    BadId,
    #[error("this game ID has no mines yet; open a cell in that game and copy the ID again")]
    NotLaid,
    #[error("{found:?} is not a hex digit")]
    BadDigit { found: char },
    #[error("the bitmap has {found} hex digits, but this size needs {expected}")]
    WrongDigits { found: usize, expected: usize },
    #[error("the first cell is a mine")]
    FirstIsMine,
    #[error("a second board starts here; give one at a time")]
    SecondBoard,
    #[error("the link's end is missing; copy the whole link")]
    CutShort,
    #[error("this is a Minesweeper replay (.{extension}), not a board; save its board as MBF")]
    Replay { extension: &'static str },
}

impl Cause {
    pub(super) fn at(self, place: Place) -> BadBoard {
        BadBoard { place, cause: self }
    }
}
