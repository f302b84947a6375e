//! The mail client: visits to the duels' mailboxes, and one long poll that says which have news.

use crate::rivals::push;
use crate::screen::Ui;
use crate::store::Store;
use kit::http::{Backoff, RequestId, Response};
use kit::{Context, Frame};
use signal::InviteCode;
use signal::mail::{
    About, Answer, MAX_WAIT_SECONDS, MAX_WATCHED, PATH, Refusal, Reply, Request, Stamp,
    decode_answer,
};
use towers_protocol::{Claim, Duel, Pace, Summary, Turn};

/// For a request that the player is watching, and that has a fallback.
const SHORT_TIMEOUT_MILLIS: u32 = 6000;
const TIMEOUT_MILLIS: u32 = 15_000;
/// A long poll that ends sooner than this with no news was not held, so the next must wait.
const SHORTEST_WATCH_MILLIS: u64 = 1000;
/// A duel that still wants another visit after this many in a row is made to back off.
const LONGEST_STREAK: u32 = 6;

/// A mailbox, and its stamp as of our last visit.
type Watched = (InviteCode, Stamp);

#[derive(Default)]
pub struct MailClient {
    about: Option<About>,
    about_request: Option<RequestId>,
    is_foreign: bool,
    watch: Option<Watch>,
    /// These have changed since they had this stamp, or are due a visit anyway.
    news: Vec<Watched>,
    /// Holds up every visit while the server is away or busy.
    outage: Backoff,
    /// Apart from that, since a server may have room for a move and none for a long poll.
    watch_backoff: Backoff,
    /// The last visit or long poll brought no answer.
    is_failing: bool,
    setbacks: Vec<Setback>,
}

struct Watch {
    request: RequestId,
    mailboxes: Vec<Watched>,
    /// `None` for one that asks for an answer at once, to learn that the server is back.
    held_since: Option<u64>,
}

/// Holds up one duel, so that a full mailbox delays no other.
#[derive(Default)]
struct Setback {
    duel: u64,
    streak: u32,
    backoff: Backoff,
}

pub fn post(request: &Request, cx: &mut Context) -> RequestId {
    let timeout = match request {
        Request::About => SHORT_TIMEOUT_MILLIS,
        Request::Sync { offer, .. } if !offer.is_empty() => SHORT_TIMEOUT_MILLIS,
        Request::Watch { .. } => u32::from(MAX_WAIT_SECONDS) * 1000 + TIMEOUT_MILLIS,
        _ => TIMEOUT_MILLIS,
    };
    cx.post(PATH, request.encode(), timeout)
}

/// `None` if no server that knows of mail was reached.
pub fn answer(response: &Response) -> Option<Answer> {
    decode_answer(response.body.as_ref()?)
}

/// It has something to post, or only a fresh answer can show that the opponent is late.
pub fn wants_visit(duel: &Duel) -> bool {
    duel.wants_sync() || duel.pace() == Pace::AnyTime && duel.claim_status() == Claim::Offline
}

/// Saves the duel and visits its mailbox. Give the response to [`end_visit`].
pub fn begin_visit(duel: &mut Duel, ui: &mut Ui) -> Option<RequestId> {
    let Some(posting) = duel.sync(push::begin_visit(duel.id(), ui)) else {
        ui.duels.mail.hold_back(duel.id(), ui.cx.now());
        return None;
    };
    ui.store.save_duel(duel, posting.save, ui.cx);
    Some(post(&posting.request, ui.cx))
}

/// `false` if the server did not take all that was posted. It will be tried again.
pub fn end_visit(duel: &mut Duel, response: &Response, ui: &mut Ui) -> bool {
    let (client, now, before) = (&mut ui.duels.mail, ui.cx.now(), duel.mailbox());
    let answer = answer(response);
    let result = answer.as_ref().map(|answer| duel.receive_mail(answer, now));
    match result {
        None | Some(Err(Refusal::TooFast | Refusal::Unavailable | Refusal::NoMail)) => {
            client.is_failing = true;
            client.outage.fail(now);
        }
        Some(Err(_)) => client.hold_back(duel.id(), now),
        Some(Ok(())) => {
            client.news.retain(|&watched| Some(watched) != before);
            (client.outage, client.watch_backoff, client.is_failing) = Default::default();
            client.note_success(duel, now);
        }
    }
    if let Some(Ok(Reply::Mail(mail))) = answer {
        push::end_visit(duel.id(), mail.pushes, ui);
    }
    result == Some(Ok(()))
}

impl MailClient {
    /// What the server last said of itself. See [`Self::ask_about`].
    pub fn about(&self) -> Option<&About> {
        self.about.as_ref()
    }

    pub fn ask_about(&mut self, cx: &mut Context) {
        self.about_request.get_or_insert_with(|| post(&Request::About, cx));
    }

    /// The address that links start with, which for a host on `localhost` only the server knows.
    /// `None` while it is first being asked.
    pub fn link_base<'a>(&'a self, cx: &'a Context) -> Option<&'a str> {
        let named = match &self.about {
            None if self.about_request.is_some() => return None,
            about => about.as_ref().and_then(|about| about.invite_base.as_deref()),
        };
        Some(named.filter(|_| !self.is_foreign).unwrap_or(&cx.env.platform.address))
    }

    /// Asks for a visit to a duel's mailbox, as soon as can be.
    pub fn hurry(&mut self, duel: &Summary) {
        self.news.extend(duel.mailbox.filter(|watched| !self.news.contains(watched)));
        self.setbacks.retain(|setback| setback.duel != duel.id);
        self.outage = Backoff::default();
    }

    /// The network may be back, and a long poll does not outlive a phone's sleep.
    pub fn wake(&mut self, cx: &mut Context) {
        (self.outage, self.watch_backoff) = Default::default();
        self.stop_watching(cx);
    }

    /// `has_errand` says that the duel itself wants a visit.
    pub fn is_due(&self, duel: &Summary, has_errand: bool, now: u64) -> bool {
        let has_news = duel.mailbox.is_some_and(|watched| self.news.contains(&watched));
        (has_errand || has_news) && self.outage.is_due(now) && !self.is_held_back(duel.id, now)
    }

    /// Whether the last try to reach this duel's mailbox failed.
    pub fn is_failing(&self, duel: u64, now: u64) -> bool {
        self.is_failing || self.is_held_back(duel, now)
    }

    /// Takes the answers that are for no one duel.
    pub fn receive(&mut self, response: &Response, now: u64) {
        if self.about_request.take_if(|id| *id == response.id).is_some()
            && let Some(Ok(Reply::About(about))) = answer(response)
        {
            (self.about, self.is_foreign) = (Some(about), response.is_foreign);
        }
        let Some(mut watch) = self.watch.take_if(|watch| watch.request == response.id) else {
            return;
        };
        let answer = answer(response);
        self.is_failing = answer.is_none();
        let Some(Ok(Reply::News { changed, .. })) = answer else {
            return self.watch_backoff.fail(now);
        };
        match watch.held_since {
            None => {}
            Some(since) if changed.is_empty() && now < since + SHORTEST_WATCH_MILLIS => {
                self.watch_backoff.fail(now)
            }
            Some(_) => self.watch_backoff = Backoff::default(),
        }
        watch.mailboxes.retain(|(code, _)| changed.contains(code));
        self.news.extend(watch.mailboxes);
    }

    /// Keeps one long poll running on the duels' mailboxes, and none if there are none. Call it
    /// while no visit is under way, since a visit changes a stamp.
    pub fn watch(&mut self, store: &Store, cx: &mut Context) {
        let now = cx.now();
        self.news.retain(|&watched| store.duels.iter().any(|duel| duel.mailbox == Some(watched)));
        let is_quiet =
            |duel: &&Summary| duel.turn != Turn::Stopped && !self.is_held_back(duel.id, now);
        let mailboxes = store.duels.iter().filter(is_quiet).filter_map(|duel| duel.mailbox);
        let mailboxes: Vec<_> = mailboxes
            .filter(|watched| watched.1 != Stamp::default() && !self.news.contains(watched))
            .take(MAX_WATCHED)
            .collect();
        if self.watch.as_ref().is_some_and(|watch| watch.mailboxes == mailboxes) {
            return;
        }
        self.stop_watching(cx);
        if !mailboxes.is_empty() && self.watch_backoff.is_due(now) {
            let held_since = (!self.is_failing).then_some(now);
            let wait_seconds = held_since.map_or(0, |_| MAX_WAIT_SECONDS);
            let request = post(&Request::Watch { mailboxes: mailboxes.clone(), wait_seconds }, cx);
            self.watch = Some(Watch { request, mailboxes, held_since });
        }
    }

    pub fn remind(&self, frame: &mut Frame) {
        self.outage.remind(frame);
        self.watch_backoff.remind(frame);
        self.setbacks.iter().for_each(|setback| setback.backoff.remind(frame));
    }

    fn stop_watching(&mut self, cx: &mut Context) {
        if let Some(watch) = self.watch.take() {
            cx.cancel(watch.request);
        }
    }

    fn note_success(&mut self, duel: &Duel, now: u64) {
        let id = duel.id();
        if !wants_visit(duel) {
            return self.setbacks.retain(|setback| setback.duel != id);
        }
        let setback = self.setback(id);
        setback.streak += 1;
        if setback.streak >= LONGEST_STREAK {
            setback.backoff.fail(now);
        }
    }

    fn hold_back(&mut self, duel: u64, now: u64) {
        self.setback(duel).backoff.fail(now);
    }

    fn is_held_back(&self, duel: u64, now: u64) -> bool {
        self.setbacks.iter().any(|setback| setback.duel == duel && !setback.backoff.is_due(now))
    }

    fn setback(&mut self, duel: u64) -> &mut Setback {
        let index = self.setbacks.iter().position(|setback| setback.duel == duel);
        let index = index.unwrap_or_else(|| {
            self.setbacks.push(Setback { duel, ..Setback::default() });
            self.setbacks.len() - 1
        });
        &mut self.setbacks[index]
    }
}
