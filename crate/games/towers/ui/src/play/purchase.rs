//! The purchase window: how many of a race, by which route, and the race's upgrade.

use super::card;
use super::session::MatchSession;
use crate::names;
use crate::number::{self, Edited, Editor, Focus};
use crate::screen::Ui;
use crate::words::names::{LEVEL, UPGRADE};
use crate::words::play as w;
use kit::palette::{GOLD, RED};
use kit::widgets::{self, BODY};
use kit::words::common;
use kit::{Event, Frame, ItemId, Key, Rect, Style, Text, fill, sound};
use towers::{Command, LEVELS, MAX_PURCHASE, Race, Route};
use towers_art::FIELD;

const ROW: i32 = 20;
const WINDOW: Rect = Rect::new(1, FIELD.bottom() - 121, 120, 120);
const FIRST_ID: ItemId = 20;
// The cursor's places: the three fields, then these.
const PURCHASE: usize = 3;
const UPGRADE_RACE: usize = 4;

pub struct Purchase {
    race: Race,
    /// Amount, entry and destination, as shown.
    values: [u32; 3],
    cursor: usize,
    editor: Option<Editor>,
}

impl Purchase {
    pub fn at_amount(race: Race) -> Self {
        Self { race, values: [1; 3], cursor: 0, editor: None }
    }

    pub fn at_upgrade(race: Race) -> Self {
        Self { cursor: UPGRADE_RACE, ..Self::at_amount(race) }
    }

    fn value(&self, field: usize) -> u32 {
        self.editor
            .filter(|_| field == self.cursor)
            .map_or(self.values[field], |editor| editor.value)
    }

    pub fn route(&self) -> Route {
        let end = |field| u8::from(self.value(field) == 2);
        Route::new(end(1), end(2))
    }

    fn command(&self) -> Command {
        let count = u8::try_from(self.value(0)).unwrap_or(u8::MAX);
        Command::Buy { race: self.race, count, route: self.route() }
    }

    fn editor(&self) -> Editor {
        Editor::new(
            self.values[self.cursor],
            1,
            if self.cursor == 0 { MAX_PURCHASE.into() } else { 2 },
        )
    }

    /// `true` when the window closes.
    pub fn handle(&mut self, event: &Event, session: &mut dyn MatchSession, ui: &mut Ui) -> bool {
        if let Some(editor) = &mut self.editor {
            let Some(edited) = editor.handle(event, Text::from, ui) else { return false };
            if let Edited::Stored(value) = edited {
                self.values[self.cursor] = value;
            }
            self.editor = None;
            if !matches!(*event, Event::Activate(id, _) if id != FIRST_ID + self.cursor as ItemId) {
                return false;
            }
        }
        match *event {
            Event::Key(Key::RightSoft) => return true,
            Event::Key(Key::Down) if self.cursor == UPGRADE_RACE => return true,
            Event::Tap(at, _) => return !WINDOW.contains(at),
            Event::Key(Key::LeftSoft) => return self.buy(session, ui),
            Event::Key(Key::Ok) => return self.press(session, ui),
            Event::Key(Key::Down) => self.cursor += 1,
            Event::Key(Key::Up) => self.cursor = self.cursor.saturating_sub(1),
            Event::Key(Key::Left) => self.step(-1, session),
            Event::Key(Key::Right) => self.step(1, session),
            Event::Key(Key::Digit(_)) if self.cursor < PURCHASE => {
                self.editor = Some(self.editor());
                return self.handle(event, session, ui);
            }
            Event::Activate(id @ FIRST_ID.., _) => {
                let (id, step) = number::split(id);
                self.cursor = usize::from(id.saturating_sub(FIRST_ID)).min(UPGRADE_RACE);
                if step == 0 {
                    return self.press(session, ui);
                }
                self.step(step, session);
            }
            _ => return false,
        }
        ui.cx.play(sound::MOVE);
        false
    }

    fn step(&mut self, by: i32, session: &dyn MatchSession) {
        if (self.cursor, self.values[0], by) == (0, 1, -1) {
            // Going round lands on as many as the player can afford.
            self.values[0] = session.game().max_amount(session.seat(), self.race).max(1).into();
        } else if self.cursor < PURCHASE {
            self.values[self.cursor] = self.editor().stepped(by);
        }
    }

    fn press(&mut self, session: &mut dyn MatchSession, ui: &mut Ui) -> bool {
        let race = self.race;
        match self.cursor {
            PURCHASE => return self.buy(session, ui),
            UPGRADE_RACE => {
                if session.order(Command::UpgradeRace { race }, ui) {
                    ui.tell(fill!(
                        w::UPGRADED,
                        names::with_level(names::race(race), session.me().race_level(race))
                    ));
                    // Closing keeps a double tap from buying two levels.
                    return true;
                }
            }
            _ => {
                self.editor = Some(self.editor());
                ui.cx.play(sound::CHOOSE);
            }
        }
        false
    }

    fn buy(&self, session: &mut dyn MatchSession, ui: &mut Ui) -> bool {
        let bought = session.order(self.command(), ui);
        if bought {
            ui.tell(fill!(w::BOUGHT, self.values[0], names::race(self.race)));
        }
        bought
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        frame.description.items.iter_mut().for_each(|item| item.selected = false);
        frame.soft_keys(&w::PURCHASE, &common::BACK);
        widgets::window(frame, WINDOW);
        let inside = WINDOW.inset(3, 3);
        for (field, label) in [w::AMOUNT, w::ENTRY, w::DESTINATION].iter().enumerate() {
            let focus = Focus::of(field == self.cursor, self.editor.is_some());
            let area = inside.row(field as i32 * ROW, ROW);
            number::draw(
                frame,
                FIRST_ID + field as ItemId,
                area,
                label,
                &self.value(field).into(),
                focus,
            );
        }

        let (cost, area) =
            (names::money(session.price(self.command())), inside.row(3 * ROW, 14).inset(5, 0));
        let verdict = session.check(self.command());
        frame.text(area, &w::COST, BODY);
        frame.text(
            area,
            &cost,
            Style::new(if verdict.is_ok() { GOLD } else { RED }).bold().right(),
        );
        frame.describe(&fill!("{0} {1}", w::COST, cost));
        if let Err(refusal) = verdict {
            frame.describe(&names::refusal(refusal));
        }

        for (place, label) in [(PURCHASE, w::PURCHASE), (UPGRADE_RACE, UPGRADE)] {
            let area = inside.row(place as i32 * ROW + 14, ROW);
            widgets::button(frame, FIRST_ID + place as ItemId, area, &label, self.cursor == place);
        }
        if self.cursor == UPGRADE_RACE {
            self.draw_upgrade(frame, session);
        }
        if self.editor.is_some() {
            Editor::claim_keys(frame);
        }
    }

    fn draw_upgrade(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let (rules, level) = (session.game().rules(), session.me().race_level(self.race));
        let (now, next) = (rules.race(self.race, level), rules.race(self.race, level + 1));
        let before = names::race_facts(now);
        let mut changes = names::race_facts(next);
        for ((_, new), (_, old)) in
            changes.iter_mut().zip(&before).filter(|(new, old)| **new != **old)
        {
            *new = fill!("{0}→{1}", old, &*new);
        }
        let height = card::height(changes.len());
        let area = Rect::new(WINDOW.right() + 1, WINDOW.bottom() - height, card::WIDTH, height);
        if level < LEVELS {
            let title =
                fill!("{0}: {1}", fill!(LEVEL, level + 1), names::money(next.upgrade_price));
            card::draw(frame, area, &title, &changes, &before);
        } else {
            card::draw(frame, area, &w::HIGHEST, &before, &[]);
        }
    }
}
