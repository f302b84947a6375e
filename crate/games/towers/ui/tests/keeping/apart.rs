//! Duels between phones that are not open together, and many of them at once.

use crate::support::SHORT;
use crate::support::mail::*;
use crate::*;
use signal::mail::Request;

/// From the main menu and back to it: each row's state, without its round and time.
fn my_games(phone: &mut Phone) -> Vec<String> {
    phone.choose("My Games");
    let rows = phone.description().items.iter().filter(|item| !item.value.is_empty());
    let states =
        rows.map(|row| row.value.split(" Round").next().unwrap().trim().to_owned()).collect();
    phone.press(Key::RightSoft);
    states
}

fn assert_nothing_is_left(server: &mut Server, pair: &mut Pair) {
    for _ in 0..3 {
        pair.both(|phone| server.reopen(phone));
    }
    pair.both(|phone| {
        assert!(count_stored(phone, "towers.duel") == 0 && unanswered(phone).is_empty())
    });
}

#[test]
fn a_whole_match_takes_one_visit_a_round_from_each_though_the_server_loses_its_mail() {
    for loses_mail in [false, true] {
        let mut server = Server::default();
        let (mut pair, _) = server.accepted(&[("Lives", 5), SHORT[1]]);
        pair.guest.screenshot("apart-planning");
        assert_eq!(server.play(&mut pair.guest, 0), 1);
        pair.guest.assert_shows("The opponent has 3 days to move");
        pair.guest.screenshot("apart-sent");
        let mut visits = 1;
        while pair.host.screen() != "result" || pair.guest.screen() != "result" {
            server.now += DAY;
            if loses_mail && visits == 3 {
                server.mail.mailboxes.clear();
            }
            let (phone, wolves) =
                if visits % 2 == 1 { (&mut pair.host, 2) } else { (&mut pair.guest, 0) };
            server.reopen(phone);
            server.play(phone, wolves);
            visits += 1;
            assert!(visits < 20);
        }
        let rounds: u32 = pair.host.data("round").parse().unwrap();
        assert_eq!(rounds, 3);
        assert!(loses_mail || visits <= 2 * rounds + 2, "{visits}");
        finish_and_agree(&mut pair);
        pair.both(|phone| {
            phone.press(Key::RightSoft);
            server.reopen(phone);
            server.choose(phone, &["Main Menu"]);
        });
        assert_nothing_is_left(&mut server, &mut pair);
    }
}

#[test]
fn a_duel_goes_live_when_both_are_there_and_carries_on_by_mail_when_one_leaves() {
    let mut server = Server::default();
    let (mut pair, _) = server.accepted(BRIEF);
    server.serve(&mut pair.host);
    assert_eq!(meeting(&pair.host).unwrap().0, meeting(&pair.guest).unwrap().0);
    pair.connect(TransportKind::WebRtc);
    pair.both(|phone| {
        phone.skip_tutorial();
        server.serve(phone);
    });
    server.log.clear();
    pair.pass_to_round(2);
    pair.host.send_army();
    pair.both(|phone| server.serve(phone));
    let is_move =
        |it: &Request| matches!(it, Request::Sync { post, .. } if !post.sealed.is_empty());
    assert!(!server.log.iter().any(is_move));

    // The host's page is hidden, and closed before it hears that the connection has gone.
    pair.host.send(Event::Hidden);
    server.serve(&mut pair.host);
    pair.unlink();
    pair.guest.buy("Wolf", 1);
    pair.guest.send_army();
    server.play(&mut pair.guest, 0);
    server.reopen(&mut pair.host);
    assert_eq!((pair.host.screen(), pair.host.data("round")), ("battle", "2"));
    server.serve(&mut pair.guest);
    pair.connect(TransportKind::Relay);
    pair.finish_battle();
    finish_and_agree(&mut pair);
}

#[test]
fn a_move_is_not_called_sent_until_the_server_has_it_and_is_retried_with_backoff() {
    let mut server = Server::default();
    let (Pair { mut guest, .. }, _) = server.accepted(BRIEF);
    guest.send_army();
    guest.assert_shows("Sending your move");
    server.is_down = true;
    server.serve(&mut guest);
    guest.assert_shows("Not sent yet");
    guest.screenshot("apart-unsent");
    server.choose(&mut guest, &["Main Menu"]);
    assert_eq!(my_games(&mut guest), ["Not sent yet"]);

    let mut tries = 0;
    for _ in 0..10 {
        guest.wait(guest.description().wake_in.expect("a retry").into());
        tries += unanswered(&guest).len();
        server.serve(&mut guest);
    }
    assert!(tries <= 10 && guest.description().wake_in == Some(30_000));
    server.is_down = false;
    guest.wait(30_000);
    server.serve(&mut guest);
    assert_eq!(my_games(&mut guest), ["Their move"]);
}

#[test]
fn the_win_can_be_claimed_after_three_days_and_the_absent_player_is_told() {
    let mut server = Server::default();
    let (mut pair, _) = server.accepted(BRIEF);
    server.play(&mut pair.guest, 0);
    server.now += 3 * DAY - HOUR;
    server.reopen(&mut pair.guest);
    pair.guest.assert_shows("has 1 h 0 min to move");
    assert!(pair.guest.find("Claim the Win").is_none());
    server.choose(&mut pair.guest, &["Main Menu"]);

    server.now += HOUR;
    server.is_down = true;
    server.reopen(&mut pair.guest);
    assert_eq!(my_games(&mut pair.guest), ["Claim the win"]);
    server.choose(&mut pair.guest, &["Continue"]);
    pair.guest.assert_shows("once the server answers");
    assert!(pair.guest.find("Claim the Win").is_none());
    server.is_down = false;
    pair.guest.wait(2000);
    server.serve(&mut pair.guest);
    pair.guest.screenshot("apart-late");
    server.choose(&mut pair.guest, &["Claim the Win", "Main Menu"]);

    server.reopen(&mut pair.host);
    pair.host.assert_shows("You were away too long");
    server.choose(&mut pair.host, &["Main Menu"]);
    assert_nothing_is_left(&mut server, &mut pair);
    assert!(
        shelf(&mut pair.guest)[0].ends_with("Won") && shelf(&mut pair.host)[0].ends_with("Lost")
    );
}

#[test]
fn a_move_from_a_newer_release_gives_no_claim_and_is_not_asked_for_without_pause() {
    let mut server = Server::default();
    let (Pair { mut host, mut guest, .. }, _) = server.accepted(BRIEF);
    server.play(&mut guest, 0);
    server.reopen(&mut host);
    host.skip_tutorial();
    host.send_army();
    for sent in unanswered(&host) {
        if let Ok(Request::Sync { key, offer, mut post }) = Request::decode(&sent.body) {
            // A letter begins with the protocol's version.
            post.letters.iter_mut().for_each(|letter| letter[0] = 9);
            server.mail.answer(&Request::Sync { key, offer, post }, server.now).unwrap();
        }
    }
    server.now += 4 * DAY;
    server.log.clear();
    server.reopen(&mut guest);
    assert!((1..10).contains(&server.log.len()), "{}", server.log.len());
    assert!(guest.find("Claim the Win").is_none());
}

#[test]
fn a_live_duel_from_a_room_gets_a_mailbox_that_carries_its_ending() {
    let (mut server, mut pair) = (Server::default(), Pair::playing(BRIEF));
    pair.both(|phone| {
        phone.is_online = true;
        server.reopen(phone);
    });
    relink(&mut pair);
    pair.both(|phone| server.serve(phone));
    save_for_later(&mut pair.guest);
    pair.unlink();
    wait_seconds(&mut pair, 121);
    server.choose(&mut pair.host, &["Menu", "Claim the Win", "Main Menu"]);

    server.reopen(&mut pair.guest);
    pair.guest.assert_shows("the match has ended");
    assert_eq!(my_games(&mut pair.guest), ["Lost"]);
    server.choose(&mut pair.guest, &["Continue"]);
    pair.guest.assert_shows("You were away too long");
    server.choose(&mut pair.guest, &["Main Menu"]);
    assert_nothing_is_left(&mut server, &mut pair);
}

#[test]
fn a_live_invitation_runs_no_clock_until_the_two_have_met() {
    let (mut server, mut host, mut guest) = (Server::default(), online_phone(1), online_phone(2));
    host.set_rules(BRIEF);
    server.choose(&mut host, &["New Game", "Host Game", "Pace: Any Time"]);
    server.follow(&mut guest, &invite_link(&host));
    server.choose(&mut guest, &["Accept"]);
    server.play(&mut guest, 0);
    (0..130).for_each(|_| guest.wait(1000));
    guest.assert_shows("It goes live when you both have it open");
    assert!(!guest.text().contains("laim"));

    server.reopen(&mut host);
    let mut pair = Pair { host, guest, is_connected: false };
    relink(&mut pair);
    pair.unlink();
    wait_seconds(&mut pair, 121);
    pair.guest.choose_all(&["Menu", "Claim the Win"]);
}

#[test]
fn the_planning_timer_stands_still_while_a_player_with_days_to_move_is_not_looking() {
    let mut server = Server::default();
    let (Pair { mut host, .. }, _) = server.accepted(&[("Planning Timer", 30)]);
    host.send(Event::Hidden);
    server.serve(&mut host);
    (0..100).for_each(|_| host.wait(1000));
    host.send(Event::Shown);
    host.assert_shows("30 s");
    host.wait(30_000);
    assert_eq!(host.screen(), "waiting");
}

#[test]
fn a_rematch_that_is_asked_for_waits_for_the_absent_player() {
    let mut server = Server::default();
    let (mut pair, _) = server.accepted(BRIEF);
    server.choose(&mut pair.guest, &["Menu", "Exit", "Resign", "Rematch", "Main Menu"]);
    assert_eq!(my_games(&mut pair.guest), ["Rematch asked"]);
    server.reopen(&mut pair.host);
    pair.host.assert_shows("wants a rematch");
    server.choose(&mut pair.host, &["Rematch"]);
    assert_eq!(pair.host.screen(), "defence");
    server.serve(&mut pair.guest);
    assert_eq!(my_games(&mut pair.guest), ["Your move"]);
}

/// The player has this many duels, in each of which both have round 1 to plan.
fn with_duels(server: &mut Server, count: u64) -> (Phone, Vec<(Phone, String)>) {
    let mut player = online_phone(1);
    player.checks_fit = count < 10;
    let host = |seed| {
        let mut host = online_phone(seed + 2);
        host.checks_fit = false;
        host.set_rules(BRIEF);
        let link = server.invite(&mut host);
        server.follow(&mut player, &link);
        server.choose(&mut player, &["Accept"]);
        player.skip_tutorial();
        (host, link)
    };
    let hosts = (0..count).map(host).collect();
    server.choose(&mut player, &["Menu", "Exit", "Save for Later"]);
    (player, hosts)
}

#[test]
fn continue_opens_the_most_urgent_of_many_duels_and_a_link_or_a_reload_its_own() {
    let mut server = Server::default();
    let (mut player, mut hosts) = with_duels(&mut server, 4);
    server.follow(&mut player, &hosts[0].1);
    server.play(&mut player, 0);
    server.follow(&mut player, &hosts[2].1);
    player.build("Arrow Tower");
    let marked = player.standing();
    server.choose(&mut player, &["Menu", "Exit", "Save for Later"]);
    server.invite(&mut player);
    server.choose(
        &mut player,
        &["Back", "New Game", "Single Player", "Easy", "Menu", "Exit", "Save for Later"],
    );
    for index in [2, 1] {
        server.now += HOUR;
        server.reopen(&mut hosts[index].0);
        server.play(&mut hosts[index].0, 0);
    }
    server.reopen(&mut hosts[3].0);
    server.choose(&mut hosts[3].0, &["Menu", "Exit", "Resign"]);

    server.reopen(&mut player);
    player.wait(10_000);
    player.screenshot("main-my-games");
    assert_eq!(player.item("My Games").value, "★3");
    let states = my_games(&mut player);
    assert_eq!(states[..5], ["Your move", "Your move", "Won", "", "Their move"]);
    assert!(states[5].starts_with("Waiting"));
    player.choose("My Games");
    player.screenshot("my-games");
    server.choose(&mut player, &["Back", "Continue"]);
    assert_eq!(player.standing(), marked);
    server.follow(&mut player, &hosts[0].1);
    server.reopen(&mut player);
    player.assert_shows("Your move is sent");
}

#[test]
#[ignore = "opens 200 duels"]
fn with_the_most_duels_open_another_is_refused_before_anyone_waits_for_it() {
    let mut server = Server::default();
    let (mut player, _) = with_duels(&mut server, signal::mail::MAX_WATCHED as u64);
    for way_in in ["Host Game", "Quick Match"] {
        server.choose(&mut player, &["New Game", way_in]);
        player.assert_shows("You have 200 duels");
        player.press(Key::RightSoft);
    }
}

#[test]
fn fifty_quiet_duels_cost_one_long_poll_and_an_empty_menu_none() {
    let idle = online_phone(1);
    assert!(unanswered(&idle).is_empty() && idle.description().wake_in.is_none());

    let mut server = Server::default();
    let (mut player, mut hosts) = with_duels(&mut server, 50);
    server.log.clear();
    server.reopen(&mut player);
    let [watch] = &unanswered(&player)[..] else { panic!("not one request") };
    assert!(
        matches!(Request::decode(&watch.body), Ok(Request::Watch { mailboxes, .. }) if mailboxes.len() == 50)
    );
    assert!(server.log.is_empty() && player.description().wake_in.is_none());

    server.reopen(&mut hosts[7].0);
    server.choose(&mut hosts[7].0, &["Menu", "Exit", "Resign"]);
    server.serve(&mut player);
    assert_eq!(unanswered(&player).len(), 1);
    player.checks_fit = true;
    let states = my_games(&mut player);
    assert_eq!((states.len(), states[49].as_str()), (50, "Won"));
    player.choose("My Games");
    player.screenshot("my-games-fifty");
}
