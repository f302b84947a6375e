//! Embeds the game in release builds of the server.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(embedded_site)");
    let release = env::var("PROFILE").is_ok_and(|profile| profile == "release");
    if release {
        match embed_site() {
            Ok(()) => println!("cargo::rustc-cfg=embedded_site"),
            Err(error) => {
                error.to_string().lines().for_each(|line| println!("cargo::error={line}"))
            }
        }
    }
}

fn embed_site() -> Result<()> {
    let root = PathBuf::from(env::var("CARGO_MANIFEST_DIR")?).join("../..").canonicalize()?;
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let mut site = root.join("dist");
    println!("cargo::rerun-if-changed={}", site.display());
    // `cargo install --git` starts from a bare checkout.
    if !site.join("index.html").is_file() {
        site = out.join("site");
        build_site(&root, &site, &out.join("target"))?;
    }
    Ok(fs::write(out.join("site.rs"), format!("&[{}]", file_table(&site, &site)?))?)
}

/// The inner build needs its own `target` directory, because the outer one holds the lock on ours.
fn build_site(root: &Path, site: &Path, target: &Path) -> Result<()> {
    let output = Command::new(root.join("scripts/site/for-install"))
        .arg(site)
        .env("CARGO_TARGET_DIR", target)
        // Flags for the native compiler mean nothing to the wasm one.
        .env_remove("CARGO_ENCODED_RUSTFLAGS")
        .output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    if !site.join("index.html").is_file() {
        return Err("the web build left no index.html".into());
    }
    Ok(())
}

/// Rust source for the `(path, contents)` of every file under `directory`.
fn file_table(site: &Path, directory: &Path) -> Result<String> {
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
