//! The handset's menus and the screens of Tower Battles.

mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

use kit::widgets::{self, Choice, Menu, PAGE, Row};
use kit::{Context, Effect, Event, Extra, Frame, Game};
use words::menus as w;

pub struct Handset {
    menu: Menu,
    extra: Option<Box<dyn Game>>,
}

impl Handset {
    pub fn new(_cx: &mut Context) -> Self {
        Self { menu: Menu::default(), extra: None }
    }

    /// Answers [`Effect::Load`].
    pub fn plug(&mut self, _extra: Extra, game: Box<dyn Game>) {
        self.extra = Some(game);
    }
}

impl Game for Handset {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        if let Some(extra) = &mut self.extra {
            extra.handle(event, cx);
            if cx.effects.contains(&Effect::Quit) {
                cx.effects.retain(|effect| *effect != Effect::Quit);
                self.extra = None;
            }
        } else if let Some(Choice::Row(row)) = self.menu.handle(&event, 2, cx) {
            cx.request(Effect::Load(Extra::ALL[row]));
        }
    }

    fn draw(&self, frame: &mut Frame) {
        if let Some(extra) = &self.extra {
            return extra.draw(frame);
        }
        widgets::page(frame, "main", &w::TITLE);
        self.menu.draw(frame, PAGE, &[Row::new(w::MINES), Row::new(w::BOTS)]);
    }
}
