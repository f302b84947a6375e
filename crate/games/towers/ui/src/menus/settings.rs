//! Settings: the rules of the next match, and how the handset behaves.

use crate::names;
use crate::number::{Edited, Editor};
use crate::screen::{Next, Shared};
use crate::words::menus as w;
use kit::widgets::back_button;
use kit::widgets::{self, Choice, Menu, PAGE, Row};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Screen, Text, fill};
use towers::{Setting, Settings};

#[derive(Clone, Copy)]
enum Entry {
    Rule(Setting),
    Reset,
    Sound,
    Vibration,
    Language,
    LeftHanded,
    Back,
}

fn entries() -> Vec<Entry> {
    let first = [Setting::Lives, Setting::SpendBalance];
    let mut entries = Vec::from(first.map(Entry::Rule));
    entries.extend(
        Setting::ALL.into_iter().filter(|setting| !first.contains(setting)).map(Entry::Rule),
    );
    entries.extend([
        Entry::Reset,
        Entry::Sound,
        Entry::Vibration,
        Entry::Language,
        Entry::LeftHanded,
        Entry::Back,
    ]);
    entries
}

#[derive(Default)]
pub struct SettingsScreen {
    menu: Menu,
    editing: Option<(Setting, Editor)>,
}

impl Screen<Shared> for SettingsScreen {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if let Some((setting, editor)) = &mut self.editing {
            let Some(edited) = editor.handle(event, Text::from, ui) else { return Next::Stay };
            if let Edited::Stored(value) = edited {
                ui.store.profile.settings.set(*setting, value);
                ui.store.save_profile(ui.cx);
            }
            self.editing = None;
            return Next::Stay;
        }
        let entries = entries();
        let (entry, step) = match self.menu.handle(event, entries.len(), ui.cx) {
            Some(Choice::Row(row)) => (entries[row], None),
            Some(Choice::Adjust(row, step)) => (entries[row], Some(step)),
            Some(Choice::Back) => return Next::BACK,
            None => return Next::Stay,
        };
        let profile = &mut ui.store.profile;
        match (entry, step) {
            (Entry::Rule(Setting::Map), _) => super::step_map(step.unwrap_or(1), ui),
            (Entry::Rule(setting), Some(step)) => {
                let value = profile
                    .settings
                    .get(setting)
                    .saturating_add_signed(step * setting.range().step as i32);
                profile.settings.set(setting, value);
            }
            (Entry::Rule(setting), None) => {
                let range = setting.range();
                self.editing = Some((
                    setting,
                    Editor::new(profile.settings.get(setting), range.min, range.max),
                ));
            }
            (Entry::Reset, None) => profile.settings = Settings::default(),
            (Entry::Back, None) => return Next::BACK,
            (Entry::Reset | Entry::Back, Some(_)) => {}
            (Entry::Sound, _) => profile.muted ^= true,
            (Entry::Vibration, _) => profile.still ^= true,
            (Entry::LeftHanded, _) => profile.left_handed ^= true,
            (Entry::Language, _) => profile.language = ui.cx.language().next().code().into(),
        }
        ui.store.save_profile(ui.cx);
        Next::Stay
    }

    fn draw(&self, Shared { store, .. }: &Shared, frame: &mut Frame) {
        let preferences = frame.env.preferences;
        let row = |entry| match entry {
            Entry::Rule(setting) => {
                let (label, value) = names::setting(setting, &store.profile.settings);
                match self.editing.filter(|(edited, _)| *edited == setting) {
                    Some((_, editor)) => Row::adjustable(label, fill!("{0}_", editor.value)),
                    None => Row::adjustable(label, value),
                }
            }
            Entry::Reset => Row::new(w::RESET),
            Entry::Back => Row::new(common::BACK),
            Entry::Sound => Row::switch(common::SOUND, preferences.sound),
            Entry::Vibration => Row::switch(w::VIBRATION, preferences.vibration),
            Entry::Language => Row::with_value(w::LANGUAGE, common::LANGUAGE_NAME),
            Entry::LeftHanded => Row::switch(w::LEFT_HANDED, preferences.left_handed),
        };
        widgets::page(frame, "settings", &w::SETTINGS);
        self.menu.draw(
            frame,
            PAGE.row(0, 288),
            &entries().into_iter().map(row).collect::<Vec<_>>(),
        );
        // While the Back row is out of view, the title bar's arrow stands for it.
        let (items, back) = (&mut frame.description.items, entries().len() as ItemId - 1);
        if let Some(at) = items.iter().position(|item| item.id == back && item.area.w == 0) {
            items.remove(at);
            back_button(frame);
        }
        if self.editing.is_some() {
            Editor::claim_keys(frame);
        }
    }
}
