use signal::queue::{News, Pass};
use signal::{Door, FromServer, Refusal, Seat, ToServer};

use crate::support::*;

impl TestServer {
    pub fn search(&self, phone: u8) -> Phone {
        let mut socket = self.connect();
        socket.send(ToServer::enter(Door::Queue { phone: [phone; 16], pool: 1 }));
        socket
    }
}

impl Phone {
    #[track_caller]
    pub fn assert_waiting(&mut self, count: u32) {
        assert_eq!(self.receive(), FromServer::Queue(News::Waiting(count)));
    }

    #[track_caller]
    pub fn offer(&mut self) -> u64 {
        loop {
            match self.receive() {
                FromServer::Queue(News::Offer { draw, .. }) => return draw,
                FromServer::Queue(News::Waiting(_)) => {}
                other => panic!("no offer: {other:?}"),
            }
        }
    }
}

/// Both confirm the offer that they are about to get.
#[track_caller]
pub fn confirm(mut phones: [Phone; 2]) -> [Pass; 2] {
    let [draw, theirs] = phones.each_mut().map(Phone::offer);
    assert_eq!(draw, theirs);
    phones.iter_mut().for_each(|phone| phone.send(ToServer::Confirm { draw }));
    phones.map(|mut phone| match phone.receive() {
        FromServer::Queue(News::Paired(pass)) => pass,
        other => panic!("not paired: {other:?}"),
    })
}

fn seated(server: &TestServer) -> ([Phone; 2], [Pass; 2]) {
    let passes = confirm([server.search(1), server.search(2)]);
    let [mut one, mut other] = passes.map(|pass| server.enter(Door::Stranger(pass)));
    assert_joined(&mut one, &mut other);
    ([one, other], passes)
}

#[test]
fn two_who_confirm_meet_and_are_given_no_stun_server() {
    let server = TestServer::start("--stun stun:127.0.0.1:3478");
    let (_phones, [pass, _]) = seated(&server);
    assert_eq!(server.connect().enter(Door::Stranger(pass)).unwrap().ice_servers, []);
    assert_eq!(server.metric("stb_queue_total{event=\"entered\"}"), 2);
    eventually("the queue is empty", || server.metric("stb_queue_players") == 0);
    assert_eq!(server.metric("stb_queue_total{event=\"paired\"}"), 2);
}

#[test]
fn a_stranger_learns_nothing_that_is_the_same_in_another_search() {
    let server = TestServer::start("");
    let [first, second] = [(); 2].map(|()| confirm([server.search(1), server.search(2)])[0]);
    assert!(first.peer != second.peer && first.key != second.key);
}

#[test]
fn a_stranger_cannot_take_the_others_seat() {
    let server = TestServer::start("");
    let ([mut victim, mut thief], [_, Pass { key, peer, seat }]) = seated(&server);
    let seat = seat.other();
    let _tries = [Pass { key, peer, seat }, Pass { key: peer, peer: key, seat }]
        .map(|forged| server.enter(Door::Stranger(forged)));
    assert_relays(&mut victim, &mut thief);
}

#[test]
fn a_stranger_cannot_send_enough_to_get_the_answers_cut_off() {
    let server = TestServer::start("");
    let ([mut victim, mut flooder], _) = seated(&server);
    (0..900).for_each(|_| flooder.send(ToServer::Relay(vec![1])));
    flooder.send(ToServer::Leave);
    let arrivals = std::iter::repeat_with(|| victim.receive());
    let arrived = arrivals.take_while(|message| *message != FromServer::PeerLeft).count();
    assert!((100..450).contains(&arrived), "{arrived} arrived");
}

#[test]
fn whoever_declines_leaves_the_other_waiting() {
    let server = TestServer::start("");
    let mut keen = server.search(1);
    keen.assert_waiting(1);
    let mut shy = server.search(2);
    let draw = keen.offer();
    keen.send(ToServer::Confirm { draw });
    shy.offer();
    shy.send(ToServer::Leave);
    keen.assert_waiting(1);
    confirm([keen, server.search(3)]);
}

#[test]
fn a_second_tab_takes_the_first_ones_place() {
    let server = TestServer::start("");
    let mut first = server.search(1);
    first.assert_waiting(1);
    server.search(1).assert_waiting(1);
    first.assert_refused(Refusal::Replaced);
}

#[test]
fn an_address_that_keeps_declining_has_to_wait() {
    let server = TestServer::start("--declines-per-minute 1");
    let mut keen = server.search(1);
    let mut pest = server.search(2);
    assert_eq!(keen.offer(), pest.offer());
    drop(pest);
    eventually("it counts", || server.metric("stb_queue_total{event=\"declined\"}") == 1);
    server.search(3).assert_refused(Refusal::Busy);
}

#[test]
fn the_queue_has_limits() {
    for flags in ["--max-waiting 1", "--waiting-per-address 1"] {
        let server = TestServer::start(flags);
        let mut first = server.search(1);
        first.assert_waiting(1);
        server.search(2).assert_refused(Refusal::Busy);
        server.pair();
    }
}

#[test]
fn switched_off_it_is_not_offered_and_running_matches_go_on() {
    let earlier = TestServer::start("");
    assert!(earlier.about().quick_match);
    let passes = confirm([earlier.search(1), earlier.search(2)]);
    let server = TestServer::start("--no-quick-match");
    assert!(!server.about().quick_match);
    server.search(1).assert_refused(Refusal::SwitchedOff);
    let [mut one, mut other] = passes.map(|pass| server.enter(Door::Stranger(pass)));
    assert_joined(&mut one, &mut other);
    assert_ne!(passes[0].seat == Seat::Host, passes[1].seat == Seat::Host);
}
