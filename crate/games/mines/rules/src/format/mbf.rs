//! MBF: a byte each for width and height, a big-endian 16-bit count of mines, and then an x and a
//! y byte for each mine.

use super::{BadBoard, Cause, Line, Place};
use crate::{Board, Cell, Grid, Size};

const HEADER: usize = 4;

pub fn write(board: &Board) -> Vec<u8> {
    let size = board.size();
    let mut bytes = vec![size.width, size.height];
    bytes.extend((board.mine_count() as u16).to_be_bytes());
    bytes.extend(size.cells().filter(|&at| board.is_mine(at)).flat_map(|at| [at.x, at.y]));
    bytes
}

pub(super) fn read(bytes: &[u8]) -> Result<Board, BadBoard> {
    let found = bytes.len();
    let wrong_length =
        |expected| Cause::WrongLength { found, expected }.at(Place::Byte(found.min(expected)));
    let [width, height, high, low, ref pairs @ ..] = *bytes else {
        return Err(wrong_length(HEADER));
    };
    if let Some(offset) = [width, height].iter().position(|&side| side == 0) {
        return Err(Cause::BadSide.at(Place::Byte(offset)));
    }
    let expected = HEADER + 2 * usize::from(u16::from_be_bytes([high, low]));
    if found != expected {
        return Err(wrong_length(expected));
    }
    let mut mines = Grid::filled(Size::new(width, height), false);
    for (pair, offset) in pairs.chunks_exact(2).zip((HEADER..).step_by(2)) {
        let cell = Cell::new(pair[0], pair[1]);
        let (x, y) = (cell.x.into(), cell.y.into());
        if !mines.size().contains(cell) {
            let culprit = offset + usize::from(cell.x < width);
            return Err(Cause::Outside { x, y }.at(Place::Byte(culprit)));
        }
        if std::mem::replace(&mut mines[cell], true) {
            return Err(Cause::RepeatedMine { x, y }.at(Place::Byte(offset)));
        }
    }
    Board::new(mines, None).ok_or(Cause::NoSafeCell.at(Place::Byte(2)))
}

/// The bytes of MBF that was pasted as hex, like `08 08 00 0a …`. Rows of `0` are hex too, but
/// they would give a width of nought.
pub(super) fn from_hex(lines: &[Line]) -> Option<Vec<u8>> {
    let pairs: Vec<&str> = lines.iter().flat_map(|line| line.text.split_whitespace()).collect();
    let plausible = pairs.len() >= HEADER && pairs.iter().all(|pair| pair.len() == 2);
    hex::decode(pairs.concat()).ok().filter(|bytes| plausible && bytes[0] != 0)
}
