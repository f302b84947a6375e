//! The names of rooms. They follow from the players' secrets, so a server need store none.

use serde::{Deserialize, Serialize};

use crate::queue::{Pass, hash_key};
use crate::{RoomCode, Secret, hash};

/// A hash of the room's secret, which is thus neither kept nor sent to other servers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct RoomId(pub u128);

impl RoomId {
    pub fn of_lobby(secret: &Secret) -> Self {
        Self::derive(b"lobby", secret)
    }

    pub fn of_match(secret: &Secret) -> Self {
        Self::derive(b"match", secret)
    }

    pub fn of_strangers(pass: &Pass) -> Self {
        let mut hashes = [hash_key(&pass.key), pass.peer];
        hashes.rotate_left(pass.seat as usize);
        Self::derive(b"strangers", hashes.as_flattened())
    }

    pub fn code(self) -> RoomCode {
        RoomCode::from(self.0 as u32)
    }

    fn derive(purpose: &[u8], secret: &[u8]) -> Self {
        Self(u128::from_be_bytes(hash(purpose, secret)))
    }
}
