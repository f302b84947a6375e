//! The two windows of Upgrade: a tower as it is, and as it would be one level up.

use super::bars::{self, Slot, Slots};
use super::card;
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::{names::UPGRADE, play as w};
use kit::words::common;
use kit::{Event, Frame, Key, Rect, Text, fill};
use towers::{Cell, Command, LEVELS, Targeting};
use towers_art::FIELD;

pub struct Inspector {
    cell: Cell,
    slots: Slots,
}

pub enum Inspected {
    Upgraded,
    Closed,
}

impl Inspector {
    pub fn new(cell: Cell) -> Self {
        Self { cell, slots: Slots(0) }
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Inspected> {
        let cell = self.cell;
        let Some(tower) = session.field().tower_at(cell) else { return Some(Inspected::Closed) };
        let chosen = match event {
            Event::Key(Key::LeftSoft) => 1,
            Event::Key(Key::RightSoft) | Event::Tap(..) => 2,
            _ => self.slots.handle(event, 3, ui.cx)?,
        };
        match chosen {
            0 => session.order(Command::Upgrade { cell }, ui).then_some(Inspected::Upgraded),
            1 => {
                let targeting = Targeting::ALL[(tower.targeting.index() + 1) % Targeting::COUNT];
                session.order(Command::Target { cell, targeting }, ui);
                None
            }
            _ => Some(Inspected::Closed),
        }
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let Some(tower) = session.field().tower_at(self.cell) else { return };
        let (rules, upgrade) = (session.game().rules(), Command::Upgrade { cell: self.cell });
        let (now, next) =
            (rules.tower(tower.kind, tower.level), rules.tower(tower.kind, tower.level + 1));
        let spot = towers_art::cell_area(self.cell);
        towers_art::range(frame, self.cell, now.range);
        towers_art::cursor(frame, spot, true);

        let facts = names::tower_facts(now);
        let height = card::height(facts.len());
        let top =
            if spot.y > FIELD.centre().y { FIELD.y + 14 } else { FIELD.bottom() - height - 3 };
        let left = Rect::new(3, top, card::WIDTH, height);
        let level = |level: u8| fill!(crate::words::names::LEVEL, level);
        card::draw(frame, left, &fill!(w::NOW, level(tower.level)), &facts, &[]);
        let right = left.moved(card::WIDTH + 2, 0);
        let price = if tower.level < LEVELS { names::money(next.price) } else { Text::EMPTY };
        if tower.level < LEVELS {
            let title = fill!("{0}: {1}", level(tower.level + 1), &price);
            card::draw(frame, right, &title, &names::tower_facts(next), &facts);
        } else {
            card::draw(frame, right, &w::HIGHEST, &[], &[]);
        }

        bars::headline(frame, &names::tower(tower.kind), &names::reach(now.reach));
        bars::hint(frame, &fill!(w::DEALT, tower.damage_dealt, tower.round_damage));
        let slots = [
            Slot { dim: session.check(upgrade).is_err(), ..Slot::words(UPGRADE, price, 84) },
            Slot::words(w::TARGET, names::targeting(tower.targeting), 92).stepping(),
            Slot::words(common::BACK, Text::EMPTY, 64),
        ];
        self.slots.draw(frame, &slots);
        frame.soft_keys(&w::TARGET, &common::BACK);
    }
}
