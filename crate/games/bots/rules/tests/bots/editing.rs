use bots::{Cell, Command, Draft, Kind, Problem, Tile};

const TEXT: &str = "; mine\nMap\n  p...x ; top\nEnd\nbot 0,2,0 ; Bob\n  botspeed 1 ; slow\n";

#[test]
fn edits_keep_comments_and_the_authors_spelling() {
    let mut draft = Draft::new(TEXT).unwrap();
    draft.paint(Cell::new(3, 0), Tile::Spring).unwrap();
    draft.set(0, Command::Speed, &[20]).unwrap();
    draft.add_bot(Kind::Gun, Cell::new(1, 0)).unwrap();
    draft.set(0, Command::Path, &[1, 3]).unwrap();
    draft.rename(" One;\ntwo ").unwrap();
    assert_eq!(
        draft.text(),
        "Name One, two\n; mine\nMap\n  p..Sx ; top\nEnd\nbot 0,2,0 ; Bob\n  \
        BotSpeed 20 ; slow\nBotPath 1,3\nBot 5,1,0\n"
    );
    draft.remove_bot(0).unwrap();
    assert!(draft.text().ends_with("End\n ; Bob\n   ; slow\nBot 5,1,0\n"));
}

#[test]
fn painting_the_start_or_the_exit_moves_it() {
    let mut draft = Draft::new(TEXT).unwrap();
    draft.paint(Cell::new(1, 0), Tile::Start).unwrap();
    draft.paint(Cell::new(3, 0), Tile::Exit).unwrap();
    assert!(draft.text().contains("  .P.X. ;"));
}

#[test]
fn an_edit_that_would_break_the_level_is_refused_and_changes_nothing() {
    let mut draft = Draft::new(TEXT).unwrap();
    assert_eq!(draft.paint(Cell::new(0, 0), Tile::Wall), Err(Problem::NoStart));
    assert_eq!(draft.paint(Cell::new(4, 0), Tile::Air), Err(Problem::NoExit));
    assert_eq!(draft.paint(Cell::new(2, 0), Tile::Wall), Err(Problem::InWall));
    assert!(matches!(draft.paint(Cell::new(5, 0), Tile::Wall), Err(Problem::OffMap { .. })));
    assert_eq!(draft.set(0, Command::Armour, &[0]), Err(Problem::NoArmour));
    assert_eq!(draft.text(), TEXT);
}

#[test]
fn a_moved_bot_takes_its_path_along_and_a_gun_keeps_its_bullets() {
    let bots = "Bot 0,3,0\nBotPath 1,4\nBot 5,4,0\nBotPath 7,2\n";
    let mut draft = Draft::new(&format!("Map\nP.....X\nEnd\n{bots}")).unwrap();
    draft.move_bot(0, Cell::new(1, 0)).unwrap();
    draft.move_bot(1, Cell::new(5, 0)).unwrap();
    assert!(draft.text().ends_with("Bot 0,1,0\nBotPath 0,2\nBot 5,5,0\nBotPath 7,2\n"));
}
