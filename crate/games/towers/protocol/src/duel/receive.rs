//! What the other phone's messages do to a duel.

use towers::{Concession, Seat};

use super::seed::new_match;
use super::state::{Agreement, State};
use super::{Duel, Saving};
use crate::connection::Received;
use crate::desync::Snapshot;
use crate::mail::Arrival;
use crate::message::{Message, Move, Stop};
use crate::sync::Position;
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
        let received = self.connection.receive(bytes, self.seating());
        self.act_on(received, None);
        if std::mem::take(&mut self.connection.liveness.has_heard) {
            self.connection.is_unsaved |= self.claim_clock.restart();
        }
        self.note_answer_to_stop();
    }

    /// `arrival` is there if it came by mail.
    pub(super) fn act_on(&mut self, received: Received, arrival: Option<Arrival>) {
        match received {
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
                if let Err(fault) = self.read_messages(arrival) {
                    self.fail(Failure::Caught(fault));
                }
            }
        }
    }

    pub(super) fn note_answer_to_stop(&mut self) {
        let Some(sync) = self.state.last_match().filter(|it| it.has_stopped(self.seat())) else {
            return;
        };
        let has_said_all = self.connection.is_caught_up
            || self.opponent == Opponent::Left
            || sync.has_stopped(self.seat().other());
        if has_said_all && self.is_delivered() && !self.is_stop_answered {
            (self.is_stop_answered, self.connection.is_unsaved) = (true, true);
        }
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        if self.result_stands_despite(failure) {
            return;
        }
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

    pub(super) fn keep_snapshot(&mut self, snapshot: Option<Snapshot>) {
        if let (State::Failed { theirs: theirs @ None, .. }, Some(_)) = (&mut self.state, snapshot)
        {
            *theirs = snapshot;
            self.connection.is_unsaved = true;
        }
    }

    pub(super) fn warn(&mut self, notice: Notice) {
        let is_new = self.last_warning.replace(notice) != Some(notice) || self.timers.warning == 0;
        // A stranger could cause any of these at will.
        if is_new && !self.is_with_stranger() {
            self.timers.warning = WARNING_INTERVAL;
            self.notices.push(notice);
        }
    }

    /// Forgets a peer that never began a match. A host makes its offer to the next one.
    fn start_afresh(&mut self) {
        (self.opponent, self.has_left, self.saving) = (Opponent::Planning, false, Saving::NotYet);
        (self.rival, self.is_introduced) = (self.made_up_rival(), false);
        match &mut self.state {
            State::Offered { terms, agreement } if self.connection.is_host => {
                *agreement = Agreement::Neither;
                if self.connection.key.is_some() {
                    self.connection.send(Message::Offer(terms.clone()));
                    self.join();
                }
            }
            _ => self.state = State::AwaitingOffer,
        }
    }

    fn read_messages(&mut self, arrival: Option<Arrival>) -> Result<(), Fault> {
        while let Some(bytes) = self.connection.stream.read()? {
            let message = decode(&bytes).ok_or(Fault::Garbled)?;
            let counts = matches!(message, Message::Order(_))
                || (self.opponent != Opponent::Left
                    && (!self.has_left || self.bears_on_result(&message)));
            if counts && !self.has_come_sealed(&message)? {
                self.handle(message, arrival)?;
            }
        }
        Ok(())
    }

    /// After our goodbye, all that counts is how our last match ended, and whom it was against.
    fn bears_on_result(&self, message: &Message) -> bool {
        use Message::{Introduce, Leave, Stop, StopV1};
        // Once both have asked for a rematch, what the other says is about that.
        self.owes_result()
            && !matches!(self.state, State::InMatch { rematch: Agreement::Both(_), .. })
            && matches!(
                message,
                Stop(..) | StopV1(_) | Leave | Introduce(_) | Message::Move(Move::Check(_))
            )
    }

    pub(super) fn handle(
        &mut self,
        message: Message,
        arrival: Option<Arrival>,
    ) -> Result<(), Fault> {
        self.check_stranger(&message)?;
        match (message, &mut self.state) {
            (Message::Offer(terms), State::AwaitingOffer) => {
                new_match(&terms, 0)?;
                self.state = State::Offered { terms, agreement: Agreement::Neither };
                if self.is_with_stranger() {
                    self.join();
                }
            }
            (Message::Befriend, State::InMatch { .. }) => {}
            (Message::Join(commitment), _) => self.receive_join(commitment)?,
            (Message::Rematch { commitment, map, is_reply }, _) => {
                self.receive_rematch(commitment, map, is_reply)?;
            }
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
                if self.timers.their_emote == 0 && !self.is_muted() {
                    self.timers.their_emote = self.emote_interval() / 2;
                    self.notices.push(Notice::Emote(emote));
                }
            }
            (Message::StopV1(stop), State::InMatch { current, .. }) => {
                let here = current.position();
                self.receive_stop(stop, here, arrival)?;
            }
            (Message::Stop(stop, position), _) => self.receive_stop(stop, position, arrival)?,
            (Message::Order(first), State::InMatch { current, .. }) => {
                // After a rematch has begun, it is about a result that it could not change.
                if Seat::ALL.iter().all(|&seat| current.has_stopped(seat)) {
                    current.receive_order(first)?;
                }
            }
            (Message::Introduce(introduction), _) => self.receive_introduction(&introduction)?,
            (Message::Mailbox(peer), State::InMatch { .. }) if self.mailbox.peer.is_none() => {
                self.mailbox.peer = Some(peer);
            }
            (Message::Leave, _) => self.receive_goodbye()?,
            _ => return Err(Fault::OutOfTurn),
        }
        Ok(())
    }

    fn receive_stop(
        &mut self,
        stop: Stop,
        position: Position,
        arrival: Option<Arrival>,
    ) -> Result<(), Fault> {
        if stop == Stop::Claim && self.is_false_claim(position, arrival) {
            return Err(Fault::FalseClaim);
        }
        let us = self.seat();
        let State::InMatch { current, .. } = &mut self.state else { return Err(Fault::OutOfTurn) };
        if current.has_stopped(us) && !current.has_stopped(us.other()) && self.mailbox.exists() {
            let first = arrival.map(|it| if it.follows_our_stop { us } else { us.other() });
            current.order.ours = first;
            self.connection.send(Message::Order(first));
        }
        current.receive_stop(stop, position)
    }

    fn receive_goodbye(&mut self) -> Result<(), Fault> {
        self.opponent = Opponent::Left;
        match &mut self.state {
            State::InMatch { current, .. } => current.note_they_left(),
            _ if self.connection.is_host && self.mailbox.invitation.is_some() => {
                return Err(Fault::OutOfTurn);
            }
            _ if self.connection.is_host => {
                self.connection.unpair();
                self.start_afresh();
                self.notices.extend((!self.is_with_stranger()).then_some(Notice::Declined));
            }
            _ => self.fail(Failure::HostLeft),
        }
        Ok(())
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
