//! What can be done with a match from its result and from the viewer alike.

use crate::menus::launch::Launch;
use crate::play::session::MatchSession;
use crate::review;
use crate::screen::{Next, Ui};
use kit::{Context, Effect};
use towers::replay::{Against, Replay};
use towers::{Difficulty, Seat};

pub fn url(replay: &Replay, cx: &Context) -> String {
    [&cx.env.platform.address, "#", &replay.to_text()].concat()
}

/// A page on plain HTTP has no share sheet, so there the link is copied.
pub fn share(replay: &Replay, cx: &mut Context) {
    let url = url(replay, cx);
    cx.request(if cx.env.platform.secure {
        Effect::Share { url }
    } else {
        Effect::Copy { text: url }
    });
}

/// The level at which the computer takes over the other seat, unless the player picks another.
pub fn usual_level(replay: &Replay) -> Difficulty {
    if let Against::Computer(level) = replay.against { level } else { Difficulty::Normal }
}

/// Starts a match from the beginning of `round`, with the player in `seat`'s place. It asks first
/// if that would replace an unfinished one.
pub fn try_from(replay: &Replay, round: u32, seat: Seat, level: Difficulty, ui: &mut Ui) -> Next {
    let against =
        if replay.against == Against::Waves { Against::Waves } else { Against::Computer(level) };
    let record = review::rewind(&replay.record, round, seat);
    record.map_or(Next::Stay, |record| Launch::Try(Box::new(record), against).ask(ui))
}

/// [`try_from`] for the match that the player has just played.
pub fn try_again(session: &dyn MatchSession, round: u32, ui: &mut Ui) -> Next {
    let replay = session.replay();
    try_from(&replay, round, session.seat(), usual_level(&replay), ui)
}
