//! A match on one phone: against waves, against the computer, or for a [`Challenge`].

mod session;

use crate::challenge::{self, Challenge, Kind};
use crate::menus::help::Help;
use crate::play::session::MatchSession;
use crate::play::{Play, Request};
use crate::replays::{self, Viewer};
use crate::saving::SavedData;
use crate::screen::{Next, Shared, Ui};
use crate::store::{Open, SavedChallenge, SavedMatch};
use kit::{Context, Event, Frame, Screen};
use session::{LocalSession, PLAYER};
use towers::replay::Against;
use towers::{Concession, Match, Mode, Phase, Setup};

/// How often a running battle is saved.
const SAVE_MILLIS: u64 = 500;

pub struct Local {
    session: LocalSession,
    play: Play,
    saved_at: u64,
    filing: Filing,
    /// Where a challenge that has ended leads.
    ending: Option<Next>,
    last_event_at: u64,
    is_hidden: bool,
}

/// How a match is kept among the others: see the same fields of [`SavedMatch`].
#[derive(Clone, Copy)]
struct Filing {
    id: u64,
    /// A challenge is saved as practice too.
    is_practice: bool,
    is_pinned: bool,
}

impl Filing {
    fn new(id: u64, is_practice: bool) -> Self {
        Self { id, is_practice, is_pinned: false }
    }
}

fn random(ui: &mut Ui) -> u64 {
    u64::from_le_bytes(ui.cx.random())
}

impl Local {
    pub fn start(mode: Mode, against: Against, ui: &mut Ui) -> Next {
        Self::begin_with(crate::maps::choice::setup(mode, ui), against, ui)
    }

    /// Starts the match that Continue opens. The setup must be valid.
    pub fn begin_with(setup: Setup, against: Against, ui: &mut Ui) -> Next {
        Match::new(setup).map_or(Next::Stay, |game| Self::begin(game, against, None, ui))
    }

    /// Plays on from a position in a replay. It sets no best result.
    pub fn practise(game: Match, against: Against, ui: &mut Ui) -> Next {
        Self::begin(game, against, Some(random(ui)), ui)
    }

    fn begin(game: Match, against: Against, practice: Option<u64>, ui: &mut Ui) -> Next {
        ui.store.shelve_local(ui.cx);
        let id = practice.unwrap_or(game.setup().seed);
        Self::open(LocalSession::new(game, against, None), Filing::new(id, practice.is_some()), ui)
    }

    pub fn resume(ui: &mut Ui) -> Next {
        let Some((saved, game)) = ui.store.local(ui.cx) else { return Next::Stay };
        Self::reopen(&saved, game, None, ui)
    }

    /// Leaves the match under Continue alone. The setup must be valid.
    pub fn challenge(
        setup: Setup,
        against: Against,
        challenge: Box<dyn Challenge>,
        ui: &mut Ui,
    ) -> Next {
        let Ok(game) = Match::new(setup) else { return Next::Stay };
        ui.store.shelve_challenge(challenge.kind(), ui.cx);
        let session = LocalSession::new(game, against, Some(challenge));
        Self::open(session, Filing::new(random(ui), true), ui)
    }

    pub fn resume_challenge(kind: Kind, ui: &mut Ui) -> Next {
        let Some(SavedChallenge { note, saved }) = ui.store.challenge(kind, ui.cx) else {
            return Next::Stay;
        };
        match (saved.play(), challenge::revive(kind, &note)) {
            (Some(game), Some(challenge)) => Self::reopen(&saved, game, Some(challenge), ui),
            _ => {
                ui.refuse(crate::words::menus::STORAGE_DAMAGED);
                Next::Stay
            }
        }
    }

    fn reopen(
        saved: &SavedMatch,
        game: Match,
        challenge: Option<Box<dyn Challenge>>,
        ui: &mut Ui,
    ) -> Next {
        let mut session = LocalSession::new(game, saved.against, challenge);
        session.in_summary = saved.in_summary;
        let &SavedMatch { id, is_practice, is_pinned, .. } = saved;
        Self::open(session, Filing { id, is_practice, is_pinned }, ui)
    }

    fn open(session: LocalSession, filing: Filing, ui: &mut Ui) -> Next {
        let place = session.challenge.as_ref().map_or(Open::Local, |it| Open::Challenge(it.kind()));
        let mut local = Self {
            play: Play::new(&session, ui),
            session,
            saved_at: 0,
            filing,
            ending: None,
            last_event_at: ui.cx.now(),
            is_hidden: false,
        };
        local.save(ui);
        set_open(place, ui);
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
        Filing { id: saved.id, is_practice: saved.is_practice, is_pinned: saved.is_pinned } =
            self.filing;
        (self.saved_at, self.session.is_unsaved) = (ui.cx.now(), false);
        if saved.is_finished() {
            ui.store.keep_replay(&saved, ui.cx);
            // The replay has the pin now, and the player may take it out there.
            (saved.is_pinned, self.filing.is_pinned) = (false, false);
        }
        let game = &self.session.game;
        saved.checkpoint = game.checkpoint();
        match &mut self.session.challenge {
            None => {
                ui.store.save_local(&saved, ui.cx);
                self.session.is_new_best |=
                    saved.is_finished() && ui.store.offer_best(&saved, game, ui.cx);
            }
            Some(challenge) if !saved.is_finished() => {
                let note = challenge.note();
                ui.store.save_challenge(challenge.kind(), &SavedChallenge { note, saved }, ui.cx);
                challenge.saved(game, ui);
            }
            Some(challenge) if self.ending.is_none() => {
                ui.store.forget_challenge(challenge.kind(), ui.cx);
                set_open(Open::Menus, ui);
                self.ending = Some(challenge.finish(game, ui));
            }
            Some(_) => {}
        }
    }

    fn resign(&mut self, ui: &mut Ui) {
        self.session.game.concede(PLAYER, Concession::Resigned);
        self.save(ui);
    }

    fn again(&self, ui: &mut Ui) -> Next {
        let LocalSession { game, against, challenge, .. } = &self.session;
        match (challenge, game.setup()) {
            (Some(challenge), _) => challenge.again(ui),
            (_, Setup { map: None, scenario: None, mode, .. }) => Self::begin_with(
                Setup::new(ui.store.profile.settings, *mode, random(ui)),
                *against,
                ui,
            ),
            // A scenario from a replay is no ordinary match to win.
            (_, setup @ Setup { scenario: Some(_), .. }) => {
                Match::new(setup.clone()).map_or(Next::Stay, |it| Self::practise(it, *against, ui))
            }
            (_, setup) => {
                Self::begin_with(Setup { seed: random(ui), ..setup.clone() }, *against, ui)
            }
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
            Request::Rematch => return self.again(ui),
            Request::Restart => {
                self.resign(ui);
                return self.again(ui);
            }
            Request::Endless => {
                // The win stays among the replays, and what follows is saved beside it.
                let mut game = self.session.game.clone();
                game.go_on();
                let session = LocalSession::new(game, self.session.against, None);
                return Self::open(session, Filing::new(random(ui), self.filing.is_practice), ui);
            }
            Request::Share => return crate::daily::ShareMatch::open(&self.session),
            Request::WatchReplay => return Viewer::open(&self.session, ui),
            Request::Help => return Next::open(Help::during(&self.session.game)),
            Request::MakeRoom => return SavedData::over_match(),
            Request::SaveForLater => self.save(ui),
            Request::TryRound(round) => return replays::try_again(&self.session, round, ui),
            Request::Resign => {
                self.resign(ui);
                self.play.follow(&mut self.session, ui);
                return Next::Stay;
            }
            Request::Leave if self.session.challenge.is_some() => {}
            Request::Leave => {
                self.save(ui);
                ui.store.forget_local(ui.cx);
            }
            _ => return Next::Stay,
        }
        set_open(Open::Menus, ui);
        self.session.challenge.as_ref().map_or(Next::HOME, |challenge| challenge.leave(ui))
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
        match (request.map_or(Next::Stay, |request| self.apply(request, ui)), &mut self.ending) {
            (Next::Stay, Some(ending)) if self.play.shows_result() => {
                std::mem::replace(ending, Next::Stay)
            }
            (next, _) => next,
        }
    }

    fn draw(&self, Shared { store, .. }: &Shared, frame: &mut Frame) {
        self.play.draw(frame, &self.session, store);
        self.play.remind(frame, &self.session);
        if self.session.is_thinking() {
            frame.animate();
        }
    }
}
