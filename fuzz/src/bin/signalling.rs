//! Messages to and from the server, the hub's frames, and room codes.
#![no_main]

use signal::bluetooth::{Reassembler, SeatInfo};
use signal::{FromServer, MAX_MESSAGE, RoomCode, ToServer};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(message) = ToServer::decode(input) {
        assert_eq!(ToServer::decode(&message.encode()), Ok(message));
    }
    if let Ok(message) = FromServer::decode(input) {
        assert_eq!(FromServer::decode(&message.encode()), Ok(message));
    }
    if let Ok(code) = String::from_utf8_lossy(input).parse::<RoomCode>() {
        assert_eq!(code.to_string().parse(), Ok(code));
    }
    SeatInfo::decode(input);
    let mut reassembler = Reassembler::default();
    for frame in input.split(|&byte| byte == 0xff) {
        assert!(reassembler.push(frame).is_none_or(|message| message.len() <= MAX_MESSAGE));
    }
});
