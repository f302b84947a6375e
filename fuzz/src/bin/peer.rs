//! The fuzzer is the other phone, the link and the player.
#![no_main]

use signal::Seat;
use signal::queue::Pass;
use towers::Settings;
use towers_protocol::{Circumstances, Draw, Duel, Output, Terms};

const PACKET_MARK: [u8; 1] = [0];
/// A public key that is not of low order.
const KEY: [u8; 32] = [9; 32];
const JOIN: u8 = 1;
const SEED: u8 = 2;

struct Peer {
    victim: Duel,
    now: u64,
    written: u64,
    packets_heard: u32,
}

impl Peer {
    fn send(&mut self, bytes: &[u8]) {
        self.victim.receive(bytes, self.now);
    }

    /// Puts a message into the stream as an honest phone would.
    fn say(&mut self, message: &[u8]) {
        for data in [&(message.len() as u16).to_le_bytes(), message].concat().chunks(200) {
            let packet = (false, 1u32, self.packets_heard, 0u8, 0u64, self.written, 0u16, data);
            self.written += data.len() as u64;
            self.send(&[&PACKET_MARK, &postcard::to_allocvec(&packet).unwrap()[..]].concat());
        }
    }

    fn listen(&mut self) {
        self.victim.observe(Circumstances { date: self.now, ..Default::default() }, self.now);
        for output in self.victim.poll(self.now) {
            if let Output::Send(bytes) = output {
                assert!(bytes.len() <= 256);
                self.packets_heard += u32::from(!bytes.starts_with(b"STB"));
            }
        }
    }

    /// Goes through as many steps of an honest opening as asked.
    fn open(&mut self, is_guest: bool, settings: Settings, steps: u8) {
        let rules = towers::RULES_VERSION;
        let hello = |rest: &[u8]| [b"STB\0\x02", &rules.to_be_bytes()[..], rest].concat();
        let with_zeros = |tag: u8, zeros: usize| [vec![tag], vec![0; zeros]].concat();
        for step in 0..steps {
            match (step, is_guest) {
                (0, true) => self.send(&hello(&[&[0][..], &KEY].concat())),
                (0, false) => {
                    let outputs = self.victim.poll(self.now);
                    let Some(Output::Send(knock)) = outputs.first() else { panic!("no knock") };
                    self.send(&hello(&[&[1], &knock[8..], &[0; 5], &KEY].concat()));
                }
                (1, false) => {
                    self.say(&postcard::to_allocvec(&(0u8, Terms::from(settings))).unwrap());
                }
                (2, _) => self.say(&with_zeros(JOIN, 32)),
                (3, _) => self.victim.accept(),
                (4, _) => {
                    self.say(&with_zeros(SEED, 32));
                    assert!(self.victim.game().is_some(), "the opening is out of date");
                }
                _ => {}
            }
            self.listen();
        }
    }
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&[role, opening], mut input)) = input.split_first_chunk() else { return };
    let (is_guest, is_stranger) = (role & 1 == 0, role & 2 != 0);
    let short = Settings { spend_balance: 100, round_limit: 2, ..Settings::default() };
    let settings = if is_stranger { Draw(0).settings() } else { short };
    let seat = if is_guest { Seat::Host } else { Seat::Guest };
    let victim = match seat {
        _ if is_stranger => Duel::quick(Pass { key: KEY, peer: KEY, seat }, Draw(0), [1; 32]),
        Seat::Host => Duel::host(settings, [1; 32]),
        Seat::Guest => Duel::guest([1; 32]),
    };
    let mut peer = Peer { victim, now: 0, written: 0, packets_heard: 0 };
    peer.victim.connected(0);
    peer.open(is_guest, settings, opening % 8);

    while let Some((&[kind, number], rest)) = input.split_first_chunk() {
        let length = if kind % 8 < 4 { rest.len().min(number.into()) } else { 0 };
        let bytes;
        (bytes, input) = rest.split_at(length);
        match kind % 8 {
            0 => peer.send(bytes),
            1 => peer.send(&[&PACKET_MARK, bytes].concat()),
            2 | 3 => peer.say(bytes),
            4 | 5 => fuzz::act(&mut peer.victim, number),
            6 if number % 2 == 0 => peer.now += u64::from(number) * 500,
            // Awake, so that a stranger's clock runs.
            6 => (0..number / 4).for_each(|_| {
                peer.now += 3000;
                peer.listen();
            }),
            _ if number % 2 == 0 => peer.victim.disconnected(peer.now),
            _ => peer.victim.connected(peer.now),
        }
        peer.listen();
    }
    // Whatever the peer did, what this phone saves must open again.
    let restored = Duel::restore(&peer.victim.save()).unwrap();
    assert_eq!(restored.desync(), peer.victim.desync());
    assert_eq!(restored.game().map(|game| game.hash()), peer.victim.game().map(|game| game.hash()));
});
