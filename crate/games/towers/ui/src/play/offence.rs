//! The offence view: the races to buy, over the opponent's field as it was last seen.

use super::bars::{self, BUTTON, Face, LOWER, Slot, Slots, UPPER};
use super::purchase::Purchase;
use super::scout::{self, Scout};
use super::session::MatchSession;
use super::{Intent, cards, facts};
use crate::screen::Ui;
use crate::words::names::INCOME;
use crate::words::{planning, play as w};
use crate::{challenge, names};
use kit::palette::INK;
use kit::words::common;
use kit::{Event, Frame, GestureKind, ItemId, Key, Rect, Source, Text, fill, sound};
use towers::{Command, Race, Refusal, Side};
use towers_art::{FIELD, PORTRAIT_PX, icons};

/// The id of a race that is not open yet, less its place. The cursor passes those by.
const FIRST_LOCKED: ItemId = 40;
const RACES_IN_A_ROW: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Menu,
    SendArmy,
    /// With its place among the races.
    Race(Race, usize),
    Undo,
    Defence,
    Repeat,
}

pub struct Offence {
    slots: Slots,
    /// The id that the mouse is over.
    hovered: Option<ItemId>,
    purchase: Option<Purchase>,
    scout: Scout,
}

impl Default for Offence {
    fn default() -> Self {
        Self { slots: Slots(2), hovered: None, purchase: None, scout: Scout::default() }
    }
}

/// The match's races in the order in which they open, so that each keeps its place.
fn roster(session: &dyn MatchSession) -> Vec<(Race, u32)> {
    let mut roster: Vec<(Race, u32)> = Vec::new();
    for race in Race::ALL {
        let opens = session.game().race_opens(session.seat(), race);
        if let Some(round) = opens.filter(|&round| round <= session.game().last_round()) {
            roster.insert(roster.partition_point(|&(_, other)| other <= round), (race, round));
        }
    }
    roster
}

fn buttons(session: &dyn MatchSession) -> Vec<Button> {
    let open = roster(session).into_iter().filter(|&(_, round)| round <= session.game().round());
    let mut buttons = vec![Button::Menu, Button::SendArmy];
    buttons.extend(open.enumerate().map(|(place, (race, _))| Button::Race(race, place)));
    buttons.push(Button::Undo);
    buttons.extend((!session.is_siege()).then_some(Button::Defence));
    buttons
        .extend((!session.is_siege() || session.game().last_round() > 1).then_some(Button::Repeat));
    buttons
}

fn area(button: Button) -> Rect {
    match button {
        Button::Menu => bars::MENU,
        Button::SendArmy => UPPER.column(32, 58),
        Button::Undo => bars::UNDO,
        Button::Defence => LOWER.column(0, 48),
        Button::Repeat => LOWER.column(48, 42),
        Button::Race(_, place) => {
            let row = if place < RACES_IN_A_ROW { LOWER } else { UPPER };
            row.column(90 + (place % RACES_IN_A_ROW) as i32 * BUTTON, BUTTON)
        }
    }
}

impl Offence {
    pub fn purchase(&self) -> Option<&Purchase> {
        self.purchase.as_ref()
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        if let Some(purchase) = &mut self.purchase {
            if purchase.handle(event, session, ui) {
                self.purchase = None;
            }
            return None;
        }
        self.scout.point(event, session);
        let (buttons, roster) = (buttons(session), roster(session));
        let locked = |place: usize, ui: &mut Ui| {
            let &(race, round) = roster.get(place)?;
            ui.refuse(fill!(planning::RACE_OPENS, names::race(race), round));
            None
        };
        if let Event::Gesture(gesture) = event {
            self.hovered = gesture.item.filter(|_| gesture.kind == GestureKind::Hover);
        } else if event.source().is_some() {
            self.hovered = None;
        }
        let chosen = match *event {
            Event::Key(Key::LeftSoft) if session.is_siege() => return Some(Intent::Army),
            Event::Key(Key::LeftSoft) => return Some(Intent::Defence),
            Event::Key(Key::RightSoft) => return Some(Intent::Menu),
            Event::Key(Key::Up) => self.slots.0,
            Event::Key(Key::Digit(digit @ 1..)) => match usize::from(digit) + 1 {
                index if matches!(buttons.get(index), Some(Button::Race(..))) => index,
                index => return locked(index - 2, ui),
            },
            Event::Activate(id @ FIRST_LOCKED.., _) => {
                return locked((id - FIRST_LOCKED).into(), ui);
            }
            _ => self.slots.handle(event, buttons.len(), ui.cx)?,
        };
        self.slots.0 = chosen;
        self.purchase = Some(match (buttons[chosen], *event == Event::Key(Key::Up)) {
            (Button::Race(race, _), true) => Purchase::at_upgrade(race),
            (Button::Race(race, _), false) => Purchase::at_amount(race),
            (_, true) => return None,
            (Button::Menu, _) => return Some(Intent::Menu),
            (Button::SendArmy, _) => return Some(Intent::Army),
            (Button::Undo, _) => return Some(Intent::Undo),
            (Button::Defence, _) => return Some(Intent::Defence),
            (Button::Repeat, _) => return Some(Intent::RepeatArmy),
        });
        ui.cx.play(sound::CHOOSE);
        None
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if let Some(purchase) = &self.purchase {
            return purchase.draw(frame, session);
        }
        scout::draw_gold_worth(frame, session, None);
        cards::draw_on_fortress(frame, session, session.seat().other());
        bars::status(frame, session, Some(Side::Offence));
        frame.soft_keys(&if session.is_siege() { w::SEND_ARMY } else { w::DEFENCE }, &common::MENU);
        let buttons = buttons(session);
        for (index, &button) in buttons.iter().enumerate() {
            slot(button, session).draw(frame, index as ItemId, area(button), index == self.slots.0);
        }
        for (place, (race, round)) in roster(session).into_iter().enumerate() {
            let area = area(Button::Race(race, place));
            if round > session.game().round() {
                let opens = names::brief_refusal(Refusal::Locked { round });
                let slot =
                    Slot { face: Face::Locked(round), ..Slot::words(names::race(race), opens, 0) };
                slot.draw(frame, FIRST_LOCKED + place as ItemId, area, false);
            } else if frame.env.source == Source::Mouse || self.hovered.is_some() {
                bars::corner(frame, area, &(place + 1).into());
            } else if round == session.game().round() && round > 1 {
                bars::corner(frame, area, &Text::fixed("★"));
            }
        }
        // A finger gets the facts in the purchase window, and keeps the whole field in view.
        let shown =
            self.hovered.map(usize::from).or((!frame.env.source.points()).then_some(self.slots.0));
        if self.scout.draw(frame, session) {
            return;
        }
        draw_heading(frame, session);
        if let Some(&Button::Race(race, _)) = shown.and_then(|index| buttons.get(index)) {
            draw_facts(frame, session, race);
        }
    }
}

/// Whose field it is. The goal of a siege is in the top bar, where it hides no tower.
fn draw_heading(frame: &mut Frame, session: &dyn MatchSession) {
    match session.challenge() {
        _ if session.is_siege() => frame.describe(&challenge::goal(session.game())),
        Some(it) if !it.portrait().is_empty() => {
            let face = FIELD.row(12, PORTRAIT_PX).inset((FIELD.w - PORTRAIT_PX) / 2, 0);
            let towers = session.game().known_towers(session.seat().other());
            let covered = towers.iter().map(|it| face.intersection(towers_art::cell_area(it.cell)));
            if covered.map(|both| both.w * both.h).sum::<i32>() == 0 {
                frame.rounded(face.inset(-1, -1), INK);
                towers_art::portrait(frame, it.portrait(), face.x, face.y, 1);
            }
            bars::banner(frame, &it.title());
        }
        _ => bars::banner(frame, &w::ENEMY_DEFENCE),
    }
}

fn slot(button: Button, session: &dyn MatchSession) -> Slot {
    let (game, seat) = (session.game(), session.seat());
    match button {
        Button::Menu => Slot::icon(&icons::MENU, common::MENU, 0),
        Button::Undo => Slot::undo(session),
        Button::Defence => Slot::icon(&icons::SHIELD, w::DEFENCE, 0),
        Button::SendArmy => {
            let limit = game.army_limit(seat);
            let places = fill!("{0}/{1}", limit - game.army_room(seat), limit);
            Slot { face: Face::Counter(&icons::SEND), ..Slot::words(w::SEND_ARMY, places, 0) }
        }
        Button::Repeat => {
            let price = session.price(Command::RepeatArmy);
            let slot = match price {
                0 => Slot::icon(&icons::REPEAT, planning::REPEAT, 0),
                _ => Slot::words(planning::REPEAT, names::money(price), 0),
            };
            Slot { dim: session.check(Command::RepeatArmy).is_err(), ..slot }
        }
        Button::Race(race, _) => {
            let level = session.me().race_level(race);
            let price = names::money(game.recruit(seat, race, level).price);
            Slot {
                face: Face::Race(race, level),
                dim: game.max_amount(seat, race) == 0,
                ..Slot::words(names::race(race), price, 0)
            }
        }
    }
}

fn draw_facts(frame: &mut Frame, session: &dyn MatchSession, race: Race) {
    let level = session.me().race_level(race);
    let stats = session.game().recruit(session.seat(), race, level);
    let mut numbers = names::race_facts(&stats);
    numbers.extend(
        (stats.income > 0 && scout::earnings_matter(session))
            .then(|| (INCOME, fill!("+${0}", stats.income))),
    );
    let kind = names::and(names::layer(stats.layer), names::race_note(&stats));
    // It must not hide the cards on the fortress.
    let top = if frame.description.items.iter().any(|item| item.id == cards::OPEN) {
        FIELD.y
    } else {
        FIELD.bottom() - facts::STRIP_HEIGHT
    };
    facts::strip(frame, top, &names::with_level(names::race(race), level), &kind, &numbers);
}
