//! Dragging a tower from the bar to a cell, and what a mouse previews.

use super::{Button, Defence, Tool, buttons};
use crate::play::session::MatchSession;
use crate::play::{Intent, picker};
use crate::screen::Ui;
use kit::{Gesture, GestureKind, Point, Source, Text};
use towers::{Cell, TowerKind};
use towers_art::{cell_area, cell_at};

/// How far above a finger the tower is carried, so that the finger hides neither it nor its cell.
const LIFT: i32 = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pointing {
    Nowhere,
    OverButton(Button),
    OverCell(Cell),
    /// Down on a tower that it may drag away.
    Holding(TowerKind),
    /// With where the tower is.
    Dragging(Point),
}

impl Defence {
    pub(super) fn follow(
        &mut self,
        gesture: &Gesture,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        let Point { x, y } = gesture.pointer.at;
        // Told to drag a tower to a square, a newcomer takes the finger there.
        let marked = self.marked.map(cell_area);
        let carried = match marked.filter(|area| area.inset(-3, -3).contains(gesture.pointer.at)) {
            _ if gesture.pointer.source() != Source::Finger => Point::new(x, y),
            Some(area) => area.centre(),
            None => Point::new(x, y - LIFT),
        };
        let button = match gesture.item {
            Some(picker::CURSOR) => None,
            id => id.and_then(|id| buttons(session).get(usize::from(id)).copied()),
        };
        let before = std::mem::replace(&mut self.pointing, Pointing::Nowhere);
        match (gesture.kind, before) {
            (GestureKind::Hover, _) => {
                let cell = cell_at(carried);
                if self.picking {
                    self.picker.follow(cell);
                }
                let over = button.map(Pointing::OverButton).or(cell.map(Pointing::OverCell));
                self.pointing = over.unwrap_or(Pointing::Nowhere);
            }
            (GestureKind::Press, _) => {
                let on_ghost = gesture.item == Some(picker::CURSOR);
                if let Some(Button::Tool(Tool::Build(kind))) =
                    button.or(on_ghost.then_some(self.selected))
                {
                    self.pointing = Pointing::Holding(kind);
                }
            }
            (GestureKind::Hold, _) => self.pointing = before,
            (GestureKind::Drag(_), Pointing::Holding(kind))
                if !self.take(Tool::Build(kind), session, ui) => {}
            (GestureKind::Drag(_), Pointing::Holding(_) | Pointing::Dragging(_)) => {
                (self.pointing, self.done) = (Pointing::Dragging(carried), Text::EMPTY);
                self.picker.follow(cell_at(carried));
            }
            (GestureKind::Drop, Pointing::Dragging(_)) => {
                self.picker.follow(None);
                return self.build(self.favourite, cell_at(carried)?, session, ui);
            }
            (GestureKind::Cancel, Pointing::Dragging(_)) => self.picker.follow(None),
            _ => {}
        }
        None
    }
}
