//! Answers the requests of [`signal::mail`]. Each reads a mailbox from the `store`, applies the
//! request to it, and writes it back if nobody else has meanwhile. So servers that share a store
//! need no locks, and an acceptance is atomic.

mod disk;
mod jetstream;
mod store;
mod watchers;

use std::sync::Arc;
use std::time::Duration;

use signal::mail::{
    About, Answer, MAX_WAIT_SECONDS, MAX_WATCHED, Mailbox, Outcome, Refusal, Reply, Request, Stamp,
};
use signal::{Code, InviteCode};
use tokio::time::{Instant, sleep, timeout_at};

use crate::Shared;
use crate::client::{Client, ClientAddress};
use crate::cluster::{Cluster, Subscription};
use crate::limits::{Allowance, Resource};
use crate::options::Options;
use crate::push::{self, Delivery, Sender};
use crate::system::{now, random_bytes};
use store::{Store, Stored, WriteError};
use watchers::Watchers;

/// Where servers tell each other the code of a mailbox that has changed.
const CHANGES_SUBJECT: &str = "mail";
/// Only two phones write to a mailbox, so a conflict seldom comes twice.
const WRITE_ATTEMPTS: u32 = 8;
/// The write that won may take a moment to become readable.
const CONFLICT_BACKOFF: Duration = Duration::from_millis(10);
/// Watching this many mailboxes counts as one more request.
const WATCHED_PER_REQUEST: usize = 20;

pub struct PostOffice {
    pub store: Store,
    watchers: Arc<Watchers>,
    push: Sender,
    _changes: Option<Subscription>,
}

impl PostOffice {
    pub async fn open(
        options: &Options,
        cluster: Option<&Cluster>,
        push: Sender,
    ) -> anyhow::Result<Self> {
        let watchers = Arc::<Watchers>::default();
        let here = watchers.clone();
        let on_change = move |code| {
            here.notify(code);
            None::<()>
        };
        let changes = match cluster {
            Some(cluster) => cluster.subscribe(CHANGES_SUBJECT.into(), on_change).await,
            None => None,
        };
        Ok(Self { store: Store::open(options, cluster).await?, watchers, push, _changes: changes })
    }
}

pub async fn answer(shared: &Arc<Shared>, client: &Client, mut request: Request) -> Answer {
    let Shared { mail, limiter, .. } = &**shared;
    let address = client.address;
    limiter.charge(address, Allowance::MailRequests, 1)?;
    if let Request::Sync { post, .. } | Request::Accept { post, .. } = &mut request {
        post.push_url.take_if(|url| !mail.push.accepts(url));
    }
    match request {
        Request::About => Ok(Reply::About(About {
            keeps_mail: mail.store.keeps_mail(),
            push_key: mail.store.push_key().filter(|_| mail.push.is_ready()).map(push::Key::public),
            invite_base: shared.urls.invite_base(client.on_this_machine),
            quick_match: shared.queue.is_some(),
            now: now(),
        })),
        _ if !mail.store.keeps_mail() => Err(Refusal::NoMail),
        Request::Watch { mailboxes, wait_seconds } => {
            watch(shared, address, &mailboxes, wait_seconds).await
        }
        // A task of its own, so that a client that hangs up after the write still wakes the other.
        request => {
            let visit = shared.tasks.spawn(visit(shared.clone(), address, request));
            visit.await.unwrap_or(Err(Refusal::Unavailable))
        }
    }
}

async fn visit(shared: Arc<Shared>, client: ClientAddress, request: Request) -> Answer {
    let code = request.code().ok_or(Refusal::Malformed)?;
    let update = update(&shared, client, code, &request);
    match request {
        Request::Look { .. } | Request::Accept { .. } => {
            let wrong = Refusal::NoSuchInvitation;
            let answer = shared.limiter.try_guess(client, Code::Invite(code), update, wrong).await;
            answer.ok_or(Refusal::TooManyGuesses)?
        }
        _ => update.await,
    }
}

async fn update(
    shared: &Arc<Shared>,
    client: ClientAddress,
    code: InviteCode,
    request: &Request,
) -> Answer {
    for attempt in 0..WRITE_ATTEMPTS {
        let stored = shared.mail.store.read(code).await?;
        let old = stored.as_ref().map(|stored| &stored.mailbox);
        // Charged for a collision too, or a client past its limit could tell which codes exist.
        if let Request::Sync { key, .. } = request
            && !old.is_some_and(|old| old.belongs_to(key))
        {
            shared.limiter.charge(client, Allowance::Mailboxes, 1)?;
        }
        let Outcome { reply, changed, wake } = Mailbox::apply(old, request, now(), new_stamp()?)?;
        let Some(changed) = changed else { return Ok(reply) };
        match write(shared, client, code, stored.as_ref(), &changed).await {
            Ok(()) => {
                if let Some(url) = wake {
                    start_push(shared, client, code, url);
                }
                return Ok(reply);
            }
            Err(WriteError::Conflict) => sleep(CONFLICT_BACKOFF * attempt).await,
            Err(WriteError::Refused(refusal)) => {
                return old.ok_or(refusal)?.refuse_change(request, refusal, now());
            }
        }
    }
    Err(Refusal::Unavailable)
}

async fn write(
    shared: &Shared,
    client: ClientAddress,
    code: InviteCode,
    stored: Option<&Stored>,
    changed: &Mailbox,
) -> Result<(), WriteError> {
    let Shared { mail, limiter, .. } = shared;
    let bytes = changed.encode();
    let growth = bytes.len().saturating_sub(stored.map_or(0, |stored| stored.size));
    limiter.charge(client, Allowance::MailBytes, growth).map_err(Refusal::from)?;
    if let Err(error) = mail.store.write(code, stored, changed.stamp(), bytes).await {
        limiter.refund(client, Allowance::MailBytes, growth);
        if stored.is_none() {
            limiter.refund(client, Allowance::Mailboxes, 1);
        }
        return Err(error);
    }
    shared.metrics.count_mail_write();
    mail.watchers.notify(code);
    if let Some(cluster) = &shared.cluster {
        cluster.publish(CHANGES_SUBJECT.into(), &code).await;
    }
    Ok(())
}

/// A missing mailbox and a wrong stamp get the same answer, so this tells a guesser nothing.
async fn watch(
    shared: &Shared,
    client: ClientAddress,
    mailboxes: &[(InviteCode, Stamp)],
    wait_seconds: u8,
) -> Answer {
    let Shared { mail, limiter, .. } = shared;
    if mailboxes.len() > MAX_WATCHED {
        return Err(Refusal::TooLarge);
    }
    limiter.charge(client, Allowance::MailRequests, mailboxes.len() / WATCHED_PER_REQUEST)?;
    let _permit = limiter.acquire(client, Resource::MailWatch).or(Err(Refusal::TooFast))?;
    let deadline = Instant::now() + Duration::from_secs(wait_seconds.min(MAX_WAIT_SECONDS).into());
    // Before the first look, so that no change falls between the two.
    let watch = mail.watchers.watch(mailboxes.iter().map(|&(code, _)| code).collect());
    loop {
        let changed = mail.store.changed(mailboxes).await?;
        let notified = shared.stopping.run_until_cancelled(timeout_at(deadline, watch.notified()));
        if !changed.is_empty() || !matches!(notified.await, Some(Ok(()))) {
            return Ok(Reply::News { changed, now: now() });
        }
    }
}

fn start_push(shared: &Arc<Shared>, client: ClientAddress, code: InviteCode, url: String) {
    if shared.limiter.charge(client, Allowance::Pushes, 1).is_err() {
        return shared.metrics.count_push(Delivery::Skipped);
    }
    let task = shared.clone();
    shared.tasks.spawn(async move {
        let Some(key) = task.mail.store.push_key() else { return };
        let delivery = task.mail.push.send(key, &url, &task.stopping).await;
        if delivery == Delivery::Gone {
            drop_subscription(&task, client, code, &url).await;
        }
        task.metrics.count_push(delivery);
    });
}

/// If this fails, the next push message finds the subscription dead again.
async fn drop_subscription(
    shared: &Shared,
    client: ClientAddress,
    code: InviteCode,
    url: &str,
) -> Option<()> {
    let stored = shared.mail.store.read(code).await.ok()??;
    let changed = stored.mailbox.without_subscription(url, new_stamp().ok()?)?;
    write(shared, client, code, Some(&stored), &changed).await.ok()
}

fn new_stamp() -> Result<Stamp, Refusal> {
    random_bytes().map(Stamp).ok_or(Refusal::Unavailable)
}
