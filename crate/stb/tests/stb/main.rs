//! The `stb` command, run as a user runs it.

mod bots;
mod completions;
mod replay;
#[cfg(feature = "serve")]
mod serve;
