//! Reading the value on a line of a mission file, a word at a time.

use std::ops::RangeInclusive;

use super::{Feat, MissionFault};
use crate::army::{MAX_ARMY, MAX_DELAY, MAX_INTERVAL, Row};
use crate::game::Placed;
use crate::geometry::Cell;
use crate::kinds::{Fork, LEVELS, Race, Targeting, TowerKind};
use crate::map::Route;
use crate::settings::Setting;

const ROUTES: [&str; 4] = ["1-1", "1-2", "2-1", "2-2"];
/// Tenths of a second between the attackers of a row that names no gap.
const USUAL_GAP: u8 = 6;

pub(super) type Parsed<T> = Result<T, MissionFault>;

/// What is left of a value.
pub(super) struct Words<'a>(pub &'a str);

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

impl<'a> Words<'a> {
    fn peek(&mut self) -> &'a str {
        self.0 = self.0.trim_start_matches(is_separator);
        self.0.split(is_separator).next().unwrap_or("")
    }

    pub(super) fn take(&mut self) -> &'a str {
        let word = self.peek();
        self.0 = &self.0[word.len()..];
        word
    }

    fn expected(&mut self, what: &'static str) -> MissionFault {
        let found = match self.peek() {
            "" => "nothing".into(),
            word => ["`", word, "`"].concat(),
        };
        MissionFault::Expected { what, found }
    }

    /// Takes the next word if it is one of `names`, and gives its place among them.
    fn among(&mut self, names: &[&str]) -> Option<usize> {
        let word = self.peek();
        let index = names.iter().position(|name| name.eq_ignore_ascii_case(word))?;
        self.take();
        Some(index)
    }

    pub(super) fn name(&mut self, names: &[&str], what: &'static str) -> Parsed<usize> {
        self.among(names).ok_or_else(|| self.expected(what))
    }

    /// All the remaining words.
    pub(super) fn names(&mut self, names: &[&str], what: &'static str) -> Parsed<Vec<usize>> {
        let mut found = Vec::new();
        while !self.peek().is_empty() {
            found.push(self.name(names, what)?);
        }
        Ok(found)
    }

    pub(super) fn number(&mut self, range: RangeInclusive<u32>) -> Parsed<u32> {
        let number = self.peek().parse().map_err(|_| self.expected("a whole number"))?;
        self.take();
        match range.contains(&number) {
            true => Ok(number),
            false => Err(MissionFault::OutOfRange(number, *range.start(), *range.end())),
        }
    }

    pub(super) fn setting(&mut self, setting: Setting) -> Parsed<u32> {
        self.number(setting.range().min..=setting.range().max)
    }

    pub(super) fn pair(&mut self) -> Parsed<(u8, u8)> {
        Ok((self.number(0..=255)? as u8, self.number(0..=255)? as u8))
    }

    pub(super) fn end(&mut self) -> Parsed<()> {
        if self.peek().is_empty() { Ok(()) } else { Err(self.expected("no more")) }
    }

    pub(super) fn row(&mut self) -> Parsed<Row> {
        let count = self.number(1..=MAX_ARMY)?;
        let race = Race::ALL[self.name(&Race::NAMES, "a race")?];
        let route = Route::ALL[self.name(&ROUTES, "a route such as 1-2")?];
        let mut row = Row { interval: USUAL_GAP, ..Row::new(race, 1, route, count) };
        while !self.peek().is_empty() {
            match self.name(&["level", "gap", "wait", "boss"], "level, gap, wait or boss")? {
                0 => row.level = self.number(1..=LEVELS.into())? as u8,
                1 => row.interval = self.number(1..=MAX_INTERVAL.into())? as u8,
                2 => row.delay = self.number(0..=MAX_DELAY.into())? as u16,
                _ => row.boss = true,
            }
        }
        Ok(row)
    }

    pub(super) fn tower(&mut self) -> Parsed<Placed> {
        let fork = self.among(&Fork::NAMES).map(|index| Fork::ALL[index]);
        let (kind, level) = match fork {
            Some(fork) => (fork.kind(), LEVELS),
            None => (TowerKind::ALL[self.name(&TowerKind::NAMES, "a tower or a fork")?], 1),
        };
        let (x, y) = self.pair()?;
        let mut tower =
            Placed { kind, cell: Cell::new(x, y), level, fork, targeting: Targeting::First };
        while !self.peek().is_empty() {
            match self.name(&["level", "aim"], "level or aim")? {
                0 => tower.level = self.number(1..=LEVELS.into())? as u8,
                _ => tower.targeting = Targeting::ALL[self.name(&Targeting::NAMES, "a target")?],
            }
        }
        Ok(tower)
    }

    pub(super) fn feat(&mut self) -> Parsed<Feat> {
        let names = ["lives", "spend", "rounds", "through", "quakes"];
        let feats = [Feat::Lives, Feat::Spend, Feat::Rounds, Feat::Through, Feat::Quakes];
        let feat = feats[self.name(&names, "lives, spend, rounds, through or quakes")?];
        Ok(feat(self.number(0..=u32::MAX)?))
    }
}
