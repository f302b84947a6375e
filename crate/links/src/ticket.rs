//! The way back into a lobby after a reload.

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Serialize};
use signal::{Door, RoomCode, Seat, Secret, Token};

use crate::Action;
use crate::io::Context;

/// Stored, so the order of variants and fields is fixed. A new layout is a new variant.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Ticket {
    Host { secret: Secret, playing: Option<Secret> },
    Guest { code: RoomCode, token: Token, playing: Option<Secret> },
}

impl Ticket {
    /// The stored ticket, if its lobby led to this match or, given none, to no match yet.
    pub fn recall(seat: Seat, playing: Option<Secret>, context: &Context) -> Option<Self> {
        let text = context.site.remembered[seat as usize].as_ref()?;
        let bytes = BASE32_NOPAD.decode(text.as_bytes()).ok()?;
        let ticket = postcard::from_bytes(&bytes).ok()?;
        let (Self::Host { playing: led_to, .. } | Self::Guest { playing: led_to, .. }) = ticket;
        (led_to == playing).then_some(ticket)
    }

    pub fn remember(self, context: &mut Context) {
        let text = postcard::to_allocvec(&self).ok().map(|bytes| BASE32_NOPAD.encode(&bytes));
        store(self.seat(), text, context);
    }

    pub fn forget(self, context: &mut Context) {
        store(self.seat(), None, context);
    }

    pub fn leading_to(mut self, match_secret: Secret) -> Self {
        let (Self::Host { playing, .. } | Self::Guest { playing, .. }) = &mut self;
        *playing = Some(match_secret);
        self
    }

    pub fn door(self) -> Door {
        match self {
            Self::Host { secret, .. } => Door::Host { secret },
            Self::Guest { code, token, .. } => Door::Join { code, token },
        }
    }

    fn seat(self) -> Seat {
        match self {
            Self::Host { .. } => Seat::Host,
            Self::Guest { .. } => Seat::Guest,
        }
    }
}

fn store(seat: Seat, text: Option<String>, context: &mut Context) {
    context.site.remembered[seat as usize].clone_from(&text);
    context.act(Action::Remember(seat, text));
}
