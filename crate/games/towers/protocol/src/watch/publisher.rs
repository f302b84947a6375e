//! One player's side of a feed: what to publish, and when.

use signal::Code;
use signal::watch::{
    Account, Answer, MAX_LOG_BYTES, MatchId, Pass, Receipt, Refusal, Reply, Request,
};

use super::card::{Card, Report};
use super::log;
use crate::wire::encode_versioned;
use crate::{Duel, DuelStage, Millis, Persona};

/// The least time between two requests for the sake of a running battle.
const BATTLE_INTERVAL: Millis = 500;
/// How often the count of spectators is asked for, and later once nothing has happened for a while.
const POLL_INTERVAL: Millis = 4_000;
const IDLE_POLL_INTERVAL: Millis = 20_000;
const IDLE_AFTER: Millis = 180_000;
const FIRST_RETRY: Millis = 500;
const LONGEST_RETRY: Millis = 16_000;
/// For a server that has said that it will have no feed.
const REFUSED_RETRY: Millis = 300_000;

/// Keeps the server up to date with one duel. It holds its own copy of the log, so it can deliver
/// the ending after the duel has been closed.
///
/// Call [`Self::follow`] whenever the duel may have changed. Send each [`Self::request`], and give
/// its answer, or the lack of one, to [`Self::receive`].
pub struct Publisher {
    persona: Persona,
    standing: Standing,
    log: Vec<u8>,
    /// The whole seconds of the running battle that `log` has.
    seconds: u32,
    /// The last one, unless it was about another match.
    receipt: Option<Receipt>,
    visibility: Visibility,
    /// What the request under way, or else the last one, was made from.
    sent: Option<(Standing, u32)>,
    is_waiting: bool,
    /// The server lacks something that it had no use for when the last request was made.
    is_server_behind: bool,
    has_declined: bool,
    failures: u32,
    sent_at: Millis,
    changed_at: Millis,
    retry_at: Option<Millis>,
}

/// All of a duel that is published as soon as it changes.
#[derive(Clone, Copy, PartialEq)]
struct Standing {
    pass: Pass,
    allows: bool,
    game: Option<MatchId>,
    rounds: usize,
    /// The state hash, once the result is final.
    end: Option<u64>,
    report: Option<Report>,
    takes_challenge: bool,
}

/// Whether others can watch, as far as it is up to the server and the opponent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    /// No server has said that it has spectators.
    Unavailable,
    /// The opponent has switched spectators off.
    Refused,
    /// With how many watch.
    Open(u32),
}

impl Standing {
    fn of(duel: &Duel, has_declined: bool) -> Option<Self> {
        let (game, stage) = (duel.game(), duel.stage());
        let has_won = matches!(stage, DuelStage::Over(it) if it.winner == Some(duel.seat()));
        Some(Self {
            pass: duel.feed_pass()?,
            allows: duel.allows_spectators(),
            game: game.map(|game| game.setup().seed),
            rounds: game.map_or(0, |game| game.history().len()),
            end: game.filter(|_| duel.is_result_final()).map(towers::Match::hash),
            report: match stage {
                DuelStage::Over(_) => game
                    .and_then(|game| game.record().concession)
                    .map(|(who, how)| Report::Conceded(who, how)),
                DuelStage::Failed(_) => Some(Report::Stopped),
                _ => None,
            },
            takes_challenge: has_won && !has_declined && !duel.has_left() && !duel.wants_rematch(),
        })
    }
}

impl Publisher {
    /// `None` for a duel that has no link, or no seat behind it yet.
    pub fn new(duel: &Duel, persona: impl FnOnce() -> Persona, now: Millis) -> Option<Self> {
        let standing = Standing::of(duel, false)?;
        let mut publisher = Self {
            persona: persona(),
            standing,
            log: Vec::new(),
            seconds: 0,
            receipt: None,
            visibility: Visibility::Unavailable,
            sent: None,
            is_waiting: false,
            is_server_behind: false,
            has_declined: false,
            failures: 0,
            sent_at: now,
            changed_at: now,
            retry_at: None,
        };
        publisher.write_log(duel, now);
        Some(publisher)
    }

    /// The code of the duel's link.
    pub fn code(&self) -> Code {
        self.standing.pass.code()
    }

    /// Takes note of what has happened in the duel.
    pub fn follow(&mut self, duel: &Duel, now: Millis) {
        if duel.game().map(|game| game.setup().seed) != self.standing.game {
            (self.receipt, self.has_declined) = (None, false);
        }
        let Some(standing) = Standing::of(duel, self.has_declined) else { return };
        if standing.allows != self.standing.allows {
            self.retry_at = None;
        }
        if (standing, duel.game().map_or(0, log::seconds)) != (self.standing, self.seconds) {
            self.standing = standing;
            self.write_log(duel, now);
        }
    }

    fn write_log(&mut self, duel: &Duel, now: Millis) {
        let is_final = self.standing.end.is_some();
        self.log = duel.game().map_or(Vec::new(), |game| log::write(game, is_final));
        (self.seconds, self.changed_at) = (duel.game().map_or(0, log::seconds), now);
    }

    /// When to call [`Self::request`], unless one is under way.
    pub fn due(&self) -> Option<Millis> {
        let is_watched = matches!(self.visibility, Visibility::Open(1..));
        let is_idle = !is_watched && self.sent_at > self.changed_at + IDLE_AFTER;
        let pause = match self.sent {
            _ if self.is_waiting => return None,
            _ if self.retry_at.is_some() => return self.retry_at,
            Some((standing, _)) if standing != self.standing || self.is_server_behind => 0,
            Some((_, seconds)) if seconds != self.seconds && is_watched => BATTLE_INTERVAL,
            Some(_) if is_idle => IDLE_POLL_INTERVAL,
            Some(_) => POLL_INTERVAL,
            None => 0,
        };
        Some(self.sent_at + pause)
    }

    /// The request to make now, if there is one.
    pub fn request(&mut self, now: Millis) -> Option<Request> {
        self.due().filter(|&due| now >= due)?;
        let Standing { pass, allows, game, mut report, takes_challenge, .. } = self.standing;
        (self.sent, self.sent_at) = (Some((self.standing, self.seconds)), now);
        (self.is_waiting, self.is_server_behind) = (true, false);
        if self.log.len() > MAX_LOG_BYTES {
            report = Some(Report::TooLong);
        }
        let card = Card { persona: self.persona.clone(), report: game.zip(report) };
        let end = self.log.len().min(MAX_LOG_BYTES);
        let (from, to) = self.wanted_from().map_or((0, 0), |from| (end.min(from as usize), end));
        let account = Account {
            allows,
            game,
            card: self.wanted_from().map_or(Vec::new(), |_| encode_versioned(&card)),
            takes_challenge,
            from: from as u32,
            log: self.log[from..to].to_vec(),
        };
        Some(Request::Publish { pass, account })
    }

    /// Nothing of the match leaves the phone until the server has said that both players allow it.
    fn wanted_from(&self) -> Option<u32> {
        let receipt = self.receipt.filter(|it| it.other_allows == Some(true))?;
        self.standing.allows.then_some(receipt.agreed)
    }

    /// Takes the answer to [`Self::request`]. `None` says that no server gave one.
    pub fn receive(&mut self, answer: Option<Answer>, now: Millis) {
        self.is_waiting = false;
        let Some(Ok(Reply::Receipt(receipt))) = answer else {
            let is_refused =
                matches!(answer, Some(Err(Refusal::SwitchedOff | Refusal::Version { .. })));
            let pause = (FIRST_RETRY << self.failures.min(8)).min(LONGEST_RETRY);
            self.retry_at = Some(now + if is_refused { REFUSED_RETRY } else { pause });
            self.failures = self.failures.saturating_add(1);
            self.visibility = match self.visibility {
                _ if is_refused => Visibility::Unavailable,
                Visibility::Open(_) => Visibility::Open(0),
                other => other,
            };
            return;
        };
        (self.failures, self.retry_at) = (0, None);
        self.visibility = match receipt.other_allows {
            Some(false) => Visibility::Refused,
            _ => Visibility::Open(receipt.spectators),
        };
        if self.sent.is_some_and(|(standing, _)| standing.game == self.standing.game) {
            let sent_from = self.wanted_from();
            self.receipt = Some(receipt);
            let is_short = |from| sent_from.is_none_or(|sent_from| from < sent_from);
            self.is_server_behind = self.wanted_from().is_some_and(is_short);
        }
    }

    /// As of the last answer.
    pub fn visibility(&self) -> Visibility {
        self.visibility
    }

    /// The invitation of the spectator who challenges this player for having won.
    pub fn challenge(&self) -> Option<Code> {
        self.receipt?.challenge.filter(|_| self.standing.takes_challenge)
    }

    /// Takes no challenge for this match, and declines the one that has come.
    pub fn decline_challenges(&mut self) {
        (self.has_declined, self.standing.takes_challenge) = (true, false);
    }

    /// Whether a publisher whose duel has been closed can be dropped. It gives up on a server that
    /// stays away, unless spectators have yet to be switched off.
    pub fn is_finished(&self) -> bool {
        const PATIENCE: u32 = 5;
        let is_delivered = self.sent == Some((self.standing, self.seconds))
            && !self.is_server_behind
            && self.failures == 0;
        let has_given_up = self.failures >= PATIENCE && self.standing.allows;
        let has_no_server = self.failures > 0 && self.visibility == Visibility::Unavailable;
        !self.is_waiting && (is_delivered || has_given_up || has_no_server)
    }
}
