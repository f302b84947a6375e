//! The main screens, pixel for pixel. `UPDATE_GOLDEN=1` rewrites the images in `tests/golden`.

use crate::*;
use kit::Key;

#[test]
fn the_main_screens_look_as_they_should() {
    let mut phone = phone();
    phone.assert_golden("title");
    phone.choose("Play");
    phone.assert_golden("levels");
    phone.press(Key::Ok);
    phone.assert_golden("play");
    phone.press(Key::RightSoft);
    phone.assert_golden("paused");
    let mut phone = new_level();
    phone.assert_golden("editor");
    phone.press(Key::RightSoft);
    phone.assert_golden("level");
}
