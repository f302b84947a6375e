//! How the defence view looks.

use super::pointer::Pointing;
use super::{Button, Defence, Tool, build_anywhere, buttons, in_battle, is_free};
use crate::names;
use crate::play::bars::{self, Face, LOWER, Slot, UPPER};
use crate::play::session::MatchSession;
use crate::play::{cards, facts, scout, wave};
use crate::words::{planning, play as w};
use kit::widgets::BODY;
use kit::words::common;
use kit::{Frame, ItemId, Rect, Source, Text, fill};
use towers::{Cell, Heading, Side, TowerKind, TowerStats};
use towers_art::icons;

const PANEL: Rect = UPPER.column(98, 112);
/// The towers' buttons share this.
const TOWERS_WIDTH: i32 = 192;

impl Defence {
    /// Paints over the field and the empty bars.
    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if let Some(inspector) = &self.inspector {
            return inspector.draw(frame, session);
        }
        let cursor = self.picker.cell().filter(|_| self.picking);
        let explained =
            if let Pointing::OverButton(button) = self.pointing { button } else { self.selected };
        if !in_battle(session) {
            // A finger cannot rest on Ready to see the wave's routes.
            let is_idle = frame.env.source == Source::Finger && cursor.is_none();
            wave::draw(frame, session.game(), explained == Button::Onward || is_idle);
            scout::draw_gold_worth(frame, session, None);
            cards::draw_on_fortress(frame, session, session.seat());
        }
        let has_keyboard =
            frame.env.source == Source::Mouse || matches!(self.pointing, Pointing::OverButton(_));
        for (id, button) in buttons(session).into_iter().enumerate() {
            let area = area(button, session);
            slot(button, session).draw(frame, id as ItemId, area, button == self.selected);
            if let (Button::Tool(Tool::Build(kind)), true) = (button, has_keyboard) {
                bars::corner(frame, area, &(kind.index() + 1).into());
            }
        }
        let (left, right) = match in_battle(session) {
            true => (w::BATTLE, common::BACK),
            false => (slot(Button::Onward, session).label, common::MENU),
        };
        frame.soft_keys(&left, &if self.picking { common::CANCEL } else { right });

        let pointed =
            if let Pointing::OverCell(cell) = self.pointing { Some(cell) } else { cursor };
        let standing = pointed.and_then(|cell| session.field().tower_at(cell));
        match standing.filter(|_| !matches!(self.pointing, Pointing::Dragging(_))) {
            Some(tower) => {
                towers_art::range(frame, tower.cell, tower.stats.range);
                draw_figures(frame, &names::built(tower), &tower.stats);
            }
            None => explain(frame, session, explained, cursor),
        }
        match self.tool() {
            Some(tool) => self.draw_picking(frame, tool, session),
            None => bars::status(frame, session, Some(Side::Defence)),
        }
        if !self.done.is_empty() {
            frame.announce(&self.done);
        }
    }

    fn draw_picking(&self, frame: &mut Frame, tool: Tool, session: &dyn MatchSession) {
        let (game, cell, by_pointer) =
            (session.game(), self.picker.cell(), self.picker.is_by_pointer());
        if cell.is_some() || !by_pointer {
            // The keys now move the cursor on the field; the slot stays lit to show the tool.
            frame.description.items.iter_mut().for_each(|item| item.selected = false);
        }
        let tower = cell.and_then(|cell| session.field().tower_at(cell));
        let is_dragging = matches!(self.pointing, Pointing::Dragging(_));
        let either = |finger: Text, keys: Text| if by_pointer { finger } else { keys };
        let (allowed, hint) = match (tool, cell, tower) {
            (_, None, _) if !self.done.is_empty() => (true, Text::EMPTY),
            (Tool::Build(_), None, _) => (true, either(planning::DRAG_OR_TAP, w::REGION_HINT)),
            (_, None, _) => (true, either(planning::TAP_A_TOWER, w::REGION_HINT)),
            (Tool::Build(_), _, Some(_)) => (!is_dragging, Text::EMPTY),
            (Tool::Build(kind), Some(cell), _) => {
                let (free, spot) = (is_free(session, cell), towers_art::cell_area(cell));
                let stats = game.tower_stats(session.seat(), kind, 1, None, Some(cell));
                towers_art::range(frame, cell, stats.range);
                towers_art::tower(frame, kind, 1, Heading::UP, spot.x, spot.y - 3);
                let allowed = free && session.check(build_anywhere(session, kind)).is_ok();
                let hint = match self.pointing {
                    _ if !allowed => Text::EMPTY,
                    Pointing::Dragging(_) => planning::LET_GO,
                    Pointing::OverCell(_) => Text::EMPTY,
                    _ => either(planning::TAP_TO_BUILD, w::PLACE_HINT),
                };
                (allowed, hint)
            }
            (_, _, None) => (!self.done.is_empty(), w::PICK_TOWER),
            (Tool::Upgrade, ..) => (true, w::PICK_HINT),
            (Tool::Sell, _, Some(tower)) => {
                let refund = names::money(game.refund(session.seat(), tower));
                (true, fill!(either(planning::TAP_TO_SELL, w::SELL_FOR), refund))
            }
        };
        self.picker.draw(frame, session, allowed);
        match (tool, self.pointing) {
            (Tool::Build(kind), Pointing::Dragging(at)) if cell.is_none() => {
                towers_art::tower(frame, kind, 1, Heading::UP, at.x - 8, at.y - 8);
            }
            _ => {}
        }
        match tool {
            Tool::Build(kind) if self.done.is_empty() => {
                bars::weigh(frame, session, Side::Defence, build_anywhere(session, kind), &hint);
            }
            _ => bars::advise(frame, session, Side::Defence, &hint, BODY),
        }
    }
}

fn area(button: Button, session: &dyn MatchSession) -> Rect {
    match button {
        Button::Menu => bars::MENU,
        Button::Tool(Tool::Upgrade) if in_battle(session) => UPPER.column(0, 98),
        Button::Tool(Tool::Upgrade) => UPPER.column(32, 36),
        Button::Tool(Tool::Sell) => UPPER.column(68, 30),
        Button::Tool(Tool::Build(kind)) => {
            let width = TOWERS_WIDTH / session.game().rules().towers().len() as i32;
            LOWER.column(kind.index() as i32 * width, width)
        }
        Button::Onward => LOWER.column(TOWERS_WIDTH, 48),
        Button::Undo => bars::UNDO,
    }
}

fn slot(button: Button, session: &dyn MatchSession) -> Slot {
    match button {
        Button::Menu => Slot::icon(&icons::MENU, common::MENU, 0),
        Button::Undo => Slot::undo(session),
        Button::Onward if in_battle(session) => Slot::icon(&icons::FAST, common::BACK, 0),
        Button::Onward if session.is_solo() => Slot::icon(&icons::READY, w::READY, 0),
        Button::Onward => Slot::icon(&icons::SWORD, w::OFFENCE, 0),
        Button::Tool(Tool::Upgrade) => Slot::icon(&icons::UPGRADE, w::UPGRADE, 0),
        Button::Tool(Tool::Sell) => Slot::icon(&icons::SELL, w::SELL, 0),
        Button::Tool(Tool::Build(kind)) => {
            let slot = Slot::priced(names::tower(kind), build_anywhere(session, kind), session);
            Slot { face: Face::Tower(kind), ..slot }
        }
    }
}

/// Fills the panel with what a button is for.
fn explain(frame: &mut Frame, session: &dyn MatchSession, button: Button, cell: Option<Cell>) {
    let game = session.game();
    let hint = match button {
        Button::Tool(Tool::Build(kind)) => return draw_new_tower(frame, session, kind, cell),
        Button::Menu => w::MENU_HINT,
        Button::Undo => planning::UNDO_HINT,
        Button::Onward if in_battle(session) => planning::RESUME_HINT,
        Button::Onward if session.is_solo() => planning::READY_HINT,
        Button::Onward => planning::OFFENCE_HINT,
        Button::Tool(Tool::Upgrade) => w::UPGRADE_HINT,
        Button::Tool(Tool::Sell) => {
            let is_full = session.me().cards.has(towers::Card::Salvage);
            fill!(w::SELL_HINT, names::percent(if is_full { 100 } else { game.settings().refund }))
        }
    };
    facts::hint(frame, PANEL, &slot(button, session).label, &hint);
}

fn draw_new_tower(
    frame: &mut Frame,
    session: &dyn MatchSession,
    kind: TowerKind,
    cell: Option<Cell>,
) {
    let stats = session.game().tower_stats(session.seat(), kind, 1, None, cell);
    draw_figures(frame, &names::tower(kind), &stats);
}

fn draw_figures(frame: &mut Frame, name: &Text, stats: &TowerStats) {
    let (numbers, line) = (names::tower_facts(stats), |number| facts::line(PANEL, number));
    let special = numbers.get(3).map_or(Text::EMPTY, |(special, _)| special.clone());
    let has_room = frame.text_width(&fill!("{0}  {1}", name, &special), BODY) < line(0).w;
    facts::heading(frame, line(0), name, &if has_room { special } else { Text::EMPTY });
    facts::row(frame, line(1), &numbers[..2]);
    frame.text(line(2), &fill!(planning::A_MINUTE, stats.shots_per_minute()), BODY);
    frame.describe(&names::listed(&numbers[2..]));
    frame.label(line(2), &names::reach(stats.reach), BODY.right());
}
