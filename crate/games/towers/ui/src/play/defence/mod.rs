//! The defence view: building, upgrading and selling. A battle borrows it while the player chooses.

mod picture;

use super::Intent;
use super::bars::Slots;
use super::inspector::{Inspected, Inspector};
use super::picker::{Picked, Picker, is_roadside};
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::{play as w, refusals};
use kit::{Event, Key, Text, fill, sound};
use towers::{Cell, Command, Phase, TowerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Build(TowerKind),
    Upgrade,
    Sell,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Menu,
    /// Back to the battle.
    Back,
    Tool(Tool),
    Ready,
}

pub struct Defence {
    selected: Button,
    /// The selected tool is in use, and the cursor is on the field.
    picking: bool,
    picker: Picker,
    inspector: Option<Inspector>,
    /// What a tap on a free cell offers to build.
    favourite: TowerKind,
    /// Spoken until the next key.
    done: Text,
}

impl Default for Defence {
    fn default() -> Self {
        let favourite = TowerKind::ALL[0];
        let selected = Button::Tool(Tool::Build(favourite));
        Self {
            selected,
            picking: false,
            picker: Picker::default(),
            inspector: None,
            favourite,
            done: Text::EMPTY,
        }
    }
}

fn in_battle(session: &dyn MatchSession) -> bool {
    session.game().phase() == Phase::Battle
}

fn buttons(session: &dyn MatchSession) -> Vec<Button> {
    let mut buttons = if in_battle(session) {
        vec![Button::Back, Button::Tool(Tool::Upgrade)]
    } else {
        vec![Button::Menu, Button::Tool(Tool::Upgrade), Button::Tool(Tool::Sell)]
    };
    buttons.extend(TowerKind::ALL.map(|kind| Button::Tool(Tool::Build(kind))));
    if session.is_solo() && !in_battle(session) {
        buttons.push(Button::Ready);
    }
    buttons
}

/// Whether money and spend balance allow a tower, wherever it goes.
fn affordable(session: &dyn MatchSession, kind: TowerKind) -> Result<(), towers::Refusal> {
    let cell = Cell::all().find(|&cell| is_free(session, cell)).unwrap_or(Cell::new(0, 0));
    session.check(Command::Build { kind, cell })
}

fn is_free(session: &dyn MatchSession, cell: Cell) -> bool {
    session.game().map().is_buildable(cell) && session.field().tower_at(cell).is_none()
}

impl Defence {
    /// Back to the tower list.
    pub fn reset(&mut self) {
        *self = Self { picker: self.picker, favourite: self.favourite, ..Self::default() };
        self.selected = Button::Tool(Tool::Build(self.favourite));
    }

    pub fn tool(&self) -> Option<Tool> {
        match self.selected {
            Button::Tool(tool) if self.picking => Some(tool),
            _ => None,
        }
    }

    pub fn cursor(&self) -> Option<Cell> {
        self.picker.cell().filter(|_| self.picking)
    }

    /// Takes up a tool, or says why it is of no use now.
    pub fn take(&mut self, tool: Tool, session: &dyn MatchSession, ui: &mut Ui) -> bool {
        self.selected = Button::Tool(tool);
        let (towers, here) = (session.field().towers(), self.picker.cell());
        let usable = match tool {
            Tool::Build(kind) => {
                self.favourite = kind;
                affordable(session, kind).map_err(names::refusal)
            }
            _ => {
                // Start from a region that has a tower.
                let tower = here.and_then(|cell| session.field().tower_at(cell)).or(towers.last());
                tower.map(|tower| self.picker.point_at(tower.cell)).ok_or(refusals::NO_TOWERS)
            }
        };
        self.picker.leave_region();
        self.picking = usable.is_ok();
        match usable {
            Ok(()) => ui.cx.play(sound::CHOOSE),
            Err(why) => ui.refuse(why),
        }
        self.picking
    }

    /// A tap on the field with no tool in use offers what suits the cell.
    pub fn touch(&mut self, cell: Cell, session: &dyn MatchSession, ui: &mut Ui) -> bool {
        let tool = match self.selected {
            _ if session.field().tower_at(cell).is_some() => Tool::Upgrade,
            Button::Tool(Tool::Build(kind)) => Tool::Build(kind),
            _ => Tool::Build(self.favourite),
        };
        let taken = self.take(tool, session, ui);
        self.picker.point_at(cell);
        taken
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        if matches!(event, Event::Key(_) | Event::Tap(..) | Event::Activate(..)) {
            self.done = Text::EMPTY;
        }
        if let Some(inspector) = &mut self.inspector {
            let outcome = inspector.handle(event, session, ui)?;
            self.inspector = None;
            if let (Inspected::Upgraded, Some(cell)) = (outcome, self.picker.cell()) {
                self.done = fill!(w::UPGRADED, tower_name(session, cell));
                return in_battle(session).then_some(Intent::Resume);
            }
            return None;
        }
        let buttons = buttons(session);
        let on_slot = matches!(*event, Event::Activate(id, _) if usize::from(id) < buttons.len());
        match (self.tool(), event) {
            (_, Event::Key(Key::LeftSoft)) if in_battle(session) => Some(Intent::Resume),
            (_, Event::Key(Key::LeftSoft)) if session.is_solo() => {
                self.press(Button::Ready, session, ui)
            }
            (_, Event::Key(Key::LeftSoft)) => Some(Intent::Offence),
            (Some(tool), _) if !on_slot => self.pick(tool, event, session, ui),
            (_, Event::Key(Key::RightSoft)) => self.press(buttons[0], session, ui),
            (_, Event::Tap(at, _)) => {
                self.touch(towers_art::cell_at(*at)?, session, ui);
                None
            }
            _ => {
                let mut slots = self.slots(&buttons);
                let chosen = slots.handle(event, buttons.len(), ui.cx);
                self.selected = buttons[slots.0];
                self.press(buttons[chosen?], session, ui)
            }
        }
    }

    fn slots(&self, buttons: &[Button]) -> Slots {
        Slots(buttons.iter().position(|&button| button == self.selected).unwrap_or(0))
    }

    fn press(
        &mut self,
        button: Button,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        self.picking = false;
        match button {
            Button::Menu => return Some(Intent::Menu),
            Button::Back => return Some(Intent::Resume),
            Button::Tool(tool) => self.take(tool, session, ui),
            Button::Ready => session.order(Command::Ready, ui),
        };
        None
    }

    fn pick(
        &mut self,
        tool: Tool,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        let suits = |cell| match tool {
            Tool::Build(_) => is_free(session, cell) && is_roadside(session.game().map(), cell),
            _ => session.field().tower_at(cell).is_some(),
        };
        let Picked::Cell(cell) = self.picker.handle(event, &suits, ui.cx)? else {
            self.picking = false;
            ui.cx.play(sound::BACK);
            return (in_battle(session) && tool == Tool::Upgrade).then_some(Intent::Resume);
        };
        let refund = session
            .field()
            .tower_at(cell)
            .map(|tower| session.game().refund(session.seat(), tower));
        match (tool, refund) {
            (Tool::Build(kind), _) => {
                session.order(Command::Build { kind, cell }, ui).then_some(())?;
                self.done = fill!(w::BUILT, names::tower(kind));
                return in_battle(session).then_some(Intent::Resume);
            }
            (_, None) => ui.refuse(refusals::NO_TOWER),
            (Tool::Upgrade, _) => self.inspector = Some(Inspector::new(cell)),
            (Tool::Sell, Some(refund)) => {
                session.order(Command::Sell { cell }, ui).then_some(())?;
                self.done = fill!(w::SOLD, names::money(refund));
            }
        }
        None
    }
}

fn tower_name(session: &dyn MatchSession, cell: Cell) -> Text {
    session
        .field()
        .tower_at(cell)
        .map_or(Text::EMPTY, |tower| names::with_level(names::tower(tower.kind), tower.level))
}
