//! Storage that is full, denied or damaged.

use crate::samples::sample;
use crate::support::{RICH, local};
use crate::*;
use kit::StorageProblem;

const WARNING: &str = "Some saved data is damaged or from a newer version.";

#[test]
fn full_or_denied_storage_is_named_and_the_match_goes_on() {
    for (problem, words) in
        [(StorageProblem::Full, "Storage is full."), (StorageProblem::Denied, "denies storage")]
    {
        let mut pair = Pair::playing(BRIEF);
        pair.host.send(Event::StorageFailed(problem));
        pair.host.assert_shows(words);
        pair.host.screenshot("storage-failed");
        finish_and_agree(&mut pair);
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
    pair.guest.send(Event::Address("join=ABC123".into()));
    if pair.guest.find("Start a New One").is_some() {
        pair.guest.choose("Start a New One");
    }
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
