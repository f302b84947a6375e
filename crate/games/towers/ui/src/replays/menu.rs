//! The viewer's menu: going to a round, and passing the replay on.

use super::playback::Playback;
use crate::words::{online, replays as w};
use kit::widgets::{self, Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Platform, Text, fill};
use towers::{Mode, Seat};

/// More rounds than this are shown a page at a time.
const ROUNDS_AT_ONCE: usize = 9;

#[derive(Clone, Copy)]
enum Action {
    Rounds,
    Share,
    Copy,
    SaveFile,
    Pick(Pick),
}

/// What closes the menu.
#[derive(Clone, Copy)]
pub enum Pick {
    Round(u32),
    Close,
    Nothing,
}

#[derive(Default)]
pub struct ViewerMenu {
    menu: Menu,
    shows_rounds: bool,
}

fn actions(platform: &Platform) -> Vec<(Text, Action)> {
    let mut actions = vec![
        (w::GO_TO_ROUND, Action::Rounds),
        (online::COPY, Action::Copy),
        (w::SAVE_FILE, Action::SaveFile),
        (w::CLOSE, Action::Pick(Pick::Close)),
        (common::BACK, Action::Pick(Pick::Nothing)),
    ];
    if platform.secure {
        actions.insert(1, (online::SHARE, Action::Share));
    }
    actions
}

impl ViewerMenu {
    pub fn handle(&mut self, event: &Event, playback: &Playback, cx: &mut Context) -> Option<Pick> {
        let actions = actions(&cx.env.platform);
        let rows = if self.shows_rounds { playback.rounds() as usize } else { actions.len() };
        let action = match self.menu.handle(event, rows, cx)? {
            Choice::Row(row) if self.shows_rounds => Action::Pick(Pick::Round(row as u32 + 1)),
            Choice::Row(row) => actions[row].1,
            Choice::Back => Action::Pick(Pick::Nothing),
            Choice::Adjust(..) => return None,
        };
        let url = || [&cx.env.platform.address, "#", &playback.replay.to_text()].concat();
        let effect = match action {
            Action::Pick(pick) => return Some(pick),
            Action::Rounds => {
                let cursor = playback.game.round() as usize - 1;
                *self = Self { menu: Menu::at(cursor), shows_rounds: true };
                return None;
            }
            Action::Share => Effect::Share { url: url() },
            Action::Copy => Effect::Copy { text: url() },
            Action::SaveFile => Effect::SaveFile {
                name: format!("tower-battles-{:06x}.txt", playback.replay.hash >> 40),
                bytes: playback.replay.to_file().into_bytes(),
            },
        };
        cx.request(effect);
        Some(Pick::Nothing)
    }

    pub fn draw(&self, frame: &mut Frame, playback: &Playback, side: Seat) {
        let (name, title, rows): (_, _, Vec<_>) = if self.shows_rounds {
            let rows = (1..=playback.rounds()).map(|round| round_row(playback, round, side));
            ("replay-rounds", w::GO_TO_ROUND, rows.collect())
        } else {
            let rows = actions(&frame.env.platform).into_iter().map(|(label, _)| Row::new(label));
            ("replay-menu", w::REPLAY, rows.collect())
        };
        let height = Menu::height(rows.len().min(ROUNDS_AT_ONCE));
        frame.announce(&Text::EMPTY);
        let inside = widgets::dialog(frame, name, &title, height);
        self.menu.draw(frame, inside, &rows);
    }
}

/// With the lives that were left after it, those of `side` first.
fn round_row(playback: &Playback, round: u32, side: Seat) -> Row {
    let end = &playback.end;
    let lives = |seat: Seat| match end.history().get(round as usize - 1) {
        Some(reports) => reports[seat.index()].lives,
        None => end.player(seat).lives,
    };
    let value = match end.setup().mode {
        Mode::Duel => fill!("♥ {0} – {1}", lives(side), lives(side.other())),
        Mode::Solo(_) => fill!("♥ {0}", lives(side)),
    };
    Row::with_value(fill!(w::ROUND, round), value)
}
