//! Everything a game can ask of the world. Effects are carried out in order, and a
//! message or a post waits until the stores before it are written.

use crate::http::{Post, RequestId};
use crate::sound::Note;
use crate::transport::TransportRequest;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Effect {
    Sound(Vec<Note>),
    Vibrate {
        millis: u16,
    },
    /// `None` removes the key.
    Store {
        key: String,
        value: Option<String>,
    },
    /// Removes a key even while other changes cannot be written.
    Discard {
        key: String,
    },
    /// Asks for [`Event::Storage`](crate::Event::Storage) once the changes so far are written or
    /// have failed.
    ConfirmStorage,
    /// Opens the phone's share sheet, or copies where there is none.
    Share {
        url: String,
    },
    Copy {
        text: String,
    },
    SaveFile {
        name: String,
        bytes: Vec<u8>,
    },
    OpenFile {
        max_bytes: u32,
    },
    /// Opens a text editor over the handset, with `note` above it and the caret on `line`
    /// (from 1).
    EditText {
        title: String,
        note: String,
        text: String,
        line: u32,
    },
    /// From an extra game: back to the handset. From the handset: close the app if it can be.
    Quit,
    /// From an extra game, whose preferences the handset keeps.
    ToggleSound,
    /// The link of the last [`Event::Address`](crate::Event::Address) has been used. Until then it
    /// stays in the address bar, and a reload brings it again.
    ForgetAddress,
    Load(Extra),
    Install,
    /// Switches to the version that is waiting.
    Update,
    Transport(TransportRequest),
    /// See [`Context::post`](crate::Context::post).
    Post(Post),
    Cancel(RequestId),
    /// Like [`Share`](Self::Share), with a sentence before the link.
    ShareMessage {
        text: String,
        url: String,
    },
    /// Asks the player's leave, and makes a new push subscription for the server with this key.
    /// [`Event::Push`](crate::Event::Push) answers.
    Subscribe {
        key: Vec<u8>,
    },
    Unsubscribe,
}

/// The games that are fetched on demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extra {
    Mines,
    Bots,
}

impl Extra {
    pub const ALL: [Self; 2] = [Self::Mines, Self::Bots];

    /// Begins its storage keys (`mines.…`) and its links (`#mines=…`).
    pub fn name(self) -> &'static str {
        match self {
            Self::Mines => "mines",
            Self::Bots => "bots",
        }
    }
}
