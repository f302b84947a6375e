use kit::transport::TransportKind::WebRtc;
use kit::transport::{TransportRequest, Trouble};
use transport::pairing_code::CodeError;
use transport::pairing_state::{Choice, Notice, PairingState, PairingStep};

use crate::world::{GUEST, HOST, World};

/// Host Game and Join Game are open on a site with no server.
fn static_site() -> World {
    let mut world = World::new();
    world.server.down = true;
    world.request(HOST, TransportRequest::Host);
    world.request(GUEST, TransportRequest::Prepare);
    world
}

fn page(world: &World, phone: usize) -> &PairingState {
    world.phones[phone].page.as_ref().expect("the page is open")
}

fn code(world: &World, phone: usize) -> String {
    match &page(world, phone).step {
        PairingStep::ShowOffer(code) | PairingStep::ShowAnswer(code) => code.clone(),
        step => panic!("no code at {step:?}"),
    }
}

fn carry(world: &mut World, from: usize, to: usize) {
    world.choose(to, Choice::Entered(code(world, from)));
}

fn swap(world: &mut World) {
    carry(world, HOST, GUEST);
    world.choose(HOST, Choice::Next);
    carry(world, GUEST, HOST);
}

#[test]
fn with_no_server_the_page_opens_by_itself_and_goes_when_the_codes_are_swapped() {
    let mut world = static_site();
    assert_eq!(page(&world, HOST).notice, Some(Notice::NoServer { no_hub: None }));
    assert!(page(&world, GUEST).offers_bluetooth);
    swap(&mut world);
    world.assert_linked(WebRtc);
    assert_eq!((&world.phones[HOST].page, &world.phones[GUEST].page), (&None, &None));
}

#[test]
fn with_no_server_the_page_comes_back_when_bluetooth_comes_to_nothing() {
    let mut world = static_site();
    let sent = code(&world, HOST);
    world.hub.cancels = true;
    world.choose(HOST, Choice::Bluetooth);
    let no_hub = Some(Trouble::BluetoothCancelled);
    assert_eq!(page(&world, HOST).notice, Some(Notice::NoServer { no_hub }));
    assert_eq!(code(&world, HOST), sent);
}

#[test]
fn the_page_does_not_cover_a_phone_that_waits_at_the_hub() {
    let mut world = World::new();
    world.server.down = true;
    world.request(GUEST, TransportRequest::Bluetooth);
    world.request(GUEST, TransportRequest::Prepare);
    world.pass(30_000);
    assert_eq!(world.phones[GUEST].page, None);
}

#[test]
fn the_page_stays_away_when_a_server_answers() {
    let mut world = World::new();
    world.request(GUEST, TransportRequest::Prepare);
    world.pass(30_000);
    assert_eq!((&world.phones[GUEST].page, world.server.connections_tried), (&None, 1));
}

#[test]
fn a_server_that_turns_up_closes_the_page_unless_the_player_has_begun() {
    let mut world = static_site();
    world.choose(HOST, Choice::Next);
    world.server.down = false;
    world.pass(1_000);
    assert_eq!(world.phones[GUEST].page, None);
    assert_eq!(page(&world, HOST).step, PairingStep::ReadAnswer);
}

#[test]
fn leaving_the_page_keeps_the_code_that_was_sent() {
    let mut world = static_site();
    let sent = code(&world, HOST);
    world.choose(HOST, Choice::Close);
    world.pass(60_000);
    assert_eq!(world.phones[HOST].page, None);
    world.request(HOST, TransportRequest::SwapCodes);
    assert_eq!(code(&world, HOST), sent);
}

#[test]
fn a_code_pasted_where_a_room_code_belongs_is_answered() {
    let mut world = static_site();
    world.choose(GUEST, Choice::Close);
    world.request(GUEST, TransportRequest::Join(code(&world, HOST)));
    carry(&mut world, GUEST, HOST);
    world.assert_linked(WebRtc);
}

#[test]
fn a_guest_who_has_answered_one_code_can_paste_or_scan_another() {
    let mut world = static_site();
    carry(&mut world, HOST, GUEST);
    world.choose(GUEST, Choice::Close);
    world.request(GUEST, TransportRequest::Scan);
    assert_eq!(page(&world, GUEST).step, PairingStep::Scan);

    carry(&mut world, HOST, GUEST);
    world.choose(GUEST, Choice::Close);
    world.choose(HOST, Choice::Restart);
    world.request(GUEST, TransportRequest::Join(code(&world, HOST)));
    carry(&mut world, GUEST, HOST);
    world.assert_linked(WebRtc);
}

#[test]
fn a_wrong_code_is_explained_and_the_right_one_still_works() {
    let mut world = static_site();
    world.choose(GUEST, Choice::Entered("see you at six".into()));
    assert_eq!(page(&world, GUEST).notice, Some(Notice::Unreadable(CodeError::NotACode)));
    carry(&mut world, HOST, HOST);
    assert_eq!(page(&world, HOST).notice, Some(Notice::WantedAnswer));

    carry(&mut world, HOST, GUEST);
    let answer = code(&world, GUEST);
    world.choose(HOST, Choice::Restart);
    carry(&mut world, GUEST, HOST);
    assert_eq!(page(&world, HOST).notice, Some(Notice::StaleAnswer));

    world.choose(GUEST, Choice::Restart);
    world.choose(GUEST, Choice::Entered(answer));
    assert_eq!(page(&world, GUEST).notice, Some(Notice::WantedOffer));
    swap(&mut world);
    world.assert_linked(WebRtc);
}

#[test]
fn phones_that_cannot_reach_each_other_are_told_and_can_start_again() {
    let mut world = static_site();
    world.webrtc.blocked = true;
    swap(&mut world);
    world.pass(45_000);
    assert_eq!(page(&world, HOST).notice, Some(Notice::NoConnection));
    assert_eq!(page(&world, GUEST).notice, Some(Notice::StillWaiting));
    world.webrtc.blocked = false;
    world.choose(HOST, Choice::Restart);
    world.choose(GUEST, Choice::Restart);
    swap(&mut world);
    world.assert_linked(WebRtc);
}

#[test]
fn a_phone_with_no_network_or_no_webrtc_is_told() {
    let mut world = World::new();
    world.webrtc.offline = true;
    world.request(HOST, TransportRequest::Host);
    world.request(HOST, TransportRequest::SwapCodes);
    assert_eq!(page(&world, HOST).notice, Some(Notice::NoNetwork));

    world.phones[GUEST].site.has_webrtc = false;
    world.reload(GUEST);
    world.request(GUEST, TransportRequest::SwapCodes);
    assert_eq!(world.phones[GUEST].troubles(), [Trouble::NoWebRtc]);
}

#[test]
fn a_channel_that_falls_silent_needs_no_new_swap_when_it_recovers() {
    let mut world = static_site();
    swap(&mut world);
    world.begin_match();
    world.webrtc.blocked = true;
    world.pass(60_000);
    assert_eq!(world.phones[HOST].connection(), None);
    world.webrtc.blocked = false;
    world.pass(5_000);
    world.assert_linked(WebRtc);
}

#[test]
fn after_a_reload_in_mid_match_the_players_swap_again() {
    let mut world = static_site();
    swap(&mut world);
    world.begin_match();
    world.reload(HOST);
    world.meet(HOST);
    world.pass(15_000);
    assert_eq!(world.phones[HOST].page, None);
    world.request(HOST, TransportRequest::SwapCodes);
    world.request(GUEST, TransportRequest::SwapCodes);
    swap(&mut world);
    world.assert_linked(WebRtc);
}
