//! The rules of one lobby: whom its code lets in, and for how long.
//!
//! Players hold their seats by leases that their connections renew, so the seats of a server that
//! crashes are freed when the leases expire.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use signal::{Refusal, RoomId, Token};

#[derive(Clone, Copy)]
pub struct Leases {
    pub host: Duration,
    pub guest: Duration,
}

/// What can be asked of a lobby, from this server or another.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub enum Request {
    /// Seat this guest, or renew its lease.
    Admit(Token),
    Release(Token),
    /// The host is back on another server, which takes the lobby over.
    HandOver(RoomId),
}

pub type Reply = Result<LobbyState, Refusal>;

/// The part of a lobby that can move between servers.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct LobbyState {
    pub room: RoomId,
    guest: Option<Token>,
    locked: bool,
}

impl LobbyState {
    pub fn empty(room: RoomId) -> Self {
        Self { room, guest: None, locked: false }
    }
}

pub struct Lobby {
    state: LobbyState,
    leases: Leases,
    host_until: Instant,
    guest_until: Instant,
}

impl Lobby {
    pub fn new(state: LobbyState, leases: Leases, now: Instant) -> Self {
        Self { state, leases, host_until: now + leases.host, guest_until: now + leases.guest }
    }

    pub fn room(&self) -> RoomId {
        self.state.room
    }

    pub fn renew_host(&mut self, now: Instant) {
        self.host_until = now + self.leases.host;
    }

    pub fn lock(&mut self) {
        self.state.locked = true;
    }

    pub fn is_expired(&self, now: Instant) -> bool {
        now >= self.host_until
    }

    pub fn answer(&mut self, request: Request, now: Instant) -> Reply {
        if self.is_expired(now) {
            return Err(Refusal::Expired);
        }
        let LobbyState { room, guest, locked } = self.state;
        match request {
            Request::Admit(token) => {
                let held = locked || now < self.guest_until;
                if held && guest.is_some_and(|guest| guest != token) {
                    return Err(Refusal::Full);
                }
                self.state.guest = Some(token);
                self.guest_until = now + self.leases.guest;
            }
            Request::Release(token) if guest == Some(token) && !locked => self.state.guest = None,
            Request::HandOver(claimed) if claimed != room => return Err(Refusal::CodeTaken),
            Request::Release(_) | Request::HandOver(_) => {}
        }
        Ok(self.state)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GUEST: Request = Request::Admit([1; 16]);
    const STRANGER: Request = Request::Admit([2; 16]);

    /// A lobby with the default limits and a guest, and a clock in seconds since then.
    fn lobby_with_guest() -> (Lobby, impl Fn(u64) -> Instant) {
        let start = Instant::now();
        let leases = crate::limits::Limits::defaults().leases();
        let mut lobby = Lobby::new(LobbyState::empty(RoomId::of_lobby(&[0; 32])), leases, start);
        lobby.answer(GUEST, start).unwrap();
        (lobby, move |seconds| start + Duration::from_secs(seconds))
    }

    #[test]
    fn outlives_ten_minutes_without_its_host_but_not_an_hour() {
        let (mut lobby, at) = lobby_with_guest();
        assert!(lobby.answer(GUEST, at(660)).is_ok());
        assert_eq!(lobby.answer(GUEST, at(3600)), Err(Refusal::Expired));
    }

    #[test]
    fn lasts_as_long_as_its_host_renews() {
        let (mut lobby, at) = lobby_with_guest();
        lobby.renew_host(at(800));
        assert!(lobby.answer(GUEST, at(1600)).is_ok());
    }

    #[test]
    fn an_absent_guests_seat_is_held_for_a_while() {
        let (mut lobby, at) = lobby_with_guest();
        assert_eq!(lobby.answer(STRANGER, at(30)), Err(Refusal::Full));
        assert!(lobby.answer(STRANGER, at(60)).is_ok());
        assert_eq!(lobby.answer(GUEST, at(61)), Err(Refusal::Full));
    }

    #[test]
    fn a_locked_seat_is_never_given_to_another() {
        let (mut lobby, at) = lobby_with_guest();
        lobby.lock();
        lobby.answer(Request::Release([1; 16]), at(1)).unwrap();
        assert_eq!(lobby.answer(STRANGER, at(600)), Err(Refusal::Full));
        assert!(lobby.answer(GUEST, at(600)).is_ok());
    }

    #[test]
    fn only_its_own_secret_takes_a_lobby_over() {
        let (mut lobby, at) = lobby_with_guest();
        let other = Request::HandOver(RoomId::of_lobby(&[9; 32]));
        assert_eq!(lobby.answer(other, at(1)), Err(Refusal::CodeTaken));
    }
}
