//! What a finger or a mouse does on the field. Only a press that ends where it began opens a cell.

use kit::{Button, Context, Gesture, GestureKind, Point, Pointer};
use mines::{Cell, Cover};

use super::moves::Intent;
use super::view::FIELD;
use super::{Chart, Play};
use crate::shared::Shared;

/// A finger or a button that is down on the field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Touch {
    /// Lifting it chooses the cell here.
    Resting(Point),
    /// It has flagged or dragged, and lifting it does nothing.
    Spent,
}

fn intent(pointer: Pointer, held: bool) -> Intent {
    match pointer.button {
        Button::Touch if held => Intent::Other,
        Button::Touch => Intent::Usual,
        Button::Left if pointer.ctrl => Intent::Flag,
        Button::Left if !pointer.shift => Intent::Click,
        _ => Intent::Chord,
    }
}

impl Play {
    pub(super) fn follow(&mut self, gesture: Gesture, shared: &mut Shared, cx: &mut Context) {
        let (pointer, at) = (gesture.pointer, gesture.from);
        match gesture.kind {
            GestureKind::Press if FIELD.contains(at) && pointer.button == Button::Right => {
                self.touch = Some(Touch::Spent);
                self.choose(at, Intent::Flag, shared, cx);
            }
            GestureKind::Press => self.touch = FIELD.contains(at).then_some(Touch::Resting(at)),
            GestureKind::Hold if self.touch.is_some() => self.hold(at, shared, cx),
            GestureKind::Drag(by) if self.touch.is_some() => {
                self.touch = Some(Touch::Spent);
                self.slide(by, shared);
            }
            GestureKind::Wheel(by) if !self.in_overview => {
                self.slide(Point::new(-by.x, -by.y), shared)
            }
            GestureKind::Release { held } => match self.touch.take() {
                Some(Touch::Spent) if pointer.button != Button::Both => {}
                Some(_) => self.choose(at, intent(pointer, held), shared, cx),
                None => {}
            },
            GestureKind::Drop | GestureKind::Cancel => self.touch = None,
            _ => {}
        }
    }

    fn choose(&mut self, at: Point, intent: Intent, shared: &mut Shared, cx: &mut Context) {
        self.shows_cursor = false;
        if self.in_overview {
            shared.bookmark.cursor = Chart::new(shared.game.size(), FIELD).cell_at(at);
            self.view.centre_on(shared.bookmark.cursor);
            self.switch_overview(cx);
        } else if let Some(cell) = self.view.cell_at(at) {
            self.act(cell, intent, shared, cx);
        }
    }

    fn hold(&mut self, at: Point, shared: &mut Shared, cx: &mut Context) {
        self.shows_cursor = false;
        let covered = |&cell: &Cell| shared.game.cover(cell) != Cover::Open;
        match self.view.cell_at(at).filter(covered).filter(|_| !self.in_overview) {
            // Opening waits for the lift, because the touch may yet turn into a drag.
            Some(_) if shared.bookmark.flag_mode => cx.vibrate(20),
            Some(cell) => {
                self.touch = Some(Touch::Spent);
                self.act(cell, Intent::Flag, shared, cx);
            }
            None => {}
        }
    }

    /// Takes the cursor along, so that a key never acts on a cell that is out of sight.
    fn slide(&mut self, by: Point, shared: &mut Shared) {
        self.shows_cursor = false;
        let scale = match self.in_overview {
            true => -self.view.board().w / Chart::new(shared.game.size(), FIELD).area.w,
            false => 1,
        };
        self.view.pan(by.x * scale, by.y * scale);
        if !self.view.shows_whole(shared.bookmark.cursor) {
            shared.bookmark.cursor = self.view.nearest(FIELD.centre());
        }
    }
}
