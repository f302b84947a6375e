//! What must outlive a reload for a phone to get its seat back.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use signal::{Door, RoomCode, Seat, Secret, Token};

use crate::io::Context;
use crate::pairing_code::BASE32;
use crate::{Action, Slot};

/// The way into a lobby, and the match that it has led to.
///
/// Stored, so the order of variants and fields is fixed. A new layout is a new variant.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Ticket {
    Host { secret: Secret, playing: Option<Secret> },
    Guest { code: RoomCode, token: Token, playing: Option<Secret> },
}

/// Stored, like a [`Ticket`].
#[derive(Serialize, Deserialize)]
enum StoredToken {
    Token(Token),
}

/// The match that was last carried by swapped codes. Stored, like a [`Ticket`].
#[derive(PartialEq, Serialize, Deserialize)]
enum Swapped {
    Match(Secret),
}

impl Ticket {
    /// The stored ticket, unless its lobby has led to another match than this.
    pub fn load(seat: Seat, playing: Option<Secret>, context: &Context) -> Option<Self> {
        let ticket = load(if seat == Seat::Host { Slot::Host } else { Slot::Guest }, context)?;
        let (Self::Host { playing: led_to, .. } | Self::Guest { playing: led_to, .. }) = ticket;
        (led_to.is_none() || led_to == playing).then_some(ticket)
    }

    pub fn store(self, context: &mut Context) {
        store(self.slot(), Some(self), context);
    }

    pub fn forget(self, context: &mut Context) {
        store(self.slot(), None::<Self>, context);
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

    fn slot(self) -> Slot {
        match self {
            Self::Host { .. } => Slot::Host,
            Self::Guest { .. } => Slot::Guest,
        }
    }
}

/// What hubs know this phone by, made when it is first needed.
pub fn hub_token(context: &mut Context) -> Token {
    token(Slot::Hub, context)
}

/// What the queue knows this phone by, in every tab, until it is next paired.
pub fn queue_token(context: &mut Context) -> Token {
    token(Slot::Queue, context)
}

pub fn forget_queue_token(context: &mut Context) {
    store(Slot::Queue, None::<StoredToken>, context);
}

fn token(slot: Slot, context: &mut Context) -> Token {
    if let Some(StoredToken::Token(token)) = load(slot, context) {
        return token;
    }
    let token = context.random_bytes();
    store(slot, Some(StoredToken::Token(token)), context);
    token
}

pub fn relies_on_swap(secret: Secret, context: &Context) -> bool {
    load(Slot::Swap, context) == Some(Swapped::Match(secret))
}

pub fn set_relies_on_swap(secret: Secret, relies: bool, context: &mut Context) {
    if relies != relies_on_swap(secret, context) {
        store(Slot::Swap, relies.then_some(Swapped::Match(secret)), context);
    }
}

fn load<T: DeserializeOwned>(slot: Slot, context: &Context) -> Option<T> {
    let text = context.site.stored[slot as usize].as_ref()?;
    codec::decode(&base32::decode(BASE32, text)?)
}

fn store(slot: Slot, value: Option<impl Serialize>, context: &mut Context) {
    let text = value.map(|value| base32::encode(BASE32, &codec::encode(&value)));
    context.site.stored[slot as usize].clone_from(&text);
    context.act(Action::Store(slot, text));
}
