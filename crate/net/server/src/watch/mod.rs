//! Answers the requests of [`signal::watch`]. Players write to `feeds`, and spectators read copies
//! of them in `gallery`. None of it touches a room or its sockets.

mod feeds;
mod gallery;

use std::sync::Arc;

use signal::watch::{Account, Answer, Pass, Refusal, Reply, Request};

use crate::Shared;
use crate::client::ClientAddress;
use crate::cluster::Cluster;
use crate::limits::Allowance;
use feeds::{FEED_BYTES, FeedRequest, Feeds, Outcome};
use gallery::Galleries;

/// This many bytes, sent or received, count as one more request.
const BYTES_PER_REQUEST: usize = 1024;

pub struct Spectating {
    pub feeds: Arc<Feeds>,
    galleries: Galleries,
}

impl Spectating {
    pub fn new(max_bytes: usize, cluster: Option<Cluster>) -> Self {
        Self { feeds: Arc::new(Feeds::new(max_bytes, cluster)), galleries: Galleries::default() }
    }
}

pub async fn answer(shared: &Arc<Shared>, client: ClientAddress, request: Request) -> Answer {
    let Shared { limiter, spectating: Spectating { feeds, galleries }, .. } = &**shared;
    if shared.options.limits.feeds.no_spectators {
        return Err(Refusal::SwitchedOff);
    }
    let code = match request {
        Request::Publish { pass, account } => return publish(shared, client, pass, account).await,
        Request::Look { code }
        | Request::Watch { code, .. }
        | Request::Leave { code, .. }
        | Request::Challenge { code, .. } => code,
    };
    limiter.charge(client, Allowance::FeedReads, 1)?;
    let query = match request {
        Request::Leave { spectator, .. } => {
            galleries.leave(code, spectator);
            return Ok(Reply::Done);
        }
        Request::Challenge { seat, invitation, .. } => FeedRequest::Challenge { seat, invitation },
        _ => FeedRequest::Look,
    };
    let lookup = async {
        let Request::Watch { spectator, seen, .. } = request else {
            return Ok(feeds.ask(code, query).await?.reply);
        };
        let update = gallery::watch(shared, client, code, spectator, seen).await?;
        limiter.charge(client, Allowance::FeedReads, update.log.len() / BYTES_PER_REQUEST)?;
        shared.metrics.count_feed_update();
        Ok(Reply::Update(update))
    };
    let answer = limiter.try_guess(client, code, lookup, Refusal::NoFeed).await;
    answer.ok_or(Refusal::TooManyGuesses)?
}

async fn publish(shared: &Shared, client: ClientAddress, pass: Pass, account: Account) -> Answer {
    let limiter = &shared.limiter;
    let size = account.log.len();
    if !account.is_within_limits() {
        return Err(Refusal::TooLarge);
    }
    limiter.charge(client, Allowance::FeedWrites, 1 + size / BYTES_PER_REQUEST)?;
    // A phone repeats what the other has not matched, so only growth is paid for in the end.
    limiter.charge(client, Allowance::FeedBytes, size)?;
    let outcome = deliver(shared, client, pass, account).await;
    let growth = outcome.as_ref().map_or(0, |outcome| outcome.growth);
    limiter.refund(client, Allowance::FeedBytes, size.saturating_sub(growth));
    Ok(outcome?.reply)
}

/// A pass is checked only while the feed does not know it.
async fn deliver(
    shared: &Shared,
    client: ClientAddress,
    pass: Pass,
    account: Account,
) -> Result<Outcome, Refusal> {
    let (feeds, limiter) = (&shared.spectating.feeds, &shared.limiter);
    let (code, claim) = (pass.code(), pass.claim());
    let query = |is_checked| FeedRequest::Publish { claim, is_checked, account: account.clone() };
    let refusal = match feeds.ask(code, query(false)).await {
        Err(refusal @ (Refusal::NoFeed | Refusal::NotSeated)) => refusal,
        outcome => return outcome,
    };
    check(shared, &pass).await?;
    // Charged for a collision too, or a client past its limit could tell which codes exist.
    limiter.charge(client, Allowance::FeedBytes, FEED_BYTES)?;
    if refusal == Refusal::NoFeed {
        feeds.open(code).await;
    }
    feeds.ask(code, query(true)).await
}

async fn check(shared: &Shared, pass: &Pass) -> Result<(), Refusal> {
    let is_valid = match pass {
        Pass::Mail(key) => {
            let stored = shared.mail.store.read(key.code()).await.or(Err(Refusal::Unavailable))?;
            stored.is_some_and(|stored| stored.mailbox.seats(key))
        }
        Pass::RoomHost { .. } => true,
        Pass::RoomGuest { .. } => false,
    };
    is_valid.then_some(()).ok_or(Refusal::NotSeated)
}
