//! Following somebody else's duel.

use signal::Code;
use signal::watch::{FeedState, Header, Request, Seen, SpectatorId, Update, split_entry};
use towers::{Match, Outcome, Seat};

use super::card::{Card, Report};
use super::log::{LogError, Reader};
use crate::Persona;
use crate::wire::decode_versioned;

/// A spectator's copy of a duel. Send [`Self::request`], give the answer to [`Self::receive`], and
/// repeat.
pub struct Spectator {
    code: Code,
    id: SpectatorId,
    seen: Seen,
    header: Header,
    cards: [Option<Card>; 2],
    /// None until a match's setup has come.
    reader: Result<Option<Reader>, LogError>,
}

/// What a spectator can truthfully be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FeedStatus {
    /// A player's phone has not published the match.
    Incomplete,
    /// The match goes on, as far as is known.
    Running,
    /// Both phones give this result, and it follows from the moves.
    Over(Outcome),
    /// This seat's phone says so, and the other has not.
    Reported(Seat, Report),
    /// The two phones disagree on how the match goes on from here.
    Disputed,
    /// A player has switched spectators off.
    Closed,
    /// The match is played on a newer version of the game.
    Newer,
    /// The match is played on an older one.
    Older,
    /// The feed cannot be decoded, or breaks the rules.
    Damaged,
}

impl Spectator {
    /// `id` must be random.
    pub fn new(code: Code, id: SpectatorId) -> Self {
        let (seen, header, cards) = Default::default();
        Self { code, id, seen, header, cards, reader: Ok(None) }
    }

    /// The long poll for whatever is new.
    pub fn request(&self) -> Request {
        Request::Watch { code: self.code, spectator: self.id, seen: self.seen }
    }

    /// Takes this spectator out of the players' count.
    pub fn leave(&self) -> Request {
        Request::Leave { code: self.code, spectator: self.id }
    }

    /// Plays what is new.
    pub fn receive(&mut self, Update { header, stamp, from, log }: Update) {
        let is_another = header.game.is_some() && header.game != self.seen.game;
        if is_another || header.state == FeedState::Closed {
            (self.seen, self.reader) = (Seen { game: header.game, ..Seen::default() }, Ok(None));
        }
        // A feed that is being refilled has no cards for a while.
        for (card, bytes) in self.cards.iter_mut().zip(&header.cards) {
            *card = decode_versioned(bytes).ok().or(card.take());
        }
        if from == self.seen.length && !log.is_empty() {
            self.seen.length = from.saturating_add(log.len() as u32);
            let reader = std::mem::replace(&mut self.reader, Ok(None));
            self.reader = reader.and_then(|reader| read(reader, &log));
        }
        (self.seen.stamp, self.header) = (stamp, header);
    }

    /// The match as far as both phones have played it. Trust its outcome only in [`Self::status`].
    pub fn game(&self) -> Option<&Match> {
        Some(&self.reader.as_ref().ok()?.as_ref()?.game)
    }

    /// How a player appears, by their own word.
    pub fn persona(&self, seat: Seat) -> Option<&Persona> {
        self.cards[seat.index()].as_ref().map(|card| &card.persona)
    }

    /// Where the match stands.
    pub fn status(&self) -> FeedStatus {
        let reader = match (&self.reader, self.header.state) {
            (_, FeedState::Closed) => return FeedStatus::Closed,
            (Err(LogError::Newer), _) => return FeedStatus::Newer,
            (Err(LogError::Older), _) => return FeedStatus::Older,
            (Err(LogError::Damaged), _) => return FeedStatus::Damaged,
            (Ok(reader), _) => reader.as_ref(),
        };
        let outcome = reader.filter(|it| it.has_ended).and_then(|it| it.game.outcome());
        let reports = self.cards.each_ref().map(|card| {
            card.as_ref()?.report.filter(|it| Some(it.0) == self.seen.game).map(|it| it.1)
        });
        match (outcome, reports, self.header.state) {
            (Some(outcome), ..) => FeedStatus::Over(outcome),
            (_, [Some(host), Some(guest)], _) if host != guest => FeedStatus::Disputed,
            (_, [Some(report), _], _) => FeedStatus::Reported(Seat::First, report),
            (_, [_, Some(report)], _) => FeedStatus::Reported(Seat::Second, report),
            (.., FeedState::Disputed) => FeedStatus::Disputed,
            (.., FeedState::Open) if reader.is_some() => FeedStatus::Running,
            _ => FeedStatus::Incomplete,
        }
    }

    /// The winner, if they would hear a challenge now.
    pub fn challengeable(&self) -> Option<signal::Seat> {
        let FeedStatus::Over(Outcome { winner: Some(winner), .. }) = self.status() else {
            return None;
        };
        let seat = [signal::Seat::Host, signal::Seat::Guest][winner.index()];
        self.header.takes_challenge[winner.index()].then_some(seat)
    }
}

fn read(mut reader: Option<Reader>, mut log: &[u8]) -> Result<Option<Reader>, LogError> {
    while !log.is_empty() {
        let entry;
        (entry, log) = split_entry(log).ok_or(LogError::Damaged)?;
        match &mut reader {
            Some(reader) => reader.read(entry).ok_or(LogError::Damaged)?,
            None => reader = Some(Reader::new(entry)?),
        }
    }
    Ok(reader)
}
