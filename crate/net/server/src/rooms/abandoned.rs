//! The lobbies whose host is not connected, in the order in which they are evicted.

use std::collections::{BTreeMap, HashMap};

use signal::RoomCode;

use crate::client::ClientAddress;

/// Each lobby has a serial number, which rises with the time at which it was abandoned.
#[derive(Default)]
pub struct Abandoned {
    next_serial: u64,
    keys: HashMap<RoomCode, (ClientAddress, u64)>,
    by_age: BTreeMap<u64, RoomCode>,
    by_address: BTreeMap<(ClientAddress, u64), RoomCode>,
}

impl Abandoned {
    pub fn insert(&mut self, code: RoomCode, address: ClientAddress) {
        self.remove(code);
        let serial = self.next_serial;
        self.next_serial += 1;
        self.keys.insert(code, (address, serial));
        self.by_age.insert(serial, code);
        self.by_address.insert((address, serial), code);
    }

    pub fn remove(&mut self, code: RoomCode) {
        if let Some((address, serial)) = self.keys.remove(&code) {
            self.by_age.remove(&serial);
            self.by_address.remove(&(address, serial));
        }
    }

    pub fn oldest(&self) -> Option<RoomCode> {
        self.by_age.values().next().copied()
    }

    pub fn oldest_of(&self, address: ClientAddress) -> Option<RoomCode> {
        self.by_address.range((address, 0)..=(address, u64::MAX)).next().map(|(_, &code)| code)
    }
}
