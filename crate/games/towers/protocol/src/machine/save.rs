//! A duel as text, and back.

use codec::{Format, ReadError, decode, spelling};
use serde::{Deserialize, Serialize};
use towers::Record;
use towers::replay::rebuild;

use super::{Duel, Pact};
use crate::bout::{Bout, Exchange};
use crate::connection::Connection;

const FORMAT: Format<Saved> =
    Format::new("duel", &[decode, decode]).with_v1(&spelling::HMAC_CHECKSUM);

#[derive(Serialize, Deserialize)]
struct Saved {
    link: Connection,
    pact: Pact,
    bout: Option<(Record, Exchange)>,
}

impl Duel {
    /// All that [`Self::restore`] needs, secrets included: keep it on this phone.
    ///
    /// [`Self::poll`] gives this whenever it matters. Calling it as the page hides also keeps the
    /// last half second of a battle.
    pub fn save(&self) -> String {
        let bout = self.bout.as_ref().map(|bout| (bout.game.record(), bout.exchange.clone()));
        FORMAT.write(&Saved { link: self.link.clone(), pact: self.pact.clone(), bout })
    }

    /// Carries on from a save, with no link up.
    pub fn restore(text: &str) -> Result<Self, ReadError> {
        let Saved { mut link, pact, bout } = FORMAT.read(text)?;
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
