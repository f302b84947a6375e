//! The rules' values in the player's language.

use kit::{Text, fill, font};
use mines::format::{BadBoard, Cause, Place};
use mines::{Cell, Game, Mode, Origin, Rank};

use crate::words::{boards, menus, play};

/// `None` stands for a board that was given.
pub fn mode(mode: Option<Mode>) -> Text {
    match mode {
        Some(Mode::Fixed(Rank::Beginner)) => menus::BEGINNER,
        Some(Mode::Fixed(Rank::Semiprofi)) => menus::SEMIPROFI,
        Some(Mode::Fixed(Rank::Profi)) => menus::PROFI,
        Some(Mode::Custom(_)) => menus::CUSTOM,
        None => menus::GIVEN,
    }
}

pub fn measures(mode: Mode) -> Text {
    fill!(menus::MEASURES, mode.size().width, mode.size().height, mode.mines())
}

/// One line on what is being played.
pub fn summary(game: &Game) -> Text {
    let size = game.size();
    let line = fill!("{0} {1}×{2}", mode(game.mode()), size.width, size.height);
    match game.origin() {
        Origin::Classic(_) | Origin::TooDense(_) => fill!("{0}\n{1}", line, play::RANDOM),
        Origin::NoGuess(_) | Origin::Given => line,
    }
}

pub fn cell(cell: Cell) -> Text {
    fill!(play::CELL, u16::from(cell.y) + 1, u16::from(cell.x) + 1)
}

pub fn hundredths(value: u64) -> Text {
    fill!(kit::words::common::DECIMAL, value / 100, format!("{:02}", value % 100))
}

pub fn refusal(BadBoard { place, cause }: BadBoard) -> Text {
    let cause = match cause {
        Cause::Empty => boards::EMPTY,
        Cause::TooLong => boards::TOO_LONG,
        Cause::BadSide => boards::BAD_SIDE,
        Cause::NoSafeCell => boards::NO_SAFE_CELL,
        Cause::BadSymbol { found, column } => fill!(boards::BAD_SYMBOL, symbol(found), column),
        Cause::UnevenRow { found, expected } => fill!(boards::UNEVEN_ROW, found, expected),
        Cause::WrongLength { found, expected } => fill!(boards::WRONG_LENGTH, found, expected),
        Cause::Outside { x, y } => fill!(boards::OUTSIDE, x, y),
        Cause::RepeatedMine { x, y } => fill!(boards::REPEATED_MINE, x, y),
        Cause::BadId => boards::BAD_ID,
        Cause::NotLaid => boards::NOT_LAID,
        Cause::BadDigit { found } => fill!(boards::BAD_DIGIT, symbol(found)),
        Cause::WrongDigits { found, expected } => fill!(boards::WRONG_DIGITS, found, expected),
        Cause::FirstIsMine => boards::FIRST_IS_MINE,
        Cause::SecondBoard => boards::SECOND_BOARD,
        Cause::CutShort => return boards::CUT_SHORT,
        Cause::Replay { extension } => return fill!(boards::REPLAY, extension),
    };
    match place {
        Place::Line(line) => fill!(boards::LINE, line, cause),
        Place::Byte(byte) => fill!(boards::BYTE, byte, cause),
        Place::Whole => fill!(boards::LINK, cause),
    }
}

/// By its code if the font lacks it, which also gives away one that is invisible.
fn symbol(found: char) -> String {
    if font::has_glyph(found) {
        format!("'{found}'")
    } else {
        format!("U+{:04X}", u32::from(found))
    }
}
