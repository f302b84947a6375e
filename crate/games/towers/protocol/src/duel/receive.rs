//! What the other phone's messages do to a duel.

use towers::Concession;

use super::seed::new_match;
use super::state::{Agreement, State};
use super::{Duel, EMOTE_INTERVAL, Saving};
use crate::connection::Received;
use crate::desync::Snapshot;
use crate::message::{Message, Move, Stop};
use crate::wire::decode;
use crate::{Failure, Fault, Millis, Notice, Opponent};

/// The least time before the same warning is given again.
const WARNING_INTERVAL: Millis = 10_000;

impl Duel {
    /// Takes one message from the transport, whoever sent it.
    pub fn receive(&mut self, bytes: &[u8], now: Millis) {
        self.advance_clock(now);
        if let State::Failed { .. } = self.state {
            return self.keep_snapshot(self.connection.read_snapshot(bytes));
        }
        match self.connection.receive(bytes, self.seating()) {
            Received::Nothing => {}
            Received::NewPeer => self.start_afresh(),
            Received::Notice(notice) => self.warn(notice),
            Received::Failure(failure) => self.fail(failure),
            Received::Desync(snapshot) => {
                self.fail(Failure::Accused(Fault::DifferentState));
                self.keep_snapshot(Some(snapshot));
            }
            Received::Bytes => {
                self.connection.is_unsaved = true;
                if let Err(fault) = self.read_messages() {
                    self.fail(Failure::Caught(fault));
                }
            }
        }
        if std::mem::take(&mut self.connection.liveness.has_heard) {
            self.connection.is_unsaved |= self.claim_clock.restart();
        }
        self.note_answer_to_stop();
    }

    fn note_answer_to_stop(&mut self) {
        let Some(sync) = self.state.last_match().filter(|it| it.has_stopped(self.seat())) else {
            return;
        };
        let has_said_all = self.connection.is_level
            || self.opponent == Opponent::Left
            || sync.has_stopped(self.seat().other());
        if has_said_all && self.is_delivered() && !self.is_stop_answered {
            (self.is_stop_answered, self.connection.is_unsaved) = (true, true);
        }
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        let mut last = match std::mem::replace(&mut self.state, State::AwaitingOffer) {
            State::InMatch { current, .. } => Some(current),
            State::Failed { last, .. } => last,
            State::AwaitingOffer | State::Offered { .. } => None,
        };
        if let (Failure::Caught(fault), Some(sync)) = (failure, &mut last)
            && fault != Fault::DifferentState
        {
            sync.game.concede(self.seat().other(), Concession::Forfeited);
        }
        self.state = State::Failed { failure, last, theirs: None };
        self.connection.is_unsaved = true;
        self.connection.liveness.answer_due = true;
    }

    fn keep_snapshot(&mut self, snapshot: Option<Snapshot>) {
        if let (State::Failed { theirs: theirs @ None, .. }, Some(_)) = (&mut self.state, snapshot)
        {
            *theirs = snapshot;
            self.connection.is_unsaved = true;
        }
    }

    fn warn(&mut self, notice: Notice) {
        if self.last_warning.replace(notice) != Some(notice) || self.timers.warning == 0 {
            self.timers.warning = WARNING_INTERVAL;
            self.notices.push(notice);
        }
    }

    /// Forgets a peer that never began a match. A host makes its offer to the next one.
    fn start_afresh(&mut self) {
        (self.opponent, self.has_left, self.saving) = (Opponent::Planning, false, Saving::NotYet);
        match self.state {
            State::Offered { terms, .. } if self.connection.is_host => {
                self.state = State::Offered { terms, agreement: Agreement::Neither };
                if self.connection.key.is_some() {
                    self.connection.send(Message::Offer(terms));
                    self.join();
                }
            }
            _ => self.state = State::AwaitingOffer,
        }
    }

    fn read_messages(&mut self) -> Result<(), Fault> {
        while let Some(bytes) = self.connection.stream.read()? {
            let message = decode(&bytes).ok_or(Fault::Garbled)?;
            if self.opponent != Opponent::Left && (!self.has_left || self.bears_on_result(&message))
            {
                self.handle(message)?;
            }
        }
        Ok(())
    }

    /// After our goodbye, all that counts is how our last match ended.
    fn bears_on_result(&self, message: &Message) -> bool {
        use Message::{Leave, Stop, StopV1};
        // Once both have asked for a rematch, what the other says is about that.
        self.owes_result()
            && !matches!(self.state, State::InMatch { rematch: Agreement::Both(_), .. })
            && matches!(message, Stop(..) | StopV1(_) | Leave | Message::Move(Move::Check(_)))
    }

    fn handle(&mut self, message: Message) -> Result<(), Fault> {
        match (message, &mut self.state) {
            (Message::Offer(terms), State::AwaitingOffer) => {
                new_match(terms, 0)?;
                self.state = State::Offered { terms, agreement: Agreement::Neither };
            }
            (Message::Join(commitment), _) => self.receive_join(commitment)?,
            (Message::Seed(half), _) => self.receive_seed(&half)?,
            (Message::Move(step), State::InMatch { current, .. }) => {
                self.opponent = doing_after(&step);
                self.connection.send_all(current.receive(step)?);
            }
            (Message::Planning, State::InMatch { .. }) => {
                if self.opponent == Opponent::InSummary {
                    self.opponent = Opponent::Planning;
                }
            }
            (Message::Emote(emote), State::InMatch { .. }) => {
                // Half the sender's rate limit, since the transport may bring two closer together.
                if self.timers.their_emote == 0 {
                    self.timers.their_emote = EMOTE_INTERVAL / 2;
                    self.notices.push(Notice::Emote(emote));
                }
            }
            (Message::StopV1(stop), State::InMatch { current, .. }) => {
                let here = current.position();
                self.handle(Message::Stop(stop, here))?;
            }
            (Message::Stop(stop, position), State::InMatch { current, .. }) => {
                if stop == Stop::Claim && !self.connection.liveness.was_missed() {
                    return Err(Fault::FalseClaim);
                }
                current.receive_stop(stop, position)?;
            }
            (Message::Leave, _) => self.receive_goodbye(),
            _ => return Err(Fault::OutOfTurn),
        }
        Ok(())
    }

    fn receive_goodbye(&mut self) {
        self.opponent = Opponent::Left;
        match &mut self.state {
            State::InMatch { current, .. } => current.note_they_left(),
            _ if self.connection.is_host => {
                self.connection.unpair();
                self.start_afresh();
                self.notices.push(Notice::Declined);
            }
            _ => self.fail(Failure::HostLeft),
        }
    }
}

fn doing_after(step: &Move) -> Opponent {
    match step {
        Move::Commit(_) => Opponent::Ready,
        Move::Reveal { .. } | Move::Act(_) | Move::Progress(_) => Opponent::InBattle,
        Move::Done(_) => Opponent::BattleDone,
        Move::Check(_) => Opponent::InSummary,
    }
}
