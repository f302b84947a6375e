//! All that can be done with one of the player's maps, other than drawing it.
//!
//! While a map has unfinished typing it cannot be changed in any other way, so that the two never
//! conflict. This page then stands in for the editor beneath it.

use super::guide::Guide;
use super::prompts::{Delete, Rename};
use super::{choice, wording};
use crate::names;
use crate::screen::{Next, Shared, Ui};
use crate::store::{Draft, MapOrigin};
use crate::words::{maps as w, menus, replays};
use kit::palette::{LIME, ROSE};
use kit::widgets::{self, Choice, HEADING, Menu, PAGE, Row, back_button};
use kit::{Context, Effect, Event, Frame, Rect, Screen, Style, Text};
use towers::{MAX_MAP_BYTES, Map, MapError, MapFault, MapKind};

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Rename,
    Theme,
    Share,
    Save,
    Type,
    DropTyping,
    Guide,
    Delete,
}

pub struct Page {
    menu: Menu,
    draft: Draft,
}

impl Page {
    pub fn new(draft: Draft) -> Self {
        Self { menu: Menu::default(), draft }
    }

    fn entries(&self) -> Vec<(Action, Row)> {
        let row = |action, label| (action, Row::new(label));
        let (save, delete) =
            (row(Action::Save, replays::SAVE_FILE), row(Action::Delete, w::DELETE));
        if self.draft.typing.is_some() {
            let resume = row(Action::Type, w::RESUME_TYPING);
            return vec![resume, save, row(Action::DropTyping, w::DROP_TYPING), delete];
        }
        vec![
            row(Action::Play, w::PLAY),
            row(Action::Rename, w::RENAME),
            (Action::Theme, Row::adjustable(w::THEME, names::map(self.draft.plan.theme))),
            row(Action::Share, w::SHARE),
            save,
            row(Action::Type, w::EDIT_TEXT),
            row(Action::Guide, menus::HELP),
            delete,
        ]
    }

    fn text(&self) -> String {
        self.draft.typing.clone().unwrap_or_else(|| self.draft.text())
    }

    fn act(&mut self, action: Action, ui: &mut Ui) -> Next {
        let (draft, text) = (&self.draft, self.text());
        match (action, Map::try_from(draft.plan.clone())) {
            (Action::Play | Action::Share, Err(fault)) => ui.refuse(wording::fault(fault)),
            (Action::Play, Ok(map)) => return choice::play(map, MapOrigin::Draft(draft.id), ui),
            (Action::Share, Ok(map)) => {
                let url = [&ui.cx.env.platform.address, "#", &map.to_link()].concat();
                ui.cx.request(Effect::Share { url });
            }
            (Action::Rename, _) => return Next::open(Rename::new(draft.clone())),
            (Action::Theme, _) => self.step_theme(1, ui.cx),
            (Action::Save, _) => {
                let name = file_name(&draft.plan.name);
                ui.cx.request(Effect::SaveFile { name, bytes: text.into() });
            }
            (Action::Type, _) => self.open_text_editor(text, ui.cx),
            (Action::DropTyping, _) => self.note_typing("", ui.cx),
            (Action::Guide, _) => return Next::open(Guide),
            (Action::Delete, _) => return Next::open(Delete::new(draft.clone())),
        }
        Next::Stay
    }

    fn step_theme(&mut self, by: i32, cx: &mut Context) {
        let theme = &mut self.draft.plan.theme;
        *theme =
            MapKind::ALL[(theme.index() as i32 + by).rem_euclid(MapKind::COUNT as i32) as usize];
        self.draft.save(cx);
    }

    /// With the caret on the mistake, if there is one.
    fn open_text_editor(&self, text: String, cx: &mut Context) {
        let (note, line) = match Map::parse(&text) {
            Err(error @ MapError { line: Some(line), .. }) => (wording::error(error), line),
            _ => (Text::EMPTY, 1),
        };
        let [title, note] =
            [wording::name(&self.draft.plan), kit::fill!("{0} {1}", note, w::TEXT_HELP)]
                .map(|it| it.get(cx.language()).trim().into());
        cx.request(Effect::EditText { title, note, text, line });
    }

    /// Called at every letter, since a phone may close the page without warning.
    fn note_typing(&mut self, text: &str, cx: &mut Context) {
        if text.len() <= MAX_MAP_BYTES {
            let is_work = !text.trim().is_empty() && text != self.draft.text();
            self.draft.typing = is_work.then(|| text.into());
            self.draft.save(cx);
            self.menu.cursor = 0;
        }
    }

    fn finish_typing(&mut self, text: &str, cx: &mut Context) -> Next {
        self.note_typing(text, cx);
        if text.len() > MAX_MAP_BYTES {
            cx.refuse(wording::fault(MapFault::TooLarge));
        } else if text.trim().is_empty() {
            cx.refuse(w::NOTHING_TYPED);
        } else {
            self.draft.read_in(text);
            self.draft.save(cx);
            if self.draft.typing.is_none() {
                return Next::BACK;
            }
        }
        Next::Stay
    }

    fn verdict(&self) -> Result<Text, Text> {
        match &self.draft.typing {
            Some(text) => Err(Map::parse(text).map_or_else(wording::error, |_| w::TYPING_WAITS)),
            None => {
                Map::try_from(self.draft.plan.clone()).map(|_| w::IS_READY).map_err(wording::fault)
            }
        }
    }
}

fn file_name(name: &str) -> String {
    codec::letters::words(name)
        .into_iter()
        .flat_map(|word| [word, "-"])
        .chain(["map.txt"])
        .collect()
}

impl Screen<Shared> for Page {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match event {
            Event::Shown => {
                self.draft = Draft::load(self.draft.id, cx).unwrap_or(self.draft.clone())
            }
            Event::Typed(text) => self.note_typing(text, cx),
            Event::Edited { text, accepted: true } => return self.finish_typing(text, cx),
            _ => {}
        }
        let entries = self.entries();
        match self.menu.handle(event, entries.len(), cx) {
            Some(Choice::Row(row)) => return self.act(entries[row].0, &mut shared.ui(cx)),
            Some(Choice::Adjust(row, by)) if entries[row].0 == Action::Theme => {
                self.step_theme(by, cx);
            }
            Some(Choice::Back) => return Next::Close(1 + usize::from(self.draft.typing.is_some())),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "map", &w::OWN_MAP);
        let inside = widgets::window(frame, PAGE.row(-2, 92));
        super::draw_picture(frame, Rect::new(inside.x + 2, inside.y + 6, 70, 70), &self.draft.plan);
        let words = inside.column(80, inside.w - 80);
        frame.label(words.row(0, 12), &wording::name(&self.draft.plan), HEADING.foreign());
        let (verdict, color) = self.verdict().map_or_else(|it| (it, ROSE), |it| (it, LIME));
        frame.paragraph(words.row(15, 66), &verdict, Style::new(color));
        frame.announce(&verdict);
        let rows: Vec<_> = self.entries().into_iter().map(|(_, row)| row).collect();
        self.menu.draw(frame, PAGE.row(94, Menu::height(rows.len())), &rows);
        back_button(frame);
    }
}
