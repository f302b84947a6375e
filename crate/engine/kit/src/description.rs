//! What a screen means, as opposed to how it looks.

use crate::{Event, Point, Rect};
use serde::Serialize;

/// Chosen by the screen, and returned to it in [`Event::Activate`](crate::Event::Activate).
/// Ids from `0xF000` up belong to the widgets.
pub type ItemId = u16;

/// The page is given it too, but for the fields that serde skips.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Description {
    /// For `<html data-screen>`.
    pub screen: String,
    /// Further `data-…` attributes of `<html>`, such as `round` and `link`.
    #[serde(skip)]
    pub data: Vec<(String, String)>,
    pub title: String,
    /// What there is to read, in order.
    pub lines: Vec<String>,
    /// Spoken whenever it changes: the cursor's cell, a refusal, a result.
    pub announcement: String,
    pub items: Vec<Item>,
    /// The left and right soft keys' labels; empty where a key does nothing. Android's Back
    /// leaves the page only where the right one is empty.
    pub soft_keys: [String; 2],
    pub keypad: Keypad,
    /// Wants an [`Event::Tick`](crate::Event::Tick) on the next animation frame.
    #[serde(skip)]
    pub animating: bool,
    /// Before this time that tick would change nothing worth showing, so frames may pass without it.
    #[serde(skip)]
    pub still_until: u64,
    /// How far apart such ticks are, if they come at a steady pace.
    #[serde(skip)]
    pub tick_millis: u32,
    /// Wants a tick after this many milliseconds, even while hidden.
    #[serde(skip)]
    pub wake_in: Option<u32>,
    /// A game is under way: the display stays awake and updates wait.
    pub playing: bool,
    /// How far the whole picture is displaced.
    #[serde(skip)]
    pub shake: Point,
    /// Where no tap gets through, each with how many of the items were declared before it.
    #[serde(skip)]
    pub overlays: Vec<(Rect, u16)>,
    #[serde(skip)]
    pub scroller: Option<Scroller>,
    /// When this screen took the place of another without the player asking.
    #[serde(skip)]
    pub interrupted_at: u64,
}

/// A list that scrolls by swipe and wheel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Scroller {
    pub area: Rect,
    /// How far a finger moves for each row, in pixels.
    pub pitch: i32,
    pub first: u16,
    pub visible: u16,
    pub rows: u16,
}

impl Scroller {
    /// Pages that are shown one at a time, as a list in which one row is visible.
    pub fn pages(area: Rect, page: usize, pages: usize) -> Self {
        Self { area, pitch: 90, first: page as u16, visible: 1, rows: pages as u16 }
    }

    /// How far a swipe goes, to the nearest row. Pages turn sideways too.
    pub(crate) fn rows_in(self, from: Point, to: Point) -> i32 {
        let (across, down) = (from.x - to.x, from.y - to.y);
        let pixels = if self.visible == 1 && across.abs() > down.abs() { across } else { down };
        (pixels + pixels.signum() * self.pitch / 2) / self.pitch
    }

    pub(crate) fn scrolled(self, rows: i32) -> Event {
        let last = self.rows.saturating_sub(self.visible).max(self.first);
        let first = (i32::from(self.first) + rows).max(0).min(last.into()) as u16;
        Event::Scroll { first, visible: self.visible }
    }
}

/// What lies under the player's thumbs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Keypad {
    /// Arrows that repeat when held, and OK.
    #[default]
    Joystick,
    /// Digits in the joystick's place, with Up, Down and OK.
    Digits,
    /// For two thumbs: Left, Right and Down under one; jump (Up) and fire (OK) under the other.
    /// Several may be held at once, and none repeats.
    Action,
}

/// Something the player can choose.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Item {
    pub id: ItemId,
    /// Its name, as drawn.
    pub label: String,
    /// Its value or further detail; for a field, the text in it.
    pub value: String,
    /// Where a tap chooses it. Empty for an item that is scrolled out of view.
    pub area: Rect,
    /// The cursor is on it.
    pub selected: bool,
    pub role: Role,
    #[serde(skip)]
    pub repeat: Repeat,
    /// Choosing it cannot be taken back, so it waits until the player has seen the screen.
    #[serde(skip)]
    pub is_final: bool,
}

impl Item {
    /// The same thing to choose, whatever its value and place.
    pub(crate) fn is(&self, other: &Self) -> bool {
        // A pager's id names the row that it leads to, which changes with each press.
        self.label == other.label && (self.id == other.id || self.area == other.area)
    }
}

/// Whether choosing an item twice in quick succession is meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Repeat {
    /// A double tap or press counts once.
    #[default]
    Never,
    /// Each one counts: a letter, a cell, the next page.
    EveryPress,
    /// Each one counts, and holding it repeats: an arrow.
    WhileHeld,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Role {
    #[default]
    Button,
    Link(String),
    /// A line of text. The page lays a real input over it, for pasting and the phone's own
    /// keyboard, and reports changes with [`Event::Typed`](crate::Event::Typed).
    Field {
        max_chars: u16,
    },
}

/// What a finger meets.
pub(crate) enum Target<'a> {
    Item(&'a Item),
    Overlay,
    /// The picture itself, such as a field of cells.
    Field,
}

impl Description {
    pub(crate) fn target(&self, at: Point) -> Target<'_> {
        let overlay = self.overlays.iter().rev().find(|(area, _)| area.contains(at));
        let above = self.items.iter().skip(overlay.map_or(0, |&(_, beneath)| beneath.into()));
        match above.rev().find(|item| item.area.contains(at)) {
            Some(item) => Target::Item(item),
            None if overlay.is_some() => Target::Overlay,
            None => Target::Field,
        }
    }

    /// The topmost item at a point, unless an overlay covers it.
    pub fn item_at(&self, at: Point) -> Option<&Item> {
        if let Target::Item(item) = self.target(at) { Some(item) } else { None }
    }

    pub fn selected(&self) -> Option<&Item> {
        self.items.iter().rev().find(|item| item.selected)
    }

    /// Whether this very item is here, in the same place.
    pub(crate) fn has(&self, item: &Item) -> bool {
        self.items.iter().any(|other| other.is(item) && other.area == item.area)
    }

    pub(crate) fn scroller_at(&self, at: Point) -> Option<Scroller> {
        self.scroller.filter(|list| list.area.contains(at))
    }
}
