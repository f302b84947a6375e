//! The duel as its player sees it: what can be asked of it and done with it.

mod listen;
mod save;

use serde::{Deserialize, Serialize};
use towers::{Command, Event, Match, RULES_VERSION, Refusal, Seat, Settings};

use crate::bout::Bout;
use crate::connection::{Connection, Seating};
use crate::message::{Message, Stop, Terms};
use crate::secret::{Digest, Purpose, derive};
use crate::{Emote, Failure, Millis, Notice, Opponent, Output, Stage};

/// How long the opponent must be away before the win can be claimed.
pub const CLAIM_AFTER: Millis = 120_000;
/// A plan that takes longer than this to arrive over a working link is being held back.
const SLOWEST_REVEAL: Millis = 60_000;
/// How often a running battle is saved, and its progress sent.
const PROGRESS_INTERVAL: Millis = 500;
const EMOTE_INTERVAL: Millis = 3_000;

/// One phone's side of a duel, from pairing through any number of rematches.
///
/// Call [`Self::poll`] after anything else that changes it, and at least once a second.
#[derive(Clone)]
pub struct Duel {
    link: Connection,
    pact: Pact,
    bout: Option<Bout>,
    timers: Timers,
    notices: Vec<Notice>,
    last_warning: Option<Notice>,
    /// A field has run since the last save.
    has_ticked: bool,
    was_restored: bool,
}

/// What the two have agreed outside any one match.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Pact {
    terms: Option<Terms>,
    /// We have asked for the next match.
    joined: bool,
    /// They have, with this commitment.
    their_join: Option<Digest>,
    left: bool,
    opponent: Opponent,
    failure: Option<Failure>,
}

/// Waking time. All but the first count down to when a thing may happen again.
#[derive(Clone, Default)]
struct Timers {
    reveal_overdue: Millis,
    progress: Millis,
    our_emote: Millis,
    their_emote: Millis,
    warning: Millis,
}

impl Duel {
    /// `entropy` must be fresh and secret.
    pub fn host(settings: Settings, entropy: [u8; 32]) -> Self {
        let terms = Some(Terms { rules: RULES_VERSION, settings });
        Self::assemble(Connection::new(true, entropy), Pact { terms, ..Pact::default() }, None)
    }

    /// `entropy` must be fresh and secret.
    pub fn guest(entropy: [u8; 32]) -> Self {
        Self::assemble(Connection::new(false, entropy), Pact::default(), None)
    }

    fn assemble(link: Connection, pact: Pact, bout: Option<Bout>) -> Self {
        Self {
            link,
            pact,
            bout,
            timers: Timers::default(),
            notices: Vec::new(),
            last_warning: None,
            has_ticked: false,
            was_restored: false,
        }
    }

    /// A link is up: the first, another, or the same one again.
    pub fn link_up(&mut self, now: Millis) {
        self.advance_clock(now);
        self.link.contact.change_link(true);
    }

    pub fn link_down(&mut self, now: Millis) {
        self.advance_clock(now);
        self.link.contact.change_link(false);
    }

    /// What to save, send and show now. Saves begin when the invitation is accepted.
    pub fn poll(&mut self, now: Millis) -> Vec<Output> {
        self.advance_clock(now);
        self.note_progress();
        let mut outputs = Vec::new();
        let is_stale = self.pact.failure == Some(Failure::StaleSave);
        if std::mem::take(&mut self.link.is_unsaved) && self.is_accepted() && !is_stale {
            outputs.push(Output::Save(self.save()));
        }
        let (speaks, abort) = match self.pact.failure {
            // The other phone needs our hello to tell its player the same.
            None | Some(Failure::UpdateThisPhone | Failure::UpdateOtherPhone) => (true, None),
            Some(Failure::Caught(fault)) => (true, Some(fault)),
            Some(_) => (false, None),
        };
        let seating = self.seating();
        while speaks && let Some(bytes) = self.link.next_message(seating, abort) {
            outputs.push(Output::Send(bytes));
        }
        outputs.extend(self.notices.drain(..).map(Output::Notice));
        outputs
    }

    pub fn stage(&self) -> Stage {
        match (self.pact.failure, &self.bout, self.pact.terms) {
            (Some(failure), ..) => Stage::Failed(failure),
            (None, Some(bout), _) => bout.outcome().map_or(Stage::Playing, Stage::Over),
            _ if self.is_accepted() => Stage::Starting,
            _ if self.link.is_host && self.link.contact.is_present() => Stage::Inviting,
            (.., Some(terms)) if !self.link.is_host => Stage::Invited(terms.settings),
            _ => Stage::Waiting,
        }
    }

    /// The match being played or the last one. The opponent's plan enters it when both are ready.
    pub fn game(&self) -> Option<&Match> {
        self.bout.as_ref().map(|bout| &bout.game)
    }

    pub fn seat(&self) -> Seat {
        self.link.seat()
    }

    pub fn opponent(&self) -> Opponent {
        let overdue = self.timers.reveal_overdue;
        match self.pact.opponent {
            Opponent::Left => Opponent::Left,
            _ if !self.link.contact.is_present() => Opponent::Away(self.link.contact.waited),
            _ if overdue >= SLOWEST_REVEAL => Opponent::Away(overdue),
            doing => doing,
        }
    }

    /// The secret by which the two find each other on a server again, once both have it.
    pub fn rendezvous(&self) -> Option<[u8; 32]> {
        // Until the match begins, a guest cannot know that the host has left the lobby.
        let key =
            self.link.key.filter(|_| self.seating() == Seating::Final || self.was_restored)?;
        Some(derive(&key, Purpose::Rendezvous, &[]))
    }

    /// Whether the other phone has saved all that this one has said.
    pub fn is_delivered(&self) -> bool {
        self.link.stream.is_delivered()
    }

    /// The guest's yes to the invitation. Its no is [`Self::leave`].
    pub fn accept(&mut self) {
        if matches!(self.stage(), Stage::Invited(_)) && !self.pact.left {
            self.join();
        }
    }

    /// Asks for another match on the same terms. It begins when both have asked.
    pub fn rematch(&mut self) {
        if matches!(self.stage(), Stage::Over(_)) && !self.pact.joined && !self.pact.left {
            self.join();
        }
    }

    pub fn wants_rematch(&self) -> bool {
        self.bout.is_some() && self.pact.joined
    }

    /// Gives a command for this phone's seat. `Ready` commits the plan.
    pub fn command(&mut self, command: Command) -> Result<(), Refusal> {
        let (bout, link) = self.playing().ok_or(Refusal::MatchOver)?;
        bout.command(link, command)
    }

    /// Runs this phone's field for one tick. `false` says that it had none to run.
    pub fn tick(&mut self, events: &mut Vec<Event>) -> bool {
        let ran = self.playing().is_some_and(|(bout, link)| bout.tick(link, events));
        self.has_ticked |= ran;
        ran
    }

    /// Runs the opponent's field for one tick. `false` says that they have played no further.
    ///
    /// The round is settled as soon as both fields have been run to their ends.
    pub fn tick_opponent(&mut self, events: &mut Vec<Event>) -> bool {
        let Some((bout, link)) = self.playing() else { return false };
        let ran = bout.tick_opponent(link.seat().other(), events);
        if let Err(fault) = bout.catch_up(link) {
            self.fail(Failure::Caught(fault));
        }
        self.has_ticked |= ran;
        ran
    }

    /// How many times [`Self::tick_opponent`] could run now. It grows about twice a second.
    pub fn opponent_backlog(&self) -> u32 {
        self.bout.as_ref().map_or(0, |bout| bout.backlog(self.seat().other()))
    }

    /// From the settling of a round, the last one included, until [`Self::next_round`].
    pub fn in_summary(&self) -> bool {
        self.bout.as_ref().is_some_and(|bout| bout.exchange.in_summary)
    }

    pub fn next_round(&mut self) {
        if let Some(bout) = &mut self.bout {
            bout.leave_summary(&mut self.link);
        }
    }

    /// `false` says that it is too soon after the last one, or that nobody would see it.
    pub fn emote(&mut self, emote: Emote) -> bool {
        let is_seen = matches!(self.stage(), Stage::Playing | Stage::Over(_))
            && !matches!(self.opponent(), Opponent::Away(_) | Opponent::Left);
        let is_sent = is_seen && self.timers.our_emote == 0;
        if is_sent {
            self.timers.our_emote = EMOTE_INTERVAL;
            self.link.say(Message::Emote(emote));
        }
        is_sent
    }

    pub fn resign(&mut self) {
        self.stop(Stop::Resign);
    }

    pub fn can_claim(&self) -> bool {
        self.stage() == Stage::Playing
            && matches!(self.opponent(), Opponent::Away(time) if time >= CLAIM_AFTER)
    }

    /// Takes the win if [`Self::can_claim`]. An opponent who returns is told so.
    pub fn claim(&mut self) {
        if self.can_claim() {
            self.stop(Stop::Claim);
        }
    }

    /// Says goodbye: declines or withdraws an invitation, resigns a match, refuses a rematch.
    pub fn leave(&mut self) {
        self.resign();
        if !std::mem::replace(&mut self.pact.left, true) {
            self.link.say(Message::Leave);
        }
    }

    fn stop(&mut self, stop: Stop) {
        if let Some((bout, link)) = self.playing() {
            bout.stop(link.seat(), stop);
            link.say(Message::Stop(stop));
        }
    }

    fn playing(&mut self) -> Option<(&mut Bout, &mut Connection)> {
        let is_playing = self.stage() == Stage::Playing;
        self.bout.as_mut().filter(|_| is_playing).map(|bout| (bout, &mut self.link))
    }

    fn is_accepted(&self) -> bool {
        self.bout.is_some() || (self.pact.joined && self.pact.their_join.is_some())
    }

    fn seating(&self) -> Seating {
        let is_final = self.bout.is_some() || (self.link.is_host && self.is_accepted());
        if is_final { Seating::Final } else { Seating::Open }
    }

    fn advance_clock(&mut self, now: Millis) {
        let passed = self.link.contact.advance(now);
        let Timers { reveal_overdue, progress, our_emote, their_emote, warning } = &mut self.timers;
        for timer in [progress, our_emote, their_emote, warning] {
            *timer = timer.saturating_sub(passed);
        }
        let is_owed = self.link.contact.is_present()
            && self.bout.as_ref().is_some_and(|bout| bout.awaits_reveal(self.link.seat()));
        *reveal_overdue = if is_owed { *reveal_overdue + passed } else { 0 };
    }

    fn note_progress(&mut self) {
        if !self.has_ticked || self.timers.progress > 0 {
            return;
        }
        self.has_ticked = false;
        self.timers.progress = PROGRESS_INTERVAL;
        self.link.is_unsaved = true;
        // Marks would only pile up behind a slow or broken link.
        if self.is_delivered()
            && let Some((bout, link)) = self.playing()
        {
            bout.mark_progress(link);
        }
    }
}

#[cfg(test)]
impl Duel {
    /// Lets a test play a peer that lies or has gone wrong.
    pub(crate) fn insides(&mut self) -> (&mut Connection, Option<&mut Bout>) {
        (&mut self.link, self.bout.as_mut())
    }

    pub(crate) fn stop_listening(&mut self) {
        self.pact.left = true;
    }
}
