use mines::{Cover, Game, Rank, Scores};
use proptest::prelude::*;

use crate::{at, example, seeded};

const GAME_V1: &str = "1:AwAHBwgBMQABAAAAAAEAAAAAAQEAAAAAAAAAAAEAAAAAAQAAAQAAAAAAAAAAAAAAAAAAAAABAAAAMQAAAAAAAAAAAgICAAAAAAICAgIAAAACAgICAAAAAQICAgAAAAACAgIAAAAAAAAAAAABAQYBAblg";
const SCORES_V1: &str = "1:AAEHS0lQUEFSSUsA";

#[test]
fn a_game_of_version_1_opens() {
    let mut game = example();
    game.toggle_flag(at(4, 1));
    game.switch_help(true);
    game.help(at(6, 0)).unwrap();
    game.pass_time(12_345);
    assert_eq!(Game::load(GAME_V1), Some(game));
}

#[test]
fn scores_of_version_1_open() {
    let mut scores = Scores::default();
    scores.enter(Rank::Semiprofi, "KIPPARI", 75);
    assert_eq!(Scores::FORMAT.read(SCORES_V1), Ok(scores));
}

#[test]
fn a_later_version_or_a_cut_save_is_refused() {
    assert_eq!(Game::load(&example().save().replacen("=2.", "=3.", 1)), None);
    assert_eq!(Game::load(&GAME_V1[..GAME_V1.len() - 4]), None);
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_save_is_refused_or_can_be_played(place in 0..GAME_V1.len(), letter in "[A-Za-z0-9]") {
        let mut text = GAME_V1.to_owned();
        text.replace_range(place..=place, &letter);
        if let Some(mut game) = Game::load(&text) {
            for cell in game.size().cells() {
                let _ = game.help(cell);
                game.open(cell);
            }
            prop_assert!(game.is_over() || game.size().cells().all(|at| game.cover(at) != Cover::Covered));
        }
    }
}
