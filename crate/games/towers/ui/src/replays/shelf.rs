//! The recent matches, and the ways to open somebody else's.

use super::Viewer;
use crate::names;
use crate::screen::{Next, Shared, Ui};
use crate::store::{Kept, Verdict};
use crate::words::{menus, play, replays as w};
use kit::palette::{INK, LIME, MIST, ROSE, SKY, UMBER};
use kit::widgets::back_button;
use kit::widgets::{self, BODY, Choice, Menu, PAGE};
use kit::words::common;
use kit::{Color, Context, Effect, Event, Frame, ItemId, Key, Rect, Screen, Style, Text, fill};
use towers::replay::Against;

const CARD_HEIGHT: i32 = 26;
const BUTTONS: [Text; 2] = [w::OPEN_FILE, w::PASTE_LINK];

#[derive(Default)]
pub struct Shelf {
    /// Its rows are the replays and then the buttons.
    menu: Menu,
    replays: Vec<Kept>,
}

impl Shelf {
    fn choose(&self, row: usize, ui: &mut Ui) -> Next {
        if let Some(kept) = self.replays.get(row) {
            return Viewer::kept(kept, ui);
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
}

impl Screen<Shared> for Shelf {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        let first_button = self.replays.len();
        match event {
            Event::Shown => self.replays = ui.store.replays(ui.cx),
            Event::FileOpened(Ok(file)) => return Viewer::read(&file.text, ui),
            Event::Edited { text, accepted: true } => return Viewer::read(text, ui),
            Event::Key(Key::Left) if self.menu.cursor >= first_button => {
                self.menu.cursor = first_button
            }
            Event::Key(Key::Right) if self.menu.cursor >= first_button => {
                self.menu.cursor = first_button + 1
            }
            _ => {}
        }
        match self.menu.handle(event, self.replays.len() + BUTTONS.len(), ui.cx) {
            Some(Choice::Row(row)) => self.choose(row, ui),
            Some(Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "replays", &menus::REPLAYS);
        if self.replays.is_empty() {
            let inside = widgets::window(frame, PAGE.row(90, 66).inset(12, 0));
            frame.sprite_centred(&towers_art::icons::EYE, inside.row(2, 16));
            frame.paragraph(inside.row(24, 33), &w::NONE, BODY.centred());
        }
        for (row, kept) in self.replays.iter().enumerate() {
            let area = PAGE.row(row as i32 * CARD_HEIGHT - 2, CARD_HEIGHT);
            draw_card(frame, row as ItemId, area, kept, row == self.menu.cursor);
        }
        for (index, label) in BUTTONS.iter().enumerate() {
            let (row, half) = (self.replays.len() + index, PAGE.w / 2);
            let area = PAGE.row(PAGE.h - 23, 26).column(index as i32 * (half + 1), half - 1);
            widgets::button(frame, row as ItemId, area, label, row == self.menu.cursor);
        }
        frame.soft_keys(&common::SELECT, &common::BACK);
        back_button(frame);
    }
}

fn draw_card(frame: &mut Frame, id: ItemId, area: Rect, kept: &Kept, selected: bool) {
    let opponent = match kept.against {
        Against::Person => menus::DUEL,
        Against::Computer(strength) => fill!(w::COMPUTER_LEVEL, names::difficulty(strength)),
        Against::Waves => menus::SINGLE_PLAYER,
    };
    let (verdict, color) = verdict(kept.verdict);
    let facts = fill!("{0} · {1}", names::map(kept.map), fill!(play::ROUNDS_PLAYED, kept.rounds));
    let age = age(frame.now().saturating_sub(kept.time));

    let style = widgets::plate(frame, area, selected);
    let (quiet, loud) = if selected { (UMBER, INK) } else { (MIST, color) };
    frame.fill(Rect::new(area.x + 4, area.y + 4, 16, 16), INK);
    towers_art::preview(frame, kept.map, Rect::new(area.x + 5, area.y + 5, 14, 14));
    let words = area.column(26, area.w - 32);
    frame.text(words.row(2, 11).column(0, 124), &opponent, style.bold());
    frame.text(words.row(2, 11).column(124, 68), &verdict, Style::new(loud).bold().right());
    frame.text(words.row(13, 11).column(0, 144), &facts, Style::new(quiet));
    frame.text(words.row(13, 11).column(144, 48), &age, Style::new(quiet).right());
    frame.item(id, area, &opponent, &fill!("{0} · {1} · {2}", verdict, facts, age), selected);
}

pub fn verdict(verdict: Verdict) -> (Text, Color) {
    match verdict {
        Verdict::Unfinished => (w::UNFINISHED, MIST),
        Verdict::Won => (w::WON, LIME),
        Verdict::Lost => (w::LOST, ROSE),
        Verdict::Drawn => (w::DRAWN, SKY),
    }
}

fn age(millis: u64) -> Text {
    match millis / 60_000 {
        0 => w::JUST_NOW,
        minutes @ ..60 => fill!(w::MINUTES_AGO, minutes),
        minutes @ ..1440 => fill!(w::HOURS_AGO, minutes / 60),
        minutes => fill!(w::DAYS_AGO, minutes / 1440),
    }
}
