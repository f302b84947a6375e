//! A score on its way to a friend's phone.

use crate::*;
use towers::challenge::Link;

fn shared_win() -> (String, u32) {
    let mut phone = phone_on(TUESDAY);
    open_daily(&mut phone);
    let points = win(&mut phone, date(TUESDAY));
    (share(&mut phone), points)
}

#[test]
fn the_friend_sees_the_score_and_plays_before_seeing_the_moves() {
    let (text, points) = shared_win();
    let par = Daily::make(date(TUESDAY)).finish().par();
    let line =
        format!("Tower Battles Daily, 12 January 2027: {points} points (par {par}). First try.");
    assert!(text.starts_with(&line) && text.contains("\nhttps://game.example/#daily=1."), "{text}");
    assert!(text.len() < 250);

    let mut friend = phone_on("2027-03-01");
    open_link(&mut friend, &text);
    friend.assert_shows(&format!("Friend (claims: First try): {points}"));
    friend.screenshot("daily-friend");
    friend.choose("Watch");
    assert_eq!(friend.screen(), "daily");
    lose(&mut friend);
    assert!(share(&mut friend).contains("it beat me"));
    win(&mut friend, date(TUESDAY));
    friend.assert_shows("Level with your friend.");
    friend.screenshot("score-friend");
    friend.choose("Watch");
    friend.screenshot("watch");
    friend.choose("Friend");
    assert_eq!(friend.screen(), "replay");
}

#[test]
fn the_link_stays_in_the_address_until_the_score_is_stored_and_the_page_left() {
    let mut friend = phone_on(TUESDAY);
    open_link(&mut friend, &shared_win().0);
    assert!(!friend.effects.contains(&Effect::ForgetAddress));
    begin(&mut friend);
    assert!(friend.effects.contains(&Effect::ForgetAddress));
    reload(&mut friend);
    win_from_planning(&mut friend, date(TUESDAY));
    friend.assert_shows("Level with your friend.");
}

#[test]
fn a_whole_message_opens_when_pasted() {
    let text = format!("[12.1. 9:41] Me: {}!", shared_win().0.replace('#', "%23"));
    let mut friend = phone_on(TUESDAY);
    friend.choose_all(&["Challenges", "Paste a Link"]);
    friend.send(Event::Edited { text, accepted: true });
    await_page(&mut friend);
    friend.assert_shows("Friend (claims: First try)");
}

#[test]
fn ones_own_link_is_not_a_friends() {
    let mut phone = phone_on(TUESDAY);
    open_daily(&mut phone);
    win(&mut phone, date(TUESDAY));
    let text = share(&mut phone);
    open_link(&mut phone, &text);
    assert!(phone.screen() == "daily" && !phone.text().contains("Friend"));

    let own = Link::read(&text).unwrap();
    let same_moves = Link { sender: own.sender ^ 1, ..own };
    open_link(&mut phone, &format!("#{}", same_moves.to_text()));
    phone.assert_shows("Friend (claims: First try)");
}

#[test]
fn ones_own_earlier_link_does_not_replace_a_friends_score() {
    let mut phone = phone_on(TUESDAY);
    phone.wait(1);
    open_daily(&mut phone);
    lose(&mut phone);
    let earlier = share(&mut phone);
    let (friends, points) = shared_win();
    open_link(&mut phone, &friends);
    win(&mut phone, date(TUESDAY));
    open_link(&mut phone, &earlier);
    phone.assert_shows(&format!("Friend (claims: First try): {points}"));
}

#[test]
fn a_pasted_text_with_no_link_is_refused() {
    let mut phone = phone_on(TUESDAY);
    phone.choose_all(&["Challenges", "Paste a Link"]);
    phone.send(Event::Edited { text: "Tower Battles Daily: 500 points".into(), accepted: true });
    phone.assert_shows("no link");
}

#[test]
fn a_bad_link_is_refused_with_its_cause_and_stores_nothing() {
    let (text, _) = shared_win();
    let mut forged = Link::read(&text).unwrap();
    forged.attempt.score.points += 1;
    let code = text.find("#daily").unwrap();
    let changed = if text[code + 20..].starts_with('A') { "B" } else { "A" };
    for (link, cause) in [
        (format!("#{}", forged.to_text()), "The score in that link is false"),
        (text[..text.len() - 5].into(), "cut short"),
        (text[..code + 4].into(), "cut short"),
        ([&text[..code + 20], changed, &text[code + 21..]].concat(), "damaged"),
        (text.replace("daily=1.", "daily=2."), "newer version"),
        (text.clone() + &"x".repeat(70_000), "too long"),
    ] {
        let mut friend = phone_on(TUESDAY);
        let before = friend.storage();
        open_link(&mut friend, &link);
        friend.assert_shows(cause);
        assert_eq!((friend.screen(), friend.storage()), ("main", before));
        assert!(friend.effects.contains(&Effect::ForgetAddress));
    }
}
