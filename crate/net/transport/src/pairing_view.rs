//! A view of the pairing page put into words. `PairingView` in `www/pair.js` has the same shape.

use kit::transport::{Qr, Trouble};
use kit::{Language, Text};
use serde::Serialize;

use crate::pairing_code::CodeError;
use crate::pairing_state::{Choice, Notice, PairingState, PairingStep};
use crate::qr;
use crate::words::pairing as say;

#[derive(Serialize)]
pub struct PairingView {
    language: &'static str,
    /// Pairs of a name that the page knows and its text.
    words: Vec<(&'static str, String)>,
    code: Option<(String, Qr)>,
    /// The notice only explains, and tells of no mistake.
    calm: bool,
    reads: bool,
    scans: bool,
    /// The page asks for the camera before it chooses [`Choice::Retry`].
    needs_permission: bool,
    choices: Vec<&'static str>,
}

/// Labels that are the same at every step. A choice's button goes by the choice's name.
const LABELS: [(&str, Text); 19] = [
    ("Next", say::NEXT),
    ("Previous", say::PREVIOUS),
    ("Restart", say::RESTART),
    ("Bluetooth", say::BLUETOOTH),
    ("Close", say::CLOSE),
    ("qr", say::QR),
    ("ownCode", say::OWN_CODE),
    ("share", say::SHARE),
    ("copy", say::COPY),
    ("copied", say::COPIED),
    ("copyByHand", say::COPY_BY_HAND),
    ("camera", say::CAMERA),
    ("startCamera", say::START_CAMERA),
    ("theirCode", say::THEIR_CODE),
    ("useCode", say::USE_CODE),
    ("cameraNeedsHttps", say::CAMERA_NEEDS_HTTPS),
    ("hotspotHidden", say::HOTSPOT_HIDDEN),
    ("cameraDenied", say::CAMERA_DENIED),
    ("cameraFailed", say::CAMERA_FAILED),
];

pub const TITLE: Text = say::TITLE;

impl PairingView {
    pub fn new(state: &PairingState, language: Language) -> Self {
        use Choice::{Next, Previous, Restart, Retry};
        let (step, guide, mut choices) = match state.step {
            PairingStep::Preparing => (Text::EMPTY, say::PREPARING, vec![]),
            PairingStep::ShowOffer(_) if state.again => {
                (say::FIRST_STEP, say::SHOW_OFFER_AGAIN, vec![Next])
            }
            PairingStep::ShowOffer(_) => (say::FIRST_STEP, say::SHOW_OFFER, vec![Next]),
            PairingStep::ReadAnswer => {
                (say::SECOND_STEP, say::READ_ANSWER, vec![Previous, Restart])
            }
            PairingStep::NoNetwork => (Text::EMPTY, say::NO_NETWORK, vec![Restart, Retry]),
            PairingStep::Connecting => (Text::EMPTY, say::CONNECTING, vec![Restart]),
            PairingStep::AnswerExpired => {
                (say::SECOND_STEP, say::ANSWER_EXPIRED, vec![Restart, Retry])
            }
            PairingStep::ReadOffer if state.again => {
                (say::FIRST_STEP, say::READ_OFFER_AGAIN, vec![])
            }
            PairingStep::ReadOffer => (say::FIRST_STEP, say::READ_OFFER, vec![]),
            PairingStep::ShowAnswer(_) => (say::SECOND_STEP, say::SHOW_ANSWER, vec![Restart]),
            PairingStep::Scan => (Text::EMPTY, say::SCAN, vec![]),
            PairingStep::Failed => (Text::EMPTY, Text::EMPTY, vec![Restart]),
        };
        choices.extend(state.offers_bluetooth.then_some(Choice::Bluetooth));
        choices.push(Choice::Close);
        let scans = state.step == PairingStep::Scan;
        let needs_permission = state.step == PairingStep::NoNetwork;
        let changing = [
            ("Retry", if needs_permission { say::ALLOW_CAMERA } else { say::NEW_ANSWER }),
            ("title", if scans { say::SCAN_TITLE } else { TITLE }),
            ("step", step),
            ("guide", guide),
            ("notice", state.notice.map_or(Text::EMPTY, explain)),
        ];
        let words = changing.into_iter().chain(LABELS);
        Self {
            language: language.code(),
            words: words.map(|(name, text)| (name, text.get(language).into())).collect(),
            code: match &state.step {
                PairingStep::ShowOffer(code) | PairingStep::ShowAnswer(code) => {
                    Some((code.clone(), qr::encode(code)))
                }
                _ => None,
            },
            calm: matches!(state.notice, Some(Notice::NoServer { .. })),
            reads: matches!(
                state.step,
                PairingStep::ReadAnswer | PairingStep::ReadOffer | PairingStep::Scan
            ),
            scans,
            needs_permission,
            choices: choices.iter().map(Choice::name).collect(),
        }
    }
}

fn explain(notice: Notice) -> Text {
    match notice {
        Notice::NoServer { no_hub: None } => say::NO_SERVER,
        Notice::NoServer { no_hub: Some(Trouble::NoBluetooth) } => say::NO_BLUETOOTH,
        Notice::NoServer { no_hub: Some(Trouble::BluetoothCancelled) } => say::NO_HUB,
        Notice::NoServer { no_hub: Some(Trouble::HubFull) } => say::HUB_FULL,
        Notice::NoServer { no_hub: Some(_) } => say::BLUETOOTH_FAILED,
        Notice::Unreadable(CodeError::NotACode) => say::NOT_A_CODE,
        Notice::Unreadable(CodeError::CutShort) => say::CUT_SHORT,
        Notice::Unreadable(CodeError::Damaged) => say::DAMAGED,
        Notice::Unreadable(CodeError::OtherVersion) => say::OTHER_VERSION,
        Notice::WantedAnswer => say::WANTED_ANSWER,
        Notice::WantedOffer => say::WANTED_OFFER,
        Notice::StaleAnswer => say::STALE_ANSWER,
        Notice::StillConnecting => say::STILL_CONNECTING,
        Notice::NoConnection => say::NO_CONNECTION,
        Notice::StillWaiting => say::STILL_WAITING,
    }
}
