//! The server's own handling of mail, between phones that have no other link.

use super::{Pair, Phone, Player, phone};
use kit::http::{Post, RequestId, Response};
use kit::{Effect, Event, Role};
use signal::mail::{MemoryServer, Reply, Request, encode_answer};
use signal::watch;
use towers_ui::TowerBattles;

pub const HOUR: u64 = 3_600_000;
pub const DAY: u64 = 24 * HOUR;

#[derive(Default)]
pub struct Server {
    pub mail: MemoryServer,
    /// With none, requests about spectators get no answer.
    pub feeds: Option<watch::MemoryServer>,
    pub refuses_spectators: bool,
    /// No request is answered.
    pub is_down: bool,
    /// Every request that has come, in order.
    pub log: Vec<Request>,
    /// The latest time that any phone has had.
    pub now: u64,
}

pub fn online_phone(seed: u64) -> Phone {
    let mut phone = phone(seed);
    phone.is_online = true;
    phone
}

/// The lobby's.
#[track_caller]
pub fn invite_link(phone: &Phone) -> String {
    let Role::Link(url) = &phone.item("Invite link").role else { panic!("not a link") };
    url.clone()
}

/// The requests that have been neither answered nor cancelled.
pub fn unanswered(phone: &Phone) -> Vec<Post> {
    let is_cancelled = |id: RequestId| phone.effects.contains(&Effect::Cancel(id));
    let posts = phone.effects.iter().filter_map(|effect| match effect {
        Effect::Post(post) if !is_cancelled(post.id) => Some(post.clone()),
        _ => None,
    });
    posts.collect()
}

impl Server {
    /// Answers a phone until all that it has left is a long poll with no news.
    #[track_caller]
    pub fn serve(&mut self, phone: &mut Phone) {
        self.now = self.now.max(phone.device.cx.now());
        for _ in 0..1000 {
            let answered =
                unanswered(phone).into_iter().find_map(|it| Some((it.id, self.answer(&it)?)));
            let Some((id, body)) = answered else { return };
            phone.effects.retain(|effect| !matches!(effect, Effect::Post(post) if post.id == id));
            phone.send(Event::Response(Response { id, body, is_foreign: false }));
        }
        panic!("the phone never stops asking, last for {:?}", self.log.last());
    }

    /// `None` while the request is held.
    fn answer(&mut self, post: &Post) -> Option<Option<Vec<u8>>> {
        if post.path == watch::PATH && !self.is_down {
            return self.answer_about_feed(watch::Request::decode(&post.body).unwrap());
        }
        if self.is_down || post.path != signal::mail::PATH {
            return Some(None);
        }
        let request = Request::decode(&post.body).unwrap();
        let answer = self.mail.answer(&request, self.now);
        let may_wait = matches!(request, Request::Watch { wait_seconds: 1.., .. });
        if may_wait && matches!(&answer, Ok(Reply::News { changed, .. }) if changed.is_empty()) {
            return None;
        }
        self.log.push(request);
        Some(Some(encode_answer(&answer)))
    }

    fn answer_about_feed(&mut self, request: watch::Request) -> Option<Option<Vec<u8>>> {
        let answer = match &mut self.feeds {
            None => return Some(None),
            Some(_) if self.refuses_spectators => Err(watch::Refusal::SwitchedOff),
            Some(feeds) => feeds.answer(request.clone(), self.now),
        };
        match (request, &answer) {
            (watch::Request::Watch { seen, .. }, Ok(watch::Reply::Update(update)))
                if update.stamp == seen.stamp =>
            {
                None
            }
            _ => Some(Some(watch::encode_answer(&answer))),
        }
    }

    /// Makes these choices, and lets the server answer after each.
    #[track_caller]
    pub fn choose(&mut self, phone: &mut Phone, labels: &[&str]) {
        for label in labels {
            phone.choose(label);
            self.serve(phone);
        }
    }

    /// From the main menu to the lobby. Returns the link.
    #[track_caller]
    pub fn invite(&mut self, host: &mut Phone) -> String {
        self.choose(host, &["New Game", "Host Game"]);
        invite_link(host)
    }

    pub fn follow(&mut self, phone: &mut Phone, link: &str) {
        phone.send(Event::Address(link.into()));
        self.serve(phone);
    }

    /// Opens the game afresh, at the server's time. Whatever the last page had not sent is lost.
    pub fn reopen(&mut self, phone: &mut Phone) {
        let (now, checks_fit) = (&mut phone.device.cx.env.now, phone.checks_fit);
        *now = self.now.max(*now);
        phone.reload(TowerBattles::new);
        phone.checks_fit = checks_fit;
        self.serve(phone);
    }

    /// The guest is planning round 1, and the host's game was closed in the lobby.
    pub fn accepted(&mut self, rules: &[(&str, u32)]) -> (Pair, String) {
        let (mut host, mut guest) = (online_phone(1), online_phone(2));
        host.set_rules(rules);
        let link = self.invite(&mut host);
        self.follow(&mut guest, &link);
        self.choose(&mut guest, &["Accept"]);
        guest.skip_tutorial();
        (Pair { host, guest, is_connected: false }, link)
    }

    /// Plays until it is the other's move or the match is over, sending this many wolves a round.
    /// Returns how many armies were sent.
    #[track_caller]
    pub fn play(&mut self, phone: &mut Phone, wolves: u32) -> u32 {
        let mut armies = 0;
        for _ in 0..5000 {
            self.serve(phone);
            phone.skip_tutorial();
            match phone.screen() {
                "defence" => {
                    if wolves > 0 {
                        phone.buy("Wolf", wolves);
                    }
                    phone.send_army();
                    armies += 1;
                }
                "summary" => phone.choose("Next Round"),
                "result" => return armies,
                _ if phone.text().contains("Your move is sent") => return armies,
                _ if phone.find("Skip").is_some() => {
                    phone.choose("Skip");
                    phone.wait(100);
                }
                _ => phone.wait(100),
            }
        }
        panic!("stuck on `{}`:\n{}", phone.screen(), phone.text());
    }
}
