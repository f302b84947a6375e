//! The record of wins, and the endless waves that follow a won solo game.

use crate::support::{Pair, Phone, Player, SHORT, local};
use towers_ui::TowerBattles;

fn record(phone: &mut Phone) -> String {
    phone.choose_all(&["Challenges", "Record"]);
    phone.screenshot("record");
    let text = phone.text();
    phone.choose_all(&["Back", "Back"]);
    text
}

fn play_wave(phone: &mut Phone) {
    phone.choose("Ready");
    phone.finish_battle();
    if phone.screen() == "summary" {
        phone.choose("Next Round");
    }
}

fn won_solo_game() -> Phone {
    let mut phone = local("Single Player", "Easy", &[("Lives", 99), ("Money", 5000)]);
    phone.checks_fit = false;
    (0..6).for_each(|_| phone.build("Sniper"));
    while phone.screen() != "result" {
        play_wave(&mut phone);
    }
    phone.checks_fit = true;
    phone.wait(0);
    phone
}

#[test]
fn a_duel_counts_once_and_only_for_its_winner() {
    let mut pair = Pair::playing(SHORT);
    pair.host.buy("Wolf", 1);
    pair.play_round();
    pair.host.reload(TowerBattles::new);
    pair.both(|phone| phone.choose("Main Menu"));
    assert!(record(&mut pair.host).contains("Meadow: People 1"));
    assert!(record(&mut pair.guest).contains("Wins: 0"));
}

#[test]
fn endless_waves_keep_the_win_and_set_a_best() {
    let mut phone = won_solo_game();
    let [lives, ..] = {
        phone.screenshot("endless-offer");
        phone.choose("Endless");
        phone.standing()
    };
    phone.assert_shows("Wave 11");
    phone.checks_fit = false;
    play_wave(&mut phone);
    phone.reload(TowerBattles::new);
    phone.assert_shows("Wave 12");
    phone.choose_all(&["Menu", "Exit", "Resign"]);
    phone.assert_shows("Victory!");
    phone.assert_shows("You outlasted 11 waves");
    assert!(phone.find("Endless").is_none());
    phone.screenshot("endless-over");

    phone.choose("Watch Replay");
    (0..11).for_each(|_| phone.press(kit::Key::Down));
    phone.assert_shows("12/12");
    phone.reload(TowerBattles::new);
    phone.choose("Main Menu");
    let record = record(&mut phone);
    assert!(record.contains("Wins: 1") && record.contains("Meadow: Waves (Easy) 1"), "{record}");
    assert!(record.contains("Endless (Easy): 11 waves, Meadow"), "{record}");
    phone.choose_all(&["New Game", "Single Player"]);
    assert_eq!(phone.item("Easy").value, format!("★ {lives} ♥, 11 waves"));
}
