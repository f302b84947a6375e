//! Back Up and Restore.

use crate::samples::{assert_holds_everything, sample};
use crate::support::{RICH, local, phone};
use crate::*;

/// The first release's sample storage, with values of the other two games. Never regenerate it.
const SAMPLE: &str = include_str!("../../samples/v1.backup.txt");

/// From the main menu and back to it.
pub fn back_up(phone: &mut Phone) -> String {
    phone.choose_all(&["Settings", "Back Up and Restore", "Back Up", "Back", "Back"]);
    let file = phone.effects.iter().rev().find_map(|effect| match effect {
        Effect::SaveFile { bytes, .. } => Some(bytes.clone()),
        _ => None,
    });
    String::from_utf8(file.unwrap()).unwrap()
}

/// From the main menu and back to it. Returns what the game said.
pub fn restore(phone: &mut Phone, file: &str) -> String {
    phone.choose_all(&["Settings", "Back Up and Restore", "Restore"]);
    phone.send(Event::FileOpened(Ok(kit::File::new("backup.txt", file.as_bytes()))));
    let news = phone.description().announcement.clone();
    phone.choose_all(&["Back", "Back"]);
    news
}

fn others() -> Vec<(String, String)> {
    let values = [("bots.level.0", "Name Päivä\nMap\nP..X\nEnd\n"), ("bots.best.1", "1 420")];
    let mines = include_str!("../../../../mines/ui/samples/v1-storage.txt").lines();
    let all = mines.filter_map(|line| line.split_once(' ')).chain(values);
    all.map(|(key, value)| (key.into(), value.into())).collect()
}

fn assert_restores_everything(file: &str) {
    let mut phone = phone(1);
    assert!(restore(&mut phone, file).starts_with("Restored."));
    let waiting = phone.device.cx.waiting_to_merge("").into_iter();
    assert_eq!(waiting.map(|found| (found.key, found.value)).collect::<Vec<_>>(), others());
    assert_holds_everything(phone.storage());
}

/// Also makes the sample of a new version, when `SAMPLES` gives the start of its path.
#[test]
fn a_backup_brings_all_three_games_to_an_empty_phone() {
    let file =
        back_up(&mut Phone::with_storage(1, [sample(), others()].concat(), TowerBattles::new));
    if let Ok(prefix) = std::env::var("SAMPLES") {
        std::fs::write(format!("{prefix}.backup.txt"), &file).unwrap();
    }
    assert_restores_everything(&file);
}

#[test]
fn the_sample_restores_also_after_mail_has_wrapped_and_quoted_it() {
    assert_restores_everything(SAMPLE);
    let lines = SAMPLE.lines().flat_map(|line| line.as_bytes().chunks(60));
    let quoted: String =
        lines.map(|line| format!("> {}\r\n", str::from_utf8(line).unwrap())).collect();
    assert_restores_everything(&format!("\u{feff}Here it is:\r\n{quoted}\r\nSent from my phone"));
}

#[test]
fn a_file_that_is_not_a_whole_backup_is_named_and_changes_nothing() {
    let mut phone = phone(1);
    phone.wait(1000);
    let another = back_up(&mut phone);
    let before = phone.storage();
    let less_a_line = SAMPLE.trim_end().rsplit_once('\n').unwrap().0;
    let mut changed = SAMPLE.as_bytes().to_vec();
    changed[100] = if changed[100] == b'A' { b'B' } else { b'A' };
    for (file, why) in [
        ("", "not a Tower Battles backup"),
        (&crate::replays::sample_link(), "not a Tower Battles backup"),
        (less_a_line, "Part of that backup is missing"),
        (&SAMPLE[..SAMPLE.len() - 5], "Part of that backup is missing"),
        (str::from_utf8(&changed).unwrap(), "damaged"),
        (&SAMPLE.replace("backup=1.", "backup=2."), "newer version"),
        (&[SAMPLE, &another].concat(), "more than one backup"),
        (&another.repeat(5002), "too large"),
    ] {
        let news = restore(&mut phone, file);
        assert!(news.contains(why), "`{news}` lacks `{why}`");
        assert_eq!(phone.storage(), before);
    }
}

#[test]
fn both_sides_keep_their_results_replays_and_unfinished_matches() {
    let mut theirs = local("Single Player", "Easy", RICH);
    survive_a_wave(&mut theirs);
    resign(&mut theirs);
    theirs.choose_all(&["New Game", "Versus Computer", "Hard"]);
    theirs.build("Arrow Tower");
    let their_standing = theirs.standing();
    save_for_later(&mut theirs);
    let file = back_up(&mut theirs);

    let mut ours = phone(8);
    ours.wait(60_000);
    ours.choose_all(&["New Game", "Versus Computer", "Normal"]);
    resign(&mut ours);
    ours.choose_all(&["New Game", "Single Player", "Normal"]);
    let our_standing = ours.standing();
    save_for_later(&mut ours);
    for _ in 0..2 {
        restore(&mut ours, &file);
    }
    kill(&mut ours);
    ours.choose("Continue");
    assert_eq!(ours.standing(), our_standing);
    save_for_later(&mut ours);
    ours.choose_all(&["New Game", "Single Player"]);
    assert!(ours.item("Easy").value.starts_with("Best 1/"));
    ours.press_all(&[Key::RightSoft, Key::RightSoft]);
    let cards = ["Computer, Hard: Unfinished", "Computer, Normal: Lost", "Single Player: Lost"];
    assert_eq!(shelf(&mut ours), cards);
    ours.choose_all(&["Computer, Hard", "Continue"]);
    assert_eq!(ours.standing(), their_standing);
}

#[test]
fn of_two_copies_of_a_duel_the_later_is_kept_whichever_was_restored() {
    let mut pair = Pair::playing(BRIEF);
    let snapshot = |pair: &mut Pair| {
        save_for_later(&mut pair.host);
        let file = back_up(&mut pair.host);
        pair.host.choose("Continue");
        relink(pair);
        file
    };
    let early = snapshot(&mut pair);
    pair.play_round();
    pair.both(|phone| phone.choose("Next Round"));
    let late = snapshot(&mut pair);

    pair.host = phone(7);
    for file in [&early, &late, &early] {
        restore(&mut pair.host, file);
    }
    pair.host.choose("Continue");
    assert_eq!(pair.host.data("round"), "2");
    relink(&mut pair);
    finish_and_agree(&mut pair);

    // A duel that has ended does not come back.
    pair.host.press(Key::RightSoft);
    pair.host.choose("Main Menu");
    restore(&mut pair.host, &late);
    assert!(pair.host.find("Continue").is_none());
}

#[test]
fn a_restored_duel_is_kept_beside_another() {
    let Pair { mut host, mut guest, .. } = Pair::playing(BRIEF);
    host.build("Arrow Tower");
    let standings = [guest.standing(), host.standing()];
    [&mut host, &mut guest].into_iter().for_each(save_for_later);
    restore(&mut guest, &back_up(&mut host));
    for standing in standings {
        guest.choose("Continue");
        assert_eq!(guest.standing(), standing);
        resign(&mut guest);
    }
}

#[test]
fn an_iphone_is_told_that_safari_erases_data_and_the_installed_game_starts_empty() {
    let mut phone = phone(1);
    phone.device.cx.env.platform.install = kit::Install::Apple;
    for path in [&["Install"][..], &["Settings", "Back Up and Restore"]] {
        phone.choose_all(path);
        phone.assert_shows("seven days");
        phone.assert_shows("starts empty");
        phone.screenshot(&format!("iphone-{}", phone.screen()));
        phone.press(Key::RightSoft);
    }
}
