//! What the match screens need of a match, whoever sits on the other side.

use crate::challenge::Challenge;
use crate::names;
use crate::screen::Ui;
use crate::watch::Audience;
use kit::Text;
use kit::transport::TransportKind;
use towers::replay::{Against, Nickname, Replay};
use towers::{Command, Event, Field, Goal, MapKind, Match, Mode, Outcome, Player, Refusal, Seat};
use towers_art::sounds;
use towers_protocol::{Claim, Millis, Persona};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Opponent {
    Planning,
    Ready,
    InBattle,
    /// Out of reach.
    Away(Claim),
    /// Not here, in a duel that goes on by mail.
    Apart(Apart),
}

/// How a duel stands while it goes on by mail. A time is what is left for the move, if any runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Apart {
    YourMove(Option<Millis>),
    Sending,
    /// The server has not taken the move, and is tried again.
    Unsent,
    Sent(Option<Millis>),
    /// The win can be claimed.
    Late,
}

/// What the result screen knows of a duel beyond its last match.
#[derive(Clone)]
pub struct Series {
    pub names: Option<[Nickname; 2]>,
    /// The player's wins, losses and draws, if the opponent is a rival.
    pub score: Option<[usize; 3]>,
    /// The map that a rematch is on, as things stand, if it can be changed to any of `maps`.
    pub next_map: Option<MapKind>,
    pub maps: &'static [MapKind],
    pub has_asked_for_rematch: bool,
}

pub trait MatchSession {
    fn game(&self) -> &Match;

    fn seat(&self) -> Seat;

    fn command(&mut self, command: Command) -> Result<(), Refusal>;

    /// Runs a field for a tick. `false` when it is done, or its defender has not got further.
    fn tick(&mut self, seat: Seat, events: &mut Vec<Event>) -> bool;

    fn can_tick(&self, seat: Seat) -> bool;

    fn outcome(&self) -> Option<Outcome>;

    /// From the end of a round until [`Self::next_round`].
    fn in_summary(&self) -> bool;

    fn next_round(&mut self);

    fn against(&self) -> Against;

    /// `None` if nobody plays the other seat.
    fn opponent(&self) -> Option<Opponent>;

    fn connection(&self) -> Option<TransportKind> {
        None
    }

    fn challenge(&self) -> Option<&dyn Challenge> {
        None
    }

    /// The person in the other seat, once they are known.
    fn persona(&self) -> Option<Persona> {
        None
    }

    /// Only once a duel's match has ended.
    fn series(&self) -> Option<&Series> {
        None
    }

    /// The player could be notified of the opponent's move, and has not asked to be.
    fn offers_notifications(&self) -> bool {
        false
    }

    /// `None` where nobody could watch.
    fn audience(&self) -> Option<Audience> {
        None
    }

    fn toggle_spectators(&mut self, _: &mut Ui) {}

    /// Only in a quick match.
    fn stranger(&self) -> Option<super::stranger::Stranger> {
        None
    }

    /// Asked when planning time is up.
    fn sends_late_plan(&mut self) -> bool {
        true
    }

    /// A line for the result screen.
    fn remark(&self) -> Text;

    /// Names where leaving the result leads.
    fn way_out(&self) -> Text {
        crate::words::play::MAIN_MENU
    }
}

pub fn is_siege(game: &Match) -> bool {
    matches!(game.setup().goal(), Some(Goal::Break { .. }))
}

impl dyn MatchSession + '_ {
    pub fn me(&self) -> &Player {
        self.game().player(self.seat())
    }

    pub fn field(&self) -> &Field {
        self.game().field(self.seat())
    }

    pub fn is_solo(&self) -> bool {
        self.game().setup().mode != Mode::Duel
    }

    /// The player only attacks, to break a defence that stands still.
    pub fn is_siege(&self) -> bool {
        is_siege(self.game())
    }

    pub fn apart(&self) -> Option<Apart> {
        if let Some(Opponent::Apart(apart)) = self.opponent() { Some(apart) } else { None }
    }

    pub fn is_remote(&self) -> bool {
        self.against() == Against::Person
    }

    /// The round that the player is looking at, which in a summary is the one just played.
    pub fn round(&self) -> u32 {
        if self.in_summary() { self.game().history().len() as u32 } else { self.game().round() }
    }

    /// How the match ended, also where a duel has stopped on a fault.
    pub fn final_outcome(&self) -> Option<Outcome> {
        self.outcome().or(self.game().outcome())
    }

    pub fn replay(&self) -> Replay {
        let names = self.series().and_then(|series| series.names.clone());
        Replay { names, ..Replay::new(self.game(), self.seat(), self.against()) }
    }

    pub fn opponent_name(&self) -> Text {
        self.persona().map_or(crate::words::play::OPPONENT, |it| crate::rivals::name(&it))
    }

    pub fn check(&self, command: Command) -> Result<(), Refusal> {
        self.game().check(self.seat(), &command)
    }

    pub fn price(&self, command: Command) -> u32 {
        self.game().price(self.seat(), &command).map_or(0, |(_, price)| price)
    }

    /// Gives a command with its sound, or says why it is refused.
    pub fn order(&mut self, command: Command, ui: &mut Ui) -> bool {
        if let Err(refusal) = self.command(command) {
            ui.refuse(names::refusal(refusal));
            return false;
        }
        ui.cx.play(match command {
            Command::Build { .. } => sounds::BUILD,
            Command::Upgrade { .. } | Command::UpgradeRace { .. } => sounds::UPGRADE,
            Command::Specialise { .. } => sounds::SPECIALISE,
            Command::TakeCard { .. } => sounds::CARD,
            Command::Sell { .. } | Command::Remove { .. } => sounds::SELL,
            Command::Buy { .. } | Command::RepeatArmy => sounds::BUY,
            Command::Undo => sounds::UNDO,
            Command::Ready => sounds::READY,
            _ => kit::sound::CHOOSE,
        });
        true
    }
}
