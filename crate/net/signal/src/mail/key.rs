//! What names a mailbox and proves a seat in it.

use serde::{Deserialize, Serialize};

use crate::{InviteCode, Seat, Token, hash};

/// The hash of a seat's [`Token`]. The two phones know each other's, and nobody else should.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TokenHash(pub [u8; 16]);

/// Names a mailbox and proves one of its seats. Use a new token for each mailbox.
///
/// Two phones that met without an invitation open a mailbox by exchanging their [`TokenHash`]es.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Key {
    /// Fill in `guest` from [`Mail::peer`](super::Mail::peer), so that a lost mailbox is not opened
    /// to others again.
    Host { token: Token, guest: Option<TokenHash> },
    /// `host` is [`Mail::peer`](super::Mail::peer) in the answer to the acceptance.
    Guest { token: Token, host: TokenHash },
}

impl TokenHash {
    pub fn of(token: &Token) -> Self {
        Self(hash(b"stb mail token", token))
    }

    /// The code of the mailbox whose host this is.
    pub fn code(&self) -> InviteCode {
        u64::from_le_bytes(hash(b"stb mail code", &self.0)).into()
    }
}

impl Key {
    /// The same on every server, and after any loss.
    pub fn code(&self) -> InviteCode {
        self.host().code()
    }

    pub(super) fn host(&self) -> TokenHash {
        match self {
            Self::Host { token, .. } => TokenHash::of(token),
            Self::Guest { host, .. } => *host,
        }
    }

    pub(super) fn guest(&self) -> Option<TokenHash> {
        match self {
            Self::Host { guest, .. } => *guest,
            Self::Guest { token, .. } => Some(TokenHash::of(token)),
        }
    }

    pub(super) fn seat(&self) -> Seat {
        match self {
            Self::Host { .. } => Seat::Host,
            Self::Guest { .. } => Seat::Guest,
        }
    }
}
