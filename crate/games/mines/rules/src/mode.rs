//! The sizes of field on offer (rule 9).

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Size;

/// The three fixed modes, each of which has a top ten.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    Beginner,
    Semiprofi,
    Profi,
}

impl Rank {
    pub const ALL: [Rank; 3] = [Rank::Beginner, Rank::Semiprofi, Rank::Profi];
}

/// A field of the player's own size and density.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Custom {
    pub width: u8,
    pub height: u8,
    pub percent: u8,
}

impl Custom {
    pub const SIDES: RangeInclusive<u8> = 5..=50;
    pub const PERCENTS: RangeInclusive<u8> = 1..=60;

    /// The nearest measurements that the rules allow.
    pub fn clamped(self) -> Self {
        let clamp =
            |value: u8, range: RangeInclusive<u8>| value.clamp(*range.start(), *range.end());
        Self {
            width: clamp(self.width, Self::SIDES),
            height: clamp(self.height, Self::SIDES),
            percent: clamp(self.percent, Self::PERCENTS),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    Fixed(Rank),
    Custom(Custom),
}

impl Mode {
    pub fn size(self) -> Size {
        match self {
            Mode::Fixed(Rank::Beginner) => Size::new(7, 7),
            Mode::Fixed(Rank::Semiprofi) => Size::new(16, 16),
            Mode::Fixed(Rank::Profi) => Size::new(30, 16),
            Mode::Custom(custom) => Size::new(custom.clamped().width, custom.clamped().height),
        }
    }

    pub fn mines(self) -> usize {
        match self {
            Mode::Fixed(Rank::Beginner) => 8,
            Mode::Fixed(Rank::Semiprofi) => 40,
            Mode::Fixed(Rank::Profi) => 99,
            Mode::Custom(custom) => {
                (self.size().area() * usize::from(custom.clamped().percent) / 100).max(1)
            }
        }
    }
}
