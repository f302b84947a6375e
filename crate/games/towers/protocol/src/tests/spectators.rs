//! The world's two phones publishing their match, and a third following it.

use proptest::prelude::*;
use signal::Code;
use signal::watch::{self, MemoryServer, Pass, Reply, Request, Update};
use towers::{Command, Conceder, Concession, Phase, Seat, Settings};

use super::faults::play;
use super::post::persona;
use super::world::*;
use crate::{CLAIM_AFTER, DuelStage, FeedStatus, Publisher, Report, Room, Spectator, Visibility};

struct Stage {
    world: World,
    server: MemoryServer,
    publishers: [Publisher; 2],
    spectator: Spectator,
    /// Every answer that the spectator has had.
    answers: Vec<Vec<u8>>,
    /// Every log that a phone has sent.
    logs: Vec<Vec<u8>>,
    requests: Vec<Vec<u8>>,
}

impl Stage {
    fn live(settings: Settings, seed: u64) -> Self {
        let mut world = World::new(settings, seed);
        let Code::Room(code) = (Pass::RoomHost { secret: [5; 32], guest: None }).code() else {
            unreachable!()
        };
        world.duel(HOST).set_room(Some(Room::Hosted([5; 32])));
        world.duel(GUEST).set_room(Some(Room::Joined(code)));
        world.start();
        Self::new(world)
    }

    fn new(world: World) -> Self {
        let publishers = BOTH.map(|side| {
            Publisher::new(&world.phones[side].duel, || persona(["Aino", "Eero"][side]), 0).unwrap()
        });
        let spectator = Spectator::new(publishers[HOST].code(), [0; 8]);
        let (server, answers, logs, requests) = Default::default();
        let mut stage = Self { world, server, publishers, spectator, answers, logs, requests };
        stage.settle();
        stage
    }

    fn publish(&mut self, side: usize) {
        let (publisher, now) = (&mut self.publishers[side], self.world.now);
        publisher.follow(&self.world.phones[side].duel, now);
        while let Some(request) = publisher.request(now) {
            let Request::Publish { account, .. } = &request else { unreachable!() };
            self.logs.push(account.log.clone());
            self.requests.push(request.encode());
            publisher.receive(Some(self.server.answer(request, now)), now);
        }
    }

    fn update(&mut self) -> Option<Update> {
        let answer = self.server.answer(self.spectator.request(), self.world.now);
        self.answers.push(watch::encode_answer(&answer));
        if let Ok(Reply::Update(update)) = answer { Some(update) } else { None }
    }

    fn watch(&mut self) {
        self.update().into_iter().for_each(|update| self.spectator.receive(update));
    }

    fn step(&mut self) {
        self.world.step();
        BOTH.into_iter().for_each(|side| self.publish(side));
        self.watch();
    }

    /// Long enough for each phone to poll twice.
    fn settle(&mut self) {
        (0..90).for_each(|_| self.step());
    }

    #[track_caller]
    fn assert_same_result(&self) {
        let DuelStage::Over(outcome) = self.world.stages()[HOST] else { panic!("not over") };
        assert_eq!(self.spectator.status(), FeedStatus::Over(outcome));
        assert_eq!(self.spectator.game().unwrap().hash(), self.world.game(HOST).hash());
        assert_eq!(self.spectator.game().unwrap().record(), self.world.game(GUEST).record());
    }
}

/// Plays up to the second round's battle, and a moment into it, with armies of these sizes.
fn bytes_before_the_second_battle(is_apart: bool, armies: [u8; 2]) -> (Stage, Vec<Vec<u8>>) {
    let mut stage =
        if is_apart { Stage::new(World::apart(rich())) } else { Stage::live(rich(), 1) };
    let exchange = |stage: &mut Stage| {
        if is_apart {
            [HOST, GUEST, HOST].into_iter().for_each(|side| stage.world.open(side));
        }
        stage.settle();
    };
    for (round, armies) in [(1, [2, 2]), (2, armies)] {
        for side in BOTH {
            (0..armies[side]).for_each(|_| stage.world.shop(side, armies[side]));
            stage.settle();
            stage.world.command(side, Command::Ready);
            exchange(&mut stage);
        }
        for side in [HOST, GUEST, HOST].into_iter().filter(|_| round == 1) {
            stage.world.skip(side);
            exchange(&mut stage);
        }
    }
    assert_eq!(BOTH.map(|side| stage.world.game(side).phase()), [Phase::Battle; 2]);
    // One player has fought the whole battle, and the other has yet to look at it.
    stage.world.skip(GUEST);
    exchange(&mut stage);
    let bytes = [stage.answers.clone(), stage.logs.clone()].concat();
    (stage, bytes)
}

#[test]
fn all_the_bytes_that_a_spectator_gets_before_a_battle_are_the_same_whatever_the_plans() {
    for is_apart in [false, true] {
        let after_the_battle = [[1, 1], [7, 1], [2, 9]].map(|armies| {
            let (mut stage, before) = bytes_before_the_second_battle(is_apart, armies);
            assert_eq!(before, bytes_before_the_second_battle(is_apart, [3, 4]).1);
            assert_eq!(stage.spectator.game().unwrap().history().len(), 1);
            stage.world.connect();
            stage.world.finish_battle();
            stage.settle();
            assert_eq!(stage.spectator.game().unwrap().history().len(), 2);
            stage.answers
        });
        assert_ne!(after_the_battle[0], after_the_battle[1]);
    }
}

#[test]
fn a_spectator_is_never_ahead_of_either_phone_on_either_field() {
    let mut stage = Stage::live(rich(), 1);
    stage.world.plan_both();
    stage.world.tick(HOST, 200);
    stage.world.tick(GUEST, 130);
    stage.settle();
    while stage.world.duel(HOST).tick_opponent(&mut Vec::new()) {}
    (0..70).for_each(|_| _ = stage.world.duel(GUEST).tick_opponent(&mut Vec::new()));
    stage.settle();
    let game = stage.spectator.game().unwrap();
    assert_eq!(Seat::ALL.map(|seat| game.field(seat).tick()), [60, 60]);
}

proptest! {
    #![proptest_config(super::seeded(12))]

    #[test]
    fn a_spectator_ends_with_the_players_state_whenever_the_match_stops_or_the_server_restarts(
        seed: u64,
        resignations in [prop::option::of(0..120u32), prop::option::of(0..120u32)],
        restart in 0..120u32,
    ) {
        let mut stage = Stage::live(Settings { round_limit: 4, ..Settings::default() }, seed);
        stage.world.network.longest_delay = 600;
        for step in 0.. {
            for side in BOTH {
                play(&mut stage.world, side, [37, 61][side]);
                if resignations[side] == Some(step) {
                    stage.world.duel(side).resign();
                }
            }
            if step == restart {
                stage.server.feeds.clear();
            }
            stage.step();
            prop_assert!(!matches!(stage.spectator.status(), FeedStatus::Damaged | FeedStatus::Disputed));
            if !stage.world.stages().contains(&DuelStage::Playing) {
                break;
            }
        }
        stage.settle();
        stage.assert_same_result();
    }
}

#[test]
fn a_rematch_follows_the_result() {
    let mut stage = Stage::live(rich(), 1);
    stage.world.duel(HOST).resign();
    stage.settle();
    stage.assert_same_result();
    BOTH.into_iter().for_each(|side| stage.world.duel(side).rematch());
    stage.settle();
    assert_eq!(stage.spectator.status(), FeedStatus::Running);
    assert_eq!(stage.spectator.game().unwrap().setup(), stage.world.game(HOST).setup());
    assert_eq!(stage.spectator.persona(Seat::Second).unwrap().nickname(), "Eero");
}

#[test]
fn crossed_resignations_are_no_result_until_the_phones_agree_on_the_draw() {
    let mut stage = Stage::live(rich(), 1);
    stage.world.disconnect();
    BOTH.into_iter().for_each(|side| stage.world.duel(side).resign());
    stage.settle();
    assert_eq!(stage.spectator.status(), FeedStatus::Disputed);
    stage.world.connect();
    stage.settle();
    stage.assert_same_result();
    assert_eq!(stage.world.winners(), [None; 2]);
}

#[test]
fn a_claim_is_only_one_phones_word_until_the_other_is_back() {
    let mut stage = Stage::live(rich(), 1);
    stage.world.disconnect();
    stage.world.wait(CLAIM_AFTER + 10_000);
    stage.world.duel(HOST).claim();
    stage.settle();
    let report = Report::Conceded(Conceder::Second, Concession::Forfeited);
    assert_eq!(stage.spectator.status(), FeedStatus::Reported(Seat::First, report));
    assert_eq!(stage.spectator.game().unwrap().outcome(), None);
    stage.world.connect();
    stage.settle();
    stage.assert_same_result();
}

#[test]
fn a_desync_is_reported_and_gives_no_result() {
    let mut stage = Stage::live(rich(), 1);
    stage.world.plan_both();
    let tower = stage.world.a_tower(HOST);
    stage.world.duel(HOST).game_mut().apply(Seat::First, tower).unwrap();
    stage.world.finish_battle();
    stage.settle();
    assert_eq!(stage.spectator.status(), FeedStatus::Reported(Seat::First, Report::Stopped));
}

#[test]
fn switching_off_is_saved_keeps_both_logs_from_the_server_and_can_be_undone() {
    let mut stage = Stage::live(rich(), 1);
    assert_eq!(stage.publishers[HOST].visibility(), Visibility::Open(1));
    stage.world.duel(GUEST).allow_spectators(false);
    stage.settle();
    assert_eq!(stage.publishers[HOST].visibility(), Visibility::Refused);
    assert_eq!(stage.spectator.status(), FeedStatus::Closed);
    assert!(stage.spectator.game().is_none());

    stage.world.restart(GUEST);
    stage.world.connect();
    stage.server.feeds.clear();
    stage.logs.clear();
    stage.world.plan_both();
    stage.world.finish_battle();
    stage.settle();
    assert!(!stage.logs.is_empty() && stage.logs.iter().all(Vec::is_empty));

    stage.world.duel(GUEST).allow_spectators(true);
    stage.settle();
    assert_eq!(stage.spectator.game().unwrap().hash(), stage.world.game(HOST).hash());
}

#[test]
fn a_log_with_any_byte_changed_gives_no_other_result() {
    let mut stage = Stage::live(rich(), 1);
    stage.world.plan_both();
    stage.world.finish_battle();
    stage.world.duel(GUEST).resign();
    stage.settle();
    let (truth, code) = (stage.spectator.status(), stage.publishers[HOST].code());
    stage.spectator = Spectator::new(code, [0; 8]);
    let (update, mut refused) = (stage.update().unwrap(), 0);
    for (place, flip) in (0..update.log.len()).flat_map(|place| [(place, 1), (place, 0x80)]) {
        let (mut spectator, mut update) = (Spectator::new(code, [0; 8]), update.clone());
        update.log[place] ^= flip;
        spectator.receive(update);
        match (spectator.status(), truth) {
            (FeedStatus::Over(shown), FeedStatus::Over(truth)) => assert_eq!(shown, truth),
            _ => refused += 1,
        }
    }
    assert!(refused > update.log.len());
}

#[test]
fn no_name_reaches_the_server_before_it_has_said_that_both_allow_spectators() {
    for allows in [true, false] {
        let mut world = World::apart(rich());
        world.duel(GUEST).allow_spectators(allows);
        let requests = Stage::new(world).requests;
        let is_named = |bytes: &Vec<u8>| bytes.windows(4).any(|it| it == b"Aino");
        assert!(!is_named(&requests[0]));
        assert_eq!(requests.iter().any(is_named), allows);
    }
}
