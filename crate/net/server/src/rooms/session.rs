//! One player's WebSocket session: take a seat, relay messages to the other seat, and disconnect.

use std::sync::Arc;
use std::time::Instant;

use axum::extract::ws::WebSocket;
use signal::{Code, Door, FromServer, Refusal, RoomCode, RoomId, Seat, ToServer, Token, Welcome};
use tokio::time::timeout;

use super::ice;
use super::lobby::Request;
use super::relay::{ConnectionId, Envelope, PeerMessage, SeatHandle};
use crate::client::{Client, ClientAddress};
use crate::limits::{Allowance, Resource, TokenBucket};
use crate::socket::{CloseReason, Socket, heartbeats, rate_limit};
use crate::system::now;
use crate::{Shared, queue};

/// A stranger may relay one in this many of a socket's messages, and the rest are dropped. At the
/// full rate, the other phone's answers would get that phone cut off.
const STRANGERS_SHARE: f64 = 8.0;

#[derive(Clone, Copy)]
enum Role {
    Host(RoomId),
    Guest(RoomCode, Token),
    Opponent,
    Stranger,
}

struct Session<'a> {
    shared: &'a Shared,
    socket: &'a mut Socket,
    address: ClientAddress,
    role: Role,
    seat: SeatHandle,
    peer: Option<ConnectionId>,
    peer_heard: Instant,
    /// Only for a stranger.
    allowance: Option<TokenBucket>,
}

pub async fn serve(shared: Arc<Shared>, socket: WebSocket, client: Client) {
    let mut socket = Socket::new(socket, &shared.options.limits);
    let reason = match shared.limiter.acquire(client.address, Resource::Socket) {
        Ok(_permit) => {
            run_session(&shared, &mut socket, &client).await.unwrap_or_else(|reason| reason)
        }
        Err(_) => Refusal::Busy.into(),
    };
    if let CloseReason::Refused(refusal) = reason {
        shared.metrics.count_refusal(refusal);
        tracing::debug!(?refusal, "refused");
    }
    match shared.limiter.acquire(client.address, Resource::ClosingSocket) {
        Ok(_permit) => socket.close(reason).await,
        Err(_) => socket.close_at_once(reason),
    }
}

/// Fails if the client never got a seat.
async fn run_session(
    shared: &Shared,
    socket: &mut Socket,
    client: &Client,
) -> Result<CloseReason, CloseReason> {
    let first = timeout(shared.options.limits.idle_timeout(), socket.receive());
    let first = shared.stopping.run_until_cancelled(first).await.ok_or(CloseReason::Stopping)?;
    let ToServer::Enter { door, .. } = first.or(Err(CloseReason::Gone))?? else {
        return Err(Refusal::Malformed.into());
    };
    // Both are boxed, so that what they need is not held for every whole session.
    if let Door::Queue { phone, pool } = door {
        return Box::pin(queue::wait(shared, socket, client.address, (phone, pool))).await;
    }
    let (role, seat) = Box::pin(enter(shared, door, client.address)).await?;
    shared.metrics.count_entry();
    let welcome = Welcome {
        code: match role {
            Role::Host(room) => Some(room.code()),
            Role::Guest(code, _) => Some(code),
            Role::Opponent | Role::Stranger => None,
        },
        invite_base: shared.urls.invite_base(client.on_this_machine),
        ice_servers: match role {
            Role::Stranger => Vec::new(),
            _ => ice::servers(&shared.options.ice, now()),
        },
    };
    let rate = (f64::from(shared.options.limits.messages_per_second) / STRANGERS_SHARE).max(1.0);

    let mut session = Session {
        shared,
        socket,
        address: client.address,
        role,
        seat,
        peer: None,
        peer_heard: Instant::now(),
        allowance: matches!(role, Role::Stranger).then(|| rate_limit(rate)),
    };
    let Err(reason) = session.run(welcome).await;
    session.disconnect(reason).await;
    Ok(reason)
}

async fn enter(
    shared: &Shared,
    door: Door,
    client: ClientAddress,
) -> Result<(Role, SeatHandle), Refusal> {
    let Shared { limiter, directory, relay, .. } = shared;
    let connection = ConnectionId::random()?;
    let (role, room, seat) = match door {
        Door::Host { secret } => {
            let room = RoomId::of_lobby(&secret);
            limiter.charge(client, Allowance::LobbyEntries, 1)?;
            directory.open(room, client, connection).await?;
            (Role::Host(room), room, Seat::Host)
        }
        Door::Join { code, token } => {
            let lookup = admit_guest(shared, client, code, token);
            let room =
                limiter.try_guess(client, Code::Room(code), lookup, Refusal::NoSuchRoom).await;
            (Role::Guest(code, token), room.ok_or(Refusal::TooManyGuesses)??, Seat::Guest)
        }
        Door::Meet { secret, seat } => {
            limiter.charge(client, Allowance::MatchEntries, 1)?;
            (Role::Opponent, RoomId::of_match(&secret), seat)
        }
        Door::Stranger(pass) => {
            limiter.charge(client, Allowance::MatchEntries, 1)?;
            (Role::Stranger, RoomId::of_strangers(&pass), pass.seat)
        }
        Door::Queue { .. } => return Err(Refusal::Malformed),
    };
    Ok((role, relay.take_seat(room, seat, connection).await))
}

/// Only a seat costs an entry, so a guest who waits for the host to come back uses up nothing.
async fn admit_guest(
    shared: &Shared,
    client: ClientAddress,
    code: RoomCode,
    token: Token,
) -> Result<RoomId, Refusal> {
    shared.limiter.charge(client, Allowance::LobbyEntries, 1)?;
    let reply = shared.directory.ask(code, Request::Admit(token)).await;
    if reply.is_err() {
        shared.limiter.refund(client, Allowance::LobbyEntries, 1);
    }
    Ok(reply?.room)
}

impl Session<'_> {
    async fn run(&mut self, welcome: Welcome) -> Result<std::convert::Infallible, CloseReason> {
        self.socket.send(FromServer::Seated(welcome)).await?;
        self.send_hello().await;
        let mut heartbeat = heartbeats(&self.shared.options.limits);
        // Kept across turns of the loop, since every connection waits on the same token.
        let mut stopping = std::pin::pin!(self.shared.stopping.cancelled());
        loop {
            tokio::select! {
                message = self.socket.receive() => self.on_player_message(message?).await?,
                envelope = self.seat.receive() => self.on_peer_message(envelope?).await?,
                _ = heartbeat.tick() => self.on_heartbeat().await?,
                () = &mut stopping => return Err(CloseReason::Stopping),
            }
        }
    }

    async fn on_player_message(&mut self, message: ToServer) -> Result<(), CloseReason> {
        match message {
            ToServer::Relay(bytes) => {
                let take = |allowance: &mut TokenBucket| allowance.take(1.0, Instant::now());
                if self.peer.is_some() && self.allowance.as_mut().is_none_or(take) {
                    self.shared.metrics.count_relayed(bytes.len());
                    self.seat.send_to_peer(self.peer, PeerMessage::Relay(bytes)).await;
                }
            }
            ToServer::Ping if matches!(self.role, Role::Stranger) && self.seat.is_isolated() => {
                self.socket.send(FromServer::Isolated).await?;
            }
            ToServer::Ping => self.socket.send(FromServer::Pong).await?,
            ToServer::Lock => {
                if let Role::Host(room) = self.role {
                    self.shared.directory.lock_seats(room);
                }
            }
            ToServer::Leave => return Err(CloseReason::Left),
            ToServer::Enter { .. } | ToServer::Confirm { .. } => {
                return Err(Refusal::Malformed.into());
            }
        }
        Ok(())
    }

    async fn on_peer_message(
        &mut self,
        Envelope { from, message }: Envelope,
    ) -> Result<(), CloseReason> {
        let known = self.peer == Some(from);
        match message {
            PeerMessage::Claim => Err(Refusal::Replaced.into()),
            PeerMessage::Hello { knows } => {
                (self.peer, self.peer_heard) = (Some(from), Instant::now());
                if !known {
                    // The host may have come back to a server that never heard of this guest.
                    self.renew_lease().await?;
                }
                if knows != Some(self.seat.connection) {
                    self.send_hello().await;
                }
                if known { Ok(()) } else { self.socket.send(FromServer::PeerJoined).await }
            }
            _ if !known => Ok(()),
            PeerMessage::Relay(bytes) => self.socket.send(FromServer::Relay(bytes)).await,
            PeerMessage::Away => self.lose_peer(FromServer::PeerAway).await,
            PeerMessage::Left => self.lose_peer(FromServer::PeerLeft).await,
        }
    }

    async fn on_heartbeat(&mut self) -> Result<(), CloseReason> {
        self.socket.check_alive().await?;
        self.renew_lease().await?;
        // Between servers any message can be lost, so the hello is repeated as a heartbeat.
        if self.shared.cluster.is_some() {
            let silent = self.peer_heard.elapsed() > self.shared.options.limits.idle_timeout();
            if silent && self.peer.is_some() {
                self.lose_peer(FromServer::PeerAway).await?;
            }
            self.send_hello().await;
        }
        Ok(())
    }

    async fn send_hello(&mut self) {
        self.seat.send_to_peer(self.peer, PeerMessage::Hello { knows: self.peer }).await;
    }

    async fn lose_peer(&mut self, notice: FromServer) -> Result<(), CloseReason> {
        self.peer = None;
        self.socket.send(notice).await
    }

    async fn renew_lease(&mut self) -> Result<(), Refusal> {
        let directory = &self.shared.directory;
        match self.role {
            Role::Host(room) => {
                directory.renew_host(room, self.seat.connection);
            }
            Role::Guest(code, token) => {
                self.shared.limiter.remember_code(self.address, Code::Room(code));
                // Any other refusal means that the host's server is down, and the host may be back.
                let reply = directory.ask(code, Request::Admit(token)).await;
                if let Err(refusal @ (Refusal::Full | Refusal::Expired)) = reply {
                    return Err(refusal);
                }
            }
            Role::Opponent | Role::Stranger => {}
        }
        Ok(())
    }

    async fn disconnect(&mut self, reason: CloseReason) {
        let directory = &self.shared.directory;
        match (reason, self.role) {
            // The newer connection's hello tells the peer.
            (CloseReason::Refused(Refusal::Replaced), _) => return,
            (CloseReason::Left, Role::Host(room)) => directory.close(room),
            (_, Role::Host(room)) => directory.mark_abandoned(room, self.seat.connection),
            (CloseReason::Left, Role::Guest(code, token)) => {
                let _ = directory.ask(code, Request::Release(token)).await;
            }
            _ => {}
        }
        self.seat
            .send_to_peer(
                self.peer,
                if reason == CloseReason::Left { PeerMessage::Left } else { PeerMessage::Away },
            )
            .await;
    }
}
