//! What a feed makes of two players' accounts.

use proptest::prelude::*;
use signal::mail::TokenHash;
use signal::watch::*;
use signal::{Code, Seat};

const HOST: Pass = Pass::RoomHost { secret: [1; 32], guest: None };
const INVITATION: u64 = 77;

struct Table {
    server: MemoryServer,
    passes: [Pass; 2],
    now: u64,
}

fn log(entries: &[&str]) -> Vec<u8> {
    let mut log = Vec::new();
    entries.iter().for_each(|entry| push_entry(&mut log, entry.as_bytes()));
    log
}

fn account(entries: &[&str]) -> Account {
    let (card, log) = (b"card".to_vec(), log(entries));
    Account { allows: true, game: Some(1), card, log, ..Account::default() }
}

impl Table {
    fn new() -> Self {
        let Code::Room(code) = HOST.code() else { unreachable!() };
        let host = Pass::RoomHost { secret: [1; 32], guest: Some(TokenHash::of(&[2; 16])) };
        let passes = [host, Pass::RoomGuest { code, token: [2; 16] }];
        Self { server: MemoryServer::default(), passes, now: 0 }
    }

    fn agreed_on(entries: &[&str]) -> Self {
        let mut table = Self::new();
        table.publish(Seat::Host, account(entries));
        table.publish(Seat::Guest, account(entries));
        table
    }

    fn publish(&mut self, seat: Seat, account: Account) -> Receipt {
        let pass = self.passes[seat as usize];
        match self.server.answer(Request::Publish { pass, account }, self.now) {
            Ok(Reply::Receipt(receipt)) => receipt,
            other => panic!("{other:?}"),
        }
    }

    fn since(&self, seen: Seen) -> Update {
        self.server.feeds[&HOST.code()].since(seen, self.now)
    }

    fn shown(&self) -> (FeedState, Vec<u8>) {
        let update = self.since(Seen::default());
        (update.header.state, update.log)
    }

    fn challenge(&mut self, seat: Seat, invitation: u64) -> Answer {
        let invitation = Code::Invite(invitation.into());
        self.server.answer(Request::Challenge { code: HOST.code(), seat, invitation }, self.now)
    }
}

#[test]
fn spectators_get_only_what_both_seats_have_published() {
    let mut table = Table::new();
    table.publish(Seat::Host, account(&["a", "b", "c"]));
    assert_eq!(table.shown(), (FeedState::Incomplete, vec![]));
    assert_eq!(table.since(Seen::default()).header.cards, [vec![], vec![]]);
    let receipt = table.publish(Seat::Guest, account(&["a", "b"]));
    assert_eq!(table.shown(), (FeedState::Open, log(&["a", "b"])));

    table.publish(Seat::Guest, Account { from: receipt.agreed, ..account(&["c", "d"]) });
    let seen = Seen { game: Some(1), length: receipt.agreed, ..Seen::default() };
    assert_eq!(table.since(seen).log, log(&["c"]));
}

#[test]
fn logs_that_part_are_disputed_until_one_is_corrected() {
    let mut table = Table::agreed_on(&["a"]);
    table.publish(Seat::Host, account(&["a", "winner: host"]));
    table.publish(Seat::Guest, account(&["a", "winner: none"]));
    assert_eq!(table.shown(), (FeedState::Disputed, log(&["a"])));
    table.publish(Seat::Host, account(&["a", "winner: none"]));
    assert_eq!(table.shown(), (FeedState::Open, log(&["a", "winner: none"])));
}

#[test]
fn going_back_on_what_was_agreed_ends_the_feed_of_that_match() {
    let mut table = Table::agreed_on(&["a", "b"]);
    table.publish(Seat::Guest, account(&["a", "x"]));
    for seat in [Seat::Host, Seat::Guest] {
        table.publish(seat, account(&["a", "b", "c"]));
    }
    assert_eq!(table.shown(), (FeedState::Disputed, log(&["a", "b"])));
}

#[test]
fn a_rematch_takes_over_once_both_are_in_it() {
    let mut table = Table::agreed_on(&["a"]);
    let rematch = || Account { game: Some(2), ..account(&["z"]) };
    assert_eq!(table.publish(Seat::Host, rematch()).agreed, 0);
    assert_eq!(table.shown(), (FeedState::Open, log(&["a"])));
    table.publish(Seat::Guest, rematch());
    let update = table.since(Seen { game: Some(1), length: 2, ..Seen::default() });
    assert_eq!((update.header.game, update.from, update.log), (Some(2), 0, log(&["z"])));
}

#[test]
fn either_seat_can_close_the_feed_which_deletes_it() {
    for seat in [Seat::Host, Seat::Guest] {
        let mut table = Table::agreed_on(&["a"]);
        table.publish(seat, Account { allows: false, ..account(&[]) });
        let receipt = table.publish(seat.other(), account(&["a", "b"]));
        assert_eq!((receipt.other_allows, receipt.agreed), (Some(false), 0));
        assert_eq!(table.shown(), (FeedState::Closed, vec![]));
        assert_eq!(table.since(Seen::default()).header.cards, [vec![], vec![]]);
        assert_eq!(table.server.feeds[&HOST.code()].size(), 0);
    }
}

#[test]
fn the_code_alone_proves_no_seat() {
    let mut table = Table::agreed_on(&["a"]);
    let Code::Room(code) = HOST.code() else { unreachable!() };
    let pass = Pass::RoomGuest { code, token: [3; 16] };
    let request = Request::Publish { pass, account: Account::default() };
    assert_eq!(table.server.answer(request.clone(), 0), Err(Refusal::NotSeated));
    assert_eq!(table.shown(), (FeedState::Open, log(&["a"])));
    table.server.feeds.clear();
    assert_eq!(table.server.answer(request, 0), Err(Refusal::NotSeated));
}

#[test]
fn a_feed_that_was_lost_is_refilled_from_its_start_and_never_from_the_middle() {
    let mut table = Table::agreed_on(&["a"]);
    let from = table.publish(Seat::Host, account(&["a"])).agreed;
    table.server.feeds.clear();
    for seat in [Seat::Host, Seat::Guest] {
        assert_eq!(table.publish(seat, Account { from, ..account(&["b"]) }).agreed, 0);
    }
    assert_eq!(table.shown(), (FeedState::Open, vec![]));
    for seat in [Seat::Host, Seat::Guest] {
        table.publish(seat, account(&["a", "b"]));
    }
    assert_eq!(table.shown(), (FeedState::Open, log(&["a", "b"])));
}

#[test]
fn a_new_guest_in_a_room_does_not_inherit_the_last_ones_consent_or_name() {
    let mut table = Table::agreed_on(&[]);
    table.passes[0] = Pass::RoomHost { secret: [1; 32], guest: Some(TokenHash::of(&[3; 16])) };
    assert_eq!(table.publish(Seat::Host, account(&[])).other_allows, None);
    assert_eq!(table.since(Seen::default()).header.cards, [vec![], vec![]]);
    let earlier = Request::Publish { pass: table.passes[1], account: account(&[]) };
    assert_eq!(table.server.answer(earlier, 0), Err(Refusal::NotSeated));
}

#[test]
fn a_match_has_one_challenge_for_a_player_who_is_there_to_take_it() {
    let mut table = Table::agreed_on(&["a"]);
    let winner = || Account { takes_challenge: true, ..account(&["a"]) };
    table.publish(Seat::Guest, winner());
    assert_eq!(table.challenge(Seat::Host, INVITATION), Err(Refusal::NoChallenge));
    table.now += 60_000;
    assert_eq!(table.challenge(Seat::Guest, INVITATION), Err(Refusal::NoChallenge));

    table.publish(Seat::Guest, winner());
    assert_eq!(table.challenge(Seat::Guest, INVITATION), Ok(Reply::Done));
    assert_eq!(table.challenge(Seat::Guest, 78), Err(Refusal::NoChallenge));
    assert_eq!(table.publish(Seat::Host, winner()).challenge, None);
    let challenge = table.publish(Seat::Guest, winner()).challenge;
    assert_eq!(challenge, Some(Code::Invite(INVITATION.into())));

    table.publish(Seat::Guest, account(&["a"]));
    assert_eq!(table.publish(Seat::Guest, winner()).challenge, None);
    assert_eq!(table.challenge(Seat::Guest, INVITATION), Err(Refusal::NoChallenge));
}

proptest! {
    #[test]
    fn whatever_is_published_a_matchs_log_only_grows_and_a_copy_keeps_up(
        steps in prop::collection::vec((any::<bool>(), 0..8u32, prop::collection::vec(0..3u8, 0..8)), 0..30),
    ) {
        let (mut table, mut copy, mut before) = (Table::agreed_on(&[]), View::default(), Vec::new());
        for (is_host, from, log) in steps {
            let seat = if is_host { Seat::Host } else { Seat::Guest };
            table.publish(seat, Account { from, log, ..account(&[]) });
            copy.apply(table.since(copy.seen()));
            let whole = table.since(Seen::default());
            prop_assert_eq!(&copy.since(Seen::default()), &whole);
            prop_assert!(whole.log.starts_with(&before));
            before = whole.log;
        }
    }
}
