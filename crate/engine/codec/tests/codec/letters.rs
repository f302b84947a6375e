use codec::letters::{is_letter, lowercase, words};

#[test]
fn lowercase_is_the_standard_one_or_leaves_a_letter_alone() {
    assert_eq!(lowercase("ÄITI Šakki ŁÓDŹ ΩΜΕΓΑ Ёлка 9×9"), "äiti šakki łódź ωμεγα ёлка 9×9");
    for letter in ('\0'..'\u{2000}').filter(|letter| letter.is_alphabetic()).map(String::from) {
        assert!([letter.to_lowercase(), letter.clone()].contains(&lowercase(&letter)), "{letter}");
    }
}

#[test]
fn letters_of_any_script_are_told_from_signs() {
    assert!("azÅßőΩЖאع字か한".chars().all(is_letter));
    assert!(!"09 */\\.:\n\u{a0}§×–…★♥\u{202e}\u{3000}\u{feff}\u{fffd}💣".chars().any(is_letter));
}

#[test]
fn a_names_words_have_nothing_that_makes_a_path() {
    assert_eq!(words(" ../Yö vuoro: 2\\\u{202e}exe ★"), ["Yö", "vuoro", "2", "exe"]);
}
