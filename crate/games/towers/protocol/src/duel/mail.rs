//! A duel's requests to its mailbox, and what the answers do to it.

use signal::mail::{Answer, Key, Letter, Mail, Post, Refusal, Reply, Request, Stamp, TokenHash};
use signal::{InviteCode, Token};

use super::state::State;
use super::{Duel, Saving};
use crate::cipher::Cipher;
use crate::mail::{Arrival, Envelope, Withdrawal};
use crate::message::Message;
use crate::secret::{Purpose, derive, shorten};
use crate::wire::{Body, decode, decode_versioned, encode, encode_versioned};
use crate::{DuelStage, Failure, Millis, Notice, Turn};

/// For how long an answer is recent enough to claim the win on.
const ANSWER_LIFETIME: Millis = 60_000;

/// One visit to the mailbox.
#[derive(Clone, Debug)]
pub struct Posting {
    /// Store this first, as with [`Output::Save`](crate::Output::Save).
    pub save: String,
    /// Then send this, and give its answer to [`Duel::receive_mail`].
    pub request: Request,
}

impl Duel {
    /// Gives a match that began live a mailbox, once both phones have called this. Its pace stays
    /// Live, and its ending reaches a player who is away.
    pub fn share_mailbox(&mut self) {
        let is_new = !self.mailbox.is_shared && !self.mailbox.exists();
        if self.stage() == DuelStage::Playing && is_new && !self.is_with_stranger() {
            self.mailbox.is_shared = true;
            self.connection.send(Message::Mailbox(TokenHash::of(&self.token())));
        }
    }

    /// The mailbox's code, which is also the invitation's, and its stamp for a `Watch`.
    pub fn mailbox(&self) -> Option<(InviteCode, Stamp)> {
        let invitation = self.mailbox.invitation.as_ref().map(|it| it.code);
        Some((invitation.or_else(|| Some(self.key()?.code()))?, self.mailbox.stamp))
    }

    /// Whether the server lacks something that this phone has for it.
    pub fn wants_sync(&self) -> bool {
        self.has_mail(self.is_apart())
    }

    /// The request to make when [`Self::wants_sync`], when a `Watch` names the mailbox, and before
    /// a claim. It holds all that the opponent may lack, so it also refills a lost mailbox. Have
    /// one under way at a time. `push_url` is where this player wants push messages.
    pub fn sync(&mut self, push_url: Option<String>) -> Option<Posting> {
        if !self.uses_mailbox() {
            return None;
        }
        let (token, invitation) = (self.token(), self.mailbox.invitation.clone());
        let request = match (self.key(), invitation) {
            _ if self.mailbox.withdrawal() == Withdrawal::Asked => Request::Withdraw { token },
            (Some(key), invitation) => {
                let offer = invitation.map_or(Vec::new(), |it| it.offer);
                Request::Sync { key, offer, post: self.post(push_url) }
            }
            (None, invitation) => {
                Request::Accept { code: invitation?.code, token, post: self.post(push_url) }
            }
        };
        Some(Posting { save: self.save(), request })
    }

    /// Takes the answer to [`Self::sync`]. After an error, try again later: nothing is lost, and a
    /// refusal that ends the duel shows in [`Self::stage`] instead.
    pub fn receive_mail(&mut self, answer: &Answer, now: Millis) -> Result<(), Refusal> {
        self.advance_clock(now);
        if !self.uses_mailbox() {
            return Ok(());
        }
        self.connection.is_unsaved = true;
        let is_withdrawing = self.mailbox.withdrawal() == Withdrawal::Asked;
        let is_unseated = self.is_mailed() && !self.connection.is_host;
        match answer {
            Ok(Reply::Withdrawn) | Err(Refusal::NoSuchInvitation) if is_withdrawing => {
                self.mailbox.set_withdrawal(Withdrawal::Done);
            }
            Err(Refusal::Taken) if is_withdrawing => {
                self.mailbox.set_withdrawal(Withdrawal::TooLate)
            }
            // Withdrawn by a later copy of this save.
            Ok(Reply::Mail(mail)) if mail.refused == Some(Refusal::Withdrawn) && !is_unseated => {
                self.mailbox.set_withdrawal(Withdrawal::Done);
            }
            Ok(Reply::Mail(mail)) => return self.read_mail(mail),
            Err(Refusal::Taken) if is_unseated => self.fail(Failure::SeatTaken),
            Err(Refusal::Withdrawn) if is_unseated => self.fail(Failure::HostLeft),
            Err(Refusal::Expired) if is_unseated => self.fail(Failure::Expired),
            Err(refusal) => return Err(*refusal),
            Ok(_) => return Err(Refusal::Malformed),
        }
        Ok(())
    }

    pub(super) fn token(&self) -> Token {
        shorten(derive(&self.connection.identity().entropy, Purpose::MailToken, &[]))
    }

    /// `None` for a guest until its acceptance has been answered.
    pub(super) fn key(&self) -> Option<Key> {
        let (token, peer) = (self.token(), self.mailbox.peer);
        let key = match self.connection.is_host {
            true => Key::Host { token, guest: peer },
            false => Key::Guest { token, host: peer? },
        };
        self.mailbox.exists().then_some(key)
    }

    fn uses_mailbox(&self) -> bool {
        let has_a_part = match self.state {
            State::Failed { .. } => self.abort().is_some(),
            _ => self.connection.is_host || self.state.is_accepted(),
        };
        self.mailbox.exists() && has_a_part && self.mailbox.withdrawal() != Withdrawal::Done
    }

    pub(super) fn has_mail(&self, is_apart: bool) -> bool {
        let (mailbox, letters) = (&self.mailbox, &self.mailbox.letters);
        let has_news = match self.stage() {
            DuelStage::Failed(_) => letters.abort.is_none(),
            // A battle goes as one letter, not as one for each command.
            _ if self.game().is_some_and(|game| game.is_running(self.seat())) => false,
            DuelStage::Over(_) if self.is_delivered() && !self.wants_rematch() => false,
            _ => !self.is_all_posted(),
        };
        self.uses_mailbox()
            && ((is_apart && has_news)
                || mailbox.stamp == Stamp::default()
                || matches!(mailbox.withdrawal(), Withdrawal::Asked | Withdrawal::TooLate)
                || !letters.are_posted()
                || !letters.is_read_reported())
    }

    /// Whether the server has all that the opponent needs from us.
    pub fn is_all_posted(&self) -> bool {
        let letters = &self.mailbox.letters;
        letters.covers(&self.connection.stream)
            && letters.are_posted()
            && self.slot_to_seal().is_none_or(|slot| self.mailbox.seals.posted == Some(slot))
    }

    fn post(&mut self, push_url: Option<String>) -> Post {
        let (abort, sealed) = (self.abort(), self.seal().filter(|_| self.is_apart()));
        self.mailbox.seals.requested = sealed.as_ref().map(|item| item.slot);
        let has_stopped = self.has_stopped();
        let letters = &mut self.mailbox.letters;
        letters.cover(&self.connection.stream);
        if has_stopped {
            letters.stop = letters.stop.or(letters.next().checked_sub(1));
        }
        if abort.is_some() {
            letters.add_abort();
        }
        let letters = &self.mailbox.letters;
        let segments = letters.segments(&self.connection.stream).into_iter();
        let write = |(segment, number)| {
            let abort = abort.clone().filter(|_| letters.abort == Some(number));
            self.write_letter(number, abort.unwrap_or(Body::Segment(segment)))
        };
        Post {
            first: letters.first,
            letters: segments.zip(letters.first..=u32::MAX).map(write).collect(),
            sealed: Vec::from_iter(sealed),
            read: letters.read,
            opened: self.mailbox.seals.opened,
            wake: self.is_apart() && self.turn() != Turn::Yours,
            // The other phone's last letters are no move of this player's.
            push_url: push_url.filter(|_| !self.has_left()),
        }
    }

    fn write_letter(&self, number: u32, body: Body) -> Vec<u8> {
        let us = self.connection.identity();
        let is_acceptance = number == 0 && !self.connection.is_host && self.is_mailed();
        let cipher = Cipher::new(&us.key, Purpose::Letter, us.seat);
        encode_versioned(&Envelope {
            sender: is_acceptance.then(|| self.connection.public_key()),
            contents: cipher.encrypt(&encode(&(number, body))),
        })
    }

    fn read_mail(&mut self, mail: &Mail) -> Result<(), Refusal> {
        if self.mailbox.letters.is_behind(mail) {
            self.fail(Failure::StaleSave);
            return Ok(());
        }
        let mailbox = &mut self.mailbox;
        let is_new = mailbox.stamp == Stamp::default() && self.saving == Saving::Begun;
        if is_new && self.connection.is_host && mailbox.invitation.is_some() {
            // Nobody had our half of the seed before the invitation was there.
            mailbox.clock.note_uncommitted(0, mail.created);
        }
        (mailbox.peer, mailbox.stamp) = (mailbox.peer.or(mail.peer), mail.stamp);
        if let (Some(invitation), Some(_)) = (&mut mailbox.invitation, mailbox.peer) {
            invitation.offer.clear();
        }
        let is_confirmation = mailbox.letters.note(mail, &mut self.connection.stream);
        mailbox.clock.note(mail, is_confirmation, self.claim_clock.date);
        // An expired invitation waits to be withdrawn, in case the server has forgotten its guest.
        let refused = mail.refused.filter(|&refusal| refusal != Refusal::Expired);
        mailbox.seals.posted = mailbox.seals.requested.filter(|_| refused.is_none());

        let is_all_read = mail.letters.iter().all(|letter| self.read_letter(letter));
        if is_all_read && let Err(fault) = self.read_sealed(&mail.sealed) {
            self.fail(Failure::Caught(fault));
        }
        self.note_uncommitted(mail.now);
        let letters = &self.mailbox.letters;
        if letters.covers(&self.connection.stream) && mail.theirs.read >= letters.next() {
            self.connection.is_caught_up |= is_all_read && letters.read >= mail.theirs.sent;
        }
        self.note_answer_to_stop();
        if self.mailbox.withdrawal() != Withdrawal::NotAsked && self.game().is_some() {
            self.mailbox.set_withdrawal(Withdrawal::NotAsked);
            self.leave();
        }
        // A move that this phone is too old to read is still a move.
        let is_outdated = !is_all_read && self.last_warning == Some(Notice::UpdateThisPhone);
        let is_whole = refused.is_none() && !is_outdated;
        self.timers.answer = if is_whole { ANSWER_LIFETIME } else { 0 };
        refused.map_or(Ok(()), Err)
    }

    /// `false` says that it is unreadable, and so holds up those behind it.
    fn read_letter(&mut self, letter: &Letter) -> bool {
        if letter.number < self.mailbox.letters.read {
            return true;
        }
        let body = match self.open_letter(letter) {
            Ok(body) => body,
            Err(notice) => {
                self.warn(notice);
                return false;
            }
        };
        self.mailbox.letters.read = letter.number.saturating_add(1);
        let follows_our_stop = self.mailbox.letters.stop.is_some_and(|ours| ours < letter.after);
        match (body, &self.state) {
            (Body::Desync(snapshot), State::Failed { .. }) => self.keep_snapshot(Some(snapshot)),
            (_, State::Failed { .. }) => {}
            (body, _) => {
                let received = self.connection.read_letter(body);
                self.act_on(received, Some(Arrival { time: letter.arrived, follows_our_stop }));
            }
        }
        true
    }

    fn open_letter(&mut self, letter: &Letter) -> Result<Body, Notice> {
        let envelope: Envelope =
            decode_versioned(&letter.body).map_err(|failure| match failure {
                Failure::UpdateThisPhone => Notice::UpdateThisPhone,
                Failure::UpdateOtherPhone => Notice::UpdateOtherPhone,
                _ => Notice::Unreadable,
            })?;
        // A key counts only once a letter has opened with it.
        let mut connection = self.connection.clone();
        if let (None, Some(guest)) = (connection.key, envelope.sender) {
            connection.pair_by_mail(&guest);
        }
        let key = connection.key.ok_or(Notice::Unreadable)?;
        let plain =
            Cipher::new(&key, Purpose::Letter, self.seat().other()).decrypt(&envelope.contents);
        match plain.and_then(|plain| decode::<(u32, Body)>(&plain)) {
            Some((number, body)) if number == letter.number => {
                self.connection = connection;
                Ok(body)
            }
            _ => Err(Notice::Unreadable),
        }
    }
}
