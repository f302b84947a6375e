//! The graphics and sound of Tower Battles. The crate paints the state that `towers` computes, and
//! holds no text and no input handling.
//!
//! Start at [`Stage`], which paints a running battle: [`terrain`], [`towers()`], attackers, shots
//! and the effects of events. `figure.rs` composes attackers and weapons from small sprites, so that
//! they can face 16 ways. [`icons`] and [`sounds`] are constants for the screens to use.
//!
//! Unless a function says otherwise, `x` and `y` are the top left corner of what it paints.

mod attackers;
mod effects;
mod figure;
mod fortress;
pub mod icons;
mod layout;
mod logo;
mod marks;
mod mixer;
mod noise;
mod shots;
pub mod sounds;
mod stage;
mod terrain;
mod themes;
mod title;
mod turrets;

pub use attackers::{ATTACKER_PX, attacker};
pub use fortress::enemy_fortress;
pub use layout::{FIELD, cell_area, cell_at};
pub use marks::{cursor, gold, range, route};
pub use stage::Stage;
pub use terrain::{preview, route_plan, terrain};
pub use title::title;
pub use turrets::{tower, towers};
