//! One level's page: its picture or its mistake, and all that can be done with it.

use bots::{Level, Problem};
use kit::palette::ROSE;
use kit::widgets::{self, BODY, Choice, HEADING, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Rect, Style, Text, fill, font};

use super::Project;
use super::editor::Editor;
use super::prompts::{Conflict, Delete, Rename};
use super::typing::Typing;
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
        (project.typing().is_some(), Action::ResumeTyping, workshop::RESUME_TYPING),
        (valid, Action::Play, menus::PLAY),
        (valid, Action::Edit, play::EDIT),
        (project.typing().is_none(), Action::EditText, workshop::EDIT_TEXT),
        (project.can_undo(), Action::Undo, workshop::UNDO),
        (valid, Action::Rename, workshop::RENAME),
        (valid, Action::Share, workshop::SHARE),
        (true, Action::Save, workshop::SAVE_FILE),
        (project.typing().is_some(), Action::DropTyping, workshop::DROP_TYPING),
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
                if let Some(typing) = project.typing().map(|typing| typing.rebased(project.text()))
                {
                    edit_text(&Project::new(project.place(), &typing.text), cx);
                    project.set_typing(Some(typing), cx);
                }
            }
            (Action::DropTyping, _) => {
                project.set_typing(None, cx);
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
}

pub fn draw_summary(project: &Project, best: Option<u32>, frame: &mut Frame, area: Rect) {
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
    if let Some(best) = best {
        frame.label(facts.row(56, 12), &fill!(play::BEST, records::time(best)), BODY);
    }
}

fn note_typing(text: &str, project: &mut Project, cx: &mut Context) {
    let base = project.typing().and_then(|typing| typing.base.clone());
    let is_work = text != project.text() && !text.trim().is_empty();
    project.set_typing(is_work.then(|| Typing { text: text.into(), base }), cx);
}

/// Makes typed text the level, unless that would lose something. Returns a question to ask first.
fn finish_typing(text: &str, project: &mut Project, cx: &mut Context) -> Option<Conflict> {
    note_typing(text, project, cx);
    let parsed = text.parse::<Level>();
    let lacks_map = parsed.as_ref().is_err_and(|error| error.problem == Problem::NoMap);
    if text.trim().is_empty() || lacks_map && project.level().is_some() {
        cx.refuse(workshop::NO_MAP_TYPED);
    } else if project.typing().is_some_and(|typing| typing.base.is_some()) {
        return Some(Conflict::default());
    } else {
        project.set_typing(None, cx);
        project.rewrite(text, cx);
        if parsed.is_ok_and(|level| !font::compose(&level.name).chars().all(font::has_glyph)) {
            cx.tell(common::NO_GLYPH);
        }
    }
    None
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
    let words = codec::letters::words(name);
    let stem =
        if words.is_empty() { "level".into() } else { codec::letters::lowercase(&words.join("-")) };
    stem + ".txt"
}

impl Screen<Shared> for Page {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let project = &mut shared.project;
        match event {
            Event::Typed(text) => {
                note_typing(text, project, cx);
                self.menu.cursor = 0;
            }
            Event::Edited { text, accepted: true } => {
                self.menu.cursor = 0;
                if let Some(question) = finish_typing(text, project, cx) {
                    return Next::open(question);
                }
            }
            Event::Edited { .. } if project.typing().is_some() => cx.tell(workshop::SET_ASIDE),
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
        draw_summary(project, self.best, frame, summary);
        let rows: Vec<_> = actions(project).into_iter().map(|(_, label)| Row::new(label)).collect();
        self.menu.draw(frame, PAGE.row(93, PAGE.h - 93), &rows);
        widgets::back_button(frame);
    }
}
