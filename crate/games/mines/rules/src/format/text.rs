//! A line a row: `*` is a mine, and `0` or `.` is safe.

use super::{BadBoard, Cause, Line, Place};
use crate::{Board, Grid, Size};

/// Letters that people type for cells.
const LIKE_CELLS: &str = "oOxX";

pub fn write(board: &Board) -> String {
    let mut text = String::new();
    for row in board.mines().values().chunks(board.size().width.into()) {
        text.extend(row.iter().map(|&mine| if mine { '*' } else { '0' }));
        text.push('\n');
    }
    text
}

pub(super) fn read(lines: &[Line]) -> Result<Board, BadBoard> {
    let rows = without_titles(lines);
    let first = rows.first().ok_or(Cause::Empty.at(Place::Line(1)))?;
    let expected = symbols(first).count();
    let mut mines = Vec::new();
    let mut size = Size::new(0, 0);
    for row in rows {
        for (found, column) in symbols(row).zip(1..) {
            mines.push(is_mine(found).ok_or(Cause::BadSymbol { found, column }.at(row.place))?);
        }
        let found = symbols(row).count();
        if found != expected {
            return Err(Cause::UnevenRow { found, expected }.at(row.place));
        }
        let sides = u8::try_from(found).ok().zip(size.height.checked_add(1));
        let (width, height) = sides.ok_or(Cause::BadSide.at(row.place))?;
        size = Size::new(width, height);
    }
    Grid::from_values(size, mines)
        .and_then(|mines| Board::new(mines, None))
        .ok_or(Cause::NoSafeCell.at(first.place))
}

fn is_mine(symbol: char) -> Option<bool> {
    match symbol {
        '*' => Some(true),
        '0' | '.' => Some(false),
        _ => None,
    }
}

fn symbols<'a>(line: &Line<'a>) -> impl Iterator<Item = char> + 'a {
    line.text.chars().filter(|symbol| !symbol.is_whitespace())
}

/// Skips the lines above the board. A mistyped first row must be reported rather than skipped, so
/// a title has words in it, is mostly not cells, and does not look like a row of the board's width.
fn without_titles<'a>(lines: &'a [Line<'a>]) -> &'a [Line<'a>] {
    let width = lines.last().map_or(0, |line| symbols(line).count());
    let is_title = |line: &Line| {
        let length = symbols(line).count();
        let cells = symbols(line).filter_map(is_mine).count();
        let is_of_a_word =
            |symbol: char| codec::letters::is_letter(symbol) && !LIKE_CELLS.contains(symbol);
        let wordy = line.text.chars().any(|symbol| is_of_a_word(symbol) || symbol == '#');
        let row_shaped = length == width && cells > 0 && !line.text.contains(' ');
        wordy && cells * 2 < length && !row_shaped
    };
    &lines[lines.iter().position(|line| !is_title(line)).unwrap_or(0)..]
}
