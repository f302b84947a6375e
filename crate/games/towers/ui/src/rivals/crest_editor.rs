//! Drawing a crest, pixel by pixel.

use super::crest::{colours, is_lit};
use crate::screen::{Next, Shared};
use crate::words::rivals as w;
use kit::palette::{INK, WHITE};
use kit::widgets::{self, back_button};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Rect, Repeat, Screen, Text, fill, sound};
use towers_protocol::{Crest, Persona};

const SIDE: i32 = 8;
const CELL_PX: i32 = 27;
const GRID: Rect = Rect::new(12, 30, SIDE * CELL_PX, SIDE * CELL_PX);

// A pixel's id is its number, row by row. The buttons are a row below the last.
const MIRROR: ItemId = 64;
const CLEAR: ItemId = 65;
const DONE: ItemId = 66;

pub struct CrestEditor {
    crest: Crest,
    cursor: ItemId,
    /// A change on one half is made on the other too.
    is_mirrored: bool,
}

impl CrestEditor {
    pub fn new(crest: Crest) -> Self {
        let is_mirrored = crest.rows.iter().all(|&row| row == row.reverse_bits());
        Self { crest, cursor: 0, is_mirrored }
    }

    fn step(&mut self, (dx, dy): (i32, i32)) {
        let (x, y) = (i32::from(self.cursor) % SIDE, i32::from(self.cursor) / SIDE);
        let width = |y| if y == SIDE { 3 } else { SIDE };
        let to = (y + dy).rem_euclid(SIDE + 1);
        let across = (2 * x + 1) * width(to) / (2 * width(y));
        self.cursor = (to * SIDE + (across + dx).rem_euclid(width(to))) as ItemId;
    }

    fn toggle(&mut self, pixel: ItemId) {
        let (row, bit) = (&mut self.crest.rows[usize::from(pixel / 8)], 0x80_u8 >> (pixel % 8));
        let bits = if self.is_mirrored { bit | bit.reverse_bits() } else { bit };
        *row = if *row & bit == 0 { *row | bits } else { *row & !bits };
    }
}

fn on_or_off(is_on: bool) -> Text {
    if is_on { common::ON } else { common::OFF }
}

impl Screen<Shared> for CrestEditor {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        self.cursor = match *event {
            Event::Activate(id @ ..=DONE, _) => id,
            Event::Key(Key::Ok) => self.cursor,
            Event::Key(Key::LeftSoft) => DONE,
            Event::Key(Key::RightSoft) => return Next::BACK,
            Event::Key(key) => {
                if let Some(direction) = key.direction() {
                    self.step(direction);
                    cx.play(sound::MOVE);
                }
                return Next::Stay;
            }
            _ => return Next::Stay,
        };
        cx.play(sound::CHOOSE);
        match self.cursor {
            MIRROR => self.is_mirrored ^= true,
            CLEAR => self.crest.rows = [0; 8],
            DONE => {
                let persona = Persona { crest: self.crest, ..shared.store.persona(cx) };
                shared.store.set_persona(persona, cx);
                return Next::BACK;
            }
            pixel => self.toggle(pixel),
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "crest", &w::DRAW_CREST);
        frame.fill(GRID.inset(-1, -1), INK);
        let (emblem, field) = colours(&self.crest);
        for id in 0..MIRROR {
            let (x, y) = (i32::from(id) % SIDE, i32::from(id) / SIDE);
            let area = GRID.row(y * CELL_PX, CELL_PX).column(x * CELL_PX, CELL_PX);
            let is_lit = is_lit(&self.crest, x, y);
            frame.fill(area.inset(1, 1), if is_lit { emblem } else { field });
            if id == self.cursor {
                frame.outline(area, WHITE);
                frame.outline(area.inset(1, 1), WHITE);
                frame.outline(area.inset(2, 2), INK);
            }
            let label = fill!(w::PIXEL, y + 1, x + 1);
            frame.item(id, area, &label, &on_or_off(is_lit), id == self.cursor);
            frame.repeats(Repeat::EveryPress);
        }
        super::crest(frame, &self.crest, 222, 5, 1);
        let buttons = Rect::new(GRID.x, GRID.bottom() + 14, GRID.w, 40);
        let mirror = fill!("{0}: {1}", w::MIRROR, on_or_off(self.is_mirrored));
        for (id, left, width, label) in
            [(MIRROR, 0, 86, mirror), (CLEAR, 89, 62, w::CLEAR), (DONE, 154, 62, common::DONE)]
        {
            widgets::button(frame, id, buttons.column(left, width), &label, id == self.cursor);
        }
        frame.soft_keys(&common::DONE, &common::BACK);
        back_button(frame);
    }
}
