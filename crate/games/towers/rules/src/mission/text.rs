//! The mission file: a `key: value` on each line.

use std::fmt;
use std::ops::RangeInclusive;

use thiserror::Error;

use super::{Feat, Mission};
use crate::army::{MAX_ARMY, MAX_DELAY, MAX_INTERVAL, Row};
use crate::cards::{Card, Cards};
use crate::game::{
    Goal, MAX_ROUNDS, Mode, Placed, Scenario, ScenarioFault, Setup, SetupError, Start,
};
use crate::geometry::Cell;
use crate::kinds::{Difficulty, Fork, LEVELS, MapKind, Race, Targeting, TowerKind};
use crate::map::Route;
use crate::settings::{Setting, Settings};

pub const MAX_MISSION_BYTES: usize = 16 * 1024;

const LISTS: [&str; 4] = ["wave", "star", "tower", "enemy tower"];
const ROUTES: [&str; 4] = ["1-1", "1-2", "2-1", "2-2"];
/// Tenths of a second between the attackers of a row that names no gap.
const USUAL_GAP: u8 = 6;

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub enum MissionFault {
    #[error("a mission file has at most {MAX_MISSION_BYTES} bytes")]
    TooLarge,
    #[error("this is not `key: value` with a key that missions have")]
    UnknownLine,
    #[error("line {first} has this key already")]
    Repeated { first: u32 },
    #[error("expected {what}, but found {found}")]
    Expected { what: &'static str, found: String },
    #[error("{0} is not from {1} to {2}")]
    OutOfRange(u32, u32, u32),
    #[error("a mission needs {0}")]
    Needs(&'static str),
    #[error(transparent)]
    Setup(SetupError),
}

#[derive(Clone, Debug, PartialEq, Eq, Error)]
pub struct MissionError {
    /// From 1, or `None` if no one line is to blame.
    pub line: Option<u32>,
    pub fault: MissionFault,
}

impl fmt::Display for MissionError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.fault),
            None => self.fault.fmt(out),
        }
    }
}

type Parsed<T> = Result<T, MissionFault>;

/// What is left of a value.
struct Words<'a>(&'a str);

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || letter == ','
}

impl<'a> Words<'a> {
    fn peek(&mut self) -> &'a str {
        self.0 = self.0.trim_start_matches(is_separator);
        self.0.split(is_separator).next().unwrap_or("")
    }

    fn take(&mut self) -> &'a str {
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

    fn name(&mut self, names: &[&str], what: &'static str) -> Parsed<usize> {
        self.among(names).ok_or_else(|| self.expected(what))
    }

    /// All the remaining words.
    fn names(&mut self, names: &[&str], what: &'static str) -> Parsed<Vec<usize>> {
        let mut found = Vec::new();
        while !self.peek().is_empty() {
            found.push(self.name(names, what)?);
        }
        Ok(found)
    }

    fn number(&mut self, range: RangeInclusive<u32>) -> Parsed<u32> {
        let number = self.peek().parse().map_err(|_| self.expected("a whole number"))?;
        self.take();
        match range.contains(&number) {
            true => Ok(number),
            false => Err(MissionFault::OutOfRange(number, *range.start(), *range.end())),
        }
    }

    fn setting(&mut self, setting: Setting) -> Parsed<u32> {
        self.number(setting.range().min..=setting.range().max)
    }

    fn pair(&mut self) -> Parsed<(u8, u8)> {
        Ok((self.number(0..=255)? as u8, self.number(0..=255)? as u8))
    }

    fn end(&mut self) -> Parsed<()> {
        if self.peek().is_empty() { Ok(()) } else { Err(self.expected("no more")) }
    }

    fn row(&mut self) -> Parsed<Row> {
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

    fn tower(&mut self) -> Parsed<Placed> {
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

    fn feat(&mut self) -> Parsed<Feat> {
        let names = ["lives", "spend", "rounds", "through", "quakes"];
        let feats = [Feat::Lives, Feat::Spend, Feat::Rounds, Feat::Through, Feat::Quakes];
        let feat = feats[self.name(&names, "lives, spend, rounds, through or quakes")?];
        Ok(feat(self.number(0..=u32::MAX)?))
    }
}

/// What the lines so far have said.
struct Draft {
    settings: Settings,
    scenario: Scenario,
    seed: u32,
    opponent: Option<Difficulty>,
    portrait: String,
    place: (u8, u8),
    feats: Vec<Feat>,
}

impl Draft {
    fn read(&mut self, key: &str, words: &mut Words) -> Parsed<()> {
        let Self { settings, scenario, .. } = self;
        match key {
            "place" => self.place = words.pair()?,
            "map" => settings.map = MapKind::ALL[words.name(&MapKind::NAMES, "a map")?],
            "goal" => match words.name(&["hold", "break", "duel"], "hold, break or duel")? {
                0 => scenario.goal = Goal::Hold { rounds: words.number(1..=MAX_ROUNDS)? },
                1 => scenario.goal = Goal::Break { rounds: words.number(1..=MAX_ROUNDS)? },
                _ => settings.round_limit = words.setting(Setting::RoundLimit)?,
            },
            "opponent" => {
                let level = words.name(&Difficulty::NAMES, "easy, normal or hard")?;
                self.opponent = Some(Difficulty::ALL[level]);
            }
            "portrait" => self.portrait = words.take().into(),
            "seed" => self.seed = words.number(0..=u32::MAX)?,
            "income" => settings.round_income = words.setting(Setting::RoundIncome)?,
            "quakes" => settings.quake_uses = words.setting(Setting::QuakeUses)?,
            "skip" => scenario.skipped_rounds = words.number(0..=MAX_ROUNDS)?,
            "offers" => scenario.offers_cards = words.name(&["yes", "no"], "yes or no")? == 0,
            "star" => self.feats.push(words.feat()?),
            "wave" => {
                let rows = std::mem::take(&mut words.0).split(';');
                scenario.waves.push(rows.map(|row| Words(row).row()).collect::<Parsed<_>>()?);
            }
            _ => match key.strip_prefix("enemy ") {
                Some(key) => read_start(&mut scenario.starts[1], key, words)?,
                None => read_start(&mut scenario.starts[0], key, words)?,
            },
        }
        words.end()
    }
}

fn read_start(start: &mut Start, key: &str, words: &mut Words) -> Parsed<()> {
    match key {
        "money" => start.money = Some(words.number(0..=Setting::Money.range().max)?),
        "lives" => start.lives = Some(words.setting(Setting::Lives)?),
        "tower" => start.towers.push(words.tower()?),
        "builds" => {
            let kinds = words.names(&TowerKind::NAMES, "a tower")?;
            start.allowed_towers = kinds.into_iter().map(|it| TowerKind::ALL[it]).collect();
        }
        "sends" => {
            let races = words.names(&Race::NAMES, "a race")?;
            start.allowed_races = Some(races.into_iter().map(|it| Race::ALL[it]).collect());
        }
        "cards" => {
            let cards = words.names(&Card::NAMES, "a card")?;
            start.cards = cards.into_iter().map(|it| Card::ALL[it]).fold(Cards::NONE, Cards::with);
        }
        _ => return Err(MissionFault::UnknownLine),
    }
    Ok(())
}

impl Mission {
    /// Reads a mission file. Case, spacing, line endings and comments after `#` make no difference.
    pub fn parse(text: &str) -> Result<Self, MissionError> {
        if text.len() > MAX_MISSION_BYTES {
            return Err(MissionError { line: None, fault: MissionFault::TooLarge });
        }
        let mut draft = Draft {
            settings: Settings::default(),
            scenario: Scenario { offers_cards: false, ..Scenario::new(Goal::Win) },
            seed: 0,
            opponent: None,
            portrait: String::new(),
            place: (0, 0),
            feats: Vec::new(),
        };
        let mut keys: Vec<(String, u32)> = Vec::new();
        let text = text.trim_start_matches('\u{feff}').to_ascii_lowercase();
        let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
        for (number, line) in (1..).zip(lines) {
            let error = |fault| MissionError { line: Some(number), fault };
            let content = line.split('#').next().unwrap_or("");
            if content.trim().is_empty() {
                continue;
            }
            let (key, value) = content.split_once(':').ok_or(error(MissionFault::UnknownLine))?;
            let key = key.split_whitespace().collect::<Vec<_>>().join(" ");
            if let Some(first) = line_of(&keys, &key, 0).filter(|_| !LISTS.contains(&&*key)) {
                return Err(error(MissionFault::Repeated { first }));
            }
            draft.read(&key, &mut Words(value)).map_err(error)?;
            keys.push((key, number));
        }
        finish(draft, &keys)
    }
}

fn line_of(keys: &[(String, u32)], key: &str, nth: usize) -> Option<u32> {
    keys.iter().filter(|(other, _)| other == key).nth(nth).map(|&(_, line)| line)
}

fn finish(draft: Draft, keys: &[(String, u32)]) -> Result<Mission, MissionError> {
    let Draft { settings, scenario, seed, opponent, portrait, place, feats } = draft;
    let line = |key, nth| line_of(keys, key, nth);
    let needs = |line, what| Err(MissionError { line, fault: MissionFault::Needs(what) });
    let waves = if let Goal::Hold { rounds } = scenario.goal { rounds as usize } else { 0 };
    let is_duel = scenario.goal == Goal::Win;
    if line("goal", 0).and(line("place", 0)).is_none() {
        return needs(None, "a goal and a place");
    }
    if opponent.is_some() != is_duel || portrait.is_empty() == is_duel {
        return needs(line("goal", 0), "an opponent and a portrait in a duel, and only there");
    }
    if scenario.waves.len() != waves {
        return needs(line("wave", waves).or(line("goal", 0)), "as many waves as it holds out for");
    }
    let Ok(feats) = feats.try_into() else { return needs(line("star", 2), "two `star` lines") };

    let mode = if waves > 0 { Mode::Solo(Difficulty::Normal) } else { Mode::Duel };
    let setup = Setup { scenario: Some(scenario), ..Setup::new(settings, mode, seed.into()) };
    let Err(error) = setup.validate() else {
        return Ok(Mission { setup, opponent, portrait, place, feats });
    };
    let line = match error {
        SetupError::Scenario(ScenarioFault::BadWave(wave)) => line("wave", wave as usize - 1),
        SetupError::Scenario(ScenarioFault::BadCell(cell) | ScenarioFault::BadTower(cell)) => {
            let starts = setup.scenario.iter().flat_map(|it| &it.starts);
            starts.zip(["tower", "enemy tower"]).find_map(|(start, key)| {
                line(key, start.towers.iter().rposition(|tower| tower.cell == cell)?)
            })
        }
        _ => None,
    };
    Err(MissionError { line, fault: MissionFault::Setup(error) })
}
