//! Requests and answers about spectators, two seats' accounts in a feed, and a spectator's log.
#![no_main]

use signal::Code;
use signal::mail::TokenHash;
use signal::watch::{self, Account, MemoryServer, Pass, Reply, Request, Seen, Update};
use towers::{Match, Mode, Settings, Setup};
use towers_protocol::{FeedStatus, Spectator};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(request) = Request::decode(input) {
        assert_eq!(Request::decode(&request.encode()), Ok(request));
    }
    let host = Pass::RoomHost { secret: [1; 32], guest: Some(TokenHash::of(&[2; 16])) };
    let Code::Room(room) = host.code() else { unreachable!() };
    if let Some(Ok(Reply::Update(update))) = watch::decode_answer(input) {
        follow(&mut Spectator::new(host.code(), [0; 8]), update);
    }

    // The input as a log, behind a setup that a fuzzer would be slow to find.
    let setup = Setup::new(Settings::default(), Mode::Duel, 1);
    let mut log = Vec::new();
    watch::push_entry(&mut log, &[&[0, 2][..], &codec::encode(&setup)].concat());
    let mut spectator = Spectator::new(host.code(), [0; 8]);
    let update = |from, log| Update { header: Default::default(), stamp: [0; 8], from, log };
    spectator.receive(update(0, log.clone()));
    assert!(spectator.game().is_some(), "the setup is of another protocol version");
    follow(&mut spectator, update(log.len() as u32, input.to_vec()));

    let (mut server, mut rest) = (MemoryServer::default(), input);
    let mut spectator = Spectator::new(host.code(), [0; 8]);
    while let Ok(((is_host, account), more)) = postcard::take_from_bytes::<(bool, Account)>(rest) {
        rest = more;
        let pass = if is_host { host } else { Pass::RoomGuest { code: room, token: [2; 16] } };
        let _ = server.answer(Request::Publish { pass, account }, 0);
        if let Ok(Reply::Update(update)) = server.answer(spectator.request(), 0) {
            follow(&mut spectator, update);
        }
        for feed in server.feeds.values() {
            assert!(feed.since(Seen::default(), 0).log.len() <= watch::MAX_LOG_BYTES);
        }
    }
});

/// What a spectator shows is a match that the rules allow.
fn follow(spectator: &mut Spectator, update: Update) {
    spectator.receive(update);
    if let Some(game) = spectator.game() {
        assert_eq!(Match::replay(&game.record()).expect("it replays").hash(), game.hash());
    }
    if let FeedStatus::Over(outcome) = spectator.status() {
        assert_eq!(spectator.game().and_then(Match::outcome), Some(outcome));
    }
}
