//! A reload or a killed tab, in every phase of every kind of match.

use crate::support::{RICH, SHORT, local};
use crate::*;
use kit::Key;
use towers::replay::Replay;

const LOCAL_MODES: [&str; 2] = ["Single Player", "Versus Computer"];

/// What the player sees of the match, without what only says where the cursor is.
fn view(phone: &Phone) -> (String, String, Option<[u32; 5]>) {
    let screen = phone.screen().replace("offence", "defence");
    let standing = (screen != "result").then(|| phone.standing());
    (screen, phone.data("round").into(), standing)
}

fn commit(phone: &mut Phone) {
    if phone.find("Ready").is_some() { phone.choose("Ready") } else { phone.send_army() }
}

/// How far the player's own battle has run in the save, if the match were given up now.
fn saved_ticks(phone: &Phone) -> u32 {
    let mut copy = Phone::with_storage(1, phone.storage(), TowerBattles::new);
    copy.choose_all(&["Menu", "Exit", "Resign", "Main Menu"]);
    copy.choose_all(&["Extras", "Replays"]);
    let label = copy.description().selected().unwrap().label.clone();
    copy.choose_all(&[&label, "Menu", "Copy Link"]);
    let Some(Effect::Copy { text }) = copy.effects.pop() else { panic!("no link") };
    let replay = Replay::read(&text).unwrap();
    replay.record.rounds[0].turns[replay.seat.index()].ticks
}

#[test]
fn a_half_made_plan_survives_a_killed_tab_and_can_still_be_undone() {
    for mode in LOCAL_MODES {
        let mut phone = local(mode, "Easy", RICH);
        let untouched = view(&phone);
        phone.build("Arrow Tower");
        let planned = view(&phone);
        assert_ne!(planned, untouched);
        kill(&mut phone);
        assert_eq!(view(&phone), planned);
        phone.choose_all(&["Menu", "Undo"]);
        kill(&mut phone);
        assert_eq!(view(&phone), untouched);
    }
}

#[test]
fn a_committed_plan_is_not_taken_back() {
    for mode in LOCAL_MODES {
        let mut phone = local(mode, "Hard", RICH);
        phone.build("Arrow Tower");
        commit(&mut phone);
        kill(&mut phone);
        assert!(matches!(phone.screen(), "waiting" | "battle"), "{}", phone.text());
    }
}

#[test]
fn a_battle_goes_on_from_where_it_was_seen() {
    let mut solo = local("Single Player", "Easy", RICH);
    commit(&mut solo);
    let mut pair = Pair::playing(RICH);
    pair.guest.buy("Orc", 1);
    pair.both(Phone::send_army);
    for phone in [&mut solo, &mut pair.host] {
        let (frames, ticks_in_a_frame) = (23, towers::TICKS_PER_SECOND / 10);
        (0..frames).for_each(|_| phone.wait(100));
        let seen = frames * ticks_in_a_frame;
        // A killed tab may lose half a second of watching.
        assert!((seen - 5 * ticks_in_a_frame..=seen).contains(&saved_ticks(phone)));
        phone.send(Event::Hidden);
        assert_eq!(saved_ticks(phone), seen);
    }
}

#[test]
fn an_earthquake_stays_spent() {
    let mut phone = local("Single Player", "Easy", RICH);
    commit(&mut phone);
    (0..20).for_each(|_| phone.wait(100));
    let before = phone.item("Quake").value.clone();
    phone.choose("Quake");
    let after = phone.item("Quake").value.clone();
    assert_ne!(before, after);
    kill(&mut phone);
    assert_eq!(phone.item("Quake").value, after);
}

#[test]
fn a_match_that_is_reloaded_at_every_step_ends_as_one_that_is_not() {
    let play = |mode: &str, interrupt: fn(&mut Phone)| {
        let mut phone = local(mode, "Normal", BRIEF);
        phone.build("Arrow Tower");
        while phone.screen() != "result" {
            interrupt(&mut phone);
            commit(&mut phone);
            interrupt(&mut phone);
            (0..15).for_each(|_| phone.wait(100));
            interrupt(&mut phone);
            phone.finish_battle();
            let ended = view(&phone);
            interrupt(&mut phone);
            assert_eq!(view(&phone), ended);
            if phone.screen() == "summary" {
                phone.choose("Next Round");
            }
        }
        phone.choose("Watch Replay");
        state(&phone)
    };
    for mode in LOCAL_MODES {
        assert_eq!(play(mode, reload), play(mode, |_| {}), "{mode}");
    }
}

#[test]
fn a_duel_carries_on_after_either_tab_or_both_are_killed_in_any_phase() {
    type Step = fn(&mut Pair);
    let phases: [(&str, Step); 6] = [
        ("defence", |pair| pair.both(|phone| phone.buy("Goblin", 2))),
        ("waiting", |pair| pair.host.send_army()),
        ("battle", |pair| {
            pair.guest.send_army();
            pair.until(|phone| phone.screen() == "battle");
        }),
        ("waiting", |pair| {
            pair.host.choose("Skip");
            pair.host.until(|phone| phone.screen() == "waiting");
        }),
        ("summary", Pair::finish_battle),
        ("defence", |pair| pair.both(|phone| phone.choose("Next Round"))),
    ];
    for (host, guest) in [(true, false), (false, true), (true, true)] {
        let mut pair = Pair::playing(BRIEF);
        for (hosts_screen, reach) in phases {
            reach(&mut pair);
            let before = [view(&pair.host), view(&pair.guest)];
            assert_eq!(before[0].0, hosts_screen);
            // What the killed phone was just sending is lost with it.
            for (phone, is_killed) in [(&mut pair.host, host), (&mut pair.guest, guest)] {
                if is_killed {
                    kill(phone);
                }
            }
            relink(&mut pair);
            assert_eq!([view(&pair.host), view(&pair.guest)], before);
        }
        finish_and_agree(&mut pair);
    }
}

#[test]
fn a_result_and_a_wish_for_a_rematch_survive() {
    let mut pair = Pair::playing(SHORT);
    pair.host.buy("Wolf", 1);
    pair.play_round();
    pair.host.choose("Rematch");
    pair.both(kill);
    pair.host.assert_shows("Victory!");
    relink(&mut pair);
    pair.guest.assert_shows("The opponent wants a rematch!");
    pair.guest.choose("Rematch");
    pair.until(|phone| phone.screen() == "defence");
}

#[test]
fn reloaded_phones_look_for_each_other_by_the_same_secret() {
    let mut pair = Pair::playing(SHORT);
    let (secret, _) = meeting(&pair.host).unwrap();
    pair.both(kill);
    assert_eq!(meeting(&pair.host), Some((secret, true)));
    assert_eq!(meeting(&pair.guest), Some((secret, false)));
}

#[test]
fn an_invitation_survives_on_both_phones() {
    let mut pair = Pair::invited(SHORT);
    pair.both(kill);
    assert!(pair.host.effects.contains(&Effect::Transport(TransportRequest::Host)));
    assert!(
        pair.guest.effects.contains(&Effect::Transport(TransportRequest::Join("ABC123".into())))
    );
    relink(&mut pair);
    pair.guest.choose("Accept");
    pair.until(|phone| phone.screen() == "defence");
}

#[test]
fn a_guest_whose_yes_was_lost_with_the_hosts_tab_is_invited_again() {
    let mut pair = Pair::invited(SHORT);
    pair.unlink();
    pair.guest.choose("Accept");
    pair.guest.screenshot("starting-alone");
    kill(&mut pair.host);
    relink(&mut pair);
    assert_eq!(pair.guest.screen(), "invite");
    kill(&mut pair.guest);
    assert!(
        pair.guest.effects.contains(&Effect::Transport(TransportRequest::Join("ABC123".into())))
    );
    assert_eq!(count_stored(&pair.guest, "towers.duel"), 0);
}

#[test]
fn a_match_saved_for_later_waits_behind_continue() {
    let mut phone = local("Versus Computer", "Easy", RICH);
    phone.build("Arrow Tower");
    let left = view(&phone);
    phone.choose_all(&["Menu", "Exit", "Save for Later"]);
    kill(&mut phone);
    assert_eq!((phone.screen(), phone.selected()), ("main", "Continue"));
    phone.press(Key::Ok);
    assert_eq!(view(&phone), left);
}

#[test]
fn a_new_match_replaces_an_unfinished_one_only_when_asked_twice() {
    let mut phone = local("Single Player", "Easy", RICH);
    phone.build("Arrow Tower");
    let left = view(&phone);
    let start_another = ["Menu", "Exit", "Save for Later", "New Game", "Single Player", "Hard"];
    phone.choose_all(&start_another);
    phone.press(Key::Ok);
    assert_eq!(view(&phone), left);
    phone.choose_all(&start_another);
    phone.screenshot("unfinished");
    phone.choose_all(&["Start a New One", "Menu", "Exit", "Save for Later"]);
    assert_eq!(shelf(&mut phone), ["Single Player: Unfinished"]);
}

#[test]
fn a_locked_screen_uses_no_planning_time_when_nobody_is_waiting() {
    let mut phone = local("Single Player", "Easy", &[("Planning Timer", 30)]);
    phone.wait(20_000);
    phone.send(Event::Hidden);
    (0..3).for_each(|_| phone.wait(60_000));
    phone.send(Event::Shown);
    phone.wait(9_999);
    assert_eq!(phone.screen(), "defence");
    phone.wait(1);
    assert_eq!(phone.screen(), "battle");
}

#[test]
fn a_battle_does_not_begin_while_the_page_is_hidden() {
    let mut pair = Pair::playing(RICH);
    pair.host.send_army();
    pair.host.send(Event::Address(crate::replays::sample_link()));
    pair.host.send(Event::Hidden);
    pair.guest.buy("Wolf", 1);
    pair.guest.send_army();
    wait_seconds(&mut pair, 5);
    assert_eq!(saved_ticks(&pair.host), 0);
    pair.host.send(Event::Shown);
    assert_eq!(pair.host.screen(), "battle");
}
