//! Leaving this phone's reveal with the server, and using the opponent's.

use std::mem::discriminant;

use signal::mail::Sealed;
use towers::Seat;

use super::Duel;
use super::state::{Agreement, State};
use crate::cipher::Cipher;
use crate::mail::slot;
use crate::message::{Message, Move};
use crate::secret::Purpose;
use crate::wire::{decode, encode};
use crate::{Fault, Opponent, Pace};

/// A seed or a plan that this phone has committed to, while it lacks the opponent's.
struct Pending {
    slot: u32,
    ours: Message,
    /// The opponent's commitment is here, so their reveal can be applied.
    is_due: bool,
}

impl Duel {
    pub(super) fn slot_to_seal(&self) -> Option<u32> {
        self.sealable().map(|pending| pending.slot)
    }

    pub(super) fn seal(&self) -> Option<Sealed> {
        let Pending { slot, ours, .. } = self.sealable()?;
        let plain = encode(&(slot, ours));
        let body = self.cipher(slot, self.seat()).map_or(plain.clone(), |it| it.encrypt(&plain));
        Some(Sealed { slot, body })
    }

    pub(super) fn read_sealed(&mut self, items: &[Sealed]) -> Result<(), Fault> {
        if matches!(self.state, State::Failed { .. }) {
            return Ok(());
        }
        for item in items {
            let reveal = self.unseal(item);
            self.mailbox.seals.audit(item.slot, reveal.as_ref())?;
            let Some(pending) = self.pending().filter(|it| it.slot == item.slot && it.is_due)
            else {
                continue;
            };
            let reveal = reveal.filter(|it| is_same_step(it, &pending.ours));
            let reveal = reveal.ok_or(Fault::BrokenCommitment)?;
            self.mailbox.seals.note_opened(item.slot, &reveal);
            self.handle(reveal, None)?;
        }
        self.mailbox.seals.end_audit();
        Ok(())
    }

    /// Looks at each message in the stream. `true` says that it has come sealed already.
    pub(super) fn has_come_sealed(&mut self, message: &Message) -> Result<bool, Fault> {
        match message {
            Message::Seed(_) | Message::Move(Move::Reveal { .. }) => {
                if self.mailbox.seals.is_repeat(message)? {
                    return Ok(true);
                }
                if let Some(pending) = self.sealable().filter(|it| is_same_step(&it.ours, message))
                {
                    self.mailbox.seals.note_streamed(pending.slot, message);
                }
            }
            Message::Stop(..) => self.mailbox.seals.expect_no_repeat(),
            _ => {}
        }
        Ok(false)
    }

    fn sealable(&self) -> Option<Pending> {
        self.mailbox.invitation.as_ref()?;
        self.pending().filter(|pending| pending.slot == 0 || self.pace() == Pace::AnyTime)
    }

    fn pending(&self) -> Option<Pending> {
        if self.has_left || self.opponent == Opponent::Left {
            return None;
        }
        let (agreement, is_last_result_final) = match &self.state {
            State::InMatch { current, .. } if current.outcome().is_none() => {
                let slot = slot(current.exchange.match_number, current.game.round());
                return Some(Pending {
                    slot,
                    ours: current.sealed_plan()?,
                    is_due: current.awaits_reveal(),
                });
            }
            State::InMatch { current, rematch, .. } => (*rematch, !current.order.is_awaited()),
            State::Offered { agreement, .. } => (*agreement, true),
            State::AwaitingOffer | State::Failed { .. } => return None,
        };
        agreement.includes_us().then(|| Pending {
            slot: slot(self.seed_context(self.seat()).match_number, 0),
            ours: Message::Seed(self.our_half()),
            is_due: matches!(agreement, Agreement::Both(_)) && is_last_result_final,
        })
    }

    fn unseal(&self, item: &Sealed) -> Option<Message> {
        let plain = match self.cipher(item.slot, self.seat().other()) {
            Some(cipher) => cipher.decrypt(&item.body)?,
            None => item.body.clone(),
        };
        let (slot, reveal): (u32, _) = decode(&plain)?;
        (slot == item.slot).then_some(reveal)
    }

    /// The host leaves its half of the first seed before there is a guest to share a key with.
    fn cipher(&self, slot: u32, sender: Seat) -> Option<Cipher> {
        let key = self.connection.key.filter(|_| (slot, sender) != (0, Seat::First))?;
        Some(Cipher::new(&key, Purpose::Sealed, sender))
    }
}

fn is_same_step(a: &Message, b: &Message) -> bool {
    match (a, b) {
        (Message::Move(a), Message::Move(b)) => discriminant(a) == discriminant(b),
        _ => discriminant(a) == discriminant(b),
    }
}
