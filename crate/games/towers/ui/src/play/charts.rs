//! The result's two charts: lives and money, round by round.

use super::session::MatchSession;
use crate::review::starting_lives;
use crate::words::{play, review as w, rivals as words};
use crate::{names, rivals};
use kit::palette::{BARK, GOLD, INK, NAVY, ROSE, SKY, WHITE};
use kit::widgets::QUIET;
use kit::{Color, Frame, Rect, Style, Text, fill};
use towers::{Report, Seat};

/// A player's values from before the first round to the end of the last.
struct Series {
    values: Vec<u32>,
    who: Text,
    color: Color,
    dotted: bool,
}

/// Side by side, short of the right edge, over a line that names the players.
/// `marked` is a round to highlight.
pub fn draw(frame: &mut Frame, area: Rect, session: &dyn MatchSession, marked: Option<u32>) {
    let (game, seat) = (session.game(), session.seat());
    let series = |start: &dyn Fn(Seat) -> u32, read: fn(&Report) -> u32| -> Vec<Series> {
        let players =
            [(seat, play::YOU, SKY, false), (seat.other(), session.opponent_name(), ROSE, true)];
        let of = |(seat, who, color, dotted): (Seat, Text, Color, bool)| {
            let rounds = game.history().iter().map(|reports| read(&reports[seat.index()]));
            Series { values: [start(seat)].into_iter().chain(rounds).collect(), who, color, dotted }
        };
        players.into_iter().take(2 - usize::from(session.is_solo())).map(of).collect()
    };
    let lives = series(&|seat| starting_lives(game, seat), |report| report.lives);
    let opening = |seat: Seat| game.history().first().map_or(0, |it| it[seat.index()].opening_cash);
    // All that a player has had, since cash alone is near zero after every good plan.
    let money = series(&opening, |report| report.cash + report.offence + report.defence);

    let (charts, legend) = (area.row(0, area.h - 10), area.row(area.h - 10, 10));
    if game.history().is_empty() {
        frame.label(charts, &w::NO_ROUNDS, QUIET.centred());
    } else {
        chart(frame, charts.column(0, 78), &w::LIVES, &lives, Text::from, marked);
        chart(frame, charts.column(81, 104), &w::MONEY, &money, names::money, marked);
    }
    let score = session.series().and_then(|series| series.score);
    let lefts = if score.is_some() { [0, 112] } else { [42, 112] };
    for ((series, left), persona) in lives.iter().zip(lefts).zip([None, session.persona()]) {
        let key = legend.column(left, area.w - left);
        stroke(frame, series, (key.x, key.y + 5), (key.x + 12, key.y + 5));
        let (place, style) = (key.column(18, key.w - 18), Style::new(series.color));
        match persona {
            Some(persona) => rivals::nameplate(frame, place, &persona, style),
            None => frame.text(place, &series.who, style),
        }
    }
    if let Some([won, lost, drawn]) = score {
        let wins = fill!(words::WINS, won, lost);
        frame.text(legend.column(38, 72), &wins, Style::new(WHITE).centred().foreign());
        let score = fill!(words::SCORE_AGAINST, session.opponent_name(), won, lost, drawn);
        frame.describe(&score);
    }
}

fn chart(
    frame: &mut Frame,
    area: Rect,
    name: &Text,
    all: &[Series],
    number: fn(u32) -> Text,
    marked: Option<u32>,
) {
    let highest = all.iter().flat_map(|it| &it.values).fold(1, |most, &value| value.max(most));
    let rounds = all[0].values.len() as i32 - 1;
    let margin = frame.text_width(&number(highest), QUIET) + 3;
    let plot = Rect::new(area.x + margin, area.y + 12, area.w - margin - 1, area.h - 24);
    let x_of = |round: i32| plot.x + round * (plot.w - 1) / rounds;
    let y_of =
        |value: u32| plot.bottom() - (u64::from(value) * plot.h as u64 / u64::from(highest)) as i32;

    frame.text(area.row(0, 10), name, QUIET.bold().centred());
    frame.fill(plot.inset(-1, -1), INK);
    let (axis, scale) = (plot.row(plot.h + 2, 10), area.column(0, margin - 3));
    frame.text(Rect { y: plot.y - 1, h: 7, ..scale }, &number(highest), QUIET.right());
    frame.text(Rect { y: plot.bottom() - 6, h: 7, ..scale }, &number(0), QUIET.right());
    frame.text(axis, &w::ROUND_AXIS, QUIET);
    frame.text(axis, &(rounds as u32).into(), QUIET.right());
    if let Some(round) = marked.map(|round| round as i32) {
        let band = Rect { x: x_of(round - 1), w: x_of(round) - x_of(round - 1) + 1, ..plot };
        frame.fill(band, BARK);
        frame.fill(band.row(plot.h, 2), GOLD);
    }
    for round in (1..rounds).filter(|_| rounds <= plot.w / 3) {
        frame.fill(Rect::new(x_of(round), plot.y, 1, plot.h), NAVY);
    }
    for series in all {
        let point = |round: i32| (x_of(round), y_of(series.values[round as usize]));
        (0..=rounds)
            .for_each(|round| stroke(frame, series, point((round - 1).max(0)), point(round)));
        let values =
            series.values.iter().fold(Text::EMPTY, |list, &it| names::and(list, number(it)));
        frame.describe(&fill!(w::SERIES, name, &series.who, values));
    }
}

fn stroke(frame: &mut Frame, series: &Series, (x0, y0): (i32, i32), (x1, y1): (i32, i32)) {
    let steps = (x1 - x0).max((y1 - y0).abs()).max(1);
    for step in (0..=steps).step_by(if series.dotted { 3 } else { 1 }) {
        let (x, y) = (x0 + (x1 - x0) * step / steps, y0 + (y1 - y0) * step / steps);
        frame.fill(Rect::new(x, y - 1, 2, 2), series.color);
    }
}
