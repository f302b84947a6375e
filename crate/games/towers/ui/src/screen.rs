//! What a screen is, what it may touch and where it can lead.

use crate::store::Store;
use kit::widgets::{self, Toast};
use kit::words::common;
use kit::{Context, Event, Extra, Frame, ItemId, Rect, Text};

/// What every screen may use while it handles an event.
pub struct Ui<'a> {
    pub cx: &'a mut Context,
    pub store: &'a mut Store,
    pub toast: &'a mut Toast,
}

impl Ui<'_> {
    pub fn tell(&mut self, text: Text) {
        self.toast.show(text, self.cx);
    }

    pub fn refuse(&mut self, why: Text) {
        self.toast.refuse(why, self.cx);
    }
}

pub enum Next {
    Stay,
    Back,
    /// Back to the main menu.
    Home,
    Open(Box<dyn Screen>),
    /// Opens a screen straight above the main menu.
    Start(Box<dyn Screen>),
    /// Opens an extra game when its module has come.
    Fetch(Extra),
}

pub trait Screen {
    fn handle(&mut self, event: &Event, ui: &mut Ui) -> Next;

    fn draw(&self, frame: &mut Frame, store: &Store);

    /// Called instead of `handle` while another screen covers this one, so that a duel goes on.
    /// `true` closes the screens above, because this one needs the player.
    fn carry_on(&mut self, _event: &Event, _ui: &mut Ui) -> bool {
        false
    }

    /// Adds what holds even while covered, such as the next time to wake.
    fn remind(&self, _frame: &mut Frame) {}

    fn is_extra(&self) -> bool {
        false
    }

    /// A match is under way, which an invitation must not replace.
    fn is_busy(&self) -> bool {
        false
    }

    /// The opponent is waiting for the player, so no link may cover the match.
    fn needs_player(&self) -> bool {
        false
    }
}

/// The handset turns this item into the right soft key.
pub const BACK: ItemId = 0xEFFF;

/// Finishes a page with a way back for those who play by touch.
pub fn back_button(frame: &mut Frame) {
    let area = Rect::new(1, 1, 28, 20);
    let style = widgets::plate(frame, area, false);
    frame.text(area, &Text::fixed("◀"), style.centred());
    frame.item(BACK, area, &common::BACK, &Text::EMPTY, false);
}
