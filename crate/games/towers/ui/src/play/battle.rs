//! A battle: runs both fields, and offers the defender's keys.

use super::Intent;
use super::bars::{self, Slot, Slots};
use super::defence::{Defence, Tool};
use super::pace::Pace;
use super::session::MatchSession;
use crate::names;
use crate::screen::Ui;
use crate::words::{names::SPEED, play as w};
use kit::words::common;
use kit::{Event, Frame, Key, Text, fill, sound};
use towers::{Command, Field, Seat, Side};
use towers_art::{BattleView, icons};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Menu,
    Upgrade,
    Build,
    Quake,
    Speed,
    Skip,
    Watch,
}

const BUTTONS: [Button; 7] = [
    Button::Menu,
    Button::Upgrade,
    Button::Build,
    Button::Quake,
    Button::Speed,
    Button::Skip,
    Button::Watch,
];

pub struct Battle {
    pub pace: Pace,
    view: BattleView,
    slots: Slots,
    /// The defence view is open.
    choosing: bool,
    /// The opponent's field is shown.
    watching: bool,
    paused_millis: u32,
}

impl Default for Battle {
    fn default() -> Self {
        let (pace, view, slots) =
            (Pace::default(), BattleView::default(), Slots(Button::Speed as usize));
        Self { pace, view, slots, choosing: false, watching: false, paused_millis: 0 }
    }
}

fn buttons(session: &dyn MatchSession) -> &'static [Button] {
    &BUTTONS[..BUTTONS.len() - usize::from(session.is_solo())]
}

impl Battle {
    /// Only the speed carries over from the battle before.
    pub fn begin(&mut self, now: u64) {
        *self = Self { pace: self.pace, ..Self::default() };
        self.pace.skipping = false;
        self.pace.lap(now);
    }

    pub fn watch(&mut self, watching: bool) {
        if watching != self.watching {
            (self.watching, self.choosing) = (watching, false);
            self.view = if watching { BattleView::enemys() } else { BattleView::default() };
        }
    }

    pub fn is_choosing(&self) -> bool {
        self.choosing
    }

    fn shown(&self, session: &dyn MatchSession) -> Seat {
        if self.watching { session.seat().other() } else { session.seat() }
    }

    /// Seconds of pause that are left, where they are limited.
    fn pause_left(&self, session: &dyn MatchSession) -> Option<u32> {
        let limit = session.game().settings().pause_timer;
        (limit > 0).then(|| limit.saturating_sub(self.paused_millis / 1000))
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
        let (shown, round) = (self.shown(session), session.game().round());
        let (mut seen, mut unseen) = (Vec::new(), Vec::new());
        for _ in 0..self.pace.ticks(millis, attackers) {
            if self.pace.skipping {
                seen.clear();
            }
            let moving = session.tick(shown, &mut seen) | session.tick(shown.other(), &mut unseen);
            unseen.clear();
            if !moving || session.game().round() != round {
                break;
            }
        }
        self.view.absorb(&seen, ui.cx.now());
        self.view.sounds(&seen, session.game().field(shown), ui.cx);
        self.choosing &= !session.field().is_done();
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
            return None;
        }
        let button = match *event {
            Event::Key(Key::RightSoft) => Button::Menu,
            Event::Key(Key::Up | Key::Letter('u')) => Button::Upgrade,
            Event::Key(Key::Down | Key::Letter('b')) => Button::Build,
            Event::Key(Key::LeftSoft | Key::Letter('e')) => Button::Quake,
            Event::Tap(at, _) if !self.watching => {
                defence.reset();
                self.choosing = defence.touch(towers_art::cell_at(at)?, session, ui);
                return None;
            }
            _ => BUTTONS[self.slots.handle(event, buttons(session).len(), ui.cx)?],
        };
        if self.watching && matches!(button, Button::Upgrade | Button::Build | Button::Quake) {
            self.watch(false);
        }
        match button {
            Button::Menu => return Some(Intent::Menu),
            Button::Upgrade => self.choosing = defence.take(Tool::Upgrade, session, ui),
            Button::Build => {
                defence.reset();
                self.choosing = true;
            }
            Button::Quake => drop(session.order(Command::Quake, ui)),
            Button::Speed => self.pace.next_speed(),
            Button::Skip => self.pace.skipping ^= true,
            Button::Watch => self.watch(!self.watching),
        }
        if !matches!(button, Button::Upgrade | Button::Quake) {
            ui.cx.play(sound::CHOOSE);
        }
        None
    }

    /// The field that is being watched, with its effects.
    pub fn draw_field(&self, frame: &mut Frame, session: &dyn MatchSession) {
        self.view.draw(frame, session.game(), self.shown(session));
    }

    pub fn draw(&self, frame: &mut Frame, defence: &Defence, session: &dyn MatchSession) {
        if self.choosing {
            defence.draw(frame, session);
            let note = match self.pause_left(session) {
                None => w::PAUSED,
                Some(0) => w::NO_PAUSE_LEFT,
                Some(left) => fill!(w::PAUSED_FOR, names::seconds(left)),
            };
            return bars::banner(frame, &note);
        }
        if self.watching {
            bars::banner(frame, &w::YOUR_ARMY);
        }
        draw_tally(frame, session.game().field(self.shown(session)));
        bars::hint(frame, &w::BATTLE_HINT);
        bars::status(frame, session, Some(Side::Defence));
        let quakes = session.me().quakes_left;
        let slot = |button: &Button| match button {
            Button::Menu => Slot::icon(&icons::MENU, common::MENU, 32),
            Button::Upgrade => Slot::icon(&icons::UPGRADE, w::UPGRADE, 36),
            Button::Build => Slot::icon(&icons::BUILD, w::BUILD, 32),
            Button::Quake => Slot {
                value: fill!(w::QUAKES_LEFT, quakes),
                dim: quakes == 0,
                ..Slot::icon(&icons::QUAKE, w::QUAKE, 36)
            },
            Button::Speed => speed_slot(&self.pace, 38),
            Button::Skip => Slot::icon(&icons::SKIP, w::SKIP, 32),
            Button::Watch => Slot::icon(&icons::EYE, w::WATCH, 34),
        };
        self.slots.draw(frame, &buttons(session).iter().map(slot).collect::<Vec<_>>());
        frame.soft_keys(&fill!("{0} ({1})", w::QUAKE, quakes), &common::MENU);
    }
}

pub fn speed_slot(pace: &Pace, width: i32) -> Slot {
    Slot::words(SPEED, if pace.skipping { Text::fixed("▶▶") } else { pace.label() }, width)
        .stepping()
}

pub fn draw_tally(frame: &mut Frame, field: &Field) {
    let tally = field.tally();
    let left = fill!(w::ATTACKERS_LEFT, field.attackers_left());
    frame.label(bars::line(0).column(0, 120), &left, kit::Style::new(kit::palette::GOLD));
    frame.label(
        bars::line(0).column(116, 116),
        &fill!(w::TALLY, tally.kills, tally.leaks),
        kit::widgets::BODY.right(),
    );
}
