//! Carries letters between the two seats of a room, on this server or across the cluster.
//!
//! A room has no state of its own. It is two addresses, and whoever sits at them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};
use signal::{Refusal, RoomCode, Seat, Secret};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::cluster::{Cluster, Subscription};
use crate::lock;

/// What a letter costs to queue besides its payload, so that empty ones are bounded too.
const ENVELOPE_BYTES: usize = 64;

/// A hash of the room's secret, which is thus neither kept nor sent to other servers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomId(u128);

impl RoomId {
    pub fn of_lobby(secret: &Secret) -> Self {
        Self::derive(b"lobby", secret)
    }

    pub fn of_match(secret: &Secret) -> Self {
        Self::derive(b"match", secret)
    }

    pub fn code(self) -> RoomCode {
        RoomCode::from(self.0 as u32)
    }

    fn derive(purpose: &[u8], secret: &Secret) -> Self {
        let hash = digest(&SHA256, &[purpose, secret].concat());
        Self(u128::from_be_bytes(*hash.as_ref().first_chunk().expect("SHA-256 has 32 bytes")))
    }
}

/// Tells a connection from the earlier and later ones in the same seat, on any server.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sitter([u8; 8]);

#[derive(Clone, Serialize, Deserialize)]
pub struct Letter {
    pub from: Sitter,
    pub note: Note,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Note {
    /// A greeting or a sign of life. One who is not the sitter it `knows` greets back.
    Here {
        knows: Option<Sitter>,
    },
    Relay(Vec<u8>),
    Away,
    Left,
    /// To one's own seat on other servers: whoever sits there has been replaced.
    Claim,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Address(RoomId, Seat);

type Delivery = Result<(Letter, OwnedSemaphorePermit), Refusal>;

struct Mailbox {
    sitter: Sitter,
    queue: mpsc::UnboundedSender<Delivery>,
    /// Bounds the queue in bytes, where a bounded channel would count letters.
    space: Arc<Semaphore>,
}

pub struct Switchboard {
    queue_bytes: usize,
    cluster: Option<Cluster>,
    mailboxes: Mutex<HashMap<Address, Mailbox>>,
}

/// A seat, held until this is dropped or another takes it.
pub struct Place {
    switchboard: Arc<Switchboard>,
    address: Address,
    pub sitter: Sitter,
    inbox: mpsc::UnboundedReceiver<Delivery>,
    _remote_letters: Option<Subscription>,
}

impl Switchboard {
    pub fn new(queue_bytes: u32, cluster: Option<Cluster>) -> Self {
        Self { queue_bytes: queue_bytes as usize, cluster, mailboxes: Mutex::default() }
    }

    pub async fn sit(self: &Arc<Self>, room: RoomId, seat: Seat) -> Result<Place, Refusal> {
        let address = Address(room, seat);
        let random = ring::rand::generate(&ring::rand::SystemRandom::new());
        let sitter = Sitter(random.or(Err(Refusal::Busy))?.expose());
        let (queue, inbox) = mpsc::unbounded_channel();
        let mailbox = Mailbox { sitter, queue, space: Arc::new(Semaphore::new(self.queue_bytes)) };
        if let Some(older) = lock(&self.mailboxes).insert(address, mailbox) {
            let _ = older.queue.send(Err(Refusal::Replaced));
        }

        let mut remote_letters = None;
        if let Some(cluster) = &self.cluster {
            let switchboard = self.clone();
            let deliver = move |letter| {
                switchboard.deliver(address, sitter, letter);
                None::<()>
            };
            remote_letters = cluster.subscribe(address.subject(), deliver).await;
            cluster.publish(address.subject(), &Letter { from: sitter, note: Note::Claim }).await;
        }
        let switchboard = self.clone();
        Ok(Place { switchboard, address, sitter, inbox, _remote_letters: remote_letters })
    }

    fn sitter_at(&self, address: Address) -> Option<Sitter> {
        lock(&self.mailboxes).get(&address).map(|mailbox| mailbox.sitter)
    }

    fn deliver(&self, address: Address, sitter: Sitter, letter: Letter) {
        let mut mailboxes = lock(&self.mailboxes);
        let Some(mailbox) = mailboxes.get(&address).filter(|it| it.sitter == sitter) else {
            return;
        };
        let payload = if let Note::Relay(bytes) = &letter.note { bytes.len() } else { 0 };
        match mailbox.space.clone().try_acquire_many_owned((ENVELOPE_BYTES + payload) as u32) {
            Ok(space) => drop(mailbox.queue.send(Ok((letter, space)))),
            Err(_) => {
                let _ = mailbox.queue.send(Err(Refusal::TooFast));
                mailboxes.remove(&address);
            }
        }
    }
}

impl Place {
    /// The next letter, or why the seat was lost.
    pub async fn receive(&mut self) -> Result<Letter, Refusal> {
        let delivery = self.inbox.recv().await.unwrap_or(Err(Refusal::Replaced));
        delivery.map(|(letter, _space)| letter)
    }

    /// Writes to the other seat. The cluster is spared when the known `peer` is on this server.
    pub async fn post(&self, peer: Option<Sitter>, note: Note) {
        let Address(room, seat) = self.address;
        let to = Address(room, seat.other());
        let letter = Letter { from: self.sitter, note };
        let local = self.switchboard.sitter_at(to);
        if let Some(cluster) = &self.switchboard.cluster
            && (local.is_none() || local != peer)
        {
            cluster.publish(to.subject(), &letter).await;
        }
        if let Some(sitter) = local {
            self.switchboard.deliver(to, sitter, letter);
        }
    }
}

impl Drop for Place {
    fn drop(&mut self) {
        let mut mailboxes = lock(&self.switchboard.mailboxes);
        if mailboxes.get(&self.address).is_some_and(|mailbox| mailbox.sitter == self.sitter) {
            mailboxes.remove(&self.address);
        }
    }
}

impl Address {
    fn subject(self) -> String {
        let Self(RoomId(room), seat) = self;
        format!("room.{room:032x}.{}", seat as u8)
    }
}
