//! One level's page: its picture or its mistake, and all that can be done with it.

use kit::palette::ROSE;
use kit::widgets::{self, BODY, Choice, HEADING, Menu, PAGE, QUIET, Row};
use kit::{Context, Effect, Event, Frame, Rect, Style, Text, fill};

use super::Project;
use super::editor::Editor;
use super::prompts::{Delete, Rename};
use crate::art;
use crate::play::{Play, Source};
use crate::records::{self, Record};
use crate::words::{menus, play, workshop};
use crate::{Next, Screen, Shared, wording};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Action {
    Play,
    Edit,
    EditText,
    ResumeTyping,
    DropTyping,
    Undo,
    Rename,
    Share,
    Save,
    Delete,
}

pub struct Page {
    menu: Menu,
    best: Option<u32>,
}

fn actions(project: &Project) -> Vec<(Action, Text)> {
    let valid = project.level().is_some();
    let all = [
        (project.unfinished().is_some(), Action::ResumeTyping, workshop::RESUME_TYPING),
        (valid, Action::Play, menus::PLAY),
        (valid, Action::Edit, play::EDIT),
        (project.unfinished().is_none(), Action::EditText, workshop::EDIT_TEXT),
        (project.can_undo(), Action::Undo, workshop::UNDO),
        (valid, Action::Rename, workshop::RENAME),
        (valid, Action::Share, workshop::SHARE),
        (true, Action::Save, workshop::SAVE_FILE),
        (project.unfinished().is_some(), Action::DropTyping, workshop::DROP_TYPING),
        (true, Action::Delete, workshop::DELETE),
    ];
    all.into_iter()
        .filter_map(|(offered, action, label)| offered.then_some((action, label)))
        .collect()
}

impl Page {
    pub fn new(project: &Project, cx: &Context) -> Self {
        Self { menu: Menu::default(), best: Record::Own(project.place()).best(cx) }
    }

    fn act(&mut self, action: Action, project: &mut Project, cx: &mut Context) -> Next {
        match (action, project.level()) {
            (Action::Play, Some(level)) => {
                return Next::open(Play::new(level.clone(), Source::Own(project.place()), cx));
            }
            (Action::Rename, Some(level)) => return Next::open(Rename::new(&level.name)),
            (Action::Play | Action::Rename, None) => {}
            (Action::Edit, _) => return Next::open(Editor::new(project)),
            (Action::Delete, _) => return Next::open(Delete::default()),
            (Action::EditText, _) => edit_text(project, cx),
            (Action::ResumeTyping, _) => {
                let typed = project.unfinished().unwrap_or_default();
                edit_text(&Project::new(project.place(), typed), cx);
            }
            (Action::DropTyping, _) => {
                project.set_unfinished(None, cx);
                self.menu.cursor = 0;
            }
            (Action::Undo, _) => {
                project.undo(cx);
                // The rows change, and the cursor must not land on one that was not meant.
                let undo = actions(project).iter().position(|&(other, _)| other == Action::Undo);
                self.menu.cursor = undo.unwrap_or(0);
            }
            (Action::Share, _) => {
                let url = cx.url("bots", &bots::link::encode(project.text()));
                cx.request(Effect::Share { url });
            }
            (Action::Save, _) => {
                let name = file_name(project.name().get(cx.language()));
                cx.request(Effect::SaveFile { name, bytes: project.text().into() });
            }
        }
        Next::Stay
    }

    fn draw_summary(&self, project: &Project, frame: &mut Frame, area: Rect) {
        let level = match project.draft() {
            Ok(draft) => draft.level(),
            Err(error) => {
                let message = wording::level_error(error);
                frame.label(area.row(0, 12), &project.name(), HEADING.foreign());
                frame.paragraph(area.row(16, 66), &message, Style::new(ROSE).foreign());
                return frame.announce(&message);
            }
        };
        art::thumbnail(frame, Rect::new(area.x, area.y + 5, 62, 70), level);
        let facts = area.column(70, area.w - 70);
        frame.label(facts.row(8, 12), &project.name(), HEADING.foreign());
        let size = fill!(workshop::SIZE, level.map.width(), level.map.height());
        frame.label(facts.row(28, 12), &size, QUIET);
        frame.label(facts.row(42, 12), &fill!(workshop::BOT_COUNT, level.bots.len()), QUIET);
        if let Some(best) = self.best {
            frame.label(facts.row(56, 12), &fill!(play::BEST, records::time(best)), BODY);
        }
    }
}

/// Opens the text editor, with the caret on the mistake if there is one.
fn edit_text(project: &Project, cx: &mut Context) {
    let (note, line) = match project.draft() {
        Ok(_) => (workshop::TEXT_HELP, 1),
        Err(error) => (wording::level_error(error), error.line as u32),
    };
    let [title, note] = [project.name(), note].map(|text| text.get(cx.language()).to_owned());
    cx.request(Effect::EditText { title, note, text: project.text().to_owned(), line });
}

fn file_name(name: &str) -> String {
    let words: Vec<_> =
        name.split(|c: char| !c.is_alphanumeric()).filter(|w| !w.is_empty()).collect();
    let stem = if words.is_empty() { "level".into() } else { words.join("-").to_lowercase() };
    stem + ".txt"
}

impl Screen<Shared> for Page {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let project = &mut shared.project;
        match event {
            Event::Edited { text, accepted: true } => {
                project.rewrite(text, cx);
                project.set_unfinished(None, cx);
                self.menu.cursor = 0;
            }
            // Stored at every letter, since a phone may close the page without warning.
            Event::Typed(text) => {
                project.set_unfinished((text != project.text()).then_some(text), cx);
                self.menu.cursor = 0;
            }
            Event::Edited { text, .. } if project.unfinished() == Some(text) => {
                cx.tell(workshop::SET_ASIDE);
            }
            _ => {}
        }
        let actions = actions(project);
        let next = match self.menu.handle(event, actions.len(), cx) {
            Some(Choice::Row(row)) => self.act(actions[row].0, project, cx),
            Some(Choice::Back) => Next::BACK,
            _ => Next::Stay,
        };
        self.best = Record::Own(project.place()).best(cx);
        next
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let project = &shared.project;
        match project.level() {
            Some(_) => widgets::page(frame, "bots-level", &workshop::OWN_LEVEL),
            None => widgets::page(frame, "bots-mistake", &workshop::MISTAKE),
        }
        let summary = widgets::window(frame, PAGE.row(-1, 90));
        self.draw_summary(project, frame, summary);
        let rows: Vec<_> = actions(project).into_iter().map(|(_, label)| Row::new(label)).collect();
        self.menu.draw(frame, PAGE.row(93, PAGE.h - 93), &rows);
    }
}
