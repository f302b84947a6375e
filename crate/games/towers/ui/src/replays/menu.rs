//! The viewer's menu: taking over from a round, going to a round, and passing the replay on.

use super::actions;
use super::playback::Playback;
use crate::words::{online, replays as w, review as words};
use crate::{names, review};
use kit::widgets::{self, Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Platform, Text, fill};
use towers::{Difficulty, Mode, Seat};

/// More rounds than this are shown a page at a time.
const ROUNDS_AT_ONCE: usize = 9;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Main,
    Rounds,
    Try,
}

#[derive(Clone, Copy)]
enum Action {
    Open(Page),
    Level,
    Share,
    Copy,
    SaveFile,
    Pick(Pick),
}

/// What closes the menu.
#[derive(Clone, Copy)]
pub enum Pick {
    Round(u32),
    Try(Seat, Difficulty),
    Close,
    Nothing,
}

pub struct ViewerMenu {
    menu: Menu,
    page: Page,
    level: Difficulty,
    /// Who sat in each seat, and the one whose field is shown.
    players: [Text; 2],
    side: Seat,
}

impl ViewerMenu {
    pub fn new(playback: &Playback, players: [Text; 2], side: Seat) -> Self {
        let level = actions::usual_level(&playback.replay);
        Self { menu: Menu::default(), page: Page::Main, level, players, side }
    }

    pub fn at_try(self) -> Self {
        Self { page: Page::Try, ..self }
    }

    pub fn at_rounds(mut self, playback: &Playback) -> Self {
        (self.page, self.menu.cursor) = (Page::Rounds, playback.game.round() as usize - 1);
        self
    }

    fn entries(&self, playback: &Playback, platform: &Platform) -> (Vec<Row>, Vec<Action>) {
        let (mut rows, mut actions) = (Vec::new(), Vec::new());
        let mut offer = |when: bool, row: Row, action: Action| {
            if when {
                rows.push(row);
                actions.push(action);
            }
        };
        let record = &playback.replay.record;
        match self.page {
            Page::Main => {
                offer(true, Row::new(words::TRY_FROM_HERE), Action::Open(Page::Try));
                offer(true, Row::new(w::GO_TO_ROUND), Action::Open(Page::Rounds));
                offer(platform.secure, Row::new(online::SHARE), Action::Share);
                offer(true, Row::new(online::COPY), Action::Copy);
                offer(true, Row::new(w::SAVE_FILE), Action::SaveFile);
                offer(true, Row::new(w::CLOSE), Action::Pick(Pick::Close));
            }
            Page::Rounds => {
                for round in 1..=playback.rounds() {
                    offer(
                        true,
                        round_row(playback, round, self.side),
                        Action::Pick(Pick::Round(round)),
                    );
                }
            }
            Page::Try => {
                for seat in [self.side, self.side.other()] {
                    let label = fill!(words::PLAY_AS, &self.players[seat.index()]);
                    let row = Row { foreign: true, ..Row::new(label) };
                    offer(
                        review::can_take(record, seat),
                        row,
                        Action::Pick(Pick::Try(seat, self.level)),
                    );
                }
                let level = Row::with_value(w::COMPUTER, names::difficulty(self.level));
                offer(record.setup.has_opponent(), level, Action::Level);
            }
        }
        offer(self.page != Page::Rounds, Row::new(common::BACK), Action::Pick(Pick::Nothing));
        (rows, actions)
    }

    pub fn handle(&mut self, event: &Event, playback: &Playback, cx: &mut Context) -> Option<Pick> {
        let (_, actions) = self.entries(playback, &cx.env.platform);
        let action = match self.menu.handle(event, actions.len(), cx)? {
            Choice::Row(row) => actions[row],
            Choice::Back => Action::Pick(Pick::Nothing),
            Choice::Adjust(..) => return None,
        };
        let url = || actions::url(&playback.replay, cx);
        let effect = match action {
            Action::Pick(pick) => return Some(pick),
            Action::Open(page) => {
                (self.page, self.menu) = (page, Menu::default());
                if page == Page::Rounds {
                    self.menu.cursor = playback.game.round() as usize - 1;
                }
                return None;
            }
            Action::Level => {
                self.level = Difficulty::ALL[(self.level.index() + 1) % Difficulty::COUNT];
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

    /// `state` names the match's last state, for comparing two devices.
    pub fn draw(&self, frame: &mut Frame, playback: &Playback, state: Text) {
        let (rows, _) = self.entries(playback, &frame.env.platform);
        let is_duel = playback.replay.record.setup.has_opponent();
        let hint = if is_duel { words::TRY_HINT } else { words::TRY_SOLO_HINT };
        let (name, title, note) = match self.page {
            Page::Main => ("replay-menu", w::REPLAY, state),
            Page::Rounds => ("replay-rounds", w::GO_TO_ROUND, Text::EMPTY),
            Page::Try => ("replay-try", words::TRY_FROM_HERE, fill!(hint, playback.game.round())),
        };
        let height = Menu::height(rows.len().min(ROUNDS_AT_ONCE));
        frame.announce(&Text::EMPTY);
        let inside = widgets::dialog_with_note(frame, name, &title, &note, height);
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
