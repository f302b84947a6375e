//! The map file: a `key: value` on each line, in any order. `maps/` has eight examples.

use std::fmt;

use thiserror::Error;

use super::plan::is_invisible;
use super::{Map, MapFault, MapPlan};
use crate::geometry::Cell;
use crate::kinds::MapKind;

pub const MAX_MAP_BYTES: usize = 16 * 1024;

const KEYS: [&str; 7] =
    ["name", "theme", "fortress", "route1-1", "route1-2", "route2-1", "route2-2"];
const NAME: usize = 0;
const THEME: usize = 1;
const FORTRESS: usize = 2;
const FIRST_ROUTE: usize = 3;

const THEMES: [&str; MapKind::COUNT] =
    ["meadow", "desert", "snow", "volcano", "swamp", "forest", "coast", "ruins"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub struct MapError {
    /// From 1, or `None` if no one line is to blame.
    pub line: Option<u32>,
    pub fault: MapFault,
}

impl fmt::Display for MapError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.fault),
            None => self.fault.fmt(out),
        }
    }
}

impl Map {
    /// Reads a map file. Case, spacing, line endings and comments after `#` make no difference.
    pub fn parse(text: &str) -> Result<Self, MapError> {
        if text.len() > MAX_MAP_BYTES {
            return Err(MapError { line: None, fault: MapFault::TooLarge });
        }
        let mut plan = MapPlan {
            name: String::new(),
            theme: MapKind::Meadow,
            fortress: Cell::default(),
            routes: Default::default(),
        };
        let mut line_of_key = [None; KEYS.len()];
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        for (number, line) in (1..).zip(lines) {
            let error = |fault| MapError { line: Some(number), fault };
            let content = line.chars().take_while(|&it| it != '#');
            let content: String = content.filter(|&it| !is_invisible(it)).collect();
            if content.trim().is_empty() {
                continue;
            }
            let (key, value) = split_line(&content).ok_or(error(MapFault::UnknownLine))?;
            if let Some(first) = line_of_key[key].replace(number) {
                return Err(error(MapFault::Repeated { first }));
            }
            plan.fill(key, value).map_err(error)?;
        }
        if line_of_key[FORTRESS].is_none() {
            return Err(MapError { line: None, fault: MapFault::NoFortress });
        }
        Self::try_from(plan).map_err(|fault| {
            let line = match fault {
                MapFault::BadName => line_of_key[NAME],
                MapFault::FortressOffField => line_of_key[FORTRESS],
                MapFault::Route(route, _) => line_of_key[FIRST_ROUTE + route.index()],
                _ => None,
            };
            MapError { line, fault }
        })
    }
}

impl MapPlan {
    fn fill(&mut self, key: usize, value: &str) -> Result<(), MapFault> {
        match key {
            NAME => self.name = value.into(),
            THEME => {
                let theme = THEMES.iter().position(|theme| theme.eq_ignore_ascii_case(value));
                self.theme = MapKind::ALL[theme.ok_or(MapFault::UnknownTheme)?];
            }
            FORTRESS => match cells(value)?[..] {
                [cell] => self.fortress = cell,
                _ => return Err(MapFault::NoFortress),
            },
            _ => self.routes[key - FIRST_ROUTE] = cells(value)?,
        }
        Ok(())
    }
}

/// Writes the map file.
impl fmt::Display for MapPlan {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let theme = THEMES[self.theme.index()];
        writeln!(out, "name: {}\ntheme: {theme}\nfortress: {}", self.name, self.fortress)?;
        for (index, waypoints) in self.routes.iter().enumerate() {
            write!(out, "route {}-{}:", index / 2 + 1, index % 2 + 1)?;
            waypoints.iter().try_for_each(|cell| write!(out, " {cell}"))?;
            writeln!(out)?;
        }
        Ok(())
    }
}

/// The key's place in [`KEYS`], and the value.
fn split_line(line: &str) -> Option<(usize, &str)> {
    let (key, value) = line.split_once(':')?;
    // Word processors turn a hyphen into a dash.
    let plain = |it: char| if matches!(it, '‐'..='—') { '-' } else { it.to_ascii_lowercase() };
    let letters = || key.chars().filter(|it| !it.is_whitespace()).map(plain);
    Some((KEYS.iter().position(|known| known.chars().eq(letters()))?, value.trim()))
}

fn cells(list: &str) -> Result<Vec<Cell>, MapFault> {
    let words = list.split(|it: char| it.is_whitespace() || matches!(it, ',' | ';' | '(' | ')'));
    let mut numbers = words.filter(|word| !word.is_empty()).map(|word| word.parse().ok());
    let mut cells = Vec::new();
    while let Some(x) = numbers.next() {
        let (x, y) = x.zip(numbers.next().flatten()).ok_or(MapFault::BadCell)?;
        cells.push(Cell::new(x, y));
    }
    Ok(cells)
}
