//! How a game asks for a connection to another phone, and what it hears back.
//!
//! A connection carries whole messages and may lose them. It keeps trying by itself, and may come
//! back over another transport, until the game closes it.

/// The longest message that every transport carries, in bytes.
pub const MAX_MESSAGE: usize = 8 * 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransportRequest {
    /// Opens a room and waits for a guest. After a reload the room has the same code.
    Host,
    /// The player is about to join: finds out early whether a server answers.
    Prepare,
    /// Enters the room with this code, as the player typed it.
    Join(String),
    /// Names the match being played. A working connection is kept; after a loss or a reload the
    /// phones find each other by this secret, which both know and nobody else does.
    Meet { secret: [u8; 32], host: bool },
    /// Opens the browser's chooser of Bluetooth hubs, which needs a fresh tap. Other ways of
    /// pairing carry on meanwhile.
    Bluetooth,
    /// Shows the page where the players swap codes with no server: as the host after `Host`, in
    /// the match's own seat after `Meet`, and otherwise as the guest.
    SwapCodes,
    /// Shows the camera. It reads an invite, or the host's code from the page for swapping codes.
    Scan,
    /// Dropped while disconnected.
    Send(Vec<u8>),
    /// Leaves for good, after what was sent has had a moment to go out.
    Close,
    /// About Quick Match's queue, which the other requests leave alone.
    Queue(QueueRequest),
    /// Connects to the opponent that the queue found, by the server's relay and in no other way.
    MeetStranger(StrangerPass),
    /// Asks for this text as a QR code, which keeps the encoder in the transport's part of the download.
    Qr(String),
}

impl TransportRequest {
    /// Whether it must reach the browser during the player's tap, and so cannot wait for a save.
    pub fn needs_tap(&self) -> bool {
        matches!(self, Self::Bluetooth | Self::Scan)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransportEvent {
    /// The room is open. Comes again if its code or address changes.
    Invite(Invite),
    /// Comes with each `Invite`: the lobby's secret, which proves the host's seat in the match's feed.
    Hosting([u8; 32]),
    /// The camera read an invite with this code, which the game may join.
    Scanned(String),
    /// The other phone can be reached. Comes again whenever the transport changes, and what was
    /// sent before may be lost.
    Connected(TransportKind),
    Disconnected,
    Message(Vec<u8>),
    /// This phone has a seat at a Bluetooth hub, and waits for the other.
    SeatedAtHub,
    /// The match was on swapped codes, that connection cannot come back, and no server answers.
    /// Only [`TransportRequest::SwapCodes`] or Bluetooth leads on. Comes once for each loss.
    PairingNeeded,
    Trouble(Trouble),
    /// Any trouble that was being tried again is over.
    Recovered,
    Queue(QueueEvent),
    /// Answers [`TransportRequest::Qr`].
    Qr {
        text: String,
        qr: Qr,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueRequest {
    /// Waits for a player with the same `pool`.
    Enter { pool: u32 },
    /// Says yes to the offer with this draw.
    Confirm { draw: u64 },
    /// Also says no to any offer.
    Leave,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueEvent {
    /// This many are waiting, this player included. Any earlier offer is off.
    Waiting(u32),
    /// An opponent is found. Both are given the same random `draw`.
    Offer { draw: u64, host: bool },
    /// Both have confirmed, and have left the queue.
    Paired(StrangerPass),
    /// This player is not in the queue, and any offer is off. It is tried again.
    Retrying(Trouble),
    /// This player is out of the queue.
    Ended(QueueEnd),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum QueueEnd {
    NotConfirmed,
    SwitchedOff,
    /// The same phone entered from another tab.
    Replaced,
    Version,
}

/// The way to a stranger, which holds after a reload too. `key` is secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrangerPass {
    pub key: [u8; 32],
    pub peer: [u8; 32],
    pub host: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    pub code: String,
    pub url: String,
    /// The URL as a QR code; empty if it is too long for one.
    pub qr: Qr,
}

/// A square of modules in rows from the top, dark where true, with no margin.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub struct Qr {
    pub width: u8,
    pub modules: Vec<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TransportKind {
    WebRtc,
    Bluetooth,
    Relay,
}

impl TransportKind {
    /// The value of `data-link` on the page.
    pub fn name(self) -> &'static str {
        match self {
            Self::WebRtc => "webrtc",
            Self::Bluetooth => "bluetooth",
            Self::Relay => "relay",
        }
    }
}

/// Why one way of pairing did not work. The others are not affected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Trouble {
    /// No server answers. It is tried again, and before a match the page for swapping codes opens
    /// by itself.
    NoServer,
    /// The server is full. It is tried again.
    ServerBusy,
    /// Too many wrong codes came from this address. It is tried again.
    TooManyGuesses,
    /// The guest's lobby has vanished, as in a server's restart. It is tried again for a while.
    HostAway,
    /// The transport could not be fetched. It is tried again.
    NotLoaded,
    /// The server or the hub speaks another version.
    Version,
    /// What was typed cannot be a room code.
    BadCode,
    NoSuchRoom,
    /// The host ended the invitation or stayed away too long.
    Expired,
    RoomFull,
    /// The same seat was taken from another tab.
    Replaced,
    /// Swapping codes needs WebRTC, which this browser lacks.
    NoWebRtc,
    NoBluetooth,
    BluetoothCancelled,
    BluetoothFailed,
    HubFull,
    /// Reconnecting gets no answer at all: the hub is far away, or the browser is stuck until a reload.
    BluetoothSilent,
}
