//! Links as chat and mail deliver them: inside a sentence, with punctuation, markup or tracking
//! parameters stuck on, percent-encoded, or broken over lines.
//!
//! A link into the game ends in `#name=value`. [`Format::read`](crate::Format::read) reads the
//! values that have a version, and [`read`] the others.

use percent_encoding::percent_decode;

/// How often one text may hold a link. More would only make a hostile text slow to refuse.
pub(crate) const MAX_MENTIONS: usize = 8;
/// The most bytes and lines that [`read`] puts together. The largest board takes half of each.
const MAX_VALUE: usize = 32 * 1024;
const MAX_LINES: usize = 512;

/// Whether the text has a link with this name, whole or not.
pub fn mentions(text: &str, name: &str) -> bool {
    !after_name(&unescape(text), name).is_empty()
}

/// Whether an address's fragment ends before the `=` of a link with this name.
pub fn is_cut_in_name(fragment: &str, name: &str) -> bool {
    let fragment = unescape(fragment);
    let word = first_word(&fragment).0;
    !word.is_empty()
        && name.as_bytes().get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

/// Reads the value of the link with this name, or gives `None` if the text has no such link.
///
/// A value is letters and digits, with `:` and `,` among them. Where it reaches the end of a line,
/// `parse` is also given it with the next line added, and so on. If nothing parses, the error is
/// that of the first link as it stands. Two links that parse differently give `several`.
pub fn read<T: PartialEq, E>(
    text: &str,
    name: &str,
    parse: impl Fn(&str) -> Result<T, E>,
    several: E,
) -> Option<Result<T, E>> {
    let text = unescape(text);
    let mut best = None;
    for rest in after_name(&text, name) {
        match (&best, read_wrapped(rest, &parse)) {
            (Some(Ok(first)), Some(Ok(second))) if *first != second => return Some(Err(several)),
            (None, found) | (_, found @ Some(Ok(_))) => best = found,
            _ => {}
        }
    }
    best
}

fn read_wrapped<T, E>(text: &[u8], parse: impl Fn(&str) -> Result<T, E>) -> Option<Result<T, E>> {
    let (mut value, mut first_error) = (String::new(), None);
    for line in text.split(|&byte| byte == b'\n').take(MAX_LINES) {
        let quote = line.iter().take_while(|byte| b"> \t".contains(byte)).count();
        let (word, after) = first_word(&line[quote..]);
        value.extend(word.iter().copied().map(char::from));
        match parse(value.trim_end_matches([':', ','])) {
            Ok(parsed) => return Some(Ok(parsed)),
            Err(error) => _ = first_error.get_or_insert(error),
        }
        if !after.trim_ascii().is_empty() || value.len() > MAX_VALUE {
            break;
        }
    }
    first_error.map(Err)
}

/// The ASCII that a text stands for. Percent-encoding is undone twice, since a mail's link checker
/// wraps a link in one of its own. Markdown's backslashes and invisible marks are dropped.
pub fn unescape(text: &str) -> Vec<u8> {
    let decode = |bytes: &[u8]| percent_decode(bytes).collect::<Vec<u8>>();
    let decoded = decode(&decode(text.as_bytes()));
    let plain = String::from_utf8_lossy(&decoded);
    let ascii = plain.chars().filter_map(|character| match character {
        '\\' | '\0' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}' => None,
        '…' => Some(b'.'),
        _ => Some(u8::try_from(character).ok().filter(u8::is_ascii).unwrap_or(b' ')),
    });
    ascii.collect()
}

/// What follows each `name=`. One in a fragment counts before any in a query, which may be a
/// tracker's.
fn after_name<'a>(text: &'a [u8], name: &str) -> Vec<&'a [u8]> {
    let text = text.trim_ascii_start();
    let marker = [name.as_bytes(), b"="].concat();
    let (mut fragments, mut others) = (Vec::new(), Vec::new());
    for (start, window) in text.windows(marker.len()).enumerate() {
        let list = match text[..start].last() {
            Some(b'#') => &mut fragments,
            None | Some(b'&' | b'?' | b'/' | b';') => &mut others,
            _ => continue,
        };
        if window.eq_ignore_ascii_case(&marker) && list.len() < MAX_MENTIONS {
            list.push(&text[start + marker.len()..]);
        }
    }
    if fragments.is_empty() { others } else { fragments }
}

fn first_word(text: &[u8]) -> (&[u8], &[u8]) {
    let is_inside = |byte: &&u8| byte.is_ascii_alphanumeric() || b":,".contains(byte);
    text.split_at(text.iter().take_while(is_inside).count())
}
