use FromServer::{PeerAway, PeerJoined, PeerLeft, Pong, Relay};

use super::*;

const ANNA: Central = phone(1, 185);
const BERT: Central = phone(2, 23);
const THIRD: Central = phone(3, 185);
const FOURTH: Central = phone(4, 185);

const fn phone(number: u8, mtu: u16) -> Central {
    Central { address: [number; 6], mtu }
}

struct Scene {
    seats: Seats,
    now: Instant,
}

impl Scene {
    fn empty() -> Self {
        Self { seats: Seats::default(), now: Instant::now() }
    }

    fn paired() -> Self {
        let mut scene = Self::empty();
        scene.sit(ANNA, 1);
        scene.sit(BERT, 2);
        scene.heard();
        scene
    }

    fn sit(&mut self, central: Central, token: u8) -> Option<usize> {
        self.seats.claim(central, [token; 16], self.now);
        let seat = self.seats.info(central).seat?;
        self.say(central, ToServer::Ping).unwrap();
        Some(seat)
    }

    fn say(&mut self, central: Central, message: ToServer) -> Result<(), NotSeated> {
        frames(&message.encode(), central.frame_size())
            .try_for_each(|frame| self.seats.write(central, &frame, self.now))
    }

    fn wait(&mut self, seconds: u32, pinging: &[Central]) {
        for _ in 0..seconds {
            self.now += Duration::from_secs(1);
            pinging.iter().for_each(|&central| self.say(central, ToServer::Ping).unwrap());
            self.seats.tick(self.now);
        }
    }

    /// What each seat has been told since the last look, pongs aside.
    fn heard(&mut self) -> [Vec<FromServer>; 2] {
        let mut incoming: [Reassembler; 2] = Default::default();
        let mut heard: [Vec<FromServer>; 2] = Default::default();
        for output in self.seats.take_outputs() {
            if let Output::Notify { seat, frame } = output {
                let message =
                    incoming[seat].push(&frame).map(|it| FromServer::decode(&it).unwrap());
                heard[seat].extend(message.filter(|message| *message != Pong));
            }
        }
        heard
    }
}

#[test]
fn two_phones_are_introduced_once_both_listen() {
    let mut scene = Scene::empty();
    assert_eq!(scene.sit(ANNA, 1), Some(0));
    let pong = Output::Notify { seat: 0, frame: vec![0xc0, 2] };
    assert_eq!(scene.seats.take_outputs(), [Output::Arrived(0), pong]);
    scene.seats.claim(BERT, [2; 16], scene.now);
    scene.say(ANNA, ToServer::Relay(vec![1])).unwrap();
    assert_eq!(scene.heard(), [vec![], vec![]]);
    scene.say(BERT, ToServer::Ping).unwrap();
    assert_eq!(scene.heard(), [[PeerJoined], [PeerJoined]]);
}

#[test]
fn messages_are_cut_to_fit_the_receivers_mtu() {
    let mut scene = Scene::paired();
    assert_eq!([ANNA, BERT].map(|central| scene.seats.info(central).frame_size), [182, 20]);
    let largest = vec![5; signal::MAX_PAYLOAD];
    scene.say(ANNA, ToServer::Relay(largest.clone())).unwrap();
    let fits = |output: &_| matches!(output, Output::Notify { frame, .. } if frame.len() <= 20);
    assert!(scene.seats.outputs.iter().all(fits));
    scene.say(BERT, ToServer::Relay(vec![6; 100])).unwrap();
    assert_eq!(scene.heard(), [[Relay(vec![6; 100])], [Relay(largest)]]);
}

#[test]
fn a_third_phone_finds_the_table_full_and_cannot_speak() {
    let mut scene = Scene::paired();
    scene.wait(600, &[ANNA, BERT]);
    assert_eq!(scene.sit(THIRD, 3), None);
    assert_eq!(scene.say(THIRD, ToServer::Relay(vec![1])), Err(NotSeated));
    assert_eq!(scene.heard(), [vec![], vec![]]);
}

#[test]
fn a_phone_with_a_new_address_gets_its_seat_back_by_token() {
    let mut scene = Scene::paired();
    assert_eq!(scene.sit(THIRD, 2), Some(1));
    assert_eq!(scene.heard(), [vec![PeerAway, PeerJoined], vec![PeerJoined]]);
    assert_eq!(scene.say(BERT, ToServer::Ping), Err(NotSeated));
}

#[test]
fn one_phone_never_holds_both_seats() {
    let mut scene = Scene::paired();
    assert_eq!(scene.sit(ANNA, 9), Some(0));
    assert_eq!(scene.sit(ANNA, 2), Some(1));
    assert_eq!(scene.sit(THIRD, 3), Some(0));
}

#[test]
fn half_a_message_does_not_survive_a_reconnection() {
    let mut scene = Scene::paired();
    let halves: Vec<_> = frames(&ToServer::Relay(vec![1; 30]).encode(), MIN_FRAME).collect();
    scene.seats.write(BERT, &halves[0], scene.now).unwrap();
    scene.seats.claim(BERT, [2; 16], scene.now);
    scene.seats.write(BERT, &halves[1], scene.now).unwrap();
    assert_eq!(scene.heard()[0], [PeerAway, PeerJoined]);
}

#[test]
fn a_quiet_phone_is_reported_away_and_may_return_however_late() {
    let mut scene = Scene::paired();
    scene.wait(14, &[ANNA]);
    assert_eq!(scene.heard(), [vec![], vec![]]);
    scene.wait(3600, &[ANNA]);
    assert_eq!(scene.heard(), [vec![PeerAway], vec![]]);
    scene.say(BERT, ToServer::Ping).unwrap();
    assert_eq!(scene.heard(), [[PeerJoined], [PeerJoined]]);
}

#[test]
fn an_abandoned_seat_is_held_for_two_minutes_while_the_opponent_waits() {
    let mut scene = Scene::paired();
    scene.wait(119, &[ANNA]);
    assert_eq!(scene.sit(THIRD, 3), None);
    scene.wait(1, &[ANNA]);
    assert_eq!(scene.sit(THIRD, 3), Some(1));
}

#[test]
fn an_abandoned_table_goes_to_the_next_pair() {
    let mut scene = Scene::paired();
    scene.wait(30, &[]);
    assert_eq!([scene.sit(THIRD, 3), scene.sit(FOURTH, 4)], [Some(0), Some(1)]);
}

#[test]
fn leaving_frees_the_seat_at_once() {
    let mut scene = Scene::paired();
    scene.say(ANNA, ToServer::Leave).unwrap();
    assert_eq!(scene.sit(THIRD, 3), Some(0));
    assert_eq!(scene.heard(), [vec![PeerJoined], vec![PeerLeft, PeerJoined]]);
}

#[test]
fn noise_is_ignored() {
    let mut scene = Scene::paired();
    for frame in [&[][..], &[0xc0], &[0xc0, 0xff, 0xff], &[0x05, 1], &[0xc0, 1, 9]] {
        scene.seats.write(ANNA, frame, scene.now).unwrap();
    }
    scene.say(ANNA, ToServer::Relay(vec![1])).unwrap();
    assert_eq!(scene.heard(), [vec![], vec![Relay(vec![1])]]);
}
