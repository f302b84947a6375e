//! Rules of thumb for what one tower does to a line of like attackers.

use crate::TICKS_PER_SECOND;
use crate::geometry::CELL_PX;
use crate::rulebook::{Blow, Power, RaceStats, Rulebook, TowerStats, damage};

/// Tenths of a second between attackers who swamp single shots, and between those who dodge blasts.
pub(super) const PACKED: u8 = 1;
pub(super) const SPREAD: u8 = 5;

/// The part of a column that is still alive at the average shot.
const ALIVE: f32 = 0.6;
/// The part of the time that a column takes to file past in which a tower keeps firing.
const FILING_USE: f32 = 0.6;
/// On how many sides of its target a blast finds others, on average.
const BLAST_SIDES: f32 = 1.5;
/// Damage that is spread over a column counts extra: it softens all for the fortress's shockwave.
const BLAST_WORTH: f32 = 1.3;
/// The part of the further targets that a volley or a chain finds.
const SPLIT_USE: f32 = 0.7;
/// The part of a burn that runs its course before the victim dies or is set alight again.
const BURN_USE: f32 = 0.8;
/// What is left of a tower against a column of sappers, unless it reaches this many pixels.
const JAMMED_USE: f32 = 0.55;
const OUT_OF_HARMS_WAY: u32 = 70;
/// What a Hunter or a Firepot gains against an army that always brings healers and sappers.
const SUPPORT_BONUS: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Column {
    pub stats: RaceStats,
    pub count: u32,
    /// Tenths of a second between them.
    pub interval: u8,
    /// How likely healers or sappers are to come with it, from 0 to 1.
    pub support: f32,
}

/// The damage that a tower does to a column.
#[derive(Clone, Copy, Debug)]
pub(super) struct Gain {
    /// For each road cell in its range.
    pub per_cell: f32,
    /// For the shot that it has ready, and for firing as long as the column takes to file past.
    pub if_in_reach: f32,
}

impl Column {
    /// With that of the small ones which it splits into.
    pub fn health(&self, rules: &Rulebook) -> f32 {
        let percent = 100 + self.stats.splits * rules.traits.small_health;
        self.count as f32 * self.stats.health as f32 * percent as f32 / 100.0
    }

    /// The most lives that it could take.
    pub fn lives(&self) -> f32 {
        (self.count * self.stats.splits.max(1)) as f32
    }

    /// As if the tower could shoot at the column's layer.
    pub fn gain(&self, tower: &TowerStats) -> Gain {
        let is_jammed = self.stats.jam > 0 && tower.range < OUT_OF_HARMS_WAY;
        let per_shot = self.per_shot(tower) * if is_jammed { JAMMED_USE } else { 1.0 };
        let per_second = per_shot * TICKS_PER_SECOND as f32 / tower.reload as f32;
        let filing_seconds = self.count as f32 * f32::from(self.interval) / 10.0;
        Gain {
            per_cell: per_second * CELL_PX as f32 / self.stats.speed as f32,
            if_in_reach: per_shot / 2.0 + per_second * filing_seconds * FILING_USE,
        }
    }

    fn per_shot(&self, tower: &TowerStats) -> f32 {
        let health = self.stats.health as f32;
        let hit = |blow| (damage(tower, &self.stats, blow) as f32).min(health);
        let spacing = (self.stats.speed * u32::from(self.interval)) as f32 / 10.0;
        let others = (self.count as f32 - 1.0) * ALIVE;
        let first = hit(Blow::DIRECT);
        // On average half of the last hit on each attacker is more than was needed.
        let direct = first * health / (health + first / 2.0).max(1.0);

        let caught = (tower.blast as f32 / spacing * BLAST_SIDES).min(others);
        let distance = (caught / BLAST_SIDES * spacing / 2.0 + spacing / 8.0).ceil() as u32;
        let splash = || (direct + caught * hit(Blow { distance, ..Blow::DIRECT })) * BLAST_WORTH;
        let plain = if caught > 0.0 { splash() } else { direct };
        let within_range = others.min(tower.range as f32 / spacing);
        let against_support = 1.0 + self.support * SUPPORT_BONUS;
        match tower.power {
            Power::Volley { targets } => {
                direct * (1.0 + within_range.min(targets as f32 - 1.0) * SPLIT_USE)
            }
            Power::Aura => direct * (1.0 + within_range),
            Power::Chain { jumps, radius, .. } if spacing < radius as f32 => {
                let jumps = 1..=jumps.min(others as u32);
                direct
                    + jumps.map(|jumps| hit(Blow { jumps, ..Blow::DIRECT })).sum::<f32>()
                        * SPLIT_USE
            }
            Power::Ramp { .. } => {
                let streak = (health / first.max(1.0) / 4.0) as u32;
                hit(Blow { streak, ..Blow::DIRECT }) * direct / first.max(1.0)
            }
            Power::Burn { damage, ticks } => {
                let seconds = ((ticks + tower.reload) / 2) as f32 / TICKS_PER_SECOND as f32;
                (plain + (1.0 + caught) * damage as f32 * seconds * BURN_USE) * against_support
            }
            Power::Hunt { .. } => plain * against_support,
            _ => plain,
        }
    }
}
