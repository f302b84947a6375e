//! The report of a round: both armies and what got in, the cards, the opponent's towers, and the
//! player's cash from the round's start to the next one's.

use super::fields::settled_tally;
use super::session::MatchSession;
use crate::names;
use crate::words::{names as terms, summary as w};
use kit::palette::{GOLD, LIME, NAVY, NIGHT, ROSE, SKY, SLATE};
use kit::widgets::{BODY, QUIET};
use kit::{Color, Frame, Rect, Style, Text, fill};
use towers::{Heading, LEVELS, Report, RowReport, Seat, Tower};

/// The rows of one army that a page shows.
const ROWS_A_PAGE: usize = 6;
const CHIP_HEIGHT: i32 = 23;
const LINE: i32 = 10;

/// The seats that sent an army, the player's first.
fn senders(session: &dyn MatchSession) -> impl Iterator<Item = Seat> + use<> {
    let both = [session.seat(), session.seat().other()].into_iter();
    both.take(2 - usize::from(session.is_siege())).skip(session.is_solo().into())
}

/// The last round that was settled.
pub fn round(session: &dyn MatchSession) -> u32 {
    session.game().history().len() as u32
}

pub fn pages(session: &dyn MatchSession) -> usize {
    let rows = senders(session).map(|seat| session.game().army_report(round(session), seat).len());
    rows.fold(1, |pages, rows| pages.max(rows.div_ceil(ROWS_A_PAGE)))
}

pub fn draw(frame: &mut Frame, area: Rect, session: &dyn MatchSession, page: usize) {
    let (game, seat) = (session.game(), session.seat());
    let Some(reports) = game.history().last() else { return };
    let [mine, theirs] = [seat, seat.other()].map(|seat| &reports[seat.index()]);
    let army = |sender| game.army_report(round(session), sender);
    let has_cards = mine.card.or(theirs.card).is_some();
    let armies: i32 = senders(session).map(|sender| 12 + army_height(army(sender))).sum();
    let cash_lines = cash_terms(mine).len().div_ceil(2) as i32;
    let used = armies + 12 * i32::from(has_cards) + 14 + cash_lines * LINE + 18;
    let gap = ((area.h - used) / 6).clamp(0, 8);
    // A solo game's report is short, and leaves the rest of the field in sight.
    let height =
        if session.is_solo() { used - 14 + (2 + i32::from(has_cards)) * gap } else { area.h };
    frame.fill(area.row(0, height), NIGHT);
    let (area, mut top) = (area.inset(4, 1), gap / 2);
    for sender in senders(session) {
        let (name, color) = match sender == seat {
            true => (w::YOUR_ARMY, LIME),
            false if session.is_solo() => (fill!(w::WAVE, round(session)), ROSE),
            false => (w::THEIR_ARMY, ROSE),
        };
        let heading = area.row(top, 12);
        frame.rounded(heading.inset(-2, 0), NAVY);
        let tally = settled_tally(&reports[sender.other().index()]);
        frame.text(heading, &name, Style::new(GOLD).bold());
        frame.text(heading, &tally, BODY.right());
        frame.describe(&fill!("{0}: {1}", name, tally));
        draw_army(
            frame,
            area.row(top + 12 + gap / 2, 0),
            army(sender),
            page % pages(session),
            color,
        );
        top += 12 + army_height(army(sender)) + 3 * gap / 2;
    }
    if has_cards {
        let takers = [(w::YOUR_CARD, mine), (w::THEIR_CARD, theirs)];
        for (column, (line, report)) in (0..1 + i32::from(game.setup().has_opponent())).zip(takers)
        {
            let place = area.row(top, 12).column(column * area.w / 2, area.w / 2);
            if let Some(card) = report.card {
                frame.sprite_centred(towers_art::card_badge(card), place.column(0, 11));
            }
            let name = report.card.map_or(w::NO_CARD, names::card);
            frame.label(place.column(13, place.w - 13), &fill!(line, name), Style::new(SKY));
        }
        top += 12 + gap;
    }
    draw_cash(frame, area.row(top, 0), mine);
    if !session.is_solo() {
        draw_towers(frame, area.row(area.h - 18, 17), game.known_towers(seat.other()));
    }
    frame.announce(&match session.is_siege() {
        true => fill!(crate::words::challenges::SIEGE_NEWS, theirs.leaks),
        false if session.is_solo() => fill!(w::SOLO_NEWS, mine.leaks),
        false => fill!(w::NEWS, mine.leaks, theirs.leaks),
    });
}

fn draw_army(frame: &mut Frame, area: Rect, rows: &[RowReport], page: usize, leaks: Color) {
    if rows.is_empty() {
        return frame.label(area.row(0, 13), &w::NO_ARMY, QUIET);
    }
    for RowReport { row, leaked, .. } in rows {
        let race = names::race(row.race);
        let who = names::with_level(if row.boss { fill!(w::BOSS, race) } else { race }, row.level);
        frame.describe(&fill!(w::ROW, row.count, who, names::route(row.route), *leaked));
    }
    let (first, columns) = (ROWS_A_PAGE * page.min((rows.len() - 1) / ROWS_A_PAGE), columns(rows));
    let width = area.w / columns;
    for (index, report) in (0..).zip(rows[first..].iter().take(ROWS_A_PAGE)) {
        let line = area.row(index / columns * CHIP_HEIGHT, CHIP_HEIGHT);
        draw_chip(frame, line.column(index % columns * width, width), report, columns == 2, leaks);
    }
}

/// A short army has room for its races' names.
fn columns(rows: &[RowReport]) -> i32 {
    if rows.len() <= 4 { 2 } else { 3 }
}

/// The same on every page.
fn army_height(rows: &[RowReport]) -> i32 {
    match rows.len().min(ROWS_A_PAGE).div_ceil(columns(rows) as usize) {
        0 => 13,
        lines => lines as i32 * CHIP_HEIGHT,
    }
}

/// One row of an army: its figure, number, level and route, and the lives that it took.
fn draw_chip(frame: &mut Frame, area: Rect, report: &RowReport, is_wide: bool, leaks: Color) {
    let (row, words) = (report.row, area.column(23, area.w - 24));
    frame.rounded(Rect::new(area.x, area.y + 1, 21, 21), if row.boss { GOLD } else { SLATE });
    towers_art::attacker(frame, row.race, row.level, Heading(6), 0, area.x, area.y + 1);
    let level = fill!(terms::LEVEL, row.level);
    let route = fill!("{0}→{1}", row.route.entry + 1, row.route.destination + 1);
    let (what, detail) = if is_wide {
        (names::race(row.race), fill!("{0}  {1}", level, route))
    } else {
        (level, route)
    };
    frame.text(words.row(2, LINE), &fill!("{0}× {1}", row.count, what), BODY);
    frame.text(words.row(12, LINE), &detail, QUIET);
    if report.leaked > 0 {
        let left = frame.text_width(&detail, QUIET) + 4;
        let place = words.row(12, LINE).column(left, words.w - left);
        frame.text(place, &fill!("–{0}♥", report.leaked), Style::new(leaks).bold());
    }
}

/// The terms of the sum. Those that every round has are shown even at zero.
fn cash_terms(report: &Report) -> Vec<(Text, i64)> {
    let Report { income, .. } = report;
    let (plus, minus) = (|amount: u32| i64::from(amount), |amount: u32| -i64::from(amount));
    let terms = [
        (w::OPENING_CASH, plus(report.opening_cash), true),
        (w::LOAN, plus(report.loan), false),
        (w::TOWERS, -i64::from(report.spent_defence), false),
        (w::ARMY, minus(report.spent_offence), false),
        (w::BOUNTY, plus(report.bounty), true),
        (w::GOLD, plus(report.gold), false),
        (w::PLUNDER, plus(report.plunder), false),
        (w::ROUND_INCOME, plus(income.round), true),
        (w::SENDING, plus(income.sending), false),
        (w::RELIEF, plus(income.relief), false),
        (w::INTEREST, plus(income.interest), false),
        (w::REPAYMENT, minus(income.repayment), false),
    ];
    let shown = terms.into_iter().filter(|&(_, amount, always)| always || amount != 0);
    shown.map(|(name, amount, _)| (name, amount)).collect()
}

/// Two columns that read downwards, under their total.
fn draw_cash(frame: &mut Frame, area: Rect, report: &Report) {
    let (terms, heading) = (cash_terms(report), area.row(0, 12));
    let total = names::money(report.cash + report.income.total());
    frame.rounded(heading.inset(-2, 0), NAVY);
    frame.text(heading, &w::CASH_NOW, Style::new(GOLD).bold());
    frame.text(heading, &total, Style::new(GOLD).bold().right());
    let lines = terms.len().div_ceil(2) as i32;
    for (index, (name, amount)) in (0..).zip(terms) {
        let place = area.row(13 + index % lines * LINE, LINE).column(index / lines * 122, 110);
        let (sign, style) = match amount {
            _ if index == 0 => ("{0}", BODY),
            ..0 => ("–{0}", Style::new(ROSE)),
            _ => ("+{0}", Style::new(LIME)),
        };
        let amount = fill!(Text::fixed(sign), names::money(amount.unsigned_abs() as u32));
        frame.text(place, &name, QUIET);
        frame.text(place, &amount, style.right());
        frame.describe(&fill!("{0} {1}", name, amount));
    }
    frame.describe(&fill!("{0} {1}", w::CASH_NOW, total));
}

/// The opponent's towers in a row, the highest in front. The miniature shows where they stand.
fn draw_towers(frame: &mut Frame, area: Rect, towers: &[Tower]) {
    let label = fill!(w::THEIR_TOWERS, towers.len());
    let left = frame.text_width(&label, QUIET) + 4;
    frame.text(area, &label, QUIET);
    let (room, gaps) = (area.w - left - 17, (towers.len() as i32 - 1).max(1));
    let rising = (1..=LEVELS).flat_map(|level| towers.iter().filter(move |it| it.level == level));
    for (index, tower) in (0..).zip(rising) {
        let x = area.x + left + (index * 18).min(index * room / gaps);
        match tower.fork {
            Some(fork) => towers_art::fork(frame, fork, Heading::UP, x, area.y),
            None => towers_art::tower(frame, tower.kind, tower.level, Heading::UP, x, area.y),
        }
    }
}
