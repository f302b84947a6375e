//! The end of a match: who won and why, charts of lives and money, and Rematch.

use super::bars::{Slot, Slots};
use super::session::MatchSession;
use super::{Intent, Request};
use crate::words::{names, play as w};
use kit::palette::{GOLD, INK, LIME, NAVY, ROSE, SKY};
use kit::widgets::{self, BODY, QUIET};
use kit::{Color, Context, Event, Frame, Key, Rect, Style, Text, fill, sound};
use towers::{Concession, Ending, Report};
use towers_art::{icons, sounds};

/// Rematch, which is the last however many there are.
pub const FIRST_SLOT: Slots = Slots(usize::MAX);

/// `None` for a draw.
fn has_won(session: &dyn MatchSession) -> Option<bool> {
    Some(session.outcome()?.winner? == session.seat())
}

pub fn celebrate(session: &dyn MatchSession, cx: &mut Context) {
    cx.play(
        has_won(session)
            .map_or(sounds::DRAW, |won| if won { sounds::VICTORY } else { sounds::DEFEAT }),
    );
    cx.vibrate(120);
}

fn buttons(session: &dyn MatchSession) -> Vec<(Intent, Slot)> {
    let spare = if session.is_remote() { 0 } else { 11 };
    let mut buttons = vec![
        (Intent::Ask(Request::Leave), Slot::icon(&icons::MENU, w::MAIN_MENU, 58 + spare)),
        (Intent::Ask(Request::WatchReplay), Slot::icon(&icons::EYE, w::WATCH_REPLAY, 74 + spare)),
        (Intent::Ask(Request::Rematch), Slot::words(w::REMATCH, Text::EMPTY, 75 + spare)),
    ];
    if session.is_remote() {
        buttons.insert(2, (Intent::Emotes, Slot::icon(&icons::EMOTES[0], w::EMOTE, 33)));
    }
    buttons
}

pub fn handle(
    event: &Event,
    cursor: &mut Slots,
    session: &dyn MatchSession,
    cx: &mut Context,
) -> Option<Intent> {
    let buttons = buttons(session);
    let chosen = match event {
        Event::Key(Key::RightSoft) => 0,
        Event::Key(Key::LeftSoft) => buttons.len() - 1,
        _ => cursor.handle(event, buttons.len(), cx)?,
    };
    cx.play(sound::CHOOSE);
    Some(buttons[chosen].0)
}

pub fn draw(frame: &mut Frame, cursor: Slots, session: &dyn MatchSession) {
    let (verdict, emblem, color) = match has_won(session) {
        Some(true) => (w::VICTORY, &icons::TROPHY, GOLD),
        Some(false) => (w::DEFEAT, &icons::RUIN, ROSE),
        None => (w::DRAW, &icons::SCALES, SKY),
    };
    widgets::page(frame, "result", &fill!(w::ROUNDS_PLAYED, session.game().history().len()));
    frame.screen("result", &verdict);
    let inside = widgets::window(frame, Rect::new(6, 28, 228, 60));
    frame.sprite_centred(emblem, inside.column(0, 40));
    let words = inside.column(46, inside.w - 46);
    frame.text(words.row(2, 16), &verdict, Style::new(color).bold().scaled(2).shadowed());
    let reason = reason(session);
    frame.paragraph(words.row(25, 24), &reason, BODY);
    frame.announce(&fill!("{0} {1}", verdict, reason));

    let settings = session.game().settings();
    draw_chart(
        frame,
        Rect::new(6, 92, 228, 88),
        session,
        &names::LIVES,
        settings.lives,
        |report| report.lives,
    );
    // All that a player has had, since cash alone is near zero after every good plan.
    draw_chart(
        frame,
        Rect::new(6, 184, 228, 88),
        session,
        &names::MONEY,
        settings.money,
        |report| report.cash + report.offence + report.defence,
    );
    let remark = session.remark();
    if !remark.is_empty() {
        frame.label(Rect::new(4, 277, 232, 11), &remark, Style::new(LIME).shadowed().centred());
        frame.announce(&fill!("{0} {1}", frame.description.announcement.clone(), remark));
    }
    cursor.draw(frame, &buttons(session).into_iter().map(|(_, slot)| slot).collect::<Vec<_>>());
    frame.soft_keys(&w::REMATCH, &w::MAIN_MENU);
}

fn reason(session: &dyn MatchSession) -> Text {
    let Some(outcome) = session.outcome() else { return Text::EMPTY };
    let won = has_won(session) == Some(true);
    let through = |text: Text| {
        fill!(text, session.game().player(session.seat().other()).leaks, session.me().leaks)
    };
    match outcome.ending {
        Ending::OutOfLives if won => w::THEIR_FORTRESS_FELL,
        Ending::OutOfLives => w::YOUR_FORTRESS_FELL,
        Ending::BothOut => through(w::BOTH_FELL),
        Ending::RoundLimit => through(w::ROUND_LIMIT),
        Ending::Survived => w::SURVIVED,
        Ending::Conceded(_) if outcome.winner.is_none() => w::BOTH_LEFT,
        Ending::Conceded(Concession::Resigned) if won => w::THEY_RESIGNED,
        Ending::Conceded(Concession::Resigned) => w::YOU_RESIGNED,
        Ending::Conceded(Concession::Forfeited) if won => w::THEY_FORFEITED,
        Ending::Conceded(Concession::Forfeited) => w::YOU_FORFEITED,
    }
}

/// A line for each player from `start` through every round: ours solid, theirs dotted.
fn draw_chart(
    frame: &mut Frame,
    area: Rect,
    session: &dyn MatchSession,
    name: &Text,
    start: u32,
    read: fn(&Report) -> u32,
) {
    let inside = widgets::window(frame, area);
    let plot = inside.row(15, inside.h - 17).inset(2, 0);
    let history = session.game().history();
    let series = |seat: towers::Seat| -> Vec<u32> {
        let mut values = vec![start];
        values.extend(history.iter().map(|reports| read(&reports[seat.index()])));
        // A match that ended in its first round is a level line.
        values.resize(values.len().max(2), start);
        values
    };
    let (ours, theirs) = (series(session.seat()), series(session.seat().other()));
    let highest = ours.iter().chain(&theirs).fold(1, |highest, &value| value.max(highest));
    let x_of = |round: usize| plot.x + round as i32 * (plot.w - 1) / history.len().max(1) as i32;
    let y_of =
        |value: u32| plot.bottom() - (u64::from(value) * plot.h as u64 / u64::from(highest)) as i32;

    frame.label(inside.row(0, 11), name, QUIET.bold());
    frame.fill(plot.inset(-2, -2), INK);
    (0..ours.len()).for_each(|round| frame.fill(Rect::new(x_of(round), plot.y, 1, plot.h), NAVY));
    let mut trace = |values: &[u32], who: Text, color: Color, legend: Rect, dotted: bool| {
        for round in 1..values.len() {
            let (x0, y0, x1, y1) =
                (x_of(round - 1), y_of(values[round - 1]), x_of(round), y_of(values[round]));
            let steps = (x1 - x0).max((y1 - y0).abs()).max(1);
            for step in (0..=steps).step_by(if dotted { 4 } else { 1 }) {
                let (x, y) = (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps);
                frame.fill(Rect::new(x, y - 1, 2, 2), color);
            }
        }
        let key = if dotted { "··· {0} {1}" } else { "– {0} {1}" };
        frame.label(legend, &fill!(key, who, values[values.len() - 1]), Style::new(color).right());
    };
    trace(&ours, w::YOU, SKY, inside.row(0, 11).column(44, 70), false);
    if !session.is_solo() {
        trace(&theirs, w::OPPONENT, ROSE, inside.row(0, 11).column(116, 100), true);
    }
}
