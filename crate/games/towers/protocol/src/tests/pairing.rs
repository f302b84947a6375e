//! Invitations, versions and strangers.

use towers::{Seat, Settings};

use super::world::*;
use crate::wire::{Hello, VERSION, Version};
use crate::{Duel, DuelStage, Failure, Notice, Opponent, Output};

/// Lets `stranger` and a phone of the world talk for a while. Gives the stranger's notices.
fn meet(world: &mut World, side: usize, stranger: &mut Duel) -> Vec<Notice> {
    let mut notices = Vec::new();
    world.disconnect();
    let now = world.now;
    world.duel(side).connected(now);
    stranger.connected(now);
    for _ in 0..50 {
        world.now += STEP;
        let now = world.now;
        for output in stranger.poll(now) {
            match output {
                Output::Send(bytes) => world.duel(side).receive(&bytes, now),
                Output::Notice(notice) => notices.push(notice),
                Output::Save(_) => {}
            }
        }
        let already = world.sent[side].len();
        world.poll(side, usize::MAX);
        world.sent[side][already..].iter().for_each(|bytes| stranger.receive(bytes, now));
    }
    notices
}

fn hello_of(version: Version) -> Vec<u8> {
    Hello::Taken.encode(version)
}

#[test]
fn the_guest_sees_the_hosts_settings_and_nothing_starts_before_it_accepts() {
    let settings = Settings { lives: 7, ..Settings::default() };
    let mut world = World::new(settings, 1);
    assert_eq!(world.stages(), [DuelStage::Waiting; 2]);
    world.wait(20_000);
    assert_eq!(world.stages(), [DuelStage::Inviting, DuelStage::Invited(settings)]);
    assert!(world.phones.iter().all(|phone| phone.storage.is_none()));
    assert!(world.phones.iter().all(|phone| phone.duel.rendezvous().is_none()));

    world.start();
    world.assert_agreement();
    assert_eq!(world.game(GUEST).player(Seat::Second).lives, 7);
    assert!(world.duel(HOST).rendezvous().is_some());
    assert_eq!(world.duel(HOST).rendezvous(), world.duel(GUEST).rendezvous());
    assert!(world.phones.iter().all(|phone| phone.notices.is_empty()));
}

#[test]
fn the_seed_depends_on_both_phones() {
    let seed = |host: u8, guest: u8| {
        let mut world = World::new(rich(), 1);
        world.phones[HOST].duel = Duel::host(rich(), [host; 32]);
        world.phones[GUEST].duel = Duel::guest([guest; 32]);
        world.connect();
        world.start();
        world.game(HOST).setup().seed
    };
    assert_eq!(seed(1, 2), seed(1, 2));
    assert_ne!(seed(1, 2), seed(1, 3));
    assert_ne!(seed(1, 2), seed(3, 2));
}

#[test]
fn after_a_refusal_the_host_can_play_the_next_guest() {
    let mut world = World::new(rich(), 1);
    world.settle_down();
    world.duel(GUEST).leave();
    world.settle_down();
    assert_eq!(world.phones[HOST].notices, [Notice::Declined]);
    assert_eq!(world.stages()[HOST], DuelStage::Waiting);

    world.restart(GUEST);
    world.connect();
    world.start();
    world.assert_agreement();
}

#[test]
fn the_guest_is_told_when_the_host_withdraws() {
    let mut world = World::new(rich(), 1);
    world.settle_down();
    world.duel(HOST).leave();
    world.settle_down();
    assert_eq!(world.stages()[GUEST], DuelStage::Failed(Failure::HostLeft));
}

#[test]
fn either_phone_may_reload_during_the_invitation() {
    for side in BOTH {
        let mut world = World::new(rich(), 1);
        world.settle_down();
        world.restart(side);
        world.connect();
        world.start();
        world.assert_agreement();
    }
}

#[test]
fn a_guest_gets_its_seat_back_after_another_has_looked_in() {
    let mut world = World::new(rich(), 1);
    world.settle_down();
    let mut other = Duel::guest([9; 32]);
    meet(&mut world, HOST, &mut other);
    assert_eq!(other.stage(), DuelStage::Invited(rich()));
    world.connect();
    world.start();
    world.assert_agreement();
}

#[test]
fn a_stranger_cannot_take_either_seat_of_a_running_match() {
    let mut world = World::in_battle();
    let mut guest = Duel::guest([9; 32]);
    meet(&mut world, HOST, &mut guest);
    assert_eq!(guest.stage(), DuelStage::Failed(Failure::SeatTaken));
    assert_eq!(world.phones[HOST].notices, [Notice::Stranger]);
    assert!(matches!(world.duel(HOST).opponent(), Opponent::Away(_)));

    let mut host = Duel::host(rich(), [9; 32]);
    meet(&mut world, GUEST, &mut host);
    assert_eq!(host.stage(), DuelStage::Waiting);

    world.connect();
    world.finish_battle();
    world.assert_agreement();
}

#[test]
fn a_player_from_another_match_is_not_taken_for_the_opponent() {
    let mut world = World::in_battle();
    let mut elsewhere = World::new(rich(), 2);
    elsewhere.start();
    elsewhere.duel(GUEST).resign();
    meet(&mut world, HOST, elsewhere.duel(GUEST));
    assert_eq!(world.phones[HOST].notices, [Notice::Unreadable]);
    assert_eq!(world.stages()[HOST], DuelStage::Playing);
}

#[test]
fn two_hosts_or_two_guests_are_told_so() {
    let mut world = World::new(rich(), 1);
    assert_eq!(meet(&mut world, HOST, &mut Duel::host(rich(), [9; 32])), [Notice::BothHosting]);
    assert_eq!(meet(&mut world, GUEST, &mut Duel::guest([9; 32])), [Notice::BothJoining]);
}

#[test]
fn a_hello_starts_with_the_same_seven_bytes_in_every_version() {
    let hello = hello_of(Version { protocol: 0x0102, rules: 0x0304 });
    assert_eq!(hello[..7], *b"STB\x01\x02\x03\x04");
}

#[test]
fn the_phone_with_the_earlier_version_is_the_one_told_to_update() {
    let later = Version { protocol: VERSION.protocol + 1, rules: 0 };
    let later_rules = Version { rules: VERSION.rules + 1, ..VERSION };
    let earlier = Version { protocol: VERSION.protocol - 1, rules: u16::MAX };
    let hears = |mut duel: Duel, version| {
        duel.connected(0);
        duel.receive(&[&hello_of(version)[..7], b"whatever that version says"].concat(), 0);
        let outputs = duel.poll(0);
        assert!(matches!(&outputs[0], Output::Send(hello) if hello[..7] == hello_of(VERSION)[..7]));
        (duel.stage(), outputs.contains(&Output::Notice(Notice::UpdateOtherPhone)))
    };
    let (host, guest) = (|| Duel::host(rich(), [1; 32]), || Duel::guest([2; 32]));
    let update = (DuelStage::Failed(Failure::UpdateThisPhone), false);
    assert_eq!(hears(host(), later), update);
    assert_eq!(hears(guest(), later), update);
    assert_eq!(hears(guest(), later_rules), update);
    assert_eq!(hears(guest(), earlier), (DuelStage::Failed(Failure::UpdateOtherPhone), false));
    // The host's invitation stays open for its friend to come back updated.
    assert_eq!(hears(host(), earlier), (DuelStage::Waiting, true));
}

#[test]
fn a_hello_of_another_version_does_not_end_a_running_match() {
    let mut world = World::in_battle();
    world.send(GUEST, hello_of(Version { rules: VERSION.rules + 1, ..VERSION }));
    world.settle_down();
    assert_eq!(world.phones[HOST].notices, []);
    world.send(GUEST, hello_of(Version { protocol: VERSION.protocol + 1, ..VERSION }));
    world.finish_battle();
    assert_eq!(world.phones[HOST].notices, [Notice::UpdateThisPhone]);
    world.assert_agreement();
}
