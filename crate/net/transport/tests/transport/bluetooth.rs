use kit::transport::TransportKind::{Bluetooth, WebRtc};
use kit::transport::{MAX_MESSAGE, TransportEvent, TransportRequest, Trouble};
use transport::outbox::Outbox;

use crate::world::{GUEST, HOST, STRANGER, World};

fn at_the_hub() -> World {
    let mut world = World::new();
    world.request(HOST, TransportRequest::Host);
    world.request(HOST, TransportRequest::Bluetooth);
    world.request(GUEST, TransportRequest::Bluetooth);
    world
}

#[test]
fn the_longest_message_crosses_in_twenty_byte_frames() {
    let mut world = at_the_hub();
    world.assert_connected(Bluetooth);
    let message: Vec<u8> = (0..MAX_MESSAGE).map(|index| index as u8).collect();
    world.request(HOST, TransportRequest::Send(message.clone()));
    assert_eq!(world.phones[GUEST].events.last(), Some(&TransportEvent::Message(message)));
}

#[test]
fn a_cancelled_chooser_is_reported_and_the_invite_still_works() {
    let mut world = World::new();
    world.hub.cancels = true;
    world.request(HOST, TransportRequest::Host);
    world.request(HOST, TransportRequest::Bluetooth);
    assert_eq!(world.phones[HOST].troubles(), [Trouble::BluetoothCancelled]);
    world.request(GUEST, TransportRequest::Join(world.phones[HOST].invite().code.clone()));
    world.assert_connected(WebRtc);
}

#[test]
fn a_first_connection_that_fails_is_retried_without_the_chooser() {
    let mut world = World::new();
    world.request(HOST, TransportRequest::Host);
    world.request(HOST, TransportRequest::Bluetooth);
    world.hub.flaky = 3;
    world.request(GUEST, TransportRequest::Bluetooth);
    world.pass(3_000);
    world.assert_connected(Bluetooth);
    assert_eq!((world.hub.choosers_shown, world.phones[GUEST].troubles()), (2, vec![]));
}

#[test]
fn a_hub_that_never_connects_is_reported_once() {
    for (hangs, within) in [(false, 3_000), (true, 20_000)] {
        let mut world = World::new();
        (world.hub.out_of_range, world.hub.hangs) = (true, hangs);
        world.request(GUEST, TransportRequest::Bluetooth);
        for wait in [within, 60_000] {
            world.pass(wait);
            assert_eq!(world.phones[GUEST].troubles(), [Trouble::BluetoothFailed]);
        }
    }
}

#[test]
fn a_third_phone_is_told_that_the_table_is_full() {
    let mut world = at_the_hub();
    world.request(STRANGER, TransportRequest::Bluetooth);
    assert_eq!(world.phones[STRANGER].troubles(), [Trouble::HubFull]);
}

#[test]
fn a_lost_radio_connection_is_mended_without_the_chooser() {
    let mut world = at_the_hub();
    world.drop_radio(GUEST);
    assert_eq!(world.phones[HOST].connection(), None);
    world.hub.out_of_range = true;
    world.pass(60_000);
    world.hub.out_of_range = false;
    world.pass(2_000);
    world.assert_connected(Bluetooth);
    assert_eq!((world.hub.choosers_shown, world.phones[GUEST].troubles()), (2, vec![]));
}

#[test]
fn a_browser_that_stops_answering_is_reported_and_tried_again() {
    let mut world = at_the_hub();
    world.hub.hangs = true;
    world.drop_radio(GUEST);
    world.pass(30_000);
    assert_eq!(world.phones[GUEST].troubles(), [Trouble::BluetoothSilent]);
    world.hub.hangs = false;
    world.pass(30_000);
    world.assert_connected(Bluetooth);
}

#[test]
fn cancelling_the_chooser_does_not_end_the_search_for_a_lost_hub() {
    let mut world = at_the_hub();
    world.drop_radio(GUEST);
    world.hub.cancels = true;
    world.request(GUEST, TransportRequest::Bluetooth);
    world.pass(2_000);
    world.assert_connected(Bluetooth);
}

#[test]
fn a_reloaded_phone_comes_back_through_the_server_and_then_to_its_old_seat() {
    let mut world = at_the_hub();
    world.begin_match();
    world.reload(GUEST);
    world.meet(GUEST);
    world.assert_connected(WebRtc);
    world.request(GUEST, TransportRequest::Bluetooth);
    world.assert_connected(Bluetooth);
}

#[test]
fn a_match_that_began_elsewhere_gives_up_its_seat_at_the_hub() {
    let mut world = World::new();
    world.pair();
    world.request(HOST, TransportRequest::Bluetooth);
    world.begin_match();
    world.request(STRANGER, TransportRequest::Bluetooth);
    world.assert_connected(WebRtc);
}

#[test]
fn resending_does_not_lengthen_the_queue_of_a_slow_radio() {
    let mut outbox = Outbox::default();
    for message in [vec![1], vec![2], vec![1], vec![0; 100_000], vec![3]] {
        outbox.push(message);
    }
    let written = std::iter::from_fn(|| outbox.first().inspect(|_| outbox.finish_first()));
    assert_eq!(written.collect::<Vec<_>>(), [[1], [2], [3]]);
}
