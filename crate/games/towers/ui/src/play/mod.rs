//! The screens of a match. Which one shows follows from the state of the [`Table`].

mod army;
pub mod bars;
pub mod battle;
mod card;
mod coach;
mod defence;
mod dialog;
mod inspector;
mod offence;
pub mod pace;
mod picker;
mod picture;
mod purchase;
mod result;
mod summary;
pub mod table;
mod timer;
mod waiting;
mod wave;

use crate::screen::Ui;
use army::ArmyList;
use bars::Slots;
use battle::Battle;
use defence::Defence;
use dialog::{Dialog, Outcome};
use kit::{Event, Frame};
use offence::Offence;
use table::Table;
use timer::PlanningTimer;
use towers::Phase;
use towers_art::sounds;

/// How long the end of a battle stays on screen, so that the last blow is seen.
const LINGER_MILLIS: u64 = 800;

/// Where the player wants to go from a part of the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wish {
    Menu,
    Emotes,
    Defence,
    Offence,
    Army,
    /// Back to the running battle.
    Resume,
    Ask(Request),
}

/// What only the owner of the table can do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Request {
    /// Leave for good, resigning if the match is not over.
    Leave,
    SaveForLater,
    Rematch,
    WatchReplay,
    Help,
    PlayMines,
    /// By its place in [`crate::names::EMOTES`].
    Emote(usize),
    Claim,
    PairByBluetooth,
    SwapCodes,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Moment {
    Planning,
    /// For the opponent's plan.
    Waiting,
    Battle,
    /// Our field is clear and theirs is not.
    Watching,
    Summary,
    Result,
}

impl Moment {
    fn of(table: &dyn Table) -> Self {
        match table.game().phase() {
            _ if table.outcome().is_some() => Self::Result,
            _ if table.in_summary() => Self::Summary,
            Phase::Battle if table.field().is_done() => Self::Watching,
            Phase::Battle => Self::Battle,
            _ if table.me().ready => Self::Waiting,
            _ => Self::Planning,
        }
    }
}

enum View {
    Defence,
    Offence,
    Army(ArmyList),
}

pub struct Play {
    moment: Moment,
    linger_until: Option<u64>,
    view: View,
    defence: Defence,
    offence: Offence,
    battle: Battle,
    /// The cursor of the screens that have only a row of slots.
    slots: Slots,
    dialog: Option<Dialog>,
    timer: PlanningTimer,
}

impl Play {
    pub fn new(table: &dyn Table, ui: &mut Ui) -> Self {
        let mut play = Self {
            moment: Moment::Planning,
            linger_until: None,
            view: View::Defence,
            defence: Defence::default(),
            offence: Offence::default(),
            battle: Battle::default(),
            slots: Slots::default(),
            dialog: None,
            timer: PlanningTimer::default(),
        };
        play.enter(Moment::of(table), table, ui);
        play
    }

    /// There is nothing for the player to do but wait.
    pub fn is_idle(&self) -> bool {
        matches!(self.moment, Moment::Waiting | Moment::Watching)
    }

    /// Gives back planning time that the player could not use.
    pub fn postpone(&mut self, millis: u64) {
        self.timer.postpone(millis);
    }

    /// The last frames of a battle are still on screen.
    pub fn is_lingering(&self) -> bool {
        self.linger_until.is_some()
    }

    pub fn handle(&mut self, event: &Event, table: &mut dyn Table, ui: &mut Ui) -> Option<Request> {
        let mut request = None;
        if *event == Event::Tick && table.game().phase() == Phase::Battle && !self.is_lingering() {
            self.battle.run(table, self.dialog.is_some(), ui);
        } else if matches!(event, Event::Activate(coach::SKIP, _)) {
            coach::dismiss(ui);
        } else if !self.is_lingering() {
            request = self.take_input(event, table, ui).and_then(|wish| self.grant(wish));
        }
        self.follow(table, ui);
        request
    }

    /// While nobody watches, the opponent's field runs as far as it can at once.
    pub fn carry_on(&mut self, table: &mut dyn Table, ui: &mut Ui) {
        if self.moment == Moment::Watching {
            let mut events = Vec::new();
            while table.tick(table.seat().other(), &mut events) {
                events.clear();
            }
        }
        self.follow(table, ui);
    }

    /// Moves on to the screen that the table's state calls for.
    pub fn follow(&mut self, table: &mut dyn Table, ui: &mut Ui) {
        self.timer.enforce(table, ui);
        let (moment, now) = (Moment::of(table), ui.cx.now());
        if moment == self.moment {
            return;
        }
        let fought = matches!(self.moment, Moment::Battle | Moment::Watching);
        if !fought || now >= *self.linger_until.get_or_insert(now + LINGER_MILLIS) {
            self.enter(moment, table, ui);
        }
    }

    fn enter(&mut self, moment: Moment, table: &dyn Table, ui: &mut Ui) {
        let before = std::mem::replace(&mut self.moment, moment);
        (self.linger_until, self.dialog, self.view) = (None, None, View::Defence);
        self.defence.reset();
        self.offence.close_window();
        if matches!(moment, Moment::Battle | Moment::Watching) && before != Moment::Battle {
            self.battle.begin(ui.cx.now());
            ui.cx.play(sounds::ROUND_START);
            ui.cx.vibrate(40);
        }
        match moment {
            Moment::Planning if before == Moment::Summary => coach::dismiss(ui),
            Moment::Planning | Moment::Battle => {}
            Moment::Waiting => self.slots = waiting::FIRST_SLOT,
            Moment::Watching => {
                self.slots = waiting::FIRST_SLOT;
                self.battle.watch(true);
            }
            Moment::Summary => {
                self.slots = summary::FIRST_SLOT;
                ui.cx.play(sounds::ROUND_END);
            }
            Moment::Result => {
                self.slots = result::FIRST_SLOT;
                result::celebrate(table, ui.cx);
            }
        }
    }

    fn take_input(&mut self, event: &Event, table: &mut dyn Table, ui: &mut Ui) -> Option<Wish> {
        let place = self.place();
        if let Some(dialog) = &mut self.dialog {
            let Outcome::Closed(wish) = dialog.handle(event, place, table, ui) else { return None };
            self.dialog = None;
            return wish;
        }
        match (self.moment, &mut self.view) {
            (Moment::Planning, View::Defence) => self.defence.handle(event, table, ui),
            (Moment::Planning, View::Offence) => self.offence.handle(event, table, ui),
            (Moment::Planning, View::Army(list)) => list.handle(event, table, ui),
            (Moment::Battle, _) => self.battle.handle(event, &mut self.defence, table, ui),
            (Moment::Waiting | Moment::Watching, _) => {
                waiting::handle(event, &mut self.slots, &mut self.battle.pace, table, ui.cx)
            }
            (Moment::Summary, _) => summary::handle(event, &mut self.slots, table, ui.cx),
            (Moment::Result, _) => result::handle(event, &mut self.slots, table, ui.cx),
        }
    }

    fn grant(&mut self, wish: Wish) -> Option<Request> {
        match wish {
            Wish::Menu => self.dialog = Some(Dialog::menu()),
            Wish::Emotes => self.dialog = Some(Dialog::emotes()),
            Wish::Defence => self.view = View::Defence,
            Wish::Offence => self.view = View::Offence,
            Wish::Army => self.view = View::Army(ArmyList::default()),
            Wish::Resume => {}
            Wish::Ask(request) => return Some(request),
        }
        None
    }

    /// While planning, the view that the menu was opened from.
    fn place(&self) -> Option<Wish> {
        let view = if matches!(self.view, View::Defence) { Wish::Defence } else { Wish::Offence };
        (self.moment == Moment::Planning).then_some(view)
    }

    pub fn remind(&self, frame: &mut Frame, table: &dyn Table) {
        frame.description.playing = true;
        frame.data("round", &table.round().into());
        frame.data("link", &table.connection().map_or("none", |kind| kind.name()).into());
        self.timer.remind(frame, table);
        if let Some(time) = self.linger_until {
            frame.wake_at(time);
        }
    }
}
