//! What the other phone's messages do to a duel.

use towers::{Concession, Match, Mode, Seat, Setup};

use super::{Duel, EMOTE_INTERVAL, Pact};
use crate::bout::Bout;
use crate::connection::Heard;
use crate::message::{Message, Move, Occasion, Stop, Terms};
use crate::secret::{Purpose, Secret, derive, shorten};
use crate::wire::decode;
use crate::{Failure, Fault, Millis, Notice, Opponent};

/// The pause before the same warning is given again.
const WARNING_INTERVAL: Millis = 10_000;

impl Duel {
    /// Takes one message from the link, whoever sent it.
    pub fn receive(&mut self, bytes: &[u8], now: Millis) {
        self.advance_clock(now);
        if self.pact.failure.is_some() {
            return;
        }
        match self.link.receive(bytes, self.seating()) {
            Heard::Nothing => {}
            Heard::NewPeer => self.start_afresh(),
            Heard::Notice(notice) => self.warn(notice),
            Heard::Failure(failure) => self.fail(failure),
            Heard::Bytes => {
                self.link.is_unsaved = true;
                if let Err(fault) = self.read_messages() {
                    self.fail(Failure::Caught(fault));
                }
            }
        }
    }

    pub(super) fn fail(&mut self, failure: Failure) {
        self.pact.failure = Some(failure);
        self.link.is_unsaved = true;
        self.link.contact.answer_due = true;
        if let (Failure::Caught(fault), Some(bout)) = (failure, &mut self.bout)
            && fault != Fault::DifferentState
        {
            bout.game.concede(self.link.seat().other(), Concession::Forfeited);
        }
    }

    fn warn(&mut self, notice: Notice) {
        if self.last_warning.replace(notice) != Some(notice) || self.timers.warning == 0 {
            self.timers.warning = WARNING_INTERVAL;
            self.notices.push(notice);
        }
    }

    fn start_afresh(&mut self) {
        let terms = self.pact.terms.filter(|_| self.link.is_host);
        self.pact = Pact { terms, ..Pact::default() };
        self.was_restored = false;
        if let (Some(terms), Some(_)) = (terms, self.link.key) {
            self.link.say(Message::Offer(terms));
            self.join();
        }
    }

    fn read_messages(&mut self) -> Result<(), Fault> {
        while let Some(bytes) = self.link.stream.read()? {
            let message = decode(&bytes).ok_or(Fault::Garbled)?;
            // Whoever has said goodbye has stopped listening, and has no more to say.
            if !self.pact.left && self.pact.opponent != Opponent::Left {
                self.handle(message)?;
            }
        }
        Ok(())
    }

    fn handle(&mut self, message: Message) -> Result<(), Fault> {
        let pact = &mut self.pact;
        match (message, &mut self.bout) {
            (Message::Offer(terms), None) if pact.terms.is_none() => {
                begin(terms, 0)?;
                pact.terms = Some(terms);
            }
            (Message::Join(commitment), bout)
                if pact.terms.is_some() && pact.their_join.is_none() =>
            {
                pact.their_join = Some(commitment);
                if bout.is_some() {
                    pact.opponent = Opponent::WantsRematch;
                }
                self.show_seed_if_both_joined();
            }
            (Message::Seed(half), _) if pact.joined => self.begin_bout(&half)?,
            (Message::Move(step), Some(bout)) => {
                pact.opponent = doing_after(&step);
                bout.receive(&mut self.link, step)?;
            }
            (Message::Planning, Some(_)) => {
                if pact.opponent == Opponent::InSummary {
                    pact.opponent = Opponent::Planning;
                }
            }
            (Message::Emote(emote), Some(_)) => {
                // Half the sender's pause, since the link may bring two closer together.
                if self.timers.their_emote == 0 {
                    self.timers.their_emote = EMOTE_INTERVAL / 2;
                    self.notices.push(Notice::Emote(emote));
                }
            }
            (Message::Stop(stop), Some(bout)) if !bout.is_over_for(self.link.seat().other()) => {
                if stop == Stop::Claim && !self.link.contact.was_missed() {
                    return Err(Fault::FalseClaim);
                }
                bout.stop(self.link.seat().other(), stop);
            }
            (Message::Leave, _) => self.see_off(),
            _ => return Err(Fault::OutOfTurn),
        }
        Ok(())
    }

    fn see_off(&mut self) {
        self.pact.opponent = Opponent::Left;
        match &mut self.bout {
            Some(bout) => bout.resign_if_deserted(self.link.seat().other()),
            None if self.link.is_host => {
                self.link.unpair();
                self.start_afresh();
                self.notices.push(Notice::Declined);
            }
            None => self.fail(Failure::HostLeft),
        }
    }

    pub(super) fn join(&mut self) {
        let occasion = self.seed_occasion(self.seat());
        let commitment = occasion.commitment(&self.link, &occasion.salt(&self.link), &[]);
        self.link.say(Message::Join(commitment));
        self.pact.joined = true;
        self.show_seed_if_both_joined();
    }

    fn show_seed_if_both_joined(&mut self) {
        if self.pact.joined && self.pact.their_join.is_some() {
            let half = self.seed_occasion(self.seat()).salt(&self.link);
            self.link.say(Message::Seed(half));
        }
    }

    fn begin_bout(&mut self, theirs: &Secret) -> Result<(), Fault> {
        let (Some(terms), Some(commitment)) = (self.pact.terms, self.pact.their_join) else {
            return Err(Fault::OutOfTurn);
        };
        let occasion = self.seed_occasion(self.seat().other());
        if occasion.commitment(&self.link, theirs, &[]) != commitment {
            return Err(Fault::BrokenCommitment);
        }
        let ours = &self.seed_occasion(self.seat()).salt(&self.link);
        let (host, guest) = if self.link.is_host { (ours, theirs) } else { (theirs, ours) };
        let seed = u64::from_le_bytes(shorten(derive(host, Purpose::Seed, &[guest])));
        self.bout = Some(Bout::new(begin(terms, seed)?, occasion.bout));
        self.pact = Pact { terms: Some(terms), ..Pact::default() };
        Ok(())
    }

    fn seed_occasion(&self, seat: Seat) -> Occasion {
        let bout = self.bout.as_ref().map_or(0, |bout| bout.exchange.number.wrapping_add(1));
        Occasion { bout, round: 0, seat }
    }
}

fn begin(Terms { rules, settings }: Terms, seed: u64) -> Result<Match, Fault> {
    Match::new(Setup { rules, settings, mode: Mode::Duel, seed }).map_err(|_| Fault::Illegal)
}

fn doing_after(step: &Move) -> Opponent {
    match step {
        Move::Commit(_) => Opponent::Ready,
        Move::Reveal { .. } | Move::Act(_) | Move::Through(_) => Opponent::InBattle,
        Move::Done(_) => Opponent::BattleDone,
        Move::Check(_) => Opponent::InSummary,
    }
}
