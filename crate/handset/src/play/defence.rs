//! The defence view: building, upgrading and selling. A battle borrows it while the player chooses.

use super::Wish;
use super::bars::{self, Face, Slot, Slots};
use super::inspector::{Inspected, Inspector};
use super::picker::{Picked, Picker, is_roadside};
use super::table::Table;
use super::wave;
use crate::names;
use crate::screen::Ui;
use crate::words::{play as w, refusals};
use kit::words::common;
use kit::{Event, Frame, Key, Text, fill, sound};
use scenery::icons;
use towers::{Cell, Command, Heading, Phase, Side, TowerKind};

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
        if matches!(event, Event::Key(_) | Event::Tap(_) | Event::Activate(_)) {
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
        let on_slot = matches!(*event, Event::Activate(id) if usize::from(id) < buttons.len());
        match (self.tool(), event) {
            (_, Event::Key(Key::LeftSoft)) if in_battle(table) => Some(Wish::Resume),
            (_, Event::Key(Key::LeftSoft)) if table.is_solo() => {
                self.press(Button::Ready, table, ui)
            }
            (_, Event::Key(Key::LeftSoft)) => Some(Wish::Offence),
            (Some(tool), _) if !on_slot => self.pick(tool, event, table, ui),
            (_, Event::Key(Key::RightSoft)) => self.press(buttons[0], table, ui),
            (_, Event::Tap(at)) => {
                self.touch(scenery::cell_at(*at)?, table, ui);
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
        let refund = table.field().tower_at(cell).map(|tower| table.game().refund(tower));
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

    /// Paints over the field and the empty bars.
    pub fn draw(&self, frame: &mut Frame, table: &dyn Table) {
        bars::status(frame, table, Some(Side::Defence));
        if let Some(inspector) = &self.inspector {
            return inspector.draw(frame, table);
        }
        if !in_battle(table) {
            wave::draw(frame, table.game(), self.selected == Button::Ready);
        }
        let buttons = buttons(table);
        let slots: Vec<_> = buttons.iter().map(|&button| slot(button, table)).collect();
        let cursor = self.slots(&buttons);
        cursor.draw(frame, &slots);

        let (left, right) = match (in_battle(table), table.is_solo()) {
            (true, _) => (w::BATTLE, common::BACK),
            (false, true) => (w::READY, common::MENU),
            (false, false) => (w::OFFENCE, common::MENU),
        };
        frame.soft_keys(&left, &if self.picking { common::CANCEL } else { right });
        match self.selected {
            Button::Tool(tool) if self.picking => self.draw_picking(frame, tool, table),
            Button::Tool(Tool::Build(kind)) => describe_tower(frame, table, kind),
            Button::Ready => wave::describe(frame, table.game()),
            button => {
                bars::headline(frame, &slots[cursor.0].label, &Text::EMPTY);
                match button {
                    Button::Menu => bars::hint(frame, &w::MENU_HINT),
                    Button::Tool(Tool::Update) => bars::hint(frame, &w::UPDATE_HINT),
                    Button::Tool(_) => {
                        bars::hint(
                            frame,
                            &fill!(w::SELL_HINT, names::percent(table.game().settings().refund)),
                        );
                    }
                    _ => {}
                }
            }
        }
        if !self.done.is_empty() {
            frame.announce(&self.done);
        }
    }

    fn draw_picking(&self, frame: &mut Frame, tool: Tool, table: &dyn Table) {
        // The keys now move the cursor on the field; the slot stays lit to show the tool.
        frame.description.items.iter_mut().for_each(|item| item.selected = false);
        let (game, cell) = (table.game(), self.picker.cell());
        let tower = cell.and_then(|cell| table.field().tower_at(cell));
        let (allowed, hint) = match (tool, cell, tower) {
            (_, None, _) => (true, w::REGION_HINT),
            (Tool::Build(kind), Some(cell), _) => {
                let free = is_free(table, cell);
                if free {
                    let spot = scenery::cell_area(cell);
                    scenery::range(frame, cell, game.rules().tower(kind, 1).range);
                    scenery::tower(frame, kind, 1, Heading::UP, spot.x, spot.y - 3);
                }
                let allowed = free && affordable(table, kind).is_ok();
                (allowed, if allowed { w::PLACE_HINT } else { Text::EMPTY })
            }
            (_, _, None) => (false, w::PICK_TOWER),
            (_, _, Some(tower)) => {
                scenery::range(
                    frame,
                    tower.cell,
                    game.rules().tower(tower.kind, tower.level).range,
                );
                let sale = fill!(w::SELL_FOR, names::money(game.refund(tower)));
                (true, if tool == Tool::Sell { sale } else { w::PICK_HINT })
            }
        };
        self.picker.draw(frame, table, allowed);
        match tool {
            Tool::Build(kind) if hint.is_empty() => return describe_tower(frame, table, kind),
            Tool::Build(kind) => tower_headline(frame, table, kind),
            _ => {
                let name = cell.map_or(Text::EMPTY, |cell| tower_name(table, cell));
                bars::headline(frame, &if tool == Tool::Sell { w::SELL } else { w::UPDATE }, &name);
            }
        }
        bars::hint(frame, &hint);
    }
}

fn tower_name(table: &dyn Table, cell: Cell) -> Text {
    table
        .field()
        .tower_at(cell)
        .map_or(Text::EMPTY, |tower| names::with_level(names::tower(tower.kind), tower.level))
}

fn slot(button: Button, table: &dyn Table) -> Slot {
    let cramped = table.is_solo() && !in_battle(table);
    match button {
        Button::Menu => Slot::icon(&icons::MENU, common::MENU, 34),
        Button::Back => Slot::icon(&icons::FAST, common::BACK, 56),
        Button::Ready => Slot::icon(&icons::READY, w::READY, 35),
        Button::Tool(Tool::Update) => {
            Slot::icon(&icons::UPGRADE, w::UPDATE, if in_battle(table) { 40 } else { 34 })
        }
        Button::Tool(Tool::Sell) => {
            Slot::icon(&icons::SELL, w::SELL, if cramped { 23 } else { 28 })
        }
        Button::Tool(Tool::Build(kind)) => Slot {
            face: Face::Tower(kind),
            label: names::tower(kind),
            value: names::money(table.game().rules().tower(kind, 1).price),
            width: if cramped { 19 } else { 24 },
            dim: affordable(table, kind).is_err(),
        },
    }
}

fn tower_headline(frame: &mut Frame, table: &dyn Table, kind: TowerKind) {
    let stats = table.game().rules().tower(kind, 1);
    let name = fill!("{0} {1}", names::tower(kind), names::money(stats.price));
    let special = names::tower_facts(stats).get(3).map(|(name, _)| name.clone());
    bars::headline(
        frame,
        &name,
        &names::and(special.unwrap_or_default(), names::reach(stats.reach)),
    );
}

fn describe_tower(frame: &mut Frame, table: &dyn Table, kind: TowerKind) {
    tower_headline(frame, table, kind);
    bars::facts(frame, &names::tower_facts(table.game().rules().tower(kind, 1)));
}
