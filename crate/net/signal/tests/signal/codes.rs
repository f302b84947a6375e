use proptest::prelude::*;
use signal::{CodeError, RoomCode};

fn read(text: &str) -> Result<String, CodeError> {
    text.parse::<RoomCode>().map(|code| code.to_string())
}

#[test]
fn a_code_is_read_however_it_was_typed_or_pasted() {
    for text in [
        "70K1VX",
        " 70k 1vx\r\n",
        "7OK-lUX",
        "7oK\u{a0}IvX.",
        "\u{feff}“70K–1VX”",
        "https://example.org/towers/#join=70K1VX",
        "Play me! HTTP://192.168.1.20:8080/#JOIN=70k1vx, see you there",
        "(https://example.org/%23join=70K1VX).",
        "[example.org/#join=70K…](https://example.org/?join=letter#join=70K1VX&utm_source=x)",
        "join=70K1VX,see you",
    ] {
        assert_eq!(read(text).as_deref(), Ok("70K1VX"), "{text}");
    }
}

#[test]
fn a_bad_code_says_what_is_wrong() {
    assert_eq!(read(""), Err(CodeError::Length(0)));
    assert_eq!(read("70K1V"), Err(CodeError::Length(5)));
    assert_eq!(read("70K1VX70K1VX"), Err(CodeError::Length(12)));
    assert_eq!(read("70K1VÄ"), Err(CodeError::Character('Ä')));
    assert_eq!(read("https://example.org/#join=70K… see you"), Err(CodeError::CutShort));
    assert_eq!(read("https://example.org/#join=70K1VX70"), Err(CodeError::CutShort));
}

proptest! {
    #[test]
    fn every_code_survives_being_written_down(bits: u32) {
        let code = RoomCode::from(bits);
        prop_assert_eq!(code.to_string().parse(), Ok(code));
        prop_assert_eq!(code.link("https://example.org/").parse(), Ok(code));
    }

    #[test]
    fn whatever_is_read_is_a_whole_code(text in "(.{0,3}#join=)?(.{0,9}|[a-z0-9 ]{6,8})") {
        prop_assert!(read(&text).map_or(true, |code| code.len() == RoomCode::LENGTH));
    }
}
