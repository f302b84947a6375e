//! A battle: runs both fields, and offers the defender's keys.

use super::bars::{self, Slot, Slots};
use super::defence::{Defence, Tool};
use super::fields::{self, Fields};
use super::pace::Pace;
use super::session::{MatchSession, Opponent};
use super::{Intent, LINGER_MILLIS, Request};
use crate::names;
use crate::screen::Ui;
use crate::words::{battle as w, play};
use kit::widgets::QUIET;
use kit::words::common;
use kit::{Event, Frame, ItemId, Key, Style, Text, fill, sound};
use towers::{Command, Refusal, Seat, Side};
use towers_art::icons;

/// A screen reader has begun to speak by then, and hits on the fortress are announced again.
const NEWS_MILLIS: u64 = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Menu,
    Upgrade,
    Build,
    Quake,
    Emote,
    Mines,
    Speed,
    Skip,
    /// The miniature.
    Swap,
}

/// No button moves when the player's field clears. A duel has no room for Upgrade, which is still
/// on its key, on each tower and in Build.
fn buttons(session: &dyn MatchSession) -> &'static [Button] {
    use Button::*;
    if session.is_siege() {
        &[Menu, Speed, Skip]
    } else if session.is_solo() && !has_quakes(session) {
        &[Menu, Upgrade, Build, Speed, Skip]
    } else if session.is_solo() {
        &[Menu, Upgrade, Build, Quake, Speed, Skip]
    } else if session.is_remote() && !session.game().is_running(session.seat()) {
        &[Menu, Emote, Mines, Speed, Skip, Swap]
    } else {
        &[Menu, Build, Quake, Speed, Skip, Swap]
    }
}

/// A scenario may have none to begin with, and no card to bring one.
fn has_quakes(session: &dyn MatchSession) -> bool {
    let setup = session.game().setup();
    setup.settings.quake_uses > 0
        || setup.scenario.as_ref().is_none_or(|it| it.offers_cards)
        || session.me().cards.has(towers::Card::Tremor)
}

pub struct Battle {
    pub pace: Pace,
    fields: Fields,
    round: u32,
    slots: Slots,
    /// The defence view is open.
    choosing: bool,
    /// When the opponent's field was first seen to be clear.
    cleared_at: Option<u64>,
    pub paused_millis: u32,
    /// What the defender has just done, and until when it is announced.
    news: (Text, u64),
}

impl Battle {
    pub fn new(session: &dyn MatchSession) -> Self {
        let speed = buttons(session).iter().position(|&button| button == Button::Speed);
        Self {
            pace: Pace::default(),
            fields: Fields::new(session.game(), session.seat(), session.seat()),
            round: session.game().round(),
            slots: Slots(speed.unwrap_or(0)),
            choosing: false,
            cleared_at: None,
            paused_millis: 0,
            news: (Text::EMPTY, 0),
        }
    }

    /// Only the speed carries over from the battle before.
    pub fn begin(&mut self, session: &dyn MatchSession, now: u64) {
        *self = Self { pace: self.pace, ..Self::new(session) };
        self.pace.skipping = false;
        self.pace.lap(now);
    }

    /// The player's own field is clear, so the other is shown.
    pub fn watch(&mut self, session: &dyn MatchSession) {
        (self.fields.shown, self.choosing) = (session.seat().other(), false);
    }

    pub fn is_choosing(&self) -> bool {
        self.choosing
    }

    /// Seconds of pause that are left, where they are limited.
    fn pause_left(&self, session: &dyn MatchSession) -> Option<u32> {
        let limit = session.game().settings().pause_timer;
        // A stranger's clock also counts the time that this page was hidden or closed.
        let allowed = session.stranger().map_or(limit, |it| (it.time_left / 1000) as u32);
        (limit > 0).then(|| limit.saturating_sub(self.paused_millis / 1000).min(allowed))
    }

    fn is_paused(&self, session: &dyn MatchSession, covered: bool) -> bool {
        (self.choosing || covered)
            && !session.field().is_done()
            && self.pause_left(session) != Some(0)
    }

    /// Whether the next frame will differ, or at least use up some pause.
    pub fn is_moving(&self, session: &dyn MatchSession, covered: bool) -> bool {
        if self.is_paused(session, covered) {
            self.pause_left(session).is_some()
        } else {
            Seat::ALL.iter().any(|&seat| session.can_tick(seat))
        }
    }

    /// Runs the ticks that are due. `covered` says that a menu is open.
    pub fn run(&mut self, session: &mut dyn MatchSession, covered: bool, ui: &mut Ui) {
        let millis = self.pace.lap(ui.cx.now());
        if self.is_paused(session, covered) {
            self.paused_millis += millis;
            return;
        }
        let attackers =
            Seat::ALL.iter().map(|&seat| session.game().field(seat).attackers().len()).sum();
        let mut events = [Vec::new(), Vec::new()];
        for _ in 0..self.pace.ticks(millis, attackers) {
            if self.pace.skipping {
                events.iter_mut().for_each(Vec::clear);
            }
            let moved = Seat::ALL.map(|seat| session.tick(seat, &mut events[seat.index()]));
            if moved == [false; 2] || session.game().round() != self.round {
                break;
            }
        }
        self.fields.absorb(&events, session.game(), ui.cx);
        self.choosing &= !session.field().is_done();
        self.return_home(session, ui.cx.now());
    }

    /// Shows the player's own field again soon after the other clears. It does so once, so that
    /// the player can still go back and look.
    fn return_home(&mut self, session: &dyn MatchSession, now: u64) {
        let (game, seat) = (session.game(), session.seat());
        if game.is_running(seat) && !game.is_running(seat.other()) {
            let cleared_at = self.cleared_at.get_or_insert(now);
            if now.saturating_sub(*cleared_at) >= LINGER_MILLIS {
                (self.fields.shown, *cleared_at) = (seat, u64::MAX);
            }
        }
    }

    pub fn handle(
        &mut self,
        event: &Event,
        defence: &mut Defence,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        if self.choosing {
            self.choosing = defence.handle(event, session, ui).is_none();
            if !self.choosing {
                self.news = (std::mem::take(&mut defence.done), ui.cx.now() + NEWS_MILLIS);
            }
            return None;
        }
        let (buttons, is_clear) = (buttons(session), session.field().is_done());
        let button = match *event {
            Event::Key(Key::RightSoft) => Button::Menu,
            Event::Key(Key::LeftSoft) if buttons.contains(&Button::Emote) => Button::Emote,
            _ if session.is_siege() => buttons[self.slots.handle(event, buttons.len(), ui.cx)?],
            Event::Key(Key::Up | Key::Letter('u')) => Button::Upgrade,
            Event::Key(Key::Down | Key::Letter('b')) => Button::Build,
            Event::Key(Key::LeftSoft | Key::Letter('e')) => Button::Quake,
            Event::Key(Key::Digit(0) | Key::Letter('v')) if buttons.contains(&Button::Swap) => {
                Button::Swap
            }
            Event::Tap(at, _) if self.fields.shows_own() && !is_clear => {
                defence.reset(session);
                self.choosing = defence.touch(towers_art::cell_at(at)?, session, ui);
                return None;
            }
            _ => buttons[self.slots.handle(event, buttons.len(), ui.cx)?],
        };
        if matches!(button, Button::Upgrade | Button::Build | Button::Quake) {
            if is_clear {
                ui.refuse(names::refusal(Refusal::OnlyInBattle));
                return None;
            }
            self.fields.shown = session.seat();
        }
        match button {
            Button::Menu => return Some(Intent::Menu),
            Button::Emote => return Some(Intent::Emotes),
            Button::Mines => return Some(Intent::Ask(Request::PlayMines)),
            Button::Upgrade => self.choosing = defence.take(Tool::Upgrade, session, ui),
            Button::Build => {
                defence.reset(session);
                self.choosing = true;
            }
            Button::Quake => {
                session.order(Command::Quake, ui).then_some(())?;
                let left = fill!(w::QUAKES_LEFT, session.me().quakes_left);
                self.news = (fill!("{0}: {1}", w::QUAKE, left), ui.cx.now() + NEWS_MILLIS);
            }
            Button::Speed => self.pace.next_speed(),
            Button::Skip => self.pace.skipping ^= true,
            Button::Swap => self.fields.swap(),
        }
        if !matches!(button, Button::Upgrade | Button::Quake) {
            ui.cx.play(sound::CHOOSE);
        }
        None
    }

    /// The field that is being watched, with its effects.
    pub fn draw_field(&self, frame: &mut Frame, session: &dyn MatchSession) {
        if session.field().is_done() {
            frame.announce(&opponents_state(session));
        }
        self.fields.draw(frame, session.game());
        if frame.now() < self.news.1 && !self.news.0.is_empty() {
            frame.announce(&self.news.0);
        }
    }

    pub fn draw(
        &self,
        frame: &mut Frame,
        defence: &Defence,
        session: &dyn MatchSession,
        is_over: bool,
    ) {
        if self.choosing {
            defence.draw(frame, session);
            let note = match self.pause_left(session) {
                None => w::PAUSED,
                Some(0) => w::NO_PAUSE_LEFT,
                Some(left) => fill!(w::PAUSED_FOR, names::seconds(left)),
            };
            return bars::banner(frame, &note);
        }
        let game = session.game();
        if !self.fields.shows_own() {
            bars::banner(frame, &w::YOUR_ARMY);
        }
        fields::draw_tally(frame, game, self.fields.shown, self.round);
        if is_over {
            return bars::status(frame, session, None);
        }
        let is_running = game.is_running(session.seat());
        let hint = match frame.env.source.points() {
            _ if !is_running => opponents_state(session),
            true if self.fields.shows_own() => w::TAP_HINT,
            true => w::BACK_HINT,
            false if session.is_solo() => w::KEY_HINT,
            false => fill!("{0}   {1}", w::KEY_HINT, w::SWAP_KEY),
        };
        frame.label(fields::line(game, 2), &hint, Style { foreign: !is_running, ..QUIET });
        bars::status(frame, session, is_running.then_some(Side::Defence));
        self.draw_buttons(frame, session);
    }

    fn draw_buttons(&self, frame: &mut Frame, session: &dyn MatchSession) {
        let (buttons, quakes) = (buttons(session), session.me().quakes_left);
        let dim = !session.game().is_running(session.seat());
        let spare = match session.is_siege() {
            true => 45,
            false if session.is_solo() && !has_quakes(session) => 11,
            false if session.is_solo() => 3,
            false => 0,
        };
        let slot = |button: Button| {
            let slot = match button {
                Button::Menu => Slot::icon(&icons::MENU, common::MENU, 36),
                Button::Upgrade => Slot { dim, ..Slot::icon(&icons::UPGRADE, w::UPGRADE, 40) },
                Button::Build => Slot { dim, ..Slot::icon(&icons::BUILD, w::BUILD, 41) },
                Button::Quake => Slot {
                    value: fill!(w::QUAKES_LEFT, quakes),
                    dim: dim || quakes == 0,
                    is_final: true,
                    ..Slot::icon(&icons::QUAKE, w::QUAKE, 37)
                },
                Button::Emote => Slot::icon(&icons::EMOTES[0], play::EMOTE, 41),
                Button::Mines => Slot::icon(&icons::BLAST, w::MINES, 37),
                Button::Speed => self.pace.slot(36),
                Button::Skip => Slot::icon(&icons::SKIP, w::SKIP, 32),
                Button::Swap => return None,
            };
            Some(Slot { width: slot.width + spare, ..slot })
        };
        let slots: Vec<_> = buttons.iter().copied().filter_map(slot).collect();
        fields::draw_buttons(frame, &slots, self.slots.0);
        if buttons.contains(&Button::Swap) {
            let id = slots.len();
            self.fields.draw_miniature(frame, session.game(), id as ItemId, self.slots.0 == id);
        }
        let left = match buttons[1] {
            Button::Emote => play::EMOTE,
            _ if !buttons.contains(&Button::Quake) => Text::EMPTY,
            _ => fill!("{0} ({1})", w::QUAKE, quakes),
        };
        frame.soft_keys(&left, &common::MENU);
    }
}

fn opponents_state(session: &dyn MatchSession) -> Text {
    match session.opponent() {
        Some(Opponent::Away(_)) => play::IS_AWAY,
        Some(Opponent::InBattle) => fill!(play::IS_IN_BATTLE, session.opponent_name()),
        _ => Text::EMPTY,
    }
}
