//! The campaign's missions: each can be won with three stars, and none by playing without a thought.
//!
//! `UPDATE_MISSIONS=1` searches for a new win wherever the recorded one no longer holds.

mod files;
mod players;
mod search;

use std::fs;
use std::path::{Path, PathBuf};

use players::{Idle, Recipe, Recording, play};
use towers::replay::Replay;
use towers::{MAX_STARS, Match, Mission, Seat};

/// The missions that teach the controls may be won by anyone.
const LESSONS: usize = 3;

fn path(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// In the campaign's order, each with its name.
fn campaign() -> Vec<(String, Mission)> {
    let mut files: Vec<_> =
        fs::read_dir(path("missions")).unwrap().map(|file| file.unwrap().path()).collect();
    files.sort();
    let read = |file: PathBuf| {
        let mission = Mission::parse(&fs::read_to_string(&file).unwrap());
        let (_, name) = file.file_stem().unwrap().to_str().unwrap().split_once('-').unwrap();
        (name.into(), mission.unwrap_or_else(|error| panic!("{}: {error}", file.display())))
    };
    files.into_iter().map(read).collect()
}

fn hints(name: &str) -> Vec<String> {
    let hints = fs::read_to_string(path("tests/missions/hints.txt")).unwrap();
    let line = hints.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "));
    line.into_iter().flat_map(|line| line.split("; ")).map(String::from).collect()
}

/// Only the player's commands are taken from the file: the computer thinks for itself. With the
/// match comes whether it ends in the recorded state.
fn play_recording(file: &Path, mission: &Mission) -> Option<(Match, bool)> {
    let replay = Replay::read(&fs::read_to_string(file).ok()?).ok()?;
    let game = play(mission, &mut Recording(&replay.record));
    let is_as_recorded = game.hash() == replay.hash;
    Some((game, is_as_recorded))
}

#[test]
fn every_mission_has_a_recorded_win_with_three_stars() {
    let mut unproved = Vec::new();
    for (name, mission) in campaign() {
        let file = path(&format!("tests/missions/wins/{name}.txt"));
        let has_all_stars = |game: &Match| mission.stars(game) == MAX_STARS;
        let recorded = play_recording(&file, &mission);
        if matches!(&recorded, Some((game, true)) if has_all_stars(game)) {
            continue;
        }
        // Under a new rulebook the old moves often still win.
        let old_moves = recorded.map(|(game, _)| game).into_iter();
        let mut tries = old_moves.chain(search::tries(&mission, hints(&name)));
        match std::env::var_os("UPDATE_MISSIONS").and_then(|_| tries.find(has_all_stars)) {
            Some(game) => {
                fs::write(&file, Replay::new(&game, Seat::First, mission.against()).to_file())
                    .unwrap()
            }
            None => unproved.push(name),
        }
    }
    assert!(unproved.is_empty(), "{unproved:?} need UPDATE_MISSIONS=1, or easier stars");
}

fn won_by(missions: &[(String, Mission)], play: impl Fn(&Mission) -> Match) -> Vec<&str> {
    let won = missions.iter().filter(|(_, mission)| mission.stars(&play(mission)) > 0);
    won.map(|(name, _)| name.as_str()).collect()
}

#[test]
fn an_idle_player_wins_no_mission() {
    assert_eq!(won_by(&campaign(), |mission| play(mission, &mut Idle)), [""; 0]);
}

#[test]
fn a_little_of_everything_wins_the_first_mission_and_none_after_the_lessons() {
    let (campaign, plain) = (campaign(), |mission: &Mission| play(mission, &mut Recipe::default()));
    assert_eq!(won_by(&campaign[..1], plain).len(), 1);
    assert_eq!(won_by(&campaign[LESSONS..], plain), [""; 0]);
}

#[test]
fn the_plain_plan_wins_once_it_follows_the_hint() {
    let (mut followed, mut lost) = (0, Vec::new());
    for (name, mission) in campaign() {
        for hint in hints(&name) {
            followed += 1;
            if mission.stars(&play(&mission, &mut Recipe::parse(&hint))) == 0 {
                lost.push(format!("{name}: {hint}"));
            }
        }
    }
    assert!(followed > 0 && lost.is_empty(), "{lost:?}");
}

#[test]
fn the_campaign_ends_in_an_even_duel_against_hard() {
    let (_, last) = campaign().pop().unwrap();
    let scenario = towers::Scenario::new(towers::Goal::Win);
    assert_eq!(last.opponent, Some(towers::Difficulty::Hard));
    assert_eq!((last.setup.scenario, last.setup.settings), (Some(scenario), Default::default()));
}

/// For tuning: how the plain plan, each hint and the search fare in the missions that `MISSIONS`
/// lists, or in all. `TRIES` says how many of the search's matches to show.
#[test]
#[ignore = "prints a table"]
fn report() {
    let wanted = std::env::var("MISSIONS").ok();
    let tries = std::env::var("TRIES").map_or(1, |tries| tries.parse().unwrap());
    for (name, mission) in campaign() {
        if wanted.as_ref().is_some_and(|wanted| !wanted.contains(&name)) {
            continue;
        }
        let show = |player: &str, game: &Match| {
            let [own, enemy] = Seat::ALL.map(|seat| game.player(seat));
            let (stars, spent) = (mission.stars(game), own.purse.offence + own.purse.defence);
            let (lives, through, round) = (own.lives, enemy.leaks, game.round());
            println!(
                "  {stars}★ {lives:2}♥ {through:2} through ${spent:<4} round {round} {player}"
            );
        };
        println!("{name}, {:?}", mission.feats);
        show("plain", &play(&mission, &mut Recipe::default()));
        hints(&name).iter().for_each(|it| show(it, &play(&mission, &mut Recipe::parse(it))));
        search::tries(&mission, Vec::new()).take(tries).for_each(|game| show("search", &game));
    }
}
