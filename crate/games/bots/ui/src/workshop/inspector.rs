//! One bot's commands, each explained in words, under a picture of its path and ranges.

use bots::Problem;
use kit::widgets::{self, BODY, Choice, Menu, Row};
use kit::{Context, Event, Frame, Key, Rect, fill};

use super::meanings::Setting;
use super::plans;
use super::prompts::Number;
use crate::art::View;
use crate::words::{commands, workshop};
use crate::{Next, Screen, Shared, wording};

const PICTURE: Rect = Rect::new(0, 23, 240, 72);
const MEANING: Rect = Rect::new(4, 98, 232, 46);
const ROWS: Rect = Rect::new(8, 149, 224, Menu::height(Setting::ALL.len() + 1));

pub struct Inspector {
    bot: usize,
    menu: Menu,
    /// The row adjusted last. A run of steps on it is undone as one.
    adjusting: Option<usize>,
}

impl Inspector {
    pub fn new(bot: usize) -> Self {
        Self { bot, menu: Menu::default(), adjusting: None }
    }

    fn adjust(
        &mut self,
        row: usize,
        step: i32,
        shared: &mut Shared,
        cx: &mut Context,
    ) -> Result<(), Problem> {
        let Some(setting) = Setting::ALL.get(row) else { return Ok(()) };
        let changed = shared.project.edit(self.adjusting == Some(row), cx, |draft| {
            let value = setting.read(&draft.level().bots[self.bot]);
            setting.write(draft, self.bot, value.saturating_add_signed(step as i8))
        })?;
        if changed {
            self.adjusting = Some(row);
        }
        Ok(())
    }

    fn type_value(&mut self, digits: String) -> Next {
        self.adjusting = None;
        match Setting::ALL.get(self.menu.cursor) {
            Some(&setting) => Next::open(Number { bot: self.bot, setting, digits }),
            None => Next::Stay,
        }
    }
}

impl Screen<Shared> for Inspector {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if let Event::Key(Key::Digit(digit)) = event {
            return self.type_value(digit.to_string());
        }
        let before = self.menu.cursor;
        let outcome = match self.menu.handle(event, Setting::ALL.len() + 1, cx) {
            Some(Choice::Adjust(row, step)) => {
                self.adjust(row, step, shared, cx).map(|()| Next::Stay)
            }
            Some(Choice::Row(row)) if row == Setting::ALL.len() => shared
                .project
                .edit(false, cx, |draft| draft.remove_bot(self.bot))
                .map(|_| Next::BACK),
            // A first tap on a row only shows what it means.
            Some(Choice::Row(row)) if row == before => Ok(self.type_value(String::new())),
            Some(Choice::Back) => Ok(Next::BACK),
            Some(Choice::Row(_)) | None => Ok(Next::Stay),
        };
        outcome.unwrap_or_else(|problem| {
            cx.refuse(wording::problem(&problem));
            Next::Stay
        })
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let Some(level) = shared.project.level() else { return };
        let bot = &level.bots[self.bot];
        let title =
            fill!("{0} ({1},{2})", wording::bot_name(bot.kind), bot.cell.column, bot.cell.row);
        widgets::page(frame, "bots-bot", &title);
        plans::draw(frame, View::around(PICTURE, &level.map, bot.cell), level, Some(self.bot));

        let setting = Setting::ALL.get(self.menu.cursor);
        let meaning = setting.map_or(commands::REMOVES, |setting| setting.meaning(bot));
        let inside = widgets::window(frame, MEANING);
        frame.paragraph(inside.row(2, 33), &meaning, BODY);
        frame.announce(&meaning);

        let row =
            |setting: &Setting| Row::adjustable(setting.label(bot.kind), setting.read(bot).into());
        let mut rows: Vec<_> = Setting::ALL.iter().map(row).collect();
        rows.push(Row::new(workshop::REMOVE_BOT));
        self.menu.draw(frame, ROWS, &rows);
        widgets::back_button(frame);
    }
}
