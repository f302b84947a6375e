//! Watching a recorded match from either side.

use crate::play::bars::{self, Slot, Slots};
use crate::play::battle::{draw_tally, speed_slot};
use crate::play::pace::Pace;
use crate::screen::{Next, Screen, Ui};
use crate::store::{Store, Verdict};
use crate::words::{online, play, replays as w};
use duel::ReadError;
use duel::replay::{Against, Replay};
use kit::widgets::{self, Choice, Menu, QUIET, Row};
use kit::words::common;
use kit::{Effect, Event, Frame, Key, Text, fill, sound};
use scenery::{Stage, icons};
use towers::{Match, Seat};

/// The breath between one round and the next.
const REST_MILLIS: u32 = 1000;

#[derive(Clone, Copy)]
enum Button {
    Menu,
    Previous,
    Pause,
    Next,
    Speed,
    Side,
}

const BUTTONS: [Button; 6] =
    [Button::Menu, Button::Previous, Button::Pause, Button::Next, Button::Speed, Button::Side];
const MENU: [Text; 4] = [online::SHARE, w::SAVE_FILE, w::CLOSE, common::BACK];

pub struct Viewer {
    replay: Replay,
    verdict: Verdict,
    /// Of the final state as this device computes it, for comparing with another.
    hash: u64,
    game: Match,
    side: Seat,
    stage: Stage,
    pace: Pace,
    paused: bool,
    /// How long both fields have been done.
    rested: u32,
    slots: Slots,
    menu: Option<Menu>,
}

impl Viewer {
    /// Opens a stored replay, a link or a file, or says what is wrong with it.
    pub fn read(text: &str, ui: &mut Ui) -> Next {
        Self::show(Replay::read(text), ui)
    }

    pub fn open(replay: Replay, ui: &mut Ui) -> Next {
        Self::show(Ok(replay), ui)
    }

    fn show(replay: Result<Replay, ReadError>, ui: &mut Ui) -> Next {
        let why = match replay.and_then(Self::new) {
            Ok(viewer) => return Next::Open(Box::new(viewer)),
            Err(ReadError::NotRecognised) => w::NOT_RECOGNISED,
            Err(ReadError::TooLarge) => w::TOO_LARGE,
            Err(ReadError::Several) => w::SEVERAL,
            Err(ReadError::Newer) => w::NEWER,
            Err(ReadError::CutShort) => w::CUT_SHORT,
            Err(ReadError::Damaged) => w::DAMAGED,
            Err(ReadError::Inconsistent) => w::INCONSISTENT,
        };
        ui.refuse(why);
        Next::Stay
    }

    fn new(replay: Replay) -> Result<Self, ReadError> {
        let game = replay.play()?;
        let mut viewer = Self {
            verdict: Verdict::of(game.outcome(), replay.seat),
            hash: game.hash(),
            side: replay.seat,
            replay,
            game,
            stage: Stage::default(),
            pace: Pace::default(),
            paused: false,
            rested: 0,
            slots: Slots(Button::Pause as usize),
            menu: None,
        };
        viewer.jump(1);
        Ok(viewer)
    }

    fn rounds(&self) -> u32 {
        self.replay.record.rounds.len() as u32
    }

    fn jump(&mut self, round: u32) {
        if let Ok(game) = Match::replay_to(&self.replay.record, round) {
            (self.game, self.stage, self.rested) = (game, Stage::default(), 0);
        }
    }

    fn has_ended(&self) -> bool {
        self.game.round() >= self.rounds() && self.rested >= REST_MILLIS
    }

    fn run(&mut self, ui: &mut Ui) {
        let millis = self.pace.lap(ui.cx.now());
        let round = self.game.round();
        let turns = self.replay.record.rounds.get(round as usize - 1).map(|round| &round.turns);
        let (mut seen, mut unseen) = (Vec::new(), Vec::new());
        let mut moving = turns.is_some() && self.rested == 0;
        for _ in 0..self.pace.ticks(millis, 0) {
            let Some(turns) = turns else { break };
            let mut follow = |seat: Seat, events| {
                self.game.follow(seat, &turns[seat.index()], events) == Ok(true)
            };
            moving = follow(self.side, &mut seen) | follow(self.side.other(), &mut unseen);
        }
        self.stage.absorb(&seen, ui.cx.now());
        self.stage.sounds(&seen, ui.cx);
        if !moving {
            self.rested = (self.rested + millis).min(REST_MILLIS);
        }
        if self.rested >= REST_MILLIS {
            self.jump(round + 1);
        }
    }

    fn is_running(&self) -> bool {
        !self.paused && self.menu.is_none() && !self.has_ended()
    }

    fn buttons(&self) -> &'static [Button] {
        &BUTTONS[..BUTTONS.len() - usize::from(self.replay.against == Against::Waves)]
    }

    fn press(&mut self, button: Button) {
        let (round, rounds) = (self.game.round(), self.rounds().max(1));
        match button {
            Button::Menu => self.menu = Some(Menu::default()),
            Button::Previous => self.jump((round + rounds - 2) % rounds + 1),
            Button::Next => self.jump(round % rounds + 1),
            Button::Pause if self.has_ended() => self.jump(1),
            Button::Pause => self.paused ^= true,
            Button::Speed => self.pace.next_speed(),
            Button::Side => (self.side, self.stage) = (self.side.other(), Stage::default()),
        }
    }

    fn choose(&mut self, choice: Choice, ui: &mut Ui) -> Next {
        match choice {
            Choice::Row(0) => {
                let url = [&ui.cx.env.platform.address, "#", &self.replay.to_text()].concat();
                ui.cx.request(Effect::Share { url });
            }
            Choice::Row(1) => {
                let bytes = self.replay.to_file().into_bytes();
                ui.cx.request(Effect::SaveFile { name: "tower-battles-replay.txt".into(), bytes });
            }
            Choice::Row(2) => return Next::Back,
            Choice::Adjust(..) => return Next::Stay,
            _ => {}
        }
        self.menu = None;
        Next::Stay
    }
}

impl Screen for Viewer {
    fn handle(&mut self, event: &Event, ui: &mut Ui) -> Next {
        ui.toast.report(event, ui.cx);
        if let Some(menu) = &mut self.menu {
            return menu
                .handle(event, MENU.len(), ui.cx)
                .map_or(Next::Stay, |choice| self.choose(choice, ui));
        }
        let button = match event {
            Event::Tick if self.is_running() => {
                self.run(ui);
                None
            }
            Event::Key(Key::RightSoft) => return Next::Back,
            Event::Key(Key::LeftSoft) => Some(Button::Menu),
            Event::Key(Key::Up) => Some(Button::Previous),
            Event::Key(Key::Down) => Some(Button::Next),
            _ => self.slots.handle(event, self.buttons().len(), ui.cx).map(|slot| BUTTONS[slot]),
        };
        if let Some(button) = button {
            ui.cx.play(sound::CHOOSE);
            self.press(button);
        }
        Next::Stay
    }

    fn draw(&self, frame: &mut Frame, _: &Store) {
        frame.screen("replay", &w::REPLAY);
        self.stage.draw(frame, &self.game, self.side);
        bars::draw(frame, &self.game, self.side);
        let whose = if self.side == self.replay.seat { w::OWN_FIELD } else { w::THEIR_FIELD };
        let banner =
            if self.has_ended() { fill!(w::THE_END, super::verdict(self.verdict)) } else { whose };
        bars::banner(frame, &banner);
        draw_tally(frame, self.game.field(self.side));
        let round = fill!(play::ROUND, self.game.round(), self.rounds());
        bars::hint(frame, &round);
        frame.announce(&crate::names::and(round, banner));
        frame.label(bars::line(2), &fill!(w::STATE, format!("{:016x}", self.hash)), QUIET);

        let slot = |button: &Button| match button {
            Button::Menu => Slot::icon(&icons::MENU, common::MENU, 36),
            Button::Previous => Slot::words(common::PREVIOUS, Text::fixed("◀◀"), 46),
            Button::Pause if self.paused || self.has_ended() => {
                Slot::words(w::PLAY, Text::fixed("▶"), 38)
            }
            Button::Pause => Slot::words(w::PAUSE, Text::fixed("| |"), 38),
            Button::Next => Slot::words(common::NEXT, Text::fixed("▶▶"), 46),
            Button::Speed => speed_slot(&self.pace, 40),
            Button::Side => Slot::icon(&icons::EYE, w::SIDE, 34),
        };
        self.slots.draw(frame, &self.buttons().iter().map(slot).collect::<Vec<_>>());
        frame.soft_keys(&common::MENU, &common::BACK);
        if let Some(menu) = self.menu {
            let inside =
                widgets::dialog(frame, "replay-menu", &w::REPLAY, Menu::height(MENU.len()));
            menu.draw(frame, inside, &MENU.map(Row::new));
        }
        frame.description.playing = true;
        if self.is_running() {
            frame.animate();
        }
    }
}
