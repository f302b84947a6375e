//! A backup: all that the three games store, as one text file.
//!
//! Each stored value is a line of its own, so the size of one line limits nothing.

use codec::{Format, ReadError, decode};
use kit::Context;
use serde::{Deserialize, Serialize};

pub const MAX_BYTES: usize = 64 << 20;
/// Merging takes time in proportion to the square of this.
const MAX_VALUES: usize = 5000;

const FORMAT: Format<Line> = Format::new("backup", &[decode]);
const MARKER: &str = "backup=";
const TITLE: &str = "Tower Battles backup. To restore it, open Settings in the game.";

#[derive(Serialize, Deserialize)]
struct Line {
    /// The date of the backup, which tells the lines of two apart.
    time: u64,
    /// How many lines the backup has.
    count: usize,
    key: String,
    value: String,
}

/// `None` if it would be too large to restore.
pub fn write(cx: &Context) -> Option<String> {
    let (time, count) = (cx.date(), cx.all_stored().len());
    let mut file = [TITLE, "\n"].concat();
    for (key, value) in cx.all_stored().iter().cloned() {
        file += &FORMAT.write(&Line { time, count, key, value });
        file.push('\n');
    }
    (file.len() <= MAX_BYTES && count <= MAX_VALUES).then_some(file)
}

/// Sets a backup's values aside for their games to merge: all of them, or on an error none.
pub fn restore(file: &str, cx: &mut Context) -> Result<(), ReadError> {
    for Line { time, key, value, .. } in read(file)? {
        cx.set_aside(time, &key, value);
    }
    Ok(())
}

fn read(file: &str) -> Result<Vec<Line>, ReadError> {
    let mut lines: Vec<Line> = Vec::new();
    // By the marker and not by line ends, which a mail program may have added to.
    for (index, code) in file.split(MARKER).skip(1).enumerate() {
        let line = FORMAT.read(&[MARKER, code].concat())?;
        if line.count.max(index) > MAX_VALUES {
            return Err(ReadError::TooLarge);
        }
        if lines.first().is_some_and(|first| first.time != line.time) {
            return Err(ReadError::Several);
        }
        if lines.iter().all(|other| other.key != line.key) {
            lines.push(line);
        }
    }
    match lines.first() {
        None => Err(ReadError::NotRecognised),
        Some(first) if lines.len() < first.count => Err(ReadError::CutShort),
        Some(_) => Ok(lines),
    }
}
