use std::process::Output;

use serde_json::Value;
use towers::replay::{Nickname, Replay};

use crate::support::piped;

const SAMPLE: &str = "../games/towers/rules/samples/v1-duel.replay.txt";

fn replay(args: &[&str], input: &str) -> Output {
    piped(&[&["replay"], args].concat(), input)
}

fn sample() -> Replay {
    Replay::read(&std::fs::read_to_string(SAMPLE).unwrap()).unwrap()
}

#[test]
fn a_file_is_printed_with_a_row_for_each_player_and_round() {
    let table = String::from_utf8(replay(&[SAMPLE], "").stdout).unwrap();
    let rows = table.lines().filter(|line| line.trim().starts_with(|c: char| c.is_ascii_digit()));
    assert_eq!(rows.count(), 2 * sample().record.rounds.len());
    assert!(table.contains(&format!("State hash {:016x}", sample().hash)));
}

#[test]
fn a_link_on_standard_input_is_printed_as_json() {
    let link = format!("https://games.example/#{}\n", sample().to_text());
    let json: Value = serde_json::from_slice(&replay(&["-", "--json"], &link).stdout).unwrap();
    let game = sample().play().unwrap();
    assert_eq!(json["hash"], format!("{:016x}", game.hash()));
    assert_eq!(json["finished"], true);
    let last = json["rounds"].as_array().unwrap().last().unwrap();
    assert_eq!(last["round"], game.round());
    assert_eq!(last["players"][1]["defence"], game.history().last().unwrap()[1].defence);
}

#[test]
fn the_players_names_are_printed_as_text() {
    let names = ["Väinö", "\"a\\n\" %s {0}"];
    let named = Replay { names: Some(names.map(|it| Nickname::new(it).unwrap())), ..sample() };
    let table = String::from_utf8(replay(&["-"], &named.to_text()).stdout).unwrap();
    assert!(table.contains(&format!("Player 1 is {}\nPlayer 2 is {}\n", names[0], names[1])));
    for (given, expected) in [(named, Value::from_iter(names)), (sample(), Value::Null)] {
        let output = replay(&["-", "--json"], &given.to_text());
        assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["names"], expected);
    }
}

#[test]
fn a_refusal_names_its_cause_and_prints_nothing_else() {
    let mut illegal = sample();
    illegal.record.rounds[1].turns[0].plan.insert(0, towers::Command::Quake);
    let cases = [
        ("-", illegal.to_text(), "in round 2, a command of player 1 is refused"),
        ("-", sample().to_text()[..50].to_owned(), "its end is missing"),
        ("Cargo.toml", String::new(), "not a Tower Battles replay"),
        ("missing.txt", String::new(), "missing.txt"),
    ];
    for (file, input, cause) in cases {
        let output = replay(&[file, "--json"], &input);
        assert!(!output.status.success() && output.stdout.is_empty());
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}
