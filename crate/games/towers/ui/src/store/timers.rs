//! How much of a match's planning and pause timers is used, so that a reload gives nothing back.

use super::Store;
use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};

pub(super) const PREFIX: &str = "towers.timers.";
const FORMAT: Format<Timers> = Format::new("timers", &[decode]);

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Timers {
    pub round: u32,
    pub planning_seconds_left: u32,
    pub paused_seconds: u32,
}

fn key(seed: u64) -> String {
    format!("{PREFIX}{seed}")
}

impl Store {
    pub fn timers(&self, seed: u64, round: u32, cx: &Context) -> Option<Timers> {
        FORMAT.read(cx.stored(&key(seed))?).ok().filter(|timers| timers.round == round)
    }

    pub fn save_timers(&self, seed: u64, timers: Timers, cx: &mut Context) {
        let (key, text) = (key(seed), FORMAT.write(&timers));
        if cx.stored(&key) != Some(&text) {
            cx.store(&key, text);
        }
    }

    pub(super) fn forget_timers(&self, seed: u64, cx: &mut Context) {
        if cx.stored(&key(seed)).is_some() {
            cx.forget(&key(seed));
        }
    }
}

#[test]
fn version_1_opens() {
    let timers = Timers { round: 3, planning_seconds_left: 18, paused_seconds: 4 };
    assert!(FORMAT.read("timers=1.AwAAAxIEYPdzQw") == Ok(timers));
}
