//! What holds for every subcommand that reads a file.

use std::process::{Command, Output};

use crate::support::printed;

const LEVEL: &str = "Name Päivä\nMap\nP.X\nEnd\n";
const REPLAY: &str = include_str!("../../../games/towers/rules/samples/v1-duel.replay.txt");
const REPLAY_COMMAND: &[&str] = &["replay"];
const BOARD_COMMAND: &[&str] = &["mines", "inspect"];
const LEVEL_COMMAND: &[&str] = &["bots", "check"];
const MAP: &str = include_str!("../../../games/towers/rules/maps/coast.txt");
const MAP_LINK: &str = include_str!("../../../games/towers/rules/samples/v1.map-link.txt");
const MAP_COMMAND: &[&str] = &["maps", "check"];

fn run(command: &[&str], name: &str, bytes: impl AsRef<[u8]>) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), bytes).unwrap();
    let mut stb = Command::new(env!("CARGO_BIN_EXE_stb"));
    stb.current_dir(&folder).args(command).args([name, "--json"]).output().unwrap()
}

fn report(command: &[&str], bytes: impl AsRef<[u8]>) -> String {
    printed(run(command, "file.txt", bytes))
}

#[test]
fn utf_16_of_either_byte_order_reads_as_utf_8_does() {
    for (command, text) in [
        (REPLAY_COMMAND, REPLAY),
        (BOARD_COMMAND, "00*\n*00\n"),
        (LEVEL_COMMAND, LEVEL),
        (MAP_COMMAND, MAP),
    ] {
        let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = windows.encode_utf16().flat_map(order).collect();
            assert_eq!(report(command, bytes), report(command, text));
        }
    }
}

#[test]
fn a_link_opens_from_a_message_and_a_cut_one_is_called_cut() {
    for (command, text, fragment) in [
        (REPLAY_COMMAND, REPLAY, REPLAY.lines().skip(1).collect()),
        (BOARD_COMMAND, "3x2:2,1,u30", "mines=3x2:2,1,u30".to_owned()),
        (LEVEL_COMMAND, LEVEL, format!("bots={}", bots::link::encode(LEVEL))),
        (MAP_COMMAND, MAP, MAP_LINK.trim().to_owned()),
    ] {
        let message =
            format!("Try *https://game.example/?utm_source=x%23{fragment}&fbclid=1*, dad.");
        assert_eq!(report(command, message), report(command, text));
        let cut = format!("Try https://game.example/#{}… dad", &fragment[..fragment.len() - 2]);
        let refusal = String::from_utf8(run(command, "file.txt", cut).stderr).unwrap();
        assert!(refusal.contains("end is missing"), "{refusal}");
    }
}

#[test]
fn a_file_name_is_printed_as_text() {
    for command in [REPLAY_COMMAND, BOARD_COMMAND, LEVEL_COMMAND, MAP_COMMAND, &["bots", "run"]] {
        let output = run(command, "ä\u{1b}[2J\u{9b}\u{202e}\n.txt", "nonsense");
        let refusal = String::from_utf8(output.stderr).unwrap();
        assert!(refusal.contains(r#""ä\u{1b}[2J\u{9b}\u{202e}\n.txt""#), "{refusal}");
        assert!(!refusal.trim_end().contains(char::is_control), "{refusal:?}");
    }
}

#[test]
fn a_minesweeper_replay_is_named_as_one() {
    let refusal = run(BOARD_COMMAND, "Expert 48.5.AVF", [52, 9, 0, 7, 1, 5, 3, 4]).stderr;
    assert!(String::from_utf8_lossy(&refusal).contains("a Minesweeper replay (.avf)"));
}
