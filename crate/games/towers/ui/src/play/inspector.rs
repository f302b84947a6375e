//! A standing tower's controls, and two windows: the tower now and upgraded, or its two forks.

use super::bars::{self, LOWER, Slot, Slots, UPPER};
use super::facts;
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::names::{LEVEL, UPGRADE};
use crate::words::play as w;
use kit::palette::{CREAM, LIME};
use kit::widgets::BODY;
use kit::words::common;
use kit::{Event, Frame, GestureKind, ItemId, Key, Rect, SCREEN, Style, Text, fill};
use towers::{Cell, Command, LEVELS, Phase, Side, Targeting, Tower, TowerStats};
use towers_art::FIELD;

pub struct Inspector {
    cell: Cell,
    slots: Slots,
}

pub enum Inspected {
    /// With what to announce.
    Changed(Text),
    Closed,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Upgrade(Command),
    Target,
    Back,
    Sell,
}

impl Inspector {
    pub fn new(cell: Cell) -> Self {
        Self { cell, slots: Slots(0) }
    }

    /// At the top level there is still an Upgrade, which says why it is refused.
    fn upgrades(&self, session: &dyn MatchSession) -> Vec<Command> {
        let upgrades = session.game().upgrades(session.seat(), self.cell);
        if upgrades.is_empty() { vec![Command::Upgrade { cell: self.cell }] } else { upgrades }
    }

    fn buttons(&self, session: &dyn MatchSession) -> Vec<Button> {
        let mut buttons: Vec<_> = self.upgrades(session).into_iter().map(Button::Upgrade).collect();
        buttons.extend([Button::Target, Button::Back]);
        buttons.extend((session.game().phase() == Phase::Planning).then_some(Button::Sell));
        buttons
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Inspected> {
        let (cell, buttons) = (self.cell, self.buttons(session));
        let Some(tower) = session.field().tower_at(cell) else { return Some(Inspected::Closed) };
        let chosen = match event {
            Event::Key(Key::LeftSoft) => Button::Target,
            Event::Key(Key::RightSoft) | Event::Tap(..) => Button::Back,
            Event::Gesture(gesture) if gesture.kind == GestureKind::Hover => {
                self.slots.0 = usize::from(gesture.item?).min(buttons.len() - 1);
                return None;
            }
            _ => buttons[self.slots.handle(event, buttons.len(), ui.cx)?],
        };
        let news = match chosen {
            Button::Back => return Some(Inspected::Closed),
            Button::Target => {
                let targeting = Targeting::ALL[(tower.targeting.index() + 1) % Targeting::COUNT];
                session.order(Command::Target { cell, targeting }, ui);
                return None;
            }
            Button::Upgrade(upgrade) => {
                session.order(upgrade, ui).then_some(())?;
                fill!(w::UPGRADED, names::built(session.field().tower_at(cell)?))
            }
            Button::Sell => sell(cell, session, ui)?,
        };
        Some(Inspected::Changed(news))
    }

    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let Some(tower) = session.field().tower_at(self.cell) else { return };
        let (buttons, upgrades) = (self.buttons(session), self.upgrades(session));
        let considered = upgrades[self.slots.0.min(upgrades.len() - 1)];
        let (spot, next_range) =
            (towers_art::cell_area(self.cell), upgraded(session, tower, considered).range);
        frame.clip(FIELD);
        frame.circle(spot.centre().x, spot.centre().y, next_range as i32, LIME);
        frame.clip(SCREEN);
        towers_art::range(frame, self.cell, tower.stats.range);
        towers_art::cursor(frame, spot, true);
        draw_windows(frame, session, tower, &upgrades);
        if tower.level < LEVELS {
            bars::weigh(frame, session, Side::Defence, considered, &Text::EMPTY);
        } else {
            bars::status(frame, session, Some(Side::Defence));
        }

        let line = |number| facts::line(UPPER.column(0, 192), number);
        facts::heading(frame, line(0), &names::built(tower), &names::reach(tower.stats.reach));
        facts::row(frame, line(1), &names::tower_facts(&tower.stats)[..3]);
        // The round's count starts again only when its battle does.
        let is_planning = session.game().phase() == towers::Phase::Planning;
        let dealt = if is_planning { w::DEALT_BEFORE } else { w::DEALT };
        frame.label(line(2), &fill!(dealt, tower.damage_dealt, tower.round_damage), BODY);
        let width = 128 / upgrades.len() as i32;
        for (index, &button) in buttons.iter().enumerate() {
            let (slot, area) = match button {
                Button::Upgrade(upgrade) => {
                    let label = if let Command::Specialise { fork, .. } = upgrade {
                        names::fork(fork)
                    } else {
                        UPGRADE
                    };
                    (
                        Slot::priced(label, upgrade, session),
                        LOWER.column(index as i32 * width, width),
                    )
                }
                Button::Target => {
                    let slot = Slot::words(w::TARGET, names::targeting(tower.targeting), 0);
                    (slot.stepping(), LOWER.column(128, 64))
                }
                Button::Back => (Slot::words(common::BACK, Text::EMPTY, 0), LOWER.column(192, 48)),
                Button::Sell => {
                    let refund = names::money(session.game().refund(session.seat(), tower));
                    (Slot::words(w::SELL, refund, 0), UPPER.column(192, 48))
                }
            };
            slot.draw(frame, index as ItemId, area, index == self.slots.0);
        }
        frame.soft_keys(&w::TARGET, &common::BACK);
    }
}

/// Returns what to announce.
pub fn sell(cell: Cell, session: &mut dyn MatchSession, ui: &mut Ui) -> Option<Text> {
    let tower = session.field().tower_at(cell);
    let refund = tower.map_or(0, |tower| session.game().refund(session.seat(), tower));
    session.order(Command::Sell { cell }, ui).then(|| fill!(w::SOLD, names::money(refund)))
}

fn upgraded(session: &dyn MatchSession, tower: &Tower, upgrade: Command) -> TowerStats {
    let fork = if let Command::Specialise { fork, .. } = upgrade { Some(fork) } else { tower.fork };
    let level = (tower.level + 1).min(LEVELS);
    session.game().tower_stats(session.seat(), tower.kind, level, fork, Some(tower.cell))
}

/// They keep to the half of the field where the tower is not.
fn draw_windows(
    frame: &mut Frame,
    session: &dyn MatchSession,
    tower: &Tower,
    upgrades: &[Command],
) {
    let (rules, now) = (session.game().rules(), names::tower_facts(&tower.stats));
    let is_fork = upgrades.len() > 1;
    let height =
        facts::height(now.len() + if is_fork { 3 } else { usize::from(tower.fork.is_some()) });
    let is_low = towers_art::cell_area(tower.cell).y >= FIELD.centre().y;
    let top = if is_low { FIELD.y + 12 } else { FIELD.bottom() - height - 3 };
    let place =
        |index: usize| Rect::new(3 + index as i32 * (facts::WIDTH + 2), top, facts::WIDTH, height);
    if !is_fork {
        facts::window(frame, place(0), &fill!(w::NOW, fill!(LEVEL, tower.level)), &now, &[]);
    }
    for (index, &upgrade) in upgrades.iter().enumerate() {
        let (next, price) = (
            names::tower_facts(&upgraded(session, tower, upgrade)),
            names::money(session.price(upgrade)),
        );
        let (area, title, shown, fork) = match upgrade {
            Command::Specialise { fork, .. } => {
                (place(index), fill!("{0}: {1}", names::fork(fork), price), next, Some(fork))
            }
            _ if tower.level == LEVELS => (place(1), w::HIGHEST, Vec::new(), tower.fork),
            _ => (place(1), fill!("{0}: {1}", fill!(LEVEL, tower.level + 1), price), next, None),
        };
        let rest = facts::window(frame, area, &title, &shown, &now);
        if let Some(fork) = fork {
            frame.paragraph(rest, &names::fork_text(rules, fork), Style::new(CREAM));
        }
    }
}
