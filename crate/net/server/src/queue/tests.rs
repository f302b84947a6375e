//! Several matchmakers on a virtual clock, with a network between them that can lose messages.

use std::time::{Duration, Instant};

use signal::Refusal;
use signal::queue::{News, Pass, hash_key};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::TICK;
use super::matchmaker::{Listing, Matchmaker};

struct Player {
    listing: Listing,
    server: usize,
    inbox: UnboundedReceiver<Result<News, Refusal>>,
    heard: Vec<Result<News, Refusal>>,
}

struct Cluster {
    servers: Vec<Matchmaker>,
    is_down: Vec<bool>,
    players: Vec<Player>,
    start: Instant,
    now: Instant,
    /// In hundredths.
    loss: u8,
    throws: u64,
}

impl Cluster {
    fn of(servers: u8) -> Self {
        let (start, is_down) = (Instant::now(), vec![false; servers.into()]);
        let servers = (0..servers).map(|id| Matchmaker::new([id; 8])).collect();
        Self { servers, is_down, players: Vec::new(), start, now: start, loss: 0, throws: 0 }
    }

    fn random(&mut self) -> [u8; 32] {
        self.throws += 1;
        hash_key(&std::array::from_fn(|index| self.throws.to_le_bytes()[index % 8]))
    }

    fn enter(&mut self, server: usize, phone: u16, pool: u32) -> usize {
        let (key, (sender, inbox)) = (self.random(), unbounded_channel());
        let listing = Listing {
            pool,
            since: (self.now - self.start).as_millis() as u64,
            id: hash_key(&key),
            phone: std::array::from_fn(|index| phone.to_le_bytes()[index % 2]),
            server: self.servers[server].server,
        };
        self.servers[server].enter(listing, key, sender);
        self.players.push(Player { listing, server, inbox, heard: Vec::new() });
        self.players.len() - 1
    }

    fn pass(&mut self, millis: u64) {
        let end = self.now + Duration::from_millis(millis);
        while self.now < end {
            self.now += TICK;
            // All tick before any hears, so that messages cross as they do on a network.
            let said: Vec<_> = self.servers.iter_mut().map(|it| it.tick(self.now)).collect();
            for (from, messages) in said.into_iter().enumerate() {
                for to in (0..self.servers.len()).filter(|&to| to != from) {
                    for message in &messages {
                        let is_lost = self.random()[0] % 100 < self.loss;
                        if !is_lost && !self.is_down[from] && !self.is_down[to] {
                            self.servers[to].receive(message.clone(), self.now);
                        }
                    }
                }
            }
            for player in &mut self.players {
                player.heard.extend(std::iter::from_fn(|| player.inbox.try_recv().ok()));
            }
        }
    }

    fn last(&self, player: usize) -> Option<Result<News, Refusal>> {
        self.players[player].heard.last().copied()
    }

    fn offer(&self, player: usize) -> Option<u64> {
        if let Some(Ok(News::Offer { draw, .. })) = self.last(player) { Some(draw) } else { None }
    }

    fn pass_of(&self, player: usize) -> Option<Pass> {
        if let Some(Ok(News::Paired(pass))) = self.last(player) { Some(pass) } else { None }
    }

    fn confirm(&mut self, player: usize) {
        let Player { listing, server, .. } = self.players[player];
        if let Some(draw) = self.offer(player) {
            self.servers[server].confirm(listing.id, draw);
        }
    }

    /// Everybody confirms whatever they are offered, while `arrivals` come at five a tick.
    fn rush(&mut self, arrivals: u16, mut check: impl FnMut(&Self)) {
        for phone in 0..arrivals + 1000 {
            if phone < arrivals {
                let server = usize::from(self.random()[0]) % self.servers.len();
                self.enter(server, phone, 0);
            }
            if phone % 5 == 0 {
                self.pass(TICK.as_millis() as u64);
                check(self);
                (0..self.players.len()).for_each(|player| self.confirm(player));
            }
        }
    }

    fn partner(&self, player: usize) -> Option<usize> {
        let peer = self.pass_of(player)?.peer;
        self.players.iter().position(|other| other.listing.id == peer)
    }
}

fn waiting(count: u32) -> Option<Result<News, Refusal>> {
    Some(Ok(News::Waiting(count)))
}

#[test]
fn a_rush_on_three_servers_pairs_everybody_once_and_within_a_second() {
    let mut cluster = Cluster::of(3);
    cluster.rush(400, |cluster| {
        let now = (cluster.now - cluster.start).as_millis() as u64;
        for player in cluster.players.iter().filter(|it| it.listing.since + 1000 < now) {
            assert!(player.heard.iter().any(|news| matches!(news, Ok(News::Offer { .. }))));
        }
    });
    for player in 0..400 {
        let partner = cluster.partner(player).expect("a partner");
        assert_eq!(cluster.partner(partner), Some(player));
        let seat = |player| cluster.pass_of(player).unwrap().seat;
        assert_eq!(seat(player), seat(partner).other());
    }
}

#[test]
fn lost_messages_pair_nobody_twice_and_leave_no_two_waiting() {
    let mut cluster = Cluster::of(3);
    cluster.loss = 20;
    cluster.rush(200, |_| {});
    let unpaired = (0..200).filter(|&player| cluster.pass_of(player).is_none()).count();
    assert!(unpaired <= 1, "{unpaired} are still waiting");
    for player in &cluster.players {
        assert!(player.heard.iter().filter(|it| matches!(it, Ok(News::Paired(_)))).count() <= 1);
    }
}

#[test]
fn whoever_does_not_confirm_is_dropped_and_the_other_is_next() {
    for servers in [1, 2] {
        let mut cluster = Cluster::of(servers);
        let [keen, absent] =
            [0, 1].map(|it| cluster.enter(it % usize::from(servers), it as u16, 0));
        cluster.pass(500);
        cluster.confirm(keen);
        cluster.pass(20_000);
        assert!(cluster.offer(absent).is_some() && cluster.offer(keen) == cluster.offer(absent));
        cluster.pass(1000);
        assert_eq!(cluster.last(absent), Some(Err(Refusal::NotConfirmed)));
        assert_eq!(cluster.last(keen), waiting(1));

        let later = [2, 3].map(|phone| cluster.enter(0, phone, 0));
        cluster.pass(500);
        assert!(cluster.offer(keen).is_some());
        assert_eq!(later.iter().filter(|&&it| cluster.last(it) == waiting(1)).count(), 1);
    }
}

#[test]
fn confirming_one_offer_does_not_confirm_the_next() {
    let mut cluster = Cluster::of(1);
    let [player, leaver] = [0, 1].map(|phone| cluster.enter(0, phone, 0));
    cluster.pass(100);
    let (id, stale) = (cluster.players[player].listing.id, cluster.offer(player).unwrap());
    cluster.confirm(player);
    cluster.servers[0].leave(cluster.players[leaver].listing.id);
    let next = cluster.enter(0, 2, 0);
    cluster.pass(100);
    cluster.servers[0].confirm(id, stale);
    cluster.confirm(next);
    cluster.pass(100);
    assert!(cluster.offer(player).is_some_and(|draw| draw != stale));
}

#[test]
fn a_phone_that_comes_twice_is_one_player_even_if_the_servers_miss_that() {
    let mut cluster = Cluster::of(2);
    let first = cluster.enter(0, 7, 0);
    cluster.pass(100);
    let second = cluster.enter(1, 7, 0);
    cluster.pass(300);
    assert_eq!(cluster.last(first), Some(Err(Refusal::Replaced)));
    assert_eq!(cluster.last(second), waiting(1));

    cluster.loss = 100;
    let third = cluster.enter(0, 7, 0);
    cluster.pass(100);
    cluster.loss = 0;
    cluster.pass(5000);
    assert_eq!([second, third].map(|it| cluster.last(it)), [waiting(1); 2]);
}

#[test]
fn players_of_other_versions_are_neither_offered_nor_counted() {
    let mut cluster = Cluster::of(2);
    let players = [(0, 1), (1, 2), (0, 3)].map(|(at, pool)| cluster.enter(at, pool as u16, pool));
    cluster.pass(2000);
    assert_eq!(players.map(|it| cluster.last(it)), [waiting(1); 3]);
}

#[test]
fn a_player_whose_partners_server_dies_goes_back_to_waiting() {
    let mut cluster = Cluster::of(2);
    let [survivor, _] = [0, 1].map(|it| cluster.enter(it, it as u16, 0));
    cluster.pass(500);
    cluster.confirm(survivor);
    cluster.is_down[1] = true;
    cluster.pass(4000);
    assert_eq!(cluster.last(survivor), waiting(1));
}

#[test]
fn a_dead_servers_player_is_not_counted_or_waited_for() {
    let mut cluster = Cluster::of(2);
    cluster.enter(1, 0, 0);
    cluster.pass(100);
    cluster.is_down[1] = true;
    let [one, other] = [1, 2].map(|phone| cluster.enter(0, phone, 0));
    cluster.pass(1200);
    assert!(cluster.offer(one).is_some() && cluster.offer(one) == cluster.offer(other));
}
