//! Rivals: everybody whom the player has played to the end, and the page of one of them.

use super::scores::Rivalry;
use super::{CREST_PX, crest, name, nameplate};
use crate::online;
use crate::replays::{age, verdict};
use crate::screen::{Next, Shared};
use crate::words::rivals as w;
use kit::palette::INK;
use kit::widgets::{self, BODY, Choice, HEADING, Menu, PAGE, QUIET, Row, back_button};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Rect, Screen, Style, Text, fill};
use towers_protocol::Persona;

const ROW_PITCH: i32 = 33;
/// How many of the latest results a rival's page shows.
const RECENT: usize = 5;

#[derive(Default)]
pub struct Rivals {
    menu: Menu,
    rivals: Vec<(Persona, Rivalry)>,
}

/// The player's wins first.
fn short_score(rivalry: &Rivalry) -> Text {
    let [won, lost, _] = rivalry.score();
    fill!("{0} – {1}", won, lost)
}

fn long_score(rivalry: &Rivalry) -> Text {
    let [won, lost, drawn] = rivalry.score();
    fill!(w::SCORE, won, lost, drawn)
}

impl Screen<Shared> for Rivals {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if *event == Event::Shown {
            let all = shared.store.rivalries(cx).into_iter();
            self.rivals = all.filter_map(|it| Some((it.persona.clone()?, it))).collect();
        }
        match self.menu.handle(event, self.rivals.len(), cx) {
            Some(Choice::Row(row)) => {
                let (persona, rivalry) = self.rivals[row].clone();
                Next::open(RivalPage { menu: Menu::default(), persona, rivalry })
            }
            Some(Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "rivals", &w::RIVALS);
        if self.rivals.is_empty() {
            let inside = widgets::window(frame, PAGE.row(90, 66).inset(12, 0));
            frame.sprite_centred(&towers_art::icons::SWORD, inside.row(2, 16));
            frame.paragraph(inside.row(24, 33), &w::NO_RIVALS, BODY.centred());
            frame.soft_keys(&Text::EMPTY, &common::BACK);
            return back_button(frame);
        }
        let draw_row = &mut |frame: &mut Frame, row: usize, place: Option<Rect>, selected| {
            let (persona, rivalry) = &self.rivals[row];
            let area = place.unwrap_or_default();
            frame.item(row as ItemId, area, &name(persona), &long_score(rivalry), selected);
            if place.is_some() {
                let (plain, inside) =
                    (widgets::plate(frame, area, selected).bold(), area.inset(6, 0));
                nameplate(frame, inside.column(0, inside.w - 56), persona, plain);
                frame.text(
                    inside,
                    &short_score(rivalry),
                    if selected { plain } else { HEADING }.right(),
                );
            }
        };
        self.menu.draw_with(frame, PAGE, self.rivals.len(), ROW_PITCH, draw_row);
        back_button(frame);
    }
}

struct RivalPage {
    menu: Menu,
    persona: Persona,
    rivalry: Rivalry,
}

const ACTIONS: [Text; 3] = [w::CHALLENGE_AGAIN, w::FORGET, common::BACK];

impl Screen<Shared> for RivalPage {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match self.menu.handle(event, ACTIONS.len(), cx) {
            Some(Choice::Row(0)) => {
                // A refusal takes this message's place.
                cx.tell(fill!(w::SEND_LINK, name(&self.persona)));
                online::host(&mut shared.ui(cx))
            }
            Some(Choice::Row(1)) => {
                Next::open(ConfirmForget { menu: Menu::default(), key: self.rivalry.key })
            }
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "rival", &w::RIVALS);
        let (name, rivalry) = (name(&self.persona), &self.rivalry);
        let inside = widgets::window(frame, PAGE.row(4, 196));
        crest(frame, &self.persona.crest, inside.centre().x - CREST_PX * 2, inside.y + 6, 4);
        frame.label(inside.row(58, 16), &name, BODY.bold().centred().foreign());
        frame.text(inside.row(80, 28), &short_score(rivalry), HEADING.centred().scaled(3));
        frame.label(inside.row(114, 11), &long_score(rivalry), BODY.centred());
        let age = age(frame.env.date().saturating_sub(rivalry.last_played()));
        frame.label(inside.row(136, 11), &fill!(w::LATEST, age), QUIET.centred());
        draw_recent(frame, inside.row(153, 20), rivalry);
        self.menu.draw(frame, PAGE.row(208, Menu::height(ACTIONS.len())), &ACTIONS.map(Row::new));
    }
}

/// The latest results, with the last of them on the right.
fn draw_recent(frame: &mut Frame, area: Rect, rivalry: &Rivalry) {
    let all = rivalry.verdicts();
    let recent = &all[all.len().saturating_sub(RECENT)..];
    let width = area.w / RECENT as i32;
    let left = (area.w - width * recent.len() as i32) / 2;
    for (index, &result) in recent.iter().enumerate() {
        let (word, color) = verdict(result);
        let place = area.column(left + index as i32 * width, width).inset(1, 0);
        frame.rounded(place, color);
        frame.label(place, &word, Style::new(INK).centred());
    }
}

struct ConfirmForget {
    menu: Menu,
    key: [u8; 32],
}

impl Screen<Shared> for ConfirmForget {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        match self.menu.handle(event, 2, cx) {
            Some(Choice::Row(1)) => {
                shared.store.forget_rival(self.key, cx);
                Next::Close(2)
            }
            Some(Choice::Row(_) | Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let (title, note) = (&w::FORGET, &w::FORGET_QUESTION);
        let list = widgets::dialog_with_note(frame, "forget-rival", title, note, Menu::height(2));
        self.menu.draw(frame, list, &[w::KEEP_RIVAL, w::FORGET_FOR_GOOD].map(Row::new));
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
