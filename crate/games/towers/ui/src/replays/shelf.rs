//! The list of replays, and the ways to open somebody else's.

use super::Viewer;
use super::unfinished::Unfinished;
use crate::screen::{Next, Shared, Ui};
use crate::store::{SavedMatch, Verdict};
use crate::words::{menus, play, replays as w};
use crate::{maps, names};
use kit::palette::{GOLD, INK, LIME, MIST, ROSE, SKY, STEEL, UMBER};
use kit::widgets::{self, BODY, Choice, Menu, PAGE, QUIET, back_button};
use kit::words::common;
use kit::{
    Color, Context, Effect, Event, Frame, ItemId, Key, Rect, Repeat, Screen, Scroller, Style, Text,
    fill, sound,
};
use towers::Map;
use towers::replay::{Against, Replay};

const ROW_HEIGHT: i32 = 31;
const VISIBLE: usize = 7;
const PIN_WIDTH: i32 = 30;
const BUTTONS: [Text; 2] = [w::OPEN_FILE, w::PASTE_LINK];

// A card's id is its row.
const PIN: ItemId = 0x8000;
const EARLIER: ItemId = 0xE000;
const LATER: ItemId = 0xE001;

#[derive(Default)]
pub struct Shelf {
    /// Its rows are the replays and then the buttons.
    menu: Menu,
    replays: Vec<SavedMatch>,
    /// One for each replay.
    titles: Vec<Text>,
    /// The replay at the top of the screen.
    first: usize,
}

impl Shelf {
    fn choose(&self, row: usize, ui: &mut Ui) -> Next {
        match self.replays.get(row) {
            Some(saved) if saved.can_continue() => {
                return Next::open(Unfinished { saved: saved.clone(), menu: Menu::default() });
            }
            Some(saved) => return Viewer::saved(saved, ui),
            None => {}
        }
        let say = |text: Text| text.get(ui.cx.language()).into();
        let effect = if row == self.replays.len() {
            Effect::OpenFile { max_bytes: codec::MAX_TEXT as u32 }
        } else {
            // An installed app on an iPhone is never given a link that was tapped elsewhere.
            let (title, note) = (say(w::PASTE_LINK), say(w::PASTE_HINT));
            Effect::EditText { title, note, text: String::new(), line: 1 }
        };
        ui.cx.request(effect);
        Next::Stay
    }

    /// The replay keeps its row until the list is opened again.
    fn toggle_pin(&mut self, row: usize, ui: &mut Ui) {
        let Some(saved) = self.replays.get_mut(row) else { return };
        saved.is_pinned ^= true;
        ui.store.set_pinned(saved.id, saved.is_pinned, ui.cx);
        ui.cx.play(sound::CHOOSE);
        self.menu.cursor = row;
    }

    /// Takes the cursor along, so that OK never chooses a replay that is out of sight.
    fn scroll_to(&mut self, first: usize) {
        self.first = first.min(self.replays.len().saturating_sub(VISIBLE));
        self.menu.cursor = self.menu.cursor.clamp(self.first, self.first + VISIBLE - 1);
    }

    fn draw_pager(&self, frame: &mut Frame, area: Rect) {
        let count = self.replays.len();
        for (id, left, arrow, label) in
            [(EARLIER, 0, "▲", common::EARLIER_ROWS), (LATER, area.w - 64, "▼", common::LATER_ROWS)]
        {
            let style = widgets::plate(frame, area.column(left, 64), false);
            frame.text(area.column(left, 64), &Text::fixed(arrow), style.centred());
            frame.item(id, area.column(left, 64), &label, &Text::EMPTY, false);
            frame.repeats(Repeat::EveryPress);
        }
        let place = fill!("{0}–{1} / {2}", self.first + 1, self.first + VISIBLE, count);
        frame.label(area.inset(64, 0), &place, QUIET.centred());
        frame.description.scroller = Some(Scroller {
            area: PAGE.row(0, ROW_HEIGHT * VISIBLE as i32),
            pitch: ROW_HEIGHT,
            first: self.first as u16,
            visible: VISIBLE as u16,
            rows: count as u16,
        });
    }
}

impl Screen<Shared> for Shelf {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        let first_button = self.replays.len();
        let on_button = self.menu.cursor >= first_button;
        match *event {
            Event::Shown if self.replays.is_empty() => {
                self.replays = ui.store.replays(ui.cx);
                self.titles = self.replays.iter().map(title).collect();
            }
            Event::FileOpened(Ok(ref file)) => return Viewer::read(&file.text, ui),
            Event::Edited { ref text, accepted: true } => return Viewer::read(text, ui),
            Event::Key(Key::Left) if on_button => self.menu.cursor = first_button,
            Event::Key(Key::Right) if on_button => self.menu.cursor = first_button + 1,
            Event::Key(Key::LeftSoft) if !on_button => self.toggle_pin(self.menu.cursor, ui),
            Event::Activate(id @ PIN..EARLIER, _) => self.toggle_pin((id - PIN).into(), ui),
            Event::Key(Key::Left) | Event::Activate(EARLIER, _) => {
                self.scroll_to(self.first.saturating_sub(VISIBLE));
            }
            Event::Key(Key::Right) | Event::Activate(LATER, _) => {
                self.scroll_to(self.first + VISIBLE);
            }
            Event::Scroll { first, .. } => self.scroll_to(first.into()),
            _ => match self.menu.handle(event, first_button + BUTTONS.len(), ui.cx) {
                Some(Choice::Row(row)) => return self.choose(row, ui),
                Some(Choice::Back) => return Next::BACK,
                _ => {}
            },
        }
        let cursor = self.menu.cursor;
        if cursor < first_button {
            self.first = self.first.clamp((cursor + 1).saturating_sub(VISIBLE), cursor);
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "replays", &menus::REPLAYS);
        if self.replays.is_empty() {
            let inside = widgets::window(frame, PAGE.row(90, 66).inset(12, 0));
            frame.sprite_centred(&towers_art::icons::EYE, inside.row(2, 16));
            frame.paragraph(inside.row(24, 33), &w::NONE, BODY.centred());
        }
        let line = |place: usize| PAGE.row(place as i32 * ROW_HEIGHT + 2, ROW_HEIGHT - 1);
        for (row, saved) in self.replays.iter().enumerate().skip(self.first).take(VISIBLE) {
            let (area, selected) = (line(row - self.first), row == self.menu.cursor);
            draw_card(frame, row as ItemId, area, saved, &self.titles[row], selected);
        }
        if self.replays.len() > VISIBLE {
            self.draw_pager(frame, line(VISIBLE));
        }
        for (index, label) in BUTTONS.iter().enumerate() {
            let (row, half) = (self.replays.len() + index, PAGE.w / 2);
            let area = line(VISIBLE + 1).moved(0, 4).column(index as i32 * (half + 1), half - 1);
            widgets::button(frame, row as ItemId, area, label, row == self.menu.cursor);
        }
        let left = self.replays.get(self.menu.cursor).map_or(common::SELECT, pin_label);
        frame.soft_keys(&left, &common::BACK);
        back_button(frame);
    }
}

fn pin_label(saved: &SavedMatch) -> Text {
    if saved.is_pinned { w::UNPIN } else { w::PIN }
}

/// Whom the match was against, or what it was for.
fn title(saved: &SavedMatch) -> Text {
    let replay = || Replay::read(&saved.replay).ok();
    match saved.against {
        _ if saved.is_practice => match replay().and_then(|it| it.record.setup.scenario) {
            Some(_) => w::CHALLENGE,
            None => w::PRACTICE,
        },
        Against::Person => {
            replay().and_then(|it| it.name(it.seat.other()).map(Text::from)).unwrap_or(menus::DUEL)
        }
        Against::Computer(strength) => fill!(w::COMPUTER_LEVEL, names::difficulty(strength)),
        Against::Waves => menus::SINGLE_PLAYER,
    }
}

fn draw_card(
    frame: &mut Frame,
    id: ItemId,
    row: Rect,
    saved: &SavedMatch,
    title: &Text,
    selected: bool,
) {
    let (verdict, color) = verdict(saved.verdict);
    let own = saved.own_map.as_ref();
    let map = own.map_or(names::map(saved.map), |map| maps::short_name(map.plan(), 56));
    let facts = fill!("{0} · {1}", map, fill!(play::ROUNDS_PLAYED, saved.rounds));
    let age = age(frame.env.date().saturating_sub(saved.time));

    let area = row.column(0, row.w - PIN_WIDTH);
    let style = widgets::plate(frame, area, selected);
    let (quiet, loud) = if selected { (UMBER, INK) } else { (MIST, color) };
    frame.fill(Rect::new(area.x + 3, area.y + 7, 16, 16), INK);
    let plan = own.unwrap_or(Map::built_in(saved.map)).plan();
    towers_art::preview_plan(frame, plan, Rect::new(area.x + 4, area.y + 8, 14, 14));
    let words = area.column(22, area.w - 26);
    let result = Style::new(loud).bold().right();
    let room = words.w - frame.text_width(&verdict, result) - 3;
    let foreign = saved.against == Against::Person;
    frame.text(words.row(4, 11).column(0, room), title, Style { foreign, ..style.bold() });
    frame.text(words.row(4, 11), &verdict, result);
    frame.text(words.row(15, 11).column(0, 130), &facts, Style::new(quiet));
    frame.text(words.row(15, 11).column(130, 38), &age, Style::new(quiet).right());
    frame.item(id, area, title, &fill!("{0} · {1} · {2}", verdict, facts, age), selected);

    let pin = row.column(area.w, PIN_WIDTH);
    widgets::plate(frame, pin, false);
    let star = Style::new(if saved.is_pinned { GOLD } else { STEEL });
    frame.text(
        pin,
        &Text::fixed("★"),
        Style { scale: 1 + u8::from(saved.is_pinned), ..star }.centred(),
    );
    frame.item(PIN + id, pin, &fill!("{0}: {1}", pin_label(saved), title), &Text::EMPTY, false);
}

pub fn verdict(verdict: Verdict) -> (Text, Color) {
    match verdict {
        Verdict::Unfinished => (w::UNFINISHED, MIST),
        Verdict::Won => (w::WON, LIME),
        Verdict::Lost => (w::LOST, ROSE),
        Verdict::Drawn => (w::DRAWN, SKY),
    }
}

pub fn age(millis: u64) -> Text {
    match millis / 60_000 {
        0 => w::JUST_NOW,
        minutes @ ..60 => fill!(w::MINUTES_AGO, minutes),
        minutes @ ..1440 => fill!(w::HOURS_AGO, minutes / 60),
        minutes => fill!(w::DAYS_AGO, minutes / 1440),
    }
}
