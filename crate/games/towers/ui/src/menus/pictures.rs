//! How each of the menu pages looks.

use super::Page;
use crate::names;
use crate::words::menus as w;
use kit::palette::{INK, SLATE, STEEL};
use kit::widgets::back_button;
use kit::widgets::{self, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Frame, Install, Rect, SCREEN, Style, Text};
use towers::MapKind;

pub fn draw(frame: &mut Frame, page: &Page, menu: Menu, rows: &[Row], map: MapKind) {
    let height = Menu::height(rows.len());
    let platform = &frame.env.platform;
    let (name, title, note) = match page {
        Page::Main { .. } => {
            frame.screen("main", &w::TITLE);
            towers_art::title(frame);
            let reserved = Menu::height(usize::from(!frame.env.platform.update_ready));
            menu.draw(frame, Rect::new(60, 319 - height - reserved, 120, height), rows);
            return frame.soft_keys(&common::SELECT, &Text::EMPTY);
        }
        Page::Off => {
            frame.screen("off", &w::SWITCHED_OFF);
            frame.fill(SCREEN, INK);
            frame.label(SCREEN.row(140, 20), &w::SWITCHED_OFF, Style::new(STEEL).centred());
            frame.item(0, SCREEN, &w::SWITCH_ON, &Text::EMPTY, true);
            return frame.soft_keys(&w::SWITCH_ON, &Text::EMPTY);
        }
        Page::NewGame => {
            let hints = [w::HOST_HINT, w::JOIN_HINT, w::SOLO_HINT, w::COMPUTER_HINT, w::LEARN_HINT];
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
        menu.draw(frame, PAGE, rows);
        let picture = Rect::new(60, (PAGE.y + height + 300 - 119) / 2, 119, 119);
        frame.rounded(picture.inset(-3, -3), INK);
        frame.rounded(picture.inset(-2, -2), SLATE);
        towers_art::preview(frame, map, picture);
        let note = if menu.cursor + 1 == rows.len() { names::map_tactics(map) } else { note };
        frame.label(Rect::new(4, 302, 232, 14), &note, QUIET.shadowed().centred());
    } else {
        towers_art::title(frame);
        let list = widgets::dialog_with_note(frame, name, &title, &note, height);
        menu.draw(frame, list, rows);
    }
    back_button(frame);
}
