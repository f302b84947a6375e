//! A double tap or press counts once, on every screen.

use crate::*;
use kit::testing::assert_double_taps_count_once;

#[test]
fn on_every_screen() {
    let won = || {
        let mut phone = started("Beginner");
        phone.checks_fit = false;
        win(&mut phone, 5000);
        phone
    };
    let replacing = || {
        let mut phone = example();
        phone.press(Key::Digit(1));
        phone
    };
    let visited = assert_double_taps_count_once(&[&phone, &example, &won, &replacing], 3);
    for screen in ["play", "paused", "overview", "custom", "share", "replace", "won", "name"] {
        assert!(visited.contains(&format!("mines-{screen}")), "{screen} is not in {visited:?}");
    }
}
