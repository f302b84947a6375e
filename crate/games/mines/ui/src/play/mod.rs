//! The field: the screen on which the game is played. The clock runs only while it is on top.

mod chart;
mod effects;
mod field;
mod moves;
mod panels;
mod pointing;
mod view;

pub use chart::Chart;

use kit::widgets::BODY;
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, SCREEN, Text, sound};
use mines::{Cell, Cover, Status};

use self::effects::{Effects, FINALE_MILLIS};
use self::moves::Intent;
use self::pointing::Touch;
use self::view::{FIELD, View};
use crate::action::Action;
use crate::menus::Page;
use crate::shared::Shared;
use crate::words::{menus, play as w};
use crate::{Next, Screen, art, wording};

/// After the last move, a key that was meant for the game must not leave it.
const SETTLE_MILLIS: u64 = 600;

pub struct Play {
    view: View,
    touch: Option<Touch>,
    effects: Effects,
    /// When the game's clock was last advanced.
    clock: u64,
    /// A finger or a mouse needs no cursor.
    shows_cursor: bool,
    holds_ok: bool,
    in_overview: bool,
    /// The game is won, and its figures have yet to be shown.
    owes_figures: bool,
    /// What the last move did, for those who cannot see it.
    news: Text,
}

impl Play {
    pub fn new(shared: &Shared, cx: &Context) -> Self {
        let size = shared.game.size();
        Self {
            view: View::new(size, shared.settings.small_cells, shared.bookmark.cursor),
            touch: None,
            effects: Effects::new(size),
            clock: cx.now(),
            shows_cursor: !cx.env.source.points(),
            holds_ok: false,
            in_overview: false,
            owes_figures: shared.game.status() == Status::Won,
            news: Text::EMPTY,
        }
    }

    fn respond(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Option<Action> {
        match *event {
            Event::Gesture(gesture) => self.follow(gesture, shared, cx),
            Event::Key(key) => return self.press(key, shared, cx),
            Event::KeyUp(Key::Ok) => self.holds_ok = false,
            Event::Activate(id, _) => return self.activate(id, shared, cx),
            Event::Hidden if shared.game.status() == Status::Running => {
                return Some(Action::Go(Page::Paused));
            }
            _ => {}
        }
        let is_due = cx.now() >= self.effects.ended_at + FINALE_MILLIS && self.touch.is_none();
        (self.owes_figures && is_due && matches!(event, Event::Tick))
            .then_some(Action::Go(Page::Won))
    }

    fn press(&mut self, key: Key, shared: &mut Shared, cx: &mut Context) -> Option<Action> {
        let cursor = shared.bookmark.cursor;
        let is_blind = !std::mem::replace(&mut self.shows_cursor, true)
            && shared.game.status() == Status::Running
            && shared.game.cover(cursor) == Cover::Covered;
        if let Some((dx, dy)) = key.direction() {
            self.steer(dx, dy, shared, cx);
            return None;
        }
        let button = match key {
            Key::Ok | Key::LeftSoft | Key::RightSoft if self.in_overview => panels::OVERVIEW,
            Key::RightSoft | Key::Letter('p') => panels::MENU,
            Key::Ok | Key::LeftSoft if cx.now() < self.effects.ended_at + SETTLE_MILLIS => {
                return None;
            }
            Key::Ok if shared.game.status() == Status::Won => return Some(Action::Go(Page::Won)),
            Key::Ok if shared.game.is_over() => panels::MENU,
            Key::LeftSoft if shared.game.is_over() => panels::NEW_GAME,
            Key::Letter('m') => panels::FLAG_MODE,
            Key::Letter('l') => panels::HELP_MODE,
            Key::Letter('h') => panels::HELP,
            Key::Letter('v') => panels::OVERVIEW,
            Key::Digit(_) => return Page::Modes.shortcut(key, shared, &cx.env),
            Key::Letter('z') => return Some(Action::SwitchCells),
            // A drag may have carried the hidden cursor onto a mine, so this only shows it.
            Key::Ok | Key::LeftSoft if is_blind => return None,
            Key::Ok | Key::LeftSoft | Key::Letter('f') => {
                let intent = match key {
                    Key::Ok => Intent::Usual,
                    Key::LeftSoft if shared.bookmark.flag_mode => Intent::Other,
                    _ => Intent::Flag,
                };
                self.holds_ok = key == Key::Ok && shared.game.cover(cursor) == Cover::Open;
                self.act(cursor, intent, shared, cx);
                return None;
            }
            _ => {
                let shortcut = |page: Page| page.shortcut(key, shared, &cx.env);
                return shortcut(Page::Paused).or_else(|| shortcut(Page::Title));
            }
        };
        self.activate(button, shared, cx)
    }

    fn steer(&mut self, dx: i32, dy: i32, shared: &mut Shared, cx: &mut Context) {
        if self.in_overview {
            let stride = 3 * self.view.pitch;
            self.view.pan(-dx * stride, -dy * stride);
            shared.bookmark.cursor = self.view.nearest(FIELD.centre());
        } else if let Some(next) =
            shared.game.size().step(shared.bookmark.cursor, dx as i8, dy as i8)
        {
            self.move_cursor(next, shared, cx);
            cx.play(art::sounds::STEP);
        }
    }

    fn move_cursor(&mut self, cell: Cell, shared: &mut Shared, cx: &Context) {
        shared.bookmark.cursor = cell;
        let before = self.view;
        self.view.follow(cell);
        if self.view != before {
            self.effects.glide_from(before.origin, cx);
        }
    }

    fn activate(&mut self, id: ItemId, shared: &mut Shared, cx: &mut Context) -> Option<Action> {
        let action = match id {
            panels::MENU => Some(Action::Go(Page::Paused)),
            panels::NEW_GAME => Some(Action::Again),
            panels::HELP_MODE => Some(Action::SwitchHelp),
            panels::FLAG_MODE => {
                shared.bookmark.flag_mode ^= true;
                shared.save_game(cx);
                None
            }
            panels::HELP => {
                self.in_overview = false;
                self.help(shared, cx);
                return None;
            }
            panels::OVERVIEW => {
                self.switch_overview(cx);
                return None;
            }
            // A touch has already been taken as a gesture, which knows more than the item does.
            _ if cx.env.source.points() => return None,
            _ => {
                self.act(field::cell_of(id, self.view)?, Intent::Usual, shared, cx);
                return None;
            }
        };
        cx.play(sound::CHOOSE);
        action
    }

    fn switch_overview(&mut self, cx: &mut Context) {
        self.in_overview ^= true;
        self.touch = None;
        cx.play(sound::CHOOSE);
    }

    /// The cells that are down under a finger, a button or OK (rule 4).
    fn pressed(&self, shared: &Shared, frame: &mut Frame) -> Vec<Cell> {
        let touched = match self.touch {
            Some(Touch::Resting(at)) => self.view.cell_at(at),
            _ => None,
        };
        let held = self.holds_ok.then_some(shared.bookmark.cursor);
        let cell = touched.or(held).or(self.effects.pressed(frame));
        cell.map_or(Vec::new(), |cell| shared.game.pressed_by(cell))
    }

    fn draw_overview(&self, shared: &Shared, frame: &mut Frame) {
        let chart = Chart::new(shared.game.size(), FIELD);
        frame.clip(FIELD);
        art::neatline(frame, FIELD, chart.area, 16);
        chart.draw(frame, &|cell| field::face(&shared.game, cell));
        chart.draw_window(frame, self.view);
        frame.clip(SCREEN);
        if chart.area.y > FIELD.y + 24 {
            frame.text(FIELD.row(6, 14), &w::OVERVIEW_HINT, BODY.shadowed().centred());
        }
        frame.announce(&wording::cell(shared.bookmark.cursor));
        frame.soft_keys(&common::SELECT, &common::BACK);
    }

    fn draw_field(&self, shared: &Shared, frame: &mut Frame, pressed: &[Cell]) {
        let (game, cursor) = (&shared.game, shared.bookmark.cursor);
        let view = self.effects.view(self.view, frame);
        field::draw(frame, game, view, pressed, &self.effects);
        field::describe(frame, game, self.view, cursor);
        if self.shows_cursor {
            art::cursor(frame, view.place(cursor));
        }
        frame.announce(&self.news);
        let left = match shared.bookmark.flag_mode {
            _ if game.is_over() => menus::NEW_GAME,
            true => w::OPEN,
            false => w::FLAG,
        };
        frame.soft_keys(&left, &common::MENU);
    }
}

impl Screen<Shared> for Play {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let elapsed = cx.now() - std::mem::replace(&mut self.clock, cx.now());
        if matches!(event, Event::Shown) {
            self.touch = None;
            (self.holds_ok, self.in_overview) = (false, false);
        } else {
            shared.game.pass_time(elapsed.try_into().unwrap_or(u32::MAX));
        }
        let action = self.respond(event, shared, cx);
        if action.is_some() {
            self.owes_figures = false;
            shared.save_game(cx);
        }
        let next = action.map_or(Next::Stay, |action| action.perform(shared, cx));
        let wanted =
            View::new(shared.game.size(), shared.settings.small_cells, shared.bookmark.cursor);
        if wanted.pitch != self.view.pitch {
            self.view = wanted;
        }
        next
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let game = &shared.game;
        let pressed = self.pressed(shared, frame);
        if self.in_overview {
            frame.screen("mines-overview", &w::OVERVIEW);
            self.draw_overview(shared, frame);
        } else {
            frame.screen("mines-play", &wording::summary(game));
            self.draw_field(shared, frame, &pressed);
        }
        panels::draw_instruments(frame, game, !pressed.is_empty());
        panels::draw_buttons(frame, shared, self.view, self.in_overview);
        self.effects.draw_blink(frame);

        if game.status() == Status::Running {
            frame.description.playing = true;
            frame.wake_at(self.clock + u64::from(1000 - game.milliseconds() % 1000));
        } else if self.owes_figures && self.touch.is_none() {
            frame.wake_at(self.effects.ended_at + FINALE_MILLIS);
        }
    }
}
