//! Watching a recorded match from either side.

use super::controls::{Button, Controls};
use super::menu::{Pick, ViewerMenu};
use super::playback::Playback;
use super::{actions, shelf};
use crate::names;
use crate::play::bars;
use crate::play::session::MatchSession;
use crate::screen::{Next, Shared, Ui};
use crate::store::{SavedMatch, Verdict};
use crate::words::{play, replays as w, review};
use codec::ReadError;
use kit::widgets::{self, BODY, HEADING};
use kit::{Context, Event, Frame, ItemId, Rect, Screen, Text, fill};
use towers::Seat;
use towers::replay::{Against, Replay};
use towers_art::FIELD;

/// Try From Here, which shows over the field while the replay stands still.
const TRY: Rect = Rect::new(2, FIELD.bottom() - 33, 80, 31);
const TRY_ID: ItemId = 10;

pub struct Viewer {
    controls: Controls,
    /// For the player who kept the replay.
    verdict: Verdict,
    /// That player is the one watching.
    is_own: bool,
    /// Of the final state as this device computes it, for comparing with another.
    hash: u64,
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
            controls: Controls::new(playback),
            menu: None,
        })
    }

    fn is_running(&self) -> bool {
        self.menu.is_none() && self.controls.is_running()
    }

    fn new_menu(&self) -> ViewerMenu {
        ViewerMenu::new(
            &self.controls.playback,
            Seat::ALL.map(|seat| self.name(seat)),
            self.controls.fields.shown,
        )
    }

    /// Who sat in a seat. Somebody else's replay has no "you".
    fn name(&self, seat: Seat) -> Text {
        let replay = &self.controls.playback.replay;
        match (replay.against, seat) {
            _ if self.is_own && seat == replay.seat => play::YOU,
            (Against::Person, _) if replay.names.is_some() => {
                replay.name(seat).unwrap_or("").into()
            }
            (Against::Person, _) if self.is_own => play::OPPONENT,
            (Against::Person, Seat::First) => w::HOST,
            (Against::Person, Seat::Second) => w::GUEST,
            (_, Seat::First) => w::PLAYER,
            (Against::Computer(_), Seat::Second) => w::COMPUTER,
            (Against::Waves, Seat::Second) => w::WAVES,
        }
    }

    fn ending(&self) -> Text {
        let keeper = self.controls.playback.replay.seat;
        match self.verdict {
            Verdict::Won => fill!(w::WINNER, self.name(keeper)),
            Verdict::Lost => fill!(w::WINNER, self.name(keeper.other())),
            other => shelf::verdict(other).0,
        }
    }
}

impl Screen<Shared> for Viewer {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if let Some(menu) = &mut self.menu {
            match menu.handle(event, &self.controls.playback, ui.cx) {
                None => return Next::Stay,
                Some(Pick::Close) => return Next::BACK,
                Some(Pick::Round(round)) => self.controls.jump(round),
                Some(Pick::Try(seat, level)) => {
                    let Playback { replay, game, .. } = &self.controls.playback;
                    (self.menu, self.controls.paused) = (None, true);
                    return actions::try_from(replay, game.round(), seat, level, ui);
                }
                Some(Pick::Nothing) => {}
            }
            self.menu = None;
            return Next::Stay;
        }
        match *event {
            Event::Tick if self.is_running() => self.controls.run(1, ui.cx),
            Event::Activate(TRY_ID, _) => self.menu = Some(self.new_menu().at_try()),
            _ => match self.controls.handle(event, ui.cx) {
                Some(Button::Back) => return Next::BACK,
                Some(Button::Menu) => self.menu = Some(self.new_menu()),
                _ => {}
            },
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let game = &self.controls.playback.game;
        frame.screen("replay", &w::REPLAY);
        let side = self.controls.fields.shown;
        let defender = fill!(w::DEFENDER, self.name(side));
        let round = fill!(play::ROUND, game.round(), self.controls.playback.rounds());
        let state = fill!(w::STATE, format!("{:016x}", self.hash));
        self.controls.fields.draw(frame, game);
        frame.announce(&names::and(round, defender.clone()));
        bars::draw(frame, game, side);
        bars::banner(frame, &defender);
        self.controls.draw(frame, self.controls.playback.rounds());
        frame.describe(&state);
        if self.controls.playback.has_ended() {
            let inside = widgets::window(frame, Rect::new(24, FIELD.centre().y - 20, 192, 40));
            frame.label(inside.row(0, 15), &w::THE_END, HEADING.centred());
            frame.label(inside.row(16, 11), &self.ending(), BODY.centred().foreign());
            frame.announce(&names::and(w::THE_END, self.ending()));
        }
        if !self.controls.is_running() {
            widgets::button(frame, TRY_ID, TRY, &review::TRY_FROM_HERE, false);
        }
        if let Some(menu) = &self.menu {
            menu.draw(frame, &self.controls.playback, state);
        }
        if self.is_running() {
            frame.description.playing = true;
            self.controls.pace.animate(frame);
        }
    }
}
