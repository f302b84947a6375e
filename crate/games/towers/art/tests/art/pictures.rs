//! Icons and the title.

use crate::scenes::{assert_all_differ, differences, save, sheet};
use kit::palette::{LILAC, NAVY};
use kit::{Canvas, Sprite};
use towers::MapKind;
use towers_art::icons::*;

#[test]
fn icons_have_their_stated_sizes_and_differ() {
    let rows: [(i32, &[Sprite]); 9] = [
        (11, &[HEART, BLACK_HEART, DOLLAR, SWORD, SHIELD]),
        (11, &[INCOME, ROOM, ARMOUR, SWIFT, HEAL, SPLIT, BOMB, WING, FLAME, FLAKE, CROWN]),
        (11, &[LOCK, PLUS, PERCENT, WAVES, CLOUD, HOLE]),
        (15, &[CARDS, UNDO, REPEAT, SHARE, SWAP, TARGET]),
        (9, &[RANGE, BLAST]),
        (9, &[LINK_DIRECT, LINK_RELAY, LINK_BLUETOOTH, LINK_LOST]),
        (15, &[MENU, SEND, UPGRADE, SELL, READY, QUAKE, BUILD, EYE, FAST, SKIP]),
        (15, &EMOTES),
        (32, &[TROPHY, RUIN, SCALES]),
    ];
    let (mut all, mut singles) = (sheet(NAVY), Vec::new());
    for (row, (size, icons)) in (0..).zip(rows) {
        for (column, icon) in (0..).zip(icons) {
            assert!(icon.width() == size && icon.height() <= size, "row {row}, column {column}");
            all.sprite(icon, 4 + column * (size + 4), 4 + row * 18);
            let mut single = sheet(NAVY);
            single.sprite(icon, 0, 0);
            singles.push(single);
        }
    }
    for (column, map) in (0..).zip(MapKind::ALL) {
        towers_art::preview(
            &mut all,
            map,
            kit::Rect::new(2 + column % 4 * 59, 186 + column / 4 * 59, 56, 56),
        );
    }
    save(&all, "icons");
    assert_all_differ(&singles, "icons");
}

#[test]
fn the_title_covers_the_whole_screen() {
    let (mut over_lilac, mut over_ink) = (sheet(LILAC), Canvas::default());
    towers_art::title(&mut over_lilac);
    towers_art::title(&mut over_ink);
    save(&over_ink, "title");
    assert_eq!(differences(&over_lilac, &over_ink), []);
}
