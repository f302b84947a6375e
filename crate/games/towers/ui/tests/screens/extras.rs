//! How another game borrows the handset.

use crate::support::{Pair, Phone, Player, RICH, phone};
use kit::{Context, Effect, Event, Extra, Frame, Game, Key};

/// Stores a note when it is hidden, and quits on the right soft key.
struct Guest;

impl Game for Guest {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        match event {
            Event::Hidden => cx.store("mines.note", "hidden".into()),
            Event::Key(Key::RightSoft) => cx.request(Effect::Quit),
            _ => {}
        }
    }

    fn draw(&self, frame: &mut Frame) {
        frame.screen("guest", &"Guest".into());
    }
}

fn load(phone: &mut Phone) {
    assert!(std::mem::take(&mut phone.effects).contains(&Effect::Load(Extra::Mines)));
    phone.device.game.plug(Extra::Mines, || Box::new(Guest));
    phone.send(Event::Shown);
    assert_eq!(phone.screen(), "guest");
}

#[test]
fn a_link_to_a_game_that_is_open_replaces_it() {
    let mut phone = phone(1);
    for _ in 0..2 {
        phone.send(Event::Address("mines=board".into()));
        load(&mut phone);
    }
    phone.press(Key::RightSoft);
    assert_eq!(phone.screen(), "main");
    assert!(!phone.effects.contains(&Effect::Quit));
}

#[test]
fn a_game_that_comes_late_opens_once_and_only_where_it_was_asked_for() {
    let mut phone = phone(1);
    let unwanted = || panic!("the game was started");
    phone.choose_all(&["Extras", "Mine Clearer", "Mine Clearer"]);
    load(&mut phone);
    phone.device.game.plug(Extra::Mines, unwanted);
    phone.press(Key::RightSoft);
    assert_eq!(phone.screen(), "extras");

    phone.choose("Mine Clearer");
    phone.press(Key::RightSoft);
    phone.device.game.plug(Extra::Mines, unwanted);
}

#[test]
fn a_player_who_waits_may_follow_a_link_to_a_game_but_not_an_invitation() {
    let host = &mut Pair::playing(RICH).host;
    host.send_army();
    host.send(Event::Address("join=XYZ789".into()));
    host.assert_shows("This match goes on.");
    host.send(Event::Address("mines=board".into()));
    load(host);
}

#[test]
fn a_duel_takes_the_screen_back_and_ignores_what_was_meant_for_the_other_game() {
    let mut pair = Pair::playing(RICH);
    pair.host.send_army();
    pair.host.choose("Mine Clearer");
    load(&mut pair.host);
    pair.guest.buy("Wolf", 1);
    pair.guest.send_army();
    pair.deliver();

    let host = &mut pair.host;
    assert_eq!((host.screen(), host.device.cx.stored("mines.note")), ("battle", Some("hidden")));
    let mash = |host: &mut Phone| {
        host.press(Key::Ok);
        host.tap(host.item("Speed").area.centre());
        host.item("Speed").value.clone()
    };
    assert_eq!(mash(host), "1×");
    host.wait(400);
    assert_eq!(mash(host), "4×");
}

#[test]
fn a_game_is_hidden_by_a_replay_that_a_link_opens_over_it() {
    let mut phone = phone(1);
    phone.choose_all(&["Extras", "Mine Clearer"]);
    load(&mut phone);
    phone.send(Event::Address("replay=1.AAAA".into()));
    assert_eq!((phone.screen(), phone.device.cx.stored("mines.note")), ("guest", None));
    phone.send(crate::links::replay_link());
    assert_eq!((phone.screen(), phone.device.cx.stored("mines.note")), ("replay", Some("hidden")));
}
