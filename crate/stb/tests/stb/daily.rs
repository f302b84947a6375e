use serde_json::Value;
use towers::challenge::Link;

use crate::support::{piped, report};

const SAMPLES: &str = "../games/towers/rules/samples";

fn json(args: &[&str], input: &str) -> Value {
    report(piped(args, input))
}

fn refusal(args: &[&str], input: &str) -> String {
    let output = piped(args, input);
    assert!(!output.status.success() && output.stdout.is_empty());
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn the_solution_of_each_weekday_replays_as_a_win() {
    for day in 1..=7 {
        let date = format!("2027-03-0{day}");
        let daily = json(&["daily", "--date", &date, "--json"], "");
        assert_eq!(daily["date"], date);
        let replay = json(&["replay", "-", "--json"], daily["solution"].as_str().unwrap());
        assert_eq!((&replay["finished"], &replay["winner"]), (&true.into(), &1.into()), "{date}");
    }
}

#[test]
fn a_bad_date_is_refused_with_its_cause() {
    for (date, cause) in [
        ("31.1.2027", "written YYYY-MM-DD"),
        ("2027-02-29", "from 01 to 28"),
        ("2027-13-01", "month must be"),
        ("0000-01-01", "from 1970 to 9999"),
    ] {
        assert!(refusal(&["daily", "--date", date, "--json"], "").contains(cause), "{date}");
    }
}

#[test]
fn a_shared_score_is_checked_and_a_forged_one_refused() {
    for kind in ["daily", "fortress"] {
        let message = std::fs::read_to_string(format!("{SAMPLES}/v1.{kind}.txt")).unwrap();
        let mut link = Link::read(&message).unwrap();
        let checked = json(&["daily", "--check", "-", "--json"], &message);
        assert_eq!(checked["score"], link.attempt.score.points);
        link.attempt.score.points += 100;
        assert!(refusal(&["daily", "--check", "-"], &link.to_text()).contains("do not earn"));
    }
}
