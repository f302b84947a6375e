//! Answers the requests of [`signal::watch`]. Players write to `feeds`, spectators read copies of
//! them in `gallery`, and `allowance` limits both. None of it touches a room or its sockets.

mod allowance;
mod feeds;
mod gallery;
mod options;

use std::sync::Arc;
use std::time::Instant;

use axum::body::{Body, to_bytes};
use signal::watch::{Account, Answer, MAX_MESSAGE, Pass, Refusal, Reply, Request};

use crate::Shared;
use crate::cluster::Cluster;
use crate::limiter::ClientAddress;
use allowance::{Allowance, Allowances};
use feeds::{FEED_BYTES, Feeds, Order, Outcome};
use gallery::Galleries;
pub use options::SpectatorOptions;

/// This many bytes, sent or received, count as one more request.
const BYTES_PER_REQUEST: usize = 1024;

pub struct Spectating {
    pub feeds: Arc<Feeds>,
    pub allowances: Arc<Allowances>,
    galleries: Galleries,
}

impl Spectating {
    pub fn new(options: SpectatorOptions, cluster: Option<Cluster>) -> Self {
        Self {
            feeds: Arc::new(Feeds::new(options.max_bytes(), cluster)),
            allowances: Arc::new(Allowances::new(options)),
            galleries: Galleries::default(),
        }
    }

    pub fn sweep(&self, now: Instant) {
        self.feeds.sweep(now);
        self.allowances.sweep(now);
    }
}

/// The body of the response to a request's body.
pub async fn respond(shared: &Arc<Shared>, client: ClientAddress, body: Body) -> Vec<u8> {
    let answer: Answer = async {
        let idle_timeout = shared.options.limits.idle_timeout();
        let body = tokio::time::timeout(idle_timeout, to_bytes(body, MAX_MESSAGE)).await;
        let body = body.or(Err(Refusal::Malformed))?.or(Err(Refusal::TooLarge))?;
        answer(shared, client, Request::decode(&body)?).await
    }
    .await;
    if let Err(refusal) = answer {
        shared.metrics.count_feed_refusal(reason(refusal));
        tracing::debug!(?refusal, "refused a feed");
    }
    signal::watch::encode_answer(&answer)
}

async fn answer(shared: &Arc<Shared>, client: ClientAddress, request: Request) -> Answer {
    let Spectating { feeds, allowances, galleries } = &shared.spectating;
    if shared.options.spectators.no_spectators {
        return Err(Refusal::SwitchedOff);
    }
    let code = match request {
        Request::Publish { pass, account } => return publish(shared, client, pass, account).await,
        Request::Look { code }
        | Request::Watch { code, .. }
        | Request::Leave { code, .. }
        | Request::Challenge { code, .. } => code,
    };
    allowances.charge(client, Allowance::Watching, 1)?;
    let order = match request {
        Request::Leave { spectator, .. } => {
            galleries.leave(code, spectator);
            return Ok(Reply::Done);
        }
        Request::Challenge { seat, invitation, .. } => Order::Challenge { seat, invitation },
        _ => Order::Look,
    };
    let lookup = async {
        let Request::Watch { spectator, seen, .. } = request else {
            return Ok(feeds.ask(code, order).await?.reply);
        };
        let update = gallery::watch(shared, client, code, spectator, seen).await?;
        allowances.charge(client, Allowance::Watching, update.log.len() / BYTES_PER_REQUEST)?;
        shared.metrics.count_feed_update();
        Ok(Reply::Update(update))
    };
    let answer = shared.limiter.try_guess(client, code, lookup, Refusal::NoFeed).await;
    answer.ok_or(Refusal::TooManyGuesses)?
}

async fn publish(shared: &Shared, client: ClientAddress, pass: Pass, account: Account) -> Answer {
    let allowances = &shared.spectating.allowances;
    let size = account.log.len();
    if !account.is_within_limits() {
        return Err(Refusal::TooLarge);
    }
    allowances.charge(client, Allowance::Publishing, 1 + size / BYTES_PER_REQUEST)?;
    // A phone repeats what the other has not matched, so only growth is paid for in the end.
    allowances.charge(client, Allowance::Bytes, size)?;
    let outcome = deliver(shared, client, pass, account).await;
    let growth = outcome.as_ref().map_or(0, |outcome| outcome.growth);
    allowances.refund(client, Allowance::Bytes, size.saturating_sub(growth));
    Ok(outcome?.reply)
}

/// A pass is checked only while the feed does not know it.
async fn deliver(
    shared: &Shared,
    client: ClientAddress,
    pass: Pass,
    account: Account,
) -> Result<Outcome, Refusal> {
    let Spectating { feeds, allowances, .. } = &shared.spectating;
    let (code, claim) = (pass.code(), pass.claim());
    let order = |is_checked| Order::Publish { claim, is_checked, account: account.clone() };
    let refusal = match feeds.ask(code, order(false)).await {
        Err(refusal @ (Refusal::NoFeed | Refusal::NotSeated)) => refusal,
        outcome => return outcome,
    };
    check(shared, &pass).await?;
    // Charged for a collision too, or a client past its limit could tell which codes exist.
    allowances.charge(client, Allowance::Bytes, FEED_BYTES)?;
    if refusal == Refusal::NoFeed {
        feeds.open(code).await;
    }
    feeds.ask(code, order(true)).await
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

/// The label in the metrics.
fn reason(refusal: Refusal) -> &'static str {
    match refusal {
        Refusal::Version { .. } => "version",
        Refusal::SwitchedOff => "switched_off",
        Refusal::NoFeed => "no_feed",
        Refusal::NotSeated => "not_seated",
        Refusal::NoChallenge => "no_challenge",
        Refusal::TooManyGuesses => "too_many_guesses",
        Refusal::TooFast => "too_fast",
        Refusal::Full => "full",
        Refusal::Unavailable => "unavailable",
        Refusal::TooLarge => "too_large",
        Refusal::Malformed => "malformed",
    }
}
