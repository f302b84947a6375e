//! The fuzzer is the server and the other phone of a duel that is played by mail, and both players.
#![no_main]

use signal::mail::{Letter, MemoryServer, Reply, Request, Sealed, decode_answer};
use towers::Settings;
use towers_protocol::{Crest, Duel, Pace, Persona, Summary};

/// A letter that adds a message to the stream, as an honest phone would write it.
fn letter(number: u32, base: u8, message: &[u8]) -> Vec<u8> {
    let data = [&(message.len() as u16).to_le_bytes(), message].concat();
    let contents =
        postcard::to_allocvec(&(number, 0u8, 0u64, u64::from(base), 0u16, data)).unwrap();
    postcard::to_allocvec(&([0u8, 2], None::<u8>, contents)).unwrap()
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let settings = Settings { spend_balance: 100, round_limit: 2, ..Settings::default() };
    let persona = Persona::new("Host", Crest::default()).unwrap();
    let (mut server, mut now) = (MemoryServer::default(), 0);
    let mut host = Duel::invite(settings, Pace::AnyTime, &persona, [1; 32]);
    let request = host.sync(None).unwrap().request;
    server.answer(&request, now).unwrap();
    let Request::Sync { key, offer, .. } = request else { panic!("no offer") };
    _ = Duel::invited(key.code(), input, now, [2; 32]);
    let mut duels = [host, Duel::invited(key.code(), &offer, now, [2; 32]).unwrap()];
    duels[1].accept();

    let mut input = input;
    while let Some((&[kind, number], rest)) = input.split_first_chunk() {
        let (duel, kind) = (&mut duels[usize::from(kind % 2)], kind / 2 % 12);
        let bytes;
        (bytes, input) = rest.split_at(if kind < 4 { rest.len().min(number.into()) } else { 0 });
        match kind {
            0..6 => {
                let Some(posting) = duel.sync(None) else { continue };
                let mut answer = server.answer(&posting.request, now);
                if let (Ok(Reply::Mail(mail)), Some((&first, rest))) =
                    (&mut answer, bytes.split_first())
                {
                    let number = mail.theirs.sent;
                    let forged = |body| Letter { number, after: first.into(), arrived: now, body };
                    match kind {
                        0 => mail.letters.push(forged(rest.into())),
                        1 => mail.letters.push(forged(letter(number, first, rest))),
                        2 => mail.sealed.push(Sealed { slot: first.into(), body: rest.into() }),
                        _ => answer = decode_answer(bytes).unwrap_or(answer),
                    }
                }
                _ = duel.receive_mail(&answer, now);
            }
            6..9 => fuzz::act(duel, number),
            9 => duel.introduce(&persona, &[number; 32]),
            10 => now += u64::from(number) * 3_600_000,
            _ => server.mailboxes.clear(),
        }
        duel.poll(now);
    }
    // Whatever came, what each phone saves must open again.
    for duel in duels {
        let save = duel.save();
        assert_eq!(Summary::read(&save).unwrap(), duel.summary());
        assert_eq!(Duel::restore(&save).unwrap().turn(), duel.turn());
    }
});
