//! Back Up, Restore and Make Room. While saving fails, it also stands in the way of leaving.

use super::room::MakeRoom;
use crate::menus::Menus;
use crate::screen::{Next, Shared, Ui};
use crate::store::backup;
use crate::words::saving as w;
use codec::ReadError;
use kit::widgets::{self, BODY, Choice, Menu, PAGE, Row};
use kit::words::common;
use kit::{Context, Effect, Environment, Event, Frame, Install, Screen, Text, fill};

const NOTE_HEIGHT: i32 = 120;

#[derive(Clone, Copy)]
enum Action {
    BackUp,
    Restore,
    MakeRoom,
    Leave,
    Back,
}

#[derive(Default)]
pub struct SavedData {
    menu: Menu,
    /// Not under a running match, which would write over what was restored.
    can_restore: bool,
    /// What the player was about to close the page with.
    exit: Option<Effect>,
}

impl SavedData {
    pub fn open() -> Next {
        Next::open(Self { can_restore: true, ..Self::default() })
    }

    pub fn over_match() -> Next {
        Next::open(Self::default())
    }

    /// For [`Effect::Quit`] or [`Effect::Update`] while saving fails.
    pub fn before(exit: Effect) -> Next {
        Next::open(Self { exit: Some(exit), ..Self::default() })
    }

    fn entries(&self) -> Vec<(Text, Action)> {
        let mut entries = vec![(w::BACK_UP, Action::BackUp)];
        entries.extend(self.can_restore.then_some((w::RESTORE, Action::Restore)));
        entries.push((w::MAKE_ROOM, Action::MakeRoom));
        entries.extend(self.exit.as_ref().map(|exit| match exit {
            Effect::Quit => (w::QUIT_ANYWAY, Action::Leave),
            _ => (w::UPDATE_ANYWAY, Action::Leave),
        }));
        entries.push((common::BACK, Action::Back));
        entries
    }

    fn leave(&self, cx: &mut Context) -> Next {
        self.exit.iter().for_each(|exit| cx.request(exit.clone()));
        if self.exit == Some(Effect::Quit) { Next::start(Menus::off()) } else { Next::BACK }
    }
}

fn back_up(ui: &mut Ui) {
    if ui.cx.all_stored().is_empty() {
        // A file with no line would not be known for a backup.
        ui.store.save_profile(ui.cx);
    }
    match backup::write(ui.cx) {
        Some(file) => {
            let name = "tower-battles-backup.txt".into();
            ui.cx.request(Effect::SaveFile { name, bytes: file.into_bytes() });
            ui.tell(w::KEEP_PRIVATE);
        }
        None => ui.refuse(w::TOO_MUCH),
    }
}

fn restore(file: &str, ui: &mut Ui) {
    let why = match backup::restore(file, ui.cx) {
        Ok(()) => {
            let news = if ui.store.merge(ui.cx) { w::RESTORED } else { w::RESTORED_PARTLY };
            if ui.cx.env.storage_problem.is_some() {
                ui.tell(w::RESTORED_UNSAVED);
            }
            return ui.cx.tell_once_saved(news);
        }
        Err(ReadError::NotRecognised) => w::NOT_RECOGNISED,
        Err(ReadError::TooLarge) => w::TOO_LARGE,
        Err(ReadError::Several) => w::SEVERAL,
        Err(ReadError::Newer) => w::NEWER,
        Err(ReadError::CutShort) => w::CUT_SHORT,
        Err(ReadError::Damaged | ReadError::Inconsistent) => w::DAMAGED,
    };
    ui.refuse(why);
}

fn note(env: &Environment) -> Text {
    let (first, second) = match (super::problem(env), env.platform.install) {
        (Some(problem), _) => (problem, w::AT_RISK),
        (None, Install::Apple) => (w::ABOUT, w::SAFARI_EVICTS),
        (None, _) => return w::ABOUT,
    };
    fill!("{0}\n\n{1}", first, second)
}

impl Screen<Shared> for SavedData {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let (ui, entries) = (&mut shared.ui(cx), self.entries());
        if let Event::FileOpened(Ok(file)) = event {
            restore(&file.text, ui);
        }
        let action = match self.menu.handle(event, entries.len(), ui.cx) {
            Some(Choice::Row(row)) => entries[row].1,
            Some(Choice::Back) => Action::Back,
            _ => return Next::Stay,
        };
        match action {
            Action::BackUp => back_up(ui),
            Action::Restore => {
                ui.cx.request(Effect::OpenFile { max_bytes: backup::MAX_BYTES as u32 });
            }
            Action::MakeRoom => return Next::open(MakeRoom::new(ui)),
            Action::Leave => return self.leave(ui.cx),
            Action::Back => return Next::BACK,
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "saved-data", &w::TITLE);
        let note = note(&frame.env);
        let inside = widgets::window(frame, PAGE.row(5, NOTE_HEIGHT));
        let spare = inside.h - frame.paragraph_height(inside.w, &note, BODY);
        frame.paragraph(inside.inset(0, spare.max(0) / 2), &note, BODY.centred());
        let rows: Vec<_> = self.entries().into_iter().map(|(label, _)| Row::new(label)).collect();
        let top = NOTE_HEIGHT + 11;
        self.menu.draw(frame, PAGE.row(top, PAGE.h - top), &rows);
    }
}
