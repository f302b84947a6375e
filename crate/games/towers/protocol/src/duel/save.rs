//! A duel as text, and back.

use codec::{Format, ReadError, decode, spelling, upgrade};
use serde::{Deserialize, Serialize};
use towers::replay::rebuild;
use towers::{Match, Record, Settings};

use super::audience::Audience;
use super::quick::Quick;
use super::state::{Agreement, State};
use super::{Duel, Saving};
use crate::cipher::PublicKey;
use crate::claim::ClaimClock;
use crate::connection::Connection;
use crate::mail::Mailbox;
use crate::message::Terms;
use crate::secret::{Digest, Purpose, derive, shorten};
use crate::sync::{Exchange, MatchSync, StopOrder};
use crate::{Failure, Opponent, Rival, Summary};

const FORMAT: Format<Saved> =
    Format::new("duel", &[upgrade::<SavedV1, _>, decode]).with_v1(&spelling::HMAC_CHECKSUM);

#[derive(Serialize, Deserialize)]
struct Saved {
    connection: Connection,
    state: State<(Record, Exchange)>,
    opponent: Opponent,
    has_left: bool,
    rest: SinceV1,
}

#[derive(Default, Serialize, Deserialize)]
struct SinceV1 {
    is_stop_answered: bool,
    order: StopOrder,
    claim_clock: ClaimClock,
    peer: Option<PublicKey>,
    rival: Option<Rival>,
    is_introduced: bool,
    mailbox: Mailbox,
    audience: Audience,
    summary: Option<Summary>,
    quick: Option<Quick>,
}

/// A save is a `duel` line, and perhaps a space and the match's checkpoint.
fn split(save: &str) -> (&str, &str) {
    save.split_once(' ').unwrap_or((save, ""))
}

impl Summary {
    /// Reads it from a save, without playing the match through as [`Duel::restore`] does.
    pub fn read(save: &str) -> Result<Self, ReadError> {
        match FORMAT.read(split(save).0)?.rest.summary {
            Some(summary) => Ok(summary),
            None => Duel::restore(save).map(|duel| duel.summary()),
        }
    }
}

impl Duel {
    /// All that [`Self::restore`] needs, secrets included: keep it on this phone.
    ///
    /// [`Self::poll`] gives this whenever it matters. Calling it as the page hides also keeps the
    /// last half second of a battle.
    pub fn save(&self) -> String {
        let game = self.state.last_match().map(|sync| (sync.game.record(), sync.exchange.clone()));
        let saved = FORMAT.write(&Saved {
            connection: self.connection.clone(),
            state: self.state.with_match(game),
            opponent: self.opponent,
            has_left: self.has_left,
            rest: SinceV1 {
                is_stop_answered: self.is_stop_answered,
                order: self.state.last_match().map(|sync| sync.order).unwrap_or_default(),
                claim_clock: self.claim_clock.clone(),
                peer: self.connection.peer,
                rival: self.rival.clone(),
                is_introduced: self.is_introduced,
                mailbox: self.mailbox.clone(),
                audience: self.audience,
                summary: Some(self.summary()),
                quick: self.quick.clone(),
            },
        });
        let checkpoint = self.state.last_match().map(|sync| sync.game.checkpoint());
        [&saved, " ", &checkpoint.unwrap_or_default()].concat().trim_end().into()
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
        let (text, checkpoint) = split(text);
        let Saved { mut connection, state, opponent, has_left, rest } = FORMAT.read(text)?;
        if !connection.stream.is_plausible() {
            return Err(ReadError::Damaged);
        }
        connection.liveness.note_absence();
        connection.peer = rest.peer;
        let mut sync = match state.last_match() {
            Some((record, exchange)) => {
                let game = Match::resume(record, checkpoint).map_or_else(|| rebuild(record), Ok)?;
                Some(MatchSync::resume(game, exchange.clone(), connection.identity()))
            }
            None => None,
        };
        sync.iter_mut().for_each(|sync| sync.order = rest.order);
        let is_kept = state.is_accepted() || (connection.is_host && rest.mailbox.exists());
        Ok(Self {
            opponent,
            has_left,
            is_stop_answered: rest.is_stop_answered,
            claim_clock: rest.claim_clock,
            mailbox: rest.mailbox,
            rival: rest.rival,
            is_introduced: rest.is_introduced,
            quick: rest.quick,
            audience: rest.audience,
            saving: if is_kept { Saving::Restored } else { Saving::NotYet },
            ..Self::new(connection, state.with_match(sync))
        })
    }
}

#[derive(Deserialize)]
struct SavedV1 {
    connection: Connection,
    /// The version of the rulebook, and the settings.
    terms: Option<(u16, Settings)>,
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
        let terms = old.terms.map(|(rules, settings)| Terms { rules, settings, map: None });
        let state = match (old.failure, terms, game) {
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
            rest: SinceV1::default(),
        }
    }
}
