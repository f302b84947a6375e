//! Whole matches by mail and live by turns, while players stay away for days, requests and answers
//! are lost or repeated, the server forgets, and endings cross.

use std::collections::BTreeMap;

use signal::InviteCode;
use signal::mail::{Answer, Mailbox, Request};
use towers::replay::{Against, Replay};
use towers::{Concession, Ending, MapKind, Seat, Settings};

use super::faults::play;
use super::post::*;
use super::world::*;
use crate::{DuelStage, Millis, Pace, Turn};

/// No match takes this many visits unless it is stuck.
const PATIENCE: u32 = 2_000;

/// How often each thing happened.
type Counts = BTreeMap<&'static str, u64>;

struct Simulation<'a> {
    world: World,
    counts: &'a mut Counts,
    backup: BTreeMap<InviteCode, Mailbox>,
    /// Each phone's last request and answer, which may come again.
    echoes: [Option<(Request, Answer)>; 2],
}

impl Simulation<'_> {
    /// Happens in so many cases of a hundred.
    fn chance(&mut self, percent: u32, name: &'static str) -> bool {
        let happens = self.world.below(100) < percent;
        *self.counts.entry(name).or_default() += u64::from(happens);
        happens
    }

    fn count(&mut self, name: &'static str) {
        *self.counts.entry(name).or_default() += 1;
    }

    /// A phone forgets a duel that has ended and that it owes nothing, and is never heard again.
    fn is_finished(&self, side: usize) -> bool {
        let duel = &self.world.phones[side].duel;
        matches!(duel.stage(), DuelStage::Over(_)) && !duel.owes_result() && !duel.wants_sync()
    }

    fn sync(&mut self, side: usize) {
        let Some(request) = self.world.request(side) else { return };
        if self.chance(10, "requests lost") {
            return;
        }
        let answer = self.world.ask(&request);
        if !self.chance(10, "answers lost") {
            self.world.answer(side, &answer);
        }
        if let Some((request, answer)) = self.echoes[side].replace((request, answer)) {
            if self.chance(5, "requests repeated") {
                _ = self.world.ask(&request);
            }
            if self.chance(5, "answers repeated") {
                self.world.answer(side, &answer);
            }
        }
    }

    fn act(&mut self, side: usize) {
        self.world.duel(side).introduce(&persona("Player"), &[side as u8; 32]);
        play(&mut self.world, side, 400);
        if self.world.duel(side).can_claim() && self.world.below(4) == 0 {
            self.world.duel(side).claim();
        }
        if self.world.duel(side).wants_sync() {
            self.sync(side);
        }
    }

    fn visit(&mut self, side: usize) {
        self.count("visits");
        self.world.restart(side);
        self.sync(side);
        let steps = if self.chance(15, "visits cut short") { self.world.below(6) } else { 500 };
        for _ in 0..steps {
            self.act(side);
            let duel = self.world.duel(side);
            if duel.turn() != Turn::Yours && !duel.wants_sync() {
                return;
            }
            // A guest may find the invitation lost until its host has been back.
            if duel.game().is_none() && self.world.below(4) == 0 {
                return;
            }
        }
    }

    fn meet(&mut self) {
        self.world.connect();
        for _ in 0..self.world.below(100) {
            for side in BOTH {
                self.act(side);
                if self.world.below(50) == 0 {
                    self.sync(side);
                }
            }
            self.world.step();
        }
        self.world.disconnect();
    }

    fn trouble_the_server(&mut self) {
        if self.chance(3, "mailboxes wiped") {
            self.world.server.mailboxes.clear();
        } else if self.chance(2, "backups restored") {
            self.world.server.mailboxes.clone_from(&self.backup);
        } else if self.world.below(4) == 0 {
            self.backup.clone_from(&self.world.server.mailboxes);
        }
    }

    /// One or both resign with no word from the other, and may leave.
    fn give_up(&mut self) {
        let sides = [&BOTH[..], &BOTH[..], &[HOST], &[GUEST]][self.world.below(4) as usize];
        for &side in sides {
            self.world.restart(side);
            if self.world.stages()[side] == DuelStage::Playing {
                self.world.duel(side).resign();
                if self.world.below(2) == 0 {
                    self.world.duel(side).leave();
                }
                self.world.poll(side, usize::MAX);
            }
        }
    }

    fn run(&mut self, seed: u64) {
        self.world.duel(GUEST).accept();
        self.world.poll(GUEST, usize::MAX);
        for visit in 0.. {
            let stages = self.world.stages();
            let has_failed = stages.iter().any(|stage| matches!(stage, DuelStage::Failed(_)));
            assert!(!has_failed && visit < PATIENCE, "seed {seed} stopped at {stages:?}");
            let has_begun = self.world.phones.iter().all(|phone| phone.duel.game().is_some());
            if BOTH.iter().any(|&side| self.is_finished(side)) {
                break;
            }
            // The invitation is not left to expire.
            let is_long = self.world.phones[GUEST].duel.game().is_some()
                && self.chance(4, "absences of days");
            self.world.now +=
                Millis::from(self.world.below(100)) * if is_long { 2 * HOUR } else { 60_000 };
            self.trouble_the_server();
            if self.world.below(60) == 0 {
                self.give_up();
            }
            if has_begun && self.chance(10, "live meetings") {
                self.meet();
            } else {
                let side = self.world.below(2) as usize;
                self.visit(side);
            }
        }
        // With no more mail, the other phone must have the same result already.
        for side in BOTH {
            self.world.skip(side);
        }
        let stages = self.world.stages();
        assert_eq!(stages[HOST], stages[GUEST], "seed {seed}");
        self.world.assert_agreement();
        let replay = Replay::new(self.world.game(HOST), Seat::First, Against::Person);
        let outcome = replay.play().unwrap().outcome().unwrap();
        assert_eq!(stages[GUEST], DuelStage::Over(outcome), "seed {seed}");
        self.count(match outcome.ending {
            _ if self.world.phones[HOST].duel.have_stops_crossed() => "ended by crossed stops",
            Ending::Conceded(Concession::Resigned) => "ended by a resignation",
            Ending::Conceded(Concession::Forfeited) => "ended by a claim",
            _ => "played to the end",
        });
        *self.counts.entry("rounds").or_default() += self.world.game(HOST).history().len() as u64;
    }
}

fn simulate(matches: u64) {
    let mut counts = Counts::new();
    for seed in 0..matches {
        let map = MapKind::ALL[seed as usize % MapKind::COUNT];
        let settings = Settings { map, round_limit: 2 + seed as u32 % 7, ..Settings::default() };
        let mut world = World::invited(settings, Pace::AnyTime, seed);
        world.network = Network { loss: 10, duplication: 10, longest_delay: 400, frame_time: 0 };
        let (backup, echoes) = Default::default();
        Simulation { world, counts: &mut counts, backup, echoes }.run(seed);
    }
    println!("{matches} matches: {counts:#?}");
    assert!(counts.len() == 15 && counts.values().all(|&count| count > 0));
}

#[test]
fn matches_apart_have_one_result_through_absences_lost_mail_and_crossed_endings() {
    simulate(40);
}

#[test]
#[ignore = "long: 300 matches, or as many as MATCHES says"]
fn many_matches_apart_have_one_result() {
    simulate(std::env::var("MATCHES").map_or(300, |count| count.parse().expect("a number")));
}
