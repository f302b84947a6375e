use std::process::Output;

use serde_json::{Value, json};

use crate::support::{on_file, report, stb};

const LEVEL: &str = "Name First steps\nMap\n###############\n#P...........X#\n###############\nEnd\n\
    Bot 0,7,1\nBotSpeed 1\nBotClever 0\nBotPath 5,10\n";

fn stb_bots(args: &[&str]) -> Output {
    stb(&[&["bots"], args].concat())
}

fn on_level(level: impl AsRef<[u8]>, args: &[&str]) -> Output {
    on_file(&[&["bots"], args].concat(), level)
}

fn bots_after(level: impl AsRef<[u8]>, ticks: u32) -> Value {
    report(on_level(level, &["run", "--json", "--ticks", &ticks.to_string()]))["bots"].take()
}

#[test]
fn check_describes_a_valid_level() {
    assert_eq!(
        report(on_level(LEVEL, &["check", "--json"])),
        json!({ "valid": true, "name": "First steps", "width": 15, "height": 3, "bots": 1 })
    );
    assert!(on_level(LEVEL, &["check"]).stdout.starts_with(b"Valid"));
}

#[test]
fn run_gives_a_bots_left_edge_in_sixteenths() {
    for (ticks, x16) in [(0, 112), (1, 113), (48, 160), (49, 159), (128, 80), (160, 112)] {
        let bot = json!({ "kind": 0, "x16": x16, "armour": 1, "shots": 0, "frozen": 0 });
        assert_eq!(bots_after(LEVEL, ticks), json!([bot]), "after {ticks} ticks");
    }
}

#[test]
fn a_destroyed_bot_keeps_its_place_in_the_list_and_a_gun_outlives_the_player() {
    let level = format!("{LEVEL}Bot 5,12,1\nBotClever 255\nBotPath 4,20\nBotFire 50\n");
    let bots = bots_after(level, 1000);
    assert_eq!((&bots[0]["kind"], &bots[0]["armour"]), (&json!(0), &json!(0)));
    assert_eq!((&bots[1]["x16"], &bots[1]["shots"]), (&json!(192), &json!(20)));
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let windows = format!("\u{feff}{}", LEVEL.replace('\n', "\r\n"));
    let utf16 = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin = [LEVEL.as_bytes(), b"; p\xe4\xe4ty"].concat();
    for saved in [windows.into_bytes(), utf16, latin] {
        assert_eq!(bots_after(saved, 60), bots_after(LEVEL, 60));
    }
}

#[test]
fn run_plays_recorded_keys() {
    let level = "../games/bots/rules/levels/09-cold-feet.txt";
    let keys = "../games/bots/rules/tests/bots/wins/09-cold-feet.txt";
    let end = report(stb_bots(&["run", level, "--input", keys, "--ticks", "9000", "--json"]));
    assert_eq!(end["outcome"], "won");
}

#[test]
fn a_refusal_names_its_cause_and_prints_nothing_else() {
    let changed = |right, wrong| LEVEL.replace(right, wrong);
    for command in ["check", "run"] {
        let refuse = |level: String| on_level(level, &[command, "--json"]);
        for (output, cause) in [
            (refuse(changed("Speed", "Sped")), "line 8: unknown command \"BotSped\"; did you mean"),
            (refuse(changed("Speed 1", "Fire 256")), "line 8: \"256\" is not a whole number"),
            (refuse(";".repeat(300_000)), "limit of 256 KiB"),
            (stb_bots(&[command, "missing.txt"]), "missing.txt"),
        ] {
            assert!(!output.status.success() && output.stdout.is_empty());
            assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        }
    }
}
