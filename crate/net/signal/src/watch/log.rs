//! A log is a row of entries, each behind its length.

/// Adds an entry to the end of a log.
pub fn push_entry(log: &mut Vec<u8>, entry: &[u8]) {
    log.extend(codec::encode(&entry));
}

/// The first entry and the rest, unless the log is empty or cut short.
pub fn split_entry(log: &[u8]) -> Option<(&[u8], &[u8])> {
    postcard::take_from_bytes(log).ok()
}

/// How many bytes of whole entries two logs begin with alike.
pub fn common_length(one: &[u8], other: &[u8]) -> usize {
    let alike = one.iter().zip(other).take_while(|(a, b)| a == b).count();
    let mut rest = &one[..alike];
    while let Some((_, after)) = split_entry(rest) {
        rest = after;
    }
    alike - rest.len()
}
