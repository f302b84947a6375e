//! The handset's shared look: windows, buttons, menus, messages and letter entry.

mod letters;
mod menu;
mod toast;

pub use letters::{Entered, Letters};
pub use menu::{Choice, Menu, Row};
pub use toast::Toast;
pub(crate) use toast::{message, report_exchange};

use crate::palette::{BARK, CREAM, GOLD, INK, MIST, NAVY, NIGHT, ORANGE, SLATE, STEEL, WHITE};
use crate::words::common;
use crate::{Frame, ItemId, Rect, SCREEN, Style, Text};

pub const BODY: Style = Style::new(WHITE);
pub const QUIET: Style = Style::new(MIST);
pub const HEADING: Style = Style::new(GOLD).bold().shadowed();

/// An item that stands for the right soft key, for those who play by touch.
pub const BACK: ItemId = 0xEFFF;

/// What [`page`] leaves for content.
pub const PAGE: Rect = Rect::new(8, 29, 224, 285);

/// Starts a full screen with a title bar.
pub fn page(frame: &mut Frame, name: &str, title: &Text) {
    frame.screen(name, title);
    frame.fill(SCREEN, NIGHT);
    // Faint masonry.
    for course in 0..19 {
        let y = 23 + course * 16;
        for brick in 0..8 {
            let x = brick * 32 + course % 2 * 16 - 8;
            frame.fill(Rect::new(x, y + 15, 30, 1), INK);
            frame.fill(Rect::new(x + 30, y, 1, 15), INK);
        }
    }
    bar(frame, SCREEN.row(0, 23));
    frame.text(Rect::new(4, 0, 232, 22), title, HEADING.centred());
}

/// Finishes a page with a way back in its title bar.
pub fn back_button(frame: &mut Frame) {
    let area = Rect::new(1, 1, 28, 20);
    let style = plate(frame, area, false);
    frame.text(area, &Text::fixed("◀"), style.centred());
    frame.item(BACK, area, &common::BACK, &Text::EMPTY, false);
}

/// A raised strip along the screen's edge.
pub fn bar(frame: &mut Frame, area: Rect) {
    frame.fill(area, NAVY);
    frame.fill(area.row(0, 1), SLATE);
    frame.fill(area.row(area.h - 2, 1), NIGHT);
    frame.fill(area.row(area.h - 1, 1), INK);
}

/// A framed panel, which no tap passes through. Returns the area inside its padding.
pub fn window(frame: &mut Frame, area: Rect) -> Rect {
    frame.overlay(area);
    frame.shade(Rect::new(area.x + 2, area.bottom(), area.w - 2, 2));
    frame.rounded(area, INK);
    frame.rounded(area.inset(1, 1), STEEL);
    frame.fill(Rect::new(area.x + 2, area.bottom() - 2, area.w - 4, 1), SLATE);
    frame.fill(area.inset(2, 2), NIGHT);
    area.inset(6, 5)
}

/// The width of a [`dialog`]'s content.
pub const DIALOG_WIDTH: i32 = 196;

/// Dims the screen and opens a titled window in its middle, with `height` pixels for content.
pub fn dialog(frame: &mut Frame, name: &str, title: &Text, height: i32) -> Rect {
    frame.screen(name, title);
    frame.shade(SCREEN);
    let (width, whole) = (DIALOG_WIDTH + 12, height + 30);
    let inside =
        window(frame, Rect::new((SCREEN.w - width) / 2, (SCREEN.h - whole) / 2, width, whole));
    frame.text(inside.row(0, 16), title, HEADING.centred());
    inside.row(20, height)
}

/// A [`dialog`] that begins with a note, which may be empty. Returns the `height` pixels below it.
pub fn dialog_with_note(
    frame: &mut Frame,
    name: &str,
    title: &Text,
    note: &Text,
    height: i32,
) -> Rect {
    if note.is_empty() {
        return dialog(frame, name, title, height);
    }
    let top = frame.paragraph_height(DIALOG_WIDTH, note, BODY) + 8;
    let inside = dialog(frame, name, title, top + height);
    frame.paragraph(inside, note, BODY.centred());
    inside.row(top, height)
}

/// A button's face. Returns the style for what is written on it.
pub fn plate(frame: &mut Frame, area: Rect, selected: bool) -> Style {
    let (light, face, dark) = if selected { (CREAM, GOLD, ORANGE) } else { (SLATE, NAVY, NIGHT) };
    frame.rounded(area, if selected { BARK } else { INK });
    let inside = area.inset(1, 1);
    frame.fill(inside, face);
    frame.fill(inside.row(0, 1), light);
    frame.fill(inside.row(inside.h - 1, 1), dark);
    Style::new(if selected { INK } else { WHITE })
}

pub fn button(frame: &mut Frame, id: ItemId, area: Rect, label: &Text, selected: bool) {
    let style = plate(frame, area, selected);
    frame.text(area.inset(2, 0), label, style.centred());
    frame.item(id, area, label, &Text::EMPTY, selected);
}
