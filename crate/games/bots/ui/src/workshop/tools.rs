//! What the editor can put in a block, and the palette to pick it from.

use bots::{Kind, Tile};
use kit::palette::NAVY;
use kit::widgets::{self, BODY};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Point, Rect, Text, sound};

use crate::art::{self, Pose};
use crate::wording;
use crate::words::workshop;

const COLUMNS: usize = 4;
const TOOLS: usize = Tile::ALL.len() + Kind::ALL.len();
/// Three buttons follow the tools, so that the joystick alone can reach them.
const UNDO: usize = TOOLS;
const SCENERY: usize = TOOLS + 1;
const TRY: usize = TOOLS + 2;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Tile(Tile),
    Bot(Kind),
}

impl Tool {
    fn at(index: usize) -> Tool {
        match Tile::ALL.get(index) {
            Some(&tile) => Tool::Tile(tile),
            None => Tool::Bot(Kind::ALL[index - Tile::ALL.len()]),
        }
    }

    pub fn name(self) -> Text {
        match self {
            Self::Tile(Tile::Air) => workshop::ERASER,
            Self::Tile(tile) => wording::tile_name(tile),
            Self::Bot(kind) => wording::bot_name(kind),
        }
    }

    /// Its picture on a dark ground that fills `area`.
    pub fn draw(self, frame: &mut Frame, area: Rect) {
        frame.rounded(area, NAVY);
        let block = Rect::new(area.centre().x - 8, area.centre().y - 8, 16, 16);
        frame.clip(area);
        match self {
            Self::Tile(tile) => art::fitting(frame, block, tile, 0),
            Self::Bot(kind) => {
                art::bot(frame, Point::new(block.x, block.y), Pose::portrait(kind), 0)
            }
        }
        frame.clip(kit::SCREEN);
    }
}

pub enum Pick {
    Tool(Tool),
    Undo,
    Scenery,
    Try,
    Nothing,
}

pub struct Palette {
    cursor: usize,
}

impl Palette {
    pub fn new(tool: Tool) -> Self {
        Self { cursor: (0..TOOLS).position(|index| Tool::at(index) == tool).unwrap_or(0) }
    }

    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Pick> {
        let index = match *event {
            Event::Activate(id, _) => usize::from(id),
            Event::Key(Key::Ok | Key::LeftSoft) => self.cursor,
            Event::Key(Key::RightSoft) | Event::Tap(..) => return Some(Pick::Nothing),
            Event::Key(key) => {
                self.step(key.direction()?);
                cx.play(sound::MOVE);
                return None;
            }
            _ => return None,
        };
        cx.play(sound::CHOOSE);
        Some(match index {
            ..TOOLS => Pick::Tool(Tool::at(index)),
            UNDO => Pick::Undo,
            SCENERY => Pick::Scenery,
            _ => Pick::Try,
        })
    }

    fn step(&mut self, (x, y): (i32, i32)) {
        let here = self.cursor;
        self.cursor = match y {
            0 => (here as i32 + x).rem_euclid(TRY as i32 + 1) as usize,
            1 if here >= TOOLS => 0,
            1 if here + COLUMNS < TOOLS => here + COLUMNS,
            1 => UNDO + [0, 1, 1, 2][here % COLUMNS],
            _ if here >= TOOLS => TOOLS - COLUMNS + [0, 1, 3][here - TOOLS],
            _ => here.checked_sub(COLUMNS).unwrap_or(TRY),
        };
    }

    pub fn draw(&self, frame: &mut Frame) {
        let inside = widgets::dialog(frame, "bots-tools", &workshop::TOOLS, 204);
        frame.soft_keys(&common::SELECT, &common::BACK);
        for index in 0..TOOLS {
            let (column, row) = ((index % COLUMNS) as i32, (index / COLUMNS) as i32);
            let area = Rect::new(inside.x + 1 + 49 * column, inside.y + 40 * row, 47, 38);
            let (tool, selected) = (Tool::at(index), index == self.cursor);
            widgets::plate(frame, area, selected);
            tool.draw(frame, area.inset(4, 4));
            frame.item(index as ItemId, area, &tool.name(), &Text::EMPTY, selected);
        }
        if self.cursor < TOOLS {
            frame.text(inside.row(162, 14), &Tool::at(self.cursor).name(), BODY.centred());
        }
        for (index, label) in (UNDO..).zip([workshop::UNDO, workshop::SCENERY, workshop::TRY]) {
            let area = inside.row(180, 24).column(1 + 65 * (index - UNDO) as i32, 64);
            widgets::button(frame, index as ItemId, area, &label, index == self.cursor);
        }
    }
}
