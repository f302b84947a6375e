//! The main screens, pixel for pixel. `UPDATE_GOLDEN=1` rewrites the images in `tests/golden`.

use crate::*;

#[test]
fn the_main_screens_look_as_they_should() {
    phone().assert_golden("title");
    let mut phone = example();
    phone.wait(2000);
    phone.assert_golden("field");
    phone.choose("Menu");
    phone.assert_golden("paused");
    let mut phone = started("Beginner");
    win(&mut phone, 5000);
    phone.assert_golden("won");
}
