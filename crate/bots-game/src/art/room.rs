//! The factory: its back wall, its blocks and their fittings.

use bots::{BLOCK, Cell, Level, Map, Tile, Weapon};
use kit::palette::*;
use kit::{Canvas, Color, Point, Rect};

use super::thing_sprites::{GIRDER, REPAIR, SPIKES, SPRING};
use super::{beat, figures};

/// The colours of a part of the factory.
pub struct Theme {
    back: Color,
    trim: Color,
    /// A wall's lit edge, its face and its shadow.
    wall: [Color; 3],
    glow: Color,
}

impl Theme {
    pub const HALL: Theme = Theme { back: NIGHT, trim: NAVY, wall: [MIST, SLATE, NAVY], glow: SKY };
    const FOUNDRY: Theme = Theme { back: UMBER, trim: ASH, wall: [DUNE, CLAY, BARK], glow: ORANGE };
    const COLD_STORE: Theme =
        Theme { back: NIGHT, trim: DEEP, wall: [ICE, TEAL, PINE], glow: MINT };
    const CORE: Theme = Theme { back: NIGHT, trim: PLUM, wall: [ROSE, BLOOD, WINE], glow: RED };

    pub fn of_level(index: usize) -> &'static Theme {
        match index {
            0..4 => &Self::HALL,
            4..8 => &Self::FOUNDRY,
            8..11 => &Self::COLD_STORE,
            _ => &Self::CORE,
        }
    }
}

/// The part of a map that an area of the screen shows.
#[derive(Clone, Copy)]
pub struct View {
    pub area: Rect,
    /// Where the map's top left corner is on the screen.
    origin: Point,
}

impl View {
    /// Centres a map that fits. A larger one is scrolled to keep `focus` near the middle.
    pub fn new(area: Rect, map: &Map, focus: Point) -> View {
        let scroll = |room: i32, blocks: i32, focus: i32| match room - blocks * BLOCK {
            spare @ 0.. => spare / 2,
            spare => ((room - BLOCK) / 2 - focus).clamp(spare, 0),
        };
        let x = area.x + scroll(area.w, map.width(), focus.x);
        let y = area.y + scroll(area.h, map.height(), focus.y);
        View { area, origin: Point::new(x, y) }
    }

    pub fn around(area: Rect, map: &Map, cell: Cell) -> View {
        View::new(area, map, Point::new(cell.column * BLOCK, cell.row * BLOCK))
    }

    pub fn place(self, x: i32, y: i32) -> Point {
        Point::new(self.origin.x + x, self.origin.y + y)
    }

    pub fn block(self, cell: Cell) -> Rect {
        let at = self.place(cell.column * BLOCK, cell.row * BLOCK);
        Rect::new(at.x, at.y, BLOCK, BLOCK)
    }

    pub fn cell_at(self, at: Point) -> Cell {
        Cell::containing(at.x - self.origin.x, at.y - self.origin.y)
    }

    fn cells(self) -> impl Iterator<Item = Cell> {
        let first = self.cell_at(Point::new(self.area.x, self.area.y));
        let last = self.cell_at(Point::new(self.area.right() - 1, self.area.bottom() - 1));
        let row = move |row| (first.column..=last.column).map(move |column| Cell::new(column, row));
        (first.row..=last.row).flat_map(row)
    }
}

pub fn paint(canvas: &mut Canvas, view: View, map: &Map, theme: &Theme, open: bool, clock: u32) {
    for cell in view.cells() {
        if map.is_wall(cell) {
            wall(canvas, view.block(cell), theme, scatter(cell), &|x, y| {
                map.is_wall(cell.offset(x, y))
            });
        } else {
            back_wall(canvas, view.block(cell), map, cell, theme, clock);
        }
    }
    // Fittings may reach past their block, so they come after every block.
    for cell in view.cells() {
        match map.tile(cell) {
            Tile::Wall | Tile::Air | Tile::Start => {}
            Tile::Exit => exit(canvas, view.block(cell), open, clock),
            tile => fitting(canvas, view.block(cell), tile, clock),
        }
    }
}

/// A number that looks random but is always the same for a block.
fn scatter(cell: Cell) -> u32 {
    let mixed = (cell.column * 73 + cell.row * 151 + 11) as u32;
    mixed.wrapping_mul(mixed).wrapping_mul(2_654_435_761) >> 20
}

fn wall(canvas: &mut Canvas, at: Rect, theme: &Theme, lot: u32, joins: &dyn Fn(i32, i32) -> bool) {
    let [light, face, dark] = theme.wall;
    let buried = (-1..=1).all(|x| (-1..=1).all(|y| joins(x, y)));
    if buried {
        canvas.fill(at, dark);
        canvas.fill(at.row(15, 1), dark.shaded());
        canvas.fill(at.column(15, 1), dark.shaded());
        canvas.dot(at.x + 2, at.y + 2, face);
        return;
    }
    canvas.fill(at, dark);
    canvas.fill(Rect { w: 15, h: 15, ..at }, face);
    match lot % 5 {
        0 => (0..3).for_each(|slot| canvas.fill(at.row(6 + 2 * slot, 1).inset(4, 0), dark)),
        1 => canvas.outline(Rect::new(at.x + 4, at.y + 6, 7, 5), dark),
        _ => {
            for (x, y) in [(2, 5), (12, 5), (2, 12), (12, 12)] {
                canvas.dot(at.x + x, at.y + y, dark);
                canvas.dot(at.x + x, at.y + y - 1, light.shaded());
            }
        }
    }
    if !joins(-1, 0) {
        canvas.fill(at.column(0, 1), light.shaded());
    }
    if !joins(1, 0) {
        canvas.fill(at.column(14, 1), dark);
        canvas.fill(at.column(15, 1), INK);
    }
    if !joins(0, 1) {
        canvas.fill(at.row(14, 1), dark);
        canvas.fill(at.row(15, 1), INK);
    }
    if !joins(0, -1) {
        canvas.fill(at.row(0, 1), light);
        canvas.fill(at.row(1, 1), light.shaded());
        canvas.fill(at.row(2, 1), dark);
    }
}

/// Kept dim, so that nothing on it is mistaken for a platform or a bullet.
fn back_wall(canvas: &mut Canvas, at: Rect, map: &Map, cell: Cell, theme: &Theme, clock: u32) {
    let &Theme { back, trim, glow, .. } = theme;
    canvas.fill(at, back);
    if cell.row % 2 == 1 {
        canvas.fill(at.row(15, 1), INK);
    }
    if (cell.column + cell.row / 2) % 2 == 0 {
        canvas.fill(at.column(15, 1), INK);
    }
    let (lot, centre) = (scatter(cell), at.centre());
    let clear = [0, 1].iter().all(|&rows| map.tile(cell.offset(0, rows)) == Tile::Air);
    if cell.column % 9 == 2 {
        pipe(canvas, at, trim, cell.row % 3 == 0);
    } else if clear && map.is_wall(cell.offset(0, -1)) && cell.column % 3 == 1 {
        canvas.fill(Rect::new(at.x + 6, at.y, 4, 3), INK);
        for (row, half) in [(5, 5), (7, 6), (9, 7), (12, 7)] {
            canvas.fill(Rect::new(centre.x - half, at.y + row, 2 * half, 1), trim);
        }
        canvas.fill(Rect::new(at.x + 4, at.y + 2, 8, 1), STEEL);
        canvas.fill(Rect::new(at.x + 5, at.y + 3, 6, 1), CREAM);
    } else if clear && lot % 19 == 0 {
        canvas.disc(centre.x, centre.y, 6, INK);
        canvas.circle(centre.x, centre.y, 6, trim);
        let (x, y) = [(4, 0), (4, 2), (2, 4)][beat(clock, 5, 3)];
        canvas.line(centre.x - x, centre.y - y, centre.x + x, centre.y + y, trim);
        canvas.line(centre.x + y, centre.y - x, centre.x - y, centre.y + x, trim);
    } else if clear && lot % 19 == 1 {
        canvas.rounded(at.inset(2, 4), trim);
        canvas.fill(at.inset(3, 5), INK);
        for bar in 0..4 {
            let height = 1 + beat(clock + lot * (bar + 1), 20 + 5 * bar, 4) as i32;
            let x = at.x + 4 + 2 * bar as i32;
            canvas.fill(Rect::new(x, at.y + 10 - height, 1, height), glow.shaded());
        }
    } else if lot % 19 == 2 {
        (0..3).for_each(|slot| canvas.fill(at.row(4 + 3 * slot, 1).inset(3, 0), trim));
    }
    if map.is_wall(cell.offset(0, -1)) {
        canvas.shade(at.row(0, 2));
    }
    if map.is_wall(cell.offset(-1, 0)) {
        canvas.shade(at.column(0, 2));
    }
}

fn pipe(canvas: &mut Canvas, at: Rect, color: Color, joint: bool) {
    canvas.fill(at.column(5, 6), INK);
    canvas.fill(at.column(5, 4), color);
    canvas.fill(at.column(7, 1), color.shaded());
    if joint {
        canvas.fill(Rect::new(at.x + 4, at.y + 6, 7, 4), INK);
        canvas.fill(Rect::new(at.x + 4, at.y + 6, 6, 3), color);
    }
}

fn exit(canvas: &mut Canvas, at: Rect, open: bool, clock: u32) {
    let (frame, door) = (Rect::new(at.x, at.y - 3, 16, 19), Rect::new(at.x + 3, at.y + 1, 10, 15));
    canvas.rounded(frame, INK);
    canvas.fill(Rect { h: 18, ..frame.inset(1, 1) }, MIST);
    canvas.fill(door.inset(-1, 0), INK);
    canvas.fill(Rect::new(at.x + 4, at.y - 2, 8, 2), if open { LIME } else { RED });
    if open {
        for row in 0..door.h {
            let wave = beat(clock + 2 * row as u32, 5, 4);
            canvas.fill(door.row(row, 1), [MINT, LIME, WHITE, LIME][wave]);
        }
        let tip = Point::new(at.x + 8, at.y - 7 - beat(clock, 12, 2) as i32);
        (0..4)
            .for_each(|up| canvas.fill(Rect::new(tip.x - 1 - up, tip.y - up, 2 + 2 * up, 1), LIME));
    } else {
        canvas.fill(door, SLATE);
        (1..5).for_each(|slat| canvas.fill(door.row(3 * slat - 1, 1), NAVY));
        canvas.rounded(Rect::new(at.x + 5, at.y + 6, 6, 5), GOLD);
        canvas.outline(Rect::new(at.x + 6, at.y + 3, 4, 4), GOLD);
        canvas.fill(Rect::new(at.x + 7, at.y + 8, 2, 2), INK);
    }
}

/// Any tile by itself, as the editor's tools show it too.
pub fn fitting(canvas: &mut Canvas, at: Rect, tile: Tile, clock: u32) {
    let bob = [0, 1, 2, 1][beat(clock, 10, 4)];
    let mut prize = |weapon, shift| {
        canvas.disc(at.x + 8, at.y + 8 - bob, 7, NAVY);
        canvas.circle(at.x + 8, at.y + 8 - bob, 7, [GOLD, CREAM][beat(clock, 10, 2)]);
        figures::weapon(canvas, Point::new(at.x + shift, at.y + 6 - bob), weapon);
    };
    match tile {
        Tile::PowerGun => prize(Weapon::PowerGun, -1),
        Tile::RocketLauncher => prize(Weapon::RocketLauncher, 1),
        Tile::Wall => wall(canvas, at, &Theme::HALL, 2, &|_, _| false),
        Tile::Air => canvas.outline(at, SLATE),
        Tile::Girder => canvas.sprite(&GIRDER, at.x, at.y),
        Tile::Spikes => canvas.sprite(&SPIKES, at.x, at.y + 8),
        Tile::Spring => {
            let spring = &SPRING[usize::from(beat(clock, 5, 14) == 13)];
            canvas.sprite(spring, at.x + 1, at.bottom() - spring.height());
        }
        Tile::Start => figures::standing_player(canvas, Point::new(at.x, at.y)),
        Tile::Exit => exit(canvas, at, false, clock),
        Tile::Repair => canvas.sprite(&REPAIR, at.x + 2, at.y + 6 - bob),
    }
}

/// A whole level in miniature, centred in `area`.
pub fn thumbnail(canvas: &mut Canvas, area: Rect, level: &Level, theme: &Theme) {
    let map = &level.map;
    // Pixels a block, in 1/256, rounded down to whole pixels where there is room for them.
    let scale = (area.w * 256 / map.width()).min(area.h * 256 / map.height()).min(8 * 256);
    let scale = if scale >= 256 { scale / 256 * 256 } else { scale };
    let pixels = |blocks: i32| blocks * scale / 256;
    let (left, top) = (area.w - pixels(map.width()), area.h - pixels(map.height()));
    let block = |cell: Cell| {
        let (x, y) = (area.x + left / 2 + pixels(cell.column), area.y + top / 2 + pixels(cell.row));
        Rect::new(x, y, pixels(1).max(1), pixels(1).max(1))
    };
    canvas.fill(area, INK);
    for tile in Tile::ALL {
        let color = match tile {
            Tile::Air => continue,
            Tile::Wall => theme.wall[1],
            Tile::Girder => ORANGE,
            Tile::Spikes => MIST,
            Tile::Start => WHITE,
            Tile::Exit | Tile::Spring => LIME,
            Tile::PowerGun | Tile::RocketLauncher | Tile::Repair => GOLD,
        };
        for at in map.find(tile).map(block) {
            canvas.fill(if tile == Tile::Girder { at.row(0, 1) } else { at }, color);
        }
    }
    for bot in &level.bots {
        canvas.fill(block(bot.cell), [MINT, LILAC, RED, SKY, GOLD, BONE][bot.kind as usize]);
    }
}
