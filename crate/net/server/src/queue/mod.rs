//! Quick Match's queue: a waiting player's session, and the task that runs the `matchmaker`.

mod matchmaker;
#[cfg(test)]
mod tests;

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Context;
use signal::queue::{News, Pool, hash_key};
use signal::{FromServer, Refusal, ToServer, Token};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};
use tokio::time::{MissedTickBehavior, interval};

use crate::Shared;
use crate::client::ClientAddress;
use crate::cluster::Cluster;
use crate::limits::{Allowance, Resource};
use crate::socket::{CloseReason, Socket, heartbeats};
use crate::system::{lock, now, random_bytes};
use matchmaker::{Listing, Matchmaker, TicketId};

const SUBJECT: &str = "queue";
/// How often pairs are made. An offer between two servers takes up to four of these.
const TICK: Duration = Duration::from_millis(50);

pub struct Queue {
    matchmaker: Arc<Mutex<Matchmaker>>,
}

impl Queue {
    pub fn new() -> anyhow::Result<Self> {
        let server = random_bytes().context("the system gives no random numbers")?;
        Ok(Self { matchmaker: Arc::new(Mutex::new(Matchmaker::new(server))) })
    }

    /// Makes pairs and talks to the other servers, until it is dropped.
    pub async fn run(&self, cluster: Option<&Cluster>) {
        let mut subscription = None;
        let mut ticks = interval(TICK);
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            ticks.tick().await;
            let outbox = lock(&self.matchmaker).tick(Instant::now());
            let Some(cluster) = cluster else { continue };
            if subscription.is_none() {
                let matchmaker = self.matchmaker.clone();
                let hear = move |message| {
                    lock(&matchmaker).receive(message, Instant::now());
                    None::<()>
                };
                subscription = cluster.subscribe(SUBJECT.into(), hear).await;
            }
            for message in outbox {
                cluster.publish(SUBJECT.into(), &message).await;
            }
        }
    }
}

/// Keeps a player in the queue until they are paired, leave or are dropped.
pub async fn wait(
    shared: &Shared,
    socket: &mut Socket,
    address: ClientAddress,
    (phone, pool): (Token, Pool),
) -> Result<CloseReason, CloseReason> {
    let Shared { limiter, metrics, .. } = shared;
    let matchmaker = &shared.queue.as_ref().ok_or(Refusal::SwitchedOff)?.matchmaker;
    limiter.charge(address, Allowance::LobbyEntries, 1)?;
    // Each offer interrupts another player, so an address that keeps declining gets no place.
    if !limiter.has_left(address, Allowance::Declines) {
        return Err(Refusal::Busy.into());
    }
    let _place = limiter.acquire(address, Resource::QueuePlace).or(Err(Refusal::Busy))?;
    let key = random_bytes().ok_or(Refusal::Busy)?;
    let server = lock(matchmaker).server;
    let listing = Listing { pool, since: now(), id: hash_key(&key), phone, server };
    let (sender, inbox) = unbounded_channel();
    lock(matchmaker).enter(listing, key, sender);
    metrics.count_queue("entered");

    let mut waiter = Waiter { shared, matchmaker, id: listing.id, inbox, has_offer: false };
    let Err(reason) = waiter.run(socket).await;
    lock(matchmaker).leave(listing.id);
    let is_servers_doing = reason == CloseReason::Stopping || reason == Refusal::Replaced.into();
    if waiter.has_offer && !is_servers_doing {
        let _ = limiter.charge(address, Allowance::Declines, 1);
        metrics.count_queue("declined");
    }
    Ok(reason)
}

struct Waiter<'a> {
    shared: &'a Shared,
    matchmaker: &'a Mutex<Matchmaker>,
    id: TicketId,
    inbox: UnboundedReceiver<Result<News, Refusal>>,
    has_offer: bool,
}

impl Waiter<'_> {
    async fn run(&mut self, socket: &mut Socket) -> Result<std::convert::Infallible, CloseReason> {
        let mut heartbeat = heartbeats(&self.shared.options.limits);
        let mut stopping = std::pin::pin!(self.shared.stopping.cancelled());
        loop {
            tokio::select! {
                message = socket.receive() => match message? {
                    ToServer::Confirm { draw } => lock(self.matchmaker).confirm(self.id, draw),
                    ToServer::Ping => socket.send(FromServer::Pong).await?,
                    ToServer::Leave => return Err(CloseReason::Left),
                    _ => return Err(Refusal::Malformed.into()),
                },
                news = self.inbox.recv() => {
                    let news = news.ok_or(CloseReason::Gone)??;
                    self.has_offer = matches!(news, News::Offer { .. });
                    socket.send(FromServer::Queue(news)).await?;
                    if let News::Paired(_) = news {
                        self.shared.metrics.count_queue("paired");
                        return Err(CloseReason::Left);
                    }
                }
                _ = heartbeat.tick() => socket.check_alive().await?,
                () = &mut stopping => return Err(CloseReason::Stopping),
            }
        }
    }
}
