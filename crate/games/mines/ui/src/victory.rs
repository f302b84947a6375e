//! The figures of a game that is won.

use kit::palette::{CREAM, LIME, NAVY};
use kit::widgets::{self, BODY, QUIET};
use kit::{Frame, Rect, Style, Text, fill};
use mines::{Board, HELPS};

use crate::shared::Shared;
use crate::wording;
use crate::words::scores as w;

const FIGURES_HEIGHT: i32 = 76;

/// Returns the place for the `height` pixels of a menu below them.
pub fn draw(shared: &Shared, frame: &mut Frame, height: i32) -> Rect {
    let game = &shared.game;
    let inside = widgets::dialog(frame, "mines-won", &w::WON, FIGURES_HEIGHT + height);
    let millis = u64::from(game.milliseconds());
    let time = fill!(w::SECONDS, wording::hundredths(millis / 10));
    frame.label(inside.row(1, 18), &time, BODY.bold().scaled(2).centred());

    let bbbv = game.board().map_or(0, Board::bbbv) as u64;
    let rate = (bbbv * 100_000).checked_div(millis).map_or(Text::fixed("–"), wording::hundredths);
    let helps = HELPS - game.helps_left();
    for (index, (name, value)) in
        (0..).zip([(w::BBBV, bbbv.into()), (w::RATE, rate), (w::HELPS, helps.into())])
    {
        let tile = inside.row(25, 28).column(index * 66, 64);
        frame.rounded(tile, NAVY);
        frame.text(tile.row(2, 11), &name, QUIET.centred());
        frame.text(tile.row(14, 11), &value, Style::new(CREAM).bold().centred());
        frame.describe(&fill!("{0} {1}", name, value));
    }

    let (verdict, style) = match (game.rank(), shared.bookmark.place) {
        (None, _) => (w::UNRANKED, QUIET),
        (_, None) => (w::NOT_PLACED, QUIET),
        (_, Some(place)) => (fill!(w::PLACED, place + 1), Style::new(LIME)),
    };
    frame.label(inside.row(58, 12), &verdict, style.centred());
    frame.announce(&fill!("{0} {1}. {2}", w::WON, time, verdict));
    inside.row(FIGURES_HEIGHT, height)
}
