//! A short message that lies over the screen for a while, and is announced.

use super::{BODY, window};
use crate::palette::{GOLD, RED};
use crate::words::common;
use crate::{Color, Context, Environment, Event, FileProblem, Frame, Rect, ShareResult, Text};

#[derive(Clone, Debug, Default)]
pub struct Toast {
    pub(crate) text: Text,
    until: u64,
    pub(crate) is_refusal: bool,
}

/// Reports how sharing, copying or opening a file went, if that is what the event tells.
pub fn report_exchange(event: &Event, cx: &mut Context) {
    match event {
        Event::Shared(ShareResult::Copied) => cx.tell(common::LINK_COPIED),
        Event::Shared(ShareResult::Failed) => cx.refuse(common::SHARE_FAILED),
        Event::FileOpened(Err(FileProblem::TooLarge)) => cx.refuse(common::FILE_TOO_LARGE),
        Event::FileOpened(Err(FileProblem::Unreadable)) => cx.refuse(common::FILE_UNREADABLE),
        _ => {}
    }
}

impl Toast {
    pub fn new(text: Text, env: &Environment) -> Self {
        let reading_time = 1500 + 50 * text.get(env.preferences.language).len().min(200) as u64;
        Self { text, until: env.now + reading_time, is_refusal: false }
    }

    pub fn dismiss(&mut self) {
        self.until = 0;
    }

    /// Call it last, with the row that the message starts at.
    pub fn draw(&self, frame: &mut Frame, top: i32) {
        if frame.now() >= self.until {
            return;
        }
        frame.wake_at(self.until);
        message(frame, top, &self.text, if self.is_refusal { RED } else { GOLD });
    }
}

/// Draws and announces what a toast does, for a message that lasts as long as its cause.
pub fn message(frame: &mut Frame, top: i32, text: &Text, border: Color) {
    frame.announce(text);
    let height = frame.paragraph_height(204, text, BODY).min(110);
    let area = Rect::new(12, top, 216, height + 10);
    let inside = window(frame, area);
    frame.outline(area.inset(1, 1), border);
    frame.paragraph(inside, text, BODY.centred());
}
