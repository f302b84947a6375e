//! Rough tests of letters, for names that people write.
//!
//! The standard library's are exact, but their Unicode tables would add 15 KB to the download.

/// Whether it may be part of a word in some script, as opposed to a digit, a space or a sign.
pub fn is_letter(character: char) -> bool {
    match character {
        ..'À' => character.is_ascii_alphabetic(),
        '×' | '÷' => false,
        // Punctuation, symbols, invisible marks and emoji.
        '\u{2000}'..='\u{303f}' | '\u{e000}'..='\u{f8ff}' | '\u{fe00}'..='\u{ff20}' => false,
        '\u{ffe0}'..='\u{ffff}' | '\u{1f000}'..='\u{1ffff}' | '\u{e0000}'.. => false,
        _ => true,
    }
}

/// With the capitals of European languages in lower case.
pub fn lowercase(text: &str) -> String {
    let lower = |letter: char| {
        let code = u32::from(letter);
        let step = match letter {
            'A'..='Z' | 'À'..='Ö' | 'Ø'..='Þ' | 'Α'..='Ω' | 'А'..='Я' => 0x20,
            'Ѐ'..='Џ' => 0x50,
            // Each of these capitals is followed by its small letter.
            'Ā'..='Į' | 'Ĳ'..='Ķ' | 'Ŋ'..='Ŷ' => 1 - code % 2,
            'Ĺ'..='Ň' | 'Ź'..='Ž' => code % 2,
            _ => 0,
        };
        char::from_u32(code + step).unwrap_or(letter)
    };
    text.chars().map(lower).collect()
}

/// The words and numbers of a name, of which a file's name can safely be made.
pub fn words(name: &str) -> Vec<&str> {
    let is_between = |character: char| !is_letter(character) && !character.is_ascii_digit();
    name.split(is_between).filter(|word| !word.is_empty()).collect()
}
