//! Describes the screen to the page, and in the attributes of `<html>`.

use crate::page::Page;
use kit::{Description, Frame, Item, Preferences};

/// A battle's tally changes faster than anyone can read, and each change costs a frame dearly.
const TALLY_MILLIS: u64 = 500;

/// Keeps the page's idea of the screen up to date.
#[derive(Default)]
pub struct Mirror {
    description: Description,
    preferences: Preferences,
    shown_at: u64,
}

impl Mirror {
    /// Touches the DOM only when something in it changes, which most frames of a battle do not.
    /// `by_itself` says that only time has passed since the last call.
    pub fn update(&mut self, page: &Page, frame: &Frame, by_itself: bool) {
        let (current, preferences) = (&frame.description, frame.env.preferences);
        let shown = &self.description;
        let can_wait = by_itself && current.animating && frame.now() < self.shown_at + TALLY_MILLIS;
        let is_current = has_same_controls(shown, current)
            && shown.announcement == current.announcement
            && (can_wait || shown.lines == current.lines && shown.items == current.items);
        if is_current && preferences == self.preferences {
            return;
        }
        let description = current.clone();
        self.mark_html(&description, preferences);
        if let Ok(value) = serde_wasm_bindgen::to_value(&description) {
            page.show(value, preferences.left_handed);
        }
        *self = Self { description, preferences, shown_at: frame.now() };
    }

    /// Whether it offers what the frame does, although its texts may be behind.
    pub fn has_controls_of(&self, frame: &Frame) -> bool {
        has_same_controls(&self.description, &frame.description)
    }

    fn mark_html(&self, description: &Description, preferences: Preferences) -> Option<()> {
        let html = web_sys::window()?.document()?.document_element()?;
        let data = |name: &str| ["data-", name].concat();
        let set = |name: &str, value: &str| {
            if html.get_attribute(name).as_deref() != Some(value) {
                html.set_attribute(name, value).ok();
            }
        };
        for (name, _) in &self.description.data {
            if description.data.iter().all(|(kept, _)| kept != name) {
                html.remove_attribute(&data(name)).ok();
            }
        }
        for (name, value) in &description.data {
            set(&data(name), value);
        }
        set("data-screen", &description.screen);
        set("lang", preferences.language.code());
        Some(())
    }
}

/// Whether all that the page shows is the same, but for what there is to read.
fn has_same_controls(a: &Description, b: &Description) -> bool {
    let is_same = |(a, b): (&Item, &Item)| {
        (a.id, &a.label, a.area, a.selected, &a.role)
            == (b.id, &b.label, b.area, b.selected, &b.role)
    };
    (&a.screen, &a.data, &a.title) == (&b.screen, &b.data, &b.title)
        && (&a.soft_keys, a.keypad, a.playing) == (&b.soft_keys, b.keypad, b.playing)
        && a.items.len() == b.items.len()
        && a.items.iter().zip(&b.items).all(is_same)
}
