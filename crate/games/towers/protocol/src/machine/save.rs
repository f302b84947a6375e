//! A duel as text, and back.

use towers::Record;

use super::{Duel, Pact};
use crate::ReadError;
use crate::bout::{Bout, Exchange};
use crate::connection::Connection;
use crate::replay::rebuild;
use crate::text::Format;

const FORMAT: Format = Format { marker: "duel=", version: 1 };

impl Duel {
    /// All that [`Self::restore`] needs, secrets included: keep it on this phone.
    ///
    /// [`Self::poll`] gives this whenever it matters. Calling it as the page hides also keeps the
    /// last half second of a battle.
    pub fn save(&self) -> String {
        let bout = self.bout.as_ref().map(|bout| (bout.game.record(), &bout.exchange));
        FORMAT.write(&(&self.link, &self.pact, bout))
    }

    /// Carries on from a save, with no link up.
    pub fn restore(text: &str) -> Result<Self, ReadError> {
        let (mut link, pact, bout): (Connection, Pact, Option<(Record, Exchange)>) =
            FORMAT.read(text)?;
        if !link.stream.is_plausible() {
            return Err(ReadError::Damaged);
        }
        link.contact.note_absence();
        let bout = match bout {
            Some((record, exchange)) => Some(Bout { game: rebuild(&record)?, exchange }),
            None => None,
        };
        let mut duel = Self::assemble(link, pact, bout);
        duel.was_restored = duel.is_accepted();
        Ok(duel)
    }
}
