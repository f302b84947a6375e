//! The `stb` command, run as a user runs it.

mod bots;
mod completions;
mod daily;
mod files;
mod mail;
mod maps;
mod measures;
mod mines;
mod replay;
mod serve;
mod support;
