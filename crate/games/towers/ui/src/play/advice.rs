//! The result's advice: a match's review, put into words beside a plan of the round in question.

use super::fields::{self, MINIATURE};
use crate::names;
use crate::review::{self, Answer, Change, Finding, Search, Tip};
use crate::words::review as w;
use kit::palette::{CREAM, LIME};
use kit::widgets::{self, BODY, QUIET};
use kit::{Frame, ItemId, Rect, Style, Text, fill};
use towers::{Cell, Command, Match, Seat};

pub const WINDOW: Rect = Rect::new(2, 171, 236, 116);

pub struct Advice {
    /// The round that is searched for a better move, and that the player can try again.
    pub round: u32,
    findings: Vec<Finding>,
    progress: Progress,
}

enum Progress {
    /// Setting the search up plays the match again, so it waits until the result is on screen.
    Due,
    Searching(Box<Search>),
    /// With the round as it was planned, or as the tip would have it.
    Done(Option<Tip>, Option<Box<Match>>),
}

impl Advice {
    /// `None` if no round was played.
    pub fn new(game: &Match, seat: Seat) -> Option<Self> {
        let lost = (1..).zip(review::lives_lost(game, seat));
        let costliest = lost.max_by_key(|&(_, lives)| lives)?.0;
        let round = review::worst_round(game, seat).unwrap_or(costliest);
        Some(Self { round, findings: review::findings(game, seat), progress: Progress::Due })
    }

    /// Does one frame's share of the search.
    pub fn work(&mut self, game: &Match, seat: Seat) {
        match &mut self.progress {
            Progress::Due => {
                let search = Search::new(game, seat, self.round).map(Box::new);
                self.progress = search.map_or(Progress::Done(None, None), Progress::Searching);
            }
            Progress::Searching(search) if search.is_done() => {
                self.progress = Progress::Done(search.tip(), search.planned().map(Box::new));
            }
            Progress::Searching(search) => search.step(),
            Progress::Done(..) => {}
        }
    }

    /// The plan is the button `id`, which tries the round again.
    pub fn draw(&self, frame: &mut Frame, area: Rect, seat: Seat, id: ItemId, selected: bool) {
        let button = Rect::new(area.right() - MINIATURE.w, area.bottom() - 72, MINIATURE.w, 72);
        let (above, beside) =
            (area.row(0, area.h - button.h), area.column(0, area.w - button.w - 4));
        let mut findings = self.findings.iter().map(|&finding| finding_text(finding));
        if let Some(first) = findings.next() {
            frame.paragraph(above, &first, BODY);
        }
        let (text, style) = match &self.progress {
            Progress::Done(Some(tip), _) => (tip_text(*tip, self.round), Style::new(CREAM)),
            Progress::Done(None, _) => (fill!(w::NO_TIP, self.round), QUIET),
            _ => {
                frame.animate();
                (w::SEARCHING, QUIET)
            }
        };
        let beside = beside.row(above.h + 2, button.h - 2);
        let used = frame.paragraph(beside, &text, style) + 3;
        let fits = |text: &Text| frame.paragraph_height(beside.w, text, BODY) <= beside.h - used;
        if let Some(second) = findings.next().filter(fits) {
            frame.paragraph(beside.row(used, beside.h - used), &second, BODY);
        }

        let plan = button.row(0, MINIATURE.h);
        fields::draw_border(frame, plan, selected);
        if let Progress::Done(tip, Some(game)) = &self.progress {
            draw_plan(frame, plan, game, seat, tip.map(|tip| tip.change));
        }
        let label = button.row(plan.h - 1, button.h - plan.h + 1);
        let style = widgets::plate(frame, label, selected);
        frame.text(label, &w::TRY_IT, style.centred());
        frame.item(id, button, &w::TRY_IT, &fill!(w::TRY_ROUND, self.round), selected);
    }
}

/// The field that the tip speaks of, with its cell or its route marked.
fn draw_plan(frame: &mut Frame, area: Rect, game: &Match, seat: Seat, change: Option<Change>) {
    let (x, y) = (area.x + 1, area.y + 2);
    let square = |cell: Cell| Rect::new(x + 4 * i32::from(cell.x), y + 4 * i32::from(cell.y), 4, 4);
    let owner = if let Some(Change::Reroute(_)) = change { seat.other() } else { seat };
    towers_art::defence_plan(frame, game.map(), game.field(owner).towers(), owner != seat, x, y);
    match change {
        Some(Change::Build { cell, .. } | Change::Raise { cell, .. }) => {
            frame.outline(Rect { w: 3, h: 3, ..square(cell) }.inset(-2, -2), CREAM);
        }
        Some(Change::Reroute(route)) => {
            game.map()
                .path(route)
                .cells()
                .for_each(|cell| frame.fill(square(cell).inset(1, 1), LIME));
        }
        _ => {}
    }
}

/// The line under the charts. `winner` is `None` unless the battles settled the match.
pub fn turning_point(game: &Match, seat: Seat, winner: Option<Seat>) -> Option<(u32, Text)> {
    let lost = |seat, round: u32| review::lives_lost(game, seat)[round as usize - 1];
    let swing = |round: &u32| lost(seat, *round).abs_diff(lost(seat.other(), *round));
    let decisive = winner.and_then(|winner| review::worst_round(game, winner.other()));
    let either = Seat::ALL.into_iter().filter_map(|seat| review::worst_round(game, seat));
    let round = decisive.or_else(|| either.max_by_key(swing))?;
    let (mine, theirs) = (lost(seat, round), lost(seat.other(), round));
    let line = match decisive {
        _ if game.wave().is_some() => fill!(w::COSTLIEST, round, mine),
        Some(_) => fill!(w::DECIDED, round, mine, theirs),
        None => fill!(w::SWUNG, round, mine, theirs),
    };
    Some((round, line))
}

fn finding_text(finding: Finding) -> Text {
    match finding {
        Finding::Flyers(gap) => fill!(w::FLYERS, gap.leaks, gap.all, gap.able, gap.towers),
        Finding::Route(route, gap) => {
            let route = fill!("{0}→{1}", route.entry + 1, route.destination + 1);
            fill!(w::ROUTE, gap.leaks, gap.all, gap.able, gap.towers, route)
        }
        Finding::Race { race, leaks, all, answer } => {
            let answer = match answer {
                Answer::Build(kind) => fill!(w::LACKED, names::tower(kind)),
                Answer::Specialise(fork) => {
                    fill!(
                        w::LACKED,
                        fill!("{0} → {1}", names::tower(fork.kind()), names::fork(fork))
                    )
                }
                Answer::More => w::MORE_OF_THEM,
                Answer::Nothing => Text::EMPTY,
            };
            fill!(w::RACE, names::race(race), leaks, all, answer)
        }
        Finding::Gold { given, taken } => fill!(w::GOLD, names::money(given), names::money(taken)),
        Finding::BestRace { race, leaks, all } => {
            fill!(w::BEST_RACE, names::race(race), leaks, all)
        }
    }
}

fn tip_text(Tip { change, before, after }: Tip, round: u32) -> Text {
    let at = |what: Text, cell: Cell| fill!(w::AT_CELL, what, cell.x + 1, cell.y + 1);
    let what = match change {
        Change::Build { kind, level, cell, instead_of } => {
            let new = at(names::with_level(names::tower(kind), level), cell);
            match instead_of {
                Some((old, from)) if old == kind => fill!(w::MOVED, new, from.x + 1, from.y + 1),
                Some((old, _)) => fill!(w::INSTEAD, new, names::tower(old)),
                None => new,
            }
        }
        Change::Raise { cell, command: Command::Specialise { fork, .. }, .. } => {
            at(names::fork(fork), cell)
        }
        Change::Raise { kind, cell, .. } => at(fill!(w::UPGRADE, names::tower(kind)), cell),
        Change::Quake => w::QUAKE,
        Change::Reroute(route) => {
            return fill!(w::REROUTE, round, route.entry + 1, route.destination + 1, after, before);
        }
    };
    fill!(w::TIP, round, what, after, before)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::review::Gap;
    use towers::{Race, Route, TowerKind};

    #[test]
    fn the_longest_advice_fits_in_every_language() {
        let (gap, cell) = (Gap { leaks: 100, all: 100, able: 10, towers: 20 }, Cell::new(13, 13));
        let forks = towers::Fork::ALL.map(Answer::Specialise);
        let races = forks.into_iter().chain([Answer::More]).flat_map(|answer| {
            Race::ALL.map(|race| Finding::Race { race, leaks: 100, all: 100, answer })
        });
        let others = [
            Finding::Flyers(gap),
            Finding::Route(Route::ALL[3], gap),
            Finding::Gold { given: 20_000, taken: 10_000 },
        ];
        for (index, finding) in races.chain(others).enumerate() {
            let kind = TowerKind::ALL[index % TowerKind::COUNT];
            let old = TowerKind::ALL[index / TowerKind::COUNT % TowerKind::COUNT];
            let change = Change::Build { kind, level: 3, cell, instead_of: Some((old, cell)) };
            let progress = Progress::Done(Some(Tip { change, before: 100, after: 100 }), None);
            let advice = Advice { round: 30, findings: vec![finding], progress };
            for language in kit::Language::all() {
                let mut frame = Frame::default();
                frame.env.preferences.language = language;
                let inside = widgets::window(&mut frame, WINDOW);
                advice.draw(&mut frame, inside, Seat::First, 0, false);
                assert_eq!(frame.misfits, [""; 0]);
            }
        }
    }
}
