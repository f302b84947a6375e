//! Settings: how the handset behaves, and the rules of the next match.

use crate::maps::choice;
use crate::names;
use crate::number::{Edited, Editor};
use crate::rivals::PersonaScreen;
use crate::rivals::notifications::{Notifications, are_on};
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
    Persona,
    Notifications,
    SavedData,
    Back,
}

fn entries() -> Vec<Entry> {
    let mut entries = vec![Entry::Sound, Entry::Language, Entry::Vibration, Entry::LeftHanded];
    entries.extend([Entry::Persona, Entry::Notifications, Entry::SavedData]);
    let first = [Setting::Lives, Setting::SpendBalance];
    entries.extend(first.map(Entry::Rule));
    entries.extend(
        Setting::ALL.into_iter().filter(|setting| !first.contains(setting)).map(Entry::Rule),
    );
    entries.extend([Entry::Reset, Entry::Back]);
    entries
}

/// How a value reads while it is typed: in the unit that its row shows.
fn typed(setting: Setting) -> fn(u32) -> Text {
    if setting == Setting::DefaultInterval { names::tenths_of_second } else { Text::from }
}

/// Asks before the player's own rules are lost.
#[derive(Default)]
struct ConfirmReset(Menu);

impl Screen<Shared> for ConfirmReset {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match self.0.handle(event, 2, cx) {
            Some(Choice::Row(1)) => {
                let ui = &mut shared.ui(cx);
                ui.store.profile.settings = Settings::default();
                ui.store.choose_map(None, ui.cx);
                ui.store.save_profile(ui.cx);
                Next::BACK
            }
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let list = widgets::dialog_with_note(
            frame,
            "default-rules",
            &w::RESET,
            &w::RESET_QUESTION,
            Menu::height(2),
        );
        self.0.draw(frame, list, &[Row::new(w::KEEP_RULES), Row::new(w::RESTORE_RULES)]);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}

#[derive(Default)]
pub struct SettingsScreen {
    menu: Menu,
    editing: Option<(Setting, Editor)>,
}

impl Screen<Shared> for SettingsScreen {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if *event == Event::Shown {
            ui.store.load_chosen_map(ui.cx);
        }
        if let Some((setting, editor)) = &mut self.editing {
            let Some(edited) = editor.handle(event, typed(*setting), ui) else { return Next::Stay };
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
            (Entry::Rule(Setting::Map), _) => choice::step(step.unwrap_or(1), ui),
            (Entry::Rule(setting), Some(step)) => {
                let value = profile
                    .settings
                    .get(setting)
                    .saturating_add_signed(step * setting.range().step as i32);
                profile.settings.set(setting, value);
            }
            (Entry::Rule(setting), None) => {
                let range = setting.range();
                let new = if setting == Setting::DefaultInterval {
                    Editor::of_tenths
                } else {
                    Editor::new
                };
                self.editing =
                    Some((setting, new(profile.settings.get(setting), range.min, range.max)));
            }
            (Entry::Reset, None) => return Next::open(ConfirmReset::default()),
            (Entry::Back, None) => return Next::BACK,
            (Entry::SavedData, None) => return crate::saving::SavedData::open(),
            (Entry::Persona, None) => return PersonaScreen::open(ui),
            (Entry::Notifications, None) => return Next::open(Notifications::default()),
            (
                Entry::Reset
                | Entry::Persona
                | Entry::Notifications
                | Entry::SavedData
                | Entry::Back,
                Some(_),
            ) => {}
            (Entry::Sound, _) => profile.muted ^= true,
            (Entry::Vibration, _) => profile.still ^= true,
            (Entry::LeftHanded, _) => profile.left_handed ^= true,
            (Entry::Language, _) => profile.language = ui.cx.language().next().code().into(),
        }
        ui.store.save_profile(ui.cx);
        Next::Stay
    }

    fn draw(&self, Shared { store, duels, .. }: &Shared, frame: &mut Frame) {
        let preferences = frame.env.preferences;
        let row = |entry| match entry {
            Entry::Rule(Setting::Map) => {
                Row::adjustable(crate::words::names::MAP, choice::value(store))
            }
            Entry::Rule(setting) => {
                let (label, value) = names::setting(setting, &store.profile.settings);
                match self.editing.filter(|(edited, _)| *edited == setting) {
                    Some((_, editor)) => {
                        Row::adjustable(label, fill!("{0}_", typed(setting)(editor.value)))
                    }
                    None => Row::adjustable(label, value),
                }
            }
            Entry::Reset => Row::new(w::RESET),
            Entry::Persona => Row::new(crate::words::rivals::PERSONA),
            Entry::Notifications => Row::switch(crate::words::notifications::TITLE, are_on(duels)),
            Entry::SavedData => Row::new(crate::words::saving::TITLE),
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
