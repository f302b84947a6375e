//! A solo or computer match in progress, or any match among the replays.

use codec::{Format, decode, spelling, upgrade};
use serde::{Deserialize, Serialize};
use towers::replay::{Against, Replay};
use towers::{Map, MapKind, Match, Outcome, Record, Seat};

const FORMAT: Format<SavedMatch> =
    Format::new("kept", &[upgrade::<SavedMatchV1, _>, decode]).with_v1(&spelling::HMAC_CHECKSUM);

/// Stored as a short `kept` line, perhaps a `map` line, a `replay` line and perhaps a checkpoint,
/// with spaces between, so that a list decodes little.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct SavedMatch {
    /// The seed, except in practice, which shares its seed with the match that it came from.
    pub id: u64,
    pub seed: u64,
    /// The date of the last save.
    pub time: u64,
    pub against: Against,
    /// Only the theme, if the match has a map of its own.
    pub map: MapKind,
    #[serde(skip)]
    pub own_map: Option<Map>,
    /// How many have been played to their end.
    pub rounds: u32,
    pub verdict: Verdict,
    pub in_summary: bool,
    /// It began in the middle of a replay, and so sets no best result.
    pub is_practice: bool,
    /// It is never removed to make room.
    pub is_pinned: bool,
    #[serde(skip)]
    pub replay: String,
    /// From [`Match::checkpoint`], or empty.
    #[serde(skip)]
    pub checkpoint: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Unfinished,
    Won,
    Lost,
    Drawn,
}

impl Verdict {
    pub fn of(outcome: Option<Outcome>, seat: Seat) -> Self {
        match outcome.map(|outcome| outcome.winner) {
            None => Self::Unfinished,
            Some(None) => Self::Drawn,
            Some(Some(winner)) if winner == seat => Self::Won,
            Some(Some(_)) => Self::Lost,
        }
    }
}

impl SavedMatch {
    pub fn new(replay: &Replay, outcome: Option<Outcome>, in_summary: bool, time: u64) -> Self {
        let Record { setup, rounds, .. } = &replay.record;
        Self {
            id: setup.seed,
            seed: setup.seed,
            time,
            against: replay.against,
            map: setup.settings.map,
            own_map: setup.map.clone(),
            rounds: rounds.iter().filter(|round| round.settled).count() as u32,
            verdict: Verdict::of(outcome, replay.seat),
            in_summary,
            is_practice: false,
            is_pinned: false,
            replay: replay.to_text(),
            checkpoint: String::new(),
        }
    }

    pub fn is_finished(&self) -> bool {
        self.verdict != Verdict::Unfinished
    }

    /// A duel cannot: it needs its secrets too.
    pub fn can_continue(&self) -> bool {
        !self.is_finished() && self.against != Against::Person
    }

    /// Orders two copies of one match.
    pub(super) fn progress(&self) -> (bool, u32) {
        (self.is_finished(), self.rounds)
    }

    pub fn play(&self) -> Option<Match> {
        let replay = Replay::read(&self.replay).ok()?;
        Match::resume(&replay.record, &self.checkpoint).or_else(|| replay.play().ok())
    }

    pub(super) fn read(text: &str) -> Option<Self> {
        let mut lines = text.split(' ').peekable();
        let mut saved = FORMAT.read(lines.next()?).ok()?;
        let map = lines.next_if(|line| line.starts_with("map="));
        saved.own_map = map.and_then(|line| Map::from_link(line).ok());
        saved.replay.extend(lines.next());
        saved.checkpoint.extend(lines.next());
        Some(saved)
    }

    pub(super) fn write(&self) -> String {
        let map = self.own_map.as_ref().map_or(String::new(), |map| map.to_link() + " ");
        [&FORMAT.write(self), " ", &map, &self.replay, " ", &self.checkpoint]
            .concat()
            .trim_end()
            .into()
    }
}

#[derive(Deserialize)]
struct SavedMatchV1 {
    time: u64,
    seed: u64,
    against: Against,
    map: MapKind,
    rounds: u32,
    verdict: Verdict,
    in_summary: bool,
    replay: String,
}

impl From<SavedMatchV1> for SavedMatch {
    fn from(old: SavedMatchV1) -> Self {
        let SavedMatchV1 { time, seed, against, map, rounds, verdict, in_summary, replay } = old;
        let (id, is_practice, is_pinned) = (seed, false, false);
        Self {
            id,
            seed,
            time,
            against,
            map,
            own_map: None,
            rounds,
            verdict,
            in_summary,
            is_practice,
            is_pinned,
            replay,
            checkpoint: String::new(),
        }
    }
}
