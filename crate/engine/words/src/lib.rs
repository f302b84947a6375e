//! Compiles `words/<language>/<game>/<topic>.txt` into constants, for build scripts.
//!
//! A line is `key = text`, and `#` starts a comment line. `{0}`, `{1}`… stand for values and
//! `\n` for a line break. Each topic becomes a module and each key a `kit::Text`. A translation
//! that lacks a key or a placeholder stops the build.

use std::path::{Path, PathBuf};
use std::{env, fs};

const ORIGINAL: &str = "en";

/// Writes `$OUT_DIR/words.rs` for one game.
pub fn compile(game: &str) {
    let languages = languages();
    // The whole folder, because a new language moves the others within every text.
    println!("cargo::rerun-if-changed={}", root().display());
    let mut code = String::new();
    for file in names_in(&root().join(ORIGINAL).join(game)) {
        let paths: Vec<_> =
            languages.iter().map(|l| root().join(l).join(game).join(&file)).collect();
        code += &format!("pub mod {} {{\n{}}}\n", file.trim_end_matches(".txt"), constants(&paths));
    }
    write("words.rs", &code);
}

/// Writes `$OUT_DIR/languages.rs`: the language codes, in the order that texts hold them.
pub fn list_languages() {
    write("languages.rs", &format!("&{:?}", languages()));
}

fn constants(paths: &[PathBuf]) -> String {
    let topics: Vec<_> = paths.iter().map(|path| entries(path)).collect();
    let mut code = String::new();
    for (key, original) in &topics[0] {
        let mut texts = Vec::new();
        for (topic, path) in topics.iter().zip(paths) {
            let Some((_, text)) = topic.iter().find(|(other, _)| other == key) else {
                panic!("{} lacks `{key}`", path.display());
            };
            assert!(
                placeholders(text) == placeholders(original),
                "{}: `{key}` has other placeholders than the original",
                path.display()
            );
            texts.push(text.as_str());
        }
        let (name, texts) = (key.to_uppercase(), texts.join("\u{1f}"));
        code += &format!("pub const {name}: kit::Text = kit::Text::fixed({texts:?});\n");
    }
    for (topic, path) in topics.iter().zip(paths) {
        assert!(
            topic.len() == topics[0].len(),
            "{} has keys that the original lacks",
            path.display()
        );
    }
    code
}

fn entries(path: &Path) -> Vec<(String, String)> {
    let text = fs::read_to_string(path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    text.lines()
        .map(str::trim)
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(|line| match line.split_once('=') {
            Some((key, text)) => (key.trim().to_owned(), text.trim().replace("\\n", "\n")),
            None => panic!("{}: `{line}` is not `key = text`", path.display()),
        })
        .collect()
}

fn placeholders(text: &str) -> Vec<u8> {
    (0..10).filter(|n| text.contains(&format!("{{{n}}}"))).collect()
}

fn languages() -> Vec<String> {
    let mut codes = names_in(&root());
    codes.sort_by_key(|code| code != ORIGINAL);
    codes
}

fn names_in(folder: &Path) -> Vec<String> {
    let listing = fs::read_dir(folder).unwrap_or_else(|e| panic!("{}: {e}", folder.display()));
    let mut names: Vec<_> = listing
        .flatten()
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .filter(|name| !name.starts_with('.'))
        .collect();
    names.sort();
    names
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../words")
}

fn write(name: &str, code: &str) {
    let path = Path::new(&env::var_os("OUT_DIR").expect("cargo sets it")).join(name);
    fs::write(&path, code).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
}
