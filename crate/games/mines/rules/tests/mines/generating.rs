use mines::{Cell, Custom, Game, GenerateError, Generator, Mode, Origin, Rank, Size, Status};

use crate::checker::clears_without_guessing;

#[test]
fn a_thousand_profi_boards_are_cleared_without_a_guess() {
    let mut generator = Generator::new(Size::new(30, 16), 99, 1).unwrap();
    let mut times_mined = [0; 480];
    for _ in 0..1000 {
        let board = generator.next_board().unwrap();
        assert_eq!((board.size(), board.mine_count()), (Size::new(30, 16), 99));
        assert!(board.is_blank(board.first().unwrap()));
        assert!(clears_without_guessing(&board), "{board:?}");
        for (times, &mine) in times_mined.iter_mut().zip(board.mines().values()) {
            *times += u32::from(mine);
        }
    }
    // An even spread is 206 each. Repairs must not sweep mines into any part of the field.
    assert!(times_mined.iter().all(|times| (130..290).contains(times)), "{times_mined:?}");
}

#[test]
fn dense_narrow_and_tiny_boards_need_no_guess_either() {
    for (width, height, mines) in
        [(9, 9, 35), (16, 16, 99), (30, 16, 170), (5, 5, 15), (1, 20, 3), (3, 3, 8), (1, 1, 0)]
    {
        let mut generator = Generator::new(Size::new(width, height), mines, 2).unwrap();
        for _ in 0..10 {
            let board = generator.next_board().unwrap();
            assert_eq!(board.mine_count(), mines);
            assert!(clears_without_guessing(&board), "{board:?}");
        }
    }
}

#[test]
fn a_seed_decides_the_boards() {
    let board = |seed| Generator::new(Size::new(9, 9), 10, seed).unwrap().next_board().unwrap();
    assert_eq!(board(5), board(5));
    assert_ne!(board(5), board(6));
}

#[test]
fn a_field_full_of_mines_is_refused() {
    let refusal = Generator::new(Size::new(3, 3), 9, 0).err();
    assert_eq!(refusal, Some(GenerateError::TooManyMines { mines: 9, cells: 9 }));
}

#[test]
fn a_density_that_defeats_the_generator_gives_a_classic_board_and_says_so() {
    let mode = Mode::Custom(Custom { width: 50, height: 50, percent: 60 });
    let mut game = Game::new(mode, true, false, 1);
    game.open(Cell::new(20, 20));
    assert_eq!((game.origin(), game.status()), (Origin::TooDense(mode), Status::Running));
    assert_eq!(game.board().unwrap().mine_count(), 1500);
}

#[test]
fn games_need_no_guess_unless_classic_boards_are_chosen() {
    let fair_boards = |no_guess| {
        let fair = |&seed: &u64| {
            let mut game = Game::new(Mode::Fixed(Rank::Beginner), no_guess, false, seed);
            game.open(Cell::new(seed as u8 % 7, 2));
            clears_without_guessing(game.board().unwrap())
        };
        (0..50).filter(fair).count()
    };
    assert_eq!(fair_boards(true), 50);
    assert!(fair_boards(false) < 35);
}

#[test]
fn modes_have_their_sizes_and_custom_mines_round_down_to_at_least_one() {
    let measure = |mode: Mode| (mode.size().width, mode.size().height, mode.mines());
    let custom = |width, height, percent| measure(Mode::Custom(Custom { width, height, percent }));
    assert_eq!(Rank::ALL.map(Mode::Fixed).map(measure), [(7, 7, 8), (16, 16, 40), (30, 16, 99)]);
    assert_eq!(custom(7, 7, 10), (7, 7, 4));
    assert_eq!(custom(5, 5, 1), (5, 5, 1));
    assert_eq!(custom(4, 51, 61), (5, 50, 150));
    assert_eq!(custom(51, 4, 0), (50, 5, 2));
}
