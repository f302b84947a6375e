//! The screens of a match. Which one shows follows from the state of the [`MatchSession`].

mod advice;
mod army;
pub mod bars;
mod battle;
mod cards;
mod charts;
mod coach;
mod defence;
mod dialog;
mod facts;
pub mod fields;
mod inspector;
mod offence;
pub mod pace;
mod picker;
mod picture;
mod purchase;
mod rematch;
mod report;
mod rerun;
mod result;
mod scout;
pub mod session;
mod slots;
pub mod stranger;
mod summary;
mod timer;
mod waiting;
mod wave;

use crate::names;
use crate::screen::Ui;
use crate::words::play as w;
use army::ArmyList;
use bars::Slots;
use battle::Battle;
use cards::{Answer, Offer};
use defence::Defence;
use dialog::{Dialog, Outcome};
use kit::{Event, Frame, Key, Source, fill};
use offence::Offence;
use result::ResultView;
use session::{Apart, MatchSession};
use summary::Summary;
use timer::PlanningTimer;
use towers::{Command, Ending, Phase};
use towers_art::sounds;

/// How long the end of a battle stays on screen, so that the last blow is seen.
const LINGER_MILLIS: u64 = 800;

/// Where the player wants to go from a part of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intent {
    Menu,
    Emotes,
    Defence,
    Offence,
    Army,
    /// The round's offer if a card may still be taken, and else the cards that are held.
    Cards,
    Undo,
    RepeatArmy,
    /// Back to the running battle.
    Resume,
    Ask(Request),
}

/// What only the owner of the session can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Leave for good, resigning if the match is not over.
    Leave,
    /// Give up, and stay to see the result.
    Resign,
    /// Play on against the computer from the start of this round.
    TryRound(u32),
    SaveForLater,
    MakeRoom,
    Rematch,
    /// A duel's rematch on another map.
    RematchOn(towers::MapKind),
    Notifications,
    /// Give a challenge up, and begin it anew.
    Restart,
    /// Play on after the last wave.
    Endless,
    WatchReplay,
    /// The replay, or the defence as a fortress to break.
    Share,
    Help,
    PlayMines,
    /// By its place in [`crate::names::EMOTES`].
    Emote(usize),
    Claim,
    /// A stranger's emotes, or lets them through again.
    Mute,
    AddRival,
    PairByBluetooth,
    SwapCodes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum PlayPhase {
    Planning,
    /// For the opponent's plan, or for a battle that they have yet to play.
    Waiting,
    Battle,
    /// Our field is clear and theirs is not.
    Watching,
    Summary,
    Result,
}

impl PlayPhase {
    fn of(session: &dyn MatchSession) -> Self {
        let is_theirs_unplayed =
            session.apart().is_some_and(|it| !matches!(it, Apart::YourMove(_)))
                && !session.can_tick(session.seat().other());
        match session.game().phase() {
            _ if session.outcome().is_some() => Self::Result,
            _ if session.in_summary() => Self::Summary,
            Phase::Battle if is_theirs_unplayed => Self::Waiting,
            Phase::Battle if session.field().is_done() => Self::Watching,
            Phase::Battle => Self::Battle,
            _ if session.me().ready => Self::Waiting,
            _ => Self::Planning,
        }
    }
}

enum View {
    Defence,
    Offence,
    Army(ArmyList),
}

fn is_conceded(session: &dyn MatchSession) -> bool {
    session.outcome().is_some_and(|outcome| matches!(outcome.ending, Ending::Conceded(_)))
}

pub struct Play {
    phase: PlayPhase,
    linger_until: Option<u64>,
    view: View,
    defence: Defence,
    offence: Offence,
    offer: Option<Offer>,
    battle: Battle,
    summary: Summary,
    result: ResultView,
    /// The cursor while waiting for the opponent's plan.
    slots: Slots,
    dialog: Option<Dialog>,
    timer: PlanningTimer,
}

impl Play {
    pub fn new(session: &dyn MatchSession, ui: &mut Ui) -> Self {
        let mut play = Self {
            phase: PlayPhase::Planning,
            linger_until: None,
            view: View::Defence,
            defence: Defence::default(),
            offence: Offence::default(),
            offer: None,
            battle: Battle::new(session),
            summary: Summary::default(),
            result: ResultView::default(),
            slots: Slots::default(),
            dialog: None,
            timer: PlanningTimer::default(),
        };
        play.enter(PlayPhase::of(session), session, ui);
        play
    }

    /// There is nothing for the player to do but wait.
    pub fn is_idle(&self) -> bool {
        matches!(self.phase, PlayPhase::Waiting | PlayPhase::Watching)
    }

    /// Gives back planning time that the player could not use.
    pub fn postpone(&mut self, millis: u64) {
        self.timer.postpone(millis);
    }

    pub fn shows_result(&self) -> bool {
        self.phase == PlayPhase::Result
    }

    /// The last frames of a battle are on screen. Its buttons are gone by then, so that a late tap
    /// on Skip cannot land on what comes in its place.
    fn is_closing(&self, session: &dyn MatchSession) -> bool {
        self.linger_until.is_some() && PlayPhase::of(session) != PlayPhase::Watching
    }

    pub fn handle(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Request> {
        let mut request = None;
        if *event == Event::Tick && session.game().phase() == Phase::Battle {
            self.battle.run(session, self.dialog.is_some(), ui);
            timer::save_pause(self.battle.paused_millis, session, ui);
        } else if matches!(event, Event::Activate(coach::SKIP, _)) {
            coach::dismiss(ui);
        } else if !self.is_closing(session) {
            // Emote and Mines take the places of Build and Quake as the player's own field clears.
            let may_be_late = self.linger_until.is_some() && event.source() != Some(Source::Mirror);
            let is_new = |intent: &Intent| {
                matches!(intent, Intent::Emotes | Intent::Ask(Request::PlayMines))
            };
            request = self
                .take_input(event, session, ui)
                .filter(|intent| !(may_be_late && is_new(intent)))
                .and_then(|intent| self.apply(intent, session, ui));
        }
        self.follow(session, ui);
        request
    }

    /// While nobody watches, the opponent's field runs as far as it can at once.
    pub fn carry_on(&mut self, session: &mut dyn MatchSession, ui: &mut Ui) {
        if self.phase == PlayPhase::Watching {
            let mut events = Vec::new();
            while session.tick(session.seat().other(), &mut events) {
                events.clear();
            }
        }
        self.follow(session, ui);
    }

    /// Moves on to the screen that the session's state calls for.
    pub fn follow(&mut self, session: &mut dyn MatchSession, ui: &mut Ui) {
        self.timer.enforce(session, ui);
        let (phase, now) = (PlayPhase::of(session), ui.cx.now());
        if phase == self.phase {
            self.linger_until = None;
            return;
        }
        let fought =
            matches!(self.phase, PlayPhase::Battle | PlayPhase::Watching) && !is_conceded(session);
        if !fought || now >= *self.linger_until.get_or_insert(now + LINGER_MILLIS) {
            if phase == PlayPhase::Result {
                // Such as that a late plan was sent, when it turns out to have come too late.
                ui.cx.retract(None);
            }
            self.enter(phase, session, ui);
        }
    }

    fn enter(&mut self, phase: PlayPhase, session: &dyn MatchSession, ui: &mut Ui) {
        let before = std::mem::replace(&mut self.phase, phase);
        let view = if session.is_siege() { View::Offence } else { View::Defence };
        (self.linger_until, self.view) = (None, view);
        self.dialog.take_if(|_| (before, phase) != (PlayPhase::Battle, PlayPhase::Watching));
        self.defence.reset(session);
        self.offence = Offence::default();
        self.offer = cards::on_offer(session)
            .filter(|_| phase == PlayPhase::Planning)
            .map(|_| Offer::default());
        if phase != PlayPhase::Planning
            && !session.is_solo()
            && coach::suits(session)
            && session.round() >= coach::LAST_ROUND
        {
            coach::dismiss(ui);
        }
        if matches!(phase, PlayPhase::Battle | PlayPhase::Watching) && before != PlayPhase::Battle {
            self.battle.begin(session, ui.cx.now());
            self.battle.paused_millis = timer::saved_pause(session, ui);
            ui.cx.play(sounds::ROUND_START);
            ui.cx.vibrate(40);
        }
        match phase {
            PlayPhase::Planning | PlayPhase::Battle => {}
            PlayPhase::Waiting => self.slots = waiting::FIRST_SLOT,
            PlayPhase::Watching => self.battle.watch(session),
            PlayPhase::Summary => {
                self.summary = Summary::default();
                ui.cx.play(sounds::ROUND_END);
            }
            PlayPhase::Result => self.result = ResultView::open(session, ui.cx),
        }
    }

    fn take_input(
        &mut self,
        event: &Event,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Intent> {
        let place = self.place();
        if let Some(dialog) = &mut self.dialog {
            let Outcome::Closed(intent) = dialog.handle(event, place, session, ui) else {
                return None;
            };
            self.dialog = None;
            return intent;
        }
        if let Some(offer) = &mut self.offer {
            let answer = offer.handle(event, session, ui);
            self.offer.take_if(|_| answer != Answer::Undecided);
            if let View::Army(list) = &mut self.view {
                list.follow(session);
            }
            (answer == Answer::PassedOver).then_some(())?;
        }
        if matches!(event, Event::Gesture(gesture) if gesture.kind == kit::GestureKind::Press) {
            let is_coached = coach::is_due(&ui.store.profile, session);
            self.defence.marked = is_coached.then(|| coach::marked_cell(self, session)).flatten();
        }
        match (self.phase, &mut self.view) {
            (PlayPhase::Planning, _) if *event == Event::Key(Key::Undo) => Some(Intent::Undo),
            (PlayPhase::Planning, _) if matches!(event, Event::Activate(cards::OPEN, _)) => {
                Some(Intent::Cards)
            }
            (PlayPhase::Planning, View::Defence) => self.defence.handle(event, session, ui),
            (PlayPhase::Planning, View::Offence) => self.offence.handle(event, session, ui),
            (PlayPhase::Planning, View::Army(list)) => list.handle(event, session, ui),
            (PlayPhase::Battle | PlayPhase::Watching, _) => {
                self.battle.handle(event, &mut self.defence, session, ui)
            }
            (PlayPhase::Waiting, _) => waiting::handle(event, &mut self.slots, session, ui.cx),
            (PlayPhase::Summary, _) => self.summary.handle(event, session, ui.cx),
            (PlayPhase::Result, _) => self.result.handle(event, session, ui.cx),
        }
    }

    fn apply(
        &mut self,
        intent: Intent,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Option<Request> {
        match intent {
            Intent::Menu => self.dialog = Some(Dialog::menu(session)),
            Intent::Emotes => self.dialog = Some(Dialog::emotes()),
            Intent::Defence if session.is_siege() => {}
            Intent::Defence => self.view = View::Defence,
            Intent::Offence => self.view = View::Offence,
            Intent::Army => self.view = View::Army(ArmyList::default()),
            Intent::Cards if cards::on_offer(session).is_some() => {
                self.offer = Some(Offer::default())
            }
            Intent::Cards => self.dialog = Some(Dialog::cards()),
            Intent::Undo => self.undo(session, ui),
            Intent::RepeatArmy => {
                if session.order(Command::RepeatArmy, ui) {
                    ui.tell(w::REPEATED);
                    self.view = View::Offence;
                }
            }
            Intent::Resume => {}
            Intent::Ask(request) => return Some(request),
        }
        None
    }

    /// Names the step, which may have been taken in the other view.
    fn undo(&mut self, session: &mut dyn MatchSession, ui: &mut Ui) {
        let last = session.game().plan(session.seat()).last().copied();
        if let (true, Some(step)) = (session.order(Command::Undo, ui), last) {
            ui.tell(fill!(w::UNDONE, names::step(step)));
            self.defence.close_window();
            if let View::Army(list) = &mut self.view {
                list.follow(session);
            }
        }
    }

    /// While planning, the view that the menu was opened from.
    fn place(&self) -> Option<Intent> {
        let view =
            if matches!(self.view, View::Defence) { Intent::Defence } else { Intent::Offence };
        (self.phase == PlayPhase::Planning).then_some(view)
    }

    pub fn remind(&self, frame: &mut Frame, session: &dyn MatchSession) {
        frame.description.playing = true;
        frame.data("round", &session.round().into());
        frame.data("link", &session.connection().map_or("none", |kind| kind.name()).into());
        self.timer.remind(frame, session);
        if let Some(time) = self.linger_until {
            frame.wake_at(time);
        }
    }
}
