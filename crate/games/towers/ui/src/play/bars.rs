//! The bars above and below the field.
//!
//! The top one has the standing, a line of status and the spend balance's gauge. The bottom one
//! has two rows of buttons, or three lines of text over one row.

use super::session::{MatchSession, Opponent, is_siege};
pub use super::slots::{Face, Slot, Slots};
use crate::names;
use crate::words::{challenges, planning, play as w};
use kit::palette::{
    BLOOD, GOLD, INK, LIME, NAVY, NIGHT, ORANGE, RED, ROSE, SEA, SKY, STEEL, WHITE,
};
use kit::transport::TransportKind;
use kit::widgets::{BODY, QUIET};
use kit::{Frame, HEIGHT, Rect, Scroller, Style, Text, WIDTH, fill};
use towers::{Card, Command, Match, Refusal, Seat, Side};
use towers_art::{FIELD, icons};

pub const TOP: Rect = Rect::new(0, 0, WIDTH, FIELD.y);
pub const BOTTOM: Rect = Rect::new(0, FIELD.bottom(), WIDTH, 59);
const STATUS: Rect = Rect::new(2, 11, WIDTH - 4, 9);

/// The least side of a button: 40 CSS pixels on a phone of 360 × 640.
pub const BUTTON: i32 = 30;
pub const LOWER: Rect = Rect::new(0, HEIGHT - BUTTON, WIDTH, BUTTON);
/// Its border lies over the field's last row of pixels.
pub const UPPER: Rect = LOWER.moved(0, -BUTTON);
// These two keep their places in both planning views.
pub const MENU: Rect = UPPER.column(0, 32);
pub const UNDO: Rect = UPPER.column(WIDTH - BUTTON, BUTTON);

/// Paints both bars, with the standing of `seat` in the top one.
pub fn draw(frame: &mut Frame, game: &Match, seat: Seat) {
    frame.fill(TOP, NAVY);
    frame.fill(TOP.row(TOP.h - 2, 2), INK);
    frame.fill(BOTTOM, NIGHT);
    frame.fill(BOTTOM.row(0, 1), INK);

    let (me, their_lives) = (game.player(seat), game.player(seat.other()).lives);
    let (purse, duel, income) = (me.purse, game.wave().is_none(), income(game, seat));
    let (defends, has_next_round) = (!is_siege(game), game.round() < game.last_round());
    let mut left = 1;
    for (icon, value, width, color, shown) in [
        (&icons::HEART, me.lives, 27, WHITE, defends),
        (&icons::BLACK_HEART, their_lives, 28, WHITE, duel),
        (&icons::DOLLAR, purse.cash, 47, GOLD, true),
        (&icons::SWORD, purse.offence, 47, ROSE, duel),
        (&icons::SHIELD, purse.defence, 47, SKY, defends),
        (&icons::INCOME, income, 43, LIME, income > 0 && (defends || has_next_round)),
    ] {
        let area = Rect::new(left, 0, width, 11);
        if shown {
            frame.sprite_centred(icon, area.column(0, 11));
            frame.text(area.column(12, width - 12), &value.into(), Style::new(color).bold());
        }
        left += width;
    }
    if !defends {
        frame.describe(&fill!(challenges::SIEGE_STANDING, their_lives, purse.cash, purse.offence));
    } else if duel {
        let (offence, defence) = (purse.offence, purse.defence);
        frame.describe(&fill!(w::STANDING, me.lives, their_lives, purse.cash, offence, defence));
        draw_gauge(frame, game, seat);
    } else {
        frame.describe(&fill!(w::SOLO_STANDING, me.lives, purse.cash, purse.defence));
    }
    frame.describe(&fill!(planning::INCOME, names::money(income)));
}

/// What each later round pays whatever happens in it, with the army that is being bought.
fn income(game: &Match, seat: Seat) -> u32 {
    let me = game.player(seat);
    let repayment = if me.cards.has(Card::Loan) { game.rules().card(Card::Loan)[1] } else { 0 };
    (game.settings().round_income + me.income + game.army_income(seat)).saturating_sub(repayment)
}

/// All the player's wealth: offence from the left, defence from the right and cash between,
/// where a thin line from each side shows how far that side may still grow.
fn draw_gauge(frame: &mut Frame, game: &Match, seat: Seat) {
    let (purse, gauge) = (game.player(seat).purse, TOP.row(TOP.h - 2, 2));
    let wealth = u64::from(purse.offence + purse.defence + purse.cash).max(1);
    let length = |money: u32| (u64::from(money) * gauge.w as u64 / wealth) as i32;
    for (side, row, spent, open) in [(Side::Offence, 0, RED, BLOOD), (Side::Defence, 1, SKY, SEA)] {
        let span =
            |money| gauge.column(if row == 0 { 0 } else { gauge.w - length(money) }, length(money));
        frame.fill(span(purse.spent(side) + game.allowance(seat, side)).row(row, 1), open);
        frame.fill(span(purse.spent(side)), spent);
    }
}

/// One of the bottom bar's three lines.
pub fn line(number: i32) -> Rect {
    BOTTOM.row(number * 19 / 2, 10).inset(4, 0)
}

/// The first line: what is selected, and a detail at the right.
pub fn headline(frame: &mut Frame, name: &Text, detail: &Text) {
    super::facts::heading(frame, line(0), name, detail);
}

/// The second line, as a sentence.
pub fn hint(frame: &mut Frame, text: &Text) {
    frame.label(line(1), text, BODY);
}

/// The top bar's second line: the round, the opponent, and what `side` may still spend.
pub fn status(frame: &mut Frame, session: &dyn MatchSession, side: Option<Side>) {
    let game = session.game();
    let round = if game.is_endless() { crate::words::summary::WAVE } else { w::ROUND };
    frame.label(STATUS.column(0, 60), &fill!(round, session.round(), game.last_round()), QUIET);
    if session.is_remote() && session.apart().is_none() {
        let icon = match session.connection() {
            Some(TransportKind::WebRtc) => &icons::LINK_DIRECT,
            Some(TransportKind::Relay) => &icons::LINK_RELAY,
            Some(TransportKind::Bluetooth) => &icons::LINK_BLUETOOTH,
            None => &icons::LINK_LOST,
        };
        frame.sprite_centred(icon, STATUS.column(60, 9));
    }
    let taken = side.map_or(0, |side| allowance(frame, session, side) + 4);
    let area = STATUS.column(72, STATUS.w - 72 - taken);
    let (doing, spoken, style) = match session.opponent() {
        Some(Opponent::Planning) => (w::SHORT_PLANNING, w::IS_PLANNING, QUIET),
        Some(Opponent::Ready) => (w::SHORT_READY, w::IS_READY, Style::new(LIME)),
        Some(Opponent::InBattle) => (w::SHORT_IN_BATTLE, w::IS_IN_BATTLE, QUIET),
        Some(Opponent::Apart(_)) => (w::SHORT_APART, w::IS_APART, QUIET),
        Some(Opponent::Away(_)) => return frame.label(area, &w::SHORT_AWAY, Style::new(ROSE)),
        None if session.is_siege() => {
            let lives = game.player(session.seat().other()).lives;
            return frame.label(area, &fill!(challenges::TO_TAKE, lives), Style::new(GOLD));
        }
        None => {
            // A summary is of the wave that has passed, though the next is known by then.
            let past = game.history().get(session.round() as usize - 1).map(|[_, it]| it.sent);
            let size = past.or(game.wave().map(|wave| wave.size())).unwrap_or(0);
            return frame.label(area, &fill!(w::WAVE_SIZE, size), QUIET);
        }
    };
    // It is the name that is cut, if both do not fit.
    let name = session.opponent_name();
    let width = frame.text_width(&name, style).min(area.w - frame.text_width(&doing, style) - 4);
    frame.text(area.column(0, width), &name, style.foreign());
    frame.text(area.column(width + 4, area.w - width - 4), &doing, style);
    frame.describe(&fill!(spoken, name));
}

/// Also gives the least that must be spent, where the balance asks for some. Returns its width.
fn allowance(frame: &mut Frame, session: &dyn MatchSession, side: Side) -> i32 {
    let most = session.game().allowance(session.seat(), side);
    let text = match session.me().purse.shortfall() {
        Some((short, least)) if short == side && least <= most && most < 10_000 => {
            fill!(planning::SPEND_BETWEEN, names::money(least), names::money(most))
        }
        _ => fill!(w::CAN_SPEND, names::money(most)),
    };
    let style = Style::new(if side == Side::Offence { ROSE } else { SKY }).right();
    frame.label(STATUS.column(144, 92), &text, style);
    frame.text_width(&text, style)
}

/// Like [`status`], with a few words in place of the round and the opponent if there are any.
pub fn advise(
    frame: &mut Frame,
    session: &dyn MatchSession,
    side: Side,
    text: &Text,
    style: Style,
) {
    if text.is_empty() {
        return status(frame, session, Some(side));
    }
    let taken = allowance(frame, session, side);
    frame.label(STATUS.column(0, STATUS.w - taken - 3), text, style);
}

/// Says before a purchase is made that it would be refused, or would leave the plan unsendable.
pub fn weigh(
    frame: &mut Frame,
    session: &dyn MatchSession,
    side: Side,
    purchase: Command,
    otherwise: &Text,
) {
    let (text, color) = match session.check(purchase) {
        Err(refusal) => {
            // The brief words say all there is to say of a lock.
            if !matches!(refusal, Refusal::Locked { .. }) {
                frame.describe(&names::refusal(refusal));
            }
            (names::brief_refusal(refusal), ROSE)
        }
        Ok(()) => match session.game().left_short(session.seat(), purchase) {
            Some(Side::Defence) => (planning::STARVES_DEFENCE, ORANGE),
            Some(Side::Offence) => (planning::STARVES_OFFENCE, ORANGE),
            None => (otherwise.clone(), WHITE),
        },
    };
    if color == ORANGE {
        frame.announce(&text);
    }
    advise(frame, session, side, &text, Style::new(color));
}

/// A line across the top of the field.
pub fn banner(frame: &mut Frame, text: &Text) {
    let width = (frame.text_width(text, BODY) + 12).min(WIDTH);
    let area = Rect::new((WIDTH - width) / 2, FIELD.y, width, 12);
    frame.rounded(area, INK);
    frame.label(area, text, BODY.centred().foreign());
}

/// One character in a button's corner: its number key, or a star for what is new.
pub fn corner(frame: &mut Frame, button: Rect, mark: &Text) {
    let area = Rect::new(button.x + 1, button.y + 1, frame.text_width(mark, QUIET) + 2, 9);
    frame.fill(area, INK);
    frame.text(area, mark, Style::new(LIME).centred());
}

/// Lets a list scroll by swipe and wheel, and shows at its right how far it has.
pub fn scrollbar(frame: &mut Frame, list: Scroller) {
    if list.rows > list.visible {
        let track = list.area.column(list.area.w + 1, 3);
        let length = |rows: u16| track.h * i32::from(rows) / i32::from(list.rows);
        frame.fill(track, INK);
        frame.fill(track.row(length(list.first), length(list.visible)), STEEL);
        frame.description.scroller = Some(list);
    }
}
