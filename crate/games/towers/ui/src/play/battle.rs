//! A battle: runs both fields, and offers the defender's keys.

use super::Wish;
use super::bars::{self, Slot, Slots};
use super::defence::{Defence, Tool};
use super::pace::Pace;
use super::table::Table;
use crate::names;
use crate::screen::Ui;
use crate::words::{names::SPEED, play as w};
use kit::words::common;
use kit::{Event, Frame, Key, Text, fill, sound};
use towers::{Command, Field, Seat, Side};
use towers_art::{Stage, icons};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Button {
    Menu,
    Update,
    Build,
    Quake,
    Speed,
    Skip,
    Watch,
}

const BUTTONS: [Button; 7] = [
    Button::Menu,
    Button::Update,
    Button::Build,
    Button::Quake,
    Button::Speed,
    Button::Skip,
    Button::Watch,
];

pub struct Battle {
    pub pace: Pace,
    stage: Stage,
    slots: Slots,
    /// The defence view is open.
    choosing: bool,
    /// The opponent's field is shown.
    watching: bool,
    paused_millis: u32,
}

impl Default for Battle {
    fn default() -> Self {
        let (pace, stage, slots) =
            (Pace::default(), Stage::default(), Slots(Button::Speed as usize));
        Self { pace, stage, slots, choosing: false, watching: false, paused_millis: 0 }
    }
}

fn buttons(table: &dyn Table) -> &'static [Button] {
    &BUTTONS[..BUTTONS.len() - usize::from(table.is_solo())]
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
            self.stage = if watching { Stage::enemys() } else { Stage::default() };
        }
    }

    pub fn is_choosing(&self) -> bool {
        self.choosing
    }

    fn shown(&self, table: &dyn Table) -> Seat {
        if self.watching { table.seat().other() } else { table.seat() }
    }

    /// Seconds of pause that are left, where they are limited.
    fn pause_left(&self, table: &dyn Table) -> Option<u32> {
        let limit = table.game().settings().pause_timer;
        (limit > 0).then(|| limit.saturating_sub(self.paused_millis / 1000))
    }

    fn is_paused(&self, table: &dyn Table, covered: bool) -> bool {
        (self.choosing || covered) && !table.field().is_done() && self.pause_left(table) != Some(0)
    }

    /// Whether the next frame will differ, or at least use up some pause.
    pub fn is_moving(&self, table: &dyn Table, covered: bool) -> bool {
        if self.is_paused(table, covered) {
            self.pause_left(table).is_some()
        } else {
            Seat::ALL.iter().any(|&seat| table.can_tick(seat))
        }
    }

    /// Runs the ticks that are due. `covered` says that a menu is open.
    pub fn run(&mut self, table: &mut dyn Table, covered: bool, ui: &mut Ui) {
        let millis = self.pace.lap(ui.cx.now());
        if self.is_paused(table, covered) {
            self.paused_millis += millis;
            return;
        }
        let attackers =
            Seat::ALL.iter().map(|&seat| table.game().field(seat).attackers().len()).sum();
        let (shown, round) = (self.shown(table), table.game().round());
        let (mut seen, mut unseen) = (Vec::new(), Vec::new());
        for _ in 0..self.pace.ticks(millis, attackers) {
            if self.pace.skipping {
                seen.clear();
            }
            let moving = table.tick(shown, &mut seen) | table.tick(shown.other(), &mut unseen);
            unseen.clear();
            if !moving || table.game().round() != round {
                break;
            }
        }
        self.stage.absorb(&seen, ui.cx.now());
        self.stage.sounds(&seen, ui.cx);
        self.choosing &= !table.field().is_done();
    }

    pub fn handle(
        &mut self,
        event: &Event,
        defence: &mut Defence,
        table: &mut dyn Table,
        ui: &mut Ui,
    ) -> Option<Wish> {
        if self.choosing {
            self.choosing = defence.handle(event, table, ui).is_none();
            return None;
        }
        let button = match *event {
            Event::Key(Key::RightSoft) => Button::Menu,
            Event::Key(Key::Up | Key::Letter('u')) => Button::Update,
            Event::Key(Key::Down | Key::Letter('b')) => Button::Build,
            Event::Key(Key::LeftSoft | Key::Letter('e')) => Button::Quake,
            Event::Tap(at, _) if !self.watching => {
                defence.reset();
                self.choosing = defence.touch(towers_art::cell_at(at)?, table, ui);
                return None;
            }
            _ => BUTTONS[self.slots.handle(event, buttons(table).len(), ui.cx)?],
        };
        if self.watching && matches!(button, Button::Update | Button::Build | Button::Quake) {
            self.watch(false);
        }
        match button {
            Button::Menu => return Some(Wish::Menu),
            Button::Update => self.choosing = defence.take(Tool::Update, table, ui),
            Button::Build => {
                defence.reset();
                self.choosing = true;
            }
            Button::Quake => drop(table.order(Command::Quake, ui)),
            Button::Speed => self.pace.next_speed(),
            Button::Skip => self.pace.skipping ^= true,
            Button::Watch => self.watch(!self.watching),
        }
        if !matches!(button, Button::Update | Button::Quake) {
            ui.cx.play(sound::CHOOSE);
        }
        None
    }

    /// The field that is being watched, with its effects.
    pub fn draw_field(&self, frame: &mut Frame, table: &dyn Table) {
        self.stage.draw(frame, table.game(), self.shown(table));
    }

    pub fn draw(&self, frame: &mut Frame, defence: &Defence, table: &dyn Table) {
        if self.choosing {
            defence.draw(frame, table);
            let note = match self.pause_left(table) {
                None => w::PAUSED,
                Some(0) => w::NO_PAUSE_LEFT,
                Some(left) => fill!(w::PAUSED_FOR, names::seconds(left)),
            };
            return bars::banner(frame, &note);
        }
        if self.watching {
            bars::banner(frame, &w::YOUR_ARMY);
        }
        draw_tally(frame, table.game().field(self.shown(table)));
        bars::hint(frame, &w::BATTLE_HINT);
        bars::status(frame, table, Some(Side::Defence));
        let quakes = table.me().quakes_left;
        let slot = |button: &Button| match button {
            Button::Menu => Slot::icon(&icons::MENU, common::MENU, 34),
            Button::Update => Slot::icon(&icons::UPGRADE, w::UPDATE, 34),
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
        self.slots.draw(frame, &buttons(table).iter().map(slot).collect::<Vec<_>>());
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
