//! What can go wrong between two phones, in words.

use crate::words::online as w;
use duel::{Failure, Fault};
use kit::link::Trouble;
use kit::{Platform, Text, fill};

pub fn trouble(trouble: Trouble) -> Text {
    match trouble {
        Trouble::NoServer => w::NO_SERVER,
        Trouble::ServerBusy => w::SERVER_BUSY,
        Trouble::Version => w::VERSION,
        Trouble::BadCode => w::BAD_CODE,
        Trouble::NoSuchRoom => w::NO_SUCH_ROOM,
        Trouble::Expired => w::EXPIRED,
        Trouble::RoomFull => w::ROOM_FULL,
        Trouble::Replaced => w::REPLACED,
        Trouble::NoWebRtc => w::NO_WEB_RTC,
        Trouble::NoBluetooth => w::NO_BLUETOOTH,
        Trouble::BluetoothCancelled => w::BLUETOOTH_CANCELLED,
        Trouble::BluetoothFailed => w::BLUETOOTH_FAILED,
        Trouble::HubFull => w::HUB_FULL,
    }
}

/// One line on what Bluetooth needs, or why it is not offered.
pub fn bluetooth(platform: &Platform) -> Text {
    match platform {
        Platform { bluetooth: true, .. } => w::HUB_NEEDED,
        Platform { secure: false, .. } => w::INSECURE,
        _ => w::NO_BLUETOOTH,
    }
}

pub fn failure(failure: Failure) -> Text {
    match failure {
        Failure::UpdateThisPhone => w::UPDATE_THIS,
        Failure::UpdateOtherPhone => w::UPDATE_OTHER,
        Failure::SeatTaken => w::SEAT_TAKEN,
        Failure::HostLeft => w::HOST_LEFT,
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
