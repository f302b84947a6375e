//! Quotas and rate limits, for each client address and for the whole server.

use std::collections::HashMap;
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use ipnet::IpNet;
use signal::Refusal;

use crate::lock;
use crate::options::Limits;
use crate::token_bucket::TokenBucket;

const MINUTE: Duration = Duration::from_secs(60);

/// What limits are counted by: an IPv4 address, or the /64 that one IPv6 subscriber is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ClientAddress(IpAddr);

impl From<IpAddr> for ClientAddress {
    fn from(address: IpAddr) -> Self {
        Self(match address.to_canonical() {
            IpAddr::V6(address) => Ipv6Addr::from_bits(address.to_bits() >> 64 << 64).into(),
            address => address,
        })
    }
}

#[derive(Clone, Copy)]
enum Resource {
    Http,
    Socket,
    Lobby,
}

/// Indexed by [`Resource`].
type Counts = [u32; 3];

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

struct Account {
    held: Counts,
    entries: TokenBucket,
    guesses: TokenBucket,
}

/// One unit of a resource, given back when dropped.
pub struct Permit {
    limiter: Arc<Limiter>,
    client: ClientAddress,
    resource: Resource,
}

impl Limiter {
    pub fn new(limits: Limits, proxies: Vec<IpNet>) -> Self {
        Self { limits, proxies, usage: Mutex::default() }
    }

    /// Each proxy appends the address that it saw, and the client can write anything before that.
    /// So read from the right, and stop at the first address that is not a proxy of ours.
    pub fn client(&self, peer: IpAddr, headers: &HeaderMap) -> ClientAddress {
        let lines = headers.get_all("x-forwarded-for").iter().rev();
        let mut hops = lines.flat_map(|line| line.as_bytes().rsplit(|&byte| byte == b','));
        let mut address = peer;
        while self.is_proxy(address)
            && let Some(earlier) = hops.next().and_then(parse_hop)
        {
            address = earlier;
        }
        address.into()
    }

    pub fn acquire_http(self: &Arc<Self>, peer: IpAddr) -> Option<Permit> {
        // A proxy's connections carry everybody's requests.
        let each = if self.is_proxy(peer) { u32::MAX } else { self.limits.connections_per_address };
        self.acquire(peer.into(), Resource::Http, self.limits.max_connections, each)
    }

    pub fn acquire_socket(self: &Arc<Self>, client: ClientAddress) -> Option<Permit> {
        let Limits { max_connections, connections_per_address, .. } = self.limits;
        self.acquire(client, Resource::Socket, max_connections, connections_per_address)
    }

    pub fn acquire_lobby(self: &Arc<Self>, client: ClientAddress) -> Option<Permit> {
        self.acquire(client, Resource::Lobby, self.limits.max_rooms, self.limits.rooms_per_address)
    }

    fn acquire(
        self: &Arc<Self>,
        client: ClientAddress,
        resource: Resource,
        in_all: u32,
        each: u32,
    ) -> Option<Permit> {
        let limits = &self.limits;
        let mut usage = lock(&self.usage);
        let index = resource as usize;
        if usage.total[index] >= in_all || usage.account(client, limits).held[index] >= each {
            return None;
        }
        usage.total[index] += 1;
        usage.account(client, limits).held[index] += 1;
        Some(Permit { limiter: self.clone(), client, resource })
    }

    pub fn charge_entry(&self, client: ClientAddress) -> Result<(), Refusal> {
        let allowed = self.with_account(client, |it| it.entries.take(1.0, Instant::now()));
        allowed.then_some(()).ok_or(Refusal::Busy)
    }

    /// Charged before the code is looked up, or parallel guesses would all get through.
    pub fn charge_guess(&self, client: ClientAddress) -> Result<(), Refusal> {
        let allowed = self.with_account(client, |it| it.guesses.take(1.0, Instant::now()));
        allowed.then_some(()).ok_or(Refusal::TooManyGuesses)
    }

    pub fn refund_guess(&self, client: ClientAddress) {
        self.with_account(client, |it| it.guesses.give_back(1.0));
    }

    pub fn sockets(&self) -> u32 {
        lock(&self.usage).total[Resource::Socket as usize]
    }

    pub fn lobbies(&self) -> u32 {
        lock(&self.usage).total[Resource::Lobby as usize]
    }

    /// Forgets the addresses that hold nothing and owe nothing.
    pub fn sweep(&self, now: Instant) {
        lock(&self.usage).accounts.retain(|_, it| {
            it.held != Counts::default() || !it.entries.is_full(now) || !it.guesses.is_full(now)
        });
    }

    fn with_account<T>(&self, client: ClientAddress, action: impl FnOnce(&mut Account) -> T) -> T {
        action(lock(&self.usage).account(client, &self.limits))
    }

    fn is_proxy(&self, address: IpAddr) -> bool {
        self.proxies.iter().any(|network| network.contains(&address.to_canonical()))
    }
}

impl Usage {
    fn account(&mut self, client: ClientAddress, limits: &Limits) -> &mut Account {
        self.accounts.entry(client).or_insert_with(|| Account {
            held: Counts::default(),
            entries: TokenBucket::new(limits.entries_per_minute.into(), MINUTE, Instant::now()),
            guesses: TokenBucket::new(limits.guesses_per_minute.into(), MINUTE, Instant::now()),
        })
    }
}

impl Drop for Permit {
    fn drop(&mut self) {
        let mut usage = lock(&self.limiter.usage);
        usage.total[self.resource as usize] -= 1;
        usage.account(self.client, &self.limiter.limits).held[self.resource as usize] -= 1;
    }
}

/// Some proxies add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip())).ok()
}
