//! The windows and panels that give the facts about a tower or a race.

use super::bars;
use crate::names;
use crate::words::names::PRICE;
use kit::palette::{GOLD, LIME, ROSE};
use kit::widgets::{self, BODY, QUIET};
use kit::{Frame, Language, Rect, Style, Text, fill};

pub const WIDTH: i32 = 116;
pub const STRIP_HEIGHT: i32 = 28;
const LINE: i32 = 11;

type Fact = (Text, Text);

pub const fn height(lines: usize) -> i32 {
    (lines as i32 + 1) * LINE + 12
}

/// Figures of one fact have the same form, so the longer is the greater, or else the later.
fn magnitude(figure: &Text) -> (usize, &str) {
    let digits = figure.get(Language::default());
    (digits.len(), digits)
}

/// A title over a column of facts. One that differs from `before` reads "old→new", in green if
/// that is better and in red if it is worse. Returns what is left.
pub fn window(
    frame: &mut Frame,
    area: Rect,
    title: &Text,
    facts: &[Fact],
    before: &[Fact],
) -> Rect {
    let inside = widgets::window(frame, area);
    frame.label(inside.row(0, LINE), title, Style::new(GOLD).bold());
    let mut top = LINE + 2;
    for (name, new) in facts {
        let (value, style) = match before.iter().find(|(other, _)| other == name) {
            Some((_, old)) if old != new => {
                let is_better = (magnitude(new) > magnitude(old)) != (*name == PRICE);
                (fill!("{0}→{1}", old, new), Style::new(if is_better { LIME } else { ROSE }).bold())
            }
            None if !before.is_empty() => (new.clone(), Style::new(LIME).bold()),
            _ => (new.clone(), BODY),
        };
        frame.text(inside.row(top, LINE), name, QUIET);
        frame.text(inside.row(top, LINE), &value, style.right());
        frame.describe(&fill!("{0} {1}", name, value));
        top += LINE;
    }
    inside.row(top, inside.h - top)
}

/// Two lines across the field. Taps pass through it to the towers beneath.
pub fn strip(frame: &mut Frame, top: i32, title: &Text, detail: &Text, facts: &[Fact]) {
    let inside = widgets::window(frame, Rect::new(0, top, kit::WIDTH, STRIP_HEIGHT)).inset(-1, -2);
    frame.description.overlays.pop();
    heading(frame, inside.row(0, LINE), title, detail);
    row(frame, inside.row(LINE - 1, LINE), facts);
}

/// A name, and a detail at the right.
pub fn heading(frame: &mut Frame, area: Rect, title: &Text, detail: &Text) {
    let room = area.w - frame.text_width(detail, BODY) - 2;
    let bold = Style::new(GOLD).bold();
    let style = Style { bold: frame.text_width(title, bold) < room - 2, ..bold };
    frame.label(area.column(0, room), title, style);
    if !detail.is_empty() {
        frame.label(area, detail, BODY.right());
    }
}

/// Facts spread evenly along one line.
pub fn row(frame: &mut Frame, area: Rect, facts: &[Fact]) {
    let widths = |frame: &Frame, (name, value): &Fact| {
        (frame.text_width(name, QUIET) + 3, frame.text_width(value, BODY))
    };
    let taken: i32 = facts.iter().map(|fact| widths(frame, fact)).map(|(a, b)| a + b).sum();
    let gap = ((area.w - taken) / (facts.len() as i32 - 1).max(1)).max(2);
    let mut left = 0;
    for fact in facts {
        let (name, value) = widths(frame, fact);
        frame.text(area.column(left, name), &fact.0, QUIET);
        frame.text(area.column(left + name, area.w - left - name), &fact.1, BODY);
        left += name + value + gap;
    }
    frame.describe(&names::listed(facts));
}

/// A name over a sentence, in a part of the bottom bar's upper row.
pub fn hint(frame: &mut Frame, panel: Rect, title: &Text, hint: &Text) {
    heading(frame, line(panel, 0), title, &Text::EMPTY);
    frame.describe(hint);
    let lines = BODY.wrap(hint.get(frame.language()), line(panel, 0).w);
    for (number, text) in (1..).zip(lines) {
        // A third line has no room, which the frame then reports.
        let area = if number < 3 { line(panel, number) } else { Rect::default() };
        frame.text(area, &text.into(), BODY);
    }
}

/// One of a panel's three lines.
pub fn line(panel: Rect, number: i32) -> Rect {
    Rect { x: panel.x + 3, w: panel.w - 5, ..bars::line(number) }
}
