//! What a finger or a mouse does: as the page reports it, and as a screen hears of it.

use crate::{ItemId, Point};

/// What the player used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    /// The keypad, a keyboard or a gamepad.
    #[default]
    Key,
    Finger,
    Mouse,
    /// A screen reader, which names the item that it wants in the accessible mirror.
    Mirror,
}

impl Source {
    /// Whether it points at a place, and so needs no cursor.
    pub fn points(self) -> bool {
        matches!(self, Self::Finger | Self::Mouse)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pointer {
    pub at: Point,
    pub button: Button,
    pub shift: bool,
    /// Ctrl, or Command on a Mac.
    pub ctrl: bool,
}

impl Pointer {
    pub const fn new(at: Point, button: Button) -> Self {
        Self { at, button, shift: false, ctrl: false }
    }

    pub fn source(self) -> Source {
        if self.button == Button::Touch { Source::Finger } else { Source::Mouse }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Touch,
    Left,
    Middle,
    Right,
    /// Left and right together.
    Both,
}

/// What the page reports of a [`Pointer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Down,
    /// With no button down, a mouse hovers.
    Move,
    Up,
    Cancel,
    /// The wheel has turned by this many pixels.
    Wheel(Point),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gesture {
    pub kind: GestureKind,
    /// Where it is now, which during a drag may be off the screen.
    pub pointer: Pointer,
    /// Where the press began.
    pub from: Point,
    /// The item that the press began on, or that the mouse is over.
    pub item: Option<ItemId>,
}

/// Each `Press` ends in one `Release`, `Drop` or `Cancel`, unless the screen changes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GestureKind {
    Press,
    /// A finger has rested for [`HOLD_MILLIS`](crate::HOLD_MILLIS), and is still down.
    Hold,
    /// It has moved this far since the press or the last `Drag`.
    Drag(Point),
    /// Lifted after a drag.
    Drop,
    /// Lifted where it came down. A finger or the left button then also gives
    /// [`Event::Activate`](crate::Event::Activate) or [`Event::Tap`](crate::Event::Tap).
    Release {
        held: bool,
    },
    /// The press comes to nothing: the system took it, it scrolls a list, or it met an overlay.
    Cancel,
    /// A mouse moves with no button down. It is off the screen once it has left.
    Hover,
    /// The wheel has turned by this many pixels, over anything but a list.
    Wheel(Point),
}
