use codec::{Format, MAX_TEXT, ReadError, decode, spelling, upgrade};
use proptest::prelude::*;

const V1: Format<u8> = Format::new("score", &[decode]);
const V2: Format<u32> = Format::new("score", &[upgrade::<u8, _>, decode]);
const V3: Format<u64> = Format::new("score", &[upgrade::<u8, _>, upgrade::<u32, _>, decode]);
const BYTES: Format<Vec<u8>> = Format::new("bytes", &[decode]);

#[test]
fn every_older_version_is_read_and_only_a_later_one_is_called_newer() {
    assert_eq!(V3.read(&V1.write(&200)), Ok(200));
    assert_eq!(V3.read(&V2.write(&70_000)), Ok(70_000));
    assert_eq!(V2.read(&V3.write(&5)), Err(ReadError::Newer));
    assert_eq!(V2.read(&V2.write(&5).replace("=2.", "=0.")), Err(ReadError::Damaged));
}

/// The code was worked out apart from this crate, with Python's `zlib.crc32` and `base64`.
#[test]
fn the_layout_is_the_documented_one() {
    assert_eq!(V2.write(&300), "score=2.AgAArALUUNNk");
}

#[test]
fn a_sound_payload_of_an_unknown_shape_is_from_a_later_release() {
    const LONGER: Format<(u8, u8)> = Format::new("score", &[decode]);
    assert_eq!(V1.read(&LONGER.write(&(1, 2))), Err(ReadError::Newer));
}

#[test]
fn a_code_does_not_pass_for_another_format_or_version() {
    assert_eq!(BYTES.read(&V1.write(&0)), Err(ReadError::NotRecognised));
    assert_eq!(BYTES.read(&V1.write(&0).replace("score", "bytes")), Err(ReadError::Damaged));
    assert_eq!(V2.read(&V1.write(&0).replace("=1.", "=2.")), Err(ReadError::Damaged));
}

#[test]
fn the_released_spellings_are_read_beside_todays() {
    let read = |spelling, text| V2.with_v1(spelling).read(text);
    assert_eq!(read(&spelling::HMAC_CHECKSUM, "score=1.AQAAyPddZcs"), Ok(200));
    assert_eq!(read(&spelling::BARE_BASE64, "1:yA"), Ok(200));
    assert_eq!(read(&spelling::PLAIN, "1 A"), Ok(65));
    assert_eq!(V2.with_v1(&spelling::PLAIN).read(&V2.write(&9)), Ok(9));
}

#[test]
fn other_texts_are_refused_with_their_cause() {
    let line = V1.write(&1);
    for (text, error) in [
        (String::new(), ReadError::NotRecognised),
        ("1. Buy towers. 2. Win.".into(), ReadError::NotRecognised),
        ("My score = good".into(), ReadError::NotRecognised),
        (format!("{line}\n{}", V1.write(&2)), ReadError::Several),
        (format!("{line}\n").repeat(100_000), ReadError::Several),
        (" ".repeat(MAX_TEXT) + &line, ReadError::TooLarge),
    ] {
        assert_eq!(V1.read(&text), Err(error));
    }
}

proptest! {
    #![proptest_config(crate::seeded(512))]

    #[test]
    fn a_changed_character_never_gives_another_value(
        bytes: Vec<u8>,
        place: prop::sample::Index,
        character in "[ -~]",
    ) {
        let mut line = BYTES.write(&bytes);
        let place = place.index(line.len());
        line.replace_range(place..=place, &character);
        prop_assert!(BYTES.read(&line).map_or(true, |read| read == bytes));
    }

    #[test]
    fn no_text_is_taken_for_a_value_by_chance(text in "(.{0,4}#?bytes=?[0-2]?\\.?[A-D%ä \n]{0,16}){0,3}") {
        prop_assert!(BYTES.read(&text).is_err());
    }
}
