//! Who is paired with whom. It does no I/O, and trusts no message between servers to arrive.
//!
//! There is no leader. Each server owns the tickets of its own players, and a ticket has one
//! partner at a time, which is what pairs a player at most once. Of two tickets the younger
//! proposes, so proposals do not cross. Partners then hold each other with a heartbeat, and a
//! ticket whose partner falls silent goes back to waiting. Two tickets on one server say the same
//! to each other as two on different ones.

use std::collections::{HashMap, HashSet};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use signal::queue::{CONFIRM_SECONDS, News, Pass, Pool};
use signal::{Refusal, Seat, Secret, Token};
use tokio::sync::mpsc::UnboundedSender;

const HEARTBEAT: Duration = Duration::from_secs(1);
const PROPOSAL_TIMEOUT: Duration = Duration::from_secs(1);
/// For a server's list and for a partner's hold. Two heartbeats may be lost.
const SILENCE_TIMEOUT: Duration = Duration::from_millis(3500);
/// A second more than the player is told, for the way there and back.
const CONFIRM_TIMEOUT: Duration = Duration::from_secs(CONFIRM_SECONDS as u64 + 1);
/// Keeps a list within NATS's limit on size. Only the odd one out of each pool is listed.
const MAX_LISTED: usize = 1000;

/// The hash of the ticket's key.
pub type TicketId = [u8; 32];
pub type ServerId = [u8; 8];

/// A ticket as every server sees it. The fields' order sorts each pool from its oldest ticket.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Listing {
    pub pool: Pool,
    /// Milliseconds since 1970. Servers whose clocks differ still agree on the order.
    pub since: u64,
    pub id: TicketId,
    pub phone: Token,
    pub server: ServerId,
}

/// From one server to all the others.
#[derive(Clone, Serialize, Deserialize)]
pub enum Message {
    /// All of this server's tickets that have no partner.
    Waiting(ServerId, Vec<Listing>),
    /// This phone has a new ticket, so any other of its own is void.
    Entered(Token),
    Note(Note),
}

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Note {
    from: TicketId,
    to: TicketId,
    kind: NoteKind,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
enum NoteKind {
    /// With the server that listed the ticket, which answers even if the ticket is gone.
    Propose(ServerId),
    /// Agrees to a proposal, and is then the heartbeat.
    Hold {
        is_confirmed: bool,
    },
    Release,
}

struct Ticket {
    listing: Listing,
    key: Secret,
    player: UnboundedSender<Result<News, Refusal>>,
    partner: Option<Partner>,
    /// The count of those waiting that the player was last told.
    told: Option<u32>,
}

struct Partner {
    id: TicketId,
    /// Unless it is heard from again.
    lost_at: Instant,
    is_confirmed: bool,
    /// None until a proposal has been agreed to.
    offer: Option<Offer>,
}

struct Offer {
    seat: Seat,
    /// None once our player has confirmed.
    deadline: Option<Instant>,
}

pub struct Matchmaker {
    pub server: ServerId,
    tickets: HashMap<TicketId, Ticket>,
    by_phone: HashMap<Token, TicketId>,
    /// The other servers' lists, and when each came.
    elsewhere: HashMap<ServerId, (Vec<Listing>, Instant)>,
    listed: Vec<Listing>,
    last_heartbeat: Option<Instant>,
    notes: Vec<Note>,
    outbox: Vec<Message>,
}

impl Matchmaker {
    pub fn new(server: ServerId) -> Self {
        Self {
            server,
            tickets: HashMap::new(),
            by_phone: HashMap::new(),
            elsewhere: HashMap::new(),
            listed: Vec::new(),
            last_heartbeat: None,
            notes: Vec::new(),
            outbox: Vec::new(),
        }
    }

    pub fn enter(
        &mut self,
        listing: Listing,
        key: Secret,
        player: UnboundedSender<Result<News, Refusal>>,
    ) {
        self.replace(listing.phone);
        self.outbox.push(Message::Entered(listing.phone));
        self.by_phone.insert(listing.phone, listing.id);
        self.tickets.insert(listing.id, Ticket { listing, key, player, partner: None, told: None });
    }

    pub fn leave(&mut self, id: TicketId) {
        self.release(id);
        self.remove(id);
    }

    /// A confirmation of an earlier offer does nothing.
    pub fn confirm(&mut self, id: TicketId, confirmed: u64) {
        let partner = self.tickets.get_mut(&id).and_then(|ticket| ticket.partner.as_mut());
        if let Some(Partner { id: other, offer: Some(offer), .. }) = partner
            && draw(id, *other) == confirmed
            && offer.deadline.take().is_some()
        {
            self.notes.extend(self.tickets[&id].hold());
            self.pair_if_confirmed(id);
        }
    }

    pub fn receive(&mut self, message: Message, now: Instant) {
        match message {
            Message::Waiting(server, list) => drop(self.elsewhere.insert(server, (list, now))),
            Message::Entered(phone) => self.replace(phone),
            Message::Note(note) => self.read(note, now),
        }
    }

    /// Returns what to tell the other servers.
    pub fn tick(&mut self, now: Instant) -> Vec<Message> {
        let is_heartbeat = self.last_heartbeat.is_none_or(|last| now >= last + HEARTBEAT);
        if is_heartbeat {
            self.last_heartbeat = Some(now);
            self.notes.extend(self.tickets.values().filter_map(Ticket::hold));
        }
        self.deliver_notes(now);
        self.expire(now);
        self.deliver_notes(now);
        self.propose(now);
        self.deliver_notes(now);
        self.announce(is_heartbeat);
        std::mem::take(&mut self.outbox)
    }

    fn expire(&mut self, now: Instant) {
        self.elsewhere.retain(|_, &mut (_, heard)| now < heard + SILENCE_TIMEOUT);
        let (mut late, mut forsaken) = (Vec::new(), Vec::new());
        for (&id, ticket) in &self.tickets {
            let Some(partner) = &ticket.partner else { continue };
            let deadline = partner.offer.as_ref().and_then(|offer| offer.deadline);
            if deadline.is_some_and(|deadline| now >= deadline) {
                late.push(id);
            } else if now >= partner.lost_at {
                forsaken.push(id);
            }
        }
        late.into_iter().for_each(|id| self.refuse(id, Refusal::NotConfirmed));
        forsaken.into_iter().for_each(|id| self.release(id));
    }

    /// Each of our waiting tickets proposes to the oldest one before it, here or elsewhere.
    fn propose(&mut self, now: Instant) {
        let mut proposed_to = HashSet::new();
        let mut oldest: Option<Listing> = None;
        for listing in self.all_waiting() {
            match (oldest.filter(|it| it.pool == listing.pool), self.tickets.get_mut(&listing.id)) {
                (None, _) => oldest = Some(listing),
                (Some(older), Some(ticket)) if older.phone != listing.phone => {
                    let (id, lost_at) = (older.id, now + PROPOSAL_TIMEOUT);
                    ticket.partner =
                        Some(Partner { id, lost_at, is_confirmed: false, offer: None });
                    let kind = NoteKind::Propose(older.server);
                    self.notes.push(Note { from: listing.id, to: id, kind });
                    proposed_to.insert(id);
                    oldest = None;
                }
                _ => {}
            }
        }
        for (list, _) in self.elsewhere.values_mut() {
            list.retain(|listing| !proposed_to.contains(&listing.id));
        }
    }

    /// Tells our waiting players how many they are, and the other servers who they are.
    fn announce(&mut self, is_heartbeat: bool) {
        let mut waiting = self.all_waiting();
        let mut phones = HashMap::<Pool, HashSet<Token>>::new();
        for listing in &waiting {
            phones.entry(listing.pool).or_default().insert(listing.phone);
        }
        for ticket in self.tickets.values_mut().filter(|ticket| ticket.partner.is_none()) {
            let count = phones[&ticket.listing.pool].len() as u32;
            if ticket.told.replace(count) != Some(count) {
                ticket.tell(News::Waiting(count));
            }
        }
        waiting.retain(|listing| self.tickets.contains_key(&listing.id));
        waiting.truncate(MAX_LISTED);
        if waiting != self.listed || (is_heartbeat && !waiting.is_empty()) {
            self.outbox.push(Message::Waiting(self.server, waiting.clone()));
            self.listed = waiting;
        }
    }

    fn all_waiting(&self) -> Vec<Listing> {
        let here = self.tickets.values().filter(|it| it.partner.is_none()).map(|it| &it.listing);
        let elsewhere = self.elsewhere.values().flat_map(|(list, _)| list);
        let mut all: Vec<Listing> = here.chain(elsewhere).copied().collect();
        all.sort_unstable();
        all
    }

    fn deliver_notes(&mut self, now: Instant) {
        while !self.notes.is_empty() {
            for note in std::mem::take(&mut self.notes) {
                if self.tickets.contains_key(&note.to) {
                    self.read(note, now);
                } else {
                    self.outbox.push(Message::Note(note));
                }
            }
        }
    }

    fn read(&mut self, Note { from, to, kind }: Note, now: Instant) {
        let lost_at = now + SILENCE_TIMEOUT;
        let Some(ticket) = self.tickets.get_mut(&to) else {
            if matches!(kind, NoteKind::Propose(server) if server == self.server) {
                self.notes.push(Note { from: to, to: from, kind: NoteKind::Release });
            }
            return;
        };
        match (kind, &mut ticket.partner) {
            (NoteKind::Propose(_), None) => {
                ticket.partner =
                    Some(Partner { id: from, lost_at, is_confirmed: false, offer: None });
                ticket.offer(Seat::Host, now);
                self.notes.extend(ticket.hold());
            }
            (NoteKind::Hold { is_confirmed }, Some(partner)) if partner.id == from => {
                partner.lost_at = lost_at;
                partner.is_confirmed |= is_confirmed;
                ticket.offer(Seat::Guest, now);
                self.pair_if_confirmed(to);
            }
            (NoteKind::Release, partner) => drop(partner.take_if(|partner| partner.id == from)),
            _ => self.notes.push(Note { from: to, to: from, kind: NoteKind::Release }),
        }
    }

    fn pair_if_confirmed(&mut self, id: TicketId) {
        let ticket = &self.tickets[&id];
        if let Some(Partner { id: peer, is_confirmed: true, offer, .. }) = &ticket.partner
            && let &Some(Offer { seat, deadline: None }) = offer
        {
            ticket.tell(News::Paired(Pass { key: ticket.key, peer: *peer, seat }));
            self.remove(id);
        }
    }

    fn replace(&mut self, phone: Token) {
        if let Some(&id) = self.by_phone.get(&phone) {
            self.refuse(id, Refusal::Replaced);
        }
    }

    fn refuse(&mut self, id: TicketId, refusal: Refusal) {
        let _ = self.tickets[&id].player.send(Err(refusal));
        self.leave(id);
    }

    fn release(&mut self, id: TicketId) {
        if let Some(partner) = self.tickets.get_mut(&id).and_then(|ticket| ticket.partner.take()) {
            self.notes.push(Note { from: id, to: partner.id, kind: NoteKind::Release });
        }
    }

    fn remove(&mut self, id: TicketId) {
        if let Some(ticket) = self.tickets.remove(&id) {
            self.by_phone.remove(&ticket.listing.phone);
        }
    }
}

impl Ticket {
    fn tell(&self, news: News) {
        let _ = self.player.send(Ok(news));
    }

    /// Asks the player to confirm the partner, unless that has been done.
    fn offer(&mut self, seat: Seat, now: Instant) {
        if let Some(Partner { id, offer: offer @ None, .. }) = &mut self.partner {
            *offer = Some(Offer { seat, deadline: Some(now + CONFIRM_TIMEOUT) });
            let draw = draw(self.listing.id, *id);
            self.told = None;
            self.tell(News::Offer { draw, seat });
        }
    }

    fn hold(&self) -> Option<Note> {
        let partner = self.partner.as_ref()?;
        let is_confirmed = partner.offer.as_ref()?.deadline.is_none();
        Some(Note { from: self.listing.id, to: partner.id, kind: NoteKind::Hold { is_confirmed } })
    }
}

/// Both ids are random, so both servers get the same random number with no message.
fn draw(one: TicketId, other: TicketId) -> u64 {
    u64::from_le_bytes(std::array::from_fn(|index| one[index] ^ other[index]))
}
