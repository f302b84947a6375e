//! What a player can do, and why it may be refused.

use serde::{Deserialize, Serialize};
use thiserror::Error;

use crate::cards::Card;
use crate::geometry::Cell;
use crate::kinds::{Fork, Race, Targeting, TowerKind};
use crate::map::Route;
use crate::purse::Side;

/// The most steps in one plan, not counting undone ones or the closing [`Command::Ready`].
pub const MAX_PLAN_COMMANDS: usize = 1000;
/// The most commands that a defender can give in one battle.
pub const MAX_BATTLE_COMMANDS: usize = 250;

/// Saves store a variant by its position, so new ones go last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// While planning or in battle.
    Build {
        kind: TowerKind,
        cell: Cell,
    },
    /// While planning or in battle.
    Upgrade {
        cell: Cell,
    },
    Sell {
        cell: Cell,
    },
    /// While planning or in battle.
    Target {
        cell: Cell,
        targeting: Targeting,
    },
    Buy {
        race: Race,
        count: u8,
        route: Route,
    },
    /// Takes one attacker out of a row of the army.
    Remove {
        row: u8,
    },
    UpgradeRace {
        race: Race,
    },
    /// Moves a row of the army so that it has the index `to`.
    MoveRow {
        row: u8,
        to: u8,
    },
    /// Sets [`Row::delay`](crate::Row::delay) and [`Row::interval`](crate::Row::interval).
    TimeRow {
        row: u8,
        delay: u16,
        interval: u8,
    },
    /// Buys the last army sent again, with its order and timing, at the races' present levels.
    RepeatArmy,
    Undo,
    /// Ends the planning: Send Army in a duel, Ready in a solo game.
    Ready,
    /// Only in battle.
    Quake,
    /// The upgrade to the top level, in a rulebook with forks. While planning or in battle.
    Specialise {
        cell: Cell,
        fork: Fork,
    },
    /// Takes one of [`Match::offer`](crate::Match::offer). A plan without this passes.
    TakeCard {
        card: Card,
    },
}

/// The messages are for logs and the command line; screens have words of their own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum Refusal {
    #[error("the match is over")]
    MatchOver,
    #[error("that can be done only while planning")]
    OnlyWhilePlanning,
    #[error("that can be done only while attackers are left on the field")]
    OnlyInBattle,
    #[error("the plan has been sent already")]
    AlreadyReady,
    #[error("a solo game has no offence")]
    NoOffence,
    #[error("too many commands in one round")]
    TooManyCommands,
    #[error("that costs {price}, and there is only {cash}")]
    NotEnoughMoney { price: u32, cash: u32 },
    /// A purchase would tip the spend balance. Only `allowed` more can go to `side`.
    #[error("that costs {price}, and the spend balance allows only {allowed}")]
    OverBalance { side: Side, price: u32, allowed: u32 },
    /// The plan cannot be sent before `missing` more has gone to `side`.
    #[error("the spend balance needs {missing} more on the other side")]
    Unbalanced { side: Side, missing: u32 },
    #[error("that cell is off the field")]
    OffField,
    #[error("a tower cannot stand on the road")]
    OnRoad,
    #[error("a tower cannot stand on the fortress")]
    OnFortress,
    #[error("a tower stands there already")]
    Occupied,
    #[error("no tower stands there")]
    NoTower,
    #[error("that is at its highest level already")]
    TopLevel,
    #[error("one purchase is 1 to 50 attackers")]
    BadAmount,
    /// `room` is counted in [`RaceStats::size`](crate::RaceStats::size).
    #[error("the army has room for only {room} more")]
    ArmyFull { room: u32 },
    #[error("there is no such route")]
    NoSuchRoute,
    #[error("the army has no such row")]
    NoSuchRow,
    #[error("that delay or interval is out of range")]
    BadTiming,
    #[error("no army has been sent yet")]
    NoLastArmy,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("no earthquakes are left")]
    NoQuakesLeft,
    #[error("no attacker is on the ground")]
    NoGroundAttacker,
    #[error("that opens in round {round}")]
    Locked { round: u32 },
    #[error("the rules of this match do not have that")]
    NotInRules,
    #[error("the top level is one of the tower's two forks")]
    ChooseFork,
    #[error("that card is not on offer")]
    NotOffered,
    #[error("a card has been taken in this round already")]
    CardTaken,
}
