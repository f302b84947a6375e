use proptest::prelude::*;
use signal::mail::*;
use signal::{Code, InviteCode, RoomCode};

const HOST: [u8; 16] = [1; 16];
const GUEST: [u8; 16] = [2; 16];
const INVITER: Key = Key::Host { token: HOST, guest: None };
const PUSH_URL: &str = "https://push.invalid/1";

fn host() -> Key {
    Key::Host { token: HOST, guest: Some(TokenHash::of(&GUEST)) }
}

fn guest() -> Key {
    Key::Guest { token: GUEST, host: TokenHash::of(&HOST) }
}

fn letters(first: u32, bodies: &[&str]) -> Post {
    Post { first, letters: bodies.iter().map(|&body| body.into()).collect(), ..Post::default() }
}

fn sealed(slot: u32, body: &str) -> Post {
    Post { sealed: vec![Sealed { slot, body: body.into() }], ..Post::default() }
}

fn bodies(mail: &Mail) -> Vec<&str> {
    mail.letters.iter().map(|letter| str::from_utf8(&letter.body).unwrap()).collect()
}

#[derive(Default)]
struct World {
    server: MemoryServer,
    now: Time,
}

impl World {
    fn ask(&mut self, request: Request) -> Answer {
        self.server.answer(&request, self.now)
    }

    fn mail(&mut self, request: Request) -> Result<Mail, Refusal> {
        let Reply::Mail(mail) = self.ask(request)? else { panic!("not mail") };
        Ok(mail)
    }

    fn try_sync(&mut self, key: Key, post: Post) -> Result<Mail, Refusal> {
        self.mail(Request::Sync { key, offer: b"offer".into(), post })
    }

    fn sync(&mut self, key: Key, post: Post) -> Mail {
        self.try_sync(key, post).unwrap()
    }

    fn fetch(&mut self, key: Key) -> Mail {
        self.sync(key, Post::default())
    }

    fn accept(&mut self, token: [u8; 16], post: Post) -> Result<Mail, Refusal> {
        self.mail(Request::Accept { code: INVITER.code(), token, post })
    }

    fn look(&mut self) -> Result<(Invitation, Vec<u8>), Refusal> {
        let reply = self.ask(Request::Look { code: INVITER.code() })?;
        let Reply::Invitation { state, offer, .. } = reply else { panic!("not an invitation") };
        Ok((state, offer))
    }

    fn has_news(&mut self, stamp: Stamp) -> bool {
        let watch = Request::Watch { mailboxes: vec![(INVITER.code(), stamp)], wait_seconds: 0 };
        self.ask(watch) == Ok(Reply::News { changed: vec![INVITER.code()], now: self.now })
    }

    fn stored(&self) -> &Mailbox {
        &self.server.mailboxes[&INVITER.code()]
    }
}

#[test]
fn looking_takes_no_seat_and_the_first_to_accept_keeps_it() {
    let mut world = World::default();
    assert_eq!(world.look(), Err(Refusal::NoSuchInvitation));
    assert_eq!(world.sync(INVITER, sealed(0, "host's seed")).peer, None);
    let open = Ok((Invitation::Open { until: INVITATION_MILLIS }, b"offer".into()));
    assert_eq!([world.look(), world.look()], [open.clone(), open]);

    let accepted = world.accept(GUEST, sealed(0, "guest's seed")).unwrap();
    assert_eq!(accepted.peer, Some(TokenHash::of(&HOST)));
    assert_eq!(accepted.sealed, sealed(0, "host's seed").sealed);
    assert_eq!(world.accept(GUEST, sealed(0, "guest's seed")), Ok(accepted));
    assert_eq!(world.accept([3; 16], Post::default()), Err(Refusal::Taken));
    assert_eq!(world.ask(Request::Withdraw { token: HOST }), Err(Refusal::Taken));
    assert_eq!(world.look(), Ok((Invitation::Taken, b"offer".into())));
    assert_eq!(world.fetch(INVITER).peer, Some(TokenHash::of(&GUEST)));

    let stranger = Key::Guest { token: [3; 16], host: TokenHash::of(&HOST) };
    assert_eq!(world.try_sync(stranger, Post::default()), Err(Refusal::Taken));
}

#[test]
fn an_acceptance_whose_post_is_refused_takes_no_seat() {
    let mut world = World::default();
    world.fetch(INVITER);
    let post = Post { letters: vec![vec![0; MAX_ITEM_BYTES + 1]], ..Post::default() };
    assert_eq!(world.accept(GUEST, post), Err(Refusal::TooLarge));
    assert!(world.accept([3; 16], Post::default()).is_ok());
}

#[test]
fn an_invitation_expires_after_seven_days_however_often_its_host_comes() {
    let mut world = World::default();
    world.fetch(INVITER);
    world.now = INVITATION_MILLIS - 1;
    assert!(matches!(world.sync(INVITER, letters(0, &["a"])).invitation, Invitation::Open { .. }));
    world.now += 1;
    assert_eq!(world.look(), Ok((Invitation::Expired, vec![])));
    assert_eq!(world.accept(GUEST, Post::default()), Err(Refusal::Expired));
    assert_eq!(world.fetch(INVITER).invitation, Invitation::Expired);
}

#[test]
fn a_key_that_leads_to_a_mailbox_by_collision_can_neither_read_nor_change_it() {
    let mut world = World::default();
    world.sync(host(), letters(0, &["private"]));
    let token = [3; 16];
    for key in
        [Key::Host { token, guest: None }, Key::Guest { token: GUEST, host: TokenHash::of(&token) }]
    {
        let sync = Request::Sync { key, offer: vec![], post: Post::default() };
        let outcome = Mailbox::apply(Some(world.stored()), &sync, 0, Stamp::default());
        assert_eq!(outcome.err(), Some(Refusal::Taken));
        assert_eq!(
            world.stored().refuse_change(&sync, Refusal::ServerFull, 0),
            Err(Refusal::ServerFull)
        );
        assert!(!world.stored().seats(&key));
    }
    let outcome =
        Mailbox::apply(Some(world.stored()), &Request::Withdraw { token }, 0, Stamp::default());
    assert_eq!(outcome.err(), Some(Refusal::NoSuchInvitation));
}

#[test]
fn a_withdrawn_invitation_stays_withdrawn() {
    let mut world = World::default();
    world.fetch(INVITER);
    for _ in 0..2 {
        assert_eq!(world.ask(Request::Withdraw { token: HOST }), Ok(Reply::Withdrawn));
        assert_eq!(world.fetch(INVITER).invitation, Invitation::Withdrawn);
    }
    assert_eq!(world.look(), Ok((Invitation::Withdrawn, vec![])));
    assert_eq!(world.accept(GUEST, Post::default()), Err(Refusal::Withdrawn));
}

#[test]
fn a_letter_is_kept_once_and_until_it_is_read() {
    let mut world = World { now: 5, ..World::default() };
    let first = world.sync(host(), letters(0, &["a"]));
    world.now = 9;
    assert_eq!(world.sync(host(), letters(0, &["a"])).stamp, first.stamp);
    world.sync(host(), letters(0, &["changed", "b"]));
    // A sender cannot take a letter back by skipping it.
    world.sync(host(), letters(2, &[]));
    let mail = world.fetch(guest());
    assert_eq!(bodies(&mail), ["a", "b"]);
    assert_eq!((mail.letters[0].arrived, mail.theirs.wrote), (5, Some(9)));

    world.sync(guest(), Post { read: 1, ..Post::default() });
    assert_eq!(world.sync(host(), letters(0, &["a", "b"])).theirs.read, 1);
    assert_eq!(bodies(&world.fetch(guest())), ["b"]);
}

#[test]
fn both_seats_see_the_same_of_two_crossed_letters_as_first() {
    let mut world = World::default();
    world.sync(host(), letters(7, &["claim"]));
    let guests_view = world.sync(guest(), letters(3, &["claim"]));
    world.sync(guest(), Post { read: 8, ..Post::default() });
    let hosts_view = world.fetch(host());
    assert!(guests_view.letters[0].after <= 3, "the guest's own came second");
    assert!(hosts_view.letters[0].after > 7, "the host's own came first");
}

#[test]
fn a_sealed_item_is_released_only_for_one_in_the_same_slot() {
    let mut world = World::default();
    world.sync(host(), Post { letters: vec![b"resign".into()], ..sealed(1, "host's plan") });
    let early = world.sync(guest(), sealed(2, "another slot"));
    assert_eq!((bodies(&early), early.sealed.len()), (vec!["resign"], 0));
    assert_eq!(world.sync(guest(), sealed(1, "plan")).sealed, sealed(1, "host's plan").sealed);
    world.sync(guest(), Post { opened: 2, ..sealed(1, "a better plan") });
    assert_eq!(world.fetch(host()).sealed, sealed(1, "plan").sealed);
}

#[test]
fn a_post_that_was_not_stored_releases_nothing_but_letters_are_still_read() {
    let mut world = World::default();
    world.sync(host(), Post { letters: vec![b"a".into()], ..sealed(1, "host's plan") });
    let request = Request::Sync { key: guest(), offer: vec![], post: sealed(1, "plan") };
    let answer = world.stored().refuse_change(&request, Refusal::ServerFull, 0);
    let Ok(Reply::Mail(mail)) = answer else { panic!("{answer:?}") };
    assert_eq!((bodies(&mail), mail.sealed.len()), (vec!["a"], 0));
    assert_eq!(mail.refused, Some(Refusal::ServerFull));
}

#[test]
fn a_full_mailbox_takes_what_fits_and_the_rest_once_that_is_read() {
    for (size, fit) in [(1, MAX_WAITING_ITEMS), (MAX_ITEM_BYTES, 4)] {
        let mut world = World::default();
        let post = Post { letters: vec![vec![0; size]; fit], ..Post::default() };
        assert_eq!(world.sync(host(), post).refused, None);
        let more = letters(fit as u32, &["more"]);
        assert_eq!(world.sync(host(), more.clone()).refused, Some(Refusal::MailboxFull));
        let full = world.sync(guest(), letters(0, &["the other seat has its own room"]));
        assert_eq!((full.letters.len(), full.refused), (fit, None));
        let answer = Ok(Reply::Mail(full));
        assert_eq!(decode_answer(&encode_answer(&answer)), Some(answer));
        world.sync(guest(), Post { read: 1, ..Post::default() });
        assert_eq!(world.sync(host(), more).refused, None);
    }
}

#[test]
fn either_seat_brings_a_lost_mailbox_back_closed_to_others() {
    for key in [host(), guest()] {
        let mut world = World::default();
        let before = world.fetch(key);
        assert!(!world.has_news(before.stamp));
        world.server.mailboxes.clear();
        world.now += 1;
        assert!(world.has_news(before.stamp));
        assert_ne!(world.fetch(key).created, before.created);
        assert_eq!(world.accept([3; 16], Post::default()), Err(Refusal::Taken));
    }
}

#[test]
fn a_seat_is_woken_once_for_each_visit_and_only_by_something_new() {
    let mut world = World::default();
    let subscribe = Post { push_url: Some(PUSH_URL.into()), ..Post::default() };
    let waking = |first| Post { wake: true, ..letters(first, &["move"]) };
    assert!(world.sync(INVITER, subscribe.clone()).pushes);
    world.accept(GUEST, letters(0, &["emote"])).unwrap();
    assert_eq!(world.server.pushed.len(), 0);
    world.sync(guest(), waking(1));
    world.sync(guest(), waking(2));
    assert_eq!(world.server.pushed, [PUSH_URL]);
    world.sync(host(), subscribe);
    world.sync(guest(), waking(2));
    assert_eq!(world.server.pushed.len(), 1);
    world.sync(guest(), waking(3));
    assert_eq!(world.server.pushed.len(), 2);
    assert!(!world.fetch(host()).pushes);
    world.sync(guest(), waking(4));
    assert_eq!(world.server.pushed.len(), 2);
}

/// Never make the sample again: servers have mailboxes like it on disk.
#[test]
fn a_mailbox_stored_in_version_1_opens_whole() {
    let sample = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/samples/v1.mailbox")).unwrap();
    let mut world = World::default();
    world.server.mailboxes.insert(INVITER.code(), Mailbox::decode(&sample).unwrap());
    assert_eq!(INVITER.code().to_string(), "1GPXVQQRE0");
    assert_eq!(world.look(), Ok((Invitation::Taken, b"offer".into())));
    assert!(world.stored().without_subscription(PUSH_URL, Stamp::default()).is_some());
    let mail = world.sync(guest(), sealed(1, "reply"));
    let letter = Letter { number: 5, after: 0, arrived: 1_800_000_000_000, body: b"b".into() };
    assert_eq!((mail.letters, mail.sealed), (vec![letter], sealed(1, "plan").sealed));
    assert_eq!(bodies(&world.fetch(host())), ["c"]);
    assert_eq!(Mailbox::decode(&[&[2], &sample[1..]].concat()), None);
}

#[test]
fn other_versions_and_other_servers_are_recognised() {
    assert_eq!(Request::decode(&[VERSION + 1, 9]), Err(Refusal::Version { server: VERSION }));
    assert_eq!(encode_answer(&Err(Refusal::Version { server: 7 })), [1, 0, 7]);
    assert_eq!(decode_answer(b"<!doctype html>"), None);
    assert_eq!(decode_answer(b""), None);
}

/// A phone that writes a letter and a sealed item each round, and starts the next once it has both
/// of the other's.
#[derive(Default)]
struct Player {
    read: u32,
    opened: u32,
    peer: Progress,
}

impl Player {
    fn round(&self) -> u32 {
        self.read.min(self.opened)
    }

    fn post(&self) -> Post {
        let body = |round: u32| round.to_le_bytes().to_vec();
        let sealed = |slot| Sealed { slot, body: body(slot) };
        Post {
            first: self.peer.read,
            letters: (self.peer.read..=self.round()).map(body).collect(),
            sealed: (self.peer.opened..=self.round()).map(sealed).collect(),
            read: self.read,
            opened: self.opened,
            ..Post::default()
        }
    }

    fn take(&mut self, mail: Mail) {
        let round = self.round();
        for letter in mail.letters {
            assert_eq!((letter.number, letter.body), (self.read, self.read.to_le_bytes().into()));
            self.read += 1;
        }
        for item in mail.sealed {
            assert!(item.slot <= round, "released before this seat had left its own");
            assert_eq!((item.slot, item.body), (self.opened, self.opened.to_le_bytes().into()));
            self.opened += 1;
        }
        self.peer.read = self.peer.read.max(mail.theirs.read);
        self.peer.opened = self.peer.opened.max(mail.theirs.opened);
    }
}

proptest! {
    #[test]
    fn play_goes_on_in_order_through_lost_answers_wipes_and_old_backups(
        steps in prop::collection::vec((0..2usize, 0..10u8), 0..80),
    ) {
        let (mut world, mut backup) = (World::default(), Default::default());
        let (keys, mut players) = ([host(), guest()], <[Player; 2]>::default());
        for (seat, fault) in steps {
            let mail = world.sync(keys[seat], players[seat].post());
            match fault {
                0 => continue,
                1 => world.server.mailboxes.clear(),
                2 => backup = world.server.mailboxes.clone(),
                3 => world.server.mailboxes = backup.clone(),
                _ => {}
            }
            players[seat].take(mail);
        }
        let reached = players[0].round().max(players[1].round());
        for seat in [0, 1].repeat(4) {
            let mail = world.sync(keys[seat], players[seat].post());
            players[seat].take(mail);
        }
        prop_assert!(players.iter().all(|player| player.round() > reached));
    }

    #[test]
    fn an_invitations_code_survives_being_written_down(bits: u64) {
        let code = InviteCode::from(bits);
        prop_assert_eq!(code.to_string().to_lowercase().parse(), Ok(Code::Invite(code)));
        prop_assert_eq!(code.link("https://example.org/").parse(), Ok(Code::Invite(code)));
        prop_assert!(code.to_string().parse::<RoomCode>().is_err());
    }
}
