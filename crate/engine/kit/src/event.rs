//! Everything that can happen to a game.

use crate::http::Response;
use crate::transport::TransportEvent;
use crate::{Gesture, ItemId, Point, Push, Source};
use codec::File;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A key went down, or repeats.
    Key(Key),
    KeyUp(Key),
    /// A step in what a finger or a mouse does, for screens that drag, hold or hover.
    Gesture(Gesture),
    /// A tap or click where there is no item.
    Tap(Point, Source),
    /// An item was tapped, or chosen in the accessible mirror.
    Activate(ItemId, Source),
    /// A swipe or the wheel asks the screen's [list](crate::Scroller) to begin at this row.
    Scroll {
        first: u16,
        visible: u16,
    },
    /// The whole new text of the screen's field, or of the text editor.
    Typed(String),
    /// Time has passed, or the environment has changed.
    Tick,
    /// The player can no longer see this game. Held keys count as released.
    Hidden,
    Shown,
    /// The page was opened at, or moved to, this address or fragment, as it came. [`codec::url`] reads it.
    Address(String),
    /// Answers [`Effect::OpenFile`](crate::Effect::OpenFile), unless the player cancels.
    FileOpened(Result<File, FileProblem>),
    /// Answers [`Effect::EditText`](crate::Effect::EditText) with the text as the player left it.
    /// `accepted` is false after Cancel.
    Edited {
        text: String,
        accepted: bool,
    },
    /// Answers [`Effect::Share`](crate::Effect::Share) and [`Effect::Copy`](crate::Effect::Copy).
    Shared(ShareResult),
    /// Saving has failed, or works.
    Storage(Option<StorageProblem>),
    /// There are new values [waiting to be merged](crate::Context::waiting_to_merge).
    SetAside,
    /// The phone's clock has leapt ahead of the monotonic one. Either the phone slept for this
    /// long or its clock was set, and nothing can tell which.
    Slept {
        millis: u64,
    },
    /// An extra game could not be fetched.
    ExtraMissing,
    /// An extra game gets neither this nor a [`Self::Response`], since it uses no network.
    Transport(TransportEvent),
    /// Answers [`Context::post`](crate::Context::post).
    Response(Response),
    /// How things stand with push messages: at the start, on a return, and after a request.
    Push(Push),
}

impl Event {
    /// What the player used, if the event is a key, a gesture or a choice.
    pub fn source(&self) -> Option<Source> {
        match *self {
            Self::Key(_) | Self::KeyUp(_) => Some(Source::Key),
            Self::Gesture(gesture) => Some(gesture.pointer.source()),
            Self::Tap(_, source) | Self::Activate(_, source) => Some(source),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
    /// Ctrl+Z.
    Undo,
    /// A keyboard shortcut, in lower case.
    Letter(char),
}

impl Key {
    pub fn is_soft(self) -> bool {
        matches!(self, Self::LeftSoft | Self::RightSoft)
    }

    /// Whether it repeats while held.
    pub fn repeats(self) -> bool {
        self.direction().is_some() || matches!(self, Self::Erase | Self::Undo)
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileProblem {
    TooLarge,
    Unreadable,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShareResult {
    Shared,
    Copied,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StorageProblem {
    Full,
    Denied,
}
