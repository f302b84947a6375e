//! Playing a battle out in the simulation, in long steps.

use crate::field::{Attacker, Event, Field};

/// Ticks in a step. At this length the outcome is close to the real one, at a fraction of the work.
const STEP_TICKS: u32 = 6;
/// A step is as much work as this many ticks, and one more for each so many attackers and towers.
const STEP_WORK: u32 = 2;
const CROWD_PER_TICK: usize = 32;
/// The most work in one forecast, in ticks. A battle too large for it is taken to be lost.
const FORECAST_TICKS: u32 = 500;
/// The part of a leak's harm that goes with the health that is left, since more fire may finish it.
const HEALTH_PART: f32 = 0.5;

/// How a battle would end if nothing more were done.
#[derive(Clone, Copy, Debug)]
pub(super) struct Forecast {
    /// How many more would get in.
    pub leaks: u32,
    /// The same, but the wounded count for less. Only differences within one battle mean anything.
    pub harm: f32,
}

impl Forecast {
    pub fn of(mut field: Field) -> Self {
        let before = field.tally().leaks;
        run(&mut field, FORECAST_TICKS);
        let leaks = field.tally().leaks - before + field.attackers_left();
        let health = |it: &Attacker| it.health as f32 / it.max_health as f32;
        let health: f32 = field.army().iter().map(health).sum();
        Self { leaks, harm: leaks as f32 * (1.0 - HEALTH_PART) + health * HEALTH_PART }
    }
}

/// Runs the field until its battle is over or about `work` ticks' worth is done, and says how much was.
pub(super) fn run(field: &mut Field, work: u32) -> u32 {
    let (mut done, mut events) = (0, Vec::<Event>::new());
    while !field.is_done() && done < work {
        field.advance(STEP_TICKS, &mut events);
        events.clear();
        let crowd = field.attackers().len() + field.towers().len();
        done += STEP_WORK + (crowd / CROWD_PER_TICK) as u32;
    }
    done
}

#[cfg(test)]
mod tests {
    use crate::*;

    #[test]
    fn long_steps_foretell_the_leaks_to_within_a_life_on_average() {
        let (mut error, mut leaks, mut battles) = (0, 0, 0);
        let mut game = Match::new(Setup::new(Settings::default(), Mode::Duel, 1)).unwrap();
        while game.phase() != Phase::Over {
            for seat in Seat::ALL {
                let plan = Computer::new(Difficulty::Normal, 1).think(&game, seat, u32::MAX);
                plan.unwrap().into_iter().for_each(|it| game.apply(seat, it).unwrap());
            }
            for seat in Seat::ALL {
                let mut trial = game.field(seat).clone();
                super::run(&mut trial, u32::MAX);
                while game.is_running(seat) {
                    game.tick(seat, &mut Vec::new());
                }
                let real = game.field(seat).tally().leaks;
                error += real.abs_diff(trial.tally().leaks);
                (leaks, battles) = (leaks + real, battles + 1);
            }
            game.settle();
        }
        assert!(leaks >= 20 && error < battles, "{error} wrong in {battles} battles");
    }
}
