//! Single Player, Versus Computer and the tutorial.

use crate::support::{Phone, Player, local};
use kit::Key::{LeftSoft, RightSoft};

fn play_waves(phone: &mut Phone) {
    while phone.screen() != "result" {
        phone.choose("Ready");
        phone.finish_battle();
        if phone.screen() == "summary" {
            phone.choose("Next Round");
        }
    }
}

#[test]
fn single_player_has_ready_and_the_next_wave_but_no_offence() {
    let mut phone = local("Single Player", "Easy", &[]);
    phone.assert_shows("Next wave: ");
    phone.screenshot("solo");
    phone.press(RightSoft);
    assert_eq!(phone.labels(), ["Undo", "Settings", "Help", "Exit", "Back"]);
    phone.press_all(&[RightSoft, LeftSoft]);
    assert_eq!(phone.screen(), "battle");
}

#[test]
fn the_best_result_is_kept_and_a_worse_one_leaves_it() {
    let mut phone = local("Single Player", "Easy", &[("Money", 50_000)]);
    for cell in crate::defence::free_cells().step_by(2) {
        phone.tap_cell(cell);
        phone.tap_cell(cell);
    }
    play_waves(&mut phone);
    phone.assert_shows(
        "Victory! You outlasted every wave. Endless plays on, and the win stays yours. A new best!",
    );
    phone.choose("Rematch");
    play_waves(&mut phone);
    phone.assert_shows("Defeat");
    assert!(!phone.text().contains("A new best!"));
    phone.choose("Main Menu");
    phone.reload(towers_ui::TowerBattles::new);
    phone.choose_all(&["New Game", "Single Player"]);
    assert!(phone.item("Easy").value.starts_with("★ Won with"));
}

#[test]
fn the_computer_beats_a_player_who_stops_after_one_tower() {
    let mut phone = local("Versus Computer", "Normal", &[("Lives", 60)]);
    phone.build("Arrow Tower");
    phone.buy("Goblin", 5);
    while phone.screen() != "result" {
        phone.send_army();
        phone.finish_battle();
        if phone.screen() == "summary" {
            phone.choose("Next Round");
        }
    }
    phone.assert_shows("Defeat");
    phone.screenshot("result");
}

#[test]
fn a_planning_screen_left_alone_asks_for_no_frames() {
    let mut phone = local("Versus Computer", "Hard", &[]);
    phone.until(|phone| phone.text().contains("is ready"));
    assert_eq!((phone.description().animating, phone.description().wake_in), (false, None));
}

#[test]
fn a_double_press_on_next_round_does_not_let_the_wave_in() {
    for by_finger in [false, true] {
        let mut phone = local("Single Player", "Easy", &[("Lives", 99)]);
        let ready = phone.item("Ready").area.centre();
        phone.choose("Ready");
        phone.finish_battle();
        for (millis, screen) in [(500, "defence"), (150, "defence"), (500, "battle")] {
            phone.wait(millis);
            if by_finger {
                phone.tap_again(ready)
            } else {
                phone.press_again(LeftSoft)
            }
            assert_eq!(phone.screen(), screen, "by finger: {by_finger}");
        }
    }
}

#[test]
fn backing_out_of_the_tutorial_leaves_the_saved_match_uncoached() {
    let mut phone = local("Single Player", "Easy", &[]);
    phone.choose_all(&["Menu", "Exit", "Save for Later", "Help", "Tutorial"]);
    phone.press_all(&[RightSoft, RightSoft]);
    phone.choose("Continue");
    assert_eq!((phone.screen(), phone.find("Skip Tutorial")), ("defence", None));
}
