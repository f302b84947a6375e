//! Choosing what towers aim at, by trial.
//!
//! Towers with a blast aim alike, and so do the others. The oldest of each group leads: only it is
//! told a new aim, and the rest then follow, so the computer need remember nothing.

use super::trial::Forecast;
use crate::command::Command;
use crate::field::{Field, Tower};
use crate::kinds::Targeting;

/// A change must save this part of a life, as a forecast is not exact.
const LEAST_GAIN: f32 = 0.2;
/// Aims are tried for this many ticks after an attacker has appeared. Later ones seldom gain.
const NEWS_TICKS: u32 = 180;

fn leader(field: &Field, blasts: bool) -> Option<&Tower> {
    field.towers().iter().find(|tower| has_blast(tower) == blasts)
}

fn has_blast(tower: &Tower) -> bool {
    tower.stats.blast > 0
}

pub(super) fn follow_leaders(field: &Field) -> Option<Command> {
    field.towers().iter().find_map(|tower| {
        let targeting = leader(field, has_blast(tower))?.targeting;
        (tower.targeting != targeting).then_some(Command::Target { cell: tower.cell, targeting })
    })
}

/// If lives would be lost, the new aim for one group that saves most of them.
pub(super) fn try_others(field: &Field) -> Option<Command> {
    field.attackers().find(|it| it.due + NEWS_TICKS > field.tick())?;
    let now = Some(Forecast::of(field.as_seen())).filter(|it| it.leaks > 0)?;
    let (mut least, mut best) = (now.harm - LEAST_GAIN, None);
    for leader in [false, true].into_iter().filter_map(|blasts| leader(field, blasts)) {
        for targeting in [Targeting::First, Targeting::Last, Targeting::Strongest] {
            if targeting == leader.targeting {
                continue;
            }
            let mut trial = field.as_seen();
            let group = trial.towers.iter_mut().filter(|it| has_blast(it) == has_blast(leader));
            group.for_each(|tower| tower.targeting = targeting);
            let harm = Forecast::of(trial).harm;
            if harm < least {
                (least, best) = (harm, Some(Command::Target { cell: leader.cell, targeting }));
            }
        }
    }
    best
}
