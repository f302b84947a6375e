//! A duel as text, and back.

use codec::{Format, ReadError, decode, spelling, upgrade};
use serde::{Deserialize, Serialize};
use towers::Record;
use towers::replay::rebuild;

use super::state::{Agreement, State};
use super::{Duel, Saving};
use crate::claim::ClaimClock;
use crate::connection::Connection;
use crate::message::Terms;
use crate::secret::{Digest, Purpose, derive, shorten};
use crate::sync::{Exchange, MatchSync};
use crate::{Failure, Opponent};

const FORMAT: Format<Saved> =
    Format::new("duel", &[upgrade::<SavedV1, _>, decode]).with_v1(&spelling::HMAC_CHECKSUM);

#[derive(Serialize, Deserialize)]
struct Saved {
    connection: Connection,
    state: State<(Record, Exchange)>,
    opponent: Opponent,
    has_left: bool,
    is_stop_answered: bool,
    claim_clock: ClaimClock,
}

impl Duel {
    /// All that [`Self::restore`] needs, secrets included: keep it on this phone.
    ///
    /// [`Self::poll`] gives this whenever it matters. Calling it as the page hides also keeps the
    /// last half second of a battle.
    pub fn save(&self) -> String {
        let game = self.state.last_match().map(|sync| (sync.game.record(), sync.exchange.clone()));
        FORMAT.write(&Saved {
            connection: self.connection.clone(),
            state: self.state.with_match(game),
            opponent: self.opponent,
            has_left: self.has_left,
            is_stop_answered: self.is_stop_answered,
            claim_clock: self.claim_clock.clone(),
        })
    }

    /// Names this phone's side of the duel in storage. It never changes, and gives away no secret.
    pub fn id(&self) -> u64 {
        let entropy = self.connection.identity().entropy;
        u64::from_le_bytes(shorten(derive(&entropy, Purpose::StorageId, &[])))
    }

    /// Grows with every message either way, and so tells which of two saves is the later.
    pub fn progress(&self) -> u64 {
        self.connection.stream.length()
    }

    /// Carries on from a save, disconnected.
    pub fn restore(text: &str) -> Result<Self, ReadError> {
        let Saved { mut connection, state, opponent, has_left, is_stop_answered, claim_clock } =
            FORMAT.read(text)?;
        if !connection.stream.is_plausible() {
            return Err(ReadError::Damaged);
        }
        connection.liveness.note_absence();
        let sync = match state.last_match() {
            Some((record, exchange)) => {
                Some(MatchSync::resume(rebuild(record)?, exchange.clone(), connection.identity()))
            }
            None => None,
        };
        let saving = if state.is_accepted() { Saving::Restored } else { Saving::NotYet };
        let duel = Self::new(connection, state.with_match(sync));
        Ok(Self { opponent, has_left, is_stop_answered, claim_clock, saving, ..duel })
    }
}

#[derive(Deserialize)]
struct SavedV1 {
    connection: Connection,
    terms: Option<Terms>,
    we_joined: bool,
    their_commitment: Option<Digest>,
    has_left: bool,
    opponent: Opponent,
    failure: Option<Failure>,
    game: Option<(towers::v1::Record, Exchange)>,
}

impl From<SavedV1> for Saved {
    fn from(old: SavedV1) -> Self {
        let agreement = match (old.we_joined, old.their_commitment) {
            (false, None) => Agreement::Neither,
            (true, None) => Agreement::OnlyWe,
            (false, Some(commitment)) => Agreement::OnlyThey(commitment),
            (true, Some(commitment)) => Agreement::Both(commitment),
        };
        let game = old.game.map(|(record, exchange)| (record.into(), exchange));
        let state = match (old.failure, old.terms, game) {
            (Some(failure), _, last) => State::Failed { failure, last, theirs: None },
            (None, Some(terms), Some(current)) => {
                State::InMatch { terms, current, rematch: agreement }
            }
            (None, Some(terms), None) => State::Offered { terms, agreement },
            (None, None, _) => State::AwaitingOffer,
        };
        Self {
            connection: old.connection,
            state,
            opponent: old.opponent,
            has_left: old.has_left,
            is_stop_answered: false,
            claim_clock: ClaimClock::default(),
        }
    }
}
