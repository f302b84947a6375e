//! Quotas and rate limits, for each client address and for the whole server.
//!
//! A [`Resource`] is held and given back. An [`Allowance`] is spent, and refills with time. Each is
//! counted apart from the others, so that a flood of one kind, or a crowd of spectators behind the
//! players' own address, uses up nothing that a running match needs.

mod guesses;
mod options;
mod token_bucket;

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use ipnet::IpNet;

use crate::client::{ClientAddress, is_proxy};
use crate::system::lock;
use guesses::KnownCodes;
pub use options::{DAY, Limits, MailLimits};
pub use token_bucket::TokenBucket;

const MINUTE: Duration = Duration::from_secs(60);

#[derive(Clone, Copy)]
pub enum Resource {
    Http,
    Socket,
    /// A refused socket that is slow to close.
    ClosingSocket,
    Lobby,
    /// A long poll for mail.
    MailWatch,
    QueuePlace,
    Spectator,
}

/// Indexed by [`Resource`].
type Counts = [u32; Resource::Spectator as usize + 1];

#[derive(Clone, Copy)]
pub enum Allowance {
    LobbyEntries,
    MatchEntries,
    Guesses,
    Declines,
    MailRequests,
    Mailboxes,
    MailBytes,
    Pushes,
    FeedReads,
    FeedWrites,
    FeedBytes,
}

/// Whose quota of a [`Resource`] is used up.
#[derive(Clone, Copy)]
pub enum Quota {
    Address,
    Server,
}

/// An [`Allowance`] is used up. It converts to each protocol's refusal.
pub struct Exhausted;

pub struct Limiter {
    limits: Limits,
    proxies: Vec<IpNet>,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    total: Counts,
    accounts: HashMap<ClientAddress, Account>,
}

#[derive(Default)]
struct Account {
    held: Counts,
    /// Indexed by [`Allowance`]. None for one that has not been used.
    buckets: [Option<TokenBucket>; Allowance::FeedBytes as usize + 1],
    known_codes: KnownCodes,
}

/// One unit of a resource, given back when dropped.
pub struct Permit {
    limiter: Arc<Limiter>,
    client: ClientAddress,
    resource: Resource,
}

impl Resource {
    /// How many there may be in all, and for one address.
    fn quotas(self, limits: &Limits) -> [u32; 2] {
        let connections = [limits.max_connections, limits.connections_per_address];
        match self {
            Self::Http | Self::Socket | Self::ClosingSocket => connections,
            Self::Lobby => [limits.max_rooms, limits.rooms_per_address],
            // Live matches need HTTP connections too.
            Self::MailWatch => connections.map(|it| it.div_ceil(2)),
            Self::QueuePlace => [limits.max_waiting, limits.waiting_per_address],
            Self::Spectator => [limits.feeds.max_spectators, limits.feeds.spectators_per_address],
        }
    }
}

impl Allowance {
    fn full_bucket(self, limits: &Limits) -> TokenBucket {
        let (amount, period): (u64, _) = match self {
            Self::LobbyEntries | Self::MatchEntries => (limits.entries_per_minute.into(), MINUTE),
            Self::Guesses => (limits.guesses_per_minute.into(), MINUTE),
            Self::Declines => (limits.declines_per_minute.into(), MINUTE),
            Self::MailRequests => (limits.mail.mail_requests_per_minute.into(), MINUTE),
            Self::Mailboxes => (limits.mail.mailboxes_per_day.into(), DAY),
            Self::MailBytes => (limits.mail.bytes_per_day(), DAY),
            Self::Pushes => (limits.mail.pushes_per_minute.into(), MINUTE),
            Self::FeedReads | Self::FeedWrites => {
                (limits.feeds.feed_requests_per_minute.into(), MINUTE)
            }
            Self::FeedBytes => (limits.feeds.bytes_per_day(), DAY),
        };
        TokenBucket::new(amount as f64, period, Instant::now())
    }
}

impl Limiter {
    pub fn new(limits: Limits, proxies: Vec<IpNet>) -> Self {
        Self { limits, proxies, usage: Mutex::default() }
    }

    pub fn acquire(
        self: &Arc<Self>,
        client: ClientAddress,
        resource: Resource,
    ) -> Result<Permit, Quota> {
        self.acquire_within(client, resource, resource.quotas(&self.limits))
    }

    pub fn acquire_http(self: &Arc<Self>, peer: IpAddr) -> Option<Permit> {
        let [in_all, each] = Resource::Http.quotas(&self.limits);
        // A proxy's connections carry everybody's requests.
        let each = if is_proxy(peer, &self.proxies) { in_all } else { each };
        self.acquire_within(peer.into(), Resource::Http, [in_all, each]).ok()
    }

    fn acquire_within(
        self: &Arc<Self>,
        client: ClientAddress,
        resource: Resource,
        [in_all, each]: [u32; 2],
    ) -> Result<Permit, Quota> {
        let mut usage = lock(&self.usage);
        let index = resource as usize;
        if usage.accounts.get(&client).is_some_and(|account| account.held[index] >= each) {
            return Err(Quota::Address);
        }
        if usage.total[index] >= in_all {
            return Err(Quota::Server);
        }
        usage.total[index] += 1;
        usage.accounts.entry(client).or_default().held[index] += 1;
        Ok(Permit { limiter: self.clone(), client, resource })
    }

    /// By all addresses together.
    pub fn held(&self, resource: Resource) -> u32 {
        lock(&self.usage).total[resource as usize]
    }

    pub fn charge(
        &self,
        client: ClientAddress,
        allowance: Allowance,
        amount: usize,
    ) -> Result<(), Exhausted> {
        let take = |bucket: &mut TokenBucket| bucket.take(amount as f64, Instant::now());
        self.with_bucket(client, allowance, take).then_some(()).ok_or(Exhausted)
    }

    pub fn refund(&self, client: ClientAddress, allowance: Allowance, amount: usize) {
        self.with_bucket(client, allowance, |bucket| bucket.give_back(amount as f64));
    }

    pub fn has_left(&self, client: ClientAddress, allowance: Allowance) -> bool {
        self.with_bucket(client, allowance, |bucket| bucket.has(1.0, Instant::now()))
    }

    /// Forgets the addresses that hold nothing and owe nothing.
    pub fn sweep(&self, now: Instant) {
        let lobby_lifetime = self.limits.leases().host;
        lock(&self.usage).accounts.retain(|_, account| {
            account.known_codes.expire(now, lobby_lifetime);
            account.held != Counts::default()
                || !account.known_codes.is_empty()
                || account.buckets.iter_mut().flatten().any(|bucket| !bucket.is_full(now))
        });
    }

    fn with_account<T>(&self, client: ClientAddress, action: impl FnOnce(&mut Account) -> T) -> T {
        action(lock(&self.usage).accounts.entry(client).or_default())
    }

    fn with_bucket<T>(
        &self,
        client: ClientAddress,
        allowance: Allowance,
        action: impl FnOnce(&mut TokenBucket) -> T,
    ) -> T {
        self.with_account(client, |account| {
            let bucket = &mut account.buckets[allowance as usize];
            action(bucket.get_or_insert_with(|| allowance.full_bucket(&self.limits)))
        })
    }
}

impl Permit {
    pub fn client(&self) -> ClientAddress {
        self.client
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut usage = lock(&self.limiter.usage);
        usage.total[self.resource as usize] -= 1;
        usage.accounts.entry(self.client).or_default().held[self.resource as usize] -= 1;
    }
}

impl From<Exhausted> for signal::Refusal {
    fn from(_: Exhausted) -> Self {
        Self::Busy
    }
}

impl From<Exhausted> for signal::mail::Refusal {
    fn from(_: Exhausted) -> Self {
        Self::TooFast
    }
}

impl From<Exhausted> for signal::watch::Refusal {
    fn from(_: Exhausted) -> Self {
        Self::TooFast
    }
}

#[cfg(test)]
mod tests {
    use std::net::Ipv4Addr;

    use super::*;

    #[test]
    fn an_address_is_forgotten_once_it_holds_nothing_and_owes_nothing() {
        let limiter = Arc::new(Limiter::new(Limits::defaults(), Vec::new()));
        let [holder, debtor, guest] =
            [1, 2, 3].map(|it| IpAddr::from(Ipv4Addr::new(127, 0, 0, it)).into());
        let permit = limiter.acquire(holder, Resource::Spectator).ok().unwrap();
        assert!(limiter.charge(debtor, Allowance::Mailboxes, 1000).is_ok());
        limiter.remember_code(guest, signal::Code::Room(1.into()));

        let left_after = |wait| {
            limiter.sweep(Instant::now() + wait);
            lock(&limiter.usage).accounts.len()
        };
        assert_eq!([MINUTE, 60 * MINUTE, DAY].map(left_after), [3, 2, 1]);
        drop(permit);
        assert_eq!(left_after(DAY), 0);
    }
}
