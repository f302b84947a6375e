//! The defence view: building, upgrading and selling. A battle borrows it while the player chooses.

mod picture;
mod pointer;

use super::Intent;
use super::bars::Slots;
use super::inspector::{self, Inspected, Inspector};
use super::picker::{self, Picked, Picker, is_roadside};
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::{play as w, refusals};
use kit::{Event, Key, Rect, Text, fill, sound};
use pointer::Pointing;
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
    Tool(Tool),
    /// On to the offence view, the wave or the paused battle.
    Onward,
    Undo,
}

pub struct Defence {
    selected: Button,
    /// The selected tool is in use, and the cursor is on the field.
    picking: bool,
    picker: Picker,
    pointing: Pointing,
    /// The tutorial's green square.
    pub marked: Option<Cell>,
    inspector: Option<Inspector>,
    /// What a tap on a free cell offers to build.
    favourite: TowerKind,
    /// Spoken until the next key.
    pub done: Text,
}

impl Default for Defence {
    fn default() -> Self {
        let favourite = TowerKind::ALL[0];
        Self {
            selected: Button::Tool(Tool::Build(favourite)),
            picking: false,
            picker: Picker::default(),
            pointing: Pointing::Nowhere,
            marked: None,
            inspector: None,
            favourite,
            done: Text::EMPTY,
        }
    }
}

fn in_battle(session: &dyn MatchSession) -> bool {
    session.game().phase() == Phase::Battle
}

fn allowed_towers(session: &dyn MatchSession) -> impl Iterator<Item = TowerKind> {
    TowerKind::ALL.into_iter().filter(|&kind| session.game().may_build(session.seat(), kind))
}

/// In the order in which Left and Right visit them. A button's id is its index.
fn buttons(session: &dyn MatchSession) -> Vec<Button> {
    let mut buttons = vec![Button::Menu, Button::Tool(Tool::Upgrade), Button::Tool(Tool::Sell)];
    buttons.extend(allowed_towers(session).map(|kind| Button::Tool(Tool::Build(kind))));
    buttons.extend([Button::Onward, Button::Undo]);
    if in_battle(session) {
        buttons.retain(|button| {
            !matches!(button, Button::Menu | Button::Tool(Tool::Sell) | Button::Undo)
        });
    }
    buttons
}

/// Building on any free cell, to ask whether money and spend balance allow it.
fn build_anywhere(session: &dyn MatchSession, kind: TowerKind) -> Command {
    let cell = Cell::all().find(|&cell| is_free(session, cell)).unwrap_or(Cell::new(0, 0));
    Command::Build { kind, cell }
}

fn is_free(session: &dyn MatchSession, cell: Cell) -> bool {
    session.game().map().is_buildable(cell) && session.field().tower_at(cell).is_none()
}

impl Defence {
    /// Back to the tower list.
    pub fn reset(&mut self, session: &dyn MatchSession) {
        let favourite = allowed_towers(session).min_by_key(|&kind| kind != self.favourite);
        *self = Self {
            selected: Button::Tool(favourite.map_or(Tool::Upgrade, Tool::Build)),
            picker: self.picker,
            favourite: favourite.unwrap_or(self.favourite),
            ..Self::default()
        };
    }

    pub fn close_window(&mut self) {
        self.inspector = None;
    }

    fn tool(&self) -> Option<Tool> {
        match self.selected {
            Button::Tool(tool) if self.picking => Some(tool),
            _ => None,
        }
    }

    pub fn cursor_area(&self) -> Option<Rect> {
        self.picker.area().filter(|_| self.picking)
    }

    /// The player is dragging or inspecting a tower, and needs to see the field.
    pub fn is_engrossed(&self) -> bool {
        self.inspector.is_some() || matches!(self.pointing, Pointing::Dragging(_))
    }

    /// Takes up a tool, or says why it is of no use now.
    pub fn take(&mut self, tool: Tool, session: &dyn MatchSession, ui: &mut Ui) -> bool {
        self.selected = Button::Tool(tool);
        let (towers, here) = (session.field().towers(), self.picker.cell());
        let usable = match tool {
            Tool::Build(kind) => {
                self.favourite = kind;
                session.check(build_anywhere(session, kind)).map_err(names::refusal)
            }
            _ => {
                // Start from a region that has a tower.
                let tower = here.and_then(|cell| session.field().tower_at(cell)).or(towers.last());
                tower.map(|tower| self.picker.point_at(tower.cell)).ok_or(refusals::NO_TOWERS)
            }
        };
        self.picker.begin(ui.cx.env.source.points());
        self.picking = usable.is_ok();
        match usable {
            Ok(()) => ui.cx.play(sound::CHOOSE),
            Err(why) => ui.refuse(why),
        }
        self.picking
    }

    /// A tap on the field opens a tower's controls, or offers to build on the cell.
    pub fn touch(&mut self, cell: Cell, session: &dyn MatchSession, ui: &mut Ui) -> bool {
        if session.field().tower_at(cell).is_some() {
            self.picker.begin(true);
            self.inspector = Some(Inspector::new(cell));
            ui.cx.play(sound::CHOOSE);
            return true;
        }
        let kind =
            if let Button::Tool(Tool::Build(kind)) = self.selected { kind } else { self.favourite };
        let taken = self.take(Tool::Build(kind), session, ui);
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
            (self.done, self.pointing) = (Text::EMPTY, Pointing::Nowhere);
        }
        let tapped = match *event {
            Event::Tap(at, _) => towers_art::cell_at(at),
            Event::Activate(picker::CURSOR, source) if source.points() => self.picker.cell(),
            _ => None,
        };
        if let Some(cell) = tapped.filter(|&cell| session.field().tower_at(cell).is_some())
            && self.tool() != Some(Tool::Sell)
        {
            self.touch(cell, session, ui);
            return None;
        }
        if let Some(inspector) = &mut self.inspector {
            let outcome = inspector.handle(event, session, ui)?;
            self.inspector = None;
            match outcome {
                Inspected::Changed(news) => self.done = news,
                Inspected::Closed if self.picker.is_by_pointer() => {}
                Inspected::Closed => return None,
            }
            return in_battle(session).then_some(Intent::Resume);
        }
        let buttons = buttons(session);
        let on_slot = matches!(*event, Event::Activate(id, _) if usize::from(id) < buttons.len());
        match (self.tool(), event) {
            (_, Event::Gesture(gesture)) => self.follow(gesture, session, ui),
            (_, Event::Key(Key::LeftSoft)) => onward(session, ui),
            (_, Event::Key(Key::Digit(digit))) => {
                let kind =
                    allowed_towers(session).find(|kind| kind.index() + 1 == usize::from(*digit))?;
                let here = self.picker.cell().filter(|_| self.picking);
                self.take(Tool::Build(kind), session, ui);
                self.picker.point_at(here?);
                None
            }
            (Some(tool), _) if !on_slot => self.pick(tool, event, session, ui),
            (_, Event::Key(Key::RightSoft)) if in_battle(session) => Some(Intent::Resume),
            (_, Event::Key(Key::RightSoft)) => Some(Intent::Menu),
            (_, Event::Tap(..)) => {
                self.touch(tapped?, session, ui);
                None
            }
            _ => {
                let mut slots =
                    Slots(buttons.iter().position(|&it| it == self.selected).unwrap_or(0));
                let chosen = slots.handle(event, buttons.len(), ui.cx);
                // A finger needs no cursor on the other buttons, so its tower stays chosen.
                if !event.source()?.points() {
                    (self.selected, self.picking) = (buttons[slots.0], false);
                }
                match buttons[chosen?] {
                    Button::Menu => Some(Intent::Menu),
                    Button::Undo => Some(Intent::Undo),
                    Button::Onward => onward(session, ui),
                    Button::Tool(tool) => {
                        self.take(tool, session, ui);
                        None
                    }
                }
            }
        }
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
        match tool {
            Tool::Build(kind) => return self.build(kind, cell, session, ui),
            _ if session.field().tower_at(cell).is_none() => ui.refuse(refusals::NO_TOWER),
            Tool::Upgrade => self.inspector = Some(Inspector::new(cell)),
            Tool::Sell => {
                self.done = inspector::sell(cell, session, ui)?;
                self.picker.lift();
            }
        }
        None
    }

    fn build(
        &mut self,
        kind: TowerKind,
        cell: Cell,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        self.picker.lift();
        session.order(Command::Build { kind, cell }, ui).then_some(())?;
        self.done = fill!(w::BUILT, names::tower(kind));
        in_battle(session).then_some(Intent::Resume)
    }
}

fn onward(session: &mut dyn MatchSession, ui: &mut Ui) -> Option<Intent> {
    match (in_battle(session), session.is_solo()) {
        (true, _) => Some(Intent::Resume),
        (false, false) => Some(Intent::Offence),
        (false, true) => {
            session.order(Command::Ready, ui);
            None
        }
    }
}
