//! Carries messages between the two seats of a room, on this server or across the cluster.
//!
//! A room has no state of its own. It is two seats, each with an inbox while it is taken.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use serde::{Deserialize, Serialize};
use signal::{Refusal, RoomId, Seat};
use tokio::sync::{OwnedSemaphorePermit, Semaphore, mpsc};

use crate::cluster::{Cluster, Subscription};
use crate::system::{lock, random_bytes};

/// What a message costs to queue besides its payload, so that empty ones are bounded too.
const ENVELOPE_BYTES: usize = 64;

/// Tells a connection from the earlier and later ones in the same seat, on any server.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ConnectionId([u8; 8]);

impl ConnectionId {
    pub fn random() -> Result<Self, Refusal> {
        random_bytes().map(Self).ok_or(Refusal::Busy)
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Envelope {
    pub from: ConnectionId,
    pub message: PeerMessage,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum PeerMessage {
    /// A greeting or a heartbeat. A receiver that is not the connection it `knows` answers.
    Hello {
        knows: Option<ConnectionId>,
    },
    Relay(Vec<u8>),
    Away,
    Left,
    /// To one's own seat on other servers: whoever sits there has been replaced.
    Claim,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct SeatKey(RoomId, Seat);

type Delivery = Result<(Envelope, OwnedSemaphorePermit), Refusal>;

struct Inbox {
    connection: ConnectionId,
    queue: mpsc::UnboundedSender<Delivery>,
    /// Bounds the queue in bytes, where a bounded channel would count messages.
    space: Arc<Semaphore>,
}

pub struct Relay {
    queue_bytes: usize,
    cluster: Option<Cluster>,
    inboxes: Mutex<HashMap<SeatKey, Inbox>>,
}

/// A seat, held until this is dropped or another takes it.
pub struct SeatHandle {
    relay: Arc<Relay>,
    key: SeatKey,
    pub connection: ConnectionId,
    messages: mpsc::UnboundedReceiver<Delivery>,
    _subscription: Option<Subscription>,
}

impl Relay {
    pub fn new(queue_bytes: u32, cluster: Option<Cluster>) -> Self {
        Self { queue_bytes: queue_bytes as usize, cluster, inboxes: Mutex::default() }
    }

    pub async fn take_seat(
        self: &Arc<Self>,
        room: RoomId,
        seat: Seat,
        connection: ConnectionId,
    ) -> SeatHandle {
        let key = SeatKey(room, seat);
        let (queue, messages) = mpsc::unbounded_channel();
        let inbox = Inbox { connection, queue, space: Arc::new(Semaphore::new(self.queue_bytes)) };
        if let Some(older) = lock(&self.inboxes).insert(key, inbox) {
            let _ = older.queue.send(Err(Refusal::Replaced));
        }

        let mut subscription = None;
        if let Some(cluster) = &self.cluster {
            let relay = self.clone();
            let deliver = move |envelope| {
                relay.deliver(key, connection, envelope);
                None::<()>
            };
            subscription = cluster.subscribe(key.subject(), deliver).await;
            cluster
                .publish(key.subject(), &Envelope { from: connection, message: PeerMessage::Claim })
                .await;
        }
        let relay = self.clone();
        SeatHandle { relay, key, connection, messages, _subscription: subscription }
    }

    fn occupant(&self, key: SeatKey) -> Option<ConnectionId> {
        lock(&self.inboxes).get(&key).map(|inbox| inbox.connection)
    }

    fn deliver(&self, key: SeatKey, connection: ConnectionId, envelope: Envelope) {
        let mut inboxes = lock(&self.inboxes);
        let Some(inbox) = inboxes.get(&key).filter(|it| it.connection == connection) else {
            return;
        };
        let payload =
            if let PeerMessage::Relay(bytes) = &envelope.message { bytes.len() } else { 0 };
        match inbox.space.clone().try_acquire_many_owned((ENVELOPE_BYTES + payload) as u32) {
            Ok(space) => drop(inbox.queue.send(Ok((envelope, space)))),
            Err(_) => {
                let _ = inbox.queue.send(Err(Refusal::TooFast));
                inboxes.remove(&key);
            }
        }
    }
}

impl SeatHandle {
    /// The next message, or why the seat was lost.
    pub async fn receive(&mut self) -> Result<Envelope, Refusal> {
        let delivery = self.messages.recv().await.unwrap_or(Err(Refusal::Replaced));
        delivery.map(|(envelope, _space)| envelope)
    }

    /// Whether the cluster is out of reach, and the other seat is not taken on this server.
    pub fn is_isolated(&self) -> bool {
        let SeatKey(room, seat) = self.key;
        self.relay.cluster.as_ref().is_some_and(|cluster| !cluster.is_connected())
            && self.relay.occupant(SeatKey(room, seat.other())).is_none()
    }

    /// Skips the cluster when the known `peer` is on this server.
    pub async fn send_to_peer(&self, peer: Option<ConnectionId>, message: PeerMessage) {
        let SeatKey(room, seat) = self.key;
        let to = SeatKey(room, seat.other());
        let envelope = Envelope { from: self.connection, message };
        let local = self.relay.occupant(to);
        if let Some(cluster) = &self.relay.cluster
            && (local.is_none() || local != peer)
        {
            cluster.publish(to.subject(), &envelope).await;
        }
        if let Some(connection) = local {
            self.relay.deliver(to, connection, envelope);
        }
    }
}

impl Drop for SeatHandle {
    fn drop(&mut self) {
        let mut inboxes = lock(&self.relay.inboxes);
        if inboxes.get(&self.key).is_some_and(|inbox| inbox.connection == self.connection) {
            inboxes.remove(&self.key);
        }
    }
}

impl SeatKey {
    fn subject(self) -> String {
        let Self(RoomId(room), seat) = self;
        format!("room.{room:032x}.{}", seat as u8)
    }
}
