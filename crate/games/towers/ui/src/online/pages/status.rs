//! How pairing is going and what can go wrong between two phones, in words.

use super::connecting::draw_parade;
use crate::words::{apart, menus, online as w};
use kit::palette::{CREAM, RED, WHITE};
use kit::transport::Trouble;
use kit::{Frame, Platform, Rect, Style, Text, fill, widgets};
use towers_art::ATTACKER_PX;
use towers_protocol::{Failure, Fault, Notice};

/// The latest news of pairing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    /// There is none, so the page shows its usual line.
    Idle,
    /// The guest has given a code, and waits for the host.
    Connecting,
    /// The guest has given an invitation's code, and waits for the server.
    Looking,
    /// The host's guest is reading the invitation.
    Inviting,
    SeatedAtHub,
    /// The guest has pasted a link whose end is missing.
    CutLink,
    /// The guest has pasted more than one invitation.
    SeveralLinks,
    /// The code is of a match that this phone has finished.
    Played,
    /// The server does not answer about the invitation.
    NoAnswer,
    /// The code is an invitation's, and this server keeps none.
    NoMail,
    /// The invitation cannot be read.
    BadOffer,
    Trouble(Trouble),
    Notice(Notice),
}

impl Status {
    pub fn text(self) -> Option<Text> {
        Some(match self {
            Self::Idle | Self::Notice(Notice::Emote(_)) => return None,
            Self::Connecting => w::CONNECTING,
            Self::Looking => apart::LOOKING,
            Self::Played => apart::PLAYED,
            Self::NoAnswer => apart::NO_ANSWER,
            Self::NoMail => apart::NO_MAIL,
            Self::BadOffer => apart::BAD_OFFER,
            Self::Inviting => w::INVITING,
            Self::SeatedAtHub => w::SEATED,
            Self::CutLink => menus::LINK_CUT,
            Self::SeveralLinks => menus::LINK_SEVERAL,
            Self::Trouble(it) => trouble(it),
            Self::Notice(Notice::Declined) => w::DECLINED,
            Self::Notice(Notice::UpdateThisPhone) => w::UPDATE_THIS,
            Self::Notice(Notice::UpdateOtherPhone) => w::UPDATE_OTHER,
            Self::Notice(Notice::BothHosting) => w::BOTH_HOSTING,
            Self::Notice(Notice::BothJoining) => w::BOTH_JOINING,
            Self::Notice(Notice::Stranger) => w::STRANGER,
            Self::Notice(Notice::Unreadable) => w::UNREADABLE,
        })
    }

    pub fn is_under_way(self) -> bool {
        matches!(self, Self::Connecting | Self::Looking)
    }

    /// A trouble that is tried again without the player.
    pub fn is_retried(self) -> bool {
        use Trouble::*;
        matches!(
            self,
            Self::Trouble(NoServer | ServerBusy | TooManyGuesses | HostAway | NotLoaded)
                | Self::NoAnswer
        )
    }
}

/// `usual` is the page's line when there is no news.
pub fn draw(frame: &mut Frame, area: Rect, status: Status, usual: Text) {
    let inside = widgets::window(frame, area).inset(-1, -1);
    let is_well = matches!(
        status,
        Status::Idle | Status::Connecting | Status::Inviting | Status::SeatedAtHub
    );
    let status = &status.text().unwrap_or(usual);
    if !is_well {
        frame.outline(area.inset(1, 1), RED);
    }
    let style = Style::new(if is_well { CREAM } else { WHITE }).centred();
    let spare = (inside.h - frame.paragraph_height(inside.w, status, style)).max(0);
    let mut top = spare / 2;
    if is_well && spare > ATTACKER_PX + 4 {
        draw_parade(frame, inside.moved(0, top - ATTACKER_PX / 2 - 3));
        top += ATTACKER_PX / 2;
    }
    frame.paragraph(inside.row(top, inside.h - top), status, style);
    frame.announce(status);
}

fn trouble(trouble: Trouble) -> Text {
    match trouble {
        Trouble::NoServer => w::NO_SERVER,
        Trouble::ServerBusy => w::SERVER_BUSY,
        Trouble::TooManyGuesses => w::TOO_MANY_GUESSES,
        Trouble::HostAway => w::HOST_AWAY,
        Trouble::NotLoaded => w::NOT_LOADED,
        Trouble::Version => w::VERSION,
        Trouble::BadCode => w::BAD_CODE,
        Trouble::NoSuchRoom => w::NO_SUCH_ROOM,
        Trouble::Expired => w::EXPIRED,
        Trouble::RoomFull => w::ROOM_FULL,
        Trouble::Replaced => w::REPLACED,
        Trouble::NoWebRtc => w::NO_WEB_RTC,
        Trouble::NoBluetooth => w::NO_RADIO,
        Trouble::BluetoothCancelled => w::BLUETOOTH_CANCELLED,
        Trouble::BluetoothFailed => w::BLUETOOTH_FAILED,
        Trouble::HubFull => w::HUB_FULL,
        Trouble::BluetoothSilent => w::BLUETOOTH_SILENT,
    }
}

/// One line on what Bluetooth needs. Why it is not offered is said only to a player who has no
/// server, and so might go looking for it.
pub fn bluetooth_note(platform: &Platform, lacks_server: bool, status: Status) -> Text {
    match platform {
        Platform { bluetooth: true, .. } => w::HUB_NEEDED,
        _ if !lacks_server && status != Status::Trouble(Trouble::NoWebRtc) => Text::EMPTY,
        Platform { secure: false, .. } => w::INSECURE,
        _ => w::NO_BLUETOOTH,
    }
}

pub fn failure(failure: Failure) -> Text {
    match failure {
        Failure::UpdateThisPhone => w::UPDATE_THIS,
        Failure::UpdateOtherPhone => w::UPDATE_OTHER,
        Failure::SeatTaken => apart::TAKEN,
        Failure::HostLeft => w::HOST_LEFT,
        Failure::Expired => w::EXPIRED,
        Failure::StaleSave => w::STALE_SAVE,
        Failure::Caught(fault) => blame(w::CAUGHT, fault),
        Failure::Accused(fault) => blame(w::ACCUSED, fault),
    }
}

fn blame(sentence: Text, fault: Fault) -> Text {
    let deed = match fault {
        Fault::DifferentState => return w::DIFFERENT_STATE,
        Fault::Garbled => w::GARBLED,
        Fault::Oversized => w::OVERSIZED,
        Fault::OutOfTurn => w::OUT_OF_TURN,
        Fault::Illegal => w::ILLEGAL,
        Fault::BrokenCommitment => w::BROKEN_COMMITMENT,
        Fault::FalseClaim => w::FALSE_CLAIM,
    };
    fill!(sentence, deed)
}
