//! The purchase window: how many of a race, by which route, and the race's upgrade.
//!
//! It takes the bottom bar's place, so that the whole map stays in view for choosing the route.

use super::bars::{self, BUTTON, Face, LOWER, Slot, UPPER};
use super::session::MatchSession;
use super::{facts, scout};
use crate::names;
use crate::number::{self, Edited, Editor, Focus};
use crate::screen::Ui;
use crate::words::help::PLACES;
use crate::words::names::{INCOME, LEVEL, UPGRADE};
use crate::words::{planning, play as w};
use kit::palette::{CREAM, LIME};
use kit::widgets::BODY;
use kit::words::common;
use kit::{Event, Frame, GestureKind, ItemId, Key, Rect, Style, Text, fill, sound};
use towers::{Command, LEVELS, Layer, MAX_PURCHASE, Race, Route, Side};
use towers_art::FIELD;

// The controls' ids. The cursor visits the first five, of which the first three are fields.
const AMOUNT: ItemId = 0;
const ENTRY: ItemId = 1;
const DESTINATION: ItemId = 2;
const PURCHASE: ItemId = 3;
const UPGRADE_RACE: ItemId = 4;
const FIVE_MORE: ItemId = 5;
const MOST: ItemId = 6;
const CLOSE: ItemId = 7;

const PANEL: Rect = UPPER.column(0, 122);

pub struct Purchase {
    race: Race,
    /// Amount, entry and destination, as shown.
    values: [u32; 3],
    cursor: ItemId,
    editor: Option<Editor>,
    /// Where the arrow that is being held stops.
    ceiling: u32,
}

impl Purchase {
    pub fn at_amount(race: Race) -> Self {
        Self { race, values: [1; 3], cursor: AMOUNT, editor: None, ceiling: MAX_PURCHASE.into() }
    }

    pub fn at_upgrade(race: Race) -> Self {
        Self { cursor: UPGRADE_RACE, ..Self::at_amount(race) }
    }

    fn value(&self, field: ItemId) -> u32 {
        let edited = self.editor.filter(|_| field == self.cursor);
        edited.map_or(self.values[usize::from(field)], |editor| editor.value)
    }

    fn route(&self) -> Route {
        let end = |field| u8::from(self.value(field) == 2);
        Route::new(end(ENTRY), end(DESTINATION))
    }

    fn command(&self) -> Command {
        let count = u8::try_from(self.value(AMOUNT)).unwrap_or(u8::MAX);
        Command::Buy { race: self.race, count, route: self.route() }
    }

    fn most(&self, session: &dyn MatchSession) -> u32 {
        session.game().max_amount(session.seat(), self.race).max(1).into()
    }

    pub fn is_at_most(&self, session: &dyn MatchSession) -> bool {
        self.value(AMOUNT) == self.most(session)
    }

    fn editor(&self) -> Editor {
        let highest = if self.cursor == AMOUNT { MAX_PURCHASE.into() } else { 2 };
        Editor::new(self.value(self.cursor), 1, highest)
    }

    /// `true` when the window closes.
    pub fn handle(&mut self, event: &Event, session: &mut dyn MatchSession, ui: &mut Ui) -> bool {
        if let Some(editor) = &mut self.editor {
            let Some(edited) = editor.handle(event, Text::from, ui) else { return false };
            if let Edited::Stored(value) = edited {
                self.values[usize::from(self.cursor)] = value;
            }
            self.editor = None;
            if !matches!(*event, Event::Activate(id, _) if id != self.cursor) {
                return false;
            }
        }
        let (amount, most) = (self.value(AMOUNT), self.most(session));
        match *event {
            Event::Key(Key::RightSoft) | Event::Activate(CLOSE, _) => return true,
            Event::Key(Key::Down) if self.cursor == UPGRADE_RACE => return true,
            Event::Key(Key::LeftSoft) | Event::Activate(PURCHASE, _) => {
                return self.buy(session, ui);
            }
            Event::Key(Key::Ok) => return self.press(session, ui),
            Event::Key(Key::Down) => self.cursor += 1,
            Event::Key(Key::Up) => self.cursor = self.cursor.saturating_sub(1),
            // The joystick's way to Max.
            Event::Key(Key::Left) if (self.cursor, amount) == (AMOUNT, 1) => self.set_amount(most),
            Event::Key(key @ (Key::Left | Key::Right)) if self.cursor < PURCHASE => {
                let by = if key == Key::Left { -1 } else { 1 };
                self.values[usize::from(self.cursor)] = self.editor().stepped(by);
            }
            Event::Key(Key::Digit(_)) if self.cursor < PURCHASE => {
                self.editor = Some(self.editor());
                return self.handle(event, session, ui);
            }
            Event::Tap(at, _) => {
                let Some(route) = scout::route_at(session.game().map(), at, self.route()) else {
                    return false;
                };
                self.values =
                    [amount, u32::from(route.entry) + 1, u32::from(route.destination) + 1];
                self.cursor = AMOUNT;
            }
            Event::Gesture(gesture) => {
                let stops = gesture.kind == GestureKind::Press && amount < most;
                if gesture.kind != GestureKind::Hover {
                    self.ceiling = if stops { most } else { MAX_PURCHASE.into() };
                } else if gesture.item == Some(UPGRADE_RACE) {
                    self.cursor = UPGRADE_RACE;
                } else if self.cursor == UPGRADE_RACE {
                    self.cursor = AMOUNT;
                }
                return false;
            }
            // The 1 that the window opens with is not yet a choice.
            Event::Activate(FIVE_MORE, _) => {
                self.set_amount(most.min(if amount == 1 { 5 } else { amount + 5 }))
            }
            Event::Activate(MOST, _) => self.set_amount(most),
            // The first tap shows the price and the effect, and only a second pays.
            Event::Activate(UPGRADE_RACE, _) if self.cursor != UPGRADE_RACE => {
                self.cursor = UPGRADE_RACE
            }
            Event::Activate(field @ (ENTRY | DESTINATION), source) if source.points() => {
                (self.cursor, self.values[usize::from(field)]) = (field, 3 - self.value(field));
            }
            Event::Activate(id, _) => match number::split(id) {
                (control @ ..=UPGRADE_RACE, 0) => {
                    self.cursor = control;
                    return self.press(session, ui);
                }
                (_, by) => self.set_amount(amount.saturating_add_signed(by).clamp(1, self.ceiling)),
            },
            _ => return false,
        }
        ui.cx.play(sound::MOVE);
        false
    }

    fn set_amount(&mut self, amount: u32) {
        (self.cursor, self.values[usize::from(AMOUNT)]) = (AMOUNT, amount);
    }

    fn press(&mut self, session: &mut dyn MatchSession, ui: &mut Ui) -> bool {
        let race = self.race;
        match self.cursor {
            PURCHASE => return self.buy(session, ui),
            UPGRADE_RACE if session.order(Command::UpgradeRace { race }, ui) => {
                let name = names::with_level(names::race(race), session.me().race_level(race));
                ui.tell(fill!(w::UPGRADED, name));
                self.cursor = AMOUNT;
                // The joystick came from the bar, and a finger from this window.
                return !ui.cx.env.source.points();
            }
            UPGRADE_RACE => {}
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
            ui.tell(fill!(w::BOUGHT, self.value(AMOUNT), names::race(self.race)));
        }
        bought
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        frame.soft_keys(&w::PURCHASE, &common::BACK);
        let level = session.me().race_level(self.race);
        let stats = session.game().recruit(session.seat(), self.race, level);
        let line = |number| facts::line(PANEL, number);
        let name = names::with_level(names::race(self.race), level);
        // A trait takes the line that would tell of the room, which then matters more than walking.
        let has_trait = !names::race_trait(&stats).is_empty();
        let detail = match stats.layer {
            Layer::Ground if has_trait && stats.size > 1 => fill!(PLACES, stats.size),
            layer => names::layer(layer),
        };
        facts::heading(frame, line(0), &name, &detail);
        facts::row(frame, line(1), &names::race_facts(&stats)[..2]);
        let (note, gain) = (names::race_note(&stats), stats.income * self.value(AMOUNT));
        frame.label(line(2), &note, BODY);
        if gain > 0 && scout::earnings_matter(session) {
            let (short, long) = (fill!("+${0}", gain), fill!("{0} +${1}", INCOME, gain));
            frame.text(
                line(2),
                if note.is_empty() { &long } else { &short },
                Style::new(LIME).right(),
            );
            frame.describe(&long);
        }

        let meets = scout::draw_route(frame, session, self.route(), stats.layer);
        let upgrade = Command::UpgradeRace { race: self.race };
        frame.describe(&fill!("{0} {1}", w::COST, names::money(session.price(self.command()))));
        let weighed = if self.cursor == UPGRADE_RACE { upgrade } else { self.command() };
        bars::weigh(frame, session, Side::Offence, weighed, &meets);
        self.draw_controls(frame, session);
        if self.cursor == UPGRADE_RACE {
            self.draw_upgrade(frame, session);
        }
        if self.editor.is_some() {
            Editor::claim_keys(frame);
        }
    }

    fn draw_controls(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let focus = |field| Focus::of(field == self.cursor, self.editor.is_some());
        let amount = self.value(AMOUNT).into();
        number::draw(frame, AMOUNT, LOWER.column(BUTTON, 94), &w::AMOUNT, &amount, focus(AMOUNT));
        for (id, label, area) in [
            (ENTRY, w::ENTRY, UPPER.column(122, BUTTON)),
            (DESTINATION, w::DESTINATION, UPPER.column(152, 51)),
        ] {
            number::draw_field(frame, id, area, &label, &self.value(id).into(), focus(id));
        }
        let upgrade = Slot::priced(UPGRADE, Command::UpgradeRace { race: self.race }, session);
        let most = u32::from(session.game().max_amount(session.seat(), self.race));
        let close = Slot { face: Face::Sign("×"), ..Slot::words(common::BACK, Text::EMPTY, 0) };
        for (id, slot, area) in [
            (
                FIVE_MORE,
                Slot::words(Text::fixed("+5"), Text::EMPTY, 0).stepping(),
                LOWER.column(124, BUTTON),
            ),
            (MOST, Slot::words(planning::MAX, most.into(), 0), LOWER.column(154, BUTTON)),
            (PURCHASE, Slot::priced(w::PURCHASE, self.command(), session), LOWER.column(184, 56)),
            (UPGRADE_RACE, upgrade, UPPER.column(203, 37)),
            (CLOSE, close, LOWER.column(0, BUTTON)),
        ] {
            slot.draw(frame, id, area, id == self.cursor);
        }
    }

    fn draw_upgrade(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let (game, level) = (session.game(), session.me().race_level(self.race));
        let numbers = |level| {
            let stats = game.recruit(session.seat(), self.race, level);
            let mut numbers = names::race_facts(&stats);
            numbers.extend((stats.income > 0).then(|| (INCOME, names::money(stats.income))));
            (numbers, names::race_trait(&stats))
        };
        let (before, _) = numbers(level);
        let (width, height) = (140, facts::height(before.len() + 3));
        let area = Rect::new(FIELD.right() - width - 1, FIELD.bottom() - height - 3, width, height);
        if level == LEVELS {
            facts::window(frame, area, &w::HIGHEST, &before, &[]);
            return;
        }
        let (upgrade, (after, new_trait)) =
            (Command::UpgradeRace { race: self.race }, numbers(level + 1));
        let title =
            fill!("{0}: {1}", fill!(LEVEL, level + 1), names::money(session.price(upgrade)));
        let rest = facts::window(frame, area, &title, &after, &before);
        frame.label(rest.row(0, 11), &new_trait, BODY);
        let advice = match session.check(upgrade) {
            Ok(()) if frame.env.source.points() => planning::PRESS_TO_UPGRADE,
            Ok(()) => planning::OK_TO_UPGRADE,
            Err(refusal) => names::brief_refusal(refusal),
        };
        frame.paragraph(rest.row(11, 22), &advice, Style::new(CREAM));
        if session.check(upgrade).is_err() {
            // The top bar has said it.
            frame.description.lines.pop();
        }
        frame.announce(&title);
    }
}
