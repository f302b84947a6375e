//! The spectator's menu. Sharing the replay and trying a round from it wait for the result, since a
//! player can be a spectator too.

use super::picture;
use super::screen::Shown;
use super::viewing::Viewing;
use crate::replays::menu::{Pick, ViewerMenu};
use crate::words::{play, replays, watch as w};
use kit::widgets::{self, Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Event, Frame, Text};
use towers_protocol::FeedStatus;

#[derive(Clone, Copy)]
pub enum Action {
    Challenge,
    CatchUp,
    Rounds,
    Round(u32),
    Replay,
    Leave,
    Nothing,
}

pub struct WatchMenu {
    menu: Menu,
    /// As they were when it opened, so that none moves under a finger.
    entries: Vec<(Text, Action)>,
    rounds: Option<ViewerMenu>,
}

impl WatchMenu {
    pub fn new(shown: &Shown, viewing: &Viewing) -> Self {
        let is_over = matches!(shown.status, FeedStatus::Over(_));
        let is_behind = !shown.is_following || (is_over && !shown.controls.playback.has_ended());
        let latest = if is_over && shown.is_of(viewing) { w::SHOW_RESULT } else { w::GO_LIVE };
        let entries = [
            (shown.challengeable(viewing).is_some(), w::CHALLENGE, Action::Challenge),
            (is_behind || !shown.is_of(viewing), latest, Action::CatchUp),
            (true, replays::GO_TO_ROUND, Action::Rounds),
            (is_over, play::WATCH_REPLAY, Action::Replay),
            (true, w::STOP, Action::Leave),
            (true, common::BACK, Action::Nothing),
        ];
        let offered = entries.into_iter().filter(|entry| entry.0);
        let entries = offered.map(|(_, label, action)| (label, action)).collect();
        Self { menu: Menu::default(), entries, rounds: None }
    }

    /// Returns what closes the menu.
    pub fn handle(&mut self, event: &Event, shown: &Shown, cx: &mut Context) -> Option<Action> {
        let (playback, side) = (&shown.controls.playback, shown.controls.fields.shown);
        if let Some(rounds) = &mut self.rounds {
            let Pick::Round(round) = rounds.handle(event, playback, cx)? else {
                return Some(Action::Nothing);
            };
            return Some(Action::Round(round));
        }
        let action = match self.menu.handle(event, self.entries.len(), cx)? {
            Choice::Row(row) => self.entries[row].1,
            Choice::Back => Action::Nothing,
            Choice::Adjust(..) => return None,
        };
        if let Action::Rounds = action {
            let menu = ViewerMenu::new(playback, [Text::EMPTY; 2], side);
            self.rounds = Some(menu.at_rounds(playback));
            return None;
        }
        Some(action)
    }

    pub fn draw(&self, frame: &mut Frame, shown: &Shown) {
        if let Some(rounds) = &self.rounds {
            return rounds.draw(frame, &shown.controls.playback, Text::EMPTY);
        }
        let rows: Vec<Row> = self.entries.iter().map(|entry| Row::new(entry.0.clone())).collect();
        let (note, height) = (picture::state(shown), Menu::height(rows.len()));
        frame.announce(&Text::EMPTY);
        let inside = widgets::dialog_with_note(frame, "watching-menu", &w::WATCHING, &note, height);
        self.menu.draw(frame, inside, &rows);
    }
}
