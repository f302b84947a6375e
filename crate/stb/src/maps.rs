//! `stb maps`

use std::collections::{BTreeMap, HashSet};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressIterator;
use serde_json::{Value, json};
use towers::{Cell, FIELD_CELLS, MAX_MAP_BYTES, Map, MapFault, Mode, Route, Settings, Setup};

use crate::{arena, input};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  stb maps check map.txt\n  stb maps surprise --seed 7 > map.txt"
)]
pub struct Args {
    #[command(subcommand)]
    action: Action,
    /// Print one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Check a map file, and name the line and cause of its first mistake
    Check {
        /// The map's file, or one holding its link; - reads standard input
        file: PathBuf,
        /// Also find the most lives that a first army takes from a plain defence
        #[arg(long)]
        opening: bool,
    },
    /// Print the file of the map that Surprise Me makes from a seed
    Surprise {
        /// The number in the map's name
        #[arg(long)]
        seed: u32,
    },
    /// Make many surprise maps, and measure the opening on the first of them
    Survey {
        /// How many maps to make
        #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
        count: u32,
        /// On how many of them to try every first army
        #[arg(long, default_value_t = 100)]
        measured: usize,
        /// The seed of the first map; the others count up from it
        #[arg(long, default_value_t = 0)]
        seed: u32,
    },
}

pub fn run(args: Args) -> Result<()> {
    let (json, text) = match args.action {
        Action::Check { file, opening } => check(&read_map(&file)?, opening)?,
        Action::Surprise { seed } => {
            let map = Map::surprise(seed);
            (facts(&map), map.plan().to_string())
        }
        Action::Survey { count, measured, seed } => survey(seed, count, measured)?,
    };
    let report = if args.json { json.to_string() + "\n" } else { text };
    Ok(std::io::stdout().write_all(report.as_bytes())?)
}

fn read_map(path: &Path) -> Result<Map> {
    input::open(path, MAX_MAP_BYTES, |file| {
        ensure!(file.bytes.len() <= MAX_MAP_BYTES, MapFault::TooLarge);
        if Map::is_link(&file.text) {
            Map::from_link(&file.text).context("the map's link")
        } else {
            Ok(Map::parse(&file.text)?)
        }
    })
}

fn route_cells(map: &Map) -> [usize; 4] {
    Route::ALL.map(|route| map.path(route).cells().len())
}

fn facts(map: &Map) -> Value {
    json!({
        "valid": true,
        "name": map.plan().name,
        "theme": format!("{:?}", map.theme()).to_lowercase(),
        "route_cells": route_cells(map),
        "road_cells": Cell::all().filter(|&cell| map.is_road(cell)).count(),
        "text": map.plan().to_string(),
        "link": map.to_link(),
    })
}

fn check(map: &Map, with_opening: bool) -> Result<(Value, String)> {
    let (mut json, name, lengths) = (facts(map), &map.plan().name, route_cells(map));
    let mut text = format!("Valid. Name: {name:?}; cells in each route: {lengths:?}\n");
    text += &picture(map);
    text += &format!("Link: #{}\n", map.to_link());
    if with_opening {
        let (leaks, army) = worst_opening(map)?;
        text += &format!("The worst opening takes {leaks} lives: {army}\n");
        (json["worst_opening_leaks"], json["worst_opening_army"]) = (leaks.into(), army.into());
    }
    Ok((json, text))
}

/// Entries are their numbers, roads `#` and the fortress `F`.
fn picture(map: &Map) -> String {
    let draw = |cell: Cell| {
        let sign = match map.entries().iter().position(|&entry| entry == cell) {
            Some(entry) => ['1', '2'][entry],
            None if map.is_fortress(cell) => 'F',
            None if map.is_road(cell) => '#',
            None => '.',
        };
        [sign, if cell.x + 1 == FIELD_CELLS { '\n' } else { ' ' }]
    };
    Cell::all().flat_map(draw).collect()
}

/// By the measure and the default seed of `stb arena`.
fn worst_opening(map: &Map) -> Result<(u32, String)> {
    let setup = Setup::new(Settings::default(), Mode::Duel, 1);
    arena::worst_army(Setup { map: Some(map.clone()), ..setup })
}

fn survey(first: u32, count: u32, measured: usize) -> Result<(Value, String)> {
    let maps: Vec<Map> = (0..count).map(|step| Map::surprise(first.wrapping_add(step))).collect();
    let valid = maps.iter().filter(|map| Map::parse(&map.plan().to_string()).is_ok()).count();
    let roads = |map: &Map| Cell::all().map(|cell| map.is_road(cell)).collect::<Vec<_>>();
    let different = maps.iter().map(roads).collect::<HashSet<_>>().len();
    let sample = &maps[..measured.min(maps.len())];
    let mut maps_by_leaks = BTreeMap::<u32, u32>::new();
    for map in sample.iter().progress() {
        *maps_by_leaks.entry(worst_opening(map)?.0).or_default() += 1;
    }
    let mut text = format!("{count} maps: {valid} valid, {different} with different roads\n");
    for (leaks, maps) in &maps_by_leaks {
        text += &format!("The worst opening takes {leaks} lives on {maps} of {}\n", sample.len());
    }
    let json = json!({
        "maps": count,
        "valid": valid,
        "different": different,
        "measured": sample.len(),
        "worst_opening_leaks": maps_by_leaks.keys().max(),
        "maps_by_leaks": maps_by_leaks,
    });
    Ok((json, text))
}
