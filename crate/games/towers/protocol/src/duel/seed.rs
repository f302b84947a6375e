//! Starting a match: each phone commits to a half of the seed, and reveals it once both have.

use towers::{Match, Mode, Seat, Setup};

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
        let Some((_, agreement)) = self.state.next_match() else { return };
        *agreement = match *agreement {
            Agreement::Neither => Agreement::OnlyWe,
            Agreement::OnlyThey(commitment) => Agreement::Both(commitment),
            Agreement::OnlyWe | Agreement::Both(_) => return,
        };
        let is_agreed = matches!(agreement, Agreement::Both(_));
        self.connection.send(Message::Join(self.seed_commitment()));
        if is_agreed {
            self.connection.send(Message::Seed(self.our_half()));
        }
    }

    pub(super) fn receive_join(&mut self, commitment: Digest) -> Result<(), Fault> {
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
