//! A duel with a stranger: fixed terms, [clocks](crate::clocks), made-up names and no pestering.

use serde::{Deserialize, Serialize};
use signal::queue::{Pass, Pool};
use towers::{MapKind, Seat, Settings};

use super::state::State;
use super::{Duel, Saving};
use crate::clocks::{Clocks, PAUSE_SECONDS, PLANNING_SECONDS, Task};
use crate::message::{Message, Terms};
use crate::wire::VERSION;
use crate::{Claim, DuelStage, Failure, Fault, Millis, Opponent, Persona, Rival};

/// Only phones that can play each other share a pool in the server's queue.
pub const POOL: Pool = (VERSION.protocol as Pool) << 16 | VERSION.rules as Pool;
/// How long two who have confirmed may take to begin.
const START_TIMEOUT: Millis = 15_000;

/// The random number that the server gives to both players. All that they see before the match
/// follows from it, so neither chooses anything that the other is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Draw(pub u64);

/// Whether two strangers will keep each other as rivals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Friendship {
    /// This player has asked.
    pub ours: bool,
    /// The other has.
    pub theirs: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Quick {
    pass: Pass,
    draw: Draw,
    pub clocks: Clocks,
    friendship: Friendship,
    pub is_muted: bool,
    /// The last round in which the player had done nothing when time ran out.
    idle_round: Option<u32>,
    #[serde(skip)]
    pub has_server: bool,
    #[serde(skip)]
    start_waited: Millis,
}

impl Draw {
    /// The default rules with the clocks, on a drawn map.
    pub fn settings(self) -> Settings {
        Settings {
            map: MapKind::ALL[(self.0 >> 32) as usize % MapKind::COUNT],
            planning_timer: PLANNING_SECONDS,
            pause_timer: PAUSE_SECONDS,
            ..Settings::default()
        }
    }

    /// How the player in that seat appears to the other.
    pub fn persona(self, seat: Seat) -> Persona {
        Persona::made_up(self.0.wrapping_add(seat as u64))
    }
}

impl Duel {
    /// A duel with the stranger that the queue found. Both have said yes already, so it begins as
    /// soon as they are connected, and fails as [`Failure::Expired`] if that takes too long.
    pub fn quick(pass: Pass, draw: Draw, entropy: [u8; 32]) -> Self {
        let mut duel = match pass.seat {
            signal::Seat::Host => Self::host(draw.settings(), entropy),
            signal::Seat::Guest => Self::guest(entropy),
        };
        duel.quick = Some(Quick {
            pass,
            draw,
            clocks: Clocks::default(),
            friendship: Friendship::default(),
            is_muted: false,
            idle_round: None,
            has_server: false,
            start_waited: 0,
        });
        duel.rival = duel.made_up_rival();
        duel
    }

    /// Whether this is a quick match, or a rematch of one.
    pub fn is_with_stranger(&self) -> bool {
        self.quick.is_some()
    }

    /// The only way to a stranger, who has no [`Self::rendezvous`].
    pub fn pass(&self) -> Option<Pass> {
        self.quick.as_ref().map(|quick| quick.pass)
    }

    /// In a quick match, how long this player has left for their plan or for pausing their battle.
    pub fn time_left(&self) -> Option<Millis> {
        let mut clocks = self.quick.as_ref()?.clocks.clone();
        clocks.set_tasks(self.tasks().0, None);
        Some(clocks.ours.left().max(0) as Millis)
    }

    /// In a quick match, when the opponent loses on time. `None` while no clock is due to run for
    /// them, since the match is waiting for this player.
    pub fn time_to_win(&self) -> Option<Claim> {
        let status = self.claim_status();
        (self.tasks().1.is_some() || !matches!(status, Claim::In(_))).then_some(status)
    }

    /// Call it when planning time is up, and send the plan if it says so. It does not for the second
    /// untouched plan in a row: that player has gone, and should lose on time rather than keep a
    /// stranger waiting round after round.
    pub fn sends_late_plan(&mut self) -> bool {
        let untouched = self.game().filter(|game| game.plan(self.seat()).is_empty());
        let (Some(round), Some(quick)) = (untouched.map(|game| game.round()), &mut self.quick)
        else {
            return true;
        };
        let is_first = quick.idle_round.is_none_or(|last| last.saturating_add(1) != round);
        if is_first {
            quick.idle_round = Some(round);
        }
        is_first
    }

    /// `None` unless the opponent began as a stranger.
    pub fn friendship(&self) -> Option<Friendship> {
        self.quick.as_ref().map(|quick| quick.friendship)
    }

    /// Asks to keep a stranger as a rival. [`Self::introduce`] says nothing until both have.
    pub fn befriend(&mut self) {
        if let (DuelStage::Over(_), Some(quick)) = (self.stage(), &mut self.quick)
            && !std::mem::replace(&mut quick.friendship.ours, true)
        {
            self.connection.send(Message::Befriend);
        }
    }

    /// Whether a stranger's emotes are dropped. They are not told.
    pub fn is_muted(&self) -> bool {
        self.quick.as_ref().is_some_and(|quick| quick.is_muted)
    }

    /// Changes [`Self::is_muted`].
    pub fn toggle_mute(&mut self) {
        if let Some(quick) = &mut self.quick {
            quick.is_muted = !quick.is_muted;
            self.connection.is_unsaved = true;
        }
    }

    pub(super) fn made_up_rival(&self) -> Option<Rival> {
        let persona = self.quick.as_ref()?.draw.persona(self.seat().other());
        Some(Rival { persona, key: None })
    }

    pub(super) fn is_anonymous(&self) -> bool {
        self.friendship().is_some_and(|it| !(it.ours && it.theirs))
    }

    /// Refuses what a stranger may not say, and takes what only a stranger says.
    pub(super) fn check_stranger(&mut self, message: &Message) -> Result<(), Fault> {
        let is_anonymous = self.is_anonymous();
        match (message, &mut self.quick) {
            (Message::Offer(terms), Some(quick))
                if *terms != Terms::from(quick.draw.settings()) =>
            {
                return Err(Fault::Illegal);
            }
            (Message::Introduce(_), _) if is_anonymous => return Err(Fault::OutOfTurn),
            (Message::Mailbox(_), Some(_)) | (Message::Befriend, None) => {
                return Err(Fault::OutOfTurn);
            }
            (Message::Befriend, Some(quick)) => quick.friendship.theirs = true,
            _ => {}
        }
        Ok(())
    }

    /// A stranger who has lost cannot take the result off the screen with a fault. Only a real
    /// difference in the last round could change it.
    pub(super) fn result_stands_despite(&mut self, failure: Failure) -> bool {
        let has_stopped = self.has_stopped();
        let stands = self.is_with_stranger()
            && matches!(self.stage(), DuelStage::Over(_))
            && (has_stopped || !failure.is_desync());
        if stands && self.opponent != Opponent::Left {
            (self.opponent, self.is_stop_answered) = (Opponent::Left, true);
            self.connection.is_unsaved = true;
        }
        stands
    }

    /// Ours and theirs.
    fn tasks(&self) -> (Option<Task>, Option<Task>) {
        match &self.state {
            State::InMatch { current, .. } if current.outcome().is_none() => {
                (current.our_task(), current.their_task())
            }
            _ => (None, None),
        }
    }

    /// `away` is time asleep or closed.
    pub(super) fn run_clocks(&mut self, awake: Millis, away: Millis) {
        let ((ours, theirs), is_silent) = (self.tasks(), self.is_silent());
        let has_stopped = self.has_stopped();
        let is_over = matches!(self.stage(), DuelStage::Over(_));
        let Some(quick) = &mut self.quick else { return };
        let (clocks, connection) = (&mut quick.clocks, &mut self.connection);
        clocks.set_tasks(ours, theirs);
        // Once we have claimed, nothing that happens later can make their claim a true one.
        if has_stopped || (is_over && clocks.is_retired()) {
            return;
        }
        let is_online = quick.has_server && !is_silent;
        if away > 0 || !is_online {
            clocks.run_away(away.saturating_add(if is_online { 0 } else { awake }));
            connection.liveness.note_absence();
        }
        if is_online {
            connection.is_unsaved |= clocks.run(awake);
            if connection.is_caught_up && !connection.liveness.was_missed() {
                clocks.note_caught_up();
            }
            if is_over {
                clocks.retire();
                connection.is_unsaved |= clocks.is_retired();
            }
        }
        quick.start_waited = quick.start_waited.saturating_add(awake);
    }

    /// `closed` is for how long the page was, if the duel comes from a save.
    pub(super) fn observe_clocks(&mut self, closed: Millis, has_server: bool) {
        if self.saving == Saving::Restored && closed > 0 {
            self.run_clocks(0, closed);
        }
        self.quick.iter_mut().for_each(|quick| quick.has_server = has_server);
    }

    /// Does what the clocks call for: keeps this phone's battle on time, and claims the win.
    pub(super) fn enforce_clocks(&mut self) {
        let Some(quick) = &self.quick else { return };
        let is_starting = matches!(self.state, State::AwaitingOffer | State::Offered { .. });
        if is_starting && quick.start_waited >= START_TIMEOUT {
            return self.fail(Failure::Expired);
        }
        let mut events = Vec::new();
        while self.time_left() == Some(0)
            && match self.tasks().0 {
                Some(Task::Battle { .. }) => self.tick(&mut events),
                Some(Task::Settle) => self.tick_opponent(&mut events),
                _ => false,
            }
        {
            events.clear();
        }
        self.run_clocks(0, 0);
        self.claim();
    }
}
