//! Two phones, their storage, and a link between them that can be made to misbehave.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use signal::mail::MemoryServer;
use towers::{Cell, Command, Match, Phase, Race, Route, Settings, TowerKind};

use crate::{Circumstances, Duel, DuelStage, Millis, Notice, Output};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;
pub const BOTH: [usize; 2] = [HOST, GUEST];
pub const STEP: Millis = 100;

pub struct Phone {
    pub duel: Duel,
    pub storage: Option<String>,
    pub notices: Vec<Notice>,
    /// A frozen page runs nothing, and finds its messages waiting when it wakes.
    pub is_frozen: bool,
    /// Its date is the world's.
    pub circumstances: Circumstances,
}

/// Chances are in hundredths.
#[derive(Clone, Copy, Debug, Default)]
pub struct Network {
    pub loss: u32,
    pub duplication: u32,
    pub longest_delay: u32,
    /// A radio that sends frames of 20 bytes, one after another, taking this long for each.
    pub frame_time: Millis,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Faults {
    pub dropped: u64,
    pub duplicated: u64,
    pub delayed: u64,
    pub outages: u64,
    pub restarts: u64,
}

pub struct World {
    pub phones: [Phone; 2],
    pub now: Millis,
    pub network: Network,
    pub faults: Faults,
    pub server: MemoryServer,
    /// Every message handed to the link, by sender.
    pub sent: [Vec<Vec<u8>>; 2],
    pub is_connected: bool,
    settings: Settings,
    dice: Pcg32,
    /// Each message with its time of arrival, by receiver.
    in_flight: [Vec<(Millis, Vec<u8>)>; 2],
    radio_free_at: [Millis; 2],
}

impl World {
    /// A host and a guest whose link has just come up.
    pub fn new(settings: Settings, seed: u64) -> Self {
        let mut dice = Pcg32::seed_from_u64(seed);
        let phones = BOTH.map(|side| Phone {
            duel: fresh_duel(side, settings, &mut dice),
            storage: None,
            notices: Vec::new(),
            is_frozen: false,
            circumstances: Circumstances::default(),
        });
        let mut world = Self {
            phones,
            now: 0,
            network: Network::default(),
            faults: Faults::default(),
            server: MemoryServer::default(),
            sent: Default::default(),
            is_connected: false,
            settings,
            dice,
            in_flight: Default::default(),
            radio_free_at: [0; 2],
        };
        world.connect();
        world
    }

    /// Both are planning the first round.
    pub fn playing(settings: Settings) -> Self {
        let mut world = Self::new(settings, 1);
        world.start();
        world
    }

    /// Both have bought towers and an army, and the battle has begun.
    pub fn in_battle() -> Self {
        let mut world = Self::playing(rich());
        world.plan_both();
        world
    }

    pub fn start(&mut self) {
        self.until(|world| {
            world.duel(GUEST).accept();
            world.stages() == [DuelStage::Playing; 2]
        });
        self.settle_down();
    }

    pub fn duel(&mut self, side: usize) -> &mut Duel {
        &mut self.phones[side].duel
    }

    pub fn game(&self, side: usize) -> &Match {
        self.phones[side].duel.game().expect("a match has begun")
    }

    pub fn stages(&self) -> [DuelStage; 2] {
        self.phones.each_ref().map(|phone| phone.duel.stage())
    }

    /// The packets that a phone has sent, decrypted, each with its length on the link.
    pub fn packets(&self, side: usize) -> Vec<(usize, Vec<u8>)> {
        let mut duel = self.phones[side].duel.clone();
        let (seat, key) = (duel.seat(), duel.connection().key.expect("the phones have met"));
        let open = |bytes: &Vec<u8>| Some((bytes.len(), crate::wire::decrypt(bytes, &key, seat)?));
        self.sent[side].iter().filter_map(open).collect()
    }

    pub fn below(&mut self, limit: u32) -> u32 {
        self.dice.next_u32() % limit.max(1)
    }

    pub fn connect(&mut self) {
        self.is_connected = true;
        self.phones.iter_mut().for_each(|phone| phone.duel.connected(self.now));
    }

    pub fn disconnect(&mut self) {
        self.is_connected = false;
        self.in_flight = Default::default();
        self.phones.iter_mut().for_each(|phone| phone.duel.disconnected(self.now));
    }

    /// The page is killed, and comes back with only what is in its storage and no link.
    pub fn restart(&mut self, side: usize) {
        self.disconnect();
        self.faults.restarts += 1;
        self.phones[side].duel = match &self.phones[side].storage {
            Some(save) => Duel::restore(save).expect("a save opens"),
            None => fresh_duel(side, self.settings, &mut self.dice),
        };
    }

    /// Carries out at most `limit` of a phone's outputs, as if it then died.
    pub fn poll(&mut self, side: usize, limit: usize) {
        let phone = &mut self.phones[side];
        phone.duel.observe(Circumstances { date: self.now, ..phone.circumstances }, self.now);
        for output in self.phones[side].duel.poll(self.now).into_iter().take(limit) {
            match output {
                Output::Save(save) => self.phones[side].storage = Some(save),
                Output::Notice(notice) => self.phones[side].notices.push(notice),
                Output::Send(bytes) => self.send(side, bytes),
            }
        }
    }

    pub fn send(&mut self, from: usize, bytes: Vec<u8>) {
        let Network { loss, duplication, longest_delay, frame_time } = self.network;
        let frames = bytes.len().div_ceil(19) as Millis;
        self.radio_free_at[from] = self.radio_free_at[from].max(self.now) + frames * frame_time;
        let is_lost = self.below(100) < loss;
        let is_doubled = !is_lost && self.below(100) < duplication;
        self.faults.dropped += u64::from(is_lost);
        self.faults.duplicated += u64::from(is_doubled);
        for _ in 0..u32::from(self.is_connected && !is_lost) + u32::from(is_doubled) {
            let delay = Millis::from(self.below(longest_delay));
            self.faults.delayed += u64::from(delay > STEP);
            let arrival = self.radio_free_at[from] + delay;
            let queue = &mut self.in_flight[1 - from];
            let place = queue.partition_point(|(earlier, _)| *earlier <= arrival);
            queue.insert(place, (arrival, bytes.clone()));
        }
        self.sent[from].push(bytes);
    }

    pub fn deliver(&mut self, side: usize) {
        let due = self.in_flight[side].partition_point(|(arrival, _)| *arrival <= self.now);
        for (_, bytes) in self.in_flight[side].drain(..due) {
            self.phones[side].duel.receive(&bytes, self.now);
        }
    }

    pub fn step(&mut self) {
        self.now += STEP;
        for side in BOTH {
            if !self.phones[side].is_frozen {
                self.deliver(side);
                self.poll(side, usize::MAX);
            }
        }
    }

    pub fn wait(&mut self, time: Millis) {
        (0..time / STEP).for_each(|_| self.step());
    }

    /// Long enough for a working link to carry a few exchanges.
    pub fn settle_down(&mut self) {
        self.wait(1_000);
    }

    #[track_caller]
    pub fn until(&mut self, mut condition: impl FnMut(&mut Self) -> bool) {
        let deadline = self.now + 600_000;
        while !condition(self) {
            assert!(self.now < deadline, "stuck at {:?}", self.stages());
            self.step();
        }
    }

    #[track_caller]
    pub fn command(&mut self, side: usize, command: Command) {
        self.duel(side).command(command).expect("the rules allow it");
    }

    /// The command for a tower on the first cell that can take one.
    pub fn a_tower(&self, side: usize) -> Command {
        let seat = self.phones[side].duel.seat();
        let builds = Cell::all().map(|cell| Command::Build { kind: TowerKind::Arrow, cell });
        let mut legal = builds.filter(|build| self.game(side).check(seat, build).is_ok());
        legal.next().expect("there is room and money for a tower")
    }

    /// Buys a tower and some attackers, and does not yet send them.
    pub fn shop(&mut self, side: usize, attackers: u8) {
        self.command(side, self.a_tower(side));
        self.command(side, goblins(attackers));
    }

    pub fn plan_both(&mut self) {
        for (side, attackers) in [(HOST, 5), (GUEST, 3)] {
            self.shop(side, attackers);
            self.command(side, Command::Ready);
        }
        self.until(|world| BOTH.iter().all(|&side| world.game(side).phase() == Phase::Battle));
    }

    pub fn tick(&mut self, side: usize, ticks: u32) {
        (0..ticks).for_each(|_| _ = self.duel(side).tick(&mut Vec::new()));
    }

    /// Runs both of a phone's fields as far as they go.
    pub fn skip(&mut self, side: usize) {
        while self.duel(side).tick(&mut Vec::new()) {}
        while self.duel(side).tick_opponent(&mut Vec::new()) {}
    }

    /// Runs the battle until neither phone is in it.
    pub fn finish_battle(&mut self) {
        self.until(|world| {
            BOTH.into_iter().for_each(|side| world.skip(side));
            BOTH.iter().all(|&side| {
                world.stages()[side] != DuelStage::Playing
                    || world.game(side).phase() != Phase::Battle
            })
        });
        self.settle_down();
    }

    #[track_caller]
    pub fn assert_agreement(&self) {
        let [host, guest] = self.stages();
        assert!(matches!(host, DuelStage::Playing | DuelStage::Over(_)), "{host:?}");
        assert_eq!(host, guest);
        assert_eq!(self.game(HOST).record(), self.game(GUEST).record());
        assert_eq!(self.game(HOST).hash(), self.game(GUEST).hash());
    }
}

fn fresh_duel(side: usize, settings: Settings, dice: &mut Pcg32) -> Duel {
    let mut entropy = [0; 32];
    dice.fill_bytes(&mut entropy);
    if side == HOST { Duel::host(settings, entropy) } else { Duel::guest(entropy) }
}

/// Settings under which neither money nor the spend balance gets in a test's way.
pub fn rich() -> Settings {
    Settings { money: 50_000, spend_balance: 100, ..Settings::default() }
}

pub fn goblins(count: u8) -> Command {
    Command::Buy { race: Race::Goblin, count, route: Route::ALL[0] }
}
