//! A match on one phone: against waves, or against the computer.

use crate::menus::help::Help;
use crate::play::session::{MatchSession, Opponent};
use crate::play::{Play, Request};
use crate::replays::{self, Viewer};
use crate::saving::SavedData;
use crate::screen::{Next, Shared, Ui};
use crate::store::{Open, SavedMatch};
use crate::words::play as w;
use kit::{Context, Event, Frame, Screen, Text};
use towers::replay::Against;
use towers::{Command, Computer, Concession, Match, Mode, Outcome, Phase, Refusal, Seat, Setup};

const PLAYER: Seat = Seat::First;
const COMPUTER: Seat = Seat::Second;
/// Simulated ticks that the computer may spend in one frame.
const THOUGHT_PER_FRAME: u32 = 1000;
/// How often a running battle is saved.
const SAVE_MILLIS: u64 = 500;

struct LocalSession {
    game: Match,
    against: Against,
    computer: Option<Computer>,
    in_summary: bool,
    is_new_best: bool,
    /// A command has been given, or a round has ended, since the last save.
    is_unsaved: bool,
}

impl LocalSession {
    fn settle(&mut self) {
        if self.game.settle().is_some() {
            (self.in_summary, self.is_unsaved) = (true, true);
        }
    }

    fn is_thinking(&self) -> bool {
        let is_due = self.game.phase() == Phase::Planning && !self.game.player(COMPUTER).ready;
        is_due && !self.in_summary
    }

    fn think(&mut self) {
        let plan = self
            .computer
            .as_mut()
            .and_then(|mind| mind.think(&self.game, COMPUTER, THOUGHT_PER_FRAME));
        for command in plan.unwrap_or_default() {
            // Like a player's, a refused command changes nothing.
            self.is_unsaved |= self.game.apply(COMPUTER, command).is_ok();
        }
        self.settle();
    }
}

impl MatchSession for LocalSession {
    fn game(&self) -> &Match {
        &self.game
    }

    fn seat(&self) -> Seat {
        PLAYER
    }

    fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.game.apply(PLAYER, command)?;
        self.is_unsaved = true;
        self.settle();
        Ok(())
    }

    fn tick(&mut self, seat: Seat, events: &mut Vec<towers::Event>) -> bool {
        if !self.can_tick(seat) {
            return false;
        }
        let computer = self.computer.as_ref().filter(|_| seat == COMPUTER);
        if let Some(command) = computer.and_then(|computer| computer.react(&self.game, seat)) {
            self.is_unsaved |= self.game.apply(seat, command).is_ok();
        }
        self.game.tick(seat, events);
        self.settle();
        true
    }

    fn can_tick(&self, seat: Seat) -> bool {
        self.game.is_running(seat)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.game.outcome()
    }

    fn in_summary(&self) -> bool {
        self.in_summary
    }

    fn next_round(&mut self) {
        (self.in_summary, self.is_unsaved) = (false, true);
    }

    fn against(&self) -> Against {
        self.against
    }

    fn opponent(&self) -> Option<Opponent> {
        self.computer.as_ref().map(|_| match self.game.player(COMPUTER).ready {
            _ if self.can_tick(COMPUTER) => Opponent::InBattle,
            true => Opponent::Ready,
            false => Opponent::Planning,
        })
    }

    fn remark(&self) -> Text {
        if self.is_new_best { w::NEW_BEST } else { Text::EMPTY }
    }
}

pub struct Local {
    session: LocalSession,
    play: Play,
    saved_at: u64,
    /// Its id among the saved matches, if it is practice.
    practice: Option<u64>,
    last_event_at: u64,
    is_hidden: bool,
}

impl Local {
    pub fn start(mode: Mode, against: Against, ui: &mut Ui) -> Next {
        let setup = Setup::new(ui.store.profile.settings, mode, u64::from_le_bytes(ui.cx.random()));
        // The store lets through only settings that are in range.
        Match::new(setup).map_or(Next::Stay, |game| Self::begin(game, against, None, ui))
    }

    /// Plays on from a position in a replay. It sets no best result.
    pub fn practise(game: Match, against: Against, ui: &mut Ui) -> Next {
        Self::begin(game, against, Some(u64::from_le_bytes(ui.cx.random())), ui)
    }

    fn begin(game: Match, against: Against, practice: Option<u64>, ui: &mut Ui) -> Next {
        ui.store.shelve_local(ui.cx);
        Self::open(game, against, false, practice, ui)
    }

    pub fn resume(ui: &mut Ui) -> Next {
        let Some((saved, game)) = ui.store.local(ui.cx) else { return Next::Stay };
        Self::open(game, saved.against, saved.in_summary, saved.is_practice.then_some(saved.id), ui)
    }

    fn open(
        game: Match,
        against: Against,
        in_summary: bool,
        practice: Option<u64>,
        ui: &mut Ui,
    ) -> Next {
        let computer = match against {
            Against::Computer(strength) => Some(Computer::new(strength, game.setup().seed)),
            _ => None,
        };
        let session = LocalSession {
            game,
            against,
            computer,
            in_summary,
            is_new_best: false,
            is_unsaved: true,
        };
        let mut local = Self {
            play: Play::new(&session, ui),
            session,
            saved_at: 0,
            practice,
            last_event_at: ui.cx.now(),
            is_hidden: false,
        };
        local.save(ui);
        set_open(Open::Local, ui);
        Next::start(local)
    }

    fn save(&mut self, ui: &mut Ui) {
        let session: &dyn MatchSession = &self.session;
        let mut saved = SavedMatch::new(
            &session.replay(),
            session.outcome(),
            session.in_summary(),
            ui.cx.date(),
        );
        if let Some(id) = self.practice {
            (saved.id, saved.is_practice) = (id, true);
        }
        ui.store.save_local(&saved, ui.cx);
        (self.saved_at, self.session.is_unsaved) = (ui.cx.now(), false);
        if saved.is_finished() {
            ui.store.keep_replay(&saved, ui.cx);
            self.session.is_new_best |= ui.store.offer_best(&saved, &self.session.game, ui.cx);
        }
    }

    /// Nobody is waiting, so no planning time passes while the page is hidden or another screen,
    /// such as Help, covers the match.
    fn hold_while_away(&mut self, event: &Event, ui: &mut Ui) {
        let gap = ui.cx.now() - std::mem::replace(&mut self.last_event_at, ui.cx.now());
        if self.is_hidden || *event == Event::Shown {
            self.play.postpone(gap);
        }
        if *event == Event::Hidden {
            self.is_hidden = true;
            if self.session.game.phase() == Phase::Battle {
                self.save(ui);
            }
        } else if *event == Event::Shown || event.source().is_some() {
            self.is_hidden = false;
        }
    }

    fn apply(&mut self, request: Request, ui: &mut Ui) -> Next {
        match request {
            Request::Rematch => {
                return Self::start(self.session.game.setup().mode, self.session.against, ui);
            }
            Request::WatchReplay => return Viewer::open(&self.session, ui),
            Request::Help => return Next::open(Help::during(&self.session.game)),
            Request::MakeRoom => return SavedData::over_match(),
            Request::SaveForLater => self.save(ui),
            Request::TryRound(round) => return replays::try_again(&self.session, round, ui),
            Request::Resign => {
                self.session.game.concede(PLAYER, Concession::Resigned);
                self.save(ui);
                self.play.follow(&mut self.session, ui);
                return Next::Stay;
            }
            Request::Leave => {
                self.save(ui);
                ui.store.forget_local(ui.cx);
            }
            _ => return Next::Stay,
        }
        set_open(Open::Menus, ui);
        Next::HOME
    }
}

/// A replay's link can lead to practice while a duel waits. A reload still returns to the duel.
fn set_open(open: Open, ui: &mut Ui) {
    if !ui.duels.is_busy() {
        ui.store.set_open(open, ui.cx);
    }
}

impl Screen<Shared> for Local {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        self.hold_while_away(event, ui);
        if self.is_hidden {
            return Next::Stay;
        }
        if *event == Event::Tick && self.session.is_thinking() {
            self.session.think();
            self.play.follow(&mut self.session, ui);
        }
        let request = self.play.handle(event, &mut self.session, ui);
        let is_due = ui.cx.now() >= self.saved_at + SAVE_MILLIS;
        if self.session.is_unsaved || is_due && self.session.game.phase() == Phase::Battle {
            self.save(ui);
        }
        request.map_or(Next::Stay, |request| self.apply(request, ui))
    }

    fn draw(&self, Shared { store, .. }: &Shared, frame: &mut Frame) {
        self.play.draw(frame, &self.session, store);
        self.play.remind(frame, &self.session);
        if self.session.is_thinking() {
            frame.animate();
        }
    }
}
