//! Runs the handset in a browser.
//!
//! The page (`www/`) owns the DOM's layout and listeners, and reports to the functions in
//! [`input`]. The [`host`] passes each event to the handset at once, carries out its effects and
//! describes the new screen to the page. The [`painter`] shows it on the next animation frame.

#![cfg(target_arch = "wasm32")]

mod game;
mod host;
mod input;
mod mirror;
mod page;
mod painter;
mod speaker;
