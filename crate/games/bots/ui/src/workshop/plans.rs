//! A level as the editor shows it, with each bot's path and ranges drawn over it.

use bots::{BLOCK, Cell, Kind, Level, Placement, World};
use kit::palette::{INK, LEAF, LIME, ROSE, WHITE};
use kit::{Canvas, Color, Frame, Point, Rect, SCREEN};

use crate::art::{self, Pose, Theme, View};

/// `chosen` is the bot whose lines are drawn boldly.
pub fn draw(frame: &mut Frame, view: View, level: &Level, chosen: Option<usize>) {
    let clock = art::idle_clock(frame);
    frame.clip(view.area);
    art::still_life(frame, view, &World::new(level), &Theme::of(level), clock);
    for (index, bot) in level.bots.iter().enumerate() {
        let bold = chosen == Some(index);
        if bot.kind == Kind::Gun {
            reach(frame, view, level, bot, bold);
        } else {
            path(frame, view, level, bot, bold);
        }
        sight(frame, view, bot, bold);
    }
    frame.clip(SCREEN);
}

/// A bracket under the blocks that the bot can be in.
fn path(canvas: &mut Canvas, view: View, level: &Level, bot: &Placement, bold: bool) {
    let span = blocks(view, bot.cell.row, bot.beat(&level.map));
    let color = if bold { LIME } else { LEAF };
    canvas.fill(span.row(BLOCK - 1, 4), INK);
    canvas.fill(span.row(BLOCK, 2), color);
    canvas.fill(span.row(BLOCK - 5, 6).column(0, 1), color);
    canvas.fill(span.row(BLOCK - 5, 6).column(span.w - 1, 1), color);
}

/// A dashed line as far as the gun's bullets fly, at their height.
fn reach(canvas: &mut Canvas, view: View, level: &Level, bot: &Placement, bold: bool) {
    let Some(ammo) = bot.ammo() else { return };
    let (first, last) = level.map.between_walls(bot.cell);
    let (column, distance) = (bot.cell.column, i32::from(bot.path[1]));
    let span = (first.max(column - distance), last.min(column + distance));
    let line = blocks(view, bot.cell.row, span).row(ammo.height(), 1);
    let color = art::ammo_color(ammo);
    dashes(canvas, line, if bold { 4 } else { 2 }, color);
    for end in [line.x, line.right() - 1] {
        canvas.fill(Rect::new(end, line.y - 2, 1, 5), color);
    }
}

/// A dotted box: the bot wakes when the player's middle is inside it.
fn sight(canvas: &mut Canvas, view: View, bot: &Placement, bold: bool) {
    let (middle, sight) = (view.block(bot.cell).centre(), bot.sight());
    let height = match bot.kind {
        Kind::Chaser => BLOCK / 2 - 1,
        Kind::Gun => sight,
        _ => return,
    };
    let area = Rect::new(middle.x, middle.y, 1, 1).inset(-sight, -height);
    let sides =
        [area.row(0, 1), area.row(area.h - 1, 1), area.column(0, 1), area.column(area.w - 1, 1)];
    for side in sides {
        dashes(canvas, side, if bold { 3 } else { 1 }, ROSE);
    }
}

/// The cursor's corners, with marks on the edges that a finger on it does not hide.
pub fn cursor(canvas: &mut Canvas, view: View, cell: Cell, carried: Option<Kind>) {
    let block = view.block(cell);
    canvas.clip(view.area);
    if let Some(kind) = carried {
        art::bot(canvas, Point::new(block.x, block.y), Pose::portrait(kind), 0);
    }
    canvas.outline(block.inset(-2, -2), INK);
    canvas.outline(block.inset(-1, -1), WHITE);
    for x in [view.area.x, view.area.right() - 3] {
        canvas.fill(Rect::new(x, block.y + 4, 3, 8), WHITE);
    }
    for y in [view.area.y, view.area.bottom() - 3] {
        canvas.fill(Rect::new(block.x + 4, y, 8, 3), WHITE);
    }
    canvas.clip(SCREEN);
}

fn blocks(view: View, row: i32, (first, last): (i32, i32)) -> Rect {
    Rect { w: (last - first + 1) * BLOCK, ..view.block(Cell::new(first, row)) }
}

/// Paints `length` of every six pixels of an upright or level line.
fn dashes(canvas: &mut Canvas, line: Rect, length: i32, color: Color) {
    let line = line.intersection(SCREEN);
    for y in line.y..line.bottom() {
        for x in (line.x..line.right()).filter(|x| (x + y) % 6 < length) {
            canvas.dot(x, y, color);
        }
    }
}
