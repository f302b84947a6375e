//! Quick matches. Unless a test says otherwise, the host is honest and the guest is not.

use proptest::prelude::*;
use signal::queue::Pass;
use towers::{Command, Concession, Ending, Outcome, Phase, Seat, Settings};

use super::world::*;
use crate::message::{Message, Move, Stop};
use crate::wire::{self, Body, Packet};
use crate::{Claim, Draw, Duel, DuelStage, Emote, Failure, Fault, Millis, Notice, OVERTIME};
use crate::{Opponent, Persona};

const DRAW: Draw = Draw(0x0123_4567_89ab_cdef);
const PLANNING: Millis = 90_000;
const PAUSE: Millis = 30_000;
const HOST_WINS: DuelStage = DuelStage::Over(Outcome {
    winner: Some(Seat::First),
    ending: Ending::Conceded(Concession::Forfeited),
});

fn stranger(side: usize) -> Duel {
    let seat = [signal::Seat::Host, signal::Seat::Guest][side];
    Duel::quick(Pass { key: [1; 32], peer: [2; 32], seat }, DRAW, [side as u8 + 3; 32])
}

impl World {
    fn with(duels: [Duel; 2]) -> Self {
        let mut world = Self::new(Settings::default(), 1);
        BOTH.into_iter().zip(duels).for_each(|(side, duel)| world.phones[side].duel = duel);
        world.connect();
        world
    }

    fn strangers() -> Self {
        let mut world = Self::with(BOTH.map(stranger));
        world.until(|world| world.stages() == [DuelStage::Playing; 2]);
        world.settle_down();
        world
    }

    fn strangers_in_battle() -> Self {
        let mut world = Self::strangers();
        world.plan_both_cheaply();
        world
    }

    fn plan_both_cheaply(&mut self) {
        for side in BOTH {
            self.command(side, goblins(3));
            self.send_plan(side);
        }
        self.until(|world| BOTH.iter().all(|&side| world.game(side).phase() == Phase::Battle));
    }

    fn send_plan(&mut self, side: usize) {
        for step in self.game(side).time_up_steps(Seat::ALL[side]) {
            self.command(side, step);
        }
    }

    /// What the screens do for a player who does nothing.
    fn send_plan_if_due(&mut self, side: usize) {
        let game = self.game(side);
        let is_planning = game.phase() == Phase::Planning && !game.player(Seat::ALL[side]).ready;
        let duel = self.duel(side);
        let is_due = duel.stage() == DuelStage::Playing && duel.time_left() == Some(0);
        if is_planning && is_due && duel.sends_late_plan() {
            self.send_plan(side);
        }
    }

    /// The guest's program keeps its connection going, and does nothing else by itself.
    fn change_guest(&mut self) {
        self.duel(GUEST).ignore_clocks();
    }

    fn say(&mut self, message: Message) {
        self.duel(GUEST).connection().send(message);
    }

    fn say_claim(&mut self) {
        let position = self.duel(GUEST).position();
        self.say(Message::Stop(Stop::Claim, position));
    }

    fn set_server(&mut self, side: usize, has_server: bool) {
        self.phones[side].circumstances.lacks_server = !has_server;
        if self.phones.iter().any(|phone| phone.circumstances.lacks_server) {
            self.disconnect();
        } else {
            self.connect();
        }
    }

    /// The host plays on as fast as it can, and wins within a second or two of `time`.
    #[track_caller]
    fn assert_host_wins_after(&mut self, time: Millis, mut guest: impl FnMut(&mut Self)) {
        let start = self.now;
        self.until(|world| {
            world.skip(HOST);
            guest(world);
            world.stages()[HOST] != DuelStage::Playing
        });
        assert!((self.now - start).abs_diff(time) <= 2_000, "after {}", self.now - start);
        assert_eq!(self.stages()[HOST], HOST_WINS);
    }
}

#[test]
fn strangers_begin_by_themselves_on_the_drawn_terms_under_made_up_names() {
    let mut world = World::strangers();
    assert_eq!(*world.game(HOST).settings(), DRAW.settings());
    for side in BOTH {
        let duel = world.duel(side);
        assert_eq!(duel.rival().unwrap().persona, DRAW.persona(duel.seat().other()));
        assert_eq!(duel.rendezvous(), None);
    }
    let maps: Vec<_> = (0..64).map(|high| Draw(high << 32).settings().map).collect();
    assert!(towers::MapKind::ALL.iter().all(|map| maps.contains(map)));
}

#[test]
fn a_host_cannot_offer_other_terms() {
    let terms = Settings { lives: 1, ..DRAW.settings() };
    let mut world = World::with([Duel::host(terms, [3; 32]), stranger(GUEST)]);
    world.settle_down();
    assert_eq!(world.stages()[GUEST], DuelStage::Failed(Failure::Caught(Fault::Illegal)));
}

#[test]
fn a_stranger_who_never_begins_is_given_up() {
    let mut world = World::with([stranger(HOST), Duel::guest([4; 32])]);
    world.wait(14_000);
    assert_eq!(world.stages()[HOST], DuelStage::Inviting);
    world.wait(2_000);
    assert_eq!(world.stages()[HOST], DuelStage::Failed(Failure::Expired));
}

#[test]
fn one_who_heartbeats_and_never_commits_loses_on_both_phones() {
    let mut world = World::strangers();
    world.send_plan(HOST);
    world.assert_host_wins_after(PLANNING + OVERTIME, |_| {});
    world.settle_down();
    world.assert_agreement();
}

#[test]
fn one_who_never_reveals_loses() {
    let mut world = World::strangers();
    world.change_guest();
    world.duel(GUEST).stop_listening();
    world.say(Message::Move(Move::Commit([0; 32])));
    world.send_plan(HOST);
    world.assert_host_wins_after(PAUSE + OVERTIME, |_| {});
}

#[test]
fn one_who_trickles_a_battle_loses() {
    let mut world = World::strangers_in_battle();
    world.change_guest();
    // A tick a second, which earns back a thirtieth of it.
    world.assert_host_wins_after((PAUSE + OVERTIME) * 30 / 29, |world| {
        world.tick(GUEST, u32::from(world.now % 1000 == 0));
    });
}

#[test]
fn one_who_never_settles_loses() {
    let mut world = World::strangers_in_battle();
    world.change_guest();
    world.tick(GUEST, 100_000);
    world.assert_host_wins_after(PAUSE + OVERTIME, |_| {});
}

#[test]
fn one_who_stays_in_the_summary_loses() {
    let mut world = World::strangers_in_battle();
    world.finish_battle();
    world.send_plan(HOST);
    world.assert_host_wins_after(PLANNING + 10_000 + OVERTIME - 1_000, |_| {});
}

#[test]
fn a_hidden_page_loses_and_agrees_when_it_is_back() {
    let mut world = World::strangers();
    world.send_plan(HOST);
    world.phones[GUEST].circumstances.is_unattended = true;
    world.assert_host_wins_after(PLANNING + OVERTIME, |world| world.send_plan_if_due(GUEST));
    world.phones[GUEST].circumstances.is_unattended = false;
    world.wait(5_000);
    world.assert_agreement();
}

#[test]
fn a_reload_gives_neither_player_time_back() {
    let mut world = World::strangers();
    world.wait(59_000);
    world.send_plan(HOST);
    world.settle_down();
    BOTH.into_iter().for_each(|side| world.restart(side));
    world.connect();
    world.settle_down();
    assert!((27_000..=29_000).contains(&world.duel(GUEST).time_left().unwrap()));
    world.assert_host_wins_after(PLANNING + OVERTIME - 62_000, |_| {});
}

#[test]
fn a_phone_that_was_closed_too_long_cannot_claim_and_believes_the_other() {
    let mut world = World::strangers();
    world.send_plan(HOST);
    world.phones[GUEST].is_frozen = true;
    world.disconnect();
    world.assert_host_wins_after(PLANNING + OVERTIME, |_| {});
    world.restart(GUEST);
    world.phones[GUEST].is_frozen = false;
    world.send_plan(GUEST);
    world.wait(300_000);
    assert_eq!(world.duel(GUEST).claim_status(), Claim::WasAway);
    world.connect();
    world.wait(5_000);
    assert_eq!(world.stages(), [HOST_WINS; 2]);
}

#[test]
fn nobody_loses_while_the_server_is_down() {
    let mut world = World::strangers();
    world.send_plan(HOST);
    BOTH.into_iter().for_each(|side| world.set_server(side, false));
    world.wait(400_000);
    world.send_plan_if_due(GUEST);
    BOTH.into_iter().for_each(|side| world.set_server(side, true));
    world.wait(10_000);
    assert_eq!(world.stages(), [DuelStage::Playing; 2]);
    assert!(matches!(world.duel(HOST).claim_status(), Claim::In(30_000..)));
}

#[test]
fn a_player_who_uses_every_allowance_is_never_late() {
    let mut world = World::strangers();
    world.network = Network { loss: 10, longest_delay: 1500, ..Network::default() };
    while world.game(HOST).round() < 3 {
        if world.game(HOST).check(Seat::First, &goblins(3)).is_ok() {
            world.command(HOST, goblins(3));
            world.send_plan(HOST);
        }
        if world.game(GUEST).plan(Seat::Second).is_empty() {
            let _ = world.duel(GUEST).command(goblins(3));
        }
        world.skip(HOST);
        world.send_plan_if_due(GUEST);
        world.step();
        assert_eq!(world.stages(), [DuelStage::Playing; 2]);
    }
    assert!(world.now > 2 * (PLANNING + PAUSE));
}

#[test]
fn a_player_who_touches_nothing_for_two_rounds_loses() {
    let mut world = World::strangers();
    world.until(|world| {
        if world.game(HOST).check(Seat::First, &Command::Ready).is_ok() {
            world.send_plan(HOST);
        }
        world.send_plan_if_due(GUEST);
        BOTH.into_iter().for_each(|side| world.skip(side));
        world.stages() == [HOST_WINS; 2]
    });
    assert_eq!(world.game(HOST).round(), 2);
}

#[test]
fn a_premature_claim_loses_even_after_a_reload_or_a_silence() {
    let gaps: [fn(&mut World); 3] = [
        |world| world.restart(HOST),
        |world| world.disconnect(),
        |world| world.set_server(HOST, false),
    ];
    for gap in gaps {
        let mut world = World::strangers();
        world.change_guest();
        gap(&mut world);
        world.wait(PLANNING - 5_000);
        world.say_claim();
        world.set_server(HOST, true);
        world.wait(4_000);
        assert_eq!(world.stages()[HOST], DuelStage::Failed(Failure::Caught(Fault::FalseClaim)));
        assert_eq!(world.game(HOST).outcome().unwrap().winner, Some(Seat::First));
    }
}

#[test]
fn one_who_has_lost_on_time_cannot_answer_with_a_claim_or_a_fault() {
    let mut world = World::strangers();
    world.change_guest();
    world.send_plan(HOST);
    world.disconnect();
    world.assert_host_wins_after(PLANNING + OVERTIME, |_| {});
    world.restart(HOST);
    world.duel(GUEST).stop_listening();
    world.say_claim();
    world.connect();
    world.wait(5_000);
    let key = world.duel(GUEST).connection().key.unwrap();
    for fault in [Fault::FalseClaim, Fault::DifferentState] {
        let abort = Packet { asks: false, serial: 0, echo: 0, body: Body::Abort(fault) };
        world.send(GUEST, wire::encrypt(&wire::encode(&abort), &key, Seat::Second));
        world.settle_down();
    }
    assert_eq!(world.stages()[HOST], HOST_WINS);
    assert_eq!(world.duel(HOST).opponent(), Opponent::Left);
}

#[test]
fn one_who_has_lost_in_battle_cannot_claim_when_the_winner_has_been_away() {
    let mut world = World::strangers();
    world.change_guest();
    // The guest never runs the host's field of the last round, and so sends no last check.
    world.until(|world| {
        if world.duel(HOST).command(goblins(5)).is_ok() {
            world.send_plan(HOST);
        }
        let _ = world.duel(GUEST).command(Command::Ready);
        world.tick(GUEST, 100_000);
        if world.game(GUEST).player(Seat::Second).lives > 0 {
            world.skip(GUEST);
        }
        world.skip(HOST);
        world.stages()[HOST] != DuelStage::Playing
    });
    let won = world.stages()[HOST];
    assert!(matches!(won, DuelStage::Over(Outcome { ending: Ending::OutOfLives, .. })), "{won:?}");
    world.step();
    world.disconnect();
    world.now += 3_600_000;
    world.restart(HOST);
    world.duel(GUEST).stop_listening();
    world.say_claim();
    world.connect();
    world.wait(5_000);
    assert_eq!((world.stages()[HOST], world.duel(HOST).opponent()), (won, Opponent::Left));
}

#[test]
fn a_stranger_can_cause_no_warning_few_emotes_and_none_when_muted() {
    let mut world = World::strangers();
    let flood = |world: &mut World| {
        for _ in 0..200 {
            world.say(Message::Emote(Emote::HaHa));
            world.send(GUEST, b"STB\xff\xff\0\0".to_vec());
            world.send(GUEST, vec![0; 40]);
            world.step();
        }
        std::mem::take(&mut world.phones[HOST].notices)
    };
    assert_eq!(flood(&mut world), [Notice::Emote(Emote::HaHa); 4]);
    world.duel(HOST).toggle_mute();
    world.step();
    world.restart(HOST);
    world.connect();
    assert_eq!(flood(&mut world), []);
}

#[test]
fn no_name_or_key_is_sent_until_both_agree_to_be_rivals() {
    let mut world = World::strangers();
    let persona = Persona::new("Private", Default::default()).unwrap();
    let is_sent = |world: &mut World| {
        for _ in 0..10 {
            for side in BOTH {
                world.duel(side).introduce(&persona, &[side as u8 + 8; 32]);
                world.duel(side).share_mailbox();
            }
            world.step();
        }
        let has_name = |(_, packet): &(_, Vec<u8>)| packet.windows(7).any(|it| it == b"Private");
        BOTH.map(|side| world.packets(side).iter().any(has_name))
    };
    assert_eq!(is_sent(&mut world), [false; 2]);
    world.duel(GUEST).resign();
    world.duel(GUEST).befriend();
    assert_eq!(is_sent(&mut world), [false; 2]);
    assert!(world.duel(HOST).friendship().unwrap().theirs);
    world.duel(HOST).befriend();
    assert_eq!(is_sent(&mut world), [true; 2]);
    for side in BOTH {
        let rival = world.duel(side).rival().unwrap();
        assert!(rival.persona == persona && rival.key.is_some());
        assert_eq!(world.duel(side).mailbox(), None);
    }
}

#[test]
fn a_rematch_can_be_asked_for_once_and_has_clocks_too() {
    let mut world = World::strangers();
    world.duel(GUEST).resign();
    world.wait(200_000);
    BOTH.into_iter().for_each(|side| world.duel(side).rematch());
    world.until(|world| world.stages() == [DuelStage::Playing; 2]);
    world.send_plan(HOST);
    world.assert_host_wins_after(PLANNING + OVERTIME, |_| {});

    (0..3).for_each(|_| world.say(Message::Join([0; 32])));
    world.settle_down();
    assert_eq!((world.stages()[HOST], world.duel(HOST).opponent()), (HOST_WINS, Opponent::Left));
}

#[test]
fn a_stored_quick_match_keeps_its_clock_its_way_back_and_its_mute() {
    let duel = Duel::restore(include_str!("../../samples/v2-quick.save.txt")).unwrap();
    assert_eq!((duel.pass(), duel.is_muted()), (stranger(HOST).pass(), true));
    assert_eq!(duel.time_left().unwrap() / 1000, 68);
}

/// Also makes the sample of a new version, when `SAMPLES` gives the start of its path.
#[test]
fn what_is_written_today_of_a_quick_match_reads_back() {
    let mut world = World::strangers();
    world.wait(20_500);
    world.duel(HOST).toggle_mute();
    let save = world.duel(HOST).save();
    assert_eq!(Duel::restore(&save).unwrap().save(), save);
    if let Ok(prefix) = std::env::var("SAMPLES") {
        std::fs::write(format!("{prefix}-quick.save.txt"), save + "\n").unwrap();
    }
}

proptest! {
    #![proptest_config(super::seeded(24))]

    /// Each phone in turn is offline, frozen, hidden or reloaded, for up to 100 s at a time.
    #[test]
    fn two_honest_phones_name_the_same_result_whatever_befalls_them(
        mishaps in prop::collection::vec((0..2usize, 0..6u8, 1..100u64), 1..10),
    ) {
        let mut world = World::strangers();
        let play = |world: &mut World, time: Millis| for _ in 0..time / STEP {
            for side in BOTH.into_iter().filter(|&side| !world.phones[side].is_frozen).collect::<Vec<_>>() {
                if world.now.is_multiple_of(20_000) && world.duel(side).command(goblins(1)).is_ok() {
                    world.send_plan(side);
                }
                world.send_plan_if_due(side);
                world.tick(side, 3);
                (0..3).for_each(|_| _ = world.duel(side).tick_opponent(&mut Vec::new()));
            }
            world.step();
        };
        for (side, mishap, seconds) in mishaps {
            let phone = &mut world.phones[side];
            (phone.is_frozen, phone.circumstances.is_unattended) = (mishap == 0, mishap == 1);
            if mishap == 2 {
                world.restart(side);
            }
            world.set_server(side, mishap != 3);
            play(&mut world, seconds * 1000);
        }
        for side in BOTH {
            let phone = &mut world.phones[side];
            (phone.is_frozen, phone.circumstances.is_unattended) = (false, false);
            world.set_server(side, true);
        }
        play(&mut world, 8_000);
        let [host, guest] = world.stages();
        prop_assert!(matches!(host, DuelStage::Playing | DuelStage::Over(_)), "{host:?}");
        prop_assert_eq!(host, guest);
    }
}
