//! The numbers by which the strengths differ.

use crate::kinds::Difficulty;

/// All are percentages.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    /// Of all that it has ever had, what should be in towers before any goes to an army.
    pub defence_share: u32,
    /// Of all that it has ever had, what it leaves lying unspent.
    pub hoard: u32,
    /// Of the cash after the army, what is not spent while planning. Only Hard spends it in battle.
    pub reserve: u32,
    /// How many of the cells it looks at.
    pub attention: u32,
    /// How far its view of a tower, race or card strays from the estimate.
    pub whim: u32,
}

impl Style {
    pub fn of(strength: Difficulty) -> Self {
        let (defence_share, hoard, reserve, attention, whim) = match strength {
            Difficulty::Easy => (22, 54, 0, 10, 90),
            Difficulty::Normal => (45, 15, 0, 40, 35),
            Difficulty::Hard => (48, 0, 100, 100, 5),
        };
        Self { defence_share, hoard, reserve, attention, whim }
    }
}
