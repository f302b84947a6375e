//! The graphics and sound of Tower Battles. The crate paints the state that `towers` computes, and
//! holds no text and no input handling.
//!
//! Start at [`BattleView`], which paints a running battle: [`terrain`], [`towers()`], attackers, shots
//! and the effects of events. `figure.rs` composes attackers and weapons from small sprites, so that
//! they can face 16 ways. [`icons`] and [`sounds`] are constants for the screens to use.
//!
//! Unless a function says otherwise, `x` and `y` are the top left corner of what it paints.

mod attackers;
mod battle_view;
mod cards;
mod crowd;
mod effects;
mod figure;
mod fortress;
pub mod icons;
mod island;
mod layout;
mod logo;
mod marks;
mod miniature;
mod mixer;
mod noise;
mod portraits;
mod roads;
mod shots;
pub mod sounds;
mod terrain;
mod themes;
mod title;
mod turrets;

pub use attackers::{ATTACKER_PX, attacker};
pub use battle_view::BattleView;
pub use cards::{CARD_PX, card, card_badge};
pub use crowd::crown;
pub use fortress::enemy_fortress;
pub use island::{ISLAND, STAR_PX, island, star};
pub use layout::{FIELD, cell_area, cell_at};
pub use marks::{cursor, gold, range, route, route_sketch};
pub use miniature::{MINIATURE_PX, defence_plan, miniature};
pub use portraits::{PORTRAIT_PX, portrait};
pub use terrain::{preview, preview_plan, route_plan, terrain, terrain_plan};
pub use title::title;
pub use turrets::{fork, tower, towers};
