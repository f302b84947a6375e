//! The buttons of the bottom bar, and the cursor that moves along them.

use super::bars::{BUTTON, LOWER};
use super::session::MatchSession;
use crate::names;
use crate::words::play as w;
use kit::palette::{GOLD, INK, MIST, NIGHT, RED};
use kit::widgets::{self, BODY};
use kit::{Context, Event, Frame, ItemId, Key, Rect, Repeat, Sprite, Style, Text, WIDTH, sound};
use towers::{Command, Heading, Race, Refusal, TowerKind};
use towers_art::icons;

pub enum Face {
    /// An icon above the label.
    Icon(&'static Sprite),
    /// An icon and the value above the label.
    Counter(&'static Sprite),
    /// The label above the value.
    Words,
    /// A sign in the label's place.
    Sign(&'static str),
    /// The label above a price, which is red if it cannot be paid.
    Price,
    /// A tower above its price.
    Tower(TowerKind),
    /// An attacker of a level above its price.
    Race(Race, u8),
    /// A lock, and the round in which it opens.
    Locked(u32),
}

pub struct Slot {
    pub face: Face,
    pub label: Text,
    pub value: Text,
    /// In a row that [`Slots::draw`] lays out.
    pub width: i32,
    /// Choosing it would be refused.
    pub dim: bool,
    pub repeat: Repeat,
    pub is_final: bool,
}

impl Slot {
    pub fn icon(icon: &'static Sprite, label: Text, width: i32) -> Self {
        Self { face: Face::Icon(icon), ..Self::words(label, Text::EMPTY, width) }
    }

    pub fn words(label: Text, value: Text, width: i32) -> Self {
        let (face, repeat) = (Face::Words, Repeat::Never);
        Self { face, label, value, width, dim: false, repeat, is_final: false }
    }

    /// A purchase, with its price or the round in which it opens.
    pub fn priced(label: Text, command: Command, session: &dyn MatchSession) -> Self {
        let verdict = session.check(command);
        let (face, value) = match verdict {
            Err(refusal @ Refusal::Locked { round }) => {
                (Face::Locked(round), names::brief_refusal(refusal))
            }
            Err(Refusal::TopLevel) => (Face::Words, Text::fixed("–")),
            _ => (Face::Price, names::money(session.price(command))),
        };
        Self { face, dim: verdict.is_err(), ..Self::words(label, value, 0) }
    }

    pub fn undo(session: &dyn MatchSession) -> Self {
        let dim = session.check(Command::Undo).is_err();
        Self { dim, ..Self::icon(&icons::UNDO, w::UNDO, BUTTON).stepping() }
    }

    /// Each of two quick presses counts, as when stepping through speeds.
    pub fn stepping(self) -> Self {
        Self { repeat: Repeat::EveryPress, ..self }
    }

    /// Paints it anywhere, whatever its own width.
    pub fn draw(&self, frame: &mut Frame, id: ItemId, area: Rect, selected: bool) {
        let style = widgets::plate(frame, area, selected).centred();
        let (centre, inside) = (area.centre(), area.inset(1, 0));
        let (upper, lower) = (inside.row(area.h / 2 - 11, 11), inside.row(area.h / 2, 11));
        let (picture, caption) = (inside.row(2, area.h - 13), inside.row(area.h - 12, 9));
        match self.face {
            Face::Icon(icon) => {
                frame.sprite_centred(icon, picture);
                frame.text(caption, &self.label, style);
            }
            Face::Counter(icon) => {
                icon_and_text(frame, picture, icon, &self.value, style);
                frame.text(caption, &self.label, style);
            }
            Face::Words if self.value.is_empty() => frame.text(inside, &self.label, style.bold()),
            Face::Words => {
                let bold = frame.text_width(&self.value, style.bold()) <= lower.w;
                frame.text(upper, &self.label, style);
                frame.text(lower, &self.value, Style { bold, ..style });
            }
            Face::Sign(sign) => {
                frame.text(inside.moved(0, -1), &Text::fixed(sign), style.scaled(2))
            }
            Face::Price => frame.text(upper, &self.label, style),
            Face::Tower(kind) => {
                towers_art::tower(frame, kind, 1, Heading::UP, centre.x - 8, area.y + 2)
            }
            Face::Race(race, level) => {
                towers_art::attacker(frame, race, level, Heading::DOWN, 0, centre.x - 10, area.y)
            }
            Face::Locked(round) if area.w > BUTTON => {
                frame.text(upper, &self.label, style);
                icon_and_text(frame, lower, &icons::LOCK, &round.into(), style);
            }
            Face::Locked(round) => {
                frame.fill(area.inset(1, 1), NIGHT);
                icon_and_text(frame, inside, &icons::LOCK, &round.into(), Style::new(MIST));
            }
        }
        if self.dim && !selected {
            frame.shade(area);
        }
        match self.face {
            Face::Price => self.draw_price(frame, lower.row(1, 11)),
            Face::Tower(_) | Face::Race(..) => self.draw_price(frame, inside.row(area.h - 11, 10)),
            _ => {}
        }
        let item = frame.item(id, area, &self.label, &self.value, selected);
        (item.repeat, item.is_final) = (self.repeat, self.is_final);
    }

    fn draw_price(&self, frame: &mut Frame, line: Rect) {
        let width = (frame.text_width(&self.value, BODY) + 4).min(line.w);
        frame.rounded(line.column((line.w - width) / 2, width), INK);
        frame.text(line, &self.value, Style::new(if self.dim { RED } else { GOLD }).centred());
    }
}

fn icon_and_text(frame: &mut Frame, area: Rect, icon: &Sprite, text: &Text, style: Style) {
    let width = frame.text_width(text, style);
    let left = (area.w - icon.width() - 2 - width) / 2;
    frame.sprite_centred(icon, area.column(left, icon.width()));
    frame.text(area.column(left + icon.width() + 2, width), text, style);
}

/// The cursor in a row of slots. A slot's id is its index.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slots(pub usize);

impl Slots {
    /// Returns the slot that was chosen.
    pub fn handle(&mut self, event: &Event, count: usize, cx: &mut Context) -> Option<usize> {
        self.0 = self.0.min(count - 1);
        match *event {
            Event::Key(Key::Left) => self.0 = (self.0 + count - 1) % count,
            Event::Key(Key::Right) => self.0 = (self.0 + 1) % count,
            Event::Key(Key::Ok) => return Some(self.0),
            Event::Activate(id, _) if usize::from(id) < count => {
                self.0 = id.into();
                return Some(self.0);
            }
            _ => return None,
        }
        cx.play(sound::MOVE);
        None
    }

    pub fn draw(self, frame: &mut Frame, slots: &[Slot]) {
        let mut left = (WIDTH - slots.iter().map(|slot| slot.width).sum::<i32>()) / 2;
        for (index, slot) in slots.iter().enumerate() {
            let (area, selected) =
                (LOWER.column(left, slot.width), index == self.0.min(slots.len() - 1));
            slot.draw(frame, index as ItemId, area, selected);
            left += slot.width;
        }
    }
}
