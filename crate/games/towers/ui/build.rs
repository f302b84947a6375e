//! Compiles the words, and lists the campaign's missions with theirs.

use std::path::Path;
use std::{env, fs};

const MISSIONS: &str = "../rules/missions";

fn main() {
    words::compile("towers");

    println!("cargo::rerun-if-changed={MISSIONS}");
    let mut files: Vec<_> = fs::read_dir(MISSIONS).unwrap().map(|it| it.unwrap().path()).collect();
    files.retain(|file| file.extension().is_some_and(|it| it == "txt"));
    files.sort();
    let entries: String = files.iter().map(|file| entry(file)).collect();
    let out = Path::new(&env::var_os("OUT_DIR").unwrap()).join("missions.rs");
    fs::write(out, format!("&[\n{entries}]")).unwrap();
}

/// `04-two-roads.txt` is the mission `two-roads`, whose words begin with `two_roads`.
fn entry(file: &Path) -> String {
    let stem = file.file_stem().unwrap().to_string_lossy();
    let (_, name) = stem.split_once('-').expect("a mission's file is named NUMBER-NAME.txt");
    let key = format!("crate::words::missions::{}", name.replace('-', "_").to_uppercase());
    let text = fs::read_to_string(file).unwrap();
    let text: Vec<_> = text.lines().filter(|line| !line.starts_with('#')).collect();
    let text = text.join("\n");
    format!(
        "Entry {{ name: {name:?}, file: {text:?}, title: {key}, brief: {key}_BRIEF, hint: {key}_HINT }},\n"
    )
}
