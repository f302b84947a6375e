//! Runs the command, and reads what it prints.

use std::io::Write;
use std::process::{Command, Output, Stdio};

use serde_json::Value;

pub fn stb(args: &[&str]) -> Output {
    piped(args, "")
}

/// With `input` on standard input.
pub fn piped(args: &[&str], input: &str) -> Output {
    let mut child = Command::new(env!("CARGO_BIN_EXE_stb"))
        .args(args)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    child.wait_with_output().unwrap()
}

/// With a file that holds `contents` as the last argument.
pub fn on_file(args: &[&str], contents: impl AsRef<[u8]>) -> Output {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, contents).unwrap();
    stb(&[args, &[file.path().to_str().unwrap()]].concat())
}

#[track_caller]
pub fn printed(output: Output) -> String {
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn report(output: Output) -> Value {
    serde_json::from_str(&printed(output)).unwrap()
}
