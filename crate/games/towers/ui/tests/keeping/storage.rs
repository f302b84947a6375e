//! Storage that is full, denied or damaged.

use crate::samples::sample;
use crate::support::{RICH, local};
use crate::*;
use kit::StorageProblem;

const WARNING: &str = "Some saved data is damaged or from a newer version.";

#[test]
fn full_or_denied_storage_is_named_and_the_match_goes_on() {
    for (problem, words) in
        [(StorageProblem::Full, "Storage is full"), (StorageProblem::Denied, "denies storage")]
    {
        let mut pair = Pair::playing(BRIEF);
        pair.host.send(Event::Storage(Some(problem)));
        pair.host.assert_shows(words);
        pair.host.screenshot("storage-failed");
        finish_and_agree(&mut pair);
    }
}

fn fail(phone: &mut Phone) {
    phone.send(Event::Storage(Some(StorageProblem::Full)));
}

#[test]
fn the_warning_stays_on_every_screen_until_saving_works_again() {
    let mut phone = local("Single Player", "Easy", &[]);
    fail(&mut phone);
    phone.wait(60_000);
    for (step, screen) in [("Menu", "menu"), ("Exit", "exit"), ("Make Room", "saved-data")] {
        phone.assert_shows("Not saving");
        phone.screenshot(&format!("not-saving-before-{screen}"));
        phone.choose(step);
        assert_eq!(phone.screen(), screen);
    }
    phone.assert_shows("Closing the game now loses");
    phone.screenshot("not-saving");
    phone.send(Event::Storage(None));
    phone.assert_shows("Saving works again");
    assert!(!phone.text().contains("Not saving"));
}

#[test]
fn a_duel_is_called_saved_only_once_it_is_written() {
    let mut pair = Pair::playing(BRIEF);
    save_for_later(&mut pair.guest);
    pair.guest.assert_shows("Saved.");

    // This save is the first to fail.
    let phone = &mut pair.host;
    phone.choose_all(&["Menu", "Exit"]);
    let id = phone.item("Save for Later").id;
    phone.device.send(Event::Activate(id, kit::Source::Mirror));
    assert!(!phone.text().contains("Saved."));
    fail(phone);
    phone.assert_shows("Storage is full");

    phone.choose_all(&["Continue", "Menu", "Exit"]);
    phone.assert_shows("Nothing is being saved");
    phone.choose("Save for Later");
    assert!(!phone.text().contains("Saved."));
}

#[test]
fn quitting_and_updating_ask_first_while_saving_fails() {
    for (exit, anyway, effect) in
        [("Quit", "Quit Anyway", Effect::Quit), ("Update Game", "Update Anyway", Effect::Update)]
    {
        let mut phone = crate::support::phone(1);
        phone.device.cx.env.platform.update_ready = true;
        phone.send(Event::Storage(Some(StorageProblem::Denied)));
        phone.choose(exit);
        phone.screenshot("not-saving-exit");
        assert!(!phone.effects.contains(&effect));
        phone.choose(anyway);
        assert!(phone.effects.contains(&effect));
    }
}

fn with_one_letter_changed(value: &str) -> String {
    let (start, end) = value.split_at(value.len() / 2);
    format!("{start}{}{}", if end.starts_with('A') { 'B' } else { 'A' }, &end[1..])
}

/// Writes to every kind of key.
fn play_everything(phone: &mut Phone) {
    phone.set_rules(RICH);
    phone.choose_all(&["New Game", "Single Player", "Easy"]);
    if phone.screen() != "defence" {
        phone.choose("Start a New One");
    }
    phone.choose("Ready");
    phone.finish_battle();
    phone.choose_all(&["Menu", "Exit", "Resign", "Main Menu"]);

    let mut pair = Pair::invited(RICH);
    pair.guest = Phone::with_storage(5, phone.storage(), TowerBattles::new);
    pair.guest.send(Event::Address("join=XYZ789".into()));
    relink(&mut pair);
    pair.guest.choose("Accept");
    pair.until(|phone| phone.screen() == "defence");
    *phone = pair.guest;
}

#[test]
fn what_cannot_be_read_is_reported_once_and_never_written_over() {
    let spoilers: [fn(&str) -> String; 4] = [
        with_one_letter_changed,
        |value| value[..value.len() - 2].into(),
        |value| value.replacen("=1.", "=3.", 1),
        |_| String::new(),
    ];
    let keys = ["towers.profile", "towers.local", "towers.duel", "towers.replay.0"];
    for (key, spoil) in keys.into_iter().flat_map(|key| spoilers.map(|spoil| (key, spoil))) {
        let mut storage = sample();
        let (_, value) = storage.iter_mut().find(|(other, _)| other == key).unwrap();
        *value = spoil(value);
        let spoilt = value.clone();
        let mut phone = Phone::with_storage(7, storage, TowerBattles::new);
        phone.assert_shows(WARNING);
        phone.screenshot("storage-damaged");
        kill(&mut phone);
        assert!(!phone.text().contains(WARNING));

        play_everything(&mut phone);
        kill(&mut phone);
        assert_eq!(phone.screen(), "defence", "the new duel was not saved beside {key}");
        assert_eq!(stored(&phone, key), Some(spoilt));
    }
}

#[test]
fn a_release_that_can_read_both_resumes_the_newer_match_and_keeps_the_older() {
    let mut phone = local("Single Player", "Easy", RICH);
    let older = stored(&phone, "towers.local").unwrap();
    phone.build("Arrow Tower");
    let (standing, mut storage) = (phone.standing(), phone.storage());
    storage.iter_mut().filter(|(key, _)| key == "towers.local").for_each(|(key, _)| key.push('~'));
    storage.push(("towers.local".into(), older));
    restart_with(&mut phone, storage);
    assert_eq!(phone.standing(), standing);
    phone.choose_all(&["Menu", "Exit", "Resign", "Main Menu"]);
    kill(&mut phone);
    phone.choose("Continue");
    assert_ne!(phone.standing(), standing);
}
