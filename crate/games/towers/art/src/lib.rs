//! How Tower Battles looks and sounds. It paints what the rules say and holds no words.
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
