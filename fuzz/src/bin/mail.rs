//! Requests about mail, applied one after another to a mailbox; answers; and stored mailboxes.
#![no_main]

use signal::mail::{self, Key, Mailbox, MemoryServer, Request, Stamp, TokenHash};

const HOST: [u8; 16] = [1; 16];
const GUEST: [u8; 16] = [2; 16];
const HOUR: u64 = 60 * 60 * 1000;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    if let Ok(request) = Request::decode(input) {
        assert_eq!(Request::decode(&request.encode()), Ok(request));
    }
    if let Some(answer) = mail::decode_answer(input) {
        assert_eq!(mail::decode_answer(&mail::encode_answer(&answer)), Some(answer));
    }
    let code = TokenHash::of(&HOST).code();
    let guest = Key::Guest { token: GUEST, host: TokenHash::of(&HOST) };
    if let Some(mailbox) = Mailbox::decode(input) {
        let post = mail::Post { letters: vec![vec![]], wake: true, ..mail::Post::default() };
        let sync = Request::Sync { key: guest, offer: vec![], post };
        let _ = Mailbox::apply(Some(&mailbox), &sync, 0, Stamp::default());
    }

    // A fuzzer cannot guess a hash, so it only chooses among requests that reach the mailbox.
    let (mut server, mut now, mut rest) = (MemoryServer::default(), 0, input);
    while let Ok(((kind, hours, post), more)) = postcard::take_from_bytes::<(u8, u8, _)>(rest) {
        (now, rest) = (now + u64::from(hours) * HOUR, more);
        let host = |guest| Key::Host { token: HOST, guest };
        let request = match kind % 6 {
            0 => Request::Sync { key: host(None), offer: vec![kind], post },
            1 => Request::Sync { key: host(Some(TokenHash::of(&GUEST))), offer: vec![], post },
            2 => Request::Sync { key: guest, offer: vec![], post },
            3 => Request::Accept { code, token: [kind / 6; 16], post },
            4 => Request::Withdraw { token: HOST },
            _ => Request::Look { code },
        };
        let answer = server.answer(&request, now);
        assert_eq!(mail::decode_answer(&mail::encode_answer(&answer)), Some(answer));
        let stored = server.mailboxes.clone();
        let _ = server.answer(&request, now);
        assert_eq!(server.mailboxes, stored, "a repeated request changed something");
        for mailbox in stored.values() {
            assert_eq!(Mailbox::decode(&mailbox.encode()).as_ref(), Some(mailbox));
        }
    }
});
