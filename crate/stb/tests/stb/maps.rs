use std::process::Output;

use serde_json::json;

use crate::support::{on_file, report, stb};

const COAST: &str = include_str!("../../../games/towers/rules/maps/coast.txt");

fn check(map: impl AsRef<[u8]>, flags: &[&str]) -> Output {
    on_file(&[&["maps", "check"], flags].concat(), map)
}

#[test]
fn check_describes_a_valid_map() {
    let facts = report(check(COAST, &["--json"]));
    assert_eq!((&facts["valid"], &facts["name"]), (&json!(true), &json!("Coast")));
    assert_eq!(facts["route_cells"], json!([27, 24, 29, 32]));
    let text = String::from_utf8(check(COAST, &[]).stdout).unwrap();
    assert!(
        text.starts_with("Valid") && text.contains("\n1 # # # # # # # # # # # # .\n"),
        "{text}"
    );
}

#[test]
fn check_names_the_line_and_cause_of_a_mistake() {
    for (map, cause) in [
        (COAST.replace("0,1 12,1 12,12", "0,1 12,12"), "line 6: route 1-2 does not follow a row"),
        (COAST.replace("theme: coast", "theme: moon"), "line 3: the themes are"),
        (COAST.replace("route 2-2", "# "), "route 2-2 is missing"),
        (COAST.to_owned() + &"#".repeat(20_000), "at most 16384 bytes"),
    ] {
        for flags in [&[][..], &["--json"]] {
            let output = check(&map, flags);
            let refusal = String::from_utf8(output.stderr).unwrap();
            assert!(!output.status.success() && refusal.contains(cause), "{refusal}");
        }
    }
}

#[test]
fn a_surprise_is_a_file_that_check_accepts() {
    let file = stb(&["maps", "surprise", "--seed", "7"]).stdout;
    let made = report(stb(&["maps", "surprise", "--seed", "7", "--json"]));
    assert_eq!(report(check(file, &["--json"])), made);
}

#[test]
fn the_opening_of_a_map_file_is_the_arenas() {
    let arena = report(stb(&["arena", "--only", "opening", "--json"]));
    let coast = arena["openings"].as_array().unwrap().iter().find(|it| it["map"] == "Coast");
    let checked = report(check(COAST, &["--opening", "--json"]));
    assert_eq!(checked["worst_opening_leaks"], coast.unwrap()["leaks"]);
    assert_eq!(checked["worst_opening_army"], coast.unwrap()["army"]);
}

#[test]
fn a_sample_of_surprises_meets_the_opening_target() {
    let survey = report(stb(&["maps", "survey", "--count", "20", "--measured", "10", "--json"]));
    assert_eq!((&survey["valid"], &survey["measured"]), (&json!(20), &json!(10)));
    assert!(survey["worst_opening_leaks"].as_u64().unwrap() <= 7, "{survey}");
}
