//! The game IDs of Simon Tatham's Mines: `WxH:x,y,` and then `u` (plain) or `m` (masked) before a
//! bitmap in hex, a bit for each cell in reading order. The first cell, `x,y,`, may be absent,
//! and so may the `u`.

use sha1_smol::Sha1;

use super::{BadBoard, Cause, Line};
use crate::{Board, Cell, Grid, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Masking {
    Plain,
    /// Scrambled, so that a glance at the ID gives nothing away.
    Masked,
}

pub fn write(board: &Board, masking: Masking) -> String {
    let size = board.size();
    let mut bitmap = vec![0; size.area().div_ceil(8)];
    for (index, &mine) in board.mines().values().iter().enumerate() {
        bitmap[index / 8] |= u8::from(mine) << (7 - index % 8);
    }
    if masking == Masking::Masked {
        mask_half(&mut bitmap, size, Half::Front);
        mask_half(&mut bitmap, size, Half::Back);
    }
    let first = board.first().map_or(String::new(), |at| format!("{},{},", at.x, at.y));
    let letter = if masking == Masking::Masked { 'm' } else { 'u' };
    let digits = &hex::encode(bitmap)[..size.area().div_ceil(4)];
    format!("{}x{}:{first}{letter}{digits}", size.width, size.height)
}

/// Whether a line is an ID, or is a sentence with one in it.
pub(super) fn has_id(line: &str) -> bool {
    starts_id(line) || whole_ids(line).next().is_some()
}

fn starts_id(line: &str) -> bool {
    // A title such as "9x9: my best" or "8x8: 10" starts like an ID but goes on differently.
    split(&tidy(line)).is_some_and(|(_, _, rest)| {
        let (digits, least) = rest.strip_prefix(['m', 'u']).map_or((rest, 8), |digits| (digits, 1));
        let is_bitmap = digits.len() >= least && digits.chars().all(|it| it.is_ascii_hexdigit());
        let number = rest.trim_start_matches('r').split_once(',').map(|(number, _)| number);
        is_bitmap || number.is_some_and(|number| number.parse::<usize>().is_ok())
    })
}

/// The boards of the words that are whole IDs, but for punctuation or a query after them.
fn whole_ids(line: &str) -> impl Iterator<Item = Board> {
    line.split_whitespace().filter(|word| word.contains([':', '%'])).filter_map(|word| {
        let word = tidy(word);
        let rest = split(&word)?.2;
        let end =
            rest.find(|it: char| !it.is_ascii_alphanumeric() && it != ',').unwrap_or(rest.len());
        parse(word[..word.len() - rest.len() + end].trim_end_matches(',')).ok()
    })
}

/// Reads the ID that starts on the first of `lines`. Mail and chat break long IDs over several.
pub(super) fn read(lines: &[Line]) -> Result<Board, BadBoard> {
    let mut whole = whole_ids(lines[0].text);
    let board = whole.next();
    let second = whole.next().map(|_| &lines[0]);
    if let Some(second) = second.or_else(|| lines[1..].iter().find(|line| has_id(line.text))) {
        return Err(Cause::SecondBoard.at(second.place));
    }
    let joined = || parse(&lines.iter().map(|line| tidy(line.text)).collect::<String>());
    board.map_or_else(joined, Ok).map_err(|cause| cause.at(lines[0].place))
}

/// Reads the value of a `#mines=` link, which the game wrote whole.
pub(super) fn read_linked(id: &str) -> Result<Board, Cause> {
    parse(&tidy(id)).map_err(|cause| match cause {
        Cause::BadId => Cause::CutShort,
        Cause::WrongDigits { found, expected } if found < expected => Cause::CutShort,
        other => other,
    })
}

/// Drops spaces and capitals, and undoes what being part of a link does to an ID.
fn tidy(line: &str) -> String {
    let line: String = line.to_ascii_lowercase().split_whitespace().collect();
    line.replace("%3a", ":").replace("%2c", ",")
}

/// Finds `WxH:` and returns the sides and what follows. A link or a label may come before it, and
/// Tatham's own parameters, such as `n10`, before the colon.
fn split(id: &str) -> Option<(&str, &str, &str)> {
    let not_digit = |symbol: char| !symbol.is_ascii_digit();
    let (before, rest) = id.rsplit_once(':')?;
    let (before, after) = before.rsplit_once('x')?;
    let width = before.rsplit(not_digit).next().filter(|digits| !digits.is_empty())?;
    let height = after.split(not_digit).next().filter(|digits| !digits.is_empty())?;
    Some((width, height, rest))
}

fn parse(id: &str) -> Result<Board, Cause> {
    let (width, height, rest) = split(id).ok_or(Cause::BadId)?;
    let side = |digits: &str| digits.parse().ok().filter(|&side| side > 0).ok_or(Cause::BadSide);
    let size = Size::new(side(width)?, side(height)?);
    if rest.starts_with('r') {
        return Err(Cause::NotLaid);
    }
    let (first, bitmap) = match rest.split(',').collect::<Vec<_>>()[..] {
        // This could as well be the start of a first cell.
        [bitmap] if bitmap.len() == 1 => return Err(Cause::BadId),
        [bitmap] => (None, bitmap),
        [x, y, bitmap] => (Some(parse_cell(x, y, size)?), bitmap),
        _ => return Err(Cause::BadId),
    };
    let refusal = if first.is_some() { Cause::FirstIsMine } else { Cause::NoSafeCell };
    Board::new(parse_bitmap(bitmap, size)?, first).ok_or(refusal)
}

fn parse_cell(x: &str, y: &str, size: Size) -> Result<Cell, Cause> {
    let (x, y): (usize, usize) = x.parse().ok().zip(y.parse().ok()).ok_or(Cause::BadId)?;
    let inside = x < size.width.into() && y < size.height.into();
    inside.then_some(Cell::new(x as u8, y as u8)).ok_or(Cause::Outside { x, y })
}

fn parse_bitmap(text: &str, size: Size) -> Result<Grid<bool>, Cause> {
    let digits = text.strip_prefix(['m', 'u']).unwrap_or(text);
    if let Some(found) = digits.chars().find(|digit| !digit.is_ascii_hexdigit()) {
        return Err(Cause::BadDigit { found });
    }
    let (found, expected) = (digits.len(), size.area().div_ceil(4));
    if found != expected {
        return Err(Cause::WrongDigits { found, expected });
    }
    let padding = if found % 2 == 1 { "0" } else { "" };
    let mut bitmap = hex::decode([digits, padding].concat()).map_err(|_| Cause::BadId)?;
    if text.starts_with('m') {
        mask_half(&mut bitmap, size, Half::Back);
        mask_half(&mut bitmap, size, Half::Front);
    }
    let bits = (0..size.area()).map(|index| bitmap[index / 8] >> (7 - index % 8) & 1 == 1);
    Grid::from_values(size, bits.collect()).ok_or(Cause::BadId)
}

enum Half {
    Front,
    Back,
}

/// One round of the mask, which is its own inverse: a half of the bitmap is XORed with the SHA-1
/// digests of the other half followed by "0", "1" and so on. Bits past the last cell stay clear.
fn mask_half(bitmap: &mut [u8], size: Size, half: Half) {
    let (front, back) = bitmap.split_at_mut(bitmap.len() / 2);
    let (target, key) = match half {
        Half::Front => (front, back),
        Half::Back => (back, front),
    };
    let keyed = Sha1::from(key);
    let stream = (0usize..).flat_map(|block| {
        let mut hash = keyed.clone();
        hash.update(block.to_string().as_bytes());
        hash.digest().bytes()
    });
    target.iter_mut().zip(stream).for_each(|(byte, mask)| *byte ^= mask);
    let spare_bits = bitmap.len() * 8 - size.area();
    if let Some(last) = bitmap.last_mut() {
        *last &= 0xff << spare_bits;
    }
}
