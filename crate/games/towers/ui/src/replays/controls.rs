//! Playing a match back: the two fields, the timeline and the row of buttons. Replays and the
//! spectator's view share them.

use super::playback::Playback;
use crate::play::bars::{self, Slot, Slots};
use crate::play::fields::{self, BUTTONS as ROW, Fields};
use crate::play::pace::Pace;
use crate::words::{play, replays as w};
use kit::palette::{GOLD, INK, SLATE};
use kit::widgets::BODY;
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Rect, Text, fill, sound};
use towers::replay::Against;
use towers_art::icons;

/// Where a tap goes to a round. It is taller than the strip that is drawn in it.
const TIMELINE: Rect = bars::BOTTOM.row(0, ROW.y - bars::BOTTOM.y).column(3, 176);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Button {
    Menu,
    Previous,
    Pause,
    Next,
    Speed,
    /// The miniature.
    Side,
    /// Not in the row, like the next.
    Timeline,
    Back,
}

const BUTTONS: [Button; 6] =
    [Button::Menu, Button::Previous, Button::Pause, Button::Next, Button::Speed, Button::Side];

pub struct Controls {
    pub playback: Playback,
    pub fields: Fields,
    pub paused: bool,
    pub pace: Pace,
    slots: Slots,
}

impl Controls {
    pub fn new(playback: Playback) -> Self {
        let side = playback.replay.seat;
        Self {
            fields: Fields::new(&playback.game, side, side),
            playback,
            paused: false,
            pace: Pace::default(),
            slots: Slots(Button::Pause as usize),
        }
    }

    pub fn jump(&mut self, round: u32) {
        self.playback.jump(round);
        self.reset_fields();
    }

    /// Call it after moving the playback on unseen.
    pub fn reset_fields(&mut self) {
        self.fields =
            Fields::new(&self.playback.game, self.playback.replay.seat, self.fields.shown);
    }

    pub fn is_running(&self) -> bool {
        !self.paused && !self.playback.has_ended()
    }

    /// Plays the time since the last call, at `haste` times the chosen speed.
    pub fn run(&mut self, haste: u32, cx: &mut Context) {
        let (millis, mut events) = (self.pace.lap(cx.now()), [Vec::new(), Vec::new()]);
        for _ in 0..self.pace.ticks(millis * haste, 0) {
            self.playback.step(&mut events);
        }
        self.fields.absorb(&events, &self.playback.game, cx);
        if self.playback.is_round_over() && !self.playback.has_ended() {
            self.jump(self.playback.game.round() + 1);
        }
    }

    fn buttons(&self) -> &'static [Button] {
        &BUTTONS[..BUTTONS.len() - usize::from(self.playback.replay.against == Against::Waves)]
    }

    /// Acts on a button and returns it. [`Button::Menu`] and [`Button::Back`] are left to the caller.
    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> Option<Button> {
        let (round, rounds) = (self.playback.game.round(), self.playback.rounds());
        let button = match *event {
            Event::Tap(at, _) if TIMELINE.contains(at) => {
                self.jump((at.x - TIMELINE.x) as u32 * rounds / TIMELINE.w as u32 + 1);
                return Some(Button::Timeline);
            }
            Event::Key(Key::Digit(0) | Key::Letter('v')) => {
                *self.buttons().get(Button::Side as usize)?
            }
            Event::Key(Key::RightSoft) => return Some(Button::Back),
            Event::Key(Key::LeftSoft) => Button::Menu,
            Event::Key(Key::Up) => Button::Previous,
            Event::Key(Key::Down) => Button::Next,
            _ => BUTTONS[self.slots.handle(event, self.buttons().len(), cx)?],
        };
        cx.play(sound::CHOOSE);
        match button {
            Button::Previous => self.jump((round + rounds - 2) % rounds + 1),
            Button::Next => self.jump(round % rounds + 1),
            Button::Pause if self.is_at_the_end() => self.jump(1),
            Button::Pause => self.paused ^= true,
            Button::Speed => self.pace.next_speed(),
            Button::Side => self.fields.swap(),
            Button::Menu | Button::Timeline | Button::Back => {}
        }
        Some(button)
    }

    /// Nothing is left to play, and nothing more will come.
    fn is_at_the_end(&self) -> bool {
        self.playback.has_ended() && !self.playback.is_live
    }

    /// Fills the bottom bar, where the round is given as one of `rounds`.
    pub fn draw(&self, frame: &mut Frame, rounds: u32) {
        let game = &self.playback.game;
        fields::draw_tally(frame, game, self.fields.shown, game.round());
        frame.label(fields::line(game, 0), &fill!(play::ROUND, game.round(), rounds), BODY.right());
        self.draw_timeline(frame);
        self.draw_buttons(frame);
    }

    fn draw_timeline(&self, frame: &mut Frame) {
        let strip = TIMELINE.row(21, 5);
        let (rounds, (tick, length)) = (self.playback.rounds() as i32, self.playback.progress());
        let start_of = |round: i32| (round - 1) * strip.w / rounds;
        let round = self.playback.game.round() as i32;
        let span = start_of(round + 1) - start_of(round);
        let played = span * tick as i32 / length.max(1) as i32;
        frame.fill(strip.inset(-1, -1), INK);
        frame.fill(strip, SLATE);
        frame.fill(strip.column(0, start_of(round) + played), GOLD);
        if span > 2 {
            (2..=rounds).for_each(|round| frame.fill(strip.column(start_of(round), 1), INK));
        }
    }

    fn draw_buttons(&self, frame: &mut Frame) {
        let has_sides = self.buttons().len() == BUTTONS.len();
        let spare = if has_sides { 0 } else { 11 };
        let is_still = self.paused || self.is_at_the_end();
        let (verb, sign) = if is_still { (w::PLAY, "▶") } else { (w::PAUSE, "| |") };
        let slots = [
            Slot::icon(&icons::MENU, common::MENU, 33 + spare),
            Slot::words(common::PREVIOUS, Text::fixed("◀◀"), 42 + spare).stepping(),
            Slot::words(verb, Text::fixed(sign), 31 + spare),
            Slot::words(common::NEXT, Text::fixed("▶▶"), 42 + spare).stepping(),
            self.pace.slot(34 + spare),
        ];
        fields::draw_buttons(frame, &slots, self.slots.0);
        if has_sides {
            let (id, game) = (Button::Side as usize, &self.playback.game);
            self.fields.draw_miniature(frame, game, id as ItemId, self.slots.0 == id);
        }
        frame.soft_keys(&common::MENU, &common::BACK);
    }
}
