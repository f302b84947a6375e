//! `stb arena` and `stb bench`. What they measure is too slow, or too noisy, to assert here.

use serde_json::Value;

use crate::support::{report, stb};

fn json(args: &[&str]) -> Value {
    report(stb(&[args, &["--json"]].concat()))
}

#[test]
fn the_arena_reports_figures_that_follow_from_its_matches() {
    let report = json(&["arena", "--matches", "1", "--seed", "5"]);
    let number = |value: &Value| value.as_f64().unwrap();
    let pairings = report["pairings"].as_array().unwrap();
    for line in pairings {
        assert_eq!(
            ["wins", "draws", "losses"].map(|it| number(&line[it])).iter().sum::<f64>(),
            1.0
        );
    }
    let line = |player: &str, opponent: &str| {
        pairings.iter().find(|it| it["player"] == player && it["opponent"] == opponent).unwrap()
    };
    for (figure, from) in [
        ("hard_beats_normal", &line("Hard", "Normal")["wins"]),
        ("normal_beats_easy", &line("Normal", "Easy")["wins"]),
        ("first_seat_share", &line("Hard", "Hard")["wins"]),
        ("median_rounds", &line("Hard", "Hard")["median_rounds"]),
    ] {
        assert_eq!(number(&report[figure]), number(from), "{figure}");
    }

    let single_minded = pairings.iter().filter(|it| it["player"].as_str().unwrap().contains(','));
    let wins: Vec<f64> = single_minded.map(|line| number(&line["wins"])).collect();
    assert_eq!(wins.len(), 16);
    assert_eq!(number(&report["best_single_minded_share"]), wins.into_iter().fold(0.0, f64::max));
    let shares = report["spending"].as_array().unwrap().iter().map(|it| number(&it["share"]));
    assert!((shares.clone().sum::<f64>() - 2.0).abs() < 1e-9);
    assert_eq!(number(&report["least_used_share"]), shares.fold(1.0, f64::min));
    assert_eq!(report["round_limit_share"] == 1.0, report["median_rounds"] == 30.0);

    for (figure, list, key) in [
        ("worst_opening_leaks", "openings", "leaks"),
        ("best_recipe_share", "recipes", "win_share"),
    ] {
        let by_map = report[list].as_array().unwrap();
        assert_eq!(by_map.len(), 8);
        let most = by_map.iter().map(|it| number(&it[key])).fold(0.0, f64::max);
        assert_eq!(number(&report[figure]), most);
    }
    assert!(number(&report["worst_opening_leaks"]) <= 7.0);
    assert_eq!(report["forks"].as_array().unwrap().len(), 12);
    assert!(report["cards"].as_array().unwrap().len() >= 18);
}

#[test]
fn the_arena_runs_only_the_parts_asked_for_under_the_rulebook_named() {
    let report = json(&["arena", "--matches", "2", "--rules", "1", "--only", "mirror,cards"]);
    assert_eq!(report["pairings"].as_array().unwrap().len(), 1);
    assert_eq!(report["spending"].as_array().unwrap().len(), 12);
    assert!(report["quiet_round_share"].is_number() && report["best_recipe_share"].is_null());
    assert_eq!(report["cards"], Value::Array(Vec::new()));

    let unknown = ["arena", "--rules", "99"];
    let output = stb(&unknown);
    assert!(!output.status.success());
    assert!(String::from_utf8_lossy(&output.stderr).contains("there is no rulebook 99"));
}

#[test]
fn the_bench_reports_its_figures() {
    let figures = json(&["bench"]);
    let number = |name: &str| figures[name].as_f64().unwrap();
    assert!(number("heavy_realtime_factor") > 0.0 && number("heavy_battle_seconds") > 60.0);
    let ratio = number("tick_microseconds_500") / number("tick_microseconds_50");
    assert!((number("tenfold_cost_ratio") - ratio).abs() < 1e-6);
}
