//! The bars above and below the field: standing, three lines of information, and a row of slots.

use super::session::{MatchSession, Opponent};
use crate::names;
use crate::words::play as w;
use kit::palette::{BLOOD, GOLD, INK, LIME, NIGHT, RED, ROSE, SEA, SKY, WHITE};
use kit::transport::TransportKind;
use kit::widgets::{self, BODY, QUIET};
use kit::{
    Context, Event, Frame, ItemId, Key, Rect, Repeat, Sprite, Style, Text, WIDTH, fill, sound,
};
use towers::{Heading, Match, Race, Seat, Side, TowerKind};
use towers_art::{FIELD, icons};

pub const TOP: Rect = Rect::new(0, 0, WIDTH, FIELD.y);
pub const BOTTOM: Rect = Rect::new(0, FIELD.bottom(), WIDTH, 59);
const SLOTS: Rect = BOTTOM.row(31, 28);

/// Paints both bars, with the standing of `seat` in the top one.
pub fn draw(frame: &mut Frame, game: &Match, seat: Seat) {
    widgets::bar(frame, TOP);
    frame.fill(BOTTOM, NIGHT);
    frame.fill(BOTTOM.row(0, 1), INK);

    let (me, their_lives) = (game.player(seat), game.player(seat.other()).lives);
    let (purse, duel) = (me.purse, game.wave().is_none());
    let mut left = 4;
    for (icon, value, width, color, shown) in [
        (&icons::HEART, me.lives, 31, WHITE, true),
        (&icons::BLACK_HEART, their_lives, 33, WHITE, duel),
        (&icons::DOLLAR, purse.cash, 57, GOLD, true),
        (&icons::SWORD, purse.offence, 57, ROSE, duel),
        (&icons::SHIELD, purse.defence, 57, SKY, true),
    ] {
        let area = Rect::new(left, 1, width, if duel { 15 } else { 20 });
        if shown {
            frame.sprite_centred(icon, area.column(0, 13));
            frame.text(
                area.column(14, width - 14),
                &value.into(),
                Style::new(color).bold().shadowed(),
            );
        }
        left += width;
    }
    if duel {
        let (offence, defence) = (purse.offence, purse.defence);
        frame.describe(&fill!(w::STANDING, me.lives, their_lives, purse.cash, offence, defence));
        draw_gauge(frame, game, seat);
    } else {
        frame.describe(&fill!(w::SOLO_STANDING, me.lives, purse.cash, purse.defence));
    }
}

/// All the player's wealth: offence from the left, defence from the right and cash between,
/// where a thin line from each side shows how far that side may still grow.
fn draw_gauge(frame: &mut Frame, game: &Match, seat: Seat) {
    let (purse, gauge) = (game.player(seat).purse, Rect::new(4, 17, 232, 3));
    let wealth = u64::from(purse.offence + purse.defence + purse.cash).max(1);
    let length = |money: u32| (u64::from(money) * gauge.w as u64 / wealth) as i32;
    frame.fill(gauge.inset(-1, -1), INK);
    for (side, row, spent, open) in [(Side::Offence, 0, RED, BLOOD), (Side::Defence, 2, SKY, SEA)] {
        let span =
            |money| gauge.column(if row == 0 { 0 } else { gauge.w - length(money) }, length(money));
        frame.fill(span(purse.spent(side) + game.allowance(seat, side)).row(row, 1), open);
        frame.fill(span(purse.spent(side)), spent);
    }
}

/// One of the bottom bar's three lines.
pub fn line(number: i32) -> Rect {
    BOTTOM.row(1 + number * 10, 10).inset(4, 0)
}

/// The first line: what is selected, and a detail at the right.
pub fn headline(frame: &mut Frame, name: &Text, detail: &Text) {
    let taken = frame.text_width(detail, BODY) + 4;
    frame.label(line(0).column(0, line(0).w - taken), name, Style::new(GOLD).bold());
    if !detail.is_empty() {
        frame.label(line(0), detail, BODY.right());
    }
}

/// The second line, as a sentence.
pub fn hint(frame: &mut Frame, text: &Text) {
    frame.label(line(1), text, BODY);
}

/// The second line, as three facts.
pub fn facts(frame: &mut Frame, facts: &[(Text, Text)]) {
    for (index, (name, value)) in (0..3).zip(facts) {
        let area = line(1).column(index * 78, 78);
        let taken = frame.text_width(name, QUIET) + 4;
        frame.text(area, name, QUIET);
        frame.text(area.column(taken, area.w - taken), value, BODY);
    }
    frame.describe(&names::listed(facts));
}

/// The third line: the round, the opponent, and what `side` may still spend.
pub fn status(frame: &mut Frame, session: &dyn MatchSession, side: Option<Side>) {
    let (game, area) = (session.game(), line(2));
    frame.label(area.column(0, 66), &fill!(w::ROUND, session.round(), game.last_round()), QUIET);
    if session.is_remote() {
        let icon = match session.connection() {
            Some(TransportKind::WebRtc) => &icons::LINK_DIRECT,
            Some(TransportKind::Relay) => &icons::LINK_RELAY,
            Some(TransportKind::Bluetooth) => &icons::LINK_BLUETOOTH,
            None => &icons::LINK_LOST,
        };
        frame.sprite_centred(icon, area.column(64, 9));
    }
    let (doing, style) = match session.opponent() {
        Some(Opponent::Planning) => (w::SHORT_PLANNING, QUIET),
        Some(Opponent::Ready) => (w::SHORT_READY, Style::new(LIME)),
        Some(Opponent::InBattle) => (w::SHORT_IN_BATTLE, QUIET),
        Some(Opponent::Away { .. }) => (w::SHORT_AWAY, Style::new(ROSE)),
        None => (fill!(w::WAVE_SIZE, game.wave().map_or(0, |wave| wave.size())), QUIET),
    };
    frame.label(area.column(76, 74), &doing, style);
    if let Some(side) = side {
        let allowed = names::money(game.allowance(session.seat(), side));
        let color = if side == Side::Offence { ROSE } else { SKY };
        frame.label(area.column(148, 84), &fill!(w::CAN_SPEND, allowed), Style::new(color).right());
    }
}

/// A line across the top of the field.
pub fn banner(frame: &mut Frame, text: &Text) {
    let width = (frame.text_width(text, BODY) + 12).min(WIDTH);
    let area = Rect::new((WIDTH - width) / 2, FIELD.y - 1, width, 13);
    frame.rounded(area, INK);
    frame.label(area, text, BODY.centred());
}

pub enum Face {
    /// An icon above the label.
    Icon(&'static Sprite),
    /// The label above the value.
    Words,
    Tower(TowerKind),
    Race(Race, u8),
}

pub struct Slot {
    pub face: Face,
    pub label: Text,
    pub value: Text,
    pub width: i32,
    /// Choosing it would be refused.
    pub dim: bool,
    pub repeat: Repeat,
}

impl Slot {
    pub fn icon(icon: &'static Sprite, label: Text, width: i32) -> Self {
        Self {
            face: Face::Icon(icon),
            label,
            value: Text::EMPTY,
            width,
            dim: false,
            repeat: Repeat::Never,
        }
    }

    /// Each of two quick presses counts, as when stepping through speeds.
    pub fn stepping(self) -> Self {
        Self { repeat: Repeat::EveryPress, ..self }
    }

    pub fn words(label: Text, value: Text, width: i32) -> Self {
        Self { face: Face::Words, label, value, width, dim: false, repeat: Repeat::Never }
    }

    /// Paints it anywhere, whatever its own width.
    pub fn draw(&self, frame: &mut Frame, id: ItemId, area: Rect, selected: bool) {
        let style = widgets::plate(frame, area, selected).centred();
        let centre = area.centre();
        match self.face {
            Face::Icon(icon) => {
                frame.sprite_centred(icon, area.row(2, 15));
                frame.text(area.row(17, 9).inset(1, 0), &self.label, style);
            }
            Face::Words if self.value.is_empty() => {
                frame.text(area.inset(2, 0), &self.label, style.bold())
            }
            Face::Words => {
                frame.text(area.row(3, 11).inset(1, 0), &self.label, style);
                frame.text(area.row(14, 11).inset(1, 0), &self.value, style.bold());
            }
            Face::Tower(kind) => {
                towers_art::tower(frame, kind, 1, Heading::UP, centre.x - 8, centre.y - 9)
            }
            Face::Race(race, level) => {
                towers_art::attacker(
                    frame,
                    race,
                    level,
                    Heading::DOWN,
                    0,
                    centre.x - 10,
                    centre.y - 11,
                );
            }
        }
        if self.dim && !selected {
            frame.shade(area);
        }
        frame.item(id, area, &self.label, &self.value, selected).repeat = self.repeat;
    }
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
                (SLOTS.column(left, slot.width), index == self.0.min(slots.len() - 1));
            slot.draw(frame, index as ItemId, area, selected);
            left += slot.width;
        }
    }
}
