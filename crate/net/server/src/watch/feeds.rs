//! From a code to its feed, which lives in the memory of the server that a player first reached.

use std::collections::{HashMap, hash_map};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use signal::watch::{Account, Claim, Feed, Refusal, Reply, Seen};
use signal::{Code, Seat};

use crate::cluster::{Cluster, RequestError, Subscription};
use crate::limits::DAY;
use crate::system::{lock, now};

/// What a feed costs besides its logs.
pub const FEED_BYTES: usize = 2048;
/// After the last word from a player. A room's code is short, so it must not stay valid for long.
const ROOM_LIFETIME: Duration = Duration::from_secs(60 * 60);
const INVITATION_LIFETIME: Duration = DAY.saturating_mul(7);
/// How long a gallery's count stands, in case its server dies.
const COUNT_LIFETIME: Duration = Duration::from_secs(5);

pub type GalleryId = [u8; 8];

/// What can be asked of a feed, from this server or another.
#[derive(Serialize, Deserialize)]
pub enum FeedRequest {
    Publish {
        claim: Claim,
        is_checked: bool,
        account: Account,
    },
    Look,
    Challenge {
        seat: Seat,
        invitation: Code,
    },
    /// A gallery fetches what is new, and says how many it has.
    Copy {
        gallery: GalleryId,
        spectators: u32,
        seen: Seen,
    },
    /// The sender has this feed. Two servers can each make one at the same moment, or while NATS is
    /// away. The one that hears this drops its own, and the phones refill the other.
    Yield,
}

#[derive(Serialize, Deserialize)]
pub struct Outcome {
    pub reply: Reply,
    /// How many bytes the feed has grown by.
    pub growth: usize,
}

pub struct Feeds {
    max_bytes: usize,
    cluster: Option<Cluster>,
    table: Mutex<Table>,
}

#[derive(Default)]
struct Table {
    entries: HashMap<Code, Entry>,
    bytes: usize,
}

struct Entry {
    feed: Feed,
    written: Instant,
    counts: HashMap<GalleryId, (u32, Instant)>,
    _requests: Option<Subscription>,
}

impl Feeds {
    pub fn new(max_bytes: usize, cluster: Option<Cluster>) -> Self {
        Self { max_bytes, cluster, table: Mutex::default() }
    }

    /// Makes an empty feed here.
    pub async fn open(self: &Arc<Self>, code: Code) {
        let feeds = Arc::downgrade(self);
        let answer = move |request| Some(feeds.upgrade()?.answer(code, &request));
        let requests = match &self.cluster {
            Some(cluster) => cluster.subscribe(subject(code), answer).await,
            None => None,
        };
        let mut table = lock(&self.table);
        if let hash_map::Entry::Vacant(place) = table.entries.entry(code) {
            let (feed, counts) = Default::default();
            place.insert(Entry { feed, written: Instant::now(), counts, _requests: requests });
            table.bytes += FEED_BYTES;
        }
    }

    pub async fn ask(&self, code: Code, request: FeedRequest) -> Result<Outcome, Refusal> {
        let outcome = self.answer(code, &request);
        let Some(cluster) = &self.cluster else { return outcome };
        match outcome {
            Err(Refusal::NoFeed) => {
                match Box::pin(cluster.request(subject(code), &request)).await {
                    Ok(outcome) => outcome,
                    Err(RequestError::NoResponders) => Err(Refusal::NoFeed),
                    Err(RequestError::Unreachable) => Err(Refusal::Unavailable),
                }
            }
            Ok(_) if matches!(request, FeedRequest::Publish { .. }) => {
                cluster.publish(subject(code), &FeedRequest::Yield).await;
                outcome
            }
            _ => outcome,
        }
    }

    fn answer(&self, code: Code, request: &FeedRequest) -> Result<Outcome, Refusal> {
        let mut table = lock(&self.table);
        let Entry { feed, written, counts, .. } =
            table.entries.get_mut(&code).ok_or(Refusal::NoFeed)?;
        let before = feed.size();
        counts.retain(|_, (_, counted)| counted.elapsed() < COUNT_LIFETIME);
        let reply = match *request {
            FeedRequest::Publish { claim, is_checked, ref account } => {
                if is_checked {
                    feed.admit(&claim);
                }
                let spectators = counts.values().map(|(count, _)| count).sum();
                let receipt = feed.publish(&claim, account.clone(), spectators, now())?;
                *written = Instant::now();
                Reply::Receipt(receipt)
            }
            FeedRequest::Look => Reply::Header(feed.header(now())),
            FeedRequest::Challenge { seat, invitation } => {
                feed.challenge(seat, invitation, now())?;
                Reply::Done
            }
            FeedRequest::Copy { gallery, spectators, seen } => {
                counts.insert(gallery, (spectators, Instant::now()));
                Reply::Update(feed.since(seen, now()))
            }
            FeedRequest::Yield => {
                table.remove(code);
                return Err(Refusal::NoFeed);
            }
        };
        let after = feed.size();
        table.bytes = table.bytes + after - before;
        if table.bytes > self.max_bytes {
            // With room to spare, so that the next write does not sort them all again.
            table.shrink_to(self.max_bytes / 10 * 9);
        }
        Ok(Outcome { reply, growth: after.saturating_sub(before) })
    }

    pub fn sweep(&self, now: Instant) {
        let mut table = lock(&self.table);
        let expired = table.entries.iter().filter(|(code, entry)| {
            let is_room = matches!(code, Code::Room(_));
            now >= entry.written + if is_room { ROOM_LIFETIME } else { INVITATION_LIFETIME }
        });
        for code in expired.map(|(&code, _)| code).collect::<Vec<_>>() {
            table.remove(code);
        }
    }

    /// How many feeds live here, and their size.
    pub fn usage(&self) -> (usize, usize) {
        let table = lock(&self.table);
        (table.entries.len(), table.bytes)
    }
}

impl Table {
    fn remove(&mut self, code: Code) {
        if let Some(entry) = self.entries.remove(&code) {
            self.bytes -= FEED_BYTES + entry.feed.size();
        }
    }

    fn shrink_to(&mut self, bytes: usize) {
        let mut newest_first: Vec<_> =
            self.entries.iter().map(|(&code, it)| (it.written, code)).collect();
        newest_first.sort_unstable_by_key(|&(written, _)| std::cmp::Reverse(written));
        while self.bytes > bytes
            && let Some((_, oldest)) = newest_first.pop()
        {
            self.remove(oldest);
        }
    }
}

fn subject(code: Code) -> String {
    format!("feed.{code}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_rooms_feed_lasts_an_hour_and_an_invitations_a_week() {
        let feeds = Arc::new(Feeds::new(usize::MAX, None));
        feeds.open(Code::Room(1.into())).await;
        feeds.open(Code::Invite(1.into())).await;
        for (minutes, left) in [(59, 2), (61, 1), (6 * 24 * 60, 1), (8 * 24 * 60, 0)] {
            feeds.sweep(Instant::now() + Duration::from_secs(minutes * 60));
            assert_eq!(feeds.usage(), (left, left * FEED_BYTES));
        }
    }
}
