//! Everything that can happen to a game.

use crate::transport::TransportEvent;
use crate::{ItemId, Point};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Event {
    /// A key went down, or repeats.
    Key(Key),
    KeyUp(Key),
    /// A finger or mouse on the canvas, for screens that drag or hold.
    Pointer(Pointer),
    /// A press and release in one place where there is no item.
    Tap(Point),
    /// An item was tapped, or chosen in the accessible mirror.
    Activate(ItemId),
    /// The whole new text of the screen's field, or of the text editor.
    Typed(String),
    /// Time has passed, or the environment has changed.
    Tick,
    /// The player can no longer see this game. Held keys count as released.
    Hidden,
    Shown,
    /// The page was opened at, or moved to, `#fragment`. Without the `#`, percent-decoded.
    Address(String),
    /// Answers [`Effect::OpenFile`](crate::Effect::OpenFile), unless the player cancels.
    FileOpened(Result<Vec<u8>, FileProblem>),
    /// Answers [`Effect::EditText`](crate::Effect::EditText) with the text as the player left it.
    /// `accepted` is false after Cancel.
    Edited {
        text: String,
        accepted: bool,
    },
    /// Answers [`Effect::Share`](crate::Effect::Share) and [`Effect::Copy`](crate::Effect::Copy).
    Shared(ShareResult),
    StorageFailed(StorageProblem),
    /// An extra game could not be fetched.
    ExtraMissing,
    // Only the handset pairs, so this never crosses to an extra game's module.
    #[serde(skip)]
    Transport(TransportEvent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    Up,
    Down,
    Left,
    Right,
    Ok,
    LeftSoft,
    RightSoft,
    Digit(u8),
    /// Backspace.
    Erase,
    /// A keyboard shortcut, in lower case.
    Letter(char),
}

impl Key {
    /// The step that an arrow stands for.
    pub fn direction(self) -> Option<(i32, i32)> {
        match self {
            Self::Up => Some((0, -1)),
            Self::Down => Some((0, 1)),
            Self::Left => Some((-1, 0)),
            Self::Right => Some((1, 0)),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pointer {
    pub phase: Phase,
    pub at: Point,
    pub button: Button,
    pub shift: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    Down,
    /// Only while down.
    Move,
    Up,
    Cancel,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Button {
    Touch,
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FileProblem {
    TooLarge,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ShareResult {
    Shared,
    Copied,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum StorageProblem {
    Full,
    Denied,
}
