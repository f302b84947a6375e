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

/// For each of [`KEYS`], the number of the line that gave it.
type KeyLines = [Option<u32>; KEYS.len()];

impl Map {
    /// Reads a map file. Case, spacing, line endings and comments after `#` make no difference.
    pub fn parse(text: &str) -> Result<Self, MapError> {
        let (plan, line_of_key) = read_lines(text)?;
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

    /// Whether a text is meant as a map file, right or wrong: it has a fortress or a route.
    pub fn is_file(text: &str) -> bool {
        let is_map_line = |line| split_line(&content(line)).is_some_and(|(key, _)| key >= FORTRESS);
        lines(text).any(is_map_line)
    }
}

fn read_lines(text: &str) -> Result<(MapPlan, KeyLines), MapError> {
    if text.len() > MAX_MAP_BYTES {
        return Err(MapError { line: None, fault: MapFault::TooLarge });
    }
    let (mut plan, mut line_of_key) = (MapPlan::default(), KeyLines::default());
    for (number, line) in (1..).zip(lines(text)) {
        let error = |fault| MapError { line: Some(number), fault };
        let content = content(line);
        if content.contains(['\0', char::REPLACEMENT_CHARACTER]) {
            return Err(error(MapFault::NotText));
        } else if content.trim().is_empty() {
            continue;
        }
        let (key, value) = split_line(&content).ok_or(error(MapFault::UnknownLine))?;
        if let Some(first) = line_of_key[key].replace(number) {
            return Err(error(MapFault::Repeated { first }));
        }
        plan.fill(key, value).map_err(error)?;
    }
    match line_of_key[FORTRESS] {
        Some(_) => Ok((plan, line_of_key)),
        None => Err(MapError { line: None, fault: MapFault::NoFortress }),
    }
}

impl MapPlan {
    /// Reads a map file whose lines make sense, though its map may be wrong or unfinished.
    pub fn parse(text: &str) -> Result<Self, MapError> {
        Ok(read_lines(text)?.0)
    }

    /// Writes the map file in the shape of an earlier one, whose comments and order it keeps.
    pub fn rewrite(&self, earlier: &str) -> String {
        let written = self.to_string();
        let mut unplaced: Vec<_> = written.lines().map(Some).collect();
        let mut text = String::new();
        for line in lines(earlier) {
            let new = split_line(&content(line)).and_then(|(key, _)| unplaced.get_mut(key)?.take());
            text += new.unwrap_or(line);
            if let (Some(_), Some((_, comment))) = (new, line.split_once('#')) {
                text.extend([" #", comment]);
            }
            text.push('\n');
        }
        text.extend(unplaced.into_iter().flatten().flat_map(|line| [line, "\n"]));
        text
    }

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

/// Whichever line endings the text has.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// A line without its comment and invisible marks.
fn content(line: &str) -> String {
    line.chars().take_while(|&it| it != '#').filter(|&it| !is_invisible(it)).collect()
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
