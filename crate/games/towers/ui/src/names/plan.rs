//! The steps of a plan, why one is refused, and how a plan is corrected.

use super::{card, fork, money, race, tower};
use crate::words::{names as w, planning, play, refusals as no};
use kit::{Text, fill};
use towers::{Command, Correction, Refusal, Remedy, Side};

pub fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::MatchOver => no::MATCH_OVER,
        Refusal::OnlyWhilePlanning => no::ONLY_WHILE_PLANNING,
        Refusal::OnlyInBattle => no::ONLY_IN_BATTLE,
        Refusal::AlreadyReady => no::ALREADY_READY,
        Refusal::NoOffence => no::NO_OFFENCE,
        Refusal::TooManyCommands => no::TOO_MANY_COMMANDS,
        Refusal::NotEnoughMoney { price, cash } => {
            fill!(no::NOT_ENOUGH_MONEY, money(price), money(cash))
        }
        Refusal::OverBalance { side, allowed, .. } => {
            fill!(
                if side == Side::Offence { no::OFFENCE_CAPPED } else { no::DEFENCE_CAPPED },
                money(allowed)
            )
        }
        Refusal::Unbalanced { side, missing } => {
            fill!(
                if side == Side::Offence { no::OFFENCE_SHORT } else { no::DEFENCE_SHORT },
                money(missing)
            )
        }
        Refusal::OffField => no::OFF_FIELD,
        Refusal::OnRoad => no::ON_ROAD,
        Refusal::OnFortress => no::ON_FORTRESS,
        Refusal::Occupied => no::OCCUPIED,
        Refusal::NoTower => no::NO_TOWER,
        Refusal::TopLevel => no::TOP_LEVEL,
        Refusal::BadAmount => no::BAD_AMOUNT,
        Refusal::ArmyFull { room } => fill!(no::ARMY_FULL, room),
        Refusal::NoSuchRoute => no::NO_SUCH_ROUTE,
        Refusal::NoSuchRow => no::NO_SUCH_ROW,
        Refusal::BadTiming => no::BAD_TIMING,
        Refusal::NoLastArmy => no::NO_LAST_ARMY,
        Refusal::NothingToUndo => no::NOTHING_TO_UNDO,
        Refusal::NoQuakesLeft => no::NO_QUAKES_LEFT,
        Refusal::NoGroundAttacker => no::NO_GROUND_ATTACKER,
        Refusal::Locked { round } => fill!(no::LOCKED, round),
        Refusal::NotInRules => no::NOT_IN_RULES,
        Refusal::ChooseFork => no::CHOOSE_FORK,
        Refusal::NotOffered => no::NOT_OFFERED,
        Refusal::CardTaken => no::CARD_TAKEN,
    }
}

/// For the top bar, before the player has tried.
pub fn brief_refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::NotEnoughMoney { .. } => planning::TOO_DEAR,
        Refusal::OverBalance { .. } => planning::OVER_BALANCE,
        Refusal::ArmyFull { room } => fill!(planning::ROOM_LEFT, room),
        Refusal::Locked { round } => fill!(planning::OPENS, round),
        Refusal::TopLevel => play::HIGHEST,
        _ => planning::NOT_POSSIBLE,
    }
}

/// What a step of a plan is about.
pub fn step(command: Command) -> Text {
    match command {
        Command::Build { kind, .. } => tower(kind),
        Command::Specialise { fork: chosen, .. } => fork(chosen),
        Command::Upgrade { .. } => w::UPGRADE,
        Command::UpgradeRace { race: raised } => fill!("{0} ({1})", w::UPGRADE, race(raised)),
        Command::Buy { race: bought, count, .. } => fill!("{0} × {1}", count, race(bought)),
        Command::TakeCard { card: taken } => card(taken),
        Command::Sell { .. } => play::SELL,
        Command::Target { .. } => play::TARGET,
        Command::Remove { .. } => play::REMOVE,
        Command::RepeatArmy => play::REPEAT_ARMY,
        _ => play::ARMY,
    }
}

pub fn correction(correction: &Correction) -> Text {
    let amount = money(correction.amount);
    match (correction.remedy, &correction.steps[..]) {
        (Remedy::Buy(_), &[only]) => fill!("{0}, {1}", step(only), amount),
        (Remedy::Buy(Side::Offence), _) => fill!(planning::ADD_OFFENCE, amount),
        (Remedy::Buy(Side::Defence), _) => fill!(planning::ADD_DEFENCE, amount),
        (Remedy::Dismiss, steps) => fill!(planning::DISMISS, steps.len()),
        (Remedy::TakeBack, _) => fill!(planning::TAKE_BACK, amount),
    }
}
