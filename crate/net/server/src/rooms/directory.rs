//! From a code to its lobby, which lives on the server that its host last came to.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use signal::{Refusal, RoomCode, RoomId};

use super::abandoned::Abandoned;
use super::lobby::{Leases, Lobby, LobbyState, Reply, Request};
use super::relay::ConnectionId;
use crate::client::ClientAddress;
use crate::cluster::{Cluster, RequestError, Subscription};
use crate::limits::{Limiter, Limits, Permit, Quota, Resource};
use crate::system::lock;

/// How many ended lobbies are remembered, to tell an old invitation from a mistyped code.
const ENDED_REMEMBERED: usize = 10_000;

pub struct Directory {
    leases: Leases,
    limiter: Arc<Limiter>,
    cluster: Option<Cluster>,
    lobbies: Mutex<Lobbies>,
}

#[derive(Default)]
struct Lobbies {
    entries: HashMap<RoomCode, Entry>,
    abandoned: Abandoned,
    /// Oldest first.
    ended: VecDeque<RoomCode>,
}

struct Entry {
    /// None once it has ended.
    open: Option<OpenLobby>,
    _requests: Option<Subscription>,
}

struct OpenLobby {
    lobby: Lobby,
    /// The host's latest connection. When an earlier one closes, the host is still here.
    host: ConnectionId,
    permit: Permit,
}

impl Directory {
    pub fn new(limits: Limits, limiter: Arc<Limiter>, cluster: Option<Cluster>) -> Self {
        Self { leases: limits.leases(), limiter, cluster, lobbies: Mutex::default() }
    }

    /// Opens the room's lobby, or finds it as its host left it.
    pub async fn open(
        self: &Arc<Self>,
        room: RoomId,
        client: ClientAddress,
        host: ConnectionId,
    ) -> Result<(), Refusal> {
        let code = room.code();
        if self.renew_host(room, host) {
            return Ok(());
        }
        let permit = self.acquire_or_evict(client).ok_or(Refusal::Busy)?;
        // Dropping a memory of this code here leaves the question to the other servers.
        lock(&self.lobbies).forget_if_ended(code);
        let state = match self.ask(code, Request::HandOver(room)).await {
            Ok(state) => state,
            Err(Refusal::CodeTaken) => return Err(Refusal::CodeTaken),
            Err(_) => LobbyState::empty(room),
        };
        let requests = self.answer_other_servers(code).await;
        let lobby = Lobby::new(state, self.leases, Instant::now());
        let entry = Entry { open: Some(OpenLobby { lobby, host, permit }), _requests: requests };
        let mut lobbies = lock(&self.lobbies);
        lobbies.abandoned.remove(code);
        lobbies.entries.insert(code, entry);
        Ok(())
    }

    /// An evicted lobby is forgotten, as in a restart, and not ended: its guest keeps waiting, and
    /// its host gets the same code back.
    fn acquire_or_evict(&self, client: ClientAddress) -> Option<Permit> {
        let mut lobbies = lock(&self.lobbies);
        loop {
            let evicted = match self.limiter.acquire(client, Resource::Lobby) {
                Ok(permit) => return Some(permit),
                Err(Quota::Address) => lobbies.abandoned.oldest_of(client)?,
                Err(Quota::Server) => lobbies.abandoned.oldest()?,
            };
            lobbies.remove(evicted);
        }
    }

    /// Returns whether the lobby is here.
    pub fn renew_host(&self, room: RoomId, host: ConnectionId) -> bool {
        let mut lobbies = lock(&self.lobbies);
        let Some(open) = lobbies.find(room) else { return false };
        open.host = host;
        open.lobby.renew_host(Instant::now());
        lobbies.abandoned.remove(room.code());
        true
    }

    /// The host's connection has closed, so the lobby may be evicted when another needs its place.
    pub fn mark_abandoned(&self, room: RoomId, host: ConnectionId) {
        let mut lobbies = lock(&self.lobbies);
        if let Some(open) = lobbies.find(room).filter(|open| open.host == host) {
            let address = open.permit.client();
            lobbies.abandoned.insert(room.code(), address);
        }
    }

    pub fn lock_seats(&self, room: RoomId) {
        if let Some(open) = lock(&self.lobbies).find(room) {
            open.lobby.lock();
        }
    }

    pub fn close(&self, room: RoomId) {
        let mut lobbies = lock(&self.lobbies);
        if lobbies.find(room).is_some() {
            lobbies.end(room.code());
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
            entry.open.as_ref().filter(|open| open.lobby.is_expired(now)).map(|_| code)
        });
        for code in expired.collect::<Vec<_>>() {
            lobbies.end(code);
        }
    }

    fn answer(&self, code: RoomCode, request: Request) -> Reply {
        let mut lobbies = lock(&self.lobbies);
        let entry = lobbies.entries.get_mut(&code).ok_or(Refusal::NoSuchRoom)?;
        let reply = match &mut entry.open {
            Some(open) => open.lobby.answer(request, Instant::now()),
            None => Err(Refusal::Expired),
        };
        if matches!(request, Request::HandOver(_)) && reply != Err(Refusal::CodeTaken) {
            lobbies.remove(code);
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
    fn find(&mut self, room: RoomId) -> Option<&mut OpenLobby> {
        let open = self.entries.get_mut(&room.code())?.open.as_mut();
        open.filter(|open| open.lobby.room() == room)
    }

    fn remove(&mut self, code: RoomCode) {
        self.entries.remove(&code);
        self.abandoned.remove(code);
    }

    fn end(&mut self, code: RoomCode) {
        if let Some(entry) = self.entries.get_mut(&code) {
            entry.open = None;
            self.abandoned.remove(code);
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
