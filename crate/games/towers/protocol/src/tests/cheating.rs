//! The guest lies or has gone wrong. The host must notice, and both must be told.

use proptest::prelude::*;
use towers::{
    Cell, Command, MAX_BATTLE_COMMANDS, MAX_PLAN_COMMANDS, Race, Seat, Settings, Stamped,
    Targeting, TowerKind,
};

use super::rounds::finished_match;
use super::world::*;
use crate::commit::CommitContext;
use crate::message::{Message, Move, Stop};
use crate::wire::{self, MAX_MESSAGE};
use crate::{CLAIM_AFTER, Duel, DuelStage, Emote, Failure, Fault, Notice, Opponent};

const SALT: [u8; 32] = [7; 32];
const GUESTS_FIRST_ROUND: CommitContext =
    CommitContext { match_number: 0, round: 1, seat: Seat::Second };

impl World {
    fn forge(&mut self, message: Message) {
        self.duel(GUEST).connection().send(message);
    }

    fn forge_claim(&mut self) {
        let position = self.duel(GUEST).position();
        self.forge(Message::Stop(Stop::Claim, position));
    }

    fn forge_move(&mut self, step: Move) {
        self.forge(Message::Move(step));
    }

    /// Sends bytes as the guest's stream, but for their own length in front.
    fn forge_bytes(&mut self, bytes: &[u8]) {
        self.duel(GUEST).connection().stream.write(bytes);
    }

    /// The host gets ready, and the guest commits to one plan and reveals another.
    fn forge_plans(&mut self, committed: &[Command], revealed: &[Command]) {
        self.command(HOST, Command::Ready);
        let guest = &self.duel(GUEST).connection().identity();
        let commitment = GUESTS_FIRST_ROUND.commitment(guest, &SALT, committed);
        self.forge_move(Move::Commit(commitment));
        self.forge_move(Move::Reveal { salt: SALT, plan: revealed.to_vec() });
        self.mute_guest();
    }

    /// Keeps the guest's connection going, while its honest code takes no notice of the answers.
    fn mute_guest(&mut self) {
        self.duel(GUEST).stop_listening();
    }

    #[track_caller]
    fn assert_caught(&mut self, fault: Fault) {
        self.until(|world| {
            while world.duel(HOST).tick_opponent(&mut Vec::new()) {}
            world.stages()[HOST] != DuelStage::Playing
        });
        self.wait(5_000);
        let expected = [Failure::Caught(fault), Failure::Accused(fault)].map(DuelStage::Failed);
        assert_eq!(self.stages(), expected);
    }
}

#[test]
fn a_plan_that_breaks_the_rules_is_caught() {
    let off_field = Command::Build { kind: TowerKind::Arrow, cell: Cell::new(200, 3) };
    let dragons = Command::Buy { race: Race::Dragon, count: 50, route: towers::Route::ALL[0] };
    let plans: [&[Command]; 8] = [
        &[off_field, Command::Ready],
        &[dragons, Command::Ready],
        &[goblins(51), Command::Ready],
        // All on offence, against the spend balance.
        &[goblins(1), Command::Ready],
        &[goblins(1), Command::Undo, Command::Ready],
        &[Command::Ready, Command::Quake],
        &[Command::Ready, Command::Ready],
        &[],
    ];
    for plan in plans {
        let mut world = World::playing(Settings::default());
        world.forge_plans(plan, plan);
        world.assert_caught(Fault::Illegal);
    }
}

#[test]
fn a_forged_plan_that_keeps_the_rules_is_not_caught() {
    let mut world = World::playing(rich());
    let plan = [goblins(1), Command::Ready];
    world.forge_plans(&plan, &plan);
    world.settle_down();
    assert_eq!(world.stages()[HOST], DuelStage::Playing);
    assert_eq!(world.game(HOST).plan(Seat::Second), plan);
}

#[test]
fn a_plan_over_the_length_limit_is_caught() {
    let mut world = World::playing(rich());
    let mut plan = [goblins(1), Command::Remove { row: 0 }].repeat(MAX_PLAN_COMMANDS / 2 + 1);
    plan.push(Command::Ready);
    world.forge_plans(&plan, &plan);
    world.assert_caught(Fault::Illegal);
}

#[test]
fn a_reveal_that_differs_from_its_commitment_is_caught_and_forfeits() {
    let mut world = World::playing(rich());
    world.forge_plans(&[goblins(1), Command::Ready], &[goblins(2), Command::Ready]);
    world.assert_caught(Fault::BrokenCommitment);
    assert_eq!(world.game(HOST).outcome().unwrap().winner, Some(Seat::First));

    world.restart(HOST);
    assert_eq!(world.stages()[HOST], DuelStage::Failed(Failure::Caught(Fault::BrokenCommitment)));
}

#[test]
fn echoing_the_hosts_commitment_and_then_its_plan_is_caught() {
    let mut world = World::playing(rich());
    let plan = vec![Command::Ready];
    let hosts = CommitContext { seat: Seat::First, ..GUESTS_FIRST_ROUND };
    let host = &world.duel(HOST).connection().identity();
    let salt = hosts.salt(host);
    let commitment = hosts.commitment(host, &salt, &plan);
    world.command(HOST, Command::Ready);
    world.forge_move(Move::Commit(commitment));
    world.forge_move(Move::Reveal { salt, plan });
    world.mute_guest();
    world.assert_caught(Fault::BrokenCommitment);
}

#[test]
fn a_commitment_from_an_earlier_round_is_caught() {
    let mut world = World::in_battle();
    world.finish_battle();
    world.forge_plans(&[Command::Ready], &[Command::Ready]);
    world.assert_caught(Fault::BrokenCommitment);
}

#[test]
fn a_seed_that_differs_from_its_commitment_is_caught() {
    let mut world = World::new(rich(), 1);
    world.settle_down();
    world.forge(Message::Join([1; 32]));
    world.forge(Message::Seed([2; 32]));
    world.settle_down();
    assert_eq!(world.stages()[HOST], DuelStage::Failed(Failure::Caught(Fault::BrokenCommitment)));
}

#[test]
fn an_invitation_with_impossible_settings_is_refused() {
    let mut world = World::new(rich(), 1);
    world.phones[HOST].duel = Duel::host(Settings { lives: 0, ..rich() }, [1; 32]);
    world.connect();
    world.settle_down();
    assert_eq!(world.stages()[GUEST], DuelStage::Failed(Failure::Caught(Fault::Illegal)));
}

#[test]
fn an_illegal_battle_command_is_caught() {
    for command in [goblins(1), Command::Upgrade { cell: Cell::new(13, 13) }, Command::Undo] {
        let mut world = World::in_battle();
        world.forge_move(Move::Act(Stamped { tick: 20, command }));
        world.assert_caught(Fault::Illegal);
    }
}

#[test]
fn a_command_for_a_tick_already_played_is_caught() {
    let mut world = World::in_battle();
    world.forge_move(Move::Progress(30));
    world.forge_move(Move::Act(Stamped { tick: 20, command: Command::Quake }));
    world.assert_caught(Fault::OutOfTurn);
}

#[test]
fn a_battle_said_to_end_too_soon_or_never_is_caught() {
    for step in [Move::Done(10), Move::Done(u32::MAX), Move::Progress(u32::MAX)] {
        let mut world = World::in_battle();
        world.forge_move(step);
        world.assert_caught(Fault::DifferentState);
    }
}

#[test]
fn a_difference_in_state_is_noticed_at_the_end_of_the_round() {
    let mut world = World::playing(rich());
    for side in BOTH {
        world.shop(side, 1);
        world.command(side, Command::Ready);
    }
    world.settle_down();
    // With one attacker this alters no battle, so only the hashes can tell.
    let cell = world.game(GUEST).field(Seat::Second).towers()[0].cell;
    let unsent = Command::Target { cell, targeting: Targeting::Last };
    let game = world.duel(GUEST).game_mut();
    game.apply(Seat::Second, unsent).unwrap();
    world.finish_battle();
    for (side, stage) in world.stages().into_iter().enumerate() {
        let DuelStage::Failed(Failure::Caught(fault) | Failure::Accused(fault)) = stage else {
            panic!("{stage:?}");
        };
        assert_eq!(fault, Fault::DifferentState);
        assert_eq!(world.game(side).history().len(), 1);
        assert_eq!(world.game(side).outcome(), None);
    }
}

#[test]
fn messages_out_of_turn_are_caught() {
    let reveal = Move::Reveal { salt: SALT, plan: vec![Command::Ready] };
    let while_planning = [
        vec![reveal.clone()],
        vec![Move::Commit([0; 32]), Move::Commit([0; 32])],
        vec![Move::Commit([0; 32]), reveal],
        vec![Move::Progress(5)],
        vec![Move::Check(0)],
    ];
    for steps in while_planning {
        let mut world = World::playing(rich());
        steps.into_iter().for_each(|step| world.forge_move(step));
        world.assert_caught(Fault::OutOfTurn);
    }
    let terms = crate::Terms::from(rich());
    for message in [Message::Offer(terms), Message::Seed(SALT), Message::Move(Move::Check(0))] {
        let mut world = World::in_battle();
        world.forge(message);
        world.assert_caught(Fault::OutOfTurn);
    }
}

#[test]
fn a_claim_against_a_player_who_never_left_is_caught() {
    let mut world = World::in_battle();
    world.forge_claim();
    world.assert_caught(Fault::FalseClaim);
}

#[test]
fn an_absence_that_was_let_pass_cannot_be_claimed_later() {
    let mut world = World::in_battle();
    world.disconnect();
    world.wait(2 * CLAIM_AFTER);
    world.connect();
    world.wait(5_000);
    world.forge_claim();
    world.assert_caught(Fault::FalseClaim);
}

#[test]
fn a_loser_cannot_claim_after_confirming_the_result() {
    let mut world = finished_match();
    world.restart(HOST);
    world.forge_claim();
    world.connect();
    world.assert_caught(Fault::OutOfTurn);
    assert_eq!(world.game(HOST).outcome().unwrap().winner, Some(Seat::First));
}

#[test]
fn holding_back_a_plan_after_seeing_the_others_counts_as_being_away() {
    let mut world = World::playing(rich());
    world.command(HOST, Command::Ready);
    world.forge_move(Move::Commit([0; 32]));
    world.mute_guest();
    world.wait(CLAIM_AFTER - 1_000);
    assert!(matches!(world.duel(HOST).opponent(), Opponent::Away(_)));
    assert!(!world.duel(HOST).can_claim());
    world.wait(2_000);
    assert!(world.duel(HOST).can_claim());
}

#[test]
fn an_oversized_message_is_refused_from_its_first_bytes() {
    let mut world = World::playing(rich());
    world.forge_bytes(&[0; MAX_MESSAGE + 1]);
    world.assert_caught(Fault::Oversized);
    assert!(world.sent[GUEST].concat().len() < MAX_MESSAGE / 4);
}

#[test]
fn a_flood_of_moves_is_refused() {
    let mut world = World::in_battle();
    for _ in 0..2 * MAX_BATTLE_COMMANDS {
        world.forge_move(Move::Act(Stamped { tick: 20, command: Command::Quake }));
    }
    world.wait(10_000);
    world.assert_caught(Fault::Oversized);
}

#[test]
fn a_flood_of_emotes_shows_as_one() {
    let mut world = World::playing(rich());
    (0..100).for_each(|_| world.forge(Message::Emote(Emote::OhNo)));
    world.settle_down();
    assert_eq!(world.phones[HOST].notices, [Notice::Emote(Emote::OhNo)]);
}

#[test]
fn authentic_nonsense_is_caught() {
    let mut world = World::playing(rich());
    world.forge_bytes(b"\xffnonsense");
    world.assert_caught(Fault::Garbled);

    let mut world = World::playing(rich());
    let key = world.duel(GUEST).connection().key.unwrap();
    world.send(GUEST, wire::encrypt(b"nonsense", &key, Seat::Second));
    world.assert_caught(Fault::Garbled);
}

#[test]
fn a_recording_of_either_phone_changes_nothing_and_is_no_sign_of_life() {
    let mut world = World::in_battle();
    world.finish_battle();
    let (before, recording) = (world.duel(HOST).progress(), world.sent.concat());
    world.phones[GUEST].is_frozen = true;
    for bytes in recording.iter().cycle().take((CLAIM_AFTER / STEP) as usize) {
        world.send(GUEST, bytes.clone());
        world.step();
    }
    assert_eq!(world.duel(HOST).progress(), before);
    assert!(world.duel(HOST).can_claim());
}

#[test]
fn a_packet_with_any_bit_changed_or_of_any_size_is_ignored_with_one_warning() {
    let mut world = World::in_battle();
    world.settle_down();
    world.duel(GUEST).resign();
    world.network.loss = 100;
    world.poll(GUEST, usize::MAX);
    let (packet, now) = (world.sent[GUEST].pop().unwrap(), world.now);
    for bit in 0..packet.len() * 8 {
        let mut changed = packet.clone();
        changed[bit / 8] ^= 1 << (bit % 8);
        world.duel(HOST).receive(&changed, now);
    }
    world.duel(HOST).receive(&[], now);
    world.duel(HOST).receive(&vec![1; 1 << 20], now);
    world.step();
    assert_eq!(world.stages()[HOST], DuelStage::Playing);
    assert_eq!(world.phones[HOST].notices, [Notice::Unreadable]);

    world.duel(HOST).receive(&packet, now);
    assert!(matches!(world.stages()[HOST], DuelStage::Over(_)));
}

proptest! {
    #![proptest_config(super::seeded(64))]

    #[test]
    fn random_bytes_from_a_stranger_change_nothing(
        junk in prop::collection::vec(prop::collection::vec(any::<u8>(), 0..300), 1..10),
        looks_like_hello: bool,
    ) {
        let mut world = World::in_battle();
        for bytes in junk {
            let hello = wire::Hello::Taken.encode(wire::VERSION);
            let prefix = if looks_like_hello { &hello[..7] } else { &[] };
            BOTH.into_iter().for_each(|side| world.send(side, [prefix, &bytes].concat()));
        }
        world.finish_battle();
        world.assert_agreement();
    }

    #[test]
    fn random_bytes_from_the_opponent_end_the_match_on_both_phones(
        bytes in prop::collection::vec(any::<u8>(), 40..300),
    ) {
        let mut world = World::in_battle();
        world.forge_bytes(&bytes);
        world.wait(3_000);
        let [host, guest] = world.stages();
        prop_assert!(matches!(host, DuelStage::Failed(Failure::Caught(_))));
        prop_assert!(matches!(guest, DuelStage::Failed(Failure::Accused(_))));
    }
}
