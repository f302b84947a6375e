//! Finds a format's line in whatever text it came in, and unpacks it.

use crate::spelling::Spelling;
use crate::url::{MAX_MENTIONS, unescape};
use crate::{MAX_TEXT, ReadError, frame};

/// A version and its payload.
type Found = Result<(usize, Vec<u8>), ReadError>;

/// A format without its type, so that this code is compiled only once.
pub struct Search {
    pub name: &'static str,
    pub latest: usize,
    pub v1: Option<&'static Spelling>,
}

impl Search {
    pub fn run(&self, text: &str) -> Found {
        if text.len() > MAX_TEXT {
            return Err(ReadError::TooLarge);
        }
        let text = unescape(text);
        let found = self.find(&text);
        if found == Err(ReadError::Damaged) && self.is_cut_within_a_line(&text) {
            return Err(ReadError::CutShort);
        }
        found
    }

    /// The words after a cut link pass for the rest of its code, until the checksum fails.
    fn is_cut_within_a_line(&self, text: &[u8]) -> bool {
        text.split(|&byte| byte == b'\n').any(|line| {
            let mut words = line.trim_ascii().rsplit(|&byte| byte == b' ').skip(1);
            words.any(|word| word.contains(&b'=') && self.find(word) == Err(ReadError::CutShort))
        })
    }

    fn find(&self, text: &[u8]) -> Found {
        // Mail programs put `>` before the lines that they quote.
        let is_kept = |byte: &u8| byte.is_ascii_graphic() && *byte != b'>';
        let squeezed: Vec<u8> = text.iter().copied().filter(is_kept).collect();
        let marker = [self.name.as_bytes(), b"="].concat();
        let mut best = Err(ReadError::NotRecognised);
        let mut mentions = 0;
        for (start, window) in squeezed.windows(marker.len()).enumerate() {
            if window.eq_ignore_ascii_case(&marker) {
                let is_link = start == 0 || squeezed[start - 1] == b'#';
                let found = self.unpack_versioned(&squeezed[start + marker.len()..], is_link);
                mentions += usize::from(found != Err(ReadError::NotRecognised));
                best = merge(best, found)
                    .filter(|_| mentions <= MAX_MENTIONS)
                    .ok_or(ReadError::Several)?;
            }
        }
        if mentions > 0 { best } else { self.unpack_nameless(text.trim_ascii(), &squeezed) }
    }

    /// Without the name, only a text that is all code is taken for one.
    fn unpack_nameless(&self, text: &[u8], squeezed: &[u8]) -> Found {
        if let Some(Spelling { prefix, .. }) = self.v1.filter(|v1| v1.prefix != "1.")
            && let Some(code) = text.strip_prefix(prefix.as_bytes())
        {
            return self.unpack(1, code);
        }
        match split_version(squeezed) {
            Some((version, code)) if frame::symbols(code) == code => self.unpack(version, code),
            _ => Err(ReadError::NotRecognised),
        }
    }

    /// `text` follows the name, which may also be a mere word unless it starts a link's fragment.
    fn unpack_versioned(&self, text: &[u8], is_link: bool) -> Found {
        match split_version(text) {
            Some((version, code)) => self.unpack(version, code),
            None if is_link => Err(ReadError::CutShort),
            None => Err(ReadError::NotRecognised),
        }
    }

    fn unpack(&self, version: usize, code: &[u8]) -> Found {
        let payload = match (version, self.v1) {
            (0, _) => Err(ReadError::Damaged),
            _ if version > self.latest => Err(ReadError::Newer),
            (1, Some(spelling)) => (spelling.unpack)(code),
            _ => frame::read(code, &|payload| frame::checksum(self.name, version, payload)),
        };
        Ok((version, payload?))
    }
}

/// Markup holds a link twice, as its target and as a label that may be shortened. `None` says that
/// the two are different things.
fn merge(first: Found, second: Found) -> Option<Found> {
    use ReadError::{CutShort, NotRecognised};
    match (first, second) {
        (only, Err(NotRecognised)) | (Err(NotRecognised | CutShort), only) => Some(only),
        (whole, Err(CutShort)) => Some(whole),
        (first, second) => (first == second).then_some(first),
    }
}

/// Splits `VERSION.CODE`.
fn split_version(text: &[u8]) -> Option<(usize, &[u8])> {
    let dot = text.iter().take(4).position(|&byte| byte == b'.').filter(|&dot| dot > 0)?;
    let version = text[..dot]
        .iter()
        .try_fold(0, |number, &digit| Some(number * 10 + char::from(digit).to_digit(10)?))?;
    Some((version as usize, &text[dot + 1..]))
}
