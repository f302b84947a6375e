//! The world's phones playing by mail, through the server's own logic.

use signal::mail::{Answer, Reply, Request, Time};
use towers::{Command, Settings};

use super::faults::play;
use super::world::*;
use crate::{Crest, Duel, DuelStage, Failure, Millis, Pace, Persona, Terms, Turn};

pub const HOUR: Millis = 3_600_000;
pub const DAY: Millis = 24 * HOUR;
/// The server's clock is far from the phones'.
const SERVER_AHEAD: Time = 20_000 * DAY;

pub fn persona(nickname: &str) -> Persona {
    Persona::new(nickname, Crest { rows: [24; 8], colour: 3 }).unwrap()
}

impl World {
    /// The host has left an invitation, and the guest is looking at it.
    pub fn invited(terms: impl Into<Terms>, pace: Pace, seed: u64) -> Self {
        let terms = terms.into();
        let mut world = Self::new(terms.settings, seed);
        world.disconnect();
        let entropy = world.entropy();
        world.phones[HOST].duel = Duel::invite(terms, pace, &persona("Host"), entropy);
        world.poll(HOST, usize::MAX);
        world.flush_mail(HOST);
        world.phones[GUEST].duel = world.look().unwrap();
        world
    }

    /// Both are planning the first round, and have never been in touch.
    pub fn apart(settings: Settings) -> Self {
        let mut world = Self::invited(settings, Pace::AnyTime, 1);
        world.duel(GUEST).accept();
        [GUEST, HOST, GUEST].into_iter().for_each(|side| world.open(side));
        world
    }

    /// Somebody opens the invitation's link.
    pub fn look(&mut self) -> Result<Duel, Failure> {
        let (code, _) = self.duel(HOST).mailbox().unwrap();
        let Ok(Reply::Invitation { offer, now, .. }) = self.ask(&Request::Look { code }) else {
            panic!("the server has no such invitation");
        };
        Duel::invited(code, &offer, now, self.entropy())
    }

    fn entropy(&mut self) -> [u8; 32] {
        std::array::from_fn(|_| self.below(256) as u8)
    }

    pub fn ask(&mut self, request: &Request) -> Answer {
        self.server.answer(request, SERVER_AHEAD + self.now)
    }

    /// Saves what a phone says to save, and gives its request.
    pub fn request(&mut self, side: usize) -> Option<Request> {
        self.poll(side, usize::MAX);
        let posting = self.duel(side).sync(Some(format!("push {side}")))?;
        self.phones[side].storage = Some(posting.save);
        Some(posting.request)
    }

    pub fn answer(&mut self, side: usize, answer: &Answer) {
        let now = self.now;
        _ = self.duel(side).receive_mail(answer, now);
        self.poll(side, usize::MAX);
    }

    pub fn sync(&mut self, side: usize) {
        if let Some(request) = self.request(side) {
            let answer = self.ask(&request);
            self.answer(side, &answer);
        }
    }

    /// Syncs for as long as the phone wants to.
    #[track_caller]
    pub fn flush_mail(&mut self, side: usize) {
        for _ in 0..10 {
            if !self.duel(side).wants_sync() {
                return;
            }
            self.sync(side);
        }
        panic!("it never stops syncing at {:?}", self.stages());
    }

    /// The game is opened afresh, and fetches its mail.
    pub fn open(&mut self, side: usize) {
        self.poll(side, usize::MAX);
        self.restart(side);
        self.sync(side);
        self.flush_mail(side);
    }

    pub fn send_army(&mut self, side: usize) {
        self.shop(side, 2);
        self.command(side, Command::Ready);
        self.flush_mail(side);
    }

    /// A player opens the game, and plays until it is not their move.
    pub fn visit(&mut self, side: usize) {
        self.open(side);
        while self.duel(side).turn() == Turn::Yours {
            play(self, side, 200);
            self.flush_mail(side);
        }
    }

    pub fn winners(&self) -> [Option<towers::Seat>; 2] {
        self.stages().map(|stage| match stage {
            DuelStage::Over(outcome) => outcome.winner,
            other => panic!("{other:?}"),
        })
    }
}
