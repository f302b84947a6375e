//! What the pairing page shows, and what the player can do there.

use kit::transport::Trouble;

use crate::pairing_code::CodeError;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PairingState {
    pub step: PairingStep,
    pub notice: Option<Notice>,
    pub offers_bluetooth: bool,
    /// The match is already on, and the players are pairing again.
    pub again: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PairingStep {
    /// This phone's code is being made.
    Preparing,
    /// The browser gave no address. On the phone's own hotspot it does once the camera is allowed.
    NoNetwork,
    ShowOffer(String),
    ReadAnswer,
    Connecting,
    ReadOffer,
    ShowAnswer(String),
    AnswerExpired,
    /// Like `ReadOffer`, with the camera already on.
    Scan,
    /// Nothing to do but start again.
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// Why the page opened unasked, with the reason why Bluetooth will not do either.
    NoServer {
        no_hub: Option<Trouble>,
    },
    Unreadable(CodeError),
    /// The host was given an offer: its own, or another host's.
    WantedAnswer,
    WantedOffer,
    /// The answer is to an earlier offer.
    StaleAnswer,
    NoConnection,
    /// The host has read the answer, and the channel is slow to open.
    StillConnecting,
    /// The guest's answer has been waiting for long.
    StillWaiting,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Choice {
    /// Text that was pasted or read by the camera.
    Entered(String),
    Next,
    Previous,
    Restart,
    /// Makes this phone's code again.
    Retry,
    Bluetooth,
    Close,
}

impl Choice {
    pub const BUTTONS: [Self; 6] =
        [Self::Next, Self::Previous, Self::Restart, Self::Retry, Self::Bluetooth, Self::Close];

    /// What `www/pair.html` and `www/pair.js` call it.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Entered(_) => "Entered",
            Self::Next => "Next",
            Self::Previous => "Previous",
            Self::Restart => "Restart",
            Self::Retry => "Retry",
            Self::Bluetooth => "Bluetooth",
            Self::Close => "Close",
        }
    }
}
