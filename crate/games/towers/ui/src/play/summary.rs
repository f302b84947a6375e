//! The screen between two rounds: the round's report, the opponent's towers, and Show My Attack.
//! The result opens it for the last round.

use super::bars::{self, Slot, Slots};
use super::fields::{self, BUTTONS, MINIATURE};
use super::rerun::Rerun;
use super::session::MatchSession;
use super::{Intent, picture, report};
use crate::names;
use crate::words::{play, summary as w};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Rect, Repeat, Text, WIDTH, fill, sound, widgets};
use towers_art::{FIELD, icons};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    /// Or back to the result.
    NextRound,
    /// The miniature, which puts the opponent's field in the report's place.
    Towers,
    MyAttack,
    /// The next page of an army with many rows.
    More,
    Emote,
    Menu,
}

#[derive(Default)]
pub struct Summary {
    cursor: Slots,
    page: usize,
    shows_towers: bool,
    rerun: Option<Rerun>,
    /// A rerun can end by itself, with a finger on its way to its buttons.
    has_rerun: bool,
}

fn is_last(session: &dyn MatchSession) -> bool {
    session.outcome().is_some()
}

/// In the order in which the cursor goes round them.
fn buttons(session: &dyn MatchSession) -> Vec<(Button, Rect)> {
    let width = if session.is_solo() { WIDTH } else { MINIATURE.x };
    let (lower, upper) = (BUTTONS.column(0, width), BUTTONS.column(0, width).moved(0, -BUTTONS.h));
    let (has_menu, has_more) = (!is_last(session), report::pages(session) > 1);
    let (has_emote, menu) = (has_menu && session.is_remote(), 44 * i32::from(has_menu));
    let (left, right) = (44 * i32::from(has_emote), 44 * i32::from(has_more));
    [
        (true, Button::NextRound, lower.column(menu, width - menu)),
        (!session.is_solo(), Button::Towers, MINIATURE),
        (has_emote, Button::Emote, upper.column(0, 44)),
        (!session.is_solo(), Button::MyAttack, upper.column(left, width - left - right)),
        (has_more, Button::More, upper.column(width - 44, 44)),
        (has_menu, Button::Menu, lower.column(0, 44)),
    ]
    .into_iter()
    .filter_map(|(is_there, button, area)| is_there.then_some((button, area)))
    .collect()
}

fn has_attacked(session: &dyn MatchSession) -> bool {
    !session.game().army_report(report::round(session), session.seat()).is_empty()
}

impl Summary {
    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        cx: &mut Context,
    ) -> Option<Intent> {
        if let Some(rerun) = &mut self.rerun {
            if !rerun.handle(event, cx) {
                self.rerun = None;
            }
            return None;
        }
        let buttons = buttons(session);
        let button = match event {
            Event::Scroll { first, .. } => {
                self.page = (*first).into();
                return None;
            }
            Event::Key(Key::RightSoft) => Button::Menu,
            Event::Key(Key::LeftSoft) if !is_last(session) => Button::NextRound,
            Event::Key(Key::Digit(0) | Key::Letter('v')) if !session.is_solo() => Button::Towers,
            Event::Key(Key::Up | Key::Down) => {
                let upper =
                    buttons.iter().position(|it| matches!(it.0, Button::MyAttack | Button::More));
                self.cursor.0 = upper.filter(|_| self.cursor.0 == 0).unwrap_or(0);
                return None;
            }
            _ => buttons[self.cursor.handle(event, buttons.len(), cx)?].0,
        };
        match button {
            Button::Menu | Button::NextRound if is_last(session) => return Some(Intent::Resume),
            Button::Menu => return Some(Intent::Menu),
            Button::Emote => return Some(Intent::Emotes),
            Button::NextRound => session.next_round(),
            Button::Towers => self.shows_towers ^= true,
            Button::More => (self.page, self.shows_towers) = (self.page + 1, false),
            Button::MyAttack if has_attacked(session) => {
                self.rerun = Rerun::new(session.game(), session.seat(), cx.now());
                self.has_rerun = true;
            }
            Button::MyAttack => {
                cx.refuse(w::NO_ATTACK);
                return None;
            }
        }
        cx.play(sound::CHOOSE);
        None
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if let Some(rerun) = &self.rerun {
            return rerun.draw(frame);
        }
        let onward = if is_last(session) {
            widgets::page(frame, "last-round", &fill!(play::ROUND_OVER, report::round(session)));
            frame.soft_keys(&Text::EMPTY, &common::BACK);
            common::BACK
        } else {
            bars::draw(frame, session.game(), session.seat());
            bars::status(frame, session, None);
            frame.soft_keys(&w::NEXT_ROUND, &common::MENU);
            w::NEXT_ROUND
        };
        if self.shows_towers {
            picture::draw_enemy_field(frame, session);
            bars::banner(frame, &w::ENEMY_TOWERS);
        } else {
            if session.is_solo() {
                picture::draw_still_field(frame, session, session.field().towers());
            }
            report::draw(
                frame,
                Rect { h: BUTTONS.y - BUTTONS.h - FIELD.y, ..FIELD },
                session,
                self.page,
            );
        }
        let pages = report::pages(session);
        if !self.shows_towers && pages > 1 {
            frame.description.scroller =
                Some(kit::Scroller::pages(FIELD, self.page % pages, pages));
        }
        for (id, (button, area)) in buttons(session).into_iter().enumerate() {
            let (id, selected) = (id as ItemId, id == self.cursor.0);
            let slot = match button {
                Button::NextRound => {
                    Slot { is_final: self.has_rerun, ..Slot::words(onward.clone(), Text::EMPTY, 0) }
                }
                Button::Menu => Slot::icon(&icons::MENU, common::MENU, 0),
                Button::Emote => Slot::icon(&icons::EMOTES[0], play::EMOTE, 0),
                Button::MyAttack => Slot {
                    dim: !has_attacked(session),
                    ..Slot::icon(&icons::EYE, w::SHOW_MY_ATTACK, 0)
                },
                Button::More => Slot {
                    repeat: Repeat::EveryPress,
                    ..Slot::words(w::MORE, fill!("{0}/{1}", self.page % pages + 1, pages), 0)
                },
                Button::Towers => {
                    self.draw_towers_button(frame, session, id, selected);
                    continue;
                }
            };
            slot.draw(frame, id, area, selected);
        }
    }

    fn draw_towers_button(
        &self,
        frame: &mut Frame,
        session: &dyn MatchSession,
        id: ItemId,
        selected: bool,
    ) {
        if self.shows_towers {
            return Slot::words(w::REPORT, Text::EMPTY, 0).draw(frame, id, MINIATURE, selected);
        }
        let towers = session.game().known_towers(session.seat().other());
        fields::draw_border(frame, MINIATURE, selected);
        towers_art::defence_plan(
            frame,
            session.game().map(),
            towers,
            true,
            MINIATURE.x + 1,
            MINIATURE.y + 2,
        );
        frame.item(id, MINIATURE, &w::ENEMY_TOWERS, &Text::EMPTY, selected);
        for tower in towers {
            let name = names::built(tower);
            frame.describe(&fill!(play::CELL, tower.cell.x + 1, tower.cell.y + 1, name));
        }
    }
}
