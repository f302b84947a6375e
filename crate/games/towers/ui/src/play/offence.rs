//! The offence view: the races to buy, over the opponent's field as it was last seen.

use super::Intent;
use super::bars::{self, Face, Slot, Slots};
use super::purchase::Purchase;
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::play as w;
use kit::words::common;
use kit::{Event, Frame, Key, Text, fill, sound};
use towers::{Race, Side};
use towers_art::icons;

/// Menu and Send Army come before the races.
const FIRST_RACE: usize = 2;
const COUNT: usize = FIRST_RACE + Race::COUNT;

pub struct Offence {
    slots: Slots,
    purchase: Option<Purchase>,
}

impl Default for Offence {
    fn default() -> Self {
        Self { slots: Slots(FIRST_RACE), purchase: None }
    }
}

impl Offence {
    pub fn close_window(&mut self) {
        self.purchase = None;
    }

    pub fn is_purchasing(&self) -> bool {
        self.purchase.is_some()
    }

    fn race(&self) -> Option<Race> {
        Race::ALL.get(self.slots.0.checked_sub(FIRST_RACE)?).copied()
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        if matches!(*event, Event::Activate(id, _) if usize::from(id) < COUNT) {
            self.purchase = None;
        }
        if let Some(purchase) = &mut self.purchase {
            if purchase.handle(event, session, ui) {
                self.purchase = None;
            }
            return None;
        }
        self.purchase = Some(match event {
            Event::Key(Key::LeftSoft) => return Some(Intent::Defence),
            Event::Key(Key::RightSoft) => return Some(Intent::Menu),
            Event::Key(Key::Up) => Purchase::at_upgrade(self.race()?),
            _ => match self.slots.handle(event, COUNT, ui.cx)? {
                0 => return Some(Intent::Menu),
                1 => return Some(Intent::Army),
                _ => Purchase::at_amount(self.race()?),
            },
        });
        ui.cx.play(sound::CHOOSE);
        None
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let (game, me) = (session.game(), session.me());
        let stats = |race| game.recruit(session.seat(), race, me.race_level(race));
        match self.race() {
            Some(race) => {
                let name = names::with_level(names::race(race), me.race_level(race));
                let detail = names::and(
                    names::layer(stats(race).layer),
                    fill!(w::ARMY_SIZE, me.army.size()),
                );
                bars::headline(frame, &name, &detail);
                bars::facts(frame, &names::race_facts(&stats(race)));
            }
            None if self.slots.0 == 0 => {
                bars::headline(frame, &common::MENU, &Text::EMPTY);
                bars::hint(frame, &w::MENU_HINT);
            }
            None => {
                bars::headline(frame, &w::SEND_ARMY, &Text::EMPTY);
                bars::hint(frame, &fill!(w::SEND_HINT, me.army.size()));
            }
        }
        bars::status(frame, session, Some(Side::Offence));

        let mut slots = vec![
            Slot::icon(&icons::MENU, common::MENU, 34),
            Slot::icon(&icons::SEND, w::SEND_ARMY, 56),
        ];
        slots.extend(Race::ALL.map(|race| Slot {
            face: Face::Race(race, me.race_level(race)),
            label: names::race(race),
            value: names::money(stats(race).price),
            width: 150 / Race::COUNT as i32,
            dim: game.max_amount(session.seat(), race) == 0,
            repeat: kit::Repeat::Never,
        }));
        self.slots.draw(frame, &slots);
        frame.soft_keys(&w::DEFENCE, &common::MENU);

        if let Some(purchase) = &self.purchase {
            towers_art::route(frame, game.map(), purchase.route());
            purchase.draw(frame, session);
        } else {
            bars::banner(frame, &w::ENEMY_DEFENCE);
        }
    }
}
