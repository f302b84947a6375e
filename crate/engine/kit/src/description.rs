//! What a screen means, as opposed to how it looks.

use crate::{Point, Rect};
use serde::{Deserialize, Serialize};

/// Chosen by the screen, and returned to it in [`Event::Activate`](crate::Event::Activate).
/// Ids from `0xF000` up belong to the widgets.
pub type ItemId = u16;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    /// For `<html data-screen>`.
    pub screen: String,
    /// Further `data-…` attributes of `<html>`, such as `round` and `link`.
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
    pub animating: bool,
    /// Wants a tick after this many milliseconds, even while hidden.
    pub wake_in: Option<u32>,
    /// A game is under way: the display stays awake and updates wait.
    pub playing: bool,
    /// How far the whole picture is displaced.
    pub shake: Point,
}

/// What lies under the player's thumbs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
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

impl Description {
    /// The topmost item at a point.
    pub fn item_at(&self, at: Point) -> Option<&Item> {
        self.items.iter().rev().find(|item| item.area.contains(at))
    }
}
