//! What a tower and an attacker can do, and the damage that one does to the other.

use crate::TICKS_PER_SECOND;
use crate::kinds::{Layer, Reach};

/// Armour never takes more than this percentage of a hit.
const MOST_BLOCKED: u32 = 80;

/// A tower at one level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TowerStats {
    /// What building (level 1) or upgrading to this level costs.
    pub price: u32,
    pub damage: u32,
    /// Pixels from the tower's centre.
    pub range: u32,
    /// Ticks from one shot to the next.
    pub reload: u32,
    /// The blast's radius in pixels, or 0.
    pub blast: u32,
    /// The percentage of speed that a hit takes away, or 0.
    pub slow: u32,
    pub reach: Reach,
    /// Pixels that a shot flies in a tick.
    pub shot_speed: u32,
    pub power: Power,
}

impl TowerStats {
    pub const fn shots_per_minute(&self) -> u32 {
        60 * TICKS_PER_SECOND / self.reload
    }
}

/// What a fork does beyond its numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Power {
    None,
    /// Fires at this many attackers at once.
    Volley {
        targets: u32,
    },
    /// Ignores armour.
    Pierce,
    /// Those hit lose `damage` a second, whatever their armour, and cannot be healed.
    Burn {
        damage: u32,
        ticks: u32,
    },
    /// Flyers that are hit travel on the ground, where every tower can shoot them.
    Net {
        ticks: u32,
    },
    /// Hits all in range at once, with no shot.
    Aura,
    /// Those that it slows take `percent` more from every hit, for as long as a slow lasts.
    Shatter {
        percent: u32,
    },
    /// Aims at healers and sappers first, and does `percent` more to them.
    Hunt {
        percent: u32,
    },
    /// Adds `percent` of the target's full health to the damage.
    Slay {
        percent: u32,
    },
    /// Jumps on to the nearest attacker within `radius`, keeping `percent` of its damage each time.
    Chain {
        jumps: u32,
        radius: u32,
        percent: u32,
    },
    /// Stays on its target, and adds `percent` for each earlier shot at it, up to `most` shots.
    Ramp {
        percent: u32,
        most: u32,
    },
}

/// A race at one level. A trait that it lacks is 0 or `false`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceStats {
    /// What upgrading the race to this level costs.
    pub upgrade_price: u32,
    /// What one attacker costs.
    pub price: u32,
    pub health: u32,
    /// Pixels a second.
    pub speed: u32,
    /// What killing one pays.
    pub bounty: u32,
    pub layer: Layer,
    /// The room that one takes in an army.
    pub size: u32,
    /// What sending one adds to the income of every later round.
    pub income: u32,
    /// Taken off the damage of each hit.
    pub armour: u32,
    /// Cannot be slowed.
    pub nimble: bool,
    /// The percentage of their full health that it gives each second to those near it.
    pub heal: u32,
    /// How many small ones it leaves when it is killed.
    pub splits: u32,
    /// For how many ticks it puts a tower out of action.
    pub jam: u32,
}

impl RaceStats {
    pub(super) const PLAIN: Self = Self {
        upgrade_price: 0,
        price: 0,
        health: 0,
        speed: 0,
        bounty: 0,
        layer: Layer::Ground,
        size: 1,
        income: 0,
        armour: 0,
        nimble: false,
        heal: 0,
        splits: 0,
        jam: 0,
    };

    /// A healer or a sapper.
    pub const fn is_support(&self) -> bool {
        self.heal > 0 || self.jam > 0
    }
}

/// How a shot reaches an attacker.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blow {
    /// Pixels from the middle of the blast. Only the target is at 0.
    pub distance: u32,
    /// The jumps that a [`Power::Chain`] has made.
    pub jumps: u32,
    /// The tower's earlier shots in a row at this attacker.
    pub streak: u32,
    /// The percentage that [`Power::Shatter`] adds.
    pub brittle: u32,
}

impl Blow {
    /// A first shot at its own target.
    pub const DIRECT: Self = Self { distance: 0, jumps: 0, streak: 0, brittle: 0 };
}

/// The health that one hit takes. The battle and the computer's estimates both ask here.
pub fn damage(tower: &TowerStats, target: &RaceStats, blow: Blow) -> u32 {
    let more = |amount: u32, percent: u32| amount + amount * percent / 100;
    let mut amount = match tower.power {
        Power::Hunt { percent } if target.is_support() => more(tower.damage, percent),
        Power::Slay { percent } => tower.damage + target.health * percent / 100,
        Power::Ramp { percent, most } => more(tower.damage, percent * blow.streak.min(most)),
        Power::Chain { percent, .. } => {
            (0..blow.jumps).fold(tower.damage, |left, _| left * percent / 100)
        }
        _ => tower.damage,
    };
    if blow.distance > 0 {
        amount = amount * tower.blast.saturating_sub(blow.distance) / tower.blast.max(1);
    }
    amount = more(amount, blow.brittle);
    let armour = if tower.power == Power::Pierce { 0 } else { target.armour };
    amount - armour.min(amount * MOST_BLOCKED / 100)
}
