use mines::{Cover, Game, HelpRefusal, Mode, Rank, Status};

use crate::{at, board, example};

#[test]
fn help_works_only_while_it_is_on_and_the_game_is_not_over() {
    let mut game = example();
    assert_eq!(game.help(at(0, 0)), Err(HelpRefusal::SwitchedOff));
    game.switch_help(true);
    assert!(game.help(at(0, 0)).is_ok());
    game.open(at(0, 1));
    assert_eq!(game.help(at(0, 0)), Err(HelpRefusal::GameOver));
}

#[test]
fn there_are_seven_helps_of_five_seconds_and_blanks_come_first() {
    let mut game = example();
    game.switch_help(true);
    let crosses: Vec<_> = (0..7).map(|_| game.help(at(3, 3)).unwrap()).collect();
    assert_eq!(game.help(at(3, 3)), Err(HelpRefusal::NoneLeft));
    assert_eq!((game.seconds(), game.helps_left()), (35, 0));

    let board = game.board().unwrap();
    assert!(crosses.iter().all(|&cross| !board.is_mine(cross) && game.has_cross(cross)));
    let blanks: Vec<_> = crosses.iter().map(|&cross| board.is_blank(cross)).collect();
    assert_eq!(blanks, [true, true, true, true, true, false, false]);
}

#[test]
fn help_prefers_a_cell_that_can_be_deduced_to_a_nearer_one() {
    // The 1-2-1 shows that the cell above the 2 is safe. Nothing is known of the top row.
    let mut game = Game::on_board(board("*0*\n0*0\n*0*\n000\n000"), false);
    game.open(at(4, 1));
    game.switch_help(true);
    assert_eq!(game.help(at(0, 1)), Ok(at(2, 1)));
}

#[test]
fn a_new_game_with_help_on_is_laid_around_a_cross_that_counts() {
    for no_guess in [true, false] {
        let game = Game::new(Mode::Fixed(Rank::Profi), no_guess, true, 3);
        let board = game.board().unwrap();
        let cross = board.first().unwrap();
        assert!(game.has_cross(cross) && board.is_blank(cross));
        assert_eq!((game.status(), game.helps_left(), game.seconds()), (Status::Ready, 6, 5));
    }
}

#[test]
fn help_takes_a_wrong_flag_away_and_costs_nothing_when_it_has_nothing_to_show() {
    let mut game = Game::on_board(board("0*0*"), false);
    game.open(at(0, 0));
    game.toggle_flag(at(0, 2));
    game.switch_help(true);
    assert_eq!(game.help(at(0, 0)), Ok(at(0, 2)));
    assert_eq!(game.cover(at(0, 2)), Cover::Covered);
    assert_eq!(game.help(at(0, 0)), Err(HelpRefusal::NothingToShow));
    assert_eq!(game.helps_left(), 6);
}
