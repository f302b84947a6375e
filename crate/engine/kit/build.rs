use std::{env, fs, path::Path};
use unicode_normalization::char::{compose, decompose_canonical};

fn main() {
    words::list_languages();
    words::compile("kit");
    list_accented_letters();
}

/// Latin, Greek and Cyrillic letters with their bases and marks, for `font/accents.rs`. Unicode's
/// whole tables would outweigh the font many times over.
fn list_accented_letters() {
    let letters =
        ('\u{c0}'..='\u{24f}').chain('\u{386}'..='\u{4ff}').chain('\u{1e00}'..='\u{1eff}');
    let split = |letter: char| {
        let mut parts = Vec::new();
        decompose_canonical(letter, |part| parts.push(part));
        let (&mark, rest) = parts.split_last()?;
        let base =
            rest.iter().skip(1).try_fold(*rest.first()?, |base, &mark| compose(base, mark))?;
        Some([letter, base, mark].map(u32::from))
    };
    let table: Vec<_> = letters.filter_map(split).collect();
    let file = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join("accents.rs");
    fs::write(file, format!("&{table:?}")).expect("a writable OUT_DIR");
}
