//! Quick Match, from entering the server's queue until a duel with a stranger begins.
//!
//! The [`Search`] lives beside the screen stack, so it goes on under a game against the computer or
//! an extra. An offer covers whatever is open, and uncovers it again if no match comes of it.

mod offer;
mod waiting;

use crate::screen::{Next, Shared, Ui};
use crate::words::quick as w;
use crate::{names, online};
use kit::transport::{QueueEnd, QueueEvent, QueueRequest, StrangerPass};
use kit::transport::{TransportEvent, TransportRequest, Trouble};
use kit::{Context, Effect, Event, Sprite, Stack, Text, fill};
use offer::{Offer, OfferScreen};
use signal::queue::{CONFIRM_SECONDS, Pass};
use towers_art::{icons, sounds};
use towers_protocol::{Draw, Duel, OVERTIME, POOL};
use waiting::WaitingScreen;

#[derive(Clone, Copy, Default)]
pub enum Search {
    #[default]
    Off,
    Entering,
    Retrying(Trouble),
    /// With how many are, this player included.
    Waiting(u32),
    Offered(Offer),
    Paired(Pass, Draw),
    /// The player is out of the queue, and has yet to read why.
    Ended(QueueEnd),
}

/// Enters the queue, and shows the wait.
pub fn open(ui: &mut Ui) -> Next {
    if !online::has_room(ui) {
        return Next::Stay;
    }
    online::make_way(ui);
    enter(ui);
    Next::start(WaitingScreen::default())
}

fn enter(ui: &mut Ui) {
    ui.duels.search = Search::Entering;
    request(QueueRequest::Enter { pool: POOL }, ui);
}

fn leave(ui: &mut Ui) {
    ui.duels.search = Search::Off;
    request(QueueRequest::Leave, ui);
}

fn request(request: QueueRequest, ui: &mut Ui) {
    ui.cx.request(Effect::Transport(TransportRequest::Queue(request)));
}

/// Gives the search an event, before any screen has it.
pub fn listen(event: &Event, ui: &mut Ui) {
    if let Event::Hidden | Event::Shown = event {
        ui.duels.is_hidden = *event == Event::Hidden;
    }
    let before = ui.duels.search;
    ui.duels.search = match (event, before) {
        (_, Search::Off) => return,
        (Event::Transport(TransportEvent::Trouble(Trouble::NotLoaded)), Search::Entering) => {
            Search::Retrying(Trouble::NotLoaded)
        }
        (Event::Transport(TransportEvent::Queue(event)), _) => match (*event, before) {
            (QueueEvent::Waiting(count), _) => Search::Waiting(count),
            (QueueEvent::Retrying(trouble), _) => Search::Retrying(trouble),
            (QueueEvent::Ended(end), _) => Search::Ended(end),
            (QueueEvent::Offer { draw, host }, _) => {
                ui.cx.play(sounds::JOINED);
                ui.cx.vibrate(200);
                Search::Offered(Offer::new(Draw(draw), host, ui.cx.now()))
            }
            (QueueEvent::Paired(StrangerPass { key, peer, host }), Search::Offered(offer)) => {
                let seat = if host { signal::Seat::Host } else { signal::Seat::Guest };
                Search::Paired(Pass { key, peer, seat }, offer.draw)
            }
            (QueueEvent::Paired(_), _) => return,
        },
        _ => return,
    };
    match (before, ui.duels.search) {
        (Search::Offered(_), Search::Waiting(_)) => ui.tell(w::FELL_THROUGH),
        (Search::Offered(_), Search::Retrying(_)) => ui.tell(w::OFFER_LOST),
        (_, Search::Waiting(_)) => {}
        // It says that the player is still in the queue.
        _ => ui.cx.retract(Some(&w::FELL_THROUGH)),
    }
}

/// Ends an event: puts on top the screen that the search calls for.
pub fn carry_on(stack: &mut Stack<Shared>, shared: &mut Shared, cx: &mut Context) {
    if online::drop_no_show(&mut shared.ui(cx)) {
        cx.tell(w::FELL_THROUGH);
        enter(&mut shared.ui(cx));
        stack.close_down_to(1, shared, cx);
    }
    if shared.duels.has_current() && !matches!(shared.duels.search, Search::Off) {
        leave(&mut shared.ui(cx));
        cx.tell(w::LEFT_QUEUE);
    }
    let (top, offer) = (stack.screens().len(), stack.depth_of::<OfferScreen>());
    match (shared.duels.search, offer) {
        (Search::Paired(pass, draw), _) => {
            shared.duels.search = Search::Off;
            stack.close_down_to(1, shared, cx);
            let duel = Duel::quick(pass, draw, cx.random());
            let next = online::meet_stranger(duel, &mut shared.ui(cx));
            stack.go(next, shared, cx);
        }
        (Search::Offered(_), None) => {
            // A game saves and pauses for this, as it does when the page is hidden.
            stack.handle(&Event::Hidden, shared, cx);
            stack.go(Next::open(OfferScreen), shared, cx);
        }
        (Search::Offered(_), Some(depth)) if depth < top => stack.interrupt(depth, shared, cx),
        (Search::Offered(_), Some(_)) => {}
        (search, Some(depth)) => {
            stack.interrupt(depth - 1, shared, cx);
            if shared.duels.is_hidden {
                stack.handle(&Event::Hidden, shared, cx);
            }
            let is_explained = stack.depth_of::<WaitingScreen>() == Some(depth - 1);
            if matches!(search, Search::Ended(_)) && !is_explained {
                cx.tell(w::NOT_CONFIRMED);
            }
        }
        _ => {}
    }
    // The main menu has no way out of the queue, so a player who is in it never ends up there.
    if stack.screens().len() == 1 && !matches!(shared.duels.search, Search::Off) {
        stack.go(Next::open(WaitingScreen::default()), shared, cx);
        stack.interrupt(2, shared, cx);
    }
}

/// The paragraphs of its page in Help.
pub fn help() -> [(&'static Sprite, Text); 5] {
    let (clocks, seconds) = (Draw(0).settings(), names::seconds);
    let (planning, pause) = (seconds(clocks.planning_timer), seconds(clocks.pause_timer));
    [
        (&icons::LINK_RELAY, fill!(w::HELP_PAIRING, seconds(CONFIRM_SECONDS.into()))),
        (&icons::SEND, fill!(w::HELP_CLOCKS, planning, pause)),
        (&icons::FAST, fill!(w::HELP_OVERTIME, seconds((OVERTIME / 1000) as u32))),
        (&icons::EMOTES[0], w::HELP_PRIVACY),
        (&icons::HEART, w::HELP_RIVALS),
    ]
}
