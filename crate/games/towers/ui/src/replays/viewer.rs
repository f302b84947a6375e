//! Watching a recorded match from either side.

use super::menu::{Pick, ViewerMenu};
use super::playback::Playback;
use super::{actions, shelf};
use crate::names;
use crate::play::bars::{self, Slot, Slots};
use crate::play::fields::{self, BUTTONS as ROW, Fields};
use crate::play::pace::Pace;
use crate::play::session::MatchSession;
use crate::screen::{Next, Shared, Ui};
use crate::store::{SavedMatch, Verdict};
use crate::words::{play, replays as w, review};
use codec::ReadError;
use kit::palette::{GOLD, INK, SLATE};
use kit::widgets::{self, BODY, HEADING};
use kit::words::common;
use kit::{Context, Event, Frame, ItemId, Key, Rect, Screen, Text, fill, sound};
use towers::Seat;
use towers::replay::{Against, Replay};
use towers_art::{FIELD, icons};

/// Where a tap goes to a round. It is taller than the strip that is drawn in it.
const TIMELINE: Rect = bars::BOTTOM.row(0, ROW.y - bars::BOTTOM.y).column(3, 176);
/// Try From Here, which shows over the field while the replay stands still.
const TRY: Rect = Rect::new(2, FIELD.bottom() - 33, 80, 31);
const TRY_ID: ItemId = 10;

#[derive(Clone, Copy)]
enum Button {
    Menu,
    Previous,
    Pause,
    Next,
    Speed,
    /// The miniature.
    Side,
}

const BUTTONS: [Button; 6] =
    [Button::Menu, Button::Previous, Button::Pause, Button::Next, Button::Speed, Button::Side];

pub struct Viewer {
    playback: Playback,
    /// For the player who kept the replay.
    verdict: Verdict,
    /// That player is the one watching.
    is_own: bool,
    /// Of the final state as this device computes it, for comparing with another.
    hash: u64,
    fields: Fields,
    pace: Pace,
    paused: bool,
    slots: Slots,
    menu: Option<ViewerMenu>,
}

impl Viewer {
    /// Opens a link or a file, or says what is wrong with it.
    pub fn read(text: &str, ui: &mut Ui) -> Next {
        Self::show(Replay::read(text).and_then(|replay| Self::new(replay, false)), ui)
    }

    /// Opens the match that the player has just played.
    pub fn open(session: &dyn MatchSession, ui: &mut Ui) -> Next {
        let verdict = Verdict::of(session.final_outcome(), session.seat());
        Self::show(Self::new(session.replay(), true).map(|viewer| Self { verdict, ..viewer }), ui)
    }

    pub fn saved(saved: &SavedMatch, ui: &mut Ui) -> Next {
        let viewer = Replay::read(&saved.replay).and_then(|replay| Self::new(replay, true));
        Self::show(viewer.map(|viewer| Self { verdict: saved.verdict, ..viewer }), ui)
    }

    fn show(viewer: Result<Self, ReadError>, ui: &mut Ui) -> Next {
        let why = match viewer {
            Ok(viewer) => return Next::open(viewer),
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

    fn new(replay: Replay, is_own: bool) -> Result<Self, ReadError> {
        let (side, playback) = (replay.seat, Playback::new(replay)?);
        Ok(Self {
            verdict: Verdict::of(playback.end.outcome(), side),
            is_own,
            hash: playback.end.hash(),
            fields: Fields::new(&playback.game, side, side),
            playback,
            pace: Pace::default(),
            paused: false,
            slots: Slots(Button::Pause as usize),
            menu: None,
        })
    }

    fn jump(&mut self, round: u32) {
        self.playback.jump(round);
        self.fields =
            Fields::new(&self.playback.game, self.playback.replay.seat, self.fields.shown);
    }

    fn run(&mut self, ui: &mut Ui) {
        let (millis, mut events) = (self.pace.lap(ui.cx.now()), [Vec::new(), Vec::new()]);
        for _ in 0..self.pace.ticks(millis, 0) {
            self.playback.step(&mut events);
        }
        self.fields.absorb(&events, &self.playback.game, ui.cx);
        if self.playback.is_round_over() && !self.playback.has_ended() {
            self.jump(self.playback.game.round() + 1);
        }
    }

    fn is_running(&self) -> bool {
        !self.paused && self.menu.is_none() && !self.playback.has_ended()
    }

    fn buttons(&self) -> &'static [Button] {
        &BUTTONS[..BUTTONS.len() - usize::from(self.playback.replay.against == Against::Waves)]
    }

    fn new_menu(&self) -> ViewerMenu {
        ViewerMenu::new(&self.playback, Seat::ALL.map(|seat| self.name(seat)), self.fields.shown)
    }

    fn press(&mut self, button: Button) {
        let (round, rounds) = (self.playback.game.round(), self.playback.rounds());
        match button {
            Button::Menu => self.menu = Some(self.new_menu()),
            Button::Previous => self.jump((round + rounds - 2) % rounds + 1),
            Button::Next => self.jump(round % rounds + 1),
            Button::Pause if self.playback.has_ended() => self.jump(1),
            Button::Pause => self.paused ^= true,
            Button::Speed => self.pace.next_speed(),
            Button::Side => self.fields.swap(),
        }
    }

    /// Who sat in a seat. Somebody else's replay has no "you".
    fn name(&self, seat: Seat) -> Text {
        let replay = &self.playback.replay;
        match (replay.against, seat) {
            _ if self.is_own && seat == replay.seat => play::YOU,
            (Against::Person, _) if self.is_own => play::OPPONENT,
            (Against::Person, Seat::First) => w::HOST,
            (Against::Person, Seat::Second) => w::GUEST,
            (_, Seat::First) => w::PLAYER,
            (Against::Computer(_), Seat::Second) => w::COMPUTER,
            (Against::Waves, Seat::Second) => w::WAVES,
        }
    }

    fn ending(&self) -> Text {
        let keeper = self.playback.replay.seat;
        match self.verdict {
            Verdict::Won => fill!(w::WINNER, self.name(keeper)),
            Verdict::Lost => fill!(w::WINNER, self.name(keeper.other())),
            other => shelf::verdict(other).0,
        }
    }

    fn draw_timeline(&self, frame: &mut Frame) {
        let strip = TIMELINE.row(21, 5);
        let (rounds, (tick, length)) = (self.playback.rounds() as i32, self.playback.progress());
        let start_of = |round: i32| (round - 1) * strip.w / rounds;
        let round = self.playback.game.round() as i32;
        let span = start_of(round + 1) - start_of(round);
        frame.fill(strip.inset(-1, -1), INK);
        frame.fill(strip, SLATE);
        frame.fill(strip.column(0, start_of(round) + span * tick as i32 / length as i32), GOLD);
        if span > 2 {
            (2..=rounds).for_each(|round| frame.fill(strip.column(start_of(round), 1), INK));
        }
    }

    fn draw_buttons(&self, frame: &mut Frame) {
        let has_sides = self.buttons().len() == BUTTONS.len();
        let spare = if has_sides { 0 } else { 11 };
        let is_still = self.paused || self.playback.has_ended();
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
            let id = Button::Side as usize;
            self.fields.draw_miniature(
                frame,
                &self.playback.game,
                id as ItemId,
                self.slots.0 == id,
            );
        }
        if is_still {
            widgets::button(frame, TRY_ID, TRY, &review::TRY_FROM_HERE, false);
        }
        frame.soft_keys(&common::MENU, &common::BACK);
    }
}

impl Screen<Shared> for Viewer {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if let Some(menu) = &mut self.menu {
            match menu.handle(event, &self.playback, ui.cx) {
                None => return Next::Stay,
                Some(Pick::Close) => return Next::BACK,
                Some(Pick::Round(round)) => self.jump(round),
                Some(Pick::Try(seat, level)) => {
                    let Playback { replay, game, .. } = &self.playback;
                    (self.menu, self.paused) = (None, true);
                    return actions::try_from(replay, game.round(), seat, level, ui);
                }
                Some(Pick::Nothing) => {}
            }
            self.menu = None;
            return Next::Stay;
        }
        let button = match *event {
            Event::Tick if self.is_running() => {
                self.run(ui);
                None
            }
            Event::Tap(at, _) if TIMELINE.contains(at) => {
                let earlier = (at.x - TIMELINE.x) as u32 * self.playback.rounds();
                self.jump(earlier / TIMELINE.w as u32 + 1);
                None
            }
            Event::Activate(TRY_ID, _) => {
                self.menu = Some(self.new_menu().at_try());
                None
            }
            Event::Key(Key::Digit(0) | Key::Letter('v')) => {
                self.buttons().get(Button::Side as usize).copied()
            }
            Event::Key(Key::RightSoft) => return Next::BACK,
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

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let game = &self.playback.game;
        frame.screen("replay", &w::REPLAY);
        let side = self.fields.shown;
        let defender = fill!(w::DEFENDER, self.name(side));
        let round = fill!(play::ROUND, game.round(), self.playback.rounds());
        let state = fill!(w::STATE, format!("{:016x}", self.hash));
        self.fields.draw(frame, game);
        frame.announce(&names::and(round.clone(), defender.clone()));
        bars::draw(frame, game, side);
        bars::banner(frame, &defender);
        fields::draw_tally(frame, game, side, game.round());
        frame.label(fields::line(game, 0), &round, BODY.right());
        self.draw_timeline(frame);
        frame.describe(&state);
        if self.playback.has_ended() {
            let inside = widgets::window(frame, Rect::new(40, FIELD.centre().y - 20, 160, 40));
            frame.label(inside.row(0, 15), &w::THE_END, HEADING.centred());
            frame.label(inside.row(16, 11), &self.ending(), BODY.centred());
            frame.announce(&names::and(w::THE_END, self.ending()));
        }
        self.draw_buttons(frame);
        if let Some(menu) = &self.menu {
            menu.draw(frame, &self.playback, state);
        }
        if self.is_running() {
            frame.description.playing = true;
            self.pace.animate(frame);
        }
    }
}
