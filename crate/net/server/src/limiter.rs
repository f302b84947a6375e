//! Quotas and rate limits, for each client address and for the whole server.

use std::collections::{HashMap, VecDeque};
use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::http::HeaderMap;
use ipnet::IpNet;
use signal::{Code, InviteCode, Refusal, RoomCode, mail};

use crate::lock;
use crate::options::{DAY, Limits};
use crate::token_bucket::TokenBucket;

const MINUTE: Duration = Duration::from_secs(60);

/// For each address. Asking about these again is free, so the number bounds what a guesser gains.
const KNOWN_CODES: usize = 300;

/// What limits are counted by: an IPv4 address, or the /64 that one IPv6 subscriber is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    ClosingSocket,
    Lobby,
    Watch,
    QueuePlace,
}

/// Indexed by [`Resource`].
type Counts = [u32; 6];

/// Whose quota is used up.
#[derive(Clone, Copy)]
pub enum Quota {
    Address,
    Server,
}

/// Each has a rate limit of its own, so that nothing done in lobbies keeps a match from reconnecting.
#[derive(Clone, Copy)]
pub enum RoomKind {
    Lobby,
    Match,
}

/// What an address may do with mail, each at a rate of its own.
#[derive(Clone, Copy)]
pub enum MailAllowance {
    Requests,
    Mailboxes,
    Bytes,
    Pushes,
}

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
    /// Indexed by [`RoomKind`].
    entries: [TokenBucket; 2],
    /// Indexed by [`MailAllowance`].
    mail: [TokenBucket; 4],
    guesses: TokenBucket,
    declines: TokenBucket,
    /// The codes that were tried, right or wrong, least recently used first.
    known_codes: VecDeque<(Code, Instant)>,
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
        self.acquire(peer.into(), Resource::Http, self.limits.max_connections, each).ok()
    }

    pub fn acquire_socket(self: &Arc<Self>, client: ClientAddress) -> Option<Permit> {
        let Limits { max_connections, connections_per_address, .. } = self.limits;
        self.acquire(client, Resource::Socket, max_connections, connections_per_address).ok()
    }

    /// Counted apart, so that refused sockets that are slow to close take no player's place.
    pub fn acquire_closing_socket(self: &Arc<Self>, client: ClientAddress) -> Option<Permit> {
        let Limits { max_connections, connections_per_address, .. } = self.limits;
        self.acquire(client, Resource::ClosingSocket, max_connections, connections_per_address).ok()
    }

    pub fn acquire_lobby(self: &Arc<Self>, client: ClientAddress) -> Result<Permit, Quota> {
        self.acquire(client, Resource::Lobby, self.limits.max_rooms, self.limits.rooms_per_address)
    }

    /// Long polls may hold only half of the HTTP connections, which live matches need too.
    pub fn acquire_watch(self: &Arc<Self>, client: ClientAddress) -> Option<Permit> {
        let Limits { max_connections, connections_per_address, .. } = self.limits;
        let [in_all, each] = [max_connections, connections_per_address].map(|it| it.div_ceil(2));
        self.acquire(client, Resource::Watch, in_all, each).ok()
    }

    /// Each offer interrupts another player, so an address that keeps declining gets no place.
    pub fn acquire_queue_place(self: &Arc<Self>, client: ClientAddress) -> Option<Permit> {
        let Limits { max_waiting, waiting_per_address, .. } = self.limits;
        self.with_account(client, |it| it.declines.has(1.0, Instant::now())).then_some(())?;
        self.acquire(client, Resource::QueuePlace, max_waiting, waiting_per_address).ok()
    }

    pub fn charge_decline(&self, client: ClientAddress) {
        self.with_account(client, |it| it.declines.take(1.0, Instant::now()));
    }

    fn acquire(
        self: &Arc<Self>,
        client: ClientAddress,
        resource: Resource,
        in_all: u32,
        each: u32,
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
        usage.account(client, &self.limits).held[index] += 1;
        Ok(Permit { limiter: self.clone(), client, resource })
    }

    pub fn charge_entry(&self, client: ClientAddress, kind: RoomKind) -> Result<(), Refusal> {
        let take = |it: &mut Account| it.entries[kind as usize].take(1.0, Instant::now());
        self.with_account(client, take).then_some(()).ok_or(Refusal::Busy)
    }

    /// Awaits `lookup`, the search for the lobby of `code`, if the address may try that code.
    ///
    /// A seat costs an entry, and a wrong code costs a guess the first time only: a guest whose
    /// host is not back after a restart asks again and again. Both are charged first and refunded
    /// afterwards, or parallel guesses would all get through.
    pub async fn try_code<T>(
        &self,
        client: ClientAddress,
        code: RoomCode,
        lookup: impl Future<Output = Result<T, Refusal>>,
    ) -> Result<T, Refusal> {
        let code = Code::Room(code);
        let guesses = self.with_account(client, |it| it.charge_guess(code));
        let guesses = guesses.ok_or(Refusal::TooManyGuesses)?;
        let entry = self.charge_entry(client, RoomKind::Lobby);
        let reply = match entry {
            Ok(()) => lookup.await,
            Err(refusal) => Err(refusal),
        };
        let wrong = matches!(reply, Err(Refusal::NoSuchRoom));
        self.with_account(client, |it| {
            if !wrong {
                it.guesses.give_back(guesses);
            }
            if entry.is_ok() && reply.is_err() {
                it.entries[RoomKind::Lobby as usize].give_back(1.0);
            }
            if wrong || reply.is_ok() {
                it.remember(code);
            }
        });
        reply
    }

    /// As [`try_code`](Self::try_code), and out of the same allowance of guesses.
    pub async fn try_invitation(
        &self,
        client: ClientAddress,
        code: InviteCode,
        lookup: impl Future<Output = mail::Answer>,
    ) -> mail::Answer {
        let wrong = mail::Refusal::NoSuchInvitation;
        let answer = self.try_guess(client, Code::Invite(code), lookup, wrong).await;
        answer.ok_or(mail::Refusal::TooManyGuesses)?
    }

    /// Awaits `lookup` unless the address is out of guesses. The refusal `wrong` costs one.
    pub async fn try_guess<T, E: PartialEq>(
        &self,
        client: ClientAddress,
        code: Code,
        lookup: impl Future<Output = Result<T, E>>,
        wrong: E,
    ) -> Option<Result<T, E>> {
        let guesses = self.with_account(client, |it| it.charge_guess(code))?;
        let answer = lookup.await;
        let wrong = answer.as_ref().err() == Some(&wrong);
        self.with_account(client, |it| {
            if !wrong {
                it.guesses.give_back(guesses);
            }
            if wrong || answer.is_ok() {
                it.remember(code);
            }
        });
        Some(answer)
    }

    pub fn charge_mail(
        &self,
        client: ClientAddress,
        allowance: MailAllowance,
        amount: usize,
    ) -> Result<(), mail::Refusal> {
        let take =
            |it: &mut Account| it.mail[allowance as usize].take(amount as f64, Instant::now());
        self.with_account(client, take).then_some(()).ok_or(mail::Refusal::TooFast)
    }

    pub fn refund_mail(&self, client: ClientAddress, allowance: MailAllowance, amount: usize) {
        self.with_account(client, |it| it.mail[allowance as usize].give_back(amount as f64));
    }

    /// Keeps a seated guest's code known, so that it can reconnect while others guess.
    pub fn remember_code(&self, client: ClientAddress, code: RoomCode) {
        self.with_account(client, |it| it.remember(Code::Room(code)));
    }

    pub fn sockets(&self) -> u32 {
        lock(&self.usage).total[Resource::Socket as usize]
    }

    pub fn lobbies(&self) -> u32 {
        lock(&self.usage).total[Resource::Lobby as usize]
    }

    pub fn queue_places(&self) -> u32 {
        lock(&self.usage).total[Resource::QueuePlace as usize]
    }

    pub fn watches(&self) -> u32 {
        lock(&self.usage).total[Resource::Watch as usize]
    }

    /// Forgets the addresses that hold nothing and owe nothing.
    pub fn sweep(&self, now: Instant) {
        let lobby_lifetime = self.limits.leases().host;
        lock(&self.usage).accounts.retain(|_, it| {
            it.known_codes.retain(|&(_, used)| now < used + lobby_lifetime);
            let mut buckets = it
                .entries
                .iter_mut()
                .chain(&mut it.mail)
                .chain([&mut it.guesses, &mut it.declines]);
            it.held != Counts::default()
                || !it.known_codes.is_empty()
                || buckets.any(|bucket| !bucket.is_full(now))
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
        let per_minute = |rate: u32| TokenBucket::new(rate.into(), MINUTE, Instant::now());
        let per_day = |rate: u64| TokenBucket::new(rate as f64, DAY, Instant::now());
        self.accounts.entry(client).or_insert_with(|| Account {
            held: Counts::default(),
            entries: [limits.entries_per_minute; 2].map(per_minute),
            mail: [
                per_minute(limits.mail.mail_requests_per_minute),
                per_day(limits.mail.mailboxes_per_day.into()),
                per_day(limits.mail.bytes_per_day()),
                per_minute(limits.mail.pushes_per_minute),
            ],
            guesses: per_minute(limits.guesses_per_minute),
            declines: per_minute(limits.declines_per_minute),
            known_codes: VecDeque::new(),
        })
    }
}

impl Account {
    /// Returns what trying the code cost, or none if the address cannot afford it.
    fn charge_guess(&mut self, code: Code) -> Option<f64> {
        let is_known = self.known_codes.iter().any(|&(known, _)| known == code);
        let guesses = if is_known { 0.0 } else { 1.0 };
        self.guesses.take(guesses, Instant::now()).then_some(guesses)
    }

    fn remember(&mut self, code: Code) {
        self.known_codes.retain(|&(known, _)| known != code);
        if self.known_codes.len() == KNOWN_CODES {
            self.known_codes.pop_front();
        }
        self.known_codes.push_back((code, Instant::now()));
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
        usage.account(self.client, &self.limiter.limits).held[self.resource as usize] -= 1;
    }
}

/// Some proxies add the port.
fn parse_hop(hop: &[u8]) -> Option<IpAddr> {
    let hop = str::from_utf8(hop).ok()?.trim();
    hop.parse().or_else(|_| hop.parse().map(|address: SocketAddr| address.ip())).ok()
}
