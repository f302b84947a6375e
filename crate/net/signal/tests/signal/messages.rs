use proptest::collection::vec;
use proptest::prelude::*;
use signal::{Door, FromServer, MAX_MESSAGE, MAX_PAYLOAD, Refusal, Seat, ToServer, Welcome};

/// Installed apps and flashed hubs outlive any one release of the server.
#[test]
fn version_one_keeps_its_bytes() {
    let requests = [
        (ToServer::enter(Door::Host { secret: [9; 32] }), [&[0, 1, 0][..], &[9; 32]].concat()),
        (
            ToServer::enter(Door::Join { code: 5.into(), token: [9; 16] }),
            [&[0, 1, 1, 5][..], &[9; 16]].concat(),
        ),
        (
            ToServer::enter(Door::Meet { secret: [9; 32], seat: Seat::Guest }),
            [&[0, 1, 2][..], &[9; 32], &[1]].concat(),
        ),
        (ToServer::Relay(vec![8, 9]), vec![1, 2, 8, 9]),
        (ToServer::Ping, vec![2]),
        (ToServer::Leave, vec![3]),
        (ToServer::Lock, vec![4]),
    ];
    for (message, bytes) in requests {
        assert_eq!(message.encode(), bytes);
        assert_eq!(ToServer::decode(&bytes), Ok(message));
    }
    let welcome = Welcome { code: Some(5.into()), invite_base: None, ice_servers: vec![] };
    let answers = [
        (FromServer::Refused(Refusal::Version { server: 7 }), vec![0, 0, 7]),
        (FromServer::Refused(Refusal::Malformed), vec![0, 10]),
        (FromServer::Relay(vec![8, 9]), vec![1, 2, 8, 9]),
        (FromServer::Pong, vec![2]),
        (FromServer::PeerLeft, vec![3]),
        (FromServer::PeerAway, vec![4]),
        (FromServer::PeerJoined, vec![5]),
        (FromServer::Seated(welcome), vec![6, 1, 5, 0, 0]),
    ];
    for (message, bytes) in answers {
        assert_eq!(message.encode(), bytes);
        assert_eq!(FromServer::decode(&bytes), Ok(message));
    }
}

#[test]
fn the_largest_payload_exactly_fills_a_message() {
    assert_eq!(ToServer::Relay(vec![0; MAX_PAYLOAD]).encode().len(), MAX_MESSAGE);
    let over = ToServer::Relay(vec![0; MAX_PAYLOAD + 1]).encode();
    assert_eq!(ToServer::decode(&over), Err(Refusal::TooLarge));
}

#[test]
fn trailing_bytes_and_lying_lengths_are_malformed() {
    for bytes in [&[][..], &[2, 0], &[1, 0xff, 0xff, 0xff, 0xff, 0x0f, 1]] {
        assert_eq!(ToServer::decode(bytes), Err(Refusal::Malformed));
    }
}

proptest! {
    #[test]
    fn whatever_decodes_survives_another_trip(bytes in vec(0..8u8, 0..8)) {
        if let Ok(message) = ToServer::decode(&bytes) {
            prop_assert_eq!(ToServer::decode(&message.encode()), Ok(message));
        }
        if let Ok(message) = FromServer::decode(&bytes) {
            prop_assert_eq!(FromServer::decode(&message.encode()), Ok(message));
        }
    }
}

/// Found by fuzzing.
#[test]
fn a_padded_tag_does_not_get_past_the_version_check() {
    let mut bytes = ToServer::enter(Door::Host { secret: [1; 32] }).encode();
    bytes.splice(..2, [0x80, 0, 0]);
    assert_eq!(ToServer::decode(&bytes), Err(Refusal::Malformed));
}
