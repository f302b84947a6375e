mod bullets;
mod campaign;
mod commands;
mod editing;
mod invariants;
mod language;
mod moving;

use bots::{Event, Input, Level, Recording, World};

/// One row of 40 blocks with the player in column `player`, followed by `bots`.
fn corridor_text(player: usize, bots: &str) -> String {
    let mut row = [b'.'; 40];
    (row[39], row[player]) = (b'X', b'P');
    format!("Map\n{}\nEnd\n{}", String::from_utf8_lossy(&row), bots.replace('/', "\n"))
}

/// Starts a level, in which `/` stands for a line break.
fn start(text: &str) -> World {
    World::new(&text.replace('/', "\n").parse::<Level>().unwrap())
}

fn corridor(player: usize, bots: &str) -> World {
    start(&corridor_text(player, bots))
}

/// Plays a recording, in which `/` stands for a line break, and returns all that happened.
fn play(world: &mut World, keys: &str) -> Vec<Event> {
    let recording: Recording = keys.replace('/', "\n").parse().unwrap();
    recording.inputs().flat_map(|input| world.step(input).to_vec()).collect()
}

/// The first bot's position after each of `ticks` idle ticks.
fn track(world: &mut World, ticks: usize) -> Vec<i32> {
    let mut step = || {
        world.step(Input::default());
        world.bots()[0].x
    };
    (0..ticks).map(|_| step()).collect()
}
