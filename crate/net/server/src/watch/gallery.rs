//! The spectators of one feed on this server.
//!
//! They all read one copy, which a task refreshes at a fixed rate from wherever the feed lives. So
//! a feed has the same work to do for one spectator as for a thousand.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use signal::Code;
use signal::watch::{Refusal, Reply, Seen, SpectatorId, Update, View, WAIT_SECONDS};
use tokio::sync::watch;
use tokio::time::{Instant, sleep, timeout};

use super::feeds::{FeedRequest, GalleryId, Outcome};
use crate::Shared;
use crate::client::ClientAddress;
use crate::limits::{Permit, Resource};
use crate::system::{lock, random_bytes};

const REFRESH_INTERVAL: Duration = Duration::from_millis(250);
/// The answers to one change go out over this long. In one burst they would hold up the relay.
const SPREAD_MILLIS: u64 = 500;
const WAIT: Duration = Duration::from_secs(WAIT_SECONDS);
/// How long a spectator is counted between two requests.
const GRACE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub struct Galleries(Mutex<HashMap<Code, Gallery>>);

struct Gallery {
    copy: watch::Receiver<FeedCopy>,
    /// Each with the time until which it is counted.
    spectators: HashMap<SpectatorId, (Instant, Permit)>,
}

#[derive(Default)]
struct FeedCopy {
    view: View,
    /// How the last refresh went.
    status: Option<Result<(), Refusal>>,
}

/// A request that is waiting. It is also dropped if the spectator hangs up.
struct Poll<'a> {
    galleries: &'a Galleries,
    code: Code,
    spectator: SpectatorId,
}

/// Waits for the feed to differ from `seen`.
pub async fn watch(
    shared: &Arc<Shared>,
    client: ClientAddress,
    code: Code,
    spectator: SpectatorId,
    seen: Seen,
) -> Result<Update, Refusal> {
    let mut copy = enter(shared, client, code, spectator)?;
    let _poll = Poll { galleries: &shared.spectating.galleries, code, spectator };
    let is_news = |copy: &FeedCopy| match copy.status {
        Some(Ok(())) => copy.view.seen().stamp != seen.stamp,
        status => status.is_some(),
    };
    let news = async {
        let _ = timeout(WAIT, copy.wait_for(is_news)).await;
        if seen != Seen::default() {
            sleep(Duration::from_millis(u64::from_le_bytes(spectator) % SPREAD_MILLIS)).await;
        }
    };
    shared.stopping.run_until_cancelled(news).await;
    let copy = copy.borrow();
    copy.status.unwrap_or(Err(Refusal::Unavailable)).map(|()| copy.view.since(seen))
}

fn enter(
    shared: &Arc<Shared>,
    client: ClientAddress,
    code: Code,
    spectator: SpectatorId,
) -> Result<watch::Receiver<FeedCopy>, Refusal> {
    let mut galleries = lock(&shared.spectating.galleries.0);
    let known = galleries.get_mut(&code).and_then(|it| it.spectators.remove(&spectator));
    let permit = match known {
        Some((_, permit)) => permit,
        None => shared.limiter.acquire(client, Resource::Spectator).or(Err(Refusal::Full))?,
    };
    let gallery = match galleries.entry(code) {
        Entry::Occupied(entry) => entry.into_mut(),
        Entry::Vacant(entry) => {
            let id = random_bytes().ok_or(Refusal::Unavailable)?;
            let (sender, copy) = watch::channel(FeedCopy::default());
            tokio::spawn(refresh(shared.clone(), code, id, sender));
            entry.insert(Gallery { copy, spectators: HashMap::new() })
        }
    };
    gallery.spectators.insert(spectator, (Instant::now() + WAIT + GRACE, permit));
    Ok(gallery.copy.clone())
}

/// Runs until the last spectator has gone, or the feed has.
async fn refresh(
    shared: Arc<Shared>,
    code: Code,
    gallery: GalleryId,
    copy: watch::Sender<FeedCopy>,
) {
    let galleries = &shared.spectating.galleries;
    while !shared.stopping.is_cancelled() {
        let (spectators, seen) = (galleries.count_or_close(code), copy.borrow().view.seen());
        let outcome =
            shared.spectating.feeds.ask(code, FeedRequest::Copy { gallery, spectators, seen });
        let update = match outcome.await {
            Ok(Outcome { reply: Reply::Update(update), .. }) => Ok(update),
            Ok(_) => Err(Refusal::Unavailable),
            Err(refusal) => Err(refusal),
        };
        let is_lost = update.is_err();
        if is_lost && spectators > 0 {
            lock(&galleries.0).remove(&code);
        }
        if !update.as_ref().is_ok_and(|update| update.stamp == seen.stamp) {
            copy.send_modify(|copy| copy.status = Some(update.map(|it| copy.view.apply(it))));
        }
        if is_lost || spectators == 0 {
            return;
        }
        sleep(REFRESH_INTERVAL).await;
    }
}

impl Galleries {
    pub fn leave(&self, code: Code, spectator: SpectatorId) {
        if let Some(gallery) = lock(&self.0).get_mut(&code) {
            gallery.spectators.remove(&spectator);
        }
    }

    /// An empty gallery is removed in the same step, so that nobody enters it as it closes.
    fn count_or_close(&self, code: Code) -> u32 {
        let (mut galleries, now) = (lock(&self.0), Instant::now());
        let Some(gallery) = galleries.get_mut(&code) else { return 0 };
        gallery.spectators.retain(|_, (until, _)| now < *until);
        let count = gallery.spectators.len() as u32;
        if count == 0 {
            galleries.remove(&code);
        }
        count
    }
}

impl Drop for Poll<'_> {
    fn drop(&mut self) {
        let mut galleries = lock(&self.galleries.0);
        let gallery = galleries.get_mut(&self.code);
        if let Some((until, _)) = gallery.and_then(|it| it.spectators.get_mut(&self.spectator)) {
            *until = Instant::now() + GRACE;
        }
    }
}
