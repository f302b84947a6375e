//! The files that commands are given.

use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};
use codec::File;

/// Reads a file and parses it. `-` is standard input. Reading stops one byte past `limit`, which is
/// enough for `parse` to refuse it.
///
/// An error starts with the path, quoted and escaped, so that a name cannot steer the terminal.
pub fn open<T>(path: &Path, limit: usize, parse: impl FnOnce(File) -> Result<T>) -> Result<T> {
    let read = || {
        let source: Box<dyn Read> = if path == Path::new("-") {
            Box::new(io::stdin())
        } else {
            Box::new(std::fs::File::open(path)?)
        };
        let mut bytes = Vec::new();
        source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
        parse(File::new(&path.to_string_lossy(), bytes))
    };
    read().with_context(|| format!("cannot open {path:?}"))
}
