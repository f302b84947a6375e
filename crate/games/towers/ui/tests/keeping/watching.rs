//! Spectators, with the server's own logic between three phones.

use crate::support::mail::{Server, online_phone};
use crate::support::{RICH, SHORT};
use crate::*;
use kit::http::Response;
use kit::testing::assert_double_taps_count_once;
use kit::transport::{Invite, Qr, Trouble};
use kit::{HEIGHT, Point, Source, WIDTH};
use signal::watch::{self, Pass, Refusal};

const ARMY: u32 = 3;

/// Two players in touch, and a third phone.
struct Party {
    server: Server,
    pair: Pair,
    third: Phone,
    link: String,
}

fn server() -> Server {
    Server { feeds: Some(watch::MemoryServer::default()), ..Server::default() }
}

impl Party {
    fn new(server: Server, pair: Pair, link: String) -> Self {
        Self { server, pair, third: online_phone(3), link }
    }

    /// Both are planning round 1 of a duel that began by mail.
    fn playing(rules: &[(&str, u32)]) -> Self {
        let mut server = server();
        let (pair, link) = server.accepted(rules);
        let mut party = Self::new(server, pair, link);
        party.until(|party| party.pair.host.screen() == "defence");
        party.pair.connect(TransportKind::WebRtc);
        party.pair.both(Phone::skip_tutorial);
        party.wait(6);
        party
    }

    /// The guest is looking at the invitation to a room.
    fn invited_to_a_room() -> Self {
        let (mut host, mut guest, mut server) = (online_phone(1), online_phone(2), server());
        server.is_down = true;
        server.choose(&mut host, &["New Game", "Host Game"]);
        server.is_down = false;
        let code = Pass::RoomHost { secret: [5; 32], guest: None }.code().to_string();
        let link = format!("https://game.example/#join={code}");
        let invite = Invite { code, url: link.clone(), qr: Qr::default() };
        host.send(Event::Transport(TransportEvent::Hosting([5; 32])));
        host.send(Event::Transport(TransportEvent::Invite(invite)));
        server.follow(&mut guest, &link);
        let mut party = Self::new(server, Pair { host, guest, is_connected: false }, link);
        party.pair.connect(TransportKind::WebRtc);
        party.wait(1);
        party
    }

    /// Whether texts fit is checked as each wait ends, and at each press.
    fn check_fit(&mut self, checks: bool) {
        for phone in [&mut self.pair.host, &mut self.pair.guest, &mut self.third] {
            phone.checks_fit = checks;
            if checks {
                phone.wait(0);
            }
        }
    }

    fn step(&mut self) {
        self.check_fit(false);
        self.pair.wait(250);
        self.third.wait(250);
        let now = self.third.device.cx.now().max(self.pair.host.device.cx.now());
        let now = now.max(self.pair.guest.device.cx.now());
        for phone in [&mut self.pair.host, &mut self.pair.guest, &mut self.third] {
            phone.device.cx.env.now = now;
            self.server.serve(phone);
        }
    }

    fn wait(&mut self, seconds: u32) {
        (0..seconds * 4).for_each(|_| self.step());
        self.check_fit(true);
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Self) -> bool) {
        for _ in 0..1000 {
            if done(self) {
                return self.check_fit(true);
            }
            self.step();
        }
        let Pair { host, guest, .. } = &self.pair;
        panic!("stuck:\n{}\n\n{}\n\n{}", host.text(), guest.text(), self.third.text());
    }

    #[track_caller]
    fn until_third_shows(&mut self, text: &str) {
        self.until(|party| party.third.text().contains(text));
    }

    fn join(&mut self) {
        self.server.follow(&mut self.third, &self.link);
    }

    fn begin_battle(&mut self) {
        self.pair.both(|phone| {
            phone.build("Arrow Tower");
            phone.buy("Goblin", ARMY);
            phone.send_army();
        });
    }

    /// The host has won, and the third phone has seen the result.
    fn finished() -> Self {
        let mut party = Self::playing(SHORT);
        party.join();
        party.pair.host.buy("Wolf", 1);
        party.pair.play_round();
        party.until(|party| party.third.find("Challenge the Winner").is_some());
        party
    }
}

fn state(phone: &Phone) -> String {
    let lines = &phone.description().lines;
    lines.iter().find(|line| line.starts_with("State ")).expect("a state hash").clone()
}

fn switch_spectators(phone: &mut Phone) {
    phone.choose_all(&["Menu", "Spectators", "Back"]);
}

#[test]
fn a_third_phone_joins_in_round_three_follows_the_battle_and_ends_with_the_players_state() {
    let mut party = Party::playing(RICH);
    party.pair.host.buy("Wolf", 2);
    party.pair.pass_to_round(3);
    party.wait(1);
    party.join();
    assert_eq!((party.third.screen(), party.third.data("round")), ("watching", "3"));
    party.third.assert_shows("Waiting for the battle of round 3");
    party.third.assert_shows("lives 97");
    party.third.screenshot("watching-planning");
    party.until(|party| party.pair.guest.text().contains("Watching: 1"));
    party.pair.host.assert_shows("Watching: 1");
    party.pair.host.screenshot("watched-planning");

    party.begin_battle();
    party.wait(6);
    party.third.assert_shows("Live");
    assert!(!party.third.text().contains("cash"));
    party.third.screenshot("watching-battle");
    party.pair.host.screenshot("watched-battle");
    party.third.choose("Menu");
    party.third.screenshot("watching-menu");
    assert!(party.third.find("Watch Replay").is_none());
    party.third.choose_all(&["Go to Round", "Round 1"]);
    party.third.assert_shows("The players are in round 3");
    party.third.choose_all(&["Menu", "Go Live"]);
    assert_eq!(party.third.data("round"), "3");

    party.pair.finish_battle();
    party.pair.host.screenshot("watched-summary");
    party.pair.guest.choose_all(&["Menu", "Exit", "Resign"]);
    party.until_third_shows("resigned.");
    party.pair.host.screenshot("watched-result");
    party.pair.host.choose("Watch Replay");
    assert_eq!(state(&party.third), state(&party.pair.host));
    party.third.choose_all(&["Menu", "Watch Replay"]);
    assert_eq!((party.third.screen(), state(&party.third)), ("replay", state(&party.pair.host)));
}

#[test]
fn a_reload_keeps_watching_and_leaving_ends_the_count() {
    let mut party = Party::playing(RICH);
    party.join();
    party.third.send(Event::Hidden);
    party.server.serve(&mut party.third);
    party.server.reopen(&mut party.third);
    party.third.assert_shows("Waiting for the battle of round 1");
    party.until(|party| party.pair.host.text().contains("Watching: 1"));
    party.third.press(Key::RightSoft);
    party.until(|party| !party.pair.host.text().contains("Watching"));
    party.server.reopen(&mut party.third);
    assert_eq!(party.third.screen(), "main");
}

#[test]
fn a_duel_played_apart_shows_what_both_have_seen_while_neither_is_there() {
    let mut server = server();
    let (mut pair, link) = server.accepted(RICH);
    let mut rounds = Vec::new();
    for is_host in [false, true, false, true] {
        let phone = if is_host { &mut pair.host } else { &mut pair.guest };
        server.reopen(phone);
        server.play(phone, 1);
        let mut third = online_phone(3);
        server.follow(&mut third, &link);
        assert_eq!(third.screen(), "watching");
        rounds.push(third.data("round").to_owned());
    }
    // The guest settles round 1 on its second visit, and the host on its own.
    assert_eq!(rounds, ["", "1", "1", "2"]);
}

#[test]
fn a_full_or_ended_room_opens_its_match_once_that_has_begun() {
    let mut party = Party::invited_to_a_room();
    let knock = |party: &mut Party, trouble| {
        party.third = online_phone(3);
        party.join();
        party.third.send(Event::Transport(TransportEvent::Trouble(trouble)));
        assert_eq!(party.third.screen(), "joining");
        party.step();
    };
    knock(&mut party, Trouble::RoomFull);
    party.third.assert_shows("Somebody has joined with that code");
    party.pair.guest.choose("Accept");
    party.wait(6);
    for trouble in [Trouble::RoomFull, Trouble::Expired, Trouble::NoSuchRoom] {
        knock(&mut party, trouble);
        party.third.assert_shows("Waiting for the battle of round 1");
    }

    // The players' saves prove their seats to a server that has lost everything.
    party.server.feeds = Some(watch::MemoryServer::default());
    party.until_third_shows("does not have this match now");
    party.third.screenshot("watching-lost");
    party.server.reopen(&mut party.pair.host);
    party.server.reopen(&mut party.pair.guest);
    party.until_third_shows("Waiting for the battle of round 1");
}

#[test]
fn the_invitation_says_that_others_can_watch_and_either_player_can_say_no() {
    let mut party = Party::invited_to_a_room();
    party.pair.guest.assert_shows("Others can watch");
    party.pair.guest.screenshot("invite-spectators");
    party.pair.guest.choose("Spectators");
    party.pair.guest.assert_shows("Nobody can watch");
    party.pair.guest.choose("Accept");
    party.wait(6);
    party.join();
    party.third.send(Event::Transport(TransportEvent::Trouble(Trouble::Expired)));
    party.until_third_shows("A player has switched spectators off");

    let (mut server, mut host, mut guest) = (server(), online_phone(1), online_phone(2));
    host.device.cx.env.platform.bluetooth = true;
    let link = server.invite(&mut host);
    host.assert_shows("Others can watch");
    host.screenshot("lobby-spectators");
    server.choose(&mut host, &["Spectators"]);
    server.follow(&mut guest, &link);
    guest.assert_shows("Your opponent allows no spectators");
    server.choose(&mut host, &["Back", "New Game", "Host Game"]);
    assert_eq!(host.item("Spectators").value, "Off");
}

#[test]
fn switching_off_during_the_match_takes_it_from_those_who_watch() {
    let mut party = Party::playing(RICH);
    party.join();
    party.pair.guest.choose("Menu");
    party.pair.guest.screenshot("menu-spectators");
    party.pair.guest.choose("Back");
    switch_spectators(&mut party.pair.guest);
    party.until_third_shows("A player has switched spectators off");
    party.third.screenshot("watching-closed");
    assert_eq!(party.third.data("round"), "");
    party.wait(5);
    party.pair.host.choose("Menu");
    party.pair.host.assert_shows("Your opponent allows no spectators");
    switch_spectators(&mut party.pair.guest);
    party.until_third_shows("Waiting for the battle of round 1");
}

#[test]
fn where_the_server_allows_no_spectators_the_game_does_not_say_that_others_can_watch() {
    let mut server = Server { refuses_spectators: true, ..server() };
    let (mut host, mut guest, mut third) = (online_phone(1), online_phone(2), online_phone(3));
    let link = server.invite(&mut host);
    server.follow(&mut guest, &link);
    assert!(![&host, &guest].iter().any(|phone| phone.text().contains("can watch")));
    server.choose(&mut guest, &["Accept", "Skip Tutorial", "Menu"]);
    assert!(guest.find("Spectators").is_none());
    server.follow(&mut third, &link);
    third.assert_shows("this server allows no spectators");
}

#[test]
fn one_phones_word_is_not_given_as_the_result() {
    let mut party = Party::playing(RICH);
    party.join();
    party.pair.unlink();
    party.pair.guest.is_online = false;
    party.pair.guest.effects.clear();
    party.pair.host.choose_all(&["Menu", "Exit", "Resign"]);
    party.until_third_shows("has not confirmed that");
    assert!(!party.third.text().contains("Winner"));
    party.third.screenshot("watching-unconfirmed");
}

#[test]
fn each_refusal_and_a_damaged_feed_has_its_own_message() {
    let mut party = Party::playing(RICH);
    party.join();
    let length = party.server.feeds.as_ref().unwrap().feeds.values().next().unwrap().size() as u32;
    let (header, stamp) = Default::default();
    let damaged = watch::Update { header, stamp, from: length, log: vec![1, 99] };
    for (answer, message) in [
        (None, "No server answers"),
        (Some(Err(Refusal::Full)), "no room for more spectators"),
        (Some(Err(Refusal::Version { server: 9 })), "another version"),
        (Some(Ok(watch::Reply::Update(damaged))), "damaged or breaks the rules"),
    ] {
        party.third.wait(30_000);
        let id = support::mail::unanswered(&party.third).pop().unwrap().id;
        let body = answer.as_ref().map(watch::encode_answer);
        party.third.send(Event::Response(Response { id, body, is_foreign: false }));
        party.third.assert_shows(message);
    }
}

#[test]
fn a_rematch_takes_the_screen_after_the_result_has_been_shown() {
    let mut party = Party::finished();
    party.third.assert_shows("has fallen");
    party.third.screenshot("watching-result");
    party.pair.both(|phone| phone.choose("Rematch"));
    party.until_third_shows("A rematch has begun");
    party.third.assert_shows("Winner");
    party.until_third_shows("Waiting for the battle of round 1");
}

#[test]
fn a_spectator_challenges_the_winner_who_accepts() {
    let mut party = Party::finished();
    party.third.choose("Challenge the Winner");
    party.until_third_shows("on its way to the winner");
    assert_eq!(party.third.screen(), "lobby");
    party.until(|party| party.pair.host.screen() == "challenged");
    party.pair.host.screenshot("challenged");
    assert_eq!(party.pair.guest.screen(), "result");
    party.wait(1);
    party.server.choose(&mut party.pair.host, &["Accept"]);
    assert_eq!(party.pair.host.screen(), "invite");
    party.pair.unlink();
    party.pair.host.choose("Accept");
    party.until(|party| [&party.pair.host, &party.third].iter().all(|it| it.screen() == "defence"));
}

#[test]
fn a_challenge_can_still_be_accepted_after_its_sender_has_changed_the_pace() {
    let mut party = Party::finished();
    party.third.choose("Challenge the Winner");
    party.until(|party| party.pair.host.screen() == "challenged");
    party.server.choose(&mut party.third, &["Pace: Any Time"]);
    party.wait(1);
    party.server.choose(&mut party.pair.host, &["Accept"]);
    assert_eq!(party.pair.host.screen(), "invite");
}

#[test]
fn a_winner_is_asked_once_and_not_after_leaving() {
    let mut party = Party::finished();
    party.third.choose("Challenge the Winner");
    party.until(|party| party.pair.host.screen() == "challenged");
    party.pair.host.choose("Ignore");
    party.third = online_phone(4);
    party.step();
    party.server.reopen(&mut party.pair.host);
    party.join();
    party.wait(10);
    party.third.assert_shows("The winner takes no challenge");
    assert_eq!(party.pair.host.screen(), "result");

    let mut party = Party::finished();
    party.pair.host.choose("Main Menu");
    party.wait(1);
    party.third.assert_shows("The winner takes no challenge");
}

#[test]
fn a_double_tap_counts_once_for_a_spectator_and_for_a_challenged_winner() {
    let challenged = || {
        let mut party = Party::finished();
        party.third.choose("Challenge the Winner");
        party.until(|party| party.pair.host.screen() == "challenged");
        party.wait(1);
        party.pair.host
    };
    let visited = assert_double_taps_count_once(&[&|| Party::finished().third], 1);
    assert!(visited.contains("watching-menu"));
    assert_double_taps_count_once(&[&challenged], 0);
}

#[test]
fn no_input_breaks_a_spectator_while_the_match_goes_on() {
    let mut party = Party::playing(RICH);
    party.begin_battle();
    for step in 0..400 {
        if party.third.screen() == "main" {
            party.join();
        }
        let [kind, x, y] = party.third.device.cx.random::<3>().map(usize::from);
        let keys = [Key::Up, Key::Down, Key::Left, Key::Right, Key::Ok, Key::LeftSoft];
        let items = &party.third.description().items;
        match kind % 3 {
            0 => party.third.press(keys[x % keys.len()]),
            1 => party.third.tap(Point::new(x as i32 % WIDTH, HEIGHT - 1 - y as i32 / 3)),
            _ => party.third.send(Event::Activate(items[x % items.len()].id, Source::Mirror)),
        }
        party.step();
        if step % 100 == 99 {
            party.pair.finish_battle();
            party.pair.both(|phone| phone.choose("Next Round"));
            party.pair.host.buy("Wolf", 1);
            party.pair.both(Phone::send_army);
        }
    }
    party.join();
    party.until_third_shows("lives");
}
