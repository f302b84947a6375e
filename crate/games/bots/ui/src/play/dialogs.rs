//! The menus over a level: when it is paused, and when it is won.

use bots::{CAMPAIGN, Level};
use kit::palette::LIME;
use kit::widgets::{self, BODY, Choice, Menu, QUIET, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Key, Style, fill};

use super::{Play, Source};
use crate::words::play;
use crate::workshop::{self, Then};
use crate::{Next, Screen, Shared, records};

#[derive(Clone, Copy)]
enum Action {
    Resume,
    Next(usize),
    Restart,
    Sound,
    Copy(usize),
    Leave,
}

pub struct Dialog {
    menu: Menu,
    actions: Vec<Action>,
    level: Level,
    source: Source,
    /// The winning time. None for a pause.
    ticks: Option<u32>,
    best: Option<u32>,
}

impl Dialog {
    pub fn paused(game: &Play) -> Self {
        let mut actions = vec![Action::Resume, Action::Restart, Action::Sound];
        if let Source::Campaign(index) = game.source {
            actions.push(Action::Copy(index));
        }
        actions.push(Action::Leave);
        Self::new(game, None, actions)
    }

    pub fn won(game: &Play) -> Self {
        let actions = match game.source {
            Source::Campaign(index) if index + 1 < CAMPAIGN.len() => {
                vec![Action::Next(index + 1), Action::Restart, Action::Leave]
            }
            _ => vec![Action::Leave, Action::Restart],
        };
        Self::new(game, game.ended_at, actions)
    }

    fn new(game: &Play, ticks: Option<u32>, actions: Vec<Action>) -> Self {
        let (level, source, best) = (game.level.clone(), game.source, game.best);
        Self { menu: Menu::default(), actions, level, source, ticks, best }
    }

    fn row(&self, action: Action, frame: &Frame) -> Row {
        Row::new(match (action, self.source) {
            (Action::Sound, _) => return Row::switch(common::SOUND, frame.env.preferences.sound),
            (Action::Resume, _) => play::RESUME,
            (Action::Copy(_), _) => play::EDIT_COPY,
            (Action::Next(_), _) => play::NEXT_LEVEL,
            (Action::Restart, _) if self.ticks.is_some() => play::PLAY_AGAIN,
            (Action::Restart, _) => play::RESTART,
            (Action::Leave, Source::Campaign(_)) => play::CHOOSE_LEVEL,
            (Action::Leave, Source::Own(_) | Source::Preview(_)) => play::LEAVE_LEVEL,
            (Action::Leave, Source::Trial) => play::BACK_TO_EDITOR,
        })
    }
}

impl Screen<Shared> for Dialog {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let paused = self.ticks.is_none();
        let action = match self.menu.handle(event, self.actions.len(), cx) {
            Some(Choice::Row(row)) => self.actions[row],
            Some(Choice::Back) if paused => Action::Resume,
            Some(Choice::Back) => Action::Leave,
            _ if paused && matches!(event, Event::Key(Key::Letter('p'))) => Action::Resume,
            _ if matches!(event, Event::Key(Key::Letter('r'))) => Action::Restart,
            _ => return Next::Stay,
        };
        let instead = |level, source| Next::Replace(2, Box::new(Play::new(level, source, cx)));
        match action {
            Action::Resume => Next::BACK,
            Action::Restart => instead(self.level.clone(), self.source),
            Action::Next(index) => match CAMPAIGN[index].parse() {
                Ok(level) => instead(level, Source::Campaign(index)),
                Err(_) => Next::Close(2),
            },
            Action::Sound => {
                cx.request(Effect::ToggleSound);
                Next::Stay
            }
            Action::Copy(index) => workshop::shelve(CAMPAIGN[index], Then::Edit, shared, cx),
            Action::Leave => Next::Close(2),
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let rows: Vec<_> = self.actions.iter().map(|&action| self.row(action, frame)).collect();
        let height = Menu::height(rows.len());
        let Some(ticks) = self.ticks else {
            let inside = widgets::dialog(frame, "bots-paused", &play::PAUSED, height);
            frame.description.playing = true;
            return self.menu.draw(frame, inside, &rows);
        };
        let finale = self.source == Source::Campaign(CAMPAIGN.len() - 1);
        let title = if finale { play::FINALE } else { play::WON };
        let inside = widgets::dialog(frame, "bots-won", &title, 42 + height);
        frame.label(inside.row(2, 18), &records::time(ticks), BODY.bold().scaled(2).centred());
        let verdict = inside.row(24, 12);
        match self.best {
            _ if self.source == Source::Trial => {
                frame.label(verdict, &play::WINNABLE, QUIET.centred())
            }
            Some(best) if best <= ticks => {
                frame.label(verdict, &fill!(play::BEST, records::time(best)), QUIET.centred());
            }
            _ => frame.label(verdict, &play::NEW_BEST, Style::new(LIME).centred()),
        }
        frame.announce(&title);
        self.menu.draw(frame, inside.row(42, height), &rows);
    }

    fn is_dialog(&self) -> bool {
        true
    }
}
