//! Names in a duel, the score against each rival, and rematches.

use crate::backups::{back_up, restore};
use crate::support::mail::{Server, online_phone};
use crate::support::{SHORT, phone};
use crate::*;
use kit::testing::assert_double_taps_count_once;
use towers::replay::Replay;

const WIDEST: &str = "WWWWWWWWWWWWWWWW";

fn named(mut phone: Phone, name: &str) -> Phone {
    phone.choose_all(&["Settings", "Nickname and Crest", "Nickname"]);
    phone.send(Event::Typed(name.into()));
    phone.choose_all(&["Done", "Back", "Back"]);
    phone
}

/// With no server, as over Bluetooth. The guest is looking at the invitation.
fn meet(mut host: Phone, mut guest: Phone) -> Pair {
    host.choose_all(&["New Game", "Host Game"]);
    let letters = signal::RoomCode::ALPHABET.as_bytes();
    let code = host.device.cx.random::<6>().map(|byte| letters[usize::from(byte) % letters.len()]);
    guest.send(Event::Address(format!("join={}", str::from_utf8(&code).unwrap())));
    let mut pair = Pair { host, guest, is_connected: false };
    pair.connect(TransportKind::Bluetooth);
    pair
}

fn start(pair: &mut Pair) {
    pair.guest.choose("Accept");
    pair.until(|phone| phone.screen() == "defence");
    pair.both(Phone::skip_tutorial);
}

fn playing(host: Phone, guest: Phone) -> Pair {
    let mut pair = meet(host, guest);
    start(&mut pair);
    pair
}

fn ann_and_bo() -> Pair {
    playing(named(phone(1), "Ann"), named(phone(2), "Bo"))
}

fn host_resigns(pair: &mut Pair) {
    pair.host.choose_all(&["Menu", "Exit", "Resign"]);
    pair.until(|phone| phone.screen() == "result");
}

fn rematch(pair: &mut Pair) {
    pair.both(|phone| phone.choose("Rematch"));
    pair.until(|phone| phone.screen() == "defence");
}

fn part(mut pair: Pair) -> (Phone, Phone) {
    pair.both(|phone| phone.choose("Main Menu"));
    wait_seconds(&mut pair, 5);
    pair.unlink();
    (pair.host, pair.guest)
}

/// From the main menu and back to it.
fn scores(phone: &mut Phone) -> Vec<String> {
    if phone.find("My Games").is_none() {
        return Vec::new();
    }
    phone.choose_all(&["My Games", "Rivals"]);
    let rivals = phone.description().items.iter().filter(|item| !item.value.is_empty());
    let scores = rivals.map(|item| format!("{}: {}", item.label, item.value)).collect();
    phone.press_all(&[Key::RightSoft; 2]);
    scores
}

#[test]
fn the_opponent_is_named_from_the_invitation_to_the_replay() {
    for (names, shot) in [(["Väinö", "Жанна"], "named"), ([WIDEST, "{0} <b>"], "widest")] {
        let mut host = named(phone(1), names[0]);
        host.set_rules(SHORT);
        let mut pair = meet(host, named(phone(2), names[1]));
        let look = |phone: &mut Phone, text: String| {
            phone.assert_shows(&text);
            phone.screenshot(&format!("{shot}-{}", phone.screen()));
        };
        look(&mut pair.guest, format!("{} challenges you", names[0]));
        start(&mut pair);
        look(&mut pair.guest, format!("{} is planning", names[0]));
        pair.guest.send_army();
        pair.wait(100);
        look(&mut pair.guest, format!("{} is planning", names[0]));
        pair.host.assert_shows(&format!("{} is ready", names[1]));
        pair.host.buy("Wolf", 1);
        pair.host.send_army();
        pair.finish_battle();
        look(&mut pair.guest, format!("Against {}: won 0, lost 1", names[0]));

        pair.guest.choose("Watch Replay");
        pair.guest.choose_all(&["Menu", "Copy Link"]);
        let Some(Effect::Copy { text: link }) = pair.guest.effects.pop() else { panic!() };
        let replay = Replay::read(&link).unwrap();
        assert_eq!(towers::Seat::ALL.map(|seat| replay.name(seat).unwrap()), names);
        let mut friend = phone(3);
        friend.send(Event::Address(link));
        friend.assert_shows(&format!("Defender: {}", names[1]));
        friend.until(|phone| phone.text().contains("The End"));
        look(&mut friend, format!("Winner: {}", names[0]));
        friend.choose_all(&["Try From Here"]);
        look(&mut friend, names[0].into());

        pair.guest.press(Key::RightSoft);
        let (_, mut guest) = part(pair);
        guest.choose_all(&["Extras", "Replays"]);
        look(&mut guest, names[0].into());
        leave_shelf(&mut guest);
        for (label, text) in [("My Games", "Rivals"), ("Rivals", names[0]), (names[0], "lost 1")] {
            guest.choose(label);
            look(&mut guest, text.into());
        }
    }
}

#[test]
fn an_invitation_by_mail_and_its_shared_text_say_who_challenges_and_both_keep_the_score() {
    let mut server = Server::default();
    let (mut host, mut guest) = (named(online_phone(1), "Ann"), named(online_phone(2), "Bo"));
    let url = server.invite(&mut host);
    host.choose("Share Link");
    let text = "Ann challenges you to Tower Battles!".into();
    assert!(host.effects.contains(&Effect::ShareMessage { text, url: url.clone() }));
    server.follow(&mut guest, &url);
    guest.assert_shows("Ann challenges you");
    server.choose(&mut guest, &["Accept", "Skip Tutorial", "Menu", "Exit", "Save for Later"]);
    server.reopen(&mut host);
    server.choose(&mut host, &["Skip Tutorial", "Menu", "Exit", "Resign", "Main Menu"]);
    // The result reaches a duel that has no screen.
    server.reopen(&mut guest);
    assert_eq!(scores(&mut guest), ["Ann: Won 1, lost 0, drawn 0"]);
    guest.choose_all(&["Extras", "Replays"]);
    assert!(guest.item("Ann").value.starts_with("Won"));
    assert_eq!(scores(&mut host), ["Bo: Won 0, lost 1, drawn 0"]);
}

#[test]
fn a_guest_who_resigns_and_leaves_before_the_host_has_come_gets_the_same_score_as_the_host() {
    let mut server = Server::default();
    let (Pair { mut host, mut guest, .. }, _) = server.accepted(BRIEF);
    server.choose(&mut guest, &["Menu", "Exit", "Resign", "Main Menu"]);
    server.reopen(&mut host);
    server.choose(&mut host, &["Main Menu"]);
    for (phone, score) in
        [(&mut guest, "Won 0, lost 1, drawn 0"), (&mut host, "Won 1, lost 0, drawn 0")]
    {
        // The main menu's rows are fixed before the mail comes.
        server.reopen(phone);
        server.reopen(phone);
        assert!(matches!(&scores(phone)[..], [only] if only.ends_with(score)), "{score}");
    }
}

#[test]
fn an_unreadable_key_or_score_is_reported_and_never_written_over() {
    let (ann, bo) = win_against(phone(1), phone(2));
    let is_damaged = |key: &str| key == "towers.identity" || key.starts_with("towers.rival.");
    let mut storage = ann.storage();
    storage.iter_mut().filter(|(key, _)| is_damaged(key)).for_each(|(_, text)| text.truncate(30));
    for lacking in ["towers.identity", "towers.rival."] {
        let rest = storage.iter().filter(|(key, _)| !key.starts_with(lacking)).cloned().collect();
        Phone::with_storage(3, rest, TowerBattles::new).assert_shows("damaged");
    }
    let (mut ann, _) = win_against(Phone::with_storage(3, storage.clone(), TowerBattles::new), bo);
    assert_eq!(scores(&mut ann).len(), 1);
    assert!(storage.iter().all(|it| !is_damaged(&it.0) || ann.storage().contains(it)));
}

#[test]
fn each_match_counts_once_through_reloads_and_rematches() {
    let mut pair = ann_and_bo();
    for _ in 0..2 {
        host_resigns(&mut pair);
        pair.both(kill);
        relink(&mut pair);
        rematch(&mut pair);
    }
    host_resigns(&mut pair);
    let (mut ann, mut bo) = part(pair);
    assert_eq!(scores(&mut ann), ["Bo: Won 0, lost 3, drawn 0"]);
    assert_eq!(scores(&mut bo), ["Ann: Won 3, lost 0, drawn 0"]);
}

#[test]
fn crossed_resignations_turn_a_loss_into_a_draw_that_an_older_backup_does_not_undo() {
    let mut pair = ann_and_bo();
    pair.unlink();
    pair.both(|phone| phone.choose_all(&["Menu", "Exit", "Resign"]));
    pair.host.assert_shows("won 0, lost 1, drawn 0");
    let mut copy = Phone::with_storage(5, pair.host.storage(), TowerBattles::new);
    copy.choose("Main Menu");
    let older = back_up(&mut copy);
    pair.connect(TransportKind::Bluetooth);
    pair.until(|phone| phone.text().contains("won 0, lost 0, drawn 1"));
    let (mut ann, _) = part(pair);
    restore(&mut ann, &older);
    assert_eq!(scores(&mut ann), ["Bo: Won 0, lost 0, drawn 1"]);
}

fn win_against(loser: Phone, winner: Phone) -> (Phone, Phone) {
    let mut pair = playing(loser, winner);
    host_resigns(&mut pair);
    part(pair)
}

#[test]
fn a_score_follows_the_key_through_a_new_name_and_a_new_phone_and_not_the_name() {
    let (mut ann, bo) = win_against(named(phone(1), "Ann"), named(phone(2), "Bo"));
    let (_, bo) = win_against(named(phone(3), "Ann"), bo);
    // The new phone has drawn a key of its own before the backup comes.
    let mut new = phone(4);
    new.wait(60_000);
    let mut new = named(new, "Annie");
    restore(&mut new, &back_up(&mut ann));
    let (mut new, mut bo) = win_against(new, bo);
    assert_eq!(scores(&mut bo), ["Annie: Won 2, lost 0, drawn 0", "Ann: Won 1, lost 0, drawn 0"]);
    assert_eq!(scores(&mut new), ["Bo: Won 0, lost 2, drawn 0"]);

    // The two phones have each played a match that the other lacks.
    let (mut ann, _) = win_against(ann, bo);
    let file = back_up(&mut new);
    for _ in 0..2 {
        assert!(restore(&mut ann, &file).starts_with("Restored."));
    }
    assert_eq!(scores(&mut ann), ["Bo: Won 0, lost 3, drawn 0"]);
}

#[test]
fn a_forgotten_rival_stays_forgotten_while_the_duel_is_saved_and_then_starts_from_nothing() {
    let mut pair = ann_and_bo();
    host_resigns(&mut pair);
    let duel: Vec<_> = pair
        .guest
        .storage()
        .into_iter()
        .filter(|(key, _)| key.starts_with("towers.duel"))
        .collect();
    let (ann, mut bo) = part(pair);
    bo.choose_all(&["My Games", "Rivals", "Ann", "Forget Rival"]);
    bo.screenshot("forget-rival");
    bo.choose("Forget");
    bo.assert_shows("Finish a duel");
    bo.screenshot("no-rivals");

    let mut bo = Phone::with_storage(6, [bo.storage(), duel].concat(), TowerBattles::new);
    bo.choose("Continue");
    assert_eq!(bo.screen(), "result");
    bo.choose("Main Menu");
    assert!(scores(&mut bo).is_empty());
    let (_, mut bo) = win_against(ann, bo);
    assert_eq!(scores(&mut bo), ["Ann: Won 1, lost 0, drawn 0"]);
}

#[test]
fn challenge_again_opens_a_lobby() {
    let (mut ann, _) = win_against(phone(1), named(phone(2), "Bo"));
    ann.choose_all(&["My Games", "Rivals", "Bo", "Challenge Again"]);
    assert_eq!(ann.screen(), "lobby");
    ann.assert_shows("Send this invitation to Bo.");
}

#[test]
fn a_rematch_on_another_map_is_shown_before_it_is_agreed() {
    let mut pair = ann_and_bo();
    host_resigns(&mut pair);
    pair.host.tap_item("Next Map");
    pair.host.press(Key::Right);
    let map = pair.host.item("Map").value.clone();
    assert_ne!(map, "Meadow");
    pair.host.screenshot("rematch-map");
    pair.host.choose("Rematch");
    wait_seconds(&mut pair, 2);
    pair.guest.assert_shows(&format!("Rematch on a new map: {map}?"));
    assert_eq!(pair.guest.item("Next Map").value, map);
    pair.guest.screenshot("rematch-offered");
    pair.host.choose("Next Map");
    pair.host.assert_shows("You have already asked");

    pair.guest.press(Key::LeftSoft);
    pair.until(|phone| phone.screen() == "defence");
    host_resigns(&mut pair);
    let (mut ann, _) = part(pair);
    ann.choose_all(&["Extras", "Replays"]);
    assert!(ann.item("Bo").value.contains(&map));
}

#[test]
fn a_press_as_the_map_changes_agrees_to_nothing_and_the_joystick_reaches_the_map() {
    let mut pair = ann_and_bo();
    host_resigns(&mut pair);
    wait_seconds(&mut pair, 1);
    pair.host.press_all(&[Key::Up, Key::Ok, Key::Right, Key::Down, Key::Ok]);
    pair.deliver();
    pair.guest.press(Key::LeftSoft);
    wait_seconds(&mut pair, 1);
    pair.guest.assert_shows("Rematch on a new map");
}

#[test]
fn the_longest_reasons_fit_beside_the_map() {
    let both_fall = [("Lives", 1), ("Money", 3000), ("Offence/Defence Spend Balance", 100)];
    let rounds_run_out = [("Lives", 99), ("Round Limit", 5), both_fall[1], both_fall[2]];
    for rules in [&both_fall[..], &rounds_run_out] {
        let mut pair = Pair::playing(rules);
        pair.both(|phone| phone.checks_fit = false);
        pair.both(|phone| phone.buy("Goblin", 12));
        pair.play_round();
        while pair.host.screen() != "result" {
            pair.both(|phone| phone.choose("Next Round"));
            pair.play_round();
        }
        pair.host.checks_fit = true;
        pair.wait(0);
        pair.host.assert_shows("12");
    }
}

#[test]
fn double_taps_count_once() {
    let rivals = || {
        let (mut ann, _) = win_against(phone(1), phone(2));
        ann.choose_all(&["My Games", "Rivals"]);
        ann
    };
    let visited = assert_double_taps_count_once(&[&rivals], 2);
    assert!(["rivals", "rival", "forget-rival"].iter().all(|&screen| visited.contains(screen)));
}

/// Also makes the sample of a new version, when `SAMPLES` gives the start of its path.
#[test]
fn a_stored_identity_and_score_still_open() {
    if let Ok(prefix) = std::env::var("SAMPLES") {
        let (mut ann, _) = win_against(named(phone(1), "Väinö"), named(phone(2), "Жанна"));
        let endpoint = "https://push.example/1".into();
        ann.send(Event::Push(kit::Push::On { endpoint, key: Vec::new() }));
        let is_ours = |key: &str| ["identity", "rival.", "push"].iter().any(|it| key.contains(it));
        let ours = ann.storage().into_iter().filter(|(key, _)| is_ours(key));
        let lines: String = ours.map(|(key, value)| format!("{key} {value}\n")).collect();
        std::fs::write(format!("{prefix}.rivals.txt"), lines).unwrap();
    }
    let sample = std::fs::read_to_string("samples/v1.rivals.txt").unwrap();
    let mut phone = Phone::with_storage(1, crate::samples::parse(&sample), TowerBattles::new);
    assert_eq!(scores(&mut phone), ["Жанна: Won 0, lost 1, drawn 0"]);
    let mut server = Server::default();
    phone.is_online = true;
    let link = server.invite(&mut phone);
    assert!(format!("{:?}", server.log).contains("https://push.example/1"));
    let mut guest = online_phone(2);
    server.follow(&mut guest, &link);
    guest.assert_shows("Väinö challenges you");
}
