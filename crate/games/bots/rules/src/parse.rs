//! Reads the level language, and remembers which line said what so that an editor can change it.

use crate::{
    Ammo, Cell, Command, Kind, Level, LevelError, MAX_BOTS, MAX_FILE_BYTES, MAX_MAP_SIDE, Map,
    Placement, Problem, Scenery, Tile,
};

/// Where each part of a level stands in its text. Lines count from 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub name: Option<usize>,
    pub scenery: Option<usize>,
    pub rows: Vec<usize>,
    pub bots: Vec<BotLines>,
}

#[derive(Clone, Debug)]
pub(crate) struct BotLines {
    pub bot: usize,
    pub commands: Vec<(Command, usize)>,
}

impl BotLines {
    /// The line whose value counts: the last, if the command is repeated.
    pub fn line_of(&self, command: Command) -> Option<usize> {
        self.commands.iter().rev().find(|&&(other, _)| other == command).map(|&(_, line)| line)
    }
}

#[derive(Clone, Copy)]
enum Keyword {
    Version,
    Name,
    Scenery,
    Map,
    End,
    Bot,
    Describe(Command),
}

/// Each keyword, as an error shows its use.
const USAGE: [(Keyword, &str); 11] = [
    (Keyword::Version, "Version 1"),
    (Keyword::Name, "Name text"),
    (Keyword::Scenery, "Scenery n"),
    (Keyword::Map, "Map"),
    (Keyword::End, "End"),
    (Keyword::Bot, "Bot type,x,y"),
    (Keyword::Describe(Command::Clever), "BotClever n"),
    (Keyword::Describe(Command::Speed), "BotSpeed n"),
    (Keyword::Describe(Command::Armour), "BotArmour n"),
    (Keyword::Describe(Command::Path), "BotPath a,b"),
    (Keyword::Describe(Command::Fire), "BotFire n"),
];

impl std::str::FromStr for Level {
    type Err = LevelError;

    fn from_str(text: &str) -> Result<Level, LevelError> {
        parse(text).map(|(level, _)| level)
    }
}

pub(crate) fn parse(text: &str) -> Result<(Level, Layout), LevelError> {
    if text.len() > MAX_FILE_BYTES {
        return Err(Problem::TooLarge.at(1));
    }
    let mut parser = Parser::default();
    for (number, line) in (1..).zip(lines(text)) {
        let code = code(&line);
        if !code.is_empty() {
            parser.read(code, number).map_err(|problem| problem.at(number))?;
        }
    }
    parser.finish()
}

/// The lines of a file, whichever system's line ends it has.
pub(crate) fn lines(text: &str) -> Vec<String> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
    text.split_terminator(['\n', '\r']).map(String::from).collect()
}

/// A line without its comment and the spaces around it.
pub(crate) fn code(line: &str) -> &str {
    line.split_once(';').map_or(line, |(code, _)| code).trim()
}

#[derive(Default)]
struct Parser {
    name: String,
    scenery: Scenery,
    map: Map,
    map_line: Option<usize>,
    in_map: bool,
    start: Option<Cell>,
    bots: Vec<Placement>,
    layout: Layout,
}

impl Parser {
    fn read(&mut self, code: &str, line: usize) -> Result<(), Problem> {
        let (word, rest) = code.split_once(char::is_whitespace).unwrap_or((code, ""));
        let known = USAGE.into_iter().find(|(_, usage)| name_in(usage).eq_ignore_ascii_case(word));
        let Some((keyword, usage)) = known else {
            return if self.in_map { self.read_row(code, line) } else { Err(unknown(code)) };
        };
        match keyword {
            Keyword::End if self.in_map => {
                let [] = values(rest, usage)?;
                self.in_map = false;
            }
            Keyword::End => return Err(Problem::OutsideMap),
            _ if self.in_map => return Err(Problem::NoEnd),
            Keyword::Version => match values(rest, usage)? {
                [1] => {}
                [other] => return Err(Problem::UnknownVersion(other)),
            },
            Keyword::Name if rest.contains(char::REPLACEMENT_CHARACTER) => {
                return Err(Problem::UnreadableName);
            }
            Keyword::Name => {
                self.name = rest.trim().to_owned();
                self.layout.name = Some(line);
            }
            Keyword::Scenery => {
                let [number] = values(rest, usage)?;
                let scenery = Scenery::ALL.get(usize::from(number));
                self.scenery = *scenery.ok_or(Problem::UnknownScenery(number))?;
                self.layout.scenery = Some(line);
            }
            Keyword::Map if self.map_line.is_some() => return Err(Problem::SecondMap),
            Keyword::Map => {
                let [] = values(rest, usage)?;
                (self.map_line, self.in_map) = (Some(line), true);
            }
            Keyword::Bot => self.place(values(rest, usage)?, line)?,
            Keyword::Describe(command) => self.describe(command, rest, usage, line)?,
        }
        Ok(())
    }

    fn read_row(&mut self, code: &str, line: usize) -> Result<(), Problem> {
        let tile = |symbol| Tile::from_symbol(symbol).ok_or(Problem::UnknownTile(symbol));
        let row =
            code.chars().map(tile).collect::<Result<Vec<_>, _>>().map_err(
                |problem| match unknown(code) {
                    misspelt @ Problem::Misspelt { likely: "End", .. } => misspelt,
                    _ => problem,
                },
            )?;
        let (found, expected) = (row.len(), self.map.width() as usize);
        if found > MAX_MAP_SIDE || self.layout.rows.len() == MAX_MAP_SIDE {
            return Err(Problem::MapTooLarge);
        }
        if !self.layout.rows.is_empty() && found != expected {
            return Err(Problem::RaggedRow { found, expected });
        }
        for (column, _) in (0..).zip(&row).filter(|&(_, &tile)| tile == Tile::Start) {
            if self.start.replace(Cell::new(column, self.map.height())).is_some() {
                return Err(Problem::SecondStart);
            }
        }
        self.map.push_row(&row);
        self.layout.rows.push(line);
        Ok(())
    }

    fn place(&mut self, [number, column, row]: [u8; 3], line: usize) -> Result<(), Problem> {
        let &kind = Kind::ALL.get(usize::from(number)).ok_or(Problem::UnknownBot(number))?;
        if self.bots.len() == MAX_BOTS {
            return Err(Problem::TooManyBots);
        }
        self.bots.push(Placement::new(kind, Cell::new(column.into(), row.into())));
        self.layout.bots.push(BotLines { bot: line, commands: Vec::new() });
        Ok(())
    }

    fn describe(
        &mut self,
        command: Command,
        rest: &str,
        usage: &'static str,
        line: usize,
    ) -> Result<(), Problem> {
        let (Some(bot), Some(lines)) = (self.bots.last_mut(), self.layout.bots.last_mut()) else {
            return Err(Problem::NoBotYet(command.name()));
        };
        match command {
            Command::Clever => [bot.clever] = values(rest, usage)?,
            Command::Speed => [bot.speed] = values(rest, usage)?,
            Command::Armour => [bot.armour] = values(rest, usage)?,
            Command::Path => bot.path = values(rest, usage)?,
            Command::Fire => [bot.fire] = values(rest, usage)?,
        }
        lines.commands.push((command, line));
        let [first, second] = bot.path;
        match bot.kind {
            _ if bot.armour == 0 => Err(Problem::NoArmour),
            Kind::Gun => Ammo::from_number(first).map(drop).ok_or(Problem::UnknownBullet(first)),
            _ if first > second => Err(Problem::BackwardsPath(first, second)),
            _ => Ok(()),
        }
    }

    /// The checks that need the whole file, since bots may come before the map.
    fn finish(self) -> Result<(Level, Layout), LevelError> {
        let Parser { name, scenery, map, mut bots, layout, .. } = self;
        let map_line = self.map_line.ok_or(Problem::NoMap.at(1))?;
        if self.in_map {
            return Err(Problem::NoEnd.at(map_line));
        }
        let start = self.start.ok_or(Problem::NoStart.at(map_line))?;
        map.find(Tile::Exit).next().ok_or(Problem::NoExit.at(map_line))?;
        for (bot, lines) in bots.iter_mut().zip(&layout.bots) {
            if !map.contains(bot.cell) {
                let (width, height) = (map.width(), map.height());
                return Err(Problem::OffMap { width, height }.at(lines.bot));
            }
            if map.is_wall(bot.cell) {
                return Err(Problem::InWall.at(lines.bot));
            }
            let (first, last) = bot.beat(&map);
            match lines.line_of(Command::Path) {
                None => bot.fit_path_to(&map),
                Some(_) if (first..=last).contains(&bot.cell.column) => {}
                Some(line) => return Err(Problem::OffPath(bot.cell.column).at(line)),
            }
        }
        Ok((Level { name, scenery, map, start, bots }, layout))
    }
}

fn name_in(usage: &'static str) -> &'static str {
    usage.split_once(' ').map_or(usage, |(name, _)| name)
}

fn values<const N: usize>(text: &str, usage: &'static str) -> Result<[u8; N], Problem> {
    let words = text.split(|c: char| c == ',' || c.is_whitespace()).filter(|word| !word.is_empty());
    let numbers = words.map(|word| word.parse().map_err(|_| Problem::BadValue(excerpt(word))));
    let numbers = numbers.collect::<Result<Vec<u8>, _>>()?;
    numbers.try_into().map_err(|_| Problem::ValueCount { usage })
}

/// Explains a line that starts with no keyword, with the likely one if any is close.
fn unknown(code: &str) -> Problem {
    if code.contains(['#', '.']) && code.chars().all(|c| Tile::from_symbol(c).is_some()) {
        return Problem::OutsideMap;
    }
    let found = excerpt(code.split_whitespace().next().unwrap_or(code));
    // Values may be stuck to the command, and "Bot" may be left off it.
    let typed = found.trim_end_matches(|c| !codec::letters::is_letter(c)).to_ascii_lowercase();
    let spellings = [format!("bot{typed}"), typed];
    let candidates = USAGE.iter().filter_map(|(_, usage)| {
        let name = name_in(usage);
        let lower = name.to_ascii_lowercase();
        let slips = spellings.iter().map(|typed| strsim::osa_distance(typed, &lower)).min()?;
        (slips <= name.len() / 3 && !spellings[1].is_empty()).then_some((slips, name))
    });
    match candidates.min() {
        Some((_, likely)) => Problem::Misspelt { found, likely },
        None => Problem::UnknownCommand(found),
    }
}

/// Enough of a word to recognise it by in a message.
fn excerpt(word: &str) -> String {
    word.chars().take(24).collect()
}
