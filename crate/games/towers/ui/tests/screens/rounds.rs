//! A duel from the invitation to the rematch, and the menu of a match.

use crate::support::{Pair, Phone, Player, RICH, SHORT, phone};
use kit::Key::{self, LeftSoft, RightSoft};
use kit::transport::TransportKind;

#[test]
fn the_guest_sees_the_hosts_settings_and_plays_by_them() {
    let mut pair = Pair::invited(&[("Lives", 7)]);
    assert_eq!(pair.guest.screen(), "invite");
    pair.guest.assert_shows("Lives 7");
    pair.guest.screenshot("invite");
    pair.guest.choose("Accept");
    pair.until(|phone| phone.screen() == "defence");
    assert_eq!(pair.guest.standing()[..2], [7, 7]);
    assert_eq!([pair.guest.data("round"), pair.guest.data("link")], ["1", "webrtc"]);
}

#[test]
fn while_waiting_one_sees_what_the_opponent_is_doing() {
    let mut pair = Pair::playing(RICH);
    pair.host.buy("Orc", 3);
    pair.host.send_army();
    pair.wait(100);
    assert_eq!(pair.host.screen(), "waiting");
    pair.host.assert_shows("is planning");
    pair.host.screenshot("waiting");
    pair.guest.assert_shows("is ready");
    pair.guest.send_army();
    (0..5).for_each(|_| pair.wait(100));
    pair.host.assert_shows("is still in battle");
}

#[test]
fn a_round_ends_in_a_summary_with_the_opponents_towers() {
    let mut pair = Pair::playing(RICH);
    pair.guest.build("Flak");
    pair.host.buy("Wolf", 3);
    pair.play_round();
    pair.host.assert_shows("Your army: Killed 0 · Got in 3");
    pair.host.assert_shows("Flak Lv 1");
    pair.host.assert_shows("Gold +$");
    assert_eq!(pair.host.standing()[..2], [99, 96]);
    assert_eq!(pair.host.selected(), "Next Round");
    pair.host.screenshot("summary");
    pair.host.press(Key::Ok);
    assert_eq!((pair.host.screen(), pair.host.data("round")), ("defence", "2"));
}

#[test]
fn enemy_defence_shows_the_previous_round_and_never_a_new_plan() {
    let mut pair = Pair::playing(RICH);
    pair.guest.build("Flak");
    pair.play_round();
    pair.both(|phone| phone.choose("Next Round"));
    pair.guest.build("Sniper");
    pair.guest.send_army();
    pair.wait(100);
    pair.host.choose_all(&["Menu", "Opponent's Defence"]);
    pair.host.assert_shows("Flak Lv 1");
    pair.host.assert_shows("Towers: 1");
    pair.host.screenshot("enemy-defence");
}

#[test]
fn the_planning_menu_offers_the_other_view() {
    let phone = &mut Pair::playing(&[]).host;
    for (entry, screen) in [("Offence", "offence"), ("Defence", "defence")] {
        phone.press(RightSoft);
        let rest = ["Opponent's Defence", "Undo", "Emote", "Settings", "Help", "Exit", "Back"];
        assert_eq!(phone.labels(), [&[entry][..], &rest].concat());
        phone.screenshot("menu");
        phone.press(Key::Ok);
        assert_eq!(phone.screen(), screen);
    }
}

#[test]
fn undo_steps_back_to_the_start_of_the_round_and_no_further() {
    let phone = &mut Pair::playing(&[]).host;
    let start = phone.standing();
    phone.build("Cannon");
    let built = phone.standing();
    phone.buy("Orc", 2);
    for standing in [built, start] {
        phone.choose_all(&["Menu", "Undo"]);
        assert_eq!(phone.standing(), standing);
    }
    phone.choose_all(&["Menu", "Undo"]);
    phone.assert_shows("nothing to undo");
}

#[test]
fn the_last_army_is_bought_again_in_one_step() {
    let mut pair = Pair::playing(RICH);
    pair.host.buy("Wolf", 3);
    pair.host.buy("Orc", 2);
    pair.play_round();
    pair.host.choose_all(&["Next Round", "Menu", "Repeat Last Army", "Send Army"]);
    assert!(pair.host.find("3 × Wolf").is_some() && pair.host.find("2 × Orc").is_some());
}

#[test]
fn exit_asks_first_and_resigns_in_every_phase() {
    type Way = fn(&mut Pair);
    let reach: [(&str, Way); 4] = [
        ("defence", |_| {}),
        ("waiting", |pair| pair.host.send_army()),
        ("battle", |pair| pair.both(Phone::send_army)),
        ("summary", Pair::play_round),
    ];
    for (screen, reach) in reach {
        let mut pair = Pair::playing(RICH);
        pair.guest.buy("Wolf", 1);
        reach(&mut pair);
        pair.wait(100);
        assert_eq!(pair.host.screen(), screen);
        pair.host.choose_all(&["Menu", "Exit"]);
        pair.host.screenshot("exit");
        pair.host.press(Key::Ok);
        assert_eq!(pair.host.screen(), screen);
        pair.host.choose_all(&["Menu", "Exit", "Resign"]);
        pair.until(|phone| matches!(phone.screen(), "main" | "result"));
        pair.guest.assert_shows("Victory!\nThe opponent resigned.");
    }
}

#[test]
fn one_wins_the_other_loses_and_a_rematch_needs_both() {
    let mut pair = Pair::playing(SHORT);
    pair.guest.buy("Wolf", 1);
    pair.play_round();
    pair.guest.assert_shows("Victory! The opponent's fortress has fallen.");
    pair.host.assert_shows("Defeat Your fortress has fallen.");
    pair.host.press(LeftSoft);
    pair.wait(100);
    pair.guest.assert_shows("The opponent wants a rematch!");
    assert_eq!(pair.host.screen(), "result");
    pair.guest.choose("Rematch");
    pair.until(|phone| phone.screen() == "defence");
    assert_eq!(pair.host.standing()[..2], [1, 1]);
}

#[test]
fn when_both_fall_the_attackers_that_got_through_decide() {
    for (wolves, verdict) in [(2, "Draw"), (3, "Victory!")] {
        let mut pair = Pair::playing(SHORT);
        pair.host.buy("Wolf", wolves);
        pair.guest.buy("Wolf", 2);
        pair.play_round();
        pair.host.assert_shows(verdict);
        pair.host.assert_shows(&format!("Attackers through: {wolves} to 2."));
    }
}

#[test]
fn at_the_round_limit_the_attackers_that_got_through_decide() {
    let mut pair = Pair::playing(&[RICH, &[("Round Limit", 1)]].concat());
    pair.host.buy("Wolf", 50);
    pair.guest.buy("Wolf", 49);
    pair.play_round();
    pair.host.assert_shows("Victory! The round limit was reached. Attackers through: 50 to 49.");
}

#[test]
fn the_host_hears_that_the_guest_declined() {
    let mut pair = Pair::invited(&[]);
    pair.guest.choose("Decline");
    pair.deliver();
    assert_eq!([pair.host.screen(), pair.guest.screen()], ["lobby", "main"]);
    pair.host.assert_shows("The guest declined.");
}

#[test]
fn two_hosts_or_two_guests_on_one_link_are_told_so() {
    for (entry, news) in [("Host Game", "both hosting"), ("Join Game", "both joining")] {
        let mut pair = Pair { host: phone(1), guest: phone(2), is_connected: false };
        pair.both(|phone| phone.choose_all(&["New Game", entry]));
        pair.connect(TransportKind::Bluetooth);
        pair.until(|phone| phone.text().contains(news));
    }
}

#[test]
fn help_steps_aside_when_the_timer_has_ended_the_round() {
    let mut pair = Pair::playing(&[("Planning Timer", 30)]);
    pair.guest.choose_all(&["Menu", "Help"]);
    assert_eq!(pair.guest.screen(), "help");
    (0..32).for_each(|_| pair.wait(1000));
    assert_eq!(pair.guest.screen(), "summary");
}

#[test]
fn an_emote_reaches_the_opponent() {
    let mut pair = Pair::playing(&[]);
    pair.host.choose_all(&["Menu", "Emote"]);
    pair.host.screenshot("emotes");
    pair.host.choose("Well played!");
    pair.wait(100);
    pair.guest.assert_shows(": Well played!");
}

#[test]
fn no_row_or_slot_moves_as_the_opponent_goes_away_and_the_win_can_be_claimed() {
    let places = |phone: &Phone| {
        phone.description().items.iter().map(|item| (item.id, item.area)).collect::<Vec<_>>()
    };
    let mut pair = Pair::playing(RICH);
    pair.host.send_army();
    pair.guest.choose("Menu");
    let before = [places(&pair.host), places(&pair.guest)];
    pair.unlink();
    (0..20).for_each(|_| pair.wait(1000));
    pair.host.assert_shows("Reconnecting");
    assert_eq!([places(&pair.host), places(&pair.guest)], before);

    pair.host.choose("Menu");
    let before = places(&pair.host);
    pair.host.screenshot("menu-away");
    assert!(pair.host.find("Pair Again").is_some() && pair.host.find("Claim the Win").is_none());
    (0..120).for_each(|_| pair.wait(1000));
    assert!(pair.host.find("Claim the Win").is_some());
    assert_eq!(places(&pair.host), before);
    pair.connect(TransportKind::WebRtc);
    pair.wait(100);
    assert_eq!((places(&pair.host), pair.host.find("Claim the Win")), (before, None));
}
