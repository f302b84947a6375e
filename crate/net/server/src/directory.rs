//! From a code to its lobby, which lives on the server that its host last came to.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use signal::{Refusal, RoomCode};

use crate::cluster::{Cluster, RequestError, Subscription};
use crate::limiter::Permit;
use crate::lobby::{Leases, Lobby, LobbyState, Reply, Request};
use crate::lock;
use crate::options::Limits;
use crate::relay::RoomId;

/// How many ended lobbies are remembered, to tell an old invitation from a mistyped code.
const ENDED_REMEMBERED: usize = 10_000;

pub struct Directory {
    leases: Leases,
    cluster: Option<Cluster>,
    lobbies: Mutex<Lobbies>,
}

#[derive(Default)]
struct Lobbies {
    entries: HashMap<RoomCode, Entry>,
    /// Oldest first.
    ended: VecDeque<RoomCode>,
}

struct Entry {
    /// None once it has ended.
    open: Option<(Lobby, Permit)>,
    _requests: Option<Subscription>,
}

impl Directory {
    pub fn new(limits: Limits, cluster: Option<Cluster>) -> Self {
        Self { leases: limits.leases(), cluster, lobbies: Mutex::default() }
    }

    /// Opens the room's lobby, or finds it as its host left it. Only a new one needs the `permit`.
    pub async fn open(
        self: &Arc<Self>,
        room: RoomId,
        permit: impl FnOnce() -> Option<Permit>,
    ) -> Result<(), Refusal> {
        let code = room.code();
        if self.with_lobby(room, |lobby| lobby.renew_host(Instant::now())) {
            return Ok(());
        }
        let permit = permit().ok_or(Refusal::Busy)?;
        // Dropping a memory of this code here leaves the question to the other servers.
        lock(&self.lobbies).forget_if_ended(code);
        let state = match self.ask(code, Request::HandOver(room)).await {
            Ok(state) => state,
            Err(Refusal::CodeTaken) => return Err(Refusal::CodeTaken),
            Err(_) => LobbyState::empty(room),
        };
        let requests = self.answer_other_servers(code).await;
        let lobby = Lobby::new(state, self.leases, Instant::now());
        let entry = Entry { open: Some((lobby, permit)), _requests: requests };
        lock(&self.lobbies).entries.insert(code, entry);
        Ok(())
    }

    /// Acts for the host. Returns whether the lobby is here.
    pub fn with_lobby(&self, room: RoomId, action: impl FnOnce(&mut Lobby)) -> bool {
        let mut lobbies = lock(&self.lobbies);
        let open = lobbies.entries.get_mut(&room.code()).and_then(|entry| entry.open.as_mut());
        open.filter(|(lobby, _)| lobby.room() == room).map(|(lobby, _)| action(lobby)).is_some()
    }

    pub fn close(&self, room: RoomId) {
        if self.with_lobby(room, |_| {}) {
            lock(&self.lobbies).end(room.code());
        }
    }

    pub async fn ask(&self, code: RoomCode, request: Request) -> Reply {
        match (self.answer(code, request), &self.cluster) {
            (Err(Refusal::NoSuchRoom), Some(cluster)) => {
                // Boxed, so that every idle connection does not reserve room for it.
                match Box::pin(cluster.request(subject(code), &request)).await {
                    Ok(reply) => reply,
                    Err(RequestError::NoResponders) => Err(Refusal::NoSuchRoom),
                    Err(RequestError::Unreachable) => Err(Refusal::Busy),
                }
            }
            (reply, _) => reply,
        }
    }

    pub fn sweep(&self, now: Instant) {
        let mut lobbies = lock(&self.lobbies);
        let expired = lobbies.entries.iter().filter_map(|(&code, entry)| {
            entry.open.as_ref().filter(|(lobby, _)| lobby.is_expired(now)).map(|_| code)
        });
        for code in expired.collect::<Vec<_>>() {
            lobbies.end(code);
        }
    }

    fn answer(&self, code: RoomCode, request: Request) -> Reply {
        let mut lobbies = lock(&self.lobbies);
        let entry = lobbies.entries.get_mut(&code).ok_or(Refusal::NoSuchRoom)?;
        let reply = match &mut entry.open {
            Some((lobby, _)) => lobby.answer(request, Instant::now()),
            None => Err(Refusal::Expired),
        };
        if matches!(request, Request::HandOver(_)) && reply != Err(Refusal::CodeTaken) {
            lobbies.entries.remove(&code);
        }
        reply
    }

    async fn answer_other_servers(self: &Arc<Self>, code: RoomCode) -> Option<Subscription> {
        let directory = Arc::downgrade(self);
        let answer = move |request| Some(directory.upgrade()?.answer(code, request));
        self.cluster.as_ref()?.subscribe(subject(code), answer).await
    }
}

impl Lobbies {
    fn end(&mut self, code: RoomCode) {
        if let Some(entry) = self.entries.get_mut(&code) {
            entry.open = None;
            self.ended.push_back(code);
        }
        if self.ended.len() > ENDED_REMEMBERED
            && let Some(oldest) = self.ended.pop_front()
        {
            self.forget_if_ended(oldest);
        }
    }

    fn forget_if_ended(&mut self, code: RoomCode) {
        if self.entries.get(&code).is_some_and(|entry| entry.open.is_none()) {
            self.entries.remove(&code);
        }
    }
}

fn subject(code: RoomCode) -> String {
    format!("lobby.{code}")
}
