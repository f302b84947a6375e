//! Running a battle, with its work counted.

use crate::challenge::job::Meter;
use crate::{Command, Field, Match, Mode, Seat};

/// At this many ticks a step, a battle ends nearly as the real one does, for a sixth of the work.
const QUICK_STEP: u32 = 6;
/// The work of a step on an empty field, and that of setting up a battle.
const STEP_WORK: u32 = 6;
const SETUP_WORK: u32 = 300;
/// Steps between two chances to pause.
const STEPS_AT_ONCE: u32 = 32;

fn attacked_seat(game: &Match) -> Seat {
    if game.setup().mode == Mode::Duel { Seat::Second } else { Seat::First }
}

fn step_work(field: &Field) -> u32 {
    STEP_WORK + (field.attackers().len() + field.towers().len()) as u32
}

/// The attacked field as the battle would roughly leave it, if the plan were sent as it is.
pub async fn try_quickly(plan: &Match, meter: &Meter) -> Field {
    try_in_steps(plan, QUICK_STEP, meter).await
}

pub async fn try_exactly(plan: &Match, meter: &Meter) -> Field {
    try_in_steps(plan, 1, meter).await
}

async fn try_in_steps(plan: &Match, step: u32, meter: &Meter) -> Field {
    let (seat, mut events) = (attacked_seat(plan), Vec::new());
    let (mut field, sender) = (plan.field(seat).clone(), plan.player(seat.other()));
    field.start_battle(&sender.army, plan.settings(), plan.table_round(), sender.cards);
    meter.charge(SETUP_WORK).await;
    while !field.is_done() {
        for _ in 0..STEPS_AT_ONCE {
            field.advance(step, &mut events);
        }
        events.clear();
        meter.charge(STEPS_AT_ONCE * step_work(&field)).await;
    }
    field
}

/// Runs the real battle and settles it. Before each tick, `command` is asked for the first seat's
/// commands until it has none. `None` if one is refused or no battle is on.
pub async fn fight(
    game: &mut Match,
    command: &mut dyn FnMut(&Match) -> Option<Command>,
    meter: &Meter,
) -> Option<()> {
    let (seat, mut events) = (attacked_seat(game), Vec::new());
    while game.is_running(seat) {
        while let Some(command) = command(game) {
            game.apply(Seat::First, command).ok()?;
        }
        game.tick(seat, &mut events);
        if game.field(seat).tick().is_multiple_of(STEPS_AT_ONCE) {
            events.clear();
            meter.charge(STEPS_AT_ONCE * step_work(game.field(seat))).await;
        }
    }
    meter.charge(SETUP_WORK).await;
    game.settle().map(drop)
}
