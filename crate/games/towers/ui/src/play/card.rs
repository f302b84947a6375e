//! A small window of facts about a tower or a race.

use kit::palette::{GOLD, LIME};
use kit::widgets::{self, BODY, QUIET};
use kit::{Frame, Rect, Style, Text, fill};

pub const WIDTH: i32 = 116;
const LINE: i32 = 11;

pub const fn height(facts: usize) -> i32 {
    (facts as i32 + 1) * LINE + 12
}

/// Values that differ from those in `before` stand out.
pub fn draw(
    frame: &mut Frame,
    area: Rect,
    title: &Text,
    facts: &[(Text, Text)],
    before: &[(Text, Text)],
) {
    let inside = widgets::window(frame, area);
    frame.label(inside.row(0, LINE), title, Style::new(GOLD).bold());
    for (index, fact) in facts.iter().enumerate() {
        let row = inside.row(LINE + 2 + index as i32 * LINE, LINE);
        let changed = before.get(index).is_some_and(|old| old != fact);
        frame.text(row, &fact.0, QUIET);
        frame.text(row, &fact.1, if changed { Style::new(LIME).bold() } else { BODY }.right());
        frame.describe(&fill!("{0} {1}", &fact.0, &fact.1));
    }
}
