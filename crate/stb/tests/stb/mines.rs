use std::process::{Command, Output};

use serde_json::{Value, json};

use crate::support::{on_file, printed, stb};

const EXAMPLE: &str = "0*0000*\n0000**0\n0000000\n*0000*0\n0*00000\n0000000\n0000*00\n";

fn generate(flags: &str) -> Output {
    stb(&Vec::from_iter(["mines", "generate"].into_iter().chain(flags.split(' '))))
}

fn inspect(board: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    on_file(&[&["mines", "inspect"], flags].concat(), board)
}

fn report(board: impl AsRef<[u8]>) -> Value {
    serde_json::from_slice(&inspect(board, &["--json"]).stdout).unwrap()
}

#[test]
fn a_board_without_a_first_cell_has_no_verdict() {
    assert_eq!(report(EXAMPLE), json!({ "width": 7, "height": 7, "mines": 8, "bbbv": 15 }));
    assert_eq!(
        report([3, 2, 0, 1, 2, 0]),
        json!({ "width": 3, "height": 2, "mines": 1, "bbbv": 2 })
    );
}

#[test]
fn a_coin_toss_is_reported_as_a_guess() {
    assert_eq!(report("4x2:0,0,u10")["no_guess"], false);
    assert!(printed(inspect("4x2:0,0,u10", &[])).ends_with("From x=0, y=0: needs a guess\n"));
}

#[test]
fn generated_boards_are_plain_ids_that_need_no_guess_and_follow_the_seed() {
    let boards = |seed| {
        printed(generate(&format!("--width 9 --height 8 --mines 12 --count 3 --seed {seed}")))
    };
    let ids = boards(7);
    assert_eq!((ids.lines().count(), &ids), (3, &boards(7)));
    assert_ne!(ids, boards(8));
    for id in ids.lines() {
        assert!(id.starts_with("9x8:") && id.contains(",u"), "{id}");
        let report = report(id);
        assert_eq!((&report["mines"], &report["no_guess"]), (&json!(12), &json!(true)));
    }
}

/// Where the sgt-puzzles package is installed. `crate/games/mines/rules` keeps some of its boards for elsewhere.
#[test]
fn fresh_boards_from_tathams_generator_need_no_guess() {
    let run = |program| Command::new(program).args(["--generate", "20", "30x16n99#1991"]).output();
    let Ok(tatham) = run("sgt-mines").or_else(|_| run("/usr/games/sgt-mines")) else {
        return eprintln!("skipped: sgt-mines is not installed");
    };
    let reports: Vec<Value> = printed(tatham).lines().map(report).collect();
    assert_eq!(reports.len(), 20);
    assert!(reports.iter().all(|report| report["mines"] == 99 && report["no_guess"] == true));
}

#[test]
fn a_refusal_names_its_place_and_cause_and_prints_nothing_else() {
    for (output, cause) in [
        (inspect("00*\n0x0", &["--json"]), "line 2: 'x' in column 2"),
        (inspect([3, 2, 0, 1, 3, 0], &["--json"]), "byte 4: cell x=3, y=0 is outside"),
        (generate("--width 3 --height 3 --mines 9"), "9 mines leave no safe cell"),
        (generate("--width 50 --height 50 --mines 1500"), "ask for fewer mines"),
        (generate("--width 0"), "--width"),
    ] {
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains(cause) && output.stdout.is_empty(), "{message}");
        assert!(!output.status.success());
    }
}
