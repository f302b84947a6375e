//! Beginning a duel by mail, and saying who the players are.

use serde::{Deserialize, Serialize};
use signal::InviteCode;
use signal::mail::{Time, TokenHash};
use towers::Rulebook;

use super::seed::new_match;
use super::state::{Agreement, State};
use super::{Duel, Saving};
use crate::cipher::PublicKey;
use crate::claim::NEVER_MET;
use crate::connection::Connection;
use crate::mail::{Invitation, Withdrawal};
use crate::message::{Message, Terms};
use crate::rival::Introduction;
use crate::secret::Digest;
use crate::wire::{decode_versioned, encode_versioned};
use crate::{DuelStage, Failure, Fault, Pace, Persona, Rival};

/// Stands in for the host's `Welcome`, `Offer` and `Join`. Anyone with the code can read it.
#[derive(Serialize, Deserialize)]
struct Offer {
    terms: Terms,
    pace: Pace,
    host: PublicKey,
    /// To the host's half of the seed.
    commitment: Digest,
    persona: Persona,
}

impl Duel {
    /// An invitation that waits on the server, once it has been synced.
    pub fn invite(
        terms: impl Into<Terms>,
        pace: Pace,
        persona: &Persona,
        entropy: [u8; 32],
    ) -> Self {
        let terms = terms.into();
        let state = State::Offered { terms: terms.clone(), agreement: Agreement::OnlyWe };
        let mut duel = Self::new(Connection::new(true, entropy), state);
        let (host, code) = (duel.connection.public_key(), TokenHash::of(&duel.token()).code());
        duel.begin_by_mail(code, host, pace);
        let offer = Offer {
            terms,
            pace,
            host,
            commitment: duel.seed_commitment(),
            persona: persona.clone(),
        };
        duel.mailbox.invitation.iter_mut().for_each(|it| it.offer = encode_versioned(&offer));
        (duel.saving, duel.connection.is_unsaved) = (Saving::Begun, true);
        duel
    }

    /// The guest's side, from the `offer` and `now` that answered a look at `code`. Nothing is
    /// saved or sent, and no seat is taken, until [`Self::accept`].
    pub fn invited(
        code: InviteCode,
        offer: &[u8],
        now: Time,
        entropy: [u8; 32],
    ) -> Result<Self, Failure> {
        let Offer { terms, pace, host, commitment, persona } = decode_versioned(offer)?;
        if Rulebook::version(terms.rules).is_none() {
            return Err(Failure::UpdateThisPhone);
        }
        new_match(&terms, 0).map_err(Failure::Caught)?;
        let illegal = Failure::Caught(Fault::Illegal);
        let state = State::Offered { terms, agreement: Agreement::OnlyThey(commitment) };
        let mut duel = Self::new(Connection::new(false, entropy), state);
        duel.connection.pair_by_mail(&host).ok_or(illegal)?;
        duel.rival = Some(Rival { persona, key: None });
        duel.begin_by_mail(code, host, pace);
        duel.mailbox.clock.note_uncommitted(0, now);
        Ok(duel)
    }

    fn begin_by_mail(&mut self, code: InviteCode, host: PublicKey, pace: Pace) {
        let withdrawal = Withdrawal::NotAsked;
        self.mailbox.invitation = Some(Invitation { code, host, offer: Vec::new(), withdrawal });
        self.mailbox.pace = pace;
        self.claim_clock.add_absence(NEVER_MET);
    }

    /// Whether it began with an invitation by mail.
    pub fn is_mailed(&self) -> bool {
        self.mailbox.invitation.is_some()
    }

    /// Whether the two phones have been in touch. Until then nobody can claim a Live match.
    pub fn has_met(&self) -> bool {
        self.claim_clock.has_met()
    }

    /// Live, unless the invitation said otherwise.
    pub fn pace(&self) -> Pace {
        self.mailbox.pace
    }

    /// Tells the other phone who this player is, once, as soon as that can be done. Call it before
    /// each poll. `secret` is this phone's long-term private key: any 32 random bytes.
    pub fn introduce(&mut self, persona: &Persona, secret: &[u8; 32]) {
        let is_undecided = !self.connection.is_host && !self.state.is_accepted();
        let has_ended = self.has_left || matches!(self.stage(), DuelStage::Failed(_));
        if self.is_introduced || is_undecided || has_ended || self.is_anonymous() {
            return;
        }
        let (Some(peer), Some(key)) = (self.connection.peer, self.connection.key) else { return };
        let introduction = Introduction::new(persona, secret, &peer, (&key, self.seat()));
        self.connection.send_all(introduction.map(Message::Introduce));
        self.is_introduced = true;
    }

    /// The other player, once they have said who they are.
    pub fn rival(&self) -> Option<&Rival> {
        self.rival.as_ref()
    }

    pub(super) fn receive_introduction(
        &mut self,
        introduction: &Introduction,
    ) -> Result<(), Fault> {
        if self.rival.as_ref().is_some_and(|rival| rival.key.is_some()) {
            return Err(Fault::OutOfTurn);
        }
        let us = self.connection.identity();
        let rival = introduction.verify(&self.connection.private_key(), (&us.key, us.seat.other()));
        self.rival = Some(rival.ok_or(Fault::Illegal)?);
        Ok(())
    }
}
