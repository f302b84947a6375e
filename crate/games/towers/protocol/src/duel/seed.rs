//! Starting a match: each phone commits to a half of the seed, and reveals it once both have.

use towers::{MapKind, Match, Mode, Seat, Setup};

use super::Duel;
use super::state::{Agreement, State};
use crate::commit::{CommitContext, Identity};
use crate::message::{Message, Terms};
use crate::secret::{Digest, Purpose, Secret, derive, shorten};
use crate::sync::MatchSync;
use crate::{Fault, Opponent};

impl Duel {
    /// Asks for the next match, unless this phone already has.
    pub(super) fn join(&mut self) {
        self.ask_for_match(Message::Join(self.seed_commitment()));
    }

    fn ask_for_match(&mut self, request: Message) {
        let Some((_, agreement)) = self.state.next_match() else { return };
        *agreement = match *agreement {
            Agreement::Neither => Agreement::OnlyWe,
            Agreement::OnlyThey(commitment) => Agreement::Both(commitment),
            Agreement::OnlyWe | Agreement::Both(_) => return,
        };
        let is_agreed = matches!(agreement, Agreement::Both(_));
        self.connection.send(request);
        if is_agreed {
            self.connection.send(Message::Seed(self.our_half()));
        }
    }

    /// Naming another map than the opponent did turns their request down.
    pub(super) fn ask_for_rematch(&mut self, map: MapKind) {
        let State::InMatch { rematch, .. } = self.state else { return };
        if rematch.includes_us() || self.propose(map).is_err() {
            return;
        }
        if self.opponent == Opponent::WantsRematch && !self.is_rematch_offered() {
            self.opponent = Opponent::InSummary;
        }
        let (commitment, is_reply) = (self.seed_commitment(), rematch != Agreement::Neither);
        self.ask_for_match(Message::Rematch { commitment, map, is_reply });
    }

    /// If requests for two maps cross, both phones drop the guest's.
    pub(super) fn receive_rematch(
        &mut self,
        commitment: Digest,
        map: MapKind,
        is_reply: bool,
    ) -> Result<(), Fault> {
        let State::InMatch { terms, rematch, .. } = &self.state else {
            return Err(Fault::OutOfTurn);
        };
        let is_other = map != terms.settings.map;
        match rematch {
            Agreement::OnlyThey(_) | Agreement::Both(_) => Err(Fault::OutOfTurn),
            Agreement::OnlyWe if is_other && !is_reply && self.connection.is_host => Ok(()),
            _ => self.propose(map).and_then(|()| self.note_their_commitment(commitment)),
        }
    }

    /// Makes `map` the next match's. Nobody has agreed to a new one yet.
    fn propose(&mut self, map: MapKind) -> Result<(), Fault> {
        let is_allowed = self.rematch_maps().contains(&map);
        if let State::InMatch { terms, rematch, .. } = &mut self.state
            && terms.settings.map != map
        {
            is_allowed.then_some(()).ok_or(Fault::Illegal)?;
            (terms.settings.map, *rematch) = (map, Agreement::Neither);
        }
        Ok(())
    }

    pub(super) fn receive_join(&mut self, commitment: Digest) -> Result<(), Fault> {
        // A duel saved by the first release may hold one for a rematch in its stream.
        match self.game().map(|last| last.settings().map) {
            Some(map) => self.receive_rematch(commitment, map, false),
            None => self.note_their_commitment(commitment),
        }
    }

    fn note_their_commitment(&mut self, commitment: Digest) -> Result<(), Fault> {
        let half = self.our_half();
        let (_, agreement) = self.state.next_match().ok_or(Fault::OutOfTurn)?;
        match *agreement {
            Agreement::Neither => *agreement = Agreement::OnlyThey(commitment),
            Agreement::OnlyWe => {
                *agreement = Agreement::Both(commitment);
                self.connection.send(Message::Seed(half));
            }
            Agreement::OnlyThey(_) | Agreement::Both(_) => return Err(Fault::OutOfTurn),
        }
        if self.game().is_some() {
            self.opponent = Opponent::WantsRematch;
        }
        Ok(())
    }

    pub(super) fn receive_seed(&mut self, theirs: &Secret) -> Result<(), Fault> {
        let Some((terms, &mut Agreement::Both(commitment))) = self.state.next_match() else {
            return Err(Fault::OutOfTurn);
        };
        let us = self.connection.identity();
        let context = self.seed_context(us.seat.other());
        if context.commitment(&self.seed_identity(), theirs, &[]) != commitment {
            return Err(Fault::BrokenCommitment);
        }
        let ours = &self.our_half();
        let (host, guest) = if self.connection.is_host { (ours, theirs) } else { (theirs, ours) };
        let seed = u64::from_le_bytes(shorten(derive(host, Purpose::Seed, &[guest])));
        let current = MatchSync::new(new_match(&terms, seed)?, context.match_number, us);
        self.state = State::InMatch { terms, current, rematch: Agreement::Neither };
        self.opponent = Opponent::Planning;
        Ok(())
    }

    pub(super) fn our_half(&self) -> Secret {
        self.seed_context(self.seat()).salt(&self.seed_identity())
    }

    pub(super) fn seed_commitment(&self) -> Digest {
        self.seed_context(self.seat()).commitment(&self.seed_identity(), &self.our_half(), &[])
    }

    /// An invitation is written before there is a match key, so the host's public key stands in.
    fn seed_identity(&self) -> Identity {
        let us = self.connection.identity();
        Identity { key: self.mailbox.invitation.as_ref().map_or(us.key, |it| it.host), ..us }
    }

    pub(super) fn seed_context(&self, seat: Seat) -> CommitContext {
        let last = self.state.last_match();
        let match_number = last.map_or(0, |last| last.exchange.match_number.wrapping_add(1));
        CommitContext { match_number, round: 0, seat }
    }
}

pub fn new_match(terms: &Terms, seed: u64) -> Result<Match, Fault> {
    let Terms { rules, settings, map } = terms.clone();
    Match::new(Setup { rules, map, ..Setup::new(settings, Mode::Duel, seed) })
        .map_err(|_| Fault::Illegal)
}
