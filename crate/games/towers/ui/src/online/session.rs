//! A duel as the match screens see it.

use crate::play::session::{Apart, MatchSession, Opponent, Series};
use crate::play::stranger::{self, Stranger};
use crate::rivals::notifications::is_worth_offering;
use crate::screen::Ui;
use crate::watch::Audience;
use crate::words::{apart, keeping, play as w};
use crate::{names, rivals};
use kit::transport::TransportKind;
use kit::{Text, fill};
use towers::replay::Against;
use towers::{Command, Event, Match, Outcome, Refusal, Seat};
use towers_protocol::{Duel, DuelStage, Millis, Pace, Persona, Turn};

/// A change of transport looks like an absence for a moment, which is not worth showing.
const BLINK: Millis = 1500;

#[derive(Clone)]
pub struct RemoteSession {
    pub duel: Duel,
    pub connection: Option<TransportKind>,
    /// The last try to reach its mailbox failed.
    pub lacks_mail: bool,
    pub audience: Option<Audience>,
    series: Option<Series>,
    offers_notifications: bool,
}

impl RemoteSession {
    pub fn new(duel: Duel) -> Self {
        Self {
            duel,
            connection: None,
            lacks_mail: false,
            audience: None,
            series: None,
            offers_notifications: false,
        }
    }

    /// Looks up what the screens need from outside the duel. Call it after each poll.
    pub fn refresh(&mut self, ui: &mut Ui) {
        let duel = &self.duel;
        self.offers_notifications = duel.pace() == Pace::AnyTime && is_worth_offering(ui);
        self.series =
            matches!(duel.stage(), DuelStage::Over(_) | DuelStage::Failed(_)).then(|| {
                let maps = duel.rematch_maps();
                Series {
                    names: rivals::names(duel, ui.store, ui.cx),
                    score: ui.store.rivalry(duel, ui.cx).map(|rivalry| rivalry.score()),
                    next_map: duel.rematch_map().filter(|_| !maps.is_empty()),
                    maps,
                    has_asked_for_rematch: duel.wants_rematch(),
                }
            });
    }

    fn rematch_offer(&self) -> Text {
        match self.duel.rematch_map().filter(|&map| map != self.game().settings().map) {
            Some(map) => fill!(crate::words::rivals::REMATCH_ON, names::map(map)),
            None => w::REMATCH_OFFERED,
        }
    }

    /// An absence is expected. So it is at the pace Live, until the two have first been in touch.
    pub fn is_by_mail(&self) -> bool {
        self.duel.pace() == Pace::AnyTime || !self.duel.has_met()
    }

    fn apart(&self) -> Apart {
        let left = self.duel.due().map(|due| due.saturating_sub(self.duel.date()));
        match self.duel.turn() {
            Turn::Yours => Apart::YourMove(left),
            _ if self.duel.can_claim() => Apart::Late,
            _ if self.duel.is_all_posted() => Apart::Sent(left),
            _ if self.lacks_mail => Apart::Unsent,
            _ => Apart::Sending,
        }
    }
}

impl MatchSession for RemoteSession {
    fn game(&self) -> &Match {
        self.duel.game().expect("the match screens open only once there is a match")
    }

    fn seat(&self) -> Seat {
        self.duel.seat()
    }

    fn command(&mut self, command: Command) -> Result<(), Refusal> {
        self.duel.command(command)
    }

    fn tick(&mut self, seat: Seat, events: &mut Vec<Event>) -> bool {
        if seat == self.seat() { self.duel.tick(events) } else { self.duel.tick_opponent(events) }
    }

    fn can_tick(&self, seat: Seat) -> bool {
        self.game().is_running(seat) && (seat == self.seat() || self.duel.opponent_backlog() > 0)
    }

    fn outcome(&self) -> Option<Outcome> {
        if let DuelStage::Over(outcome) = self.duel.stage() { Some(outcome) } else { None }
    }

    fn in_summary(&self) -> bool {
        self.duel.in_summary()
    }

    fn next_round(&mut self) {
        self.duel.next_round();
    }

    fn against(&self) -> Against {
        Against::Person
    }

    fn opponent(&self) -> Option<Opponent> {
        Some(match self.duel.opponent() {
            towers_protocol::Opponent::Away(_) if self.is_by_mail() => {
                Opponent::Apart(self.apart())
            }
            towers_protocol::Opponent::Away(time) if time > BLINK => {
                Opponent::Away(self.duel.claim_status())
            }
            towers_protocol::Opponent::Ready | towers_protocol::Opponent::BattleDone => {
                Opponent::Ready
            }
            towers_protocol::Opponent::InBattle => Opponent::InBattle,
            _ => Opponent::Planning,
        })
    }

    fn connection(&self) -> Option<TransportKind> {
        self.connection
    }

    fn persona(&self) -> Option<Persona> {
        rivals::opponent(&self.duel)
    }

    fn series(&self) -> Option<&Series> {
        self.series.as_ref()
    }

    fn offers_notifications(&self) -> bool {
        self.offers_notifications
    }

    fn audience(&self) -> Option<Audience> {
        self.audience
    }

    fn toggle_spectators(&mut self, ui: &mut Ui) {
        Audience::toggle(&mut self.duel, ui);
    }

    fn stranger(&self) -> Option<Stranger> {
        Some(Stranger {
            friendship: self.duel.friendship()?,
            time_left: self.duel.time_left()?,
            claim: self.duel.time_to_win(),
            is_muted: self.duel.is_muted(),
            has_left: self.duel.opponent() == towers_protocol::Opponent::Left,
        })
    }

    fn sends_late_plan(&mut self) -> bool {
        self.duel.sends_late_plan()
    }

    fn remark(&self) -> Text {
        match self.duel.opponent() {
            towers_protocol::Opponent::Left => w::OPPONENT_LEFT,
            towers_protocol::Opponent::WantsRematch => self.rematch_offer(),
            towers_protocol::Opponent::Away(_) if self.duel.mailbox().is_some() => {
                let is_waiting = self.duel.wants_rematch() || self.duel.owes_result();
                match (is_waiting, self.duel.is_all_posted()) {
                    (true, false) if self.lacks_mail => apart::RESULT_UNSENT,
                    (true, false) => apart::RESULT_SENDING,
                    _ if self.duel.is_rematch_offered() => self.rematch_offer(),
                    _ if self.duel.wants_rematch() => w::REMATCH_ASKED,
                    _ => Text::EMPTY,
                }
            }
            towers_protocol::Opponent::Away(time) if time > BLINK => {
                if self.duel.owes_result() {
                    keeping::NOT_TOLD
                } else {
                    keeping::OUT_OF_REACH
                }
            }
            _ if self.duel.wants_rematch() => w::REMATCH_ASKED,
            _ => self.duel.friendship().and_then(stranger::friendship).unwrap_or_default(),
        }
    }
}
