//! One duel's feed: the two players' accounts, and what they agree on.

use super::log::common_length;
use super::{Account, Claim, FeedState, Header, MatchId, Receipt, Refusal, Seen, Stamp, Update};
use crate::mail::{Time, TokenHash};
use crate::{Code, Seat, hash};

/// A player who has not published for this long would not hear of a challenge.
const PRESENCE_MILLIS: Time = 30_000;

#[derive(Default)]
pub struct Feed {
    /// The host's and the guest's.
    places: [Place; 2],
    /// The last match that both seats have named.
    game: Option<MatchId>,
    /// It only grows while the match lasts, so a spectator never has to take anything back.
    agreed: Vec<u8>,
    /// A seat has gone back on something that was agreed.
    is_contradicted: bool,
    challenge: Challenge,
}

#[derive(Default)]
struct Place {
    proof: Option<TokenHash>,
    /// Its log holds only what the other seat has not matched.
    account: Option<Account>,
    heard: Time,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Challenge {
    #[default]
    None,
    Made(Seat, Code),
    Declined,
}

/// A copy of all that spectators may see.
#[derive(Default)]
pub struct View {
    header: Header,
    stamp: Stamp,
    log: Vec<u8>,
}

impl Feed {
    /// Gives a seat to a pass that the server has checked, unless another has it.
    pub fn admit(&mut self, claim: &Claim) {
        self.places[claim.seat as usize].proof.get_or_insert(claim.proof);
    }

    pub fn publish(
        &mut self,
        claim: &Claim,
        account: Account,
        spectators: u32,
        now: Time,
    ) -> Result<Receipt, Refusal> {
        let (seat, game) = (claim.seat, account.game);
        let place = &mut self.places[seat as usize];
        if place.proof != Some(claim.proof) {
            return Err(Refusal::NotSeated);
        }
        if !account.takes_challenge
            && matches!(self.challenge, Challenge::Made(to, _) if to == seat)
        {
            self.challenge = Challenge::Declined;
        }
        (place.account, place.heard) = (Some(account), now);
        let guest = &mut self.places[Seat::Guest as usize];
        if claim.guest.is_some_and(|proof| guest.proof != Some(proof)) {
            *guest = Place { proof: claim.guest, ..Place::default() };
        }
        self.reconcile();
        Ok(Receipt {
            agreed: if game == self.game { self.agreed.len() as u32 } else { 0 },
            other_allows: self.account(seat.other()).map(|account| account.allows),
            spectators: if self.state() == FeedState::Closed { 0 } else { spectators },
            challenge: match self.challenge {
                Challenge::Made(to, invitation) if to == seat => Some(invitation),
                _ => None,
            },
        })
    }

    /// Moves what both accounts hold to the agreed log.
    fn reconcile(&mut self) {
        let is_closed = self.state() == FeedState::Closed;
        let [host, guest] = [Seat::Host, Seat::Guest].map(|seat| self.account(seat)?.game);
        let game = host.filter(|_| host == guest).or(self.game).filter(|_| !is_closed);
        if game != self.game {
            *self = Self { places: std::mem::take(&mut self.places), game, ..Self::default() };
        }
        self.trim_accounts(is_closed);
        if let Some([host, guest]) = self.unmatched().filter(|_| !self.is_contradicted) {
            let common = host[..common_length(host, guest)].to_vec();
            self.agreed.extend(common);
            self.trim_accounts(is_closed);
        }
    }

    fn trim_accounts(&mut self, is_closed: bool) {
        for account in self.places.iter_mut().filter_map(|place| place.account.as_mut()) {
            let agreed = if account.game == self.game { &self.agreed[..] } else { &[] };
            // A log that begins past the agreed one was meant for a feed that has been lost.
            let rest = agreed.get(account.from as usize..).filter(|_| !is_closed).map(|overlap| {
                let (again, rest) = account.log.split_at(overlap.len().min(account.log.len()));
                self.is_contradicted |= !overlap.starts_with(again);
                rest.to_vec()
            });
            (account.from, account.log) = (agreed.len() as u32, rest.unwrap_or_default());
        }
    }

    /// What each seat has published past the agreed log, if both are in its match.
    fn unmatched(&self) -> Option<[&[u8]; 2]> {
        let log = |seat| Some(&self.account(seat).filter(|it| it.game == self.game)?.log[..]);
        self.game?;
        Some([log(Seat::Host)?, log(Seat::Guest)?])
    }

    fn account(&self, seat: Seat) -> Option<&Account> {
        self.places[seat as usize].account.as_ref()
    }

    fn state(&self) -> FeedState {
        let allows = [Seat::Host, Seat::Guest].map(|seat| self.account(seat).map(|it| it.allows));
        let have_parted = self.unmatched().is_some_and(|logs| logs.iter().all(|it| !it.is_empty()));
        match allows {
            [Some(false), _] | [_, Some(false)] => FeedState::Closed,
            [None, _] | [_, None] => FeedState::Incomplete,
            _ if self.is_contradicted || have_parted => FeedState::Disputed,
            _ => FeedState::Open,
        }
    }

    pub fn header(&self, now: Time) -> Header {
        let (state, seats) = (self.state(), [Seat::Host, Seat::Guest]);
        let is_shown = matches!(state, FeedState::Open | FeedState::Disputed);
        let card = |seat| self.account(seat).filter(|_| is_shown).map(|it| it.card.clone());
        Header {
            state,
            has_begun: seats
                .iter()
                .any(|&seat| self.account(seat).is_some_and(|it| it.game.is_some())),
            game: self.game,
            cards: seats.map(|seat| card(seat).unwrap_or_default()),
            takes_challenge: seats.map(|seat| self.takes_challenge(seat, now)),
        }
    }

    fn takes_challenge(&self, seat: Seat, now: Time) -> bool {
        self.challenge == Challenge::None
            && self.game.is_some()
            && now < self.places[seat as usize].heard.saturating_add(PRESENCE_MILLIS)
            && self.account(seat).is_some_and(|it| it.takes_challenge && it.game == self.game)
    }

    /// A match has one challenge, so nobody can pester its winner.
    pub fn challenge(&mut self, seat: Seat, invitation: Code, now: Time) -> Result<(), Refusal> {
        let challenge = Challenge::Made(seat, invitation);
        if self.challenge != challenge && !self.takes_challenge(seat, now) {
            return Err(Refusal::NoChallenge);
        }
        self.challenge = challenge;
        Ok(())
    }

    /// What a spectator lacks.
    pub fn since(&self, seen: Seen, now: Time) -> Update {
        let header = self.header(now);
        let stamp = hash(b"", &codec::encode(&(&header, self.agreed.len())));
        update(header, stamp, &self.agreed, seen)
    }

    /// The bytes of its logs.
    pub fn size(&self) -> usize {
        let accounts = self.places.iter().filter_map(|place| place.account.as_ref());
        self.agreed.len() + accounts.map(|account| account.log.len()).sum::<usize>()
    }
}

impl View {
    pub fn seen(&self) -> Seen {
        Seen { stamp: self.stamp, game: self.header.game, length: self.log.len() as u32 }
    }

    /// Takes what was answered to [`Self::seen`].
    pub fn apply(&mut self, update: Update) {
        self.log.truncate(update.from as usize);
        self.log.extend(update.log);
        (self.header, self.stamp) = (update.header, update.stamp);
    }

    /// As [`Feed::since`].
    pub fn since(&self, seen: Seen) -> Update {
        update(self.header.clone(), self.stamp, &self.log, seen)
    }
}

fn update(header: Header, stamp: Stamp, log: &[u8], seen: Seen) -> Update {
    let from = if seen.game == header.game { log.len().min(seen.length as usize) } else { 0 };
    Update { header, stamp, from: from as u32, log: log[from..].to_vec() }
}
