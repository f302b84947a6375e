//! What the player has achieved: each win, and the stars of each mission.

use super::{SavedMatch, Store, Verdict};
use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};
use towers::replay::{Against, Replay};
use towers::{Difficulty, MapKind, Mode};

pub(super) const KEY: &str = "towers.progress";
const FORMAT: Format<Progress> = Format::new("progress", &[decode]);

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    /// Listed and not counted, so that two phones' wins merge with none lost or doubled.
    pub wins: Vec<Win>,
    /// By a mission's name, which outlasts its place in the campaign.
    stars: Vec<(String, u8)>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Win {
    seed: u64,
    pub beaten: Beaten,
    /// `None` for a player's own map.
    pub map: Option<MapKind>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Beaten {
    Person,
    Computer(Difficulty),
    Waves(Difficulty),
}

impl Win {
    fn of(saved: &SavedMatch) -> Option<Self> {
        let setup = Replay::read(&saved.replay).ok()?.record.setup;
        let beaten = match (saved.against, setup.mode) {
            (_, Mode::Solo(difficulty)) => Beaten::Waves(difficulty),
            (Against::Computer(strength), _) => Beaten::Computer(strength),
            _ => Beaten::Person,
        };
        Some(Self { seed: saved.seed, beaten, map: setup.map.is_none().then_some(saved.map) })
    }
}

impl Progress {
    pub(super) fn read(text: &str) -> Option<Self> {
        FORMAT.read(text).ok()
    }

    pub fn stars(&self, mission: &str) -> u8 {
        self.stars.iter().find(|(name, _)| name == mission).map_or(0, |&(_, stars)| stars)
    }

    /// Keeps the better result.
    pub fn award(&mut self, mission: &str, stars: u8) {
        if stars > self.stars(mission) {
            self.stars.retain(|(name, _)| name != mission);
            self.stars.push((mission.into(), stars));
        }
    }

    fn has_won(&self, seed: u64) -> bool {
        self.wins.iter().any(|win| win.seed == seed)
    }

    pub(super) fn count(&mut self, saved: &SavedMatch) {
        match saved.verdict {
            _ if saved.is_practice => {}
            Verdict::Won if !self.has_won(saved.seed) => self.wins.extend(Win::of(saved)),
            // The opponent's own resignation or claim may have crossed the one that won a duel.
            Verdict::Drawn | Verdict::Lost if saved.against == Against::Person => {
                self.wins.retain(|win| win.seed != saved.seed)
            }
            _ => {}
        }
    }

    pub(super) fn merge(&mut self, other: Self) {
        for win in other.wins {
            if !self.has_won(win.seed) {
                self.wins.push(win);
            }
        }
        other.stars.iter().for_each(|(mission, stars)| self.award(mission, *stars));
    }
}

impl Store {
    pub fn progress(&self, cx: &Context) -> Progress {
        cx.read_series(KEY, Progress::read, &mut Vec::new()).0.unwrap_or_default()
    }

    pub fn change_progress(&self, cx: &mut Context, change: &mut dyn FnMut(&mut Progress)) {
        let (before, key) = cx.read_series(KEY, Progress::read, &mut Vec::new());
        let before = before.unwrap_or_default();
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            cx.store(&key, FORMAT.write(&after));
        }
    }

    /// The first release counted no wins, but its replays tell of them.
    pub fn count_wins_in_replays(&self, cx: &mut Context) {
        let replays = self.replays(cx);
        self.change_progress(cx, &mut |progress| replays.iter().for_each(|it| progress.count(it)));
    }
}
