//! Spectators: publishing this phone's duels, watching somebody else's, and challenging its winner.
//!
//! [`Spectating`] lives beside the screen stack and makes all the requests. The players' side is in
//! `broadcast.rs` and `audience.rs`; the spectator's begins at `screen.rs`.

mod audience;
mod broadcast;
mod challenge;
mod menu;
mod picture;
mod screen;
mod viewing;

use crate::screen::{Next, Shared, Ui};
use crate::store::Open;
use crate::words::watch as w;
pub use audience::Audience;
use broadcast::Broadcast;
use challenge::Challenge;
use kit::http::{RequestId, Response};
use kit::{Context, Event, Frame, Sprite, Stack, Text};
use screen::Watching;
use signal::Code;
use signal::watch::{self, Answer, Request};
use towers_art::icons;
use towers_protocol::Duel;
use viewing::Viewing;

/// For all but the long poll.
const TIMEOUT_MILLIS: u32 = 10_000;

/// The page in Help.
pub static HELP: [(&Sprite, Text); 4] = [
    (&icons::SHARE, w::HELP),
    (&icons::SHIELD, w::HELP_FAIR),
    (&icons::EYE, w::HELP_SWITCH),
    (&icons::SWORD, w::HELP_CHALLENGE),
];

#[derive(Default)]
pub struct Spectating {
    /// The open duel's, and those of others until they have been delivered.
    broadcasts: Vec<Broadcast>,
    viewing: Option<Viewing>,
    challenge: Option<Challenge>,
}

/// Opens the match behind a code as a spectator.
pub fn open(code: Code, ui: &mut Ui) -> Next {
    let earlier = ui.spectating.viewing.replace(Viewing::new(code, ui.cx));
    earlier.into_iter().for_each(|mut earlier| earlier.leave(ui.cx));
    ui.store.set_open(Open::Watching { since: ui.cx.date(), code }, ui.cx);
    Next::start(Watching::default())
}

/// Publishes what has happened in a duel, and says who is watching it.
pub fn publish(duel: &Duel, ui: &mut Ui) -> Option<Audience> {
    let broadcasts = &mut ui.spectating.broadcasts;
    if !broadcasts.iter().any(|it| it.duel == duel.id()) {
        broadcasts.push(Broadcast::new(duel, ui.store, ui.cx)?);
    }
    let publisher = &mut broadcasts.iter_mut().find(|it| it.duel == duel.id())?.publisher;
    publisher.follow(duel, ui.cx.now());
    Audience::of(duel, publisher.visibility())
}

/// Gives the requests under way an event, before any screen has it.
pub fn listen(event: &Event, shared: &mut Shared, cx: &mut Context) {
    let Spectating { broadcasts, viewing, challenge } = &mut shared.spectating;
    broadcasts.iter_mut().for_each(|broadcast| broadcast.listen(event, cx));
    viewing.iter_mut().for_each(|viewing| viewing.listen(event, cx));
    challenge.take_if(|challenge| challenge.is_answered(event, cx));
}

/// Ends an event: makes the requests that are due, and lets go of what is no longer needed.
pub fn carry_on(stack: &mut Stack<Shared>, shared: &mut Shared, cx: &mut Context) {
    let Spectating { broadcasts, viewing, challenge } = &mut shared.spectating;
    let open = shared.duels.current_id();
    for closed in broadcasts.iter_mut().filter(|it| Some(it.duel) != open) {
        closed.publisher.decline_challenges();
    }
    broadcasts.retain(|it| Some(it.duel) == open || !it.publisher.is_finished());
    broadcasts.iter_mut().for_each(|broadcast| broadcast.send_if_due(cx));

    if let Some(mut closed) = viewing.take_if(|_| stack.depth_of::<Watching>().is_none()) {
        closed.leave(cx);
        if matches!(shared.store.profile.open, Open::Watching { .. }) {
            shared.store.set_open(Open::Menus, cx);
        }
    }
    viewing.iter_mut().for_each(|viewing| viewing.send_if_due(cx));

    challenge.take_if(|_| open.is_none());
    let Some(broadcast) = broadcasts.iter_mut().find(|it| Some(it.duel) == open) else { return };
    challenge.iter_mut().for_each(|challenge| challenge.send_once_ready(&broadcast.publisher, cx));
    if crate::online::is_on_top(stack)
        && let Some(invitation) = broadcast.take_challenge(cx)
    {
        stack.interrupt(stack.screens().len(), shared, cx);
        stack.go(Next::open(challenge::Challenged::new(invitation)), shared, cx);
    }
}

impl Spectating {
    /// Wakes the game for the next request.
    pub fn remind(&self, frame: &mut Frame) {
        self.broadcasts
            .iter()
            .filter_map(|it| it.publisher.due())
            .for_each(|due| frame.wake_at(due));
        self.viewing.iter().for_each(|viewing| viewing.remind(frame));
    }
}

/// Asks about a match without watching it.
pub fn look(code: Code, cx: &mut Context) -> RequestId {
    send(&Request::Look { code }, cx)
}

fn send(request: &Request, cx: &mut Context) -> RequestId {
    cx.post(watch::PATH, request.encode(), TIMEOUT_MILLIS)
}

/// If the event ends the request under way, its answer, which is `None` where no server gave one.
pub fn answer_to(request: &mut Option<RequestId>, event: &Event) -> Option<Option<Answer>> {
    let Event::Response(Response { id, body, .. }) = event else { return None };
    request.take_if(|request| request == id)?;
    Some(body.as_deref().and_then(watch::decode_answer))
}
