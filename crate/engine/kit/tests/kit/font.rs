//! Names keep their letters.

use kit::font::{compose, has_glyph};
use kit::{Frame, Rect, SCREEN, palette, widgets};

const ALPHABETS: [&str; 12] = [
    "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþÿß",
    "āăąćĉċčďđēĕėęěĝğġģĥħĩīĭįıĳĵķĺļľŀł",
    "ńņňŋōŏőœŕŗřśŝşšţťŧũūŭůűųŵŷźżž",
    "șțəǧǩǯǥʒɛɔɓɗƙẁẃẅỳṣḥṭḍ",
    "ơưạảấầẩẫậắằẳẵặẹẻẽếềểễệỉịọỏ",
    "ốồổỗộớờởỡợụủứừửữựỵỷỹ",
    "αβγδεζηθικλμνξοπρστυφχψω",
    "άέήίόύώϊϋ",
    "абвгдеёжзийклмнопрстуфхцчшщ",
    "ъыьэюя",
    "ґєіїўђјљњћџѓќѕ",
    "әғқңөұүһҗҳҷӣӯ",
];

fn picture(text: &str) -> Vec<u8> {
    let mut frame = Frame::default();
    frame.text(Rect::new(0, 8, 240, 11), &text.into(), widgets::BODY);
    frame.pixels()[..240 * 24].to_vec()
}

#[test]
fn every_letter_of_latin_greek_and_cyrillic_names_is_drawn_in_both_cases() {
    let mut sheet = Frame::default();
    sheet.fill(SCREEN, palette::NIGHT);
    let cases = ALPHABETS.iter().flat_map(|letters| [letters.to_uppercase(), letters.to_string()]);
    for (row, letters) in (0..).zip(cases) {
        let missing: String = letters.chars().filter(|&letter| !has_glyph(letter)).collect();
        assert_eq!(missing, "");
        sheet.text(Rect::new(2, 5 + row * 13, 238, 11), &letters.into(), widgets::BODY.foreign());
    }
    kit::testing::assert_golden(sheet.pixels(), "alphabets");
}

#[test]
fn an_accent_always_shows() {
    for (name, plain) in
        [("Peña", "Pena"), ("Łuk", "Luk"), ("Éva", "Eva"), ("Ελένη", "Ελενη"), ("Йося", "Иося")]
    {
        assert!(picture(name) != picture(plain), "{name}");
    }
}

#[test]
fn a_letter_and_its_marks_join_into_one() {
    assert_eq!(
        compose("Pen\u{303}a Nguye\u{302}\u{303}n и\u{306} x\u{301}"),
        "Peña Nguyễn й x\u{301}"
    );
}
