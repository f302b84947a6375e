//! The main screens, pixel for pixel. `UPDATE_GOLDEN=1` rewrites the images in `tests/golden`.

use crate::support::{Pair, Player, RICH, SHORT, local, phone};

#[test]
fn the_menus_look_as_they_should() {
    phone(1).assert_golden("main");
    for label in ["New Game", "Settings", "Help", "Extras"] {
        let mut phone = phone(1);
        phone.choose(label);
        phone.assert_golden(phone.screen());
    }
}

#[test]
fn a_round_looks_as_it_should() {
    let mut phone = local("Versus Computer", "Easy", RICH);
    phone.build("Arrow Tower");
    phone.assert_golden("defence");
    phone.buy("Goblin", 5);
    phone.assert_golden("offence");
    phone.choose("Send Army");
    phone.assert_golden("army");
    phone.choose("Send Army");
    phone.until(|phone| phone.screen() == "battle");
    (0..30).for_each(|_| phone.wait(100));
    phone.assert_golden("battle");
}

#[test]
fn a_summary_looks_as_it_should() {
    let mut phone = local("Versus Computer", "Easy", &[]);
    phone.build("Cannon");
    phone.buy("Goblin", 5);
    phone.send_army();
    phone.finish_battle();
    assert_eq!(phone.screen(), "summary");
    phone.assert_golden("summary");
}

#[test]
fn a_duel_looks_as_it_should() {
    Pair::invited(SHORT).guest.assert_golden("invite");
    let mut pair = Pair::playing(SHORT);
    pair.host.buy("Wolf", 1);
    pair.host.send_army();
    pair.host.assert_golden("waiting");
    pair.guest.send_army();
    pair.finish_battle();
    pair.host.assert_golden("result");
}
