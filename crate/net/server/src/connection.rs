//! One player's visit: in through a door, talk with the other seat, and out again.

use std::sync::Arc;
use std::time::{Instant, SystemTime};

use axum::extract::ws::WebSocket;
use signal::{Door, FromServer, Refusal, RoomCode, Seat, ToServer, Token, Welcome};
use tokio::time::{MissedTickBehavior, interval_at, timeout};

use crate::addresses::Client;
use crate::lobby::{Lobby, Request};
use crate::socket::{End, Socket};
use crate::switchboard::{Letter, Note, Place, RoomId, Sitter};
use crate::{Shared, ice};

pub struct Visitor {
    pub client: Client,
    /// The page was opened on localhost, which is no use in an invitation.
    pub on_this_machine: bool,
}

#[derive(Clone, Copy)]
enum Role {
    Host(RoomId),
    Guest(RoomCode, Token),
    Opponent,
}

struct Visit<'a> {
    shared: &'a Shared,
    socket: &'a mut Socket,
    role: Role,
    place: Place,
    peer: Option<Sitter>,
    peer_heard: Instant,
}

pub async fn serve(shared: Arc<Shared>, socket: WebSocket, visitor: Visitor) {
    let mut socket = Socket::new(socket, &shared.options.limits);
    let permit = shared.addresses.acquire_socket(visitor.client);
    let end = match permit {
        Some(_) => visit(&shared, &mut socket, &visitor).await.unwrap_or_else(|end| end),
        None => Refusal::Busy.into(),
    };
    if let End::Refused(refusal) = end {
        shared.metrics.count_refusal(refusal);
        tracing::debug!(?refusal, "refused");
    }
    socket.close(end).await;
}

/// Fails if the visitor never got a seat.
async fn visit(shared: &Shared, socket: &mut Socket, visitor: &Visitor) -> Result<End, End> {
    let first = timeout(shared.options.limits.idle_timeout(), socket.receive());
    let first = shared.stopping.run_until_cancelled(first).await.ok_or(End::Stopping)?;
    let ToServer::Enter { door, .. } = first.or(Err(End::Gone))?? else {
        return Err(Refusal::Malformed.into());
    };
    // Boxed, so that what entering needs is not held for the whole visit.
    let (role, place) = Box::pin(enter(shared, door, visitor.client)).await?;
    shared.metrics.count_entry();
    let welcome = Welcome {
        code: match role {
            Role::Host(room) => Some(room.code()),
            Role::Guest(code, _) => Some(code),
            Role::Opponent => None,
        },
        invite_base: shared.origin.invite_base(visitor.on_this_machine),
        ice_servers: ice::servers(&shared.options.ice, SystemTime::now()),
    };

    let mut visit = Visit { shared, socket, role, place, peer: None, peer_heard: Instant::now() };
    let Err(end) = visit.talk(welcome).await;
    visit.depart(end).await;
    Ok(end)
}

async fn enter(shared: &Shared, door: Door, client: Client) -> Result<(Role, Place), Refusal> {
    let Shared { addresses, directory, switchboard, .. } = shared;
    addresses.charge_entry(client)?;
    let (role, room, seat) = match door {
        Door::Host { secret } => {
            let room = RoomId::of_lobby(&secret);
            directory.open(room, || addresses.acquire_lobby(client)).await?;
            (Role::Host(room), room, Seat::Host)
        }
        Door::Join { code, token } => {
            addresses.charge_guess(client)?;
            let reply = directory.ask(code, Request::Admit(token)).await;
            if reply != Err(Refusal::NoSuchRoom) {
                addresses.refund_guess(client);
            }
            (Role::Guest(code, token), reply?.room, Seat::Guest)
        }
        Door::Meet { secret, seat } => (Role::Opponent, RoomId::of_match(&secret), seat),
    };
    Ok((role, switchboard.sit(room, seat).await?))
}

impl Visit<'_> {
    async fn talk(&mut self, welcome: Welcome) -> Result<std::convert::Infallible, End> {
        self.socket.send(FromServer::Seated(welcome)).await?;
        self.greet().await;
        let period = self.shared.options.limits.heartbeat();
        let mut heartbeat = interval_at(tokio::time::Instant::now() + period, period);
        heartbeat.set_missed_tick_behavior(MissedTickBehavior::Delay);
        // Kept across turns of the loop, since every connection waits on the same token.
        let mut stopping = std::pin::pin!(self.shared.stopping.cancelled());
        loop {
            tokio::select! {
                message = self.socket.receive() => self.hear_player(message?).await?,
                letter = self.place.receive() => self.hear_peer(letter?).await?,
                _ = heartbeat.tick() => self.beat().await?,
                () = &mut stopping => return Err(End::Stopping),
            }
        }
    }

    async fn hear_player(&mut self, message: ToServer) -> Result<(), End> {
        match message {
            ToServer::Relay(bytes) => {
                if self.peer.is_some() {
                    self.shared.metrics.count_relayed(bytes.len());
                    self.place.post(self.peer, Note::Relay(bytes)).await;
                }
            }
            ToServer::Ping => self.socket.send(FromServer::Pong).await?,
            ToServer::Lock => {
                if let Role::Host(room) = self.role {
                    self.shared.directory.with_lobby(room, Lobby::lock);
                }
            }
            ToServer::Leave => return Err(End::Left),
            ToServer::Enter { .. } => return Err(Refusal::Malformed.into()),
        }
        Ok(())
    }

    async fn hear_peer(&mut self, Letter { from, note }: Letter) -> Result<(), End> {
        let known = self.peer == Some(from);
        match note {
            Note::Claim => Err(Refusal::Replaced.into()),
            Note::Here { knows } => {
                (self.peer, self.peer_heard) = (Some(from), Instant::now());
                if !known {
                    // The host may have come back to a server that never heard of this guest.
                    self.renew_lease().await?;
                }
                if knows != Some(self.place.sitter) {
                    self.greet().await;
                }
                if known { Ok(()) } else { self.socket.send(FromServer::PeerJoined).await }
            }
            _ if !known => Ok(()),
            Note::Relay(bytes) => self.socket.send(FromServer::Relay(bytes)).await,
            Note::Away => self.lose_peer(FromServer::PeerAway).await,
            Note::Left => self.lose_peer(FromServer::PeerLeft).await,
        }
    }

    async fn beat(&mut self) -> Result<(), End> {
        self.socket.check_alive().await?;
        self.renew_lease().await?;
        // Between servers a greeting or a goodbye can be lost, so presence is said again and again.
        if self.shared.cluster.is_some() {
            let silent = self.peer_heard.elapsed() > self.shared.options.limits.idle_timeout();
            if silent && self.peer.is_some() {
                self.lose_peer(FromServer::PeerAway).await?;
            }
            self.greet().await;
        }
        Ok(())
    }

    async fn greet(&mut self) {
        self.place.post(self.peer, Note::Here { knows: self.peer }).await;
    }

    async fn lose_peer(&mut self, news: FromServer) -> Result<(), End> {
        self.peer = None;
        self.socket.send(news).await
    }

    async fn renew_lease(&mut self) -> Result<(), Refusal> {
        let directory = &self.shared.directory;
        match self.role {
            Role::Host(room) => {
                directory.with_lobby(room, |lobby| lobby.renew_host(Instant::now()));
            }
            Role::Guest(code, token) => {
                // Any other refusal means that the host's server is down, and the host may be back.
                let reply = directory.ask(code, Request::Admit(token)).await;
                if let Err(refusal @ (Refusal::Full | Refusal::Expired)) = reply {
                    return Err(refusal);
                }
            }
            Role::Opponent => {}
        }
        Ok(())
    }

    async fn depart(&mut self, end: End) {
        let directory = &self.shared.directory;
        match (end, self.role) {
            // The successor's greeting tells the peer all there is to know.
            (End::Refused(Refusal::Replaced), _) => return,
            (End::Left, Role::Host(room)) => directory.close(room),
            (End::Left, Role::Guest(code, token)) => {
                let _ = directory.ask(code, Request::Release(token)).await;
            }
            _ => {}
        }
        self.place.post(self.peer, if end == End::Left { Note::Left } else { Note::Away }).await;
    }
}
