//! One phone's side of a duel: what it puts out, and what can be asked of it.
//!
//! [`Duel`] is one type, and each file here adds one job to it. `play` and `receive` are its two
//! inputs, the player and the other phone.

mod audience;
mod invitation;
mod mail;
mod play;
mod quick;
mod receive;
mod save;
mod sealed;
mod seed;
mod state;
mod time;
mod turn;

use towers::{Match, Seat};

use crate::claim::ClaimClock;
use crate::connection::{Connection, Seating};
use crate::desync::{Desync, Snapshot};
use crate::mail::{Mailbox, Withdrawal};
use crate::message::Terms;
use crate::secret::{Purpose, derive};
use crate::sync::MatchSync;
use crate::wire::Body;
use crate::{DuelStage, Failure, Millis, Notice, Opponent, Output, Rival};
use audience::Audience;
pub use audience::Room;
pub use mail::Posting;
use quick::Quick;
pub use quick::{Draw, Friendship, POOL};
use state::{Agreement, State};
use time::{REVEAL_TIMEOUT, Timers};

/// One phone's side of a duel, from pairing through any number of rematches.
///
/// Call [`Self::poll`] after anything else that changes it, and at least once a second.
#[derive(Clone)]
pub struct Duel {
    connection: Connection,
    state: State,
    /// What the opponent last said that they were doing.
    opponent: Opponent,
    /// This phone has said goodbye. Its state stays as it was, for the player to look at.
    has_left: bool,
    /// The other phone has saved our resignation or claim, and none of its own is on the way.
    is_stop_answered: bool,
    claim_clock: ClaimClock,
    mailbox: Mailbox,
    rival: Option<Rival>,
    /// We have said who we are.
    is_introduced: bool,
    audience: Audience,
    /// Only with a stranger.
    quick: Option<Quick>,
    saving: Saving,
    timers: Timers,
    notices: Vec<Notice>,
    last_warning: Option<Notice>,
    /// A field has run since the last save.
    has_ticked: bool,
    is_hidden: bool,
}

/// Whether storage holds this duel.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Saving {
    /// Saves begin when the invitation is accepted.
    NotYet,
    Begun,
    /// It came from there.
    Restored,
}

impl Duel {
    /// A duel that offers these terms to the first guest. `entropy` must be fresh and secret.
    pub fn host(terms: impl Into<Terms>, entropy: [u8; 32]) -> Self {
        let state = State::Offered { terms: terms.into(), agreement: Agreement::Neither };
        Self::new(Connection::new(true, entropy), state)
    }

    /// A duel that looks for a host. `entropy` must be fresh and secret.
    pub fn guest(entropy: [u8; 32]) -> Self {
        Self::new(Connection::new(false, entropy), State::AwaitingOffer)
    }

    fn new(connection: Connection, state: State) -> Self {
        Self {
            connection,
            state,
            opponent: Opponent::Planning,
            has_left: false,
            is_stop_answered: false,
            claim_clock: ClaimClock::default(),
            mailbox: Mailbox::default(),
            rival: None,
            is_introduced: false,
            audience: Audience::default(),
            quick: None,
            saving: Saving::NotYet,
            timers: Timers::default(),
            notices: Vec::new(),
            last_warning: None,
            has_ticked: false,
            is_hidden: false,
        }
    }

    /// A transport is up: the first, another, or the same one again.
    pub fn connected(&mut self, now: Millis) {
        self.advance_clock(now);
        self.connection.liveness.set_connected(true);
    }

    /// No transport is up.
    pub fn disconnected(&mut self, now: Millis) {
        self.advance_clock(now);
        self.connection.liveness.set_connected(false);
    }

    /// What to save, send and show now. Saves begin when the invitation is accepted.
    pub fn poll(&mut self, now: Millis) -> Vec<Output> {
        self.advance_clock(now);
        self.enforce_clocks();
        self.note_progress();
        if self.saving == Saving::NotYet && self.state.is_accepted() {
            self.saving = Saving::Begun;
        }
        let mut outputs = Vec::new();
        let is_stale = self.stage() == DuelStage::Failed(Failure::StaleSave);
        let is_unsaved = std::mem::take(&mut self.connection.is_unsaved);
        if is_unsaved && self.saving != Saving::NotYet && !is_stale {
            outputs.push(Output::Save(self.save()));
        }
        while let Some(bytes) = self.next_message() {
            outputs.push(Output::Send(bytes));
        }
        outputs.extend(self.notices.drain(..).map(Output::Notice));
        outputs
    }

    /// Where the duel stands, as far as a screen needs to know.
    pub fn stage(&self) -> DuelStage {
        match &self.state {
            State::AwaitingOffer => DuelStage::Waiting,
            State::Offered { agreement: Agreement::Both(_), .. } => DuelStage::Starting,
            State::Offered { terms, .. } if !self.connection.is_host => {
                DuelStage::Invited(terms.settings)
            }
            State::Offered { .. } if self.connection.liveness.is_present() => DuelStage::Inviting,
            State::Offered { .. } => DuelStage::Waiting,
            State::InMatch { current, .. } => {
                current.outcome().map_or(DuelStage::Playing, DuelStage::Over)
            }
            State::Failed { failure, .. } => DuelStage::Failed(*failure),
        }
    }

    /// What was offered, unless the offer has not come or the duel has failed.
    pub fn terms(&self) -> Option<&Terms> {
        match &self.state {
            State::Offered { terms, .. } | State::InMatch { terms, .. } => Some(terms),
            State::AwaitingOffer | State::Failed { .. } => None,
        }
    }

    /// The match being played or the last one. The opponent's plan enters it when both are ready.
    pub fn game(&self) -> Option<&Match> {
        self.state.last_match().map(|sync| &sync.game)
    }

    /// This phone's seat. The host's is the first.
    pub fn seat(&self) -> Seat {
        self.connection.seat()
    }

    /// What the other player is doing, or for how long they have been away.
    pub fn opponent(&self) -> Opponent {
        let (liveness, overdue) = (&self.connection.liveness, self.timers.reveal_overdue);
        match self.opponent {
            Opponent::Left => Opponent::Left,
            _ if !liveness.is_present() => Opponent::Away(liveness.waited),
            _ if overdue >= REVEAL_TIMEOUT => Opponent::Away(overdue),
            doing => doing,
        }
    }

    /// The secret by which the two find each other on a server again, once both have it.
    pub fn rendezvous(&self) -> Option<[u8; 32]> {
        // Until the match begins, a guest cannot know that the host has left the lobby.
        let is_settled = self.seating() == Seating::Final || self.saving == Saving::Restored;
        let key = self.connection.key.filter(|_| is_settled && !self.is_with_stranger())?;
        Some(derive(&key, Purpose::Rendezvous, &[]))
    }

    /// Whether the other phone has acked, and so saved, all that this one has sent.
    pub fn is_delivered(&self) -> bool {
        self.connection.stream.is_delivered()
    }

    /// Whether this phone has said goodbye.
    pub fn has_left(&self) -> bool {
        self.has_left || self.mailbox.withdrawal() != Withdrawal::NotAsked
    }

    /// Whether the two phones still have to agree on how the match ended. Until they have, keep
    /// the duel and let it connect, even after [`Self::leave`].
    pub fn owes_result(&self) -> bool {
        match &self.state {
            State::InMatch { current, .. } if current.has_stopped(self.seat()) => {
                !self.is_stop_answered || current.order.is_awaited()
            }
            State::InMatch { current, .. } => {
                current.outcome().is_some() && !current.is_over_for_them()
            }
            State::Offered { .. } if self.is_mailed() => self.has_left() && self.has_mail(true),
            _ => false,
        }
    }

    /// What differed, if the duel has stopped because the two copies of the match did.
    pub fn desync(&self) -> Option<Desync> {
        match &self.state {
            State::Failed { failure, last: Some(last), theirs } if failure.is_desync() => {
                Some(Desync::new(&last.game, theirs.as_ref()))
            }
            _ => None,
        }
    }

    fn next_message(&mut self) -> Option<Vec<u8>> {
        if self.is_silent() {
            return None;
        }
        let abort = self.abort();
        let speaks = match self.stage() {
            // The other phone needs our hello to tell its player the same.
            DuelStage::Failed(Failure::UpdateThisPhone | Failure::UpdateOtherPhone) => true,
            DuelStage::Failed(_) => abort.is_some(),
            _ => true,
        };
        speaks.then(|| self.connection.next_message(self.seating(), abort))?
    }

    /// What the other phone has to be told, if this one has stopped the duel.
    fn abort(&self) -> Option<Body> {
        match &self.state {
            State::Failed { failure, last: Some(last), .. } if failure.is_desync() => {
                Some(Body::Desync(Snapshot::of(&last.game)))
            }
            &State::Failed { failure: Failure::Caught(fault), .. } => Some(Body::Abort(fault)),
            _ => None,
        }
    }

    /// The match, if it is still undecided.
    fn playing(&mut self) -> Option<&mut MatchSync> {
        match &mut self.state {
            State::InMatch { current, .. } if current.outcome().is_none() => Some(current),
            _ => None,
        }
    }

    /// Whether this phone has resigned or claimed its last match.
    fn has_stopped(&self) -> bool {
        self.state.last_match().is_some_and(|it| it.has_stopped(self.seat()))
    }

    fn seating(&self) -> Seating {
        let is_final = self.is_mailed()
            || self.game().is_some()
            || (self.connection.is_host && self.state.is_accepted());
        if is_final { Seating::Final } else { Seating::Open }
    }
}

/// Lets a test play a peer that lies or has gone wrong.
#[cfg(test)]
impl Duel {
    pub(crate) fn connection(&mut self) -> &mut Connection {
        &mut self.connection
    }

    pub(crate) fn game_mut(&mut self) -> &mut Match {
        &mut self.playing().expect("a match is on").game
    }

    pub(crate) fn ignore_clocks(&mut self) {
        self.quick = None;
    }

    pub(crate) fn stop_listening(&mut self) {
        self.has_left = true;
    }

    pub(crate) fn have_stops_crossed(&self) -> bool {
        self.state.last_match().is_some_and(|it| Seat::ALL.iter().all(|&seat| it.has_stopped(seat)))
    }

    pub(crate) fn position(&self) -> crate::sync::Position {
        self.state.last_match().expect("a match has begun").position()
    }
}
