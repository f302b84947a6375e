//! One cell, in as much detail as its size allows.

use kit::palette::*;
use kit::{Color, Frame, Rect, Style};

use super::pieces::{self, DIGIT_WIDTH, DIGITS, Piece, RIPPLES};
use super::{noise, sway};

/// The least side for each level of detail. Below the last, a cell is a patch of colour.
const LARGE: i32 = 22;
const SMALL: i32 = 12;
const TINY: i32 = 8;

const NUMBER_COLORS: [Color; 8] = [SEA, FOREST, BLOOD, PLUM, BARK, TEAL, INK, STONE];

/// Up, right, down and left.
pub const SIDES: [(i8, i8); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Sea,
    Flag,
    Cross,
    Start,
    Open(u8),
    Mine,
    Exploded,
    WrongFlag,
}

pub struct Tile {
    pub area: Rect,
    pub face: Face,
    pub pressed: bool,
    /// On which of the [`SIDES`] sea and chart meet.
    pub shores: [bool; 4],
    /// Makes one cell's waves differ from the next one's.
    pub grain: i32,
    pub beat: i32,
}

impl Tile {
    pub fn new(area: Rect, face: Face) -> Self {
        Self { area, face, pressed: false, shores: [false; 4], grain: 0, beat: 0 }
    }

    pub fn draw(&self, frame: &mut Frame) {
        if self.area.w < SMALL {
            return self.draw_patch(frame);
        }
        match self.face {
            Face::Open(_) => self.draw_paper(frame),
            Face::Exploded => self.draw_ground(frame, RED, BLOOD),
            Face::Mine => self.draw_water(frame, SKY),
            Face::WrongFlag => self.draw_water(frame, ROSE),
            Face::Cross => self.draw_water(frame, if self.pressed { SKY } else { ICE }),
            _ => self.draw_water(frame, if self.pressed { DEEP } else { SEA }),
        }
        let flag = &pieces::FLAG[((self.beat + self.grain) % 2) as usize];
        match self.face {
            Face::Sea if self.pressed => {}
            Face::Sea => self.draw_ripples(frame),
            Face::Open(number) => self.draw_number(frame, number),
            Face::Flag => self.draw_piece(frame, flag),
            Face::Cross => self.draw_piece(frame, &pieces::CROSS),
            Face::Start => self.draw_piece(frame, &pieces::ANCHOR),
            Face::Mine | Face::Exploded => self.draw_piece(frame, &pieces::MINE),
            Face::WrongFlag => {
                self.draw_piece(frame, &pieces::FLAG[0]);
                strike_out(frame, self.area.inset(self.area.w / 8 + 1, self.area.w / 8 + 1));
            }
        }
    }

    fn draw_patch(&self, frame: &mut Frame) {
        let (color, line) = match self.face {
            Face::Sea => (SEA, DEEP),
            Face::Open(1..) if self.area.w < TINY => (DUNE, DUNE),
            Face::Open(_) => (SAND, SAND),
            Face::Flag => (RED, DEEP),
            Face::Cross | Face::Start => (WHITE, DEEP),
            Face::Mine => (INK, DEEP),
            Face::Exploded | Face::WrongFlag => (ORANGE, BLOOD),
        };
        self.draw_ground(frame, color, if self.area.w > 3 { line } else { color });
        if let (Face::Open(number), TINY..) = (self.face, self.area.w) {
            self.draw_number(frame, number);
        }
    }

    /// Each cell draws the grid's lines on its right and below it.
    fn draw_ground(&self, frame: &mut Frame, color: Color, line: Color) {
        frame.fill(self.area, line);
        frame.fill(self.inside(), color);
    }

    fn inside(&self) -> Rect {
        Rect { w: self.area.w - 1, h: self.area.h - 1, ..self.area }
    }

    fn draw_paper(&self, frame: &mut Frame) {
        self.draw_ground(frame, SAND, DUNE);
        let [above, _, _, left] = self.shores;
        let depth = if self.area.w >= LARGE { 2 } else { 1 };
        if above {
            frame.fill(self.area.row(0, depth), DUNE);
        }
        if left {
            frame.fill(self.area.column(0, depth), DUNE);
        }
    }

    fn draw_water(&self, frame: &mut Frame, color: Color) {
        self.draw_ground(frame, color, DEEP);
        let inside = self.inside();
        if self.pressed {
            frame.shade(inside.row(0, 2));
            frame.shade(inside.row(2, inside.h - 2).column(0, 2));
            return;
        }
        if color == SEA && self.area.w >= LARGE {
            self.draw_swell(frame);
        }
        for (side, _) in self.shores.iter().enumerate().filter(|(_, is_shore)| **is_shore) {
            self.draw_surf(frame, side);
        }
    }

    /// A glint at the top left and a trough at the bottom, so that a cell looks as if it stood up.
    fn draw_swell(&self, frame: &mut Frame) {
        let inside = self.inside();
        frame.fill(Rect::new(inside.x + 1, inside.y + 1, 3, 1), SKY);
        frame.dot(inside.x + 1, inside.y + 2, SKY);
        for along in (0..inside.w).step_by(2) {
            frame.dot(inside.x + along, inside.bottom() - 1, DEEP);
            frame.dot(inside.right() - 1, inside.y + along, DEEP);
        }
    }

    fn draw_surf(&self, frame: &mut Frame, side: usize) {
        let (inside, last) = (self.inside(), self.area.w - 2);
        for along in 0..=last {
            let swell = sway(along + self.grain + self.beat, 4) / 2;
            let colors: &[Color] = match swell {
                _ if self.area.w < LARGE => &[SKY],
                0 => &[ICE, SKY],
                _ => &[WHITE, ICE, SKY],
            };
            for (depth, &color) in (0..).zip(colors) {
                let (x, y) =
                    [(along, depth), (last - depth, along), (along, last - depth), (depth, along)]
                        [side];
                frame.dot(inside.x + x, inside.y + y, color);
            }
        }
    }

    fn draw_ripples(&self, frame: &mut Frame) {
        let Rect { x, y, w, .. } = self.area;
        if w < LARGE {
            let (dx, dy) = (3 + self.grain % 4, 3 + self.grain / 4 % 6);
            return frame.fill(Rect::new(x + dx, y + dy, 2 + self.grain % 2, 1), SKY);
        }
        for half in 0..2 {
            let grain = noise(self.grain, half);
            let pose = &RIPPLES[sway(self.beat + grain, 2) as usize];
            let (dx, dy) =
                (4 + grain % (w - 15), 4 + half * (w / 2 - 3) + grain / 64 % (w / 2 - 7));
            frame.sprite(pose, x + dx, y + dy);
        }
    }

    fn draw_piece(&self, frame: &mut Frame, piece: &Piece) {
        let sprite = if self.area.w >= LARGE { &piece.large } else { &piece.small };
        frame.sprite_centred(sprite, self.inside());
    }

    fn draw_number(&self, frame: &mut Frame, number: u8) {
        let Some(index) = usize::from(number).checked_sub(1) else { return };
        let color = NUMBER_COLORS[index];
        if self.area.w < LARGE {
            let style = Style { bold: self.area.w >= SMALL, ..Style::new(color).centred() };
            return frame.text(self.area, &number.into(), style);
        }
        let left = self.area.x + (self.area.w - DIGIT_WIDTH) / 2;
        let top = self.area.y + (self.area.h - DIGITS.height()) / 2;
        for y in 0..DIGITS.height() {
            for x in 0..DIGIT_WIDTH {
                if DIGITS.pixel(index as i32 * (DIGIT_WIDTH + 1) + x, y).is_some() {
                    frame.dot(left + x, top + y, color);
                }
            }
        }
    }
}

fn strike_out(frame: &mut Frame, area: Rect) {
    let (right, bottom) = (area.right() - 2, area.bottom() - 2);
    for dx in 0..2 {
        frame.line(area.x + dx, area.y, right + dx, bottom, INK);
        frame.line(right + dx, area.y, area.x + dx, bottom, INK);
    }
}

/// A gold frame with a dark edge, which shows on sea and on paper.
pub fn cursor(frame: &mut Frame, cell: Rect) {
    let around = Rect { w: cell.w - 1, h: cell.h - 1, ..cell }.inset(-3, -3);
    for (depth, color) in (0..).zip([INK, GOLD, ORANGE, INK]) {
        frame.outline(around.inset(depth, depth), color);
    }
}
