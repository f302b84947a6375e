//! The mission file: a `key: value` on each line.

use std::fmt;

use thiserror::Error;

use super::words::{Parsed, Words};
use super::{Feat, Mission};
use crate::cards::{Card, Cards};
use crate::game::{Goal, MAX_ROUNDS, Mode, Scenario, ScenarioFault, Setup, SetupError, Start};
use crate::kinds::{Difficulty, MapKind, Race, TowerKind};
use crate::map::lines;
use crate::settings::{Setting, Settings};

pub const MAX_MISSION_BYTES: usize = 16 * 1024;

const LISTS: [&str; 4] = ["wave", "star", "tower", "enemy tower"];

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
        for (number, line) in (1..).zip(lines(&text)) {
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
