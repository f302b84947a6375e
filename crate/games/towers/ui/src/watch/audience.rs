//! What the players see of their spectators: the switch, and how many there are.

use crate::screen::Ui;
use crate::words::watch as w;
use kit::palette::{INK, WHITE};
use kit::widgets::{self, Row};
use kit::words::common;
use kit::{Frame, ItemId, Rect, Style, Text, WIDTH, fill};
use signal::watch::{Answer, FeedState, Refusal, Reply};
use towers_art::{FIELD, icons};
use towers_protocol::{Duel, Visibility};

/// There is none where the duel has no link, or the server has no spectators.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Audience {
    we_allow: bool,
    they_allow: bool,
    count: u32,
}

impl Audience {
    pub(super) fn of(duel: &Duel, visibility: Visibility) -> Option<Self> {
        let (they_allow, count) = match visibility {
            Visibility::Unavailable => return None,
            Visibility::Refused => (false, 0),
            Visibility::Open(count) => (true, count),
        };
        let we_allow = duel.allows_spectators();
        Some(Self { we_allow, they_allow, count: if we_allow { count } else { 0 } })
    }

    /// For a guest who has no seat yet, from the answer to [`look`](super::look).
    pub fn expected(duel: &Duel, answer: &Answer) -> Option<Self> {
        Self::of(
            duel,
            match answer {
                Ok(Reply::Header(header)) if header.state == FeedState::Closed => {
                    Visibility::Refused
                }
                Ok(_) | Err(Refusal::NoFeed) => Visibility::Open(0),
                Err(_) => Visibility::Unavailable,
            },
        )
    }

    /// The choice also stands for the duels that this phone begins from now on.
    pub fn toggle(duel: &mut Duel, ui: &mut Ui) {
        let allows = !duel.allows_spectators();
        duel.allow_spectators(allows);
        ui.store.profile.refuses_spectators = !allows;
        ui.store.save_profile(ui.cx);
    }

    /// This player's switch.
    pub fn row(self) -> Row {
        Row::switch(w::SPECTATORS, self.we_allow)
    }

    /// The same as a button, with an eye for its label.
    pub fn draw_switch(self, frame: &mut Frame, id: ItemId, area: Rect, selected: bool) {
        let value = if self.we_allow { common::ON } else { common::OFF };
        let (style, eye) = (widgets::plate(frame, area, selected), icons::EYE.width() + 6);
        frame.sprite_centred(&icons::EYE, area.column(1, eye));
        frame.text(area.column(eye, area.w - eye - 2), &value, style.centred());
        frame.item(id, area, &w::SPECTATORS, &value, selected);
    }

    /// What the two switches come to.
    pub fn note(self) -> Text {
        match self {
            Self { we_allow: false, .. } => w::NOBODY,
            Self { they_allow: false, .. } => w::OPPONENT_REFUSES,
            Self { count: 0, .. } => w::OTHERS_CAN,
            Self { count, .. } => fill!(w::COUNT, count),
        }
    }

    /// An eye and the count at the right edge, where it hides nothing, while anybody watches.
    pub fn draw_count(self, frame: &mut Frame) {
        if self.count == 0 {
            return;
        }
        let (count, style) = (Text::from(self.count), Style::new(WHITE).right());
        let width = frame.text_width(&count, style) + icons::EYE.width() + 6;
        let top = match frame.description.screen.as_str() {
            "summary" => FIELD.y - 13,
            "army" => return frame.describe(&self.note()),
            "result" => FIELD.y + 50,
            _ => FIELD.y,
        };
        let area = Rect::new(WIDTH - width, top, width, 11);
        frame.rounded(area, INK);
        frame.sprite_centred(&icons::EYE, area.column(2, icons::EYE.width()));
        frame.text(area.inset(2, 0), &count, style);
        frame.describe(&self.note());
    }
}
