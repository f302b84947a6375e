//! A double tap or press counts once, on every screen.

use crate::*;
use kit::Key;
use kit::testing::assert_double_taps_count_once;

#[test]
fn on_every_screen() {
    let own_level = || {
        let mut phone = new_level();
        phone.press(Key::RightSoft);
        phone
    };
    let paused = || {
        let mut phone = phone();
        phone.choose("Play");
        phone.press_all(&[Key::Ok, Key::RightSoft]);
        phone
    };
    let visited = assert_double_taps_count_once(&[&phone, &own_level, &paused], 2);
    for screen in ["levels", "level", "editor", "tools", "delete", "rename", "paused"] {
        assert!(visited.contains(&format!("bots-{screen}")), "{screen} is not in {visited:?}");
    }
}
