//! How each of the menu pages looks.

use super::Page;
use crate::maps::{self, choice};
use crate::store::Store;
use crate::words::menus as w;
use kit::palette::{GOLD, INK, STEEL};
use kit::widgets::back_button;
use kit::widgets::{self, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Frame, Install, ItemId, Rect, SCREEN, Style, Text};

pub fn draw(frame: &mut Frame, page: &Page, menu: Menu, rows: &[Row], store: &Store) {
    let height = Menu::height(rows.len());
    let platform = &frame.env.platform;
    let (name, title, note) = match page {
        Page::Main { .. } => return draw_main(frame, menu, rows),
        Page::Off => {
            frame.screen("off", &w::SWITCHED_OFF);
            frame.fill(SCREEN, INK);
            frame.label(SCREEN.row(140, 20), &w::SWITCHED_OFF, Style::new(STEEL).centred());
            frame.item(0, SCREEN, &w::SWITCH_ON, &Text::EMPTY, true);
            return frame.soft_keys(&w::SWITCH_ON, &Text::EMPTY);
        }
        Page::NewGame => {
            let hints = [
                crate::words::quick::HINT,
                w::HOST_HINT,
                w::JOIN_HINT,
                w::SOLO_HINT,
                w::COMPUTER_HINT,
                w::LEARN_HINT,
            ];
            ("new-game", w::NEW_GAME, hints.get(menu.cursor).cloned().unwrap_or_default())
        }
        Page::Solo => ("single-player", w::SINGLE_PLAYER, w::SOLO_HINT),
        Page::Computer => ("versus-computer", w::VERSUS_COMPUTER, w::COMPUTER_HINT),
        Page::Challenges => ("challenges", crate::words::challenges::CHALLENGES, Text::EMPTY),
        Page::Extras => ("extras", w::EXTRAS, Text::EMPTY),
        Page::Unfinished(_) => ("unfinished", w::UNFINISHED, w::UNFINISHED_LOCAL_HINT),
        Page::Install if !platform.secure => ("install", w::INSTALL, w::NEEDS_HTTPS),
        Page::Install if platform.install == Install::Apple => {
            ("install", w::INSTALL, w::INSTALL_APPLE)
        }
        Page::Install => ("install", w::INSTALL, w::INSTALL_MANUAL),
    };
    if rows.last().is_some_and(|row| row.adjustable) {
        widgets::page(frame, name, &title);
        // A row with no label keeps a place free.
        let draw_row = &mut |frame: &mut Frame, index: usize, place, selected| {
            if !rows[index].label.is_empty() {
                rows[index].draw(frame, index as ItemId, place, selected);
            }
        };
        menu.draw_with(frame, PAGE, rows.len(), Menu::height(1), draw_row);
        let side = if rows.len() > 6 { 85 } else { 119 };
        let picture =
            Rect::new((SCREEN.w - side) / 2, (PAGE.y + height + 300 - side) / 2, side, side);
        maps::draw_picture(frame, picture, choice::plan(store));
        let note = if menu.cursor + 1 == rows.len() { choice::note(store) } else { note };
        frame.label(Rect::new(4, 302, 232, 14), &note, QUIET.shadowed().centred());
    } else {
        towers_art::title(frame);
        let list = widgets::dialog_with_note(frame, name, &title, &note, height);
        menu.draw(frame, list, rows);
    }
    back_button(frame);
}

/// The ways to play are a column. What is needed less often lies in small buttons beneath it.
fn draw_main(frame: &mut Frame, menu: Menu, rows: &[Row]) {
    const SMALL: Rect = Rect::new(40, 268, 162, 48);
    frame.screen("main", &w::TITLE);
    towers_art::title(frame);
    let wide = rows.iter().position(|row| row.label == w::SETTINGS).unwrap_or(rows.len());
    let column = Rect::new(60, SMALL.y - 4 - Menu::height(wide), 120, Menu::height(wide));
    let last_line = rows.len() - wide - 3 - usize::from(frame.env.platform.update_ready);
    let place = |index: usize| match index.checked_sub(wide).map(|small| small as i32) {
        None => column.row(Menu::height(index), 22),
        Some(small @ ..3) => SMALL.row(0, 22).column(54 * small, 52),
        Some(small) if small < 3 + last_line as i32 => {
            SMALL.row(24, 22).column(54 * (small - 3) + 27 * (3 - last_line as i32), 52)
        }
        // An update comes at any time, to a place where it moves nothing.
        Some(_) => column.row(-28, 22),
    };
    for (index, row) in rows.iter().enumerate() {
        let (id, selected) = (index as ItemId, index == menu.cursor);
        match place(index) {
            area if area.w < column.w => widgets::button(frame, id, area, &row.label, selected),
            // A count stands at the edge, so that every label in the column is centred.
            area => {
                let style = widgets::plate(frame, area, selected);
                frame.text(area, &row.label, style.bold().centred());
                let count = Style::new(if selected { INK } else { GOLD }).right();
                frame.text(area.inset(4, 0), &row.value, count);
                frame.item(id, area, &row.label, &row.value, selected);
            }
        }
    }
    frame.soft_keys(&common::SELECT, &Text::EMPTY);
}
