//! The map for new matches, when it is not the built-in one that the settings name.

use super::{Draft, Store};
use codec::{Format, decode};
use kit::Context;
use serde::{Deserialize, Serialize};
use towers::Map;

pub(super) const KEY: &str = "towers.chosen-map";
const FORMAT: Format<ChosenMap> = Format::new("chosen", &[decode]);

#[derive(Clone, Serialize, Deserialize)]
pub struct ChosenMap {
    pub origin: MapOrigin,
    pub map: Map,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum MapOrigin {
    /// It gives way to another whenever New Game opens.
    Surprise,
    /// It follows the changes of the draft with this id.
    Draft(u64),
    /// A link or a file that was played without being kept.
    Visitor,
}

/// What is stored, and the key to write to.
fn read(cx: &Context) -> (Option<ChosenMap>, String) {
    cx.read_series(KEY, |text| FORMAT.read(text).ok(), &mut Vec::new())
}

impl Store {
    /// Brings [`Self::chosen_map`] up to date. A draft counts only while it is a valid map.
    pub fn load_chosen_map(&mut self, cx: &Context) {
        self.chosen_map = read(cx).0.and_then(|chosen| match chosen.origin {
            MapOrigin::Draft(id) => Some(ChosenMap { map: Draft::load(id, cx)?.map()?, ..chosen }),
            _ => Some(chosen),
        });
    }

    pub fn choose_map(&mut self, chosen: Option<ChosenMap>, cx: &mut Context) {
        let key = read(cx).1;
        match &chosen {
            Some(chosen) => cx.store(&key, FORMAT.write(chosen)),
            None => cx.forget(&key),
        }
        self.chosen_map = chosen;
    }

    /// Takes a backup's choice where this phone has made none.
    pub(super) fn merge_chosen_map(&mut self, text: &str, cx: &mut Context) -> Option<()> {
        let theirs = FORMAT.read(text).ok()?;
        if read(cx).0.is_none() && self.profile.settings.map == towers::Settings::default().map {
            self.choose_map(Some(theirs), cx);
        }
        self.load_chosen_map(cx);
        Some(())
    }
}
