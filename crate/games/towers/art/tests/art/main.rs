//! `SCREENSHOTS=folder cargo test -p towers-art` also saves every sheet and scene as a PNG.

mod battle;
mod contrast;
mod field;
mod figures;
mod hearing;
mod pictures;
mod scenes;
mod traits;
