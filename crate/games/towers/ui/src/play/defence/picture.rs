//! How the defence view looks.

use super::{Button, Defence, Tool, affordable, buttons, in_battle, is_free, tower_name};
use crate::names;
use crate::play::bars::{self, Face, Slot};
use crate::play::session::MatchSession;
use crate::play::wave;
use crate::words::play as w;
use kit::words::common;
use kit::{Frame, Text, fill};
use towers::{Heading, Side, TowerKind};
use towers_art::icons;

impl Defence {
    /// Paints over the field and the empty bars.
    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        bars::status(frame, session, Some(Side::Defence));
        if let Some(inspector) = &self.inspector {
            return inspector.draw(frame, session);
        }
        if !in_battle(session) {
            wave::draw(frame, session.game(), self.selected == Button::Ready);
        }
        let buttons = buttons(session);
        let slots: Vec<_> = buttons.iter().map(|&button| slot(button, session)).collect();
        let cursor = self.slots(&buttons);
        cursor.draw(frame, &slots);

        let (left, right) = match (in_battle(session), session.is_solo()) {
            (true, _) => (w::BATTLE, common::BACK),
            (false, true) => (w::READY, common::MENU),
            (false, false) => (w::OFFENCE, common::MENU),
        };
        frame.soft_keys(&left, &if self.picking { common::CANCEL } else { right });
        match self.selected {
            Button::Tool(tool) if self.picking => self.draw_picking(frame, tool, session),
            Button::Tool(Tool::Build(kind)) => describe_tower(frame, session, kind),
            Button::Ready => wave::describe(frame, session.game()),
            button => {
                bars::headline(frame, &slots[cursor.0].label, &Text::EMPTY);
                match button {
                    Button::Menu => bars::hint(frame, &w::MENU_HINT),
                    Button::Tool(Tool::Upgrade) => bars::hint(frame, &w::UPGRADE_HINT),
                    Button::Tool(_) => {
                        bars::hint(
                            frame,
                            &fill!(w::SELL_HINT, names::percent(session.game().settings().refund)),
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

    fn draw_picking(&self, frame: &mut Frame, tool: Tool, session: &dyn MatchSession) {
        // The keys now move the cursor on the field; the slot stays lit to show the tool.
        frame.description.items.iter_mut().for_each(|item| item.selected = false);
        let (game, cell) = (session.game(), self.picker.cell());
        let tower = cell.and_then(|cell| session.field().tower_at(cell));
        let (allowed, hint) = match (tool, cell, tower) {
            (_, None, _) => (true, w::REGION_HINT),
            (Tool::Build(kind), Some(cell), _) => {
                let free = is_free(session, cell);
                if free {
                    let spot = towers_art::cell_area(cell);
                    towers_art::range(frame, cell, game.rules().tower(kind, 1).range);
                    towers_art::tower(frame, kind, 1, Heading::UP, spot.x, spot.y - 3);
                }
                let allowed = free && affordable(session, kind).is_ok();
                (allowed, if allowed { w::PLACE_HINT } else { Text::EMPTY })
            }
            (_, _, None) => (false, w::PICK_TOWER),
            (_, _, Some(tower)) => {
                towers_art::range(
                    frame,
                    tower.cell,
                    game.rules().tower(tower.kind, tower.level).range,
                );
                let sale = fill!(w::SELL_FOR, names::money(game.refund(session.seat(), tower)));
                (true, if tool == Tool::Sell { sale } else { w::PICK_HINT })
            }
        };
        self.picker.draw(frame, session, allowed);
        match tool {
            Tool::Build(kind) if hint.is_empty() => return describe_tower(frame, session, kind),
            Tool::Build(kind) => tower_headline(frame, session, kind),
            _ => {
                let name = cell.map_or(Text::EMPTY, |cell| tower_name(session, cell));
                bars::headline(
                    frame,
                    &if tool == Tool::Sell { w::SELL } else { w::UPGRADE },
                    &name,
                );
            }
        }
        bars::hint(frame, &hint);
    }
}

fn slot(button: Button, session: &dyn MatchSession) -> Slot {
    let cramped = session.is_solo() && !in_battle(session);
    match button {
        Button::Menu => Slot::icon(&icons::MENU, common::MENU, 32),
        Button::Back => Slot::icon(&icons::FAST, common::BACK, 56),
        Button::Ready => Slot::icon(&icons::READY, w::READY, 35),
        Button::Tool(Tool::Upgrade) => {
            Slot::icon(&icons::UPGRADE, w::UPGRADE, if in_battle(session) { 40 } else { 36 })
        }
        Button::Tool(Tool::Sell) => {
            Slot::icon(&icons::SELL, w::SELL, if cramped { 23 } else { 28 })
        }
        Button::Tool(Tool::Build(kind)) => Slot {
            face: Face::Tower(kind),
            label: names::tower(kind),
            value: names::money(session.game().rules().tower(kind, 1).price),
            width: if cramped { 114 } else { 144 } / TowerKind::COUNT as i32,
            dim: affordable(session, kind).is_err(),
            repeat: kit::Repeat::Never,
        },
    }
}

fn tower_headline(frame: &mut Frame, session: &dyn MatchSession, kind: TowerKind) {
    let stats = session.game().rules().tower(kind, 1);
    let name = fill!("{0} {1}", names::tower(kind), names::money(stats.price));
    let special = names::tower_facts(stats).get(3).map(|(name, _)| name.clone());
    bars::headline(
        frame,
        &name,
        &names::and(special.unwrap_or_default(), names::reach(stats.reach)),
    );
}

fn describe_tower(frame: &mut Frame, session: &dyn MatchSession, kind: TowerKind) {
    tower_headline(frame, session, kind);
    bars::facts(frame, &names::tower_facts(session.game().rules().tower(kind, 1)));
}
