//! Show My Attack: the round just played, run again from the opponent's field.

use super::LINGER_MILLIS;
use super::bars::{self, Slot, Slots};
use super::fields::{self, Fields};
use super::pace::Pace;
use crate::words::{battle, summary as w};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Text, sound};
use towers::{Match, Seat, Turn};

const BACK: usize = 0;
const SPEED: usize = 1;
const SWAP: usize = 2;

pub struct Rerun {
    game: Match,
    turns: [Turn; 2],
    seat: Seat,
    fields: Fields,
    pace: Pace,
    slots: Slots,
    /// Set once the shown field is clear.
    ends_at: Option<u64>,
}

impl Rerun {
    /// Of the last round that was settled.
    pub fn new(game: &Match, seat: Seat, now: u64) -> Option<Self> {
        let (record, round) = (game.record(), game.history().len());
        let game = Match::replay_to(&record, round as u32).ok()?;
        let (turns, mut pace) = (record.rounds[round - 1].turns.clone(), Pace::default());
        let fields = Fields::new(&game, seat, seat.other());
        pace.lap(now);
        Some(Self { game, turns, seat, fields, pace, slots: Slots(BACK), ends_at: None })
    }

    /// `false` once it is over or the player leaves it.
    pub fn handle(&mut self, event: &Event, cx: &mut Context) -> bool {
        let chosen = match event {
            Event::Tick => return self.run(cx),
            Event::Key(Key::RightSoft) => Some(BACK),
            Event::Key(Key::LeftSoft) => Some(SPEED),
            Event::Key(Key::Digit(0) | Key::Letter('v')) => Some(SWAP),
            _ => self.slots.handle(event, SWAP + 1, cx),
        };
        let Some(chosen) = chosen else { return true };
        cx.play(sound::CHOOSE);
        match chosen {
            SPEED => self.pace.next_speed(),
            SWAP => {
                self.fields.swap();
                self.ends_at = None;
            }
            _ => return false,
        }
        true
    }

    fn run(&mut self, cx: &mut Context) -> bool {
        let (millis, mut events) = (self.pace.lap(cx.now()), [Vec::new(), Vec::new()]);
        for _ in 0..self.pace.ticks(millis, 0) {
            for seat in Seat::ALL {
                // These turns have been played once, so nothing in them can be refused.
                _ = self.game.follow(seat, &self.turns[seat.index()], &mut events[seat.index()]);
            }
        }
        self.fields.absorb(&events, &self.game, cx);
        let is_running = |seat| self.game.is_running(seat);
        is_running(self.fields.shown)
            || is_running(self.seat.other())
            || cx.now() < *self.ends_at.get_or_insert(cx.now() + LINGER_MILLIS)
    }

    pub fn draw(&self, frame: &mut Frame) {
        let game = &self.game;
        frame.screen("my-attack", &w::SHOW_MY_ATTACK);
        self.fields.draw(frame, game);
        bars::draw(frame, game, self.seat);
        bars::banner(
            frame,
            &if self.fields.shows_own() { w::RERUN_DEFENCE } else { w::RERUN_ATTACK },
        );
        fields::draw_tally(frame, game, self.fields.shown, game.round());
        let slots = [Slot::words(common::BACK, Text::EMPTY, 112), self.pace.slot(70)];
        fields::draw_buttons(frame, &slots, self.slots.0);
        self.fields.draw_miniature(frame, game, SWAP as kit::ItemId, self.slots.0 == SWAP);
        frame.soft_keys(&battle::SPEED, &common::BACK);
        self.pace.animate(frame);
    }
}
