//! What happened in a round, under the opponent's towers as they now stand.

use super::Intent;
use super::bars::{self, Slot, Slots};
use super::session::MatchSession;
use crate::names;
use crate::words::{names::BOUNTY, play as w};
use kit::palette::{GOLD, ROSE};
use kit::widgets::{BODY, QUIET};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Style, Text, fill, sound};
use towers_art::icons;

/// Next Round, which is the last however many there are.
pub const FIRST_SLOT: Slots = Slots(usize::MAX);

fn slots(session: &dyn MatchSession) -> Vec<Slot> {
    let mut slots = vec![Slot::icon(&icons::MENU, common::MENU, 44)];
    if session.is_remote() {
        slots.push(Slot::icon(&icons::EMOTES[0], w::EMOTE, 44));
    }
    slots.push(Slot::words(w::NEXT_ROUND, Text::EMPTY, 240 - 44 * slots.len() as i32));
    slots
}

pub fn handle(
    event: &Event,
    cursor: &mut Slots,
    session: &mut dyn MatchSession,
    cx: &mut Context,
) -> Option<Intent> {
    let last = slots(session).len() - 1;
    let chosen = match event {
        Event::Key(Key::RightSoft) => 0,
        Event::Key(Key::LeftSoft) => last,
        _ => cursor.handle(event, last + 1, cx)?,
    };
    cx.play(sound::CHOOSE);
    if chosen == last {
        session.next_round();
        return None;
    }
    Some(if chosen == 0 { Intent::Menu } else { Intent::Emotes })
}

pub fn draw(frame: &mut Frame, cursor: Slots, session: &dyn MatchSession) {
    let Some(reports) = session.game().history().last() else { return };
    let over = fill!(w::ROUND_OVER, session.round());
    bars::banner(frame, &if session.is_solo() { over } else { w::ENEMY_TOWERS });
    let round = fill!(w::ROUND_NUMBER, session.round());
    frame.text(bars::line(0).column(0, 62), &round, Style::new(GOLD).bold());
    let players = [(w::YOU, session.seat()), (w::OPPONENT, session.seat().other())];
    let shown = if session.is_solo() { 1 } else { 2 };
    let mut spoken = Text::EMPTY;
    for (line, (who, seat)) in (1..).zip(&players[..shown]) {
        let report = reports[seat.index()];
        let columns = [
            (w::KILLS, (report.kills + report.falls).into(), BODY),
            (
                w::LEAKS,
                report.leaks.into(),
                if report.leaks > 0 { Style::new(ROSE).bold() } else { BODY },
            ),
            (BOUNTY, names::money(report.bounty), Style::new(GOLD)),
            (w::GOLD, names::money(report.gold), Style::new(GOLD)),
        ];
        frame.text(bars::line(line).column(0, 62), who, BODY.bold());
        let mut facts = Vec::new();
        for (column, (name, value, style)) in (0..shown as i32 + 2).zip(columns) {
            let place = |line| bars::line(line).column(60 + column * 43, 43);
            frame.text(place(0), &name, QUIET.right());
            frame.text(place(line), &value, style.right());
            facts.push((name, value));
        }
        let sentence = fill!("{0}: {1}. ", who, names::listed(&facts));
        frame.describe(&sentence);
        spoken = fill!("{0}{1}", spoken, sentence);
    }
    frame.announce(&spoken);
    cursor.draw(frame, &slots(session));
    frame.soft_keys(&w::NEXT_ROUND, &common::MENU);
}
