//! The computer's decisions during a battle. It is asked every tick, and acts on few of them.

use super::defence::{Advice, Architect};
use super::threat::Threat;
use super::trial::Forecast;
use super::{Character, aim, wealth};
use crate::command::Command;
use crate::field::Attacker;
use crate::game::{Match, Seat};
use crate::kinds::{Difficulty, Layer};
use crate::purse::Side;

/// Ticks between two looks at the field: for an earthquake, and for a purchase.
const GLANCE: u32 = 5;
const LOOK: u32 = 60;
/// By this tick a packed army has mostly appeared.
const FIRST_LOOK: u32 = 45;
/// Other aims are tried at this tick of each look, ahead of purchases since they cost nothing.
const AIM_LOOK: u32 = 35;
/// How many of the estimate's best purchases are tried.
const PURCHASES_TRIED: usize = 8;
/// A walker this many pixels from the gate is as good as through.
const AT_THE_GATE: u32 = 18;
/// Those this many pixels from the gate would follow it into a crack.
const CLOSE_BEHIND: u32 = 90;
/// What a life that is at stake now counts for, against all the danger that may come later: in
/// the estimate, and in a trial.
const URGENCY: f32 = 0.5;
const TRIAL_WEIGHT: f32 = 2.0;
/// A life that is lost early pays for towers, so earthquakes wait until it has only this many for each.
const LIVES_PER_QUAKE: u32 = 2;
/// It keeps an earthquake for a better chance until one saves a life for each so many it has.
const LIVES_PER_SAVED: u32 = 3;

pub(super) fn react(character: Character, game: &Match, seat: Seat) -> Option<Command> {
    let (tick, is_hard) = (game.field(seat).tick(), character.strength == Difficulty::Hard);
    let since_last = game.battle_commands(seat).last().map(|last| tick - last.tick);
    if character.strength == Difficulty::Easy
        || !tick.is_multiple_of(GLANCE)
        || since_last == Some(0)
    {
        return None;
    }
    let command = if is_time_to_quake(game, seat, is_hard) {
        Command::Quake
    } else if is_hard && let Some(command) = aim::follow_leaders(game.field(seat)) {
        command
    } else if is_hard && tick % LOOK == AIM_LOOK {
        aim::try_others(game.field(seat))?
    } else if is_hard && (tick % LOOK == FIRST_LOOK || since_last == Some(GLANCE)) {
        reinforce(character, game, seat)?
    } else {
        return None;
    };
    game.check(seat, &command).ok().map(|()| command)
}

/// Earthquakes are few, so it waits for one that fills most of its crack or saves the last lives.
fn is_time_to_quake(game: &Match, seat: Seat, can_foresee: bool) -> bool {
    let (field, player, room) =
        (game.field(seat), game.player(seat), game.settings().quake_capacity);
    if player.quakes_left == 0 || field.cracks().iter().any(|crack| crack.room > 0) {
        return false;
    }
    let Some(leader) = field.leading_walker().filter(|it| it.pixels_left() <= AT_THE_GATE) else {
        return false;
    };
    if !can_foresee {
        let follows = |other: &&Attacker| {
            other.layer == Layer::Ground
                && other.route.destination == leader.route.destination
                && other.pixels_left() <= CLOSE_BEHIND
        };
        return field.attackers().filter(follows).count() as u32
            >= (room * 3 / 4).min(player.lives);
    }
    let leaks = Forecast::of(field.as_seen()).leaks;
    let lives_after = player.lives.saturating_sub(leaks);
    let wanted = (lives_after / LIVES_PER_SAVED / player.quakes_left + 1).min(room * 4 / 5).max(1);
    let mut shaken = field.as_seen();
    shaken.quake(room);
    let is_pressed =
        lives_after <= LIVES_PER_QUAKE * player.quakes_left || game.round() == game.last_round();
    is_pressed && leaks >= wanted && Forecast::of(shaken).leaks + wanted <= leaks
}

/// Buys only if lives would be lost: money that is kept can answer the next army instead.
///
/// The estimate names a few purchases, and each is tried against the attackers that are there.
fn reinforce(character: Character, game: &Match, seat: Seat) -> Option<Command> {
    let (field, budget) = (game.field(seat), game.allowance(seat, Side::Defence));
    game.rules().towers().iter().find(|&&kind| game.rules().tower(kind, 1).price <= budget)?;
    let before = Forecast::of(field.as_seen());
    let urgency = Some(before.leaks).filter(|&leaks| leaks > 0)?.min(6) as f32 * URGENCY;
    let threat = Threat::expected(game, seat, wealth(game, seat)).with_present(field);
    let architect = Architect::new(threat, urgency, game.table_round(), || true);
    let options: [_; PURCHASES_TRIED] =
        architect.best_purchases(field, budget, &character.taste(game, seat));
    let tried = |advice: Advice| {
        let mut field = field.as_seen();
        advice.carry_out(&mut field);
        let saved = (before.harm - Forecast::of(field).harm) / advice.price as f32;
        (advice.merit + saved * TRIAL_WEIGHT, advice.command)
    };
    let best = options.into_iter().flatten().map(tried).max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, command)| command)
}
