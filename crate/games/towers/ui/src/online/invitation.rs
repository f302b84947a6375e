//! What the guest sees before accepting: the host's map and settings.

use super::connecting::draw_parade;
use crate::names;
use crate::play::bars::{Slot, Slots};
use crate::words::online as w;
use kit::palette::{GOLD, INK, MIST, WHITE};
use kit::transport::TransportKind;
use kit::widgets::{self, HEADING, QUIET};
use kit::{Context, Event, Frame, Key, Rect, Style, Text, fill};
use towers::{Setting, Settings};

pub const FIRST_SLOT: Slots = Slots(0);

/// Whether the guest accepts, once they have decided.
pub fn handle(event: &Event, cursor: &mut Slots, cx: &mut Context) -> Option<bool> {
    match event {
        Event::Key(Key::LeftSoft) => Some(true),
        Event::Key(Key::RightSoft) => Some(false),
        _ => cursor.handle(event, 2, cx).map(|slot| slot == 0),
    }
}

pub fn draw(
    frame: &mut Frame,
    cursor: Slots,
    settings: &Settings,
    connection: Option<TransportKind>,
) {
    widgets::page(frame, "invite", &w::INVITATION);
    let picture = Rect::new(10, 31, 98, 98);
    frame.rounded(picture.inset(-2, -2), INK);
    towers_art::preview(frame, settings.map, picture);
    let about = widgets::window(frame, Rect::new(114, 29, 120, 102));
    frame.label(about.row(0, 14), &names::map(settings.map), HEADING.centred());
    frame.paragraph(about.row(16, 33), &w::INVITATION_HINT, Style::new(WHITE).centred());
    draw_parade(frame, about.row(45, 0));
    frame.paragraph(about.row(72, 22), &names::connection(connection), QUIET.centred());

    let inside = widgets::window(frame, Rect::new(6, 135, 228, 153));
    let rules = Setting::ALL.into_iter().filter(|&setting| setting != Setting::Map);
    for (line, setting) in (0..).zip(rules) {
        let ((label, value), area) = (names::setting(setting, settings), inside.row(line * 12, 11));
        // What the host has changed is what a guest wants to see.
        let is_changed = settings.get(setting) != setting.range().default;
        frame.text(area.column(0, 176), &label, Style::new(if is_changed { GOLD } else { MIST }));
        frame.text(
            area,
            &value,
            if is_changed { Style::new(GOLD).bold() } else { Style::new(WHITE) }.right(),
        );
        frame.describe(&fill!("{0} {1}", label, value));
    }
    cursor.draw(
        frame,
        &[Slot::words(w::ACCEPT, Text::EMPTY, 150), Slot::words(w::DECLINE, Text::EMPTY, 90)],
    );
    frame.soft_keys(&w::ACCEPT, &w::DECLINE);
}
