//! Searches for inputs that win a level unhurt, to record for the tests after a level changes:
//!
//!     cargo run -p bots --example find_win -- LEVEL > RECORDING
//!
//! It keeps the quickest way to each rough situation, and plays on at random from those that are
//! furthest along and least tried. Keys change at most five times a second, as a thumb's could.

use std::collections::HashMap;
use std::error::Error;

use bots::{Bot, Input, Kind, Level, Outcome, PLAYER_ARMOUR, Recording, World};
use rand_core::RngCore;
use rand_pcg::Pcg32;

const TICKS_PER_MOVE: u32 = 10;
const MOVES_PER_TRY: u32 = 12;
const TRIES: u32 = 150_000;

#[derive(Clone)]
struct Attempt {
    world: World,
    recording: Recording,
    tries: u32,
}

/// Attempts that agree in this are rivals, of which only the quickest is kept.
fn situation(world: &World) -> (i32, i32, u8, Vec<(u8, bool, i32)>) {
    let player = world.player();
    let health = |bot: &Bot| {
        let platform = bot.plan.kind == Kind::Blocker && bot.is_alive() && bot.y() == player.y + 16;
        (bot.armour.div_ceil(4), bot.frozen > 30, if platform { bot.x / 16 } else { 0 })
    };
    (player.x / 16, player.y / 16, player.weapon as u8, world.bots().iter().map(health).collect())
}

fn damage_done(world: &World) -> u32 {
    let bots = world.bots().iter();
    bots.map(|bot| 8 * u32::from(bot.plan.armour - bot.armour) / u32::from(bot.plan.armour)).sum()
}

fn random_input(dice: &mut Pcg32) -> Input {
    let [way, action, fire, _] = dice.next_u32().to_le_bytes();
    Input {
        left: way % 3 == 0,
        right: way % 3 == 1,
        jump: action % 8 < 3,
        duck: action % 8 == 7 || action % 32 == 0,
        fire: fire % 4 != 0,
    }
}

fn search(level: &Level) -> Option<Recording> {
    let mut dice = Pcg32::new(1, 1);
    let start = Attempt { world: World::new(level), recording: Recording::default(), tries: 0 };
    let mut known = HashMap::from([(situation(&start.world), 0)]);
    let mut attempts = vec![start];
    for _ in 0..TRIES {
        let promise = |attempt: &Attempt| {
            let world = &attempt.world;
            let progress = damage_done(world) + 16 * world.player().weapon as u32;
            i64::from(progress) - i64::from(attempt.tries)
        };
        let sample = (0..40).map(|_| dice.next_u32() as usize % attempts.len());
        let chosen = sample.max_by_key(|&index| promise(&attempts[index]))?;
        attempts[chosen].tries += 1;
        let mut attempt = Attempt { tries: 0, ..attempts[chosen].clone() };
        let mut input = random_input(&mut dice);
        for _ in 0..MOVES_PER_TRY {
            if dice.next_u32().is_multiple_of(2) {
                input = random_input(&mut dice);
            }
            for _ in 0..TICKS_PER_MOVE {
                attempt.world.step(input);
                attempt.recording.push(input);
            }
            if attempt.world.player().armour < PLAYER_ARMOUR {
                break;
            }
            if attempt.world.outcome() == Some(Outcome::Won) {
                return Some(attempt.recording);
            }
            let index = *known.entry(situation(&attempt.world)).or_insert(attempts.len());
            match attempts.get_mut(index) {
                None => attempts.push(attempt.clone()),
                Some(rival) if attempt.world.ticks() < rival.world.ticks() => {
                    *rival = Attempt { tries: rival.tries, ..attempt.clone() };
                }
                Some(_) => {}
            }
        }
    }
    None
}

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("usage: find_win LEVEL")?;
    let level = std::fs::read_to_string(path)?.parse()?;
    print!("{}", search(&level).ok_or("found no way to win")?);
    Ok(())
}
