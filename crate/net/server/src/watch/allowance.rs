//! The limits on spectators and feeds. They are counted apart from those of rooms and mail, so a
//! crowd behind the players' own address uses up nothing that the match needs.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use signal::watch::Refusal;

use super::SpectatorOptions;
use crate::limiter::ClientAddress;
use crate::lock;
use crate::options::DAY;
use crate::token_bucket::TokenBucket;

#[derive(Clone, Copy)]
pub enum Allowance {
    Watching,
    Publishing,
    Bytes,
}

pub struct Allowances {
    options: SpectatorOptions,
    usage: Mutex<Usage>,
}

#[derive(Default)]
struct Usage {
    spectators: u32,
    accounts: HashMap<ClientAddress, Account>,
}

struct Account {
    spectators: u32,
    /// Indexed by [`Allowance`].
    buckets: [TokenBucket; 3],
}

/// One spectator's place, given back when dropped.
pub struct Ticket {
    allowances: Arc<Allowances>,
    client: ClientAddress,
}

impl Allowances {
    pub fn new(options: SpectatorOptions) -> Self {
        Self { options, usage: Mutex::default() }
    }

    pub fn charge(
        &self,
        client: ClientAddress,
        allowance: Allowance,
        amount: usize,
    ) -> Result<(), Refusal> {
        let mut usage = lock(&self.usage);
        let bucket = &mut usage.account(client, &self.options).buckets[allowance as usize];
        bucket.take(amount as f64, Instant::now()).then_some(()).ok_or(Refusal::TooFast)
    }

    pub fn refund(&self, client: ClientAddress, allowance: Allowance, amount: usize) {
        let mut usage = lock(&self.usage);
        usage.account(client, &self.options).buckets[allowance as usize].give_back(amount as f64);
    }

    pub fn admit(self: &Arc<Self>, client: ClientAddress) -> Result<Ticket, Refusal> {
        let mut usage = lock(&self.usage);
        let is_full = usage.spectators >= self.options.max_spectators;
        let account = usage.account(client, &self.options);
        if is_full || account.spectators >= self.options.spectators_per_address {
            return Err(Refusal::Full);
        }
        account.spectators += 1;
        usage.spectators += 1;
        Ok(Ticket { allowances: self.clone(), client })
    }

    pub fn spectators(&self) -> u32 {
        lock(&self.usage).spectators
    }

    /// Forgets the addresses that hold nothing and owe nothing.
    pub fn sweep(&self, now: Instant) {
        lock(&self.usage).accounts.retain(|_, account| {
            account.spectators > 0 || account.buckets.iter_mut().any(|it| !it.is_full(now))
        });
    }
}

impl Usage {
    fn account(&mut self, client: ClientAddress, options: &SpectatorOptions) -> &mut Account {
        self.accounts.entry(client).or_insert_with(|| {
            let (now, rate) = (Instant::now(), options.feed_requests_per_minute.into());
            let requests = || TokenBucket::new(rate, Duration::from_secs(60), now);
            let bytes = TokenBucket::new(options.bytes_per_day(), DAY, now);
            Account { spectators: 0, buckets: [requests(), requests(), bytes] }
        })
    }
}

impl Drop for Ticket {
    fn drop(&mut self) {
        let mut usage = lock(&self.allowances.usage);
        usage.spectators -= 1;
        usage.account(self.client, &self.allowances.options).spectators -= 1;
    }
}
