//! What the match screens show of a quick match's clocks.

use super::session::{MatchSession, Opponent};
use crate::names;
use crate::words::{play, quick as w};
use kit::{Text, fill};
use towers::Phase;
use towers_protocol::{Claim, Friendship, Millis, OVERTIME};

#[derive(Clone, Copy)]
pub struct Stranger {
    /// For this player's plan, or for pausing their battle.
    pub time_left: Millis,
    /// When the opponent loses on time. `None` while the match is not waiting for them.
    pub claim: Option<Claim>,
    pub is_muted: bool,
    pub friendship: Friendship,
    pub has_left: bool,
}

fn seconds(time: Millis) -> Text {
    names::seconds(time.div_ceil(1000) as u32)
}

/// The opponent's clock, until their overtime begins.
pub fn their_time(session: &dyn MatchSession) -> Option<Text> {
    let Some(Claim::In(left)) = session.stranger()?.claim else { return None };
    Some(fill!(w::THEIR_TIME, seconds(left.checked_sub(OVERTIME)?)))
}

/// A heading and a line, if either player is late or away.
pub fn warning(stranger: Stranger, session: &dyn MatchSession) -> Option<(Text, Text)> {
    let is_away = matches!(session.opponent(), Some(Opponent::Away(_)));
    let is_planning = session.game().phase() == Phase::Planning && !session.me().ready;
    let uses_field =
        is_planning && !session.in_summary() || session.game().is_running(session.seat());
    Some(match stranger.claim {
        _ if is_planning && stranger.time_left == 0 => (w::ARE_YOU_THERE, w::SEND_OR_LOSE),
        // The window covers some of the field, which a stranger must not be able to cause.
        Some(Claim::In(_)) | None if uses_field => return None,
        Some(Claim::In(left)) if is_away || left < OVERTIME => (
            if is_away { play::IS_AWAY } else { w::OVERTIME },
            fill!(w::THEY_LOSE_IN, seconds(left)),
        ),
        _ if !is_away => return None,
        Some(Claim::Offline) => (play::IS_AWAY, w::OFFLINE),
        Some(Claim::WasAway) => (play::IS_AWAY, w::WAS_AWAY),
        _ => (play::IS_AWAY, w::NOT_THEIR_TURN),
    })
}

/// How the two stand on becoming rivals, for the result.
pub fn friendship(Friendship { ours, theirs }: Friendship) -> Option<Text> {
    match (ours, theirs) {
        (true, true) => Some(w::RIVAL_ADDED),
        (false, true) => Some(w::RIVAL_OFFERED),
        (_, false) => None,
    }
}
