//! The offer of cards, and the cards that are held.

use crate::support::{Pair, Phone, Player, RICH};
use kit::Key::{self, Down, Left};
use towers::Rulebook;

fn offered(phone: &Phone) -> Vec<String> {
    let items = phone.description().items.iter();
    items
        .filter(|item| item.value.ends_with('.') && item.area.w > 200)
        .map(|item| item.label.clone())
        .collect()
}

fn pass_to_offer(pair: &mut Pair) {
    loop {
        pair.pass_to_round(pair.host.data("round").parse::<u32>().unwrap() + 1);
        if pair.host.find("Not Now").is_some() {
            return;
        }
    }
}

fn at_first_offer() -> Pair {
    let mut pair = Pair::playing(RICH);
    pass_to_offer(&mut pair);
    pair
}

#[test]
fn both_are_offered_the_same_three_and_a_pick_is_secret_until_the_battle() {
    let mut pair = at_first_offer();
    let cards = offered(&pair.host);
    assert_eq!((cards.len(), &cards), (3, &offered(&pair.guest)));
    pair.host.screenshot("card-offer");
    pair.host.tap_item(&cards[1]);
    assert_eq!(pair.host.item("Cards").value, cards[1]);
    pair.host.send_army();
    pair.wait(100);
    pair.guest.choose_all(&["Not Now", "Offence"]);
    assert!(!pair.guest.text().contains(&cards[1]));
    pair.guest.send_army();
    pair.finish_battle();
    pair.guest.choose_all(&["Next Round", "Offence"]);
    assert_eq!(pair.guest.item("Cards").value, cards[1]);
    pair.guest.screenshot("card-on-fortress");
    pair.guest.tap_item("Cards");
    pair.guest.assert_shows(&format!("Opponent: {}", cards[1]));
}

#[test]
fn the_joystick_takes_a_card_and_undo_puts_it_back() {
    let phone = &mut at_first_offer().host;
    let cards = offered(phone);
    phone.press_all(&[Down, Down, Key::Ok]);
    phone.assert_shows(&format!("Card taken: {}", cards[2]));
    phone.press(Key::Undo);
    phone.choose("Take a Card");
    assert_eq!(offered(phone), cards);
    phone.press(Left);
    assert_eq!((phone.selected(), offered(phone).len()), ("Sell", 0));
    phone.choose_all(&["Menu", "Cards"]);
    assert_eq!(offered(phone), cards);
}

#[test]
fn an_offer_is_recalled_at_each_step_and_blocks_none() {
    let phone = &mut at_first_offer().host;
    phone.choose_all(&["Menu", "Offence"]);
    assert!(phone.find("Take a Card").is_some());
    phone.screenshot("card-pending");
    phone.choose("Send Army");
    phone.screenshot("card-reminder");
    phone.tap_item("Take a Card");
    assert_eq!(offered(phone).len(), 3);
    phone.tap_item("Send Army");
    assert_eq!(phone.screen(), "waiting");
}

#[test]
fn every_card_of_the_deck_fits_its_offer_and_a_long_list_scrolls() {
    let mut pair = Pair::playing(&[RICH, &[("Round Limit", 99)]].concat());
    let (mut seen, deck) = (std::collections::BTreeSet::new(), Rulebook::latest().deck().count());
    while seen.len() + 3 <= deck {
        pass_to_offer(&mut pair);
        let cards = offered(&pair.host);
        pair.host.choose(&cards[0]);
        pair.guest.choose(&cards[1]);
        seen.extend(cards);
    }
    let phone = &mut pair.host;
    phone.wait(9000);
    phone.screenshot("card-badges");
    phone.choose("Cards");
    phone.press_all(&[Down; 4]);
    assert_eq!(phone.description().scroller.unwrap().first, 4);
    phone.screenshot("card-list");
}

#[test]
fn time_running_out_tells_only_a_player_who_took_no_card_that_it_was_passed() {
    let mut pair = Pair::playing(&[RICH, &[("Planning Timer", 30)]].concat());
    pass_to_offer(&mut pair);
    pair.guest.press(Key::Ok);
    pair.until(|phone| phone.text().contains("Time is up"));
    pair.host.screenshot("time-up-card");
    let is_told = |phone: &Phone| phone.text().contains("none of this round's cards");
    assert_eq!([is_told(&pair.host), is_told(&pair.guest)], [true, false]);
}
