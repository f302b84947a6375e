use mines::{Custom, Game, Mode, Rank, Scores};

use crate::example;

fn names(scores: &Scores) -> Vec<&str> {
    scores.top_ten(Rank::Profi).iter().map(|entry| entry.name.as_str()).collect()
}

#[test]
fn entries_are_ordered_by_time_and_the_older_wins_a_tie() {
    let mut scores = Scores::default();
    for (name, seconds) in [("slow", 90), ("old", 60), ("new", 60), ("fast", 30)] {
        scores.enter(Rank::Profi, name, seconds);
    }
    assert_eq!(names(&scores), ["fast", "old", "new", "slow"]);
    assert!(scores.top_ten(Rank::Beginner).is_empty());
}

#[test]
fn only_ten_are_kept() {
    let mut scores = Scores::default();
    for place in 0..10 {
        assert_eq!(scores.enter(Rank::Profi, "old", 50), Some(place));
    }
    assert_eq!(scores.enter(Rank::Profi, "tied", 50), None);
    assert_eq!(scores.enter(Rank::Profi, "best", 49), Some(0));
    assert_eq!(names(&scores).len(), 10);
}

#[test]
fn names_are_trimmed_and_cut_between_characters() {
    let mut scores = Scores::default();
    scores.enter(Rank::Profi, "", 1);
    scores.rename(Rank::Profi, 0, "  Ää\nääääääääääää ");
    assert_eq!(names(&scores), ["Ääääääääääää"]);
}

#[test]
fn only_fixed_modes_have_a_top_ten() {
    let rank = |mode| Game::new(mode, true, false, 0).rank();
    assert_eq!(rank(Mode::Fixed(Rank::Semiprofi)), Some(Rank::Semiprofi));
    assert_eq!(rank(Mode::Custom(Custom { width: 7, height: 7, percent: 17 })), None);
    assert_eq!(example().rank(), None);
}
