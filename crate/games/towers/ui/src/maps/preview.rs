//! A map from a link, a file or Surprise Me. Nothing is stored until the player chooses.

use super::editor::Editor;
use super::{choice, shelf, wording};
use crate::screen::{Next, Shared};
use crate::store::{Draft, MapOrigin};
use crate::words::maps as w;
use kit::palette::ROSE;
use kit::widgets::{self, Choice, HEADING, Menu, PAGE, Row, back_button};
use kit::{Context, Event, Frame, Rect, Repeat, Screen, Style, Text};
use towers::{Map, MapError, MapFault, MapPlan};

const PICTURE_PX: i32 = 168;

#[derive(Clone, Copy, PartialEq)]
enum Action {
    Play,
    Keep,
    Another,
}

pub struct Preview {
    menu: Menu,
    /// Its map file.
    text: String,
    /// There is none to show if a line makes no sense.
    plan: Option<MapPlan>,
    map: Result<Map, MapError>,
    is_surprise: bool,
}

impl Preview {
    fn new(text: String) -> Self {
        let (plan, map) = (MapPlan::parse(&text).ok(), Map::parse(&text));
        Self { menu: Menu::default(), text, plan, map, is_surprise: false }
    }

    pub(super) fn surprise(cx: &mut Context) -> Self {
        Self { is_surprise: true, ..Self::new(choice::surprise(cx).plan().to_string()) }
    }

    /// Opens a map file, or a link in any text.
    pub fn read(text: &str, cx: &mut Context) -> Next {
        let why = if Map::is_link(text) {
            match Map::from_link(text) {
                Ok(map) => return Next::open(Self::new(map.plan().to_string())),
                Err(error) => wording::link_error(error),
            }
        } else {
            match MapPlan::parse(text) {
                Err(MapError { fault: MapFault::TooLarge, .. }) => {
                    wording::fault(MapFault::TooLarge)
                }
                _ if Map::is_file(text) => return Next::open(Self::new(text.into())),
                _ => w::NOT_A_MAP,
            }
        };
        cx.refuse(why);
        Next::Stay
    }

    fn actions(&self) -> Vec<(Action, Text)> {
        let mut actions = match self.map {
            Ok(_) => vec![(Action::Play, w::PLAY), (Action::Keep, w::KEEP_AND_EDIT)],
            Err(_) => vec![(Action::Keep, w::KEEP_AND_MEND)],
        };
        actions.extend(self.is_surprise.then_some((Action::Another, w::ANOTHER)));
        actions
    }

    fn keep(&self, cx: &mut Context) -> Next {
        let mut draft = Draft::new(MapPlan::default(), cx);
        draft.read_in(&self.text);
        match draft.twin(cx) {
            Some(twin) => draft = twin,
            None if shelf::has_room(cx) => draft.save(cx),
            None => return Next::Stay,
        }
        Next::Replace(1, Box::new(Editor::new(draft)))
    }
}

impl Screen<Shared> for Preview {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let actions = self.actions();
        let action = match self.menu.handle(event, actions.len(), cx) {
            Some(Choice::Row(row)) => actions[row].0,
            Some(Choice::Back) => return Next::BACK,
            _ => return Next::Stay,
        };
        match (action, &self.map) {
            (Action::Play, Ok(map)) => {
                choice::play(map.clone(), MapOrigin::Visitor, &mut shared.ui(cx))
            }
            (Action::Another, _) => {
                *self = Self { menu: self.menu, ..Self::surprise(cx) };
                Next::Stay
            }
            _ => self.keep(cx),
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let title = if self.is_surprise { w::SURPRISE_ME } else { w::OPENED_MAP };
        widgets::page(frame, "map-preview", &title);
        if let Some(plan) = &self.plan {
            let name = wording::name(plan);
            frame.label(PAGE.row(0, 14), &name, HEADING.centred().foreign());
            frame.announce(&name);
            let picture = Rect::new(36, PAGE.y + 22, PICTURE_PX, PICTURE_PX);
            super::draw_picture(frame, picture, plan);
        }
        let mut below = PAGE.row(PICTURE_PX + 34, Menu::height(3));
        if let Err(error) = self.map {
            let message = wording::error(error);
            frame.paragraph(below.row(0, 44), &message, Style::new(ROSE).shadowed().centred());
            frame.announce(&message);
            below = below.row(48, Menu::height(1));
        }
        let rows: Vec<_> = self.actions().into_iter().map(|(_, label)| Row::new(label)).collect();
        self.menu.draw(frame, below, &rows);
        if self.is_surprise {
            frame.repeats(Repeat::EveryPress);
        }
        back_button(frame);
    }
}
