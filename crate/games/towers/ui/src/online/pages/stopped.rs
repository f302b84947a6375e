//! Why a duel cannot go on, and where the player can go from there.

use super::status;
use crate::words::{apart, menus, online as w, play};
use kit::widgets::{self, Choice, Menu, Row};
use kit::{Context, Event, Frame, Platform, Text};
use towers_protocol::{Duel, Failure};

#[derive(Clone, Copy)]
pub enum Way {
    Report,
    Replay,
    Update,
    Out,
}

pub struct Stopped {
    failure: Failure,
    menu: Menu,
}

/// The way out is last, so that an OK meant for the battle does not close the window unread.
fn ways(failure: Failure, duel: &Duel, platform: &Platform) -> Vec<(Text, Way)> {
    let mut ways = Vec::new();
    if duel.desync().is_some() {
        ways.push((w::WHAT_DIFFERED, Way::Report));
    }
    if duel.game().is_some() {
        ways.push((play::WATCH_REPLAY, Way::Replay));
    } else if failure == Failure::UpdateThisPhone && platform.update_ready {
        ways.push((menus::UPDATE, Way::Update));
    }
    ways.push((play::MAIN_MENU, Way::Out));
    ways
}

impl Stopped {
    pub fn new(failure: Failure) -> Self {
        Self { failure, menu: Menu::default() }
    }

    pub fn handle(&mut self, event: &Event, duel: &Duel, cx: &mut Context) -> Option<Way> {
        let ways = ways(self.failure, duel, &cx.env.platform);
        match self.menu.handle(event, ways.len(), cx)? {
            Choice::Row(row) => Some(ways[row].1),
            Choice::Back => Some(Way::Out),
            Choice::Adjust(..) => None,
        }
    }

    pub fn draw(&self, frame: &mut Frame, duel: &Duel) {
        let (title, text) = match self.failure {
            Failure::SeatTaken => (apart::TAKEN_TITLE, status::failure(self.failure)),
            Failure::Expired | Failure::HostLeft => (apart::ENDED, status::failure(self.failure)),
            failure => (w::STOPPED, status::failure(failure)),
        };
        let rows: Vec<_> = ways(self.failure, duel, &frame.env.platform)
            .into_iter()
            .map(|(label, _)| Row::new(label))
            .collect();
        towers_art::title(frame);
        let list =
            widgets::dialog_with_note(frame, "stopped", &title, &text, Menu::height(rows.len()));
        frame.announce(&text);
        self.menu.draw(frame, list, &rows);
    }
}
