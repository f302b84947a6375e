//! Edits a level by changing its text in place, so comments and the author's order survive.

use crate::parse::{self, Layout};
use crate::{Cell, Command, Kind, Level, LevelError, Problem, Scenery, Tile};

/// A level and the text it came from. Every edit leaves it valid, or is refused.
#[derive(Clone, Debug)]
pub struct Draft {
    text: String,
    level: Level,
    layout: Layout,
}

impl Draft {
    pub fn new(text: &str) -> Result<Draft, LevelError> {
        let (level, layout) = parse::parse(text)?;
        Ok(Draft { text: text.to_owned(), level, layout })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn level(&self) -> &Level {
        &self.level
    }

    /// The index of the bot that starts in `cell`; the last one, if several do.
    pub fn bot_at(&self, cell: Cell) -> Option<usize> {
        self.level.bots.iter().rposition(|bot| bot.cell == cell)
    }

    /// Painting the start moves it, since a level has only one. So does painting its only exit.
    pub fn paint(&mut self, cell: Cell, tile: Tile) -> Result<(), Problem> {
        let map = &self.level.map;
        if !map.contains(cell) {
            return Err(Problem::OffMap { width: map.width(), height: map.height() });
        }
        let mut lines = self.lines();
        let unique = matches!(tile, Tile::Start | Tile::Exit);
        if let (true, &[old]) = (unique, &map.find(tile).take(2).collect::<Vec<_>>()[..]) {
            self.write_tile(&mut lines, old, Tile::Air);
        }
        self.write_tile(&mut lines, cell, tile);
        self.commit(&lines)
    }

    /// Adds a bot with its defaults, and returns its index.
    pub fn add_bot(&mut self, kind: Kind, cell: Cell) -> Result<usize, Problem> {
        let mut lines = self.lines();
        lines.push(bot_line(kind, cell));
        self.commit(&lines)?;
        Ok(self.level.bots.len() - 1)
    }

    /// Moves a bot, and with it the `BotPath` that it has been given.
    pub fn move_bot(&mut self, index: usize, cell: Cell) -> Result<(), Problem> {
        let mut lines = self.lines();
        let (bot, layout) = (&self.level.bots[index], &self.layout.bots[index]);
        rewrite(&mut lines[layout.bot - 1], &bot_line(bot.kind, cell));
        if let Some(line) = layout.line_of(Command::Path).filter(|_| bot.kind != Kind::Gun) {
            let shift = cell.column - bot.cell.column;
            let path = bot.path.map(|end| (i32::from(end) + shift).clamp(0, 255) as u8);
            rewrite(&mut lines[line - 1], &command_line(Command::Path, &path));
        }
        self.commit(&lines)
    }

    /// Removes a bot's commands. Comments on their lines stay.
    pub fn remove_bot(&mut self, index: usize) -> Result<(), Problem> {
        let mut lines = self.lines();
        let bot = &self.layout.bots[index];
        for line in bot.commands.iter().rev().map(|&(_, line)| line).chain([bot.bot]) {
            rewrite(&mut lines[line - 1], "");
            if lines[line - 1].trim().is_empty() {
                lines.remove(line - 1);
            }
        }
        self.commit(&lines)
    }

    pub fn set(&mut self, index: usize, command: Command, values: &[u8]) -> Result<(), Problem> {
        let bot = &self.layout.bots[index];
        let last = bot.commands.last().map_or(bot.bot, |&(_, line)| line);
        self.write_line(bot.line_of(command), last, command_line(command, values))
    }

    /// A name is one line and cannot hold a `;`, which becomes a comma.
    pub fn rename(&mut self, name: &str) -> Result<(), Problem> {
        let words: Vec<&str> = name.split_whitespace().collect();
        let code = format!("Name {}", words.join(" ").replace(';', ","));
        self.write_line(self.layout.name, 0, code)
    }

    pub fn set_scenery(&mut self, scenery: Scenery) -> Result<(), Problem> {
        let code = format!("Scenery {}", scenery as u8);
        self.write_line(self.layout.scenery, self.layout.name.unwrap_or(0), code)
    }

    /// Rewrites a command's line, or adds one after the line `after` if it has none.
    fn write_line(
        &mut self,
        line: Option<usize>,
        after: usize,
        code: String,
    ) -> Result<(), Problem> {
        let mut lines = self.lines();
        match line {
            Some(line) => rewrite(&mut lines[line - 1], &code),
            None => lines.insert(after, code),
        }
        self.commit(&lines)
    }

    fn lines(&self) -> Vec<String> {
        parse::lines(&self.text)
    }

    fn write_tile(&self, lines: &mut [String], cell: Cell, tile: Tile) {
        let line = &mut lines[self.layout.rows[cell.row as usize] - 1];
        let at = indent(line) + cell.column as usize;
        line.replace_range(at..=at, &tile.symbol().to_string());
    }

    /// The parser is the only judge of an edit, so the editor cannot make a file it would refuse.
    fn commit(&mut self, lines: &[String]) -> Result<(), Problem> {
        *self = Draft::new(&(lines.join("\n") + "\n")).map_err(|error| error.problem)?;
        Ok(())
    }
}

fn bot_line(kind: Kind, cell: Cell) -> String {
    format!("Bot {},{},{}", kind as u8, cell.column, cell.row)
}

fn command_line(command: Command, values: &[u8]) -> String {
    let values: Vec<String> = values.iter().map(u8::to_string).collect();
    format!("{} {}", command.name(), values.join(","))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// Replaces a line's command, keeping its indentation and comment.
fn rewrite(line: &mut String, code: &str) {
    let start = indent(line);
    line.replace_range(start..start + parse::code(line).len(), code);
}
