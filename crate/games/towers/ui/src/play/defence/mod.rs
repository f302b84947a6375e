//! The defence view: building, upgrading and selling. A battle borrows it while the player chooses.

mod picture;

use super::Wish;
use super::bars::Slots;
use super::inspector::{Inspected, Inspector};
use super::picker::{Picked, Picker, is_roadside};
use super::table::Table;
use crate::names;
use crate::screen::Ui;
use crate::words::{play as w, refusals};
use kit::{Event, Key, Text, fill, sound};
use towers::{Cell, Command, Phase, TowerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    Build(TowerKind),
    Update,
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

fn in_battle(table: &dyn Table) -> bool {
    table.game().phase() == Phase::Battle
}

fn buttons(table: &dyn Table) -> Vec<Button> {
    let mut buttons = if in_battle(table) {
        vec![Button::Back, Button::Tool(Tool::Update)]
    } else {
        vec![Button::Menu, Button::Tool(Tool::Update), Button::Tool(Tool::Sell)]
    };
    buttons.extend(TowerKind::ALL.map(|kind| Button::Tool(Tool::Build(kind))));
    if table.is_solo() && !in_battle(table) {
        buttons.push(Button::Ready);
    }
    buttons
}

/// Whether money and spend balance allow a tower, wherever it goes.
fn affordable(table: &dyn Table, kind: TowerKind) -> Result<(), towers::Refusal> {
    let cell = Cell::all().find(|&cell| is_free(table, cell)).unwrap_or(Cell::new(0, 0));
    table.check(Command::Build { kind, cell })
}

fn is_free(table: &dyn Table, cell: Cell) -> bool {
    table.game().map().is_buildable(cell) && table.field().tower_at(cell).is_none()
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
    pub fn take(&mut self, tool: Tool, table: &dyn Table, ui: &mut Ui) -> bool {
        self.selected = Button::Tool(tool);
        let (towers, here) = (table.field().towers(), self.picker.cell());
        let usable = match tool {
            Tool::Build(kind) => {
                self.favourite = kind;
                affordable(table, kind).map_err(names::refusal)
            }
            _ => {
                // Start from a region that has a tower.
                let tower = here.and_then(|cell| table.field().tower_at(cell)).or(towers.last());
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
    pub fn touch(&mut self, cell: Cell, table: &dyn Table, ui: &mut Ui) -> bool {
        let tool = match self.selected {
            _ if table.field().tower_at(cell).is_some() => Tool::Update,
            Button::Tool(Tool::Build(kind)) => Tool::Build(kind),
            _ => Tool::Build(self.favourite),
        };
        let taken = self.take(tool, table, ui);
        self.picker.point_at(cell);
        taken
    }

    pub fn handle(&mut self, event: &Event, table: &mut dyn Table, ui: &mut Ui) -> Option<Wish> {
        if matches!(event, Event::Key(_) | Event::Tap(..) | Event::Activate(..)) {
            self.done = Text::EMPTY;
        }
        if let Some(inspector) = &mut self.inspector {
            let outcome = inspector.handle(event, table, ui)?;
            self.inspector = None;
            if let (Inspected::Upgraded, Some(cell)) = (outcome, self.picker.cell()) {
                self.done = fill!(w::UPGRADED, tower_name(table, cell));
                return in_battle(table).then_some(Wish::Resume);
            }
            return None;
        }
        let buttons = buttons(table);
        let on_slot = matches!(*event, Event::Activate(id, _) if usize::from(id) < buttons.len());
        match (self.tool(), event) {
            (_, Event::Key(Key::LeftSoft)) if in_battle(table) => Some(Wish::Resume),
            (_, Event::Key(Key::LeftSoft)) if table.is_solo() => {
                self.press(Button::Ready, table, ui)
            }
            (_, Event::Key(Key::LeftSoft)) => Some(Wish::Offence),
            (Some(tool), _) if !on_slot => self.pick(tool, event, table, ui),
            (_, Event::Key(Key::RightSoft)) => self.press(buttons[0], table, ui),
            (_, Event::Tap(at, _)) => {
                self.touch(towers_art::cell_at(*at)?, table, ui);
                None
            }
            _ => {
                let mut slots = self.slots(&buttons);
                let chosen = slots.handle(event, buttons.len(), ui.cx);
                self.selected = buttons[slots.0];
                self.press(buttons[chosen?], table, ui)
            }
        }
    }

    fn slots(&self, buttons: &[Button]) -> Slots {
        Slots(buttons.iter().position(|&button| button == self.selected).unwrap_or(0))
    }

    fn press(&mut self, button: Button, table: &mut dyn Table, ui: &mut Ui) -> Option<Wish> {
        self.picking = false;
        match button {
            Button::Menu => return Some(Wish::Menu),
            Button::Back => return Some(Wish::Resume),
            Button::Tool(tool) => self.take(tool, table, ui),
            Button::Ready => table.order(Command::Ready, ui),
        };
        None
    }

    fn pick(
        &mut self,
        tool: Tool,
        event: &Event,
        table: &mut dyn Table,
        ui: &mut Ui,
    ) -> Option<Wish> {
        let suits = |cell| match tool {
            Tool::Build(_) => is_free(table, cell) && is_roadside(table.game().map(), cell),
            _ => table.field().tower_at(cell).is_some(),
        };
        let Picked::Cell(cell) = self.picker.handle(event, &suits, ui.cx)? else {
            self.picking = false;
            ui.cx.play(sound::BACK);
            return (in_battle(table) && tool == Tool::Update).then_some(Wish::Resume);
        };
        let refund =
            table.field().tower_at(cell).map(|tower| table.game().refund(table.seat(), tower));
        match (tool, refund) {
            (Tool::Build(kind), _) => {
                table.order(Command::Build { kind, cell }, ui).then_some(())?;
                self.done = fill!(w::BUILT, names::tower(kind));
                return in_battle(table).then_some(Wish::Resume);
            }
            (_, None) => ui.refuse(refusals::NO_TOWER),
            (Tool::Update, _) => self.inspector = Some(Inspector::new(cell)),
            (Tool::Sell, Some(refund)) => {
                table.order(Command::Sell { cell }, ui).then_some(())?;
                self.done = fill!(w::SOLD, names::money(refund));
            }
        }
        None
    }
}

fn tower_name(table: &dyn Table, cell: Cell) -> Text {
    table
        .field()
        .tower_at(cell)
        .map_or(Text::EMPTY, |tower| names::with_level(names::tower(tower.kind), tower.level))
}
