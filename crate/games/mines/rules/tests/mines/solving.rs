use std::path::PathBuf;

use mines::{Board, Cell, Grid, Size, format, no_guess};
use proptest::prelude::*;

use crate::checker::clears_without_guessing;
use crate::{EXAMPLE, board, seeded};

#[test]
fn the_manuals_example_has_a_3bv_of_15() {
    assert_eq!(board(EXAMPLE).bbbv(), 15);
}

/// `MINES_BOARDS` names a folder of boards, whose README.md has a row `| NAME.txt | 3BV |` for each.
#[test]
fn public_boards_have_their_published_3bv() {
    let Some(folder) = std::env::var_os("MINES_BOARDS").map(PathBuf::from) else {
        // Written directly, because the test runner hides what a passing test prints.
        let note = b"skipped the public boards: MINES_BOARDS is not set\n";
        return std::io::Write::write_all(&mut std::io::stderr(), note).unwrap();
    };
    let table = std::fs::read_to_string(folder.join("README.md")).unwrap();
    let rows: Vec<_> = table.lines().filter(|row| row.contains(".txt |")).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let columns: Vec<_> = row.split('|').map(str::trim).collect();
        let board =
            format::read(&std::fs::read_to_string(folder.join(columns[1])).unwrap()).unwrap();
        assert_eq!(board.bbbv().to_string(), columns[2], "{}", columns[1]);
    }
}

/// Each line is a count of mines and an ID from `sgt-mines --generate`.
#[test]
fn tathams_boards_are_unmasked_and_need_no_guess() {
    for (mines, id) in include_str!("tatham.txt").lines().map(|line| line.split_once(' ').unwrap())
    {
        let board = board(id);
        assert_eq!(board.mine_count().to_string(), mines);
        assert_eq!(no_guess(&board, board.first().unwrap()), Some(true), "{id}");
        assert_eq!(format::to_id(&board, format::Masking::Masked), id);
    }
}

#[test]
fn a_coin_toss_is_a_guess() {
    assert_eq!(no_guess(&board("000*\n0000"), Cell::new(0, 0)), Some(false));
}

#[test]
fn the_count_of_mines_can_decide() {
    // The 1 accounts for the only mine, so everything out of its reach is safe.
    assert_eq!(no_guess(&board("*0000"), Cell::new(1, 0)), Some(true));
    assert_eq!(no_guess(&board("*000*"), Cell::new(1, 0)), Some(false));
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn the_solver_agrees_with_the_exhaustive_checker(
        mut mines in prop::collection::vec(prop::bool::weighted(0.2), 48),
        x in 0..8u8,
        y in 0..6u8,
    ) {
        mines[usize::from(y * 8 + x)] = false;
        let first = Cell::new(x, y);
        let board = Board::new(Grid::from_values(Size::new(8, 6), mines).unwrap(), Some(first)).unwrap();
        prop_assert_eq!(no_guess(&board, first), Some(clears_without_guessing(&board)));
    }
}
