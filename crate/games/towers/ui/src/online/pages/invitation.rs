//! What the guest sees before accepting: who challenges, the map, and the rules that the host has changed.

use crate::play::bars::{LOWER, Slot, Slots};
use crate::watch::Audience;
use crate::words::online as w;
use crate::{names, rivals};
use kit::palette::{GOLD, INK};
use kit::widgets::{self, BODY, HEADING, QUIET};
use kit::{Context, Event, Frame, ItemId, Key, Rect, Style, Text, fill};
use towers::{FIELD_CELLS, Map, Setting, Settings};
use towers_protocol::Persona;

pub const FIRST_SLOT: Slots = Slots(0);
/// Between the title and the buttons.
const CONTENT: Rect = Rect::new(6, 26, 228, 237);
const AUDIENCE: Rect = Rect::new(2, CONTENT.bottom() + 3, 236, 22);
const LINE: i32 = 12;

/// In the order in which the cursor goes round them.
#[derive(Clone, Copy)]
pub enum Choice {
    Accept,
    Decline,
    Spectators,
}

pub fn handle(
    event: &Event,
    cursor: &mut Slots,
    audience: Option<Audience>,
    cx: &mut Context,
) -> Option<Choice> {
    use Choice::*;
    match event {
        Event::Key(Key::LeftSoft) => Some(Accept),
        Event::Key(Key::RightSoft) => Some(Decline),
        Event::Key(Key::Up | Key::Down) if audience.is_some() => {
            cursor.0 = if cursor.0 == Spectators as usize { Accept } else { Spectators } as usize;
            None
        }
        _ => Some(
            [Accept, Decline, Spectators]
                [cursor.handle(event, 2 + usize::from(audience.is_some()), cx)?],
        ),
    }
}

/// Whether others can watch. Until a server has said, the line has the game's motto.
pub fn draw_audience(frame: &mut Frame, cursor: Slots, audience: Option<Audience>) {
    let Some(audience) = audience else {
        return frame.label(AUDIENCE, &w::INVITATION_HINT, BODY.shadowed().centred());
    };
    let id = Choice::Spectators as usize;
    frame.label(AUDIENCE.column(0, AUDIENCE.w - 60), &audience.note(), BODY.shadowed());
    audience.draw_switch(frame, id as ItemId, AUDIENCE.column(AUDIENCE.w - 58, 58), cursor.0 == id);
}

/// `footnote` says how the duel will be played.
pub fn draw(
    frame: &mut Frame,
    cursor: Slots,
    settings: &Settings,
    own_map: Option<&Map>,
    footnote: &Text,
    host: Option<Persona>,
) {
    // The challenger takes the title's place.
    widgets::page(frame, "invite", &if host.is_some() { Text::EMPTY } else { w::INVITATION });
    if let Some(host) = host {
        let line = fill!(crate::words::rivals::CHALLENGES_YOU, rivals::name(&host));
        frame.screen("invite", &w::INVITATION);
        frame.describe(&line);
        rivals::caption(frame, Rect::new(4, 0, 232, 22), &host.crest, &line, HEADING.centred());
    }
    let is_changed =
        |&it: &Setting| it != Setting::Map && settings.get(it) != Settings::default().get(it);
    let changed: Vec<Setting> = Setting::ALL.into_iter().filter(is_changed).collect();
    let height = (changed.len() as i32 + 1) * LINE + 9;
    let rules = CONTENT.row(CONTENT.h - height, height);
    draw_map(frame, CONTENT.row(0, CONTENT.h - height - LINE - 4), settings, own_map);
    frame.label(rules.row(-LINE - 2, 11), footnote, QUIET.shadowed().centred());

    let inside = widgets::window(frame, rules);
    let heading = if changed.is_empty() { w::STANDARD_RULES } else { w::CHANGED_RULES };
    frame.label(inside.row(0, 11), &heading, QUIET.centred());
    for (line, setting) in (1..).zip(changed) {
        let ((label, value), area) =
            (names::setting(setting, settings), inside.row(line * LINE, 11));
        frame.text(area.column(0, 176), &label, BODY);
        frame.text(area, &value, Style::new(GOLD).bold().right());
        frame.describe(&fill!("{0} {1}", label, value));
    }
    for (id, label, left, width) in [(0, w::ACCEPT, 0, 150), (1, w::DECLINE, 150, 90)] {
        let (slot, area) = (Slot::words(label, Text::EMPTY, width), LOWER.column(left, width));
        slot.draw(frame, id, area, cursor.0 == id.into());
    }
    frame.soft_keys(&w::ACCEPT, &w::DECLINE);
}

/// The map takes the room that the rules leave.
fn draw_map(frame: &mut Frame, area: Rect, settings: &Settings, own_map: Option<&Map>) {
    const WORDS: i32 = 22;
    let cells = i32::from(FIELD_CELLS);
    let side = (area.h - WORDS) / cells * cells;
    let top = (area.h - WORDS - side) / 2;
    let name = own_map.map_or(names::map(settings.map), |map| crate::maps::custom_name(map.plan()));
    frame.label(area.row(top, 14), &name, HEADING.centred().foreign());
    let picture = area.row(top + 18, side).inset((area.w - side) / 2, 0);
    frame.rounded(picture.inset(-2, -2), INK);
    towers_art::preview_plan(frame, own_map.unwrap_or(Map::built_in(settings.map)).plan(), picture);
}
