//! The files that commands are given.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// `-` is standard input. It stops one byte past `limit`, which is enough for a refusal.
pub fn read(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let source: Box<dyn Read> =
        if path == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}
