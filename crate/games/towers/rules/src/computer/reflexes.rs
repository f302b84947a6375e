//! The computer's decisions during a battle. They must be cheap, as it is asked every tick.

use super::Character;
use super::defence::Architect;
use super::threat::Threat;
use crate::command::Command;
use crate::field::{Attacker, Field};
use crate::game::{Match, Seat};
use crate::kinds::{Difficulty, Layer, TowerKind};
use crate::purse::Side;

/// Ticks between two looks at the field: for an earthquake, and for a purchase.
const GLANCE: u32 = 5;
const LOOK: u32 = 20;
/// How much more money it will wait for, to buy something better.
const PATIENCE: u32 = 30;
/// A walker this many pixels from the gate is as good as through.
const AT_THE_GATE: u32 = 24;
/// Those this many pixels from the gate would follow it into a crack.
const CLOSE_BEHIND: u32 = 90;
/// With this percentage of its road left, an army has shown what the towers can do to it.
const WELL_ON_ITS_WAY: u32 = 78;

pub(super) fn react(character: Character, game: &Match, seat: Seat) -> Option<Command> {
    let field = game.field(seat);
    let has_acted = game.battle_commands(seat).last().is_some_and(|last| last.tick == field.tick());
    if character.strength == Difficulty::Easy || !field.tick().is_multiple_of(GLANCE) || has_acted {
        return None;
    }
    let command = if is_time_to_quake(game, seat) {
        Command::Quake
    } else if character.strength == Difficulty::Hard && field.tick().is_multiple_of(LOOK) {
        reinforce(character, game, seat)?
    } else {
        return None;
    };
    game.check(seat, &command).ok().map(|()| command)
}

/// Earthquakes are few, so it waits for one that fills its crack or saves the last lives.
fn is_time_to_quake(game: &Match, seat: Seat) -> bool {
    let (field, player) = (game.field(seat), game.player(seat));
    if player.quakes_left == 0 || field.cracks().iter().any(|crack| crack.room > 0) {
        return false;
    }
    let Some(leader) = field.leading_walker().filter(|it| it.pixels_left() <= AT_THE_GATE) else {
        return false;
    };
    let follows = |other: &&Attacker| {
        other.layer == Layer::Ground
            && other.route.destination == leader.route.destination
            && other.pixels_left() <= CLOSE_BEHIND
    };
    let caught = field.attackers().filter(follows).count() as u32;
    caught >= (game.settings().quake_capacity * 3 / 4).min(player.lives)
}

fn reinforce(character: Character, game: &Match, seat: Seat) -> Option<Command> {
    let (field, budget) = (game.field(seat), game.allowance(seat, Side::Defence));
    let cheapest =
        TowerKind::ALL.map(|kind| game.rules().tower(kind, 1).price).into_iter().min()?;
    if budget < cheapest || !is_breaking_through(field) {
        return None;
    }
    let architect = Architect::new(game.rules(), Threat::present(game, field), || true);
    // Advice that it cannot afford yet is refused, and so the money waits for more bounties.
    architect
        .advise(field.towers(), budget + PATIENCE, &character.taste())
        .map(|(command, _)| command)
}

/// The army is well on its way, and has more of its health left than of the road.
fn is_breaking_through(field: &Field) -> bool {
    let (mut health, mut full_health, mut left, mut length) = (0, 0, 0, 0);
    for attacker in field.attackers() {
        health += u64::from(attacker.health);
        full_health += u64::from(attacker.max_health);
        left += u64::from(attacker.pixels_left());
        length += u64::from(attacker.length);
    }
    let count = field.attackers().len() as u64;
    let dead = u64::from(field.tally().kills);
    left * 100 < length * u64::from(WELL_ON_ITS_WAY)
        && health * count * length > full_health * (count + dead) * left
}
