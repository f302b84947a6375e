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
    world.assert_connected(WebRtc);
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
    world.assert_connected(WebRtc);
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
    world.assert_connected(WebRtc);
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
    world.assert_connected(WebRtc);
}

#[test]
fn phones_that_cannot_reach_each_other_are_told_and_can_start_again() {
    let mut world = static_site();
    world.webrtc.blocked = true;
    swap(&mut world);
    world.pass(45_000);
    assert_eq!(page(&world, HOST).notice, Some(Notice::StillConnecting));
    assert_eq!(page(&world, GUEST).notice, Some(Notice::StillWaiting));
    world.webrtc.blocked = false;
    world.choose(HOST, Choice::Restart);
    world.choose(GUEST, Choice::Restart);
    swap(&mut world);
    world.assert_connected(WebRtc);
}

#[test]
fn a_phone_with_no_network_or_no_webrtc_is_told() {
    let mut world = World::new();
    world.webrtc.offline = true;
    world.request(HOST, TransportRequest::Host);
    world.request(HOST, TransportRequest::SwapCodes);
    assert_eq!(page(&world, HOST).step, PairingStep::NoNetwork);

    world.phones[GUEST].site.has_webrtc = false;
    world.reload(GUEST);
    world.request(GUEST, TransportRequest::SwapCodes);
    assert_eq!(world.phones[GUEST].troubles(), [Trouble::NoWebRtc]);
}

#[test]
fn a_hotspot_that_the_browser_hid_is_found_without_reading_the_offer_again() {
    let mut world = static_site();
    world.webrtc.offline = true;
    carry(&mut world, HOST, GUEST);
    assert_eq!(page(&world, GUEST).step, PairingStep::NoNetwork);
    world.webrtc.offline = false;
    world.choose(GUEST, Choice::Retry);
    carry(&mut world, GUEST, HOST);
    world.assert_connected(WebRtc);
}

#[test]
fn a_prompt_that_holds_the_connection_back_for_minutes_costs_no_new_swap() {
    let mut world = static_site();
    world.webrtc.blocked = true;
    swap(&mut world);
    world.pass(100_000);
    world.webrtc.blocked = false;
    world.pass(250);
    world.assert_connected(WebRtc);
}

#[test]
fn an_old_reply_leaves_the_screen_and_a_new_one_is_a_tap_away() {
    let mut world = static_site();
    carry(&mut world, HOST, GUEST);
    let old = code(&world, GUEST);
    world.pass(120_000);
    assert_eq!(page(&world, GUEST).step, PairingStep::AnswerExpired);
    world.choose(GUEST, Choice::Retry);
    assert_ne!(code(&world, GUEST), old);
    carry(&mut world, GUEST, HOST);
    world.assert_connected(WebRtc);
}

#[test]
fn a_reply_that_was_sent_in_time_connects_after_it_has_left_the_screen() {
    let mut world = static_site();
    carry(&mut world, HOST, GUEST);
    let sent = code(&world, GUEST);
    world.pass(150_000);
    world.choose(HOST, Choice::Entered(sent));
    world.assert_connected(WebRtc);
    assert_eq!(world.phones[GUEST].page, None);
}

/// A match on swapped codes, in which nothing has got through for this long.
fn gap(duration: u64) -> World {
    let mut world = static_site();
    swap(&mut world);
    world.begin_match();
    world.webrtc.blocked = true;
    world.pass(duration);
    assert_eq!(world.phones[HOST].connection(), None);
    world
}

fn pair_again(world: &mut World) {
    world.request(HOST, TransportRequest::SwapCodes);
    world.request(GUEST, TransportRequest::SwapCodes);
}

#[test]
fn a_channel_is_revived_after_a_gap_with_no_new_swap() {
    for duration in [15_000, 70_000, 25 * 60_000] {
        let mut world = gap(duration);
        world.webrtc.blocked = false;
        world.pass(5_000);
        world.assert_connected(WebRtc);
        assert_eq!(world.phones[HOST].times_told_to_pair(), 0);
    }
}

#[test]
fn reviving_ends_after_half_an_hour_and_pairing_is_asked_for() {
    let mut world = gap(31 * 60_000);
    let taken = world.webrtc.candidates_taken();
    world.pass(60_000);
    assert_eq!(world.webrtc.candidates_taken(), taken);
    assert_eq!(world.phones[HOST].times_told_to_pair(), 1);
}

#[test]
fn pairing_again_keeps_the_silent_channel_and_ends_if_that_recovers() {
    let mut world = gap(70_000);
    pair_again(&mut world);
    world.webrtc.blocked = false;
    world.pass(5_000);
    world.assert_connected(WebRtc);
    assert_eq!((&world.phones[HOST].page, &world.phones[GUEST].page), (&None, &None));
    assert_eq!(world.webrtc.live_ends(), 2);
}

#[test]
fn a_new_channel_replaces_the_silent_one_whichever_comes_up_first() {
    let mut world = gap(70_000);
    pair_again(&mut world);
    carry(&mut world, HOST, GUEST);
    world.webrtc.blocked = false;
    carry(&mut world, GUEST, HOST);
    world.pass(10_000);
    world.assert_connected(WebRtc);
    assert_eq!(world.webrtc.live_ends(), 2);

    let mut world = gap(70_000);
    pair_again(&mut world);
    swap(&mut world);
    world.webrtc.blocked = false;
    world.pass(10_000);
    world.assert_connected(WebRtc);
    assert_eq!(world.webrtc.live_ends(), 2);
}

#[test]
fn a_channel_that_the_browser_closes_asks_for_pairing_at_once() {
    let mut world = gap(25_000);
    for input in world.webrtc.close_channels(GUEST) {
        world.give(GUEST, input);
    }
    assert_eq!(world.phones[GUEST].times_told_to_pair(), 1);
}

#[test]
fn after_a_reload_in_mid_match_the_players_swap_again() {
    let mut world = static_site();
    swap(&mut world);
    world.begin_match();
    world.reload(HOST);
    world.meet(HOST);
    world.pass(15_000);
    assert_eq!(world.phones[HOST].times_told_to_pair(), 1);
    pair_again(&mut world);
    swap(&mut world);
    world.assert_connected(WebRtc);
}

#[test]
fn a_swapped_match_that_finds_a_server_after_a_reload_asks_for_no_codes() {
    let mut world = gap(15_000);
    (world.server.down, world.webrtc.blocked) = (false, false);
    world.reload(HOST);
    world.meet(HOST);
    world.pass(20_000);
    world.assert_connected(WebRtc);
    assert_eq!(world.phones[HOST].times_told_to_pair(), 0);
}
