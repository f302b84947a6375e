mod checker;
mod formats;
mod generating;
mod helping;
mod playing;
mod scoring;
mod solving;
mod storing;

use mines::{Board, Cell, Cover, Game, format};

/// The layout behind the picture in the original game's manual.
const EXAMPLE: &str = "\
0*0000*
0000**0
0000000
*0000*0
0*00000
0000000
0000*00
";

fn board(text: &str) -> Board {
    format::read(text).unwrap()
}

/// The manual names cells by row and then column.
fn at(row: u8, column: u8) -> Cell {
    Cell::new(column, row)
}

/// The example with its first cell open.
fn example() -> Game {
    let mut game = Game::on_board(board(EXAMPLE), false);
    game.open(at(3, 3));
    game
}

fn cells_with(game: &Game, cover: Cover) -> Vec<Cell> {
    game.size().cells().filter(|&cell| game.cover(cell) == cover).collect()
}

/// Property tests draw the same cases on every run.
fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1991);
    proptest::test_runner::Config {
        cases,
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
