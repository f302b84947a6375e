//! A double tap or press counts once, on every screen.

use crate::support::mail::{Server, online_phone};
use crate::support::{Pair, Phone, Player, RICH, SHORT, local, phone};
use kit::testing::assert_double_taps_count_once;

fn assert_walk_visits(starts: &[&dyn Fn() -> Phone], depth: usize, screens: &[&str]) {
    let visited = assert_double_taps_count_once(starts, depth);
    let missed: Vec<_> = screens.iter().filter(|&&screen| !visited.contains(screen)).collect();
    assert!(missed.is_empty(), "the walk missed {missed:?} and saw {visited:?}");
}

fn planning() -> Phone {
    let mut phone = local("Versus Computer", "Easy", &[]);
    phone.checks_fit = false;
    phone.build("Arrow Tower");
    phone
}

fn in_battle() -> Phone {
    let mut phone = local("Single Player", "Easy", &[]);
    phone.checks_fit = false;
    phone.build("Arrow Tower");
    phone.choose("Ready");
    (0..20).for_each(|_| phone.wait(100));
    phone
}

fn after_a_duel() -> Phone {
    let mut pair = Pair::playing(SHORT);
    pair.both(|phone| phone.checks_fit = false);
    pair.host.buy("Wolf", 1);
    pair.play_round();
    pair.host
}

#[test]
fn in_the_menus() {
    let screens = ["main", "new-game", "lobby", "join", "settings", "help", "extras", "replays"];
    assert_walk_visits(&[&|| phone(1)], 2, &screens);
}

#[test]
fn among_backups_and_replays() {
    let at = |path: &[&str]| {
        let mut phone = local("Single Player", "Easy", &[]);
        phone.checks_fit = false;
        phone.choose_all(&["Menu", "Exit", "Save for Later", "New Game", "Single Player", "Easy"]);
        phone.choose_all(&["Start a New One", "Menu", "Exit", "Save for Later"]);
        phone.choose_all(path);
        phone
    };
    assert_walk_visits(
        &[&|| at(&["Settings", "Back Up and Restore"]), &|| at(&["Extras", "Replays"])],
        2,
        &["saved-data", "make-room", "replay-unfinished"],
    );
}

#[test]
fn in_quick_match() {
    use crate::support::strangers::{offered, waiting};
    let after_a_stranger = || {
        let mut pair = Pair::strangers();
        pair.guest.choose_all(&["Menu", "Exit", "Resign"]);
        pair.deliver();
        pair.host
    };
    let screens = ["quick-match", "invite", "starting", "result", "emotes"];
    assert_walk_visits(&[&|| waiting(1), &|| offered(true), &after_a_stranger], 1, &screens);
}

#[test]
fn while_planning() {
    let with_an_army = || {
        let mut phone = planning();
        phone.buy("Goblin", 2);
        phone
    };
    assert_walk_visits(
        &[&planning, &with_an_army],
        2,
        &["defence", "offence", "army", "menu", "exit"],
    );
}

#[test]
fn among_cards_and_a_towers_controls() {
    let offered = || {
        let mut pair = Pair::playing(RICH);
        pair.both(|phone| phone.checks_fit = false);
        pair.pass_to_round(2);
        pair.host
    };
    let holding = || {
        let mut phone = offered();
        phone.press(kit::Key::Ok);
        phone.choose("Cards");
        phone
    };
    let inspecting = || {
        let mut phone = planning();
        phone.choose("Upgrade");
        phone.press_all(&[kit::Key::Ok; 2]);
        phone
    };
    assert_walk_visits(&[&offered, &holding, &inspecting], 0, &["defence", "cards"]);
}

#[test]
fn in_a_battle_and_after_it() {
    let summary = || {
        let mut phone = in_battle();
        phone.finish_battle();
        phone
    };
    assert_walk_visits(&[&in_battle, &summary], 1, &["battle", "summary"]);
}

#[test]
fn in_a_duel() {
    let invited = || Pair::invited(RICH).guest;
    let waiting = || {
        let mut host = Pair::playing(RICH).host;
        host.send_army();
        host
    };
    assert_walk_visits(
        &[&invited, &waiting, &after_a_duel],
        1,
        &["invite", "waiting", "result", "replay", "last-round"],
    );
}

#[test]
fn in_duels_by_mail() {
    let lobby = || {
        let mut host = online_phone(1);
        Server::default().invite(&mut host);
        host
    };
    let sent = || {
        let mut server = Server::default();
        let (Pair { mut guest, .. }, _) = server.accepted(RICH);
        server.play(&mut guest, 0);
        guest
    };
    let listed = || {
        let mut guest = sent();
        guest.choose_all(&["Main Menu", "My Games"]);
        guest
    };
    assert_walk_visits(&[&lobby, &sent, &listed], 0, &["lobby", "waiting", "my-games"]);
}

#[test]
fn in_a_replay() {
    let watching = || {
        let mut phone = phone(1);
        phone.send(crate::links::replay_link());
        phone.choose("Menu");
        phone
    };
    assert_walk_visits(&[&watching], 1, &["replay-menu", "replay-rounds", "replay-try"]);
}

#[test]
fn on_the_pages_that_lie_deeper() {
    let in_menus = |path: &[&str]| {
        let mut phone = planning();
        phone.choose_all(&["Menu", "Exit", "Save for Later"]);
        phone.choose_all(path);
        phone
    };
    let in_duel = |path: &[&str]| {
        let mut host = Pair::playing(RICH).host;
        host.choose_all(path);
        host
    };
    let my_attack = || {
        let mut pair = Pair::playing(RICH);
        pair.both(|phone| phone.checks_fit = false);
        pair.host.buy("Wolf", 1);
        pair.play_round();
        pair.host.choose("Show My Attack");
        pair.host
    };
    let unbalanced = || {
        let mut phone = planning();
        phone.choose_all(&["Offence", "Send Army"]);
        assert!(phone.find("Fix the Balance").is_some());
        phone
    };
    assert_walk_visits(
        &[
            &|| in_menus(&["Settings", "Default Rules"]),
            &|| in_menus(&["Help", "Towers"]),
            &|| in_menus(&["New Game", "Single Player", "Easy"]),
            &|| in_duel(&["Menu", "Emote"]),
            &|| in_duel(&["Menu", "Opponent's Defence"]),
            &my_attack,
            &unbalanced,
        ],
        0,
        &["default-rules", "help-page", "unfinished", "emotes", "enemy-defence", "my-attack"],
    );
}

#[test]
fn a_press_just_after_the_opponent_changes_the_screen_spends_and_leaves_nothing() {
    let mut pair = Pair::playing(RICH);
    pair.host.send_army();
    pair.wait(1000);
    pair.guest.buy("Goblin", 3);
    pair.guest.send_army();
    pair.deliver();
    pair.wait(300);
    for (pause, left) in [(0, "2 left"), (100, "1 left")] {
        pair.wait(pause);
        pair.host.press(kit::Key::LeftSoft);
        assert_eq!(pair.host.item("Quake").value, left);
    }

    pair.wait(1000);
    pair.guest.choose_all(&["Menu", "Exit", "Resign"]);
    pair.deliver();
    for (pause, screen) in [(0, "result"), (400, "main")] {
        pair.wait(pause);
        pair.host.tap(pair.host.item("Main Menu").area.centre());
        assert_eq!(pair.host.screen(), screen);
    }
}
