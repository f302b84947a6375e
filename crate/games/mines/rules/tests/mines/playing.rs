use mines::{Cell, Cover, Custom, Game, Mode, Outcome, Rank, Status};
use proptest::prelude::*;

use crate::{EXAMPLE, at, board, cells_with, example, seeded};

fn mines() -> Vec<Cell> {
    let board = board(EXAMPLE);
    board.size().cells().filter(|&cell| board.is_mine(cell)).collect()
}

#[test]
fn a_blank_opens_all_connected_blanks_and_their_neighbours() {
    let game = example();
    assert_eq!(cells_with(&game, Cover::Open).len(), 17);
    assert_eq!(game.board().unwrap().number(at(2, 4)), 3);
}

#[test]
fn blanks_connect_across_a_diagonal() {
    let mut game = Game::on_board(board("000*\n0000\n0000\n*000"), false);
    game.open(at(0, 0));
    assert_eq!(game.cover(at(3, 3)), Cover::Open);
}

#[test]
fn a_number_opens_alone_and_a_mine_ends_the_game() {
    let mut game = example();
    assert_eq!(game.open(at(0, 0)), Outcome::Opened(vec![at(0, 0)]));
    game.open(at(0, 1));
    assert_eq!(game.status(), Status::Lost);
    assert_eq!(
        [game.open(at(6, 6)), game.toggle_flag(at(6, 6))],
        [Outcome::Nothing, Outcome::Nothing]
    );
}

#[test]
fn flags_on_exactly_the_mines_win() {
    let mut game = example();
    game.toggle_flag(at(0, 0));
    for mine in mines() {
        game.toggle_flag(mine);
    }
    assert_eq!((game.status(), game.mines_left()), (Status::Running, -1));
    game.toggle_flag(at(0, 0));
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn opening_every_safe_cell_wins() {
    let mut game = example();
    for cell in game.size().cells().filter(|cell| !mines().contains(cell)) {
        game.open(cell);
    }
    assert_eq!(game.status(), Status::Won);
}

#[test]
fn a_flag_protects_its_cell_until_it_is_removed() {
    let mut game = Game::on_board(board(EXAMPLE), false);
    assert_eq!(game.toggle_flag(at(4, 4)), Outcome::Flagged);
    assert_eq!(game.open(at(4, 4)), Outcome::Nothing);
    game.open(at(3, 3));
    assert_eq!(game.cover(at(4, 4)), Cover::Flagged);
    assert_eq!(game.toggle_flag(at(4, 4)), Outcome::Unflagged);
    assert_eq!(game.open(at(4, 4)), Outcome::Opened(vec![at(4, 4)]));
    assert_eq!(game.toggle_flag(at(4, 4)), Outcome::Nothing);
}

#[test]
fn pressing_a_number_presses_its_covered_neighbours() {
    let mut game = example();
    game.toggle_flag(at(3, 5));
    assert_eq!(game.pressed_by(at(4, 4)), [at(4, 5), at(5, 5)]);
}

#[test]
fn a_chord_beside_a_right_flag_opens_the_rest() {
    let mut game = example();
    game.toggle_flag(at(4, 1));
    game.chord(at(5, 2));
    assert_eq!(game.status(), Status::Running);
    assert!([at(5, 1), at(6, 1), at(6, 2), at(6, 3)].iter().all(|&c| game.cover(c) == Cover::Open));
}

#[test]
fn a_chord_beside_a_wrong_flag_ends_the_game_and_shows_the_flag() {
    let mut game = example();
    game.toggle_flag(at(4, 1));
    game.toggle_flag(at(4, 5));
    assert!(!game.is_wrong_flag(at(4, 5)));
    game.chord(at(4, 4));
    assert_eq!(game.status(), Status::Lost);
    assert!(game.is_wrong_flag(at(4, 5)) && !game.is_wrong_flag(at(4, 1)));
}

#[test]
fn a_chord_does_nothing_unless_the_flags_equal_the_number() {
    let mut game = example();
    assert_eq!(game.chord(at(5, 2)), Outcome::Nothing);
    game.toggle_flag(at(4, 1));
    game.toggle_flag(at(5, 1));
    assert_eq!(game.chord(at(5, 2)), Outcome::Nothing);
}

#[test]
fn the_clock_runs_from_the_first_cell_to_the_end() {
    let mut game = Game::on_board(board(EXAMPLE), false);
    game.toggle_flag(at(0, 0));
    game.pass_time(5000);
    game.open(at(3, 3));
    game.pass_time(2500);
    game.open(at(0, 1));
    game.pass_time(5000);
    assert_eq!((game.milliseconds(), game.seconds()), (2500, 2));
}

#[test]
fn a_given_board_stays_as_it_is_and_flags_a_first_cell_that_is_a_mine() {
    let mut game = Game::on_board(board(EXAMPLE), false);
    assert_eq!(game.open(at(0, 1)), Outcome::Spared);
    assert_eq!((game.status(), game.cover(at(0, 1))), (Status::Ready, Cover::Flagged));
    assert_eq!(game.board(), Some(&board(EXAMPLE)));
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn the_first_cell_is_safe_and_crosses_stay_true(
        seed: u64, no_guess: bool, helps in 0..8, x in 0..5u8, y in 0..5u8, percent in 1..=60u8,
    ) {
        let mode = Mode::Custom(Custom { width: 5, height: 5, percent });
        let mut game = Game::new(mode, no_guess, false, seed);
        game.switch_help(true);
        let crosses: Vec<_> = (0..helps).filter_map(|_| game.help(at(2, 2)).ok()).collect();
        game.open(Cell::new(x, y));
        let board = game.board().unwrap();
        prop_assert_eq!(game.cover(Cell::new(x, y)), Cover::Open);
        prop_assert_ne!(game.status(), Status::Lost);
        prop_assert_eq!(board.mine_count(), mode.mines());
        prop_assert!(crosses.iter().all(|&cross| !board.is_mine(cross)));
    }

    #[test]
    fn any_play_survives_saving(
        seed: u64, moves in prop::collection::vec((0..4, 0..8u8, 0..8u8), 0..20),
    ) {
        let mut game = Game::new(Mode::Fixed(Rank::Beginner), true, seed % 2 == 0, seed);
        for (kind, x, y) in moves {
            let cell = Cell::new(x, y);
            match kind {
                0 => drop(game.open(cell)),
                1 => drop(game.toggle_flag(cell)),
                2 => drop(game.chord(cell)),
                _ => drop(game.help(cell)),
            }
            game.pass_time(700);
            prop_assert_eq!(&Game::load(&game.save()).unwrap(), &game);
        }
    }
}
