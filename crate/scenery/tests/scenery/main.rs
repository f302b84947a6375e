//! `SCREENSHOTS=folder cargo test -p scenery` also saves every sheet and scene as a PNG.

mod scenes;
mod sheets;
