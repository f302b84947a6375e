//! From a match's result to a friend's attack on its defence.

use crate::support::{Pair, SHORT, local};
use crate::*;
use towers::challenge::{Link, Subject};

/// On the result of a solo game.
pub fn resigned(towers: &[&str]) -> Phone {
    let mut phone = local("Single Player", "Easy", &[]);
    towers.iter().for_each(|tower| phone.build(tower));
    phone.choose_all(&["Menu", "Exit", "Resign"]);
    phone
}

fn open_fortress(phone: &mut Phone) {
    phone.choose("Share");
    phone.screenshot("share");
    phone.choose("Break My Fortress");
    await_page(phone);
}

#[test]
fn a_defence_is_sent_with_the_best_attack_on_it_and_a_friend_beats_that() {
    let mut phone = resigned(&["Arrow Tower", "Sniper", "Cannon"]);
    open_fortress(&mut phone);
    phone.assert_shows("Attack it yourself");
    phone.screenshot("fortress");
    lose(&mut phone);
    let failed = share(&mut phone);
    assert!(failed.contains("break my fortress with $400! I could not: my best attack got 0 in"));

    let Subject::Fortress(fortress) = Link::read(&failed).unwrap().subject else { panic!() };
    let start = Match::new(fortress.setup()).unwrap();
    assert_eq!(start.field(Seat::Second).towers().len(), 3);
    let (army, score) = best_plain_army(&start);
    let mut friend = support::phone(2);
    open_link(&mut friend, &failed);
    friend.assert_shows("Friend (claims: First try): Lost, 0");
    friend.screenshot("fortress-friend");
    begin(&mut friend);
    [army, Command::Ready].into_iter().for_each(|command| order(&mut friend, command));
    finish_round(&mut friend);
    friend.assert_shows(&format!("You beat your friend by {}!", score.points));

    let answer = share(&mut friend);
    assert!(answer.contains(&format!(
        "break this fortress with $400! My best attack scored {}",
        score.points
    )));
    open_link(&mut phone, &answer);
    phone.assert_shows("Your fortress");
    phone.assert_shows(&format!("Friend (claims: First try): {}", score.points));
    reload(&mut phone);
    phone.choose_all(&["Challenges", "Break My Fortress"]);
    phone.screenshot("fortresses");
    phone.assert_shows("Yours: Meadow");
}

#[test]
fn with_no_towers_there_is_no_fortress() {
    let mut phone = resigned(&[]);
    open_fortress(&mut phone);
    phone.assert_shows("You ended with no towers");
}

#[test]
fn the_guest_of_a_duel_sends_their_own_defence() {
    let mut pair = Pair::playing(SHORT);
    pair.guest.build("Arrow Tower");
    pair.guest.buy("Wolf", 1);
    pair.play_round();
    open_fortress(&mut pair.host);
    pair.host.assert_shows("You ended with no towers");
    open_fortress(&mut pair.guest);
    pair.wait(1000);
    begin(&mut pair.guest);
    pair.wait(1000);
    reload(&mut pair.guest);
    assert_eq!(pair.guest.screen(), "offence");
    pair.guest.send_army();
    finish_round(&mut pair.guest);
    assert!(share(&mut pair.guest).contains("#fortress=1."));
}
