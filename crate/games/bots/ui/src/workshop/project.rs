//! One of the player's levels. Its text is stored at every change, mistakes and all.

use bots::{Draft, Level, LevelError, Problem};
use kit::{Context, Text, fill};

use super::typing::Typing;
use crate::records::Record;
use crate::wording;
use crate::words::workshop;

pub const PLACES: u16 = 500;
const MAX_UNDO: usize = 100;

pub struct Project {
    place: u16,
    text: String,
    draft: Result<Draft, LevelError>,
    /// Earlier texts with their best times, oldest first.
    history: Vec<(String, Option<u32>)>,
    typing: Option<Typing>,
}

impl Default for Project {
    fn default() -> Self {
        Self::new(0, "")
    }
}

pub fn key(place: u16) -> String {
    format!("bots.level.{place}")
}

/// Every stored level's place and text.
pub fn stored(cx: &Context) -> impl Iterator<Item = (u16, &str)> {
    (0..PLACES).filter_map(|place| Some((place, cx.stored(&key(place))?)))
}

pub fn place_of(text: &str, cx: &Context) -> Option<u16> {
    stored(cx).find(|&(_, other)| other == text).map(|(place, _)| place)
}

impl Project {
    pub fn new(place: u16, text: &str) -> Self {
        let draft = Draft::new(text);
        Self { place, text: text.to_owned(), draft, history: Vec::new(), typing: None }
    }

    pub fn open(place: u16, cx: &Context) -> Self {
        Self {
            typing: Typing::load(place, cx),
            ..Self::new(place, cx.stored(&key(place)).unwrap_or_default())
        }
    }

    /// Puts a text on the shelf, unless the very same is already there.
    pub fn import(text: &str, cx: &mut Context) -> Result<Self, Text> {
        if let Some(place) = place_of(text, cx) {
            return Ok(Self::open(place, cx));
        }
        let free = (0..PLACES).find(|&place| cx.stored(&key(place)).is_none());
        let place = free.ok_or_else(|| fill!(workshop::SHELF_FULL, PLACES))?;
        cx.store(&key(place), text.to_owned());
        Ok(Self::new(place, text))
    }

    pub fn place(&self) -> u16 {
        self.place
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn draft(&self) -> Result<&Draft, &LevelError> {
        self.draft.as_ref()
    }

    pub fn level(&self) -> Option<&Level> {
        self.draft().ok().map(Draft::level)
    }

    pub fn name(&self) -> Text {
        if let Some(level) = self.level() {
            return wording::own_name(level);
        }
        // A level with a mistake is still known by its Name line.
        let named = |line: &&str| line.trim_start().to_ascii_lowercase().starts_with("name");
        let line = self.text.lines().find(named).unwrap_or_default();
        let stand_in = format!("{line}\nMap\nPX\nEnd").parse();
        stand_in.map_or(crate::words::names::UNNAMED, |level| wording::own_name(&level))
    }

    /// Applies an edit, and says whether it changed anything.
    /// `merge` joins it to the one before, so that both are undone together.
    pub fn edit(
        &mut self,
        merge: bool,
        cx: &mut Context,
        change: impl FnOnce(&mut Draft) -> Result<(), Problem>,
    ) -> Result<bool, Problem> {
        let mut draft = self.draft.clone().map_err(|error| error.problem)?;
        change(&mut draft)?;
        let changed = self.level() != Some(draft.level());
        if changed && merge {
            self.keep(draft.text().to_owned(), cx);
        } else if changed {
            self.rewrite(draft.text(), cx);
        }
        Ok(changed)
    }

    /// Replaces the whole text, whether or not it is a valid level.
    pub fn rewrite(&mut self, text: &str, cx: &mut Context) {
        if text != self.text {
            if self.history.len() == MAX_UNDO {
                self.history.remove(0);
            }
            self.history.push((self.text.clone(), Record::Own(self.place).best(cx)));
            self.keep(text.to_owned(), cx);
        }
    }

    pub fn typing(&self) -> Option<&Typing> {
        self.typing.as_ref()
    }

    pub fn set_typing(&mut self, typing: Option<Typing>, cx: &mut Context) {
        Typing::store(typing.as_ref(), self.place, cx);
        self.typing = typing;
    }

    pub fn can_undo(&self) -> bool {
        !self.history.is_empty()
    }

    pub fn undo(&mut self, cx: &mut Context) {
        if let Some((text, best)) = self.history.pop() {
            self.keep(text, cx);
            if let Some(ticks) = best {
                Record::Own(self.place).submit(ticks, cx);
            }
        }
    }

    pub fn delete(&mut self, cx: &mut Context) {
        self.set_typing(None, cx);
        Record::Own(self.place).clear(cx);
        cx.forget(&key(self.place));
    }

    fn keep(&mut self, text: String, cx: &mut Context) {
        let draft = Draft::new(&text);
        Record::follow_edit(self.place, &self.text, draft.as_ref().ok().map(Draft::level), cx);
        if let Some(Typing { text: typed, base }) = self.typing.take() {
            let base = Some(base.unwrap_or_else(|| self.text.clone())).filter(|base| *base != text);
            self.set_typing(Some(Typing { text: typed, base }), cx);
        }
        cx.store(&key(self.place), text.clone());
        (self.text, self.draft) = (text, draft);
    }
}
