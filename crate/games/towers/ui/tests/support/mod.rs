//! What the handset's tests share: the steps that a player takes, and two phones on a link.

// Each test binary uses its own part of this.
#![allow(dead_code)]

pub mod mail;
pub mod strangers;

use kit::transport::{Invite, Qr, TransportEvent, TransportKind, TransportRequest};
use kit::{Effect, Event, Key};
use towers::Cell;
use towers_ui::TowerBattles;

pub type Phone = kit::testing::Phone<TowerBattles>;

/// One attacker decides the match, and nobody has to build a tower first.
pub const SHORT: &[(&str, u32)] = &[("Lives", 1), ("Offence/Defence Spend Balance", 100)];
/// Neither money nor lives run out, and the spend balance forbids nothing.
pub const RICH: &[(&str, u32)] =
    &[("Lives", 99), ("Money", 9000), ("Offence/Defence Spend Balance", 100)];

pub fn phone(seed: u64) -> Phone {
    Phone::new(seed, TowerBattles::new)
}

/// Where a finger is while the tower that it drags hangs over a cell.
pub fn below(cell: Cell) -> kit::Point {
    towers_art::cell_area(cell).moved(0, 30).centre()
}

pub trait Player {
    fn choose_all(&mut self, labels: &[&str]);
    /// The item under the cursor.
    fn selected(&self) -> &str;
    fn labels(&self) -> Vec<&str>;
    fn data(&self, name: &str) -> &str;
    /// Lives, the opponent's lives, cash, offence and defence, as the top bar has them.
    /// The two that a solo game lacks are 0.
    fn standing(&self) -> [u32; 5];
    fn type_number(&mut self, value: u32);
    /// From the main menu and back to it.
    fn set_rules(&mut self, rules: &[(&str, u32)]);
    fn skip_tutorial(&mut self);
    fn tap_cell(&mut self, cell: Cell);
    /// Taps where an item is drawn.
    fn tap_item(&mut self, label: &str);
    /// Drags a tower from the bar until it hangs over a cell, and lets go.
    fn drag_tower(&mut self, tower: &str, cell: Cell);
    /// Builds beside the road, near the cursor, and puts the tool down.
    fn build(&mut self, tower: &str);
    fn buy(&mut self, race: &str, amount: u32);
    fn send_army(&mut self);
    /// Lets frames pass until the condition holds.
    fn until(&mut self, done: impl Fn(&Phone) -> bool);
    /// Skips to the summary or the result of a match on one phone.
    fn finish_battle(&mut self);
    /// In a match on one phone, sends empty armies until the round begins.
    fn pass_to_round(&mut self, round: u32);
}

const FRAME_MILLIS: u64 = 100;
const PATIENCE_FRAMES: u32 = 5000;

fn is_round_over(phone: &Phone) -> bool {
    matches!(phone.screen(), "summary" | "result")
}

impl Player for Phone {
    #[track_caller]
    fn choose_all(&mut self, labels: &[&str]) {
        for label in labels {
            self.choose(label);
        }
    }

    fn selected(&self) -> &str {
        self.description().items.iter().find(|item| item.selected).map_or("", |item| &item.label)
    }

    fn labels(&self) -> Vec<&str> {
        self.description().items.iter().map(|item| item.label.as_str()).collect()
    }

    fn data(&self, name: &str) -> &str {
        let data = &self.description().data;
        data.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
    }

    #[track_caller]
    fn standing(&self) -> [u32; 5] {
        let line = self.description().lines.iter().find(|line| line.contains(", cash "));
        let words = line.expect("a top bar").split([' ', ',']);
        let numbers: Vec<u32> = words.filter_map(|word| word.parse().ok()).collect();
        match numbers[..] {
            [lives, cash, defence] => [lives, 0, cash, 0, defence],
            _ => numbers.try_into().expect("five numbers"),
        }
    }

    fn type_number(&mut self, value: u32) {
        value.to_string().bytes().for_each(|digit| self.press(Key::Digit(digit - b'0')));
        self.press(Key::Ok);
    }

    fn set_rules(&mut self, rules: &[(&str, u32)]) {
        self.choose("Settings");
        for &(name, value) in rules {
            self.choose(name);
            self.type_number(value);
        }
        self.choose("Back");
    }

    fn skip_tutorial(&mut self) {
        if self.find("Skip Tutorial").is_some() {
            self.choose("Skip Tutorial");
        }
    }

    fn tap_cell(&mut self, cell: Cell) {
        self.tap(towers_art::cell_area(cell).centre());
    }

    #[track_caller]
    fn tap_item(&mut self, label: &str) {
        self.tap(self.item(label).area.centre());
    }

    #[track_caller]
    fn drag_tower(&mut self, tower: &str, cell: Cell) {
        self.drag(self.item(tower).area.centre(), below(cell));
    }

    #[track_caller]
    fn build(&mut self, tower: &str) {
        self.choose(tower);
        self.press_all(&[Key::Ok, Key::Ok]);
        self.assert_shows(&format!("Built: {tower}"));
        self.press_all(&[Key::RightSoft, Key::RightSoft]);
    }

    #[track_caller]
    fn buy(&mut self, race: &str, amount: u32) {
        if self.screen() == "defence" {
            self.press(Key::LeftSoft);
        }
        self.choose_all(&[race, "Amount"]);
        self.type_number(amount);
        self.choose("Purchase");
        self.assert_shows(&format!("Bought {amount} × {race}"));
    }

    #[track_caller]
    fn send_army(&mut self) {
        if self.screen() == "defence" {
            self.press(Key::LeftSoft);
        }
        self.choose_all(&["Send Army", "Send Army"]);
        assert_ne!(self.screen(), "army", "{}", self.text());
    }

    #[track_caller]
    fn until(&mut self, done: impl Fn(&Phone) -> bool) {
        for _ in 0..PATIENCE_FRAMES {
            if done(self) {
                return;
            }
            self.wait(FRAME_MILLIS);
        }
        panic!("stuck on `{}`:\n{}", self.screen(), self.text());
    }

    #[track_caller]
    fn finish_battle(&mut self) {
        self.until(|phone| phone.find("Skip").is_some() || is_round_over(phone));
        if !is_round_over(self) {
            self.choose("Skip");
        }
        self.until(is_round_over);
    }

    #[track_caller]
    fn pass_to_round(&mut self, round: u32) {
        while self.data("round") != round.to_string() {
            self.send_army();
            self.finish_battle();
            self.choose("Next Round");
        }
    }
}

/// A match on one phone, with the tutorial out of the way. `mode` is its entry under New Game.
pub fn local(mode: &str, difficulty: &str, rules: &[(&str, u32)]) -> Phone {
    let mut phone = phone(1);
    phone.set_rules(rules);
    phone.choose_all(&["New Game", mode, difficulty]);
    phone.skip_tutorial();
    phone
}

/// Two phones, and a link that carries messages whenever it is up.
pub struct Pair {
    pub host: Phone,
    pub guest: Phone,
    pub is_connected: bool,
}

impl Pair {
    /// The guest has opened the host's link, and is looking at the invitation.
    pub fn invited(rules: &[(&str, u32)]) -> Self {
        let mut host = phone(1);
        host.set_rules(rules);
        host.choose_all(&["New Game", "Host Game"]);
        Self::joined(host)
    }

    /// The same, for a host that is in its lobby.
    pub fn joined(mut host: Phone) -> Self {
        let mut guest = phone(2);
        let url = "https://game.example/#join=ABC123".into();
        let invite = Invite { code: "ABC123".into(), url, qr: Qr::default() };
        host.send(Event::Transport(TransportEvent::Invite(invite)));
        guest.send(Event::Address("join=ABC123".into()));
        let mut pair = Self { host, guest, is_connected: false };
        pair.connect(TransportKind::WebRtc);
        pair
    }

    /// Both are planning the first round, with the tutorial out of the way.
    pub fn playing(rules: &[(&str, u32)]) -> Self {
        let mut pair = Self::invited(rules);
        pair.guest.choose("Accept");
        pair.until(|phone| phone.screen() == "defence");
        pair.both(Phone::skip_tutorial);
        pair
    }

    pub fn connect(&mut self, kind: TransportKind) {
        self.is_connected = true;
        self.both(|phone| phone.send(Event::Transport(TransportEvent::Connected(kind))));
    }

    pub fn unlink(&mut self) {
        self.is_connected = false;
        self.both(|phone| phone.send(Event::Transport(TransportEvent::Disconnected)));
    }

    /// Does the same on both phones, then delivers what they sent.
    pub fn both(&mut self, mut step: impl FnMut(&mut Phone)) {
        step(&mut self.host);
        step(&mut self.guest);
        self.deliver();
    }

    pub fn deliver(&mut self) {
        while carry(&mut self.host, &mut self.guest, self.is_connected)
            | carry(&mut self.guest, &mut self.host, self.is_connected)
        {}
    }

    pub fn wait(&mut self, millis: u64) {
        self.both(|phone| phone.wait(millis));
    }

    /// Lets frames pass until the condition holds on both phones.
    #[track_caller]
    pub fn until(&mut self, done: impl Fn(&Phone) -> bool) {
        self.deliver();
        for _ in 0..PATIENCE_FRAMES {
            if done(&self.host) && done(&self.guest) {
                return;
            }
            self.wait(FRAME_MILLIS);
        }
        panic!("stuck:\n{}\n\n{}", self.host.text(), self.guest.text());
    }

    /// Skips to the summary or the result.
    #[track_caller]
    pub fn finish_battle(&mut self) {
        self.until(|phone| phone.find("Skip").is_some() || is_round_over(phone));
        self.both(|phone| {
            if !is_round_over(phone) {
                phone.choose("Skip");
            }
        });
        self.until(is_round_over);
    }

    /// Sends what each has bought, and then empty armies, until the round begins.
    #[track_caller]
    pub fn pass_to_round(&mut self, round: u32) {
        let checks_fit = self.host.checks_fit;
        self.both(|phone| phone.checks_fit = false);
        while self.host.data("round") != round.to_string() {
            self.play_round();
            self.both(|phone| phone.choose("Next Round"));
        }
        self.both(|phone| phone.checks_fit = checks_fit);
        self.wait(0);
    }

    /// Sends what each has bought, and goes on to the round's end.
    #[track_caller]
    pub fn play_round(&mut self) {
        self.both(Phone::send_army);
        self.finish_battle();
    }
}

/// Takes a phone's messages out of its effects. `true` if any arrived.
fn carry(from: &mut Phone, to: &mut Phone, is_connected: bool) -> bool {
    let mut has_carried = false;
    for effect in std::mem::take(&mut from.effects) {
        match effect {
            Effect::Transport(TransportRequest::Send(bytes)) if is_connected => {
                to.send(Event::Transport(TransportEvent::Message(bytes)));
                has_carried = true;
            }
            Effect::Transport(TransportRequest::Send(_)) => {}
            other => from.effects.push(other),
        }
    }
    has_carried
}
