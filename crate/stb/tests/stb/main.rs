//! The `stb` command, run as a user runs it.

mod replay;
