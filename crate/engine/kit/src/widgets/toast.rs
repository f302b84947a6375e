//! A short message that lies over the screen for a while, and is announced.

use super::{BODY, window};
use crate::palette::{GOLD, RED};
use crate::words::common;
use crate::{Context, Event, FileProblem, Frame, Rect, ShareResult, Text, sound};

#[derive(Clone, Debug, Default)]
pub struct Toast {
    text: Text,
    until: u64,
    refusal: bool,
}

impl Toast {
    pub fn show(&mut self, text: Text, cx: &Context) {
        let reading_time = 1500 + 50 * text.get(cx.language()).len().min(200) as u64;
        *self = Self { text, until: cx.now() + reading_time, refusal: false };
    }

    /// Says why something cannot be done.
    pub fn refuse(&mut self, text: Text, cx: &mut Context) {
        self.show(text, cx);
        self.refusal = true;
        cx.play(sound::REFUSE);
        cx.vibrate(30);
    }

    pub fn dismiss(&mut self) {
        self.until = 0;
    }

    /// Reports how sharing, copying or opening a file went, if that is what the event tells.
    pub fn report(&mut self, event: &Event, cx: &mut Context) {
        match event {
            Event::Shared(ShareResult::Copied) => self.show(common::LINK_COPIED, cx),
            Event::Shared(ShareResult::Failed) => self.refuse(common::SHARE_FAILED, cx),
            Event::FileOpened(Err(FileProblem::TooLarge)) => {
                self.refuse(common::FILE_TOO_LARGE, cx)
            }
            Event::FileOpened(Err(FileProblem::Unreadable)) => {
                self.refuse(common::FILE_UNREADABLE, cx)
            }
            _ => {}
        }
    }

    /// Call it last, with the row that the message starts at.
    pub fn draw(&self, frame: &mut Frame, top: i32) {
        if frame.now() >= self.until {
            return;
        }
        frame.wake_at(self.until);
        frame.announce(&self.text);
        let height = frame.paragraph_height(204, &self.text, BODY).min(110);
        let area = Rect::new(12, top, 216, height + 10);
        let inside = window(frame, area);
        frame.outline(area.inset(1, 1), if self.refusal { RED } else { GOLD });
        frame.paragraph(inside, &self.text, BODY.centred());
    }
}
