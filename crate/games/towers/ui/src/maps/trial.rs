//! Trying a map from the editor. The match leaves the one under Continue alone, and leads back.

use super::editor::Editor;
use super::{Shelf, choice, wording};
use crate::challenge::{Challenge, Kind};
use crate::local::Local;
use crate::names;
use crate::screen::{Next, Shared, Ui};
use crate::store::Draft;
use crate::words::{maps as w, menus};
use kit::widgets::{self, Choice, Menu, Row, back_button};
use kit::{Context, Event, Frame, Screen, Text};
use serde::{Deserialize, Serialize};
use towers::replay::Against;
use towers::{Difficulty, Map, Match, Mode};

const NOTE: codec::Format<Trial> = codec::Format::new("trial", &[codec::decode]);

#[derive(Clone, Serialize, Deserialize)]
struct Trial {
    /// The id of the draft that is being tried.
    draft: u64,
    map: Map,
    level: Difficulty,
    is_solo: bool,
}

pub fn revive(note: &str) -> Option<Box<dyn Challenge>> {
    Some(Box::new(NOTE.read(note).ok()?))
}

impl Challenge for Trial {
    fn kind(&self) -> Kind {
        Kind::MapTrial
    }

    fn note(&self) -> String {
        NOTE.write(self)
    }

    fn title(&self) -> Text {
        wording::short_name(self.map.plan(), 150)
    }

    fn finish(&mut self, _: &Match, _: &mut Ui) -> Next {
        Next::Stay
    }

    fn again(&self, ui: &mut Ui) -> Next {
        let (mode, against) = match self.is_solo {
            true => (Mode::Solo(self.level), Against::Waves),
            false => (Mode::Duel, Against::Computer(self.level)),
        };
        let setup = choice::setup_on(Some(self.map.clone()), mode, ui);
        Local::challenge(setup, against, Box::new(self.clone()), ui)
    }

    fn way_out(&self) -> Text {
        w::EDITOR
    }

    fn leave(&self, ui: &mut Ui) -> Next {
        let mut screens: Vec<Box<dyn Screen<Shared>>> = vec![Box::<Shelf>::default()];
        if let Some(draft) = Draft::load(self.draft, ui.cx) {
            screens.push(Box::new(Editor::new(draft)));
        }
        Next::Jump(screens)
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Start { is_solo: bool },
    Level,
    Continue,
}

pub(super) struct TrialMenu {
    menu: Menu,
    trial: Trial,
    /// A trial of this very map was saved for later.
    can_continue: bool,
}

impl TrialMenu {
    pub fn new(draft: u64, map: Map) -> Self {
        let trial = Trial { draft, map, level: Difficulty::Easy, is_solo: true };
        Self { menu: Menu::default(), trial, can_continue: false }
    }

    fn entries(&self) -> (Vec<Action>, Vec<Row>) {
        let always = [
            (Action::Start { is_solo: true }, Row::new(menus::SINGLE_PLAYER)),
            (Action::Start { is_solo: false }, Row::new(menus::VERSUS_COMPUTER)),
            (Action::Level, Row::adjustable(w::LEVEL, names::difficulty(self.trial.level))),
        ];
        let resume = self.can_continue.then(|| (Action::Continue, Row::new(menus::CONTINUE_MATCH)));
        resume.into_iter().chain(always).unzip()
    }
}

impl Screen<Shared> for TrialMenu {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if *event == Event::Shown {
            let saved = ui.store.challenge(Kind::MapTrial, ui.cx);
            self.can_continue =
                saved.is_some_and(|it| it.saved.own_map.as_ref() == Some(&self.trial.map));
        }
        let (actions, _) = self.entries();
        let (action, by) = match self.menu.handle(event, actions.len(), ui.cx) {
            Some(Choice::Row(row)) => (actions[row], 1),
            Some(Choice::Adjust(_, by)) => (Action::Level, by),
            Some(Choice::Back) => return Next::BACK,
            None => return Next::Stay,
        };
        match action {
            Action::Start { is_solo } => Trial { is_solo, ..self.trial.clone() }.again(ui),
            Action::Continue => Local::resume_challenge(Kind::MapTrial, ui),
            Action::Level => {
                let index =
                    (self.trial.level.index() as i32 + by).rem_euclid(Difficulty::COUNT as i32);
                self.trial.level = Difficulty::ALL[index as usize];
                Next::Stay
            }
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let (_, rows) = self.entries();
        let list = widgets::dialog(frame, "map-try", &w::TRY_TITLE, Menu::height(rows.len()));
        self.menu.draw(frame, list, &rows);
        back_button(frame);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
