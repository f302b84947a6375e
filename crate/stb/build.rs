//! Embeds the game in release builds of the server.

use std::path::{Path, PathBuf};
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(embedded_site)");
    let release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    if release && cfg!(feature = "serve") {
        match embed_site() {
            Ok(()) => println!("cargo::rustc-cfg=embedded_site"),
            Err(message) => println!("cargo::error={message}"),
        }
    }
}

fn embed_site() -> Result<(), Box<dyn std::error::Error>> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let site = root.join("dist");
    println!("cargo::rerun-if-changed={}", site.display());
    if !site.join("index.html").is_file() {
        return Err("the game is not built: run scripts/build".into());
    }
    Ok(fs::write(out.join("site.rs"), format!("&[{}]", file_table(&site, &site)?))?)
}

/// Rust source for the `(path, contents)` of every file under `directory`.
fn file_table(site: &Path, directory: &Path) -> Result<String, Box<dyn std::error::Error>> {
    let mut paths: Vec<_> =
        fs::read_dir(directory)?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<_>>()?;
    paths.retain(|path| path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] != b'.'));
    paths.sort();
    let row = |path: &PathBuf| match path.is_dir() {
        true => file_table(site, path),
        false => Ok(format!("({:?}, include_bytes!({path:?})),\n", path.strip_prefix(site)?)),
    };
    paths.iter().map(row).collect()
}
