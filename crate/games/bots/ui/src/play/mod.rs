//! Playing a level: turns keys and time into ticks of the world.

mod controls;
mod dialogs;
mod effects;
mod picture;

use bots::{Level, Outcome, World};
use kit::{Context, Event, Frame, Key, Text};

use crate::art::{TICK_MILLIS, sounds};
use crate::records::Record;
use crate::{Next, Screen, Shared, wording};
use controls::Controls;
use dialogs::Dialog;
use effects::Effects;

pub use picture::{FIELD, FOOT, HEAD};

/// After a longer stall the game slows down, rather than leaping ahead unseen.
const MAX_CATCH_UP_MILLIS: u64 = 5 * TICK_MILLIS;
/// How long the end is shown before the world stops.
const ENDING_TICKS: u32 = 45;
/// Thumbs are still busy for a moment after a loss, and should not restart by accident.
const SHOCK_TICKS: u32 = 15;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Source {
    Campaign(usize),
    /// A place on the shelf.
    Own(u16),
    /// From a link or a file and not on the shelf, with the best time on it so far.
    Preview(Option<u32>),
    /// Tried from the editor, and not timed for a record.
    Trial,
}

impl Source {
    fn record(self) -> Option<Record> {
        match self {
            Self::Campaign(index) => Some(Record::Campaign(index)),
            Self::Own(place) => Some(Record::Own(place)),
            Self::Preview(_) | Self::Trial => None,
        }
    }
}

pub struct Play {
    level: Level,
    source: Source,
    world: World,
    controls: Controls,
    effects: Effects,
    /// The time up to which the world has been run. None while it waits for a first key.
    run_until: Option<u64>,
    /// The pause menu lies over it.
    paused: bool,
    /// The tick at which the game was won or lost.
    ended_at: Option<u32>,
    /// As it was before this attempt.
    best: Option<u32>,
}

impl Play {
    pub fn new(level: Level, source: Source, cx: &Context) -> Self {
        Self {
            world: World::new(&level),
            level,
            source,
            controls: Controls::default(),
            effects: Effects::default(),
            run_until: None,
            paused: false,
            ended_at: None,
            best: match source {
                Source::Preview(best) => best,
                _ => source.record().and_then(|record| record.best(cx)),
            },
        }
    }

    fn title(&self) -> Text {
        match self.source {
            Source::Campaign(index) => wording::level_title(index),
            _ => wording::own_name(&self.level),
        }
    }

    fn ticks_since_end(&self) -> Option<u32> {
        self.ended_at.map(|tick| self.world.ticks() - tick)
    }

    fn is_moving(&self) -> bool {
        self.run_until.is_some() && self.ticks_since_end().is_none_or(|ticks| ticks < ENDING_TICKS)
    }

    fn catch_up(&mut self, cx: &mut Context) {
        let Some(time) = self.run_until else { return };
        let mut time = time.max(cx.now().saturating_sub(MAX_CATCH_UP_MILLIS));
        let mut heard = Vec::new();
        while time + TICK_MILLIS <= cx.now() && self.is_moving() {
            time += TICK_MILLIS;
            for event in self.tick(cx) {
                // Twenty guns firing together should be no louder than one.
                let sound = sounds::of(event);
                if !sound.is_empty() && !heard.contains(&sound) {
                    heard.push(sound);
                    cx.play(sound);
                }
            }
        }
        self.run_until = Some(time);
    }

    /// Runs one tick, and returns the events that should be heard.
    fn tick(&mut self, cx: &mut Context) -> Vec<bots::Event> {
        let events = self.world.step(self.controls.take()).to_vec();
        self.effects.absorb(&events, &self.world);
        if self.ended_at.is_some() {
            return Vec::new();
        }
        if events.contains(&bots::Event::PlayerHurt) {
            cx.vibrate(60);
        }
        self.ended_at = self.world.outcome().map(|_| self.world.ticks());
        if let (Some(Outcome::Won), Some(record)) = (self.world.outcome(), self.source.record()) {
            record.submit(self.world.ticks(), cx);
        }
        events
    }

    /// A thumb that stays on a key through a restart keeps its hold.
    fn restart(&mut self, cx: &Context) {
        let controls = std::mem::take(&mut self.controls);
        *self = Self { controls, ..Self::new(self.level.clone(), self.source, cx) };
    }

    fn pause(&mut self) -> Next {
        self.controls = Controls::default();
        (self.run_until, self.paused) = (None, true);
        Next::open(Dialog::paused(self))
    }

    fn press(&mut self, key: Key, cx: &Context) {
        if !self.controls.press(key) {
            return;
        }
        if self.ticks_since_end().is_some_and(|ticks| ticks >= SHOCK_TICKS) {
            self.restart(cx);
        }
        self.run_until.get_or_insert(cx.now());
    }
}

impl Screen<Shared> for Play {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        self.paused = false;
        // A key counts from the moment it was pressed, not from the last frame.
        self.catch_up(cx);
        if self.world.outcome() == Some(Outcome::Won) {
            if let Source::Preview(best) = &mut self.source {
                *best = self.best.into_iter().chain(self.ended_at).min();
                shared.preview_best = *best;
            }
            let over = !self.is_moving() || matches!(event, Event::Hidden);
            return if over { Next::open(Dialog::won(self)) } else { Next::Stay };
        }
        match *event {
            Event::Key(Key::RightSoft) if self.source == Source::Trial => return Next::BACK,
            Event::Key(Key::RightSoft | Key::Letter('p')) => return self.pause(),
            Event::Hidden if self.ended_at.is_none() && self.run_until.is_some() => {
                return self.pause();
            }
            Event::Hidden => self.controls = Controls::default(),
            Event::Key(Key::LeftSoft | Key::Letter('r')) => self.restart(cx),
            Event::Shown if self.ended_at.is_some() => self.restart(cx),
            Event::Tap(..) if self.ended_at.is_some() => self.restart(cx),
            Event::Key(key) => self.press(key, cx),
            Event::KeyUp(key) => self.controls.release(key),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        picture::draw(self, frame);
    }
}
