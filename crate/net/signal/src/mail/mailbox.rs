//! One mailbox and what each request does to it, with no I/O. The order of fields and variants here
//! is the server's stored format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{
    Answer, INVITATION_MILLIS, Invitation, Key, Letter, MAX_ITEM_BYTES, MAX_OFFER_BYTES,
    MAX_PUSH_URL_BYTES, MAX_WAITING_BYTES, MAX_WAITING_ITEMS, Mail, Post, Progress, Refusal, Reply,
    Request, Sealed, Stamp, Time, TokenHash,
};
use crate::{Seat, hash};

/// The first byte of a stored mailbox.
const FORMAT: u8 = 1;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mailbox {
    stamp: Stamp,
    created: Time,
    host: TokenHash,
    guest: Guest,
    offer: Vec<u8>,
    /// Indexed by [`Seat`].
    sides: [Side; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Guest {
    Invited,
    Seated(TokenHash),
    Withdrawn,
}

/// What one seat has left.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
struct Side {
    progress: Progress,
    letters: Vec<Letter>,
    sealed: BTreeMap<u32, Vec<u8>>,
    push: Push,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
enum Push {
    #[default]
    Off,
    Ready(String),
    /// A message has gone out since this seat last synced.
    Sent(String),
    /// The hash of an address that its push service no longer knows.
    Dead([u8; 16]),
}

/// What a request comes to. Store `changed` before giving the answer or sending the push message.
#[derive(Debug)]
pub struct Outcome {
    pub reply: Reply,
    pub changed: Option<Mailbox>,
    /// Where to send a push message.
    pub wake: Option<String>,
}

impl Mailbox {
    /// Applies a request to what is `stored` under [`Request::code`]. A change gets `stamp`.
    pub fn apply(
        stored: Option<&Self>,
        request: &Request,
        now: Time,
        stamp: Stamp,
    ) -> Result<Outcome, Refusal> {
        let existing = || stored.cloned().ok_or(Refusal::NoSuchInvitation);
        let (mut mailbox, visit) = match request {
            Request::Look { .. } => {
                return Ok(Outcome { reply: existing()?.look(now), changed: None, wake: None });
            }
            Request::Accept { token, post, .. } => {
                (existing()?.accept(TokenHash::of(token), now)?, Some((Seat::Guest, post)))
            }
            Request::Sync { key, offer, post } => {
                let mailbox = stored.cloned().unwrap_or_else(|| Self::new(key.host(), now));
                (mailbox.unlock(key, offer, now)?, Some((key.seat(), post)))
            }
            Request::Withdraw { token } => (existing()?.withdraw(TokenHash::of(token))?, None),
            Request::About | Request::Watch { .. } => return Err(Refusal::Malformed),
        };
        let (refused, wake) =
            visit.map_or((None, None), |(seat, post)| mailbox.receive(seat, post, now));
        if let (Request::Accept { .. }, Some(refusal)) = (request, refused) {
            return Err(refusal);
        }
        let has_changed = stored != Some(&mailbox);
        if has_changed {
            mailbox.stamp = stamp;
        }
        let reply = visit.map_or(Reply::Withdrawn, |(seat, post)| {
            Reply::Mail(mailbox.mail(seat, post, refused, now))
        });
        Ok(Outcome { reply, changed: has_changed.then_some(mailbox), wake })
    }

    /// The answer to a request whose change could not be stored. A seat still gets its mail.
    pub fn refuse_change(&self, request: &Request, refusal: Refusal, now: Time) -> Answer {
        match request {
            Request::Sync { key, post, .. } if self.is_seated(key) => {
                Ok(Reply::Mail(self.mail(key.seat(), post, Some(refusal), now)))
            }
            _ => Err(refusal),
        }
    }

    /// Forgets a subscription that its push service has ended. None if no seat has it.
    pub fn without_subscription(&self, url: &str, stamp: Stamp) -> Option<Self> {
        let mut mailbox = Self { stamp, ..self.clone() };
        let side = mailbox.sides.iter_mut().find(|side| side.push.url() == Some(url))?;
        side.push = Push::dead(url);
        Some(mailbox)
    }

    /// False if the key's code leads here only by collision.
    pub fn belongs_to(&self, key: &Key) -> bool {
        self.host == key.host()
    }

    /// Whether the key is the host's, or that of the guest who has accepted.
    pub fn seats(&self, key: &Key) -> bool {
        let is_guest = key.guest().is_some_and(|guest| self.guest == Guest::Seated(guest));
        self.belongs_to(key) && (key.seat() == Seat::Host || is_guest)
    }

    pub fn stamp(&self) -> Stamp {
        self.stamp
    }

    pub fn encode(&self) -> Vec<u8> {
        codec::encode(&(FORMAT, self))
    }

    /// None if it is damaged, or from a later release.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        codec::decode(bytes.strip_prefix(&[FORMAT])?)
    }

    fn new(host: TokenHash, created: Time) -> Self {
        let (stamp, offer, sides) = Default::default();
        Self { stamp, created, host, guest: Guest::Invited, offer, sides }
    }

    fn invitation(&self, now: Time) -> Invitation {
        let until = self.created.saturating_add(INVITATION_MILLIS);
        match self.guest {
            Guest::Invited if now < until => Invitation::Open { until },
            Guest::Invited => Invitation::Expired,
            Guest::Seated(_) => Invitation::Taken,
            Guest::Withdrawn => Invitation::Withdrawn,
        }
    }

    fn look(self, now: Time) -> Reply {
        let state = self.invitation(now);
        let offer = if state == Invitation::Expired { Vec::new() } else { self.offer };
        Reply::Invitation { state, offer, now }
    }

    fn accept(self, guest: TokenHash, now: Time) -> Result<Self, Refusal> {
        if self.invitation(now) == Invitation::Expired {
            return Err(Refusal::Expired);
        }
        self.seat_guest(guest)
    }

    fn seat_guest(self, guest: TokenHash) -> Result<Self, Refusal> {
        match self.guest {
            Guest::Withdrawn => Err(Refusal::Withdrawn),
            Guest::Seated(seated) if seated != guest => Err(Refusal::Taken),
            _ => Ok(Self { guest: Guest::Seated(guest), ..self }),
        }
    }

    /// A key that has both hashes shows that the invitation was accepted, even if the server has
    /// forgotten that.
    fn unlock(mut self, key: &Key, offer: &[u8], now: Time) -> Result<Self, Refusal> {
        if !self.belongs_to(key) {
            return Err(Refusal::Taken);
        }
        if offer.len() > MAX_OFFER_BYTES {
            return Err(Refusal::TooLarge);
        }
        if let Some(guest) = key.guest() {
            self = self.seat_guest(guest)?;
        }
        let is_live = matches!(self.invitation(now), Invitation::Open { .. } | Invitation::Taken);
        if key.seat() == Seat::Host && self.offer.is_empty() && is_live {
            self.offer = offer.to_vec();
        }
        Ok(self)
    }

    fn is_seated(&self, key: &Key) -> bool {
        self.belongs_to(key) && key.guest().is_none_or(|guest| self.guest == Guest::Seated(guest))
    }

    fn withdraw(self, host: TokenHash) -> Result<Self, Refusal> {
        match self.guest {
            _ if self.host != host => Err(Refusal::NoSuchInvitation),
            Guest::Seated(_) => Err(Refusal::Taken),
            _ => Ok(Self {
                guest: Guest::Withdrawn,
                stamp: self.stamp,
                ..Self::new(host, self.created)
            }),
        }
    }

    /// Returns why not all of the post was kept, and where to send a push message.
    fn receive(&mut self, seat: Seat, post: &Post, now: Time) -> (Option<Refusal>, Option<String>) {
        match self.invitation(now) {
            Invitation::Withdrawn => return (Some(Refusal::Withdrawn), None),
            Invitation::Expired => return (Some(Refusal::Expired), None),
            Invitation::Open { .. } | Invitation::Taken => {}
        }
        let [host, guest] = &mut self.sides;
        let (mine, theirs) = if seat == Seat::Host { (host, guest) } else { (guest, host) };

        mine.push.subscribe(post.push_url.as_deref());
        mine.progress.read = mine.progress.read.max(post.read);
        mine.progress.opened = mine.progress.opened.max(post.opened);
        theirs.discard_what_was_read(mine.progress);

        let waiting = mine.items();
        let refused = mine.keep(post, theirs.progress, now).err();
        let has_news = mine.items() > waiting;
        if has_news {
            mine.progress.wrote = Some(now);
        }
        (refused, if has_news && post.wake { theirs.push.take_turn() } else { None })
    }

    fn mail(&self, seat: Seat, post: &Post, refused: Option<Refusal>, now: Time) -> Mail {
        let (mine, theirs) = (&self.sides[seat as usize], &self.sides[seat.other() as usize]);
        // An item of mine is discarded only once they have opened its slot.
        let is_released = |slot| mine.sealed.contains_key(&slot) || slot < theirs.progress.opened;
        let sealed = theirs.sealed.range(post.opened..).filter(|&(&slot, _)| is_released(slot));
        Mail {
            invitation: self.invitation(now),
            peer: match (seat, self.guest) {
                (Seat::Guest, _) => Some(self.host),
                (Seat::Host, Guest::Seated(guest)) => Some(guest),
                (Seat::Host, _) => None,
            },
            letters: theirs.letters.iter().filter(|it| it.number >= post.read).cloned().collect(),
            sealed: sealed.map(|(&slot, body)| Sealed { slot, body: body.clone() }).collect(),
            mine: mine.progress,
            theirs: theirs.progress,
            refused,
            pushes: mine.push.url().is_some(),
            created: self.created,
            stamp: self.stamp,
            now,
        }
    }
}

impl Side {
    fn discard_what_was_read(&mut self, reader: Progress) {
        self.letters.retain(|letter| letter.number >= reader.read);
        self.sealed.retain(|&slot, _| slot >= reader.opened);
        // The reader may have had letters that never came this way.
        self.progress.sent = self.progress.sent.max(reader.read);
    }

    fn keep(&mut self, post: &Post, reader: Progress, now: Time) -> Result<(), Refusal> {
        self.progress.sent = self.progress.sent.max(post.first);
        for body in post.letters.iter().skip((self.progress.sent - post.first) as usize) {
            self.check_room(body)?;
            let number = self.progress.sent;
            self.progress.sent = number.checked_add(1).ok_or(Refusal::TooLarge)?;
            let letter = Letter { number, after: reader.sent, arrived: now, body: body.clone() };
            self.letters.push(letter);
        }
        for Sealed { slot, body } in &post.sealed {
            if *slot >= reader.opened && !self.sealed.contains_key(slot) {
                self.check_room(body)?;
                self.sealed.insert(*slot, body.clone());
            }
        }
        Ok(())
    }

    fn check_room(&self, body: &[u8]) -> Result<(), Refusal> {
        let bodies = self.letters.iter().map(|letter| &letter.body).chain(self.sealed.values());
        let bytes = bodies.map(Vec::len).sum::<usize>() + body.len();
        if body.len() > MAX_ITEM_BYTES {
            Err(Refusal::TooLarge)
        } else if bytes > MAX_WAITING_BYTES || self.items() >= MAX_WAITING_ITEMS {
            Err(Refusal::MailboxFull)
        } else {
            Ok(())
        }
    }

    fn items(&self) -> usize {
        self.letters.len() + self.sealed.len()
    }
}

impl Push {
    fn dead(url: &str) -> Self {
        Self::Dead(hash(b"stb mail push", url.as_bytes()))
    }

    fn url(&self) -> Option<&str> {
        match self {
            Self::Ready(url) | Self::Sent(url) => Some(url),
            Self::Off | Self::Dead(_) => None,
        }
    }

    fn subscribe(&mut self, url: Option<&str>) {
        match url.filter(|url| url.len() <= MAX_PUSH_URL_BYTES) {
            Some(url) if *self == Self::dead(url) => {}
            Some(url) => *self = Self::Ready(url.to_owned()),
            None => *self = Self::Off,
        }
    }

    /// The address, unless a message is already waiting there.
    fn take_turn(&mut self) -> Option<String> {
        let Self::Ready(url) = self else { return None };
        let url = url.clone();
        *self = Self::Sent(url.clone());
        Some(url)
    }
}
