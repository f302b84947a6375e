//! A whole level in miniature.

use bots::{Cell, Level, Tile};
use kit::palette::*;
use kit::{Canvas, Rect};

use super::Theme;

/// Centred in `area`.
pub fn thumbnail(canvas: &mut Canvas, area: Rect, level: &Level) {
    let (map, theme) = (&level.map, Theme::of(level));
    // Pixels a block, in 1/256, rounded down to whole pixels where there is room for them.
    let scale = (area.w * 256 / map.width()).min(area.h * 256 / map.height()).min(8 * 256);
    let scale = if scale >= 256 { scale / 256 * 256 } else { scale };
    let pixels = |blocks: i32| blocks * scale / 256;
    let (left, top) = (area.w - pixels(map.width()), area.h - pixels(map.height()));
    let block = |cell: Cell| {
        let (x, y) = (area.x + left / 2 + pixels(cell.column), area.y + top / 2 + pixels(cell.row));
        Rect::new(x, y, pixels(1).max(1), pixels(1).max(1))
    };
    canvas.fill(area, theme.back);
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
