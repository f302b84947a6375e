//! Duels between two phones, from the invitation to the last rematch.
//!
//! Any number are saved, and one is current: it has the screen and the transport. It lives in
//! [`Duels`], beside the screen stack, and is served on every event whichever screen is on top.
//! [`DuelScreen`] only shows it. The others move by mail, in `background.rs`.
//!
//! | Files | Hold |
//! |---|---|
//! | `current`, `events`, `flush` | The current duel's states, what comes in and what goes out. Start here |
//! | `host`, `guest`, `stranger` | The three ways in which a duel begins |
//! | `pages`, `session` | What it shows around a match, and what the match screens see of it |
//! | `mail`, `background`, `farewell` | Visits to the mailboxes, and duels that have no screen |
//! | `archive`, `audience`, `my_games` | Replays and scores, spectators, and the list of games |

mod archive;
mod audience;
mod background;
mod current;
mod events;
mod farewell;
mod flush;
mod guest;
mod host;
mod mail;
mod my_games;
mod pages;
mod session;
mod stranger;

pub use my_games::{Games, most_urgent};
pub use pages::{connecting, invitation};
pub use stranger::{drop_no_show, meet_stranger};

use crate::quick::Search;
use crate::replays::Viewer;
use crate::rivals::push::{self, Subscription};
use crate::screen::{Next, Shared, Ui};
use crate::store::Use;
use crate::words::apart as w;
use background::Visit;
use current::{CurrentDuel, PairingPage, Persistence};
use farewell::Farewell;
use host::Venue;
use kit::transport::{TransportEvent, TransportRequest};
use kit::{Context, Event, Frame, Screen, Stack, fill};
use mail::MailClient;
use signal::Code;
use signal::mail::MAX_WATCHED;
use towers_protocol::Turn;

#[derive(Default)]
pub struct Duels {
    current: Option<CurrentDuel>,
    /// Has the transport while no duel does.
    farewell: Option<Farewell>,
    visit: Option<Visit>,
    pub mail: MailClient,
    pub search: Search,
    /// The browser's page is hidden.
    pub is_hidden: bool,
    pub push: Subscription,
    /// How many wait for the player, for the page's title and the app's badge.
    moves: usize,
}

/// Opens a lobby.
pub fn host(ui: &mut Ui) -> Next {
    begin(ui, |ui| CurrentDuel::become_host(Venue::best(ui), ui))
}

/// Opens the room that was open before a reload, with the same code.
pub fn host_in_room(ui: &mut Ui) -> Next {
    begin(ui, |ui| CurrentDuel::become_host(Venue::Room, ui))
}

/// Opens Join Game, and joins at once if there is a code.
pub fn join(code: String, ui: &mut Ui) -> Next {
    begin(ui, |ui| CurrentDuel::become_guest(code, ui))
}

/// Carries on with a saved duel.
pub fn resume(id: u64, ui: &mut Ui) -> Next {
    if ui.duels.current.as_ref().is_none_or(|current| current.id() != id) {
        make_way(ui);
        ui.duels.current = CurrentDuel::resume(id, ui);
    }
    if ui.duels.current.is_some() { Next::start(DuelScreen) } else { Next::Stay }
}

/// Opens what a link's code stands for on this phone: a duel, its replay, or else the invitation.
pub fn follow_link(code: Code, ui: &mut Ui) -> Next {
    let next = match ui.store.use_of(code, ui.cx) {
        _ if is_current(code, ui) => Next::start(DuelScreen),
        Some(Use::Saved(id)) => resume(id, ui),
        Some(Use::Played(id)) => return show_replay(id, ui),
        _ => join(code.to_string(), ui),
    };
    if let Some(current) = &mut ui.duels.current {
        current.holds_address =
            current.persistence == Persistence::Unsaved && !current.is_in_lobby();
        if current.is_in_lobby() {
            ui.cx.tell(w::OWN_LINK);
        }
    }
    next
}

/// Whether the code leads to the duel that is open.
pub fn is_current(code: Code, ui: &Ui) -> bool {
    let Some(current) = &ui.duels.current else { return false };
    match ui.store.use_of(code, ui.cx) {
        Some(Use::Saved(id)) => id == current.id(),
        // After a reload, the lobby does not know its room's code until the server has answered.
        Some(Use::Hosted) if current.is_in_lobby() && !current.is_inviting_by_mail() => {
            current.code().is_none_or(|own| own == code)
        }
        _ => current.code() == Some(code) && current.is_joining(),
    }
}

/// Whether the current duel has the screen.
pub fn is_on_top(stack: &Stack<Shared>) -> bool {
    stack.depth_of::<DuelScreen>() == Some(stack.screens().len())
}

fn show_replay(id: u64, ui: &mut Ui) -> Next {
    let saved = ui.store.replays(ui.cx).into_iter().find(|saved| saved.id == id);
    ui.tell(w::MATCH_OVER);
    saved.map_or(Next::Stay, |saved| Viewer::saved(&saved, ui))
}

/// Whether there may be one more duel. If not, it says why.
pub fn has_room(ui: &mut Ui) -> bool {
    let has_room = ui.store.open_duels().count() < MAX_WATCHED;
    if !has_room {
        ui.refuse(fill!(w::TOO_MANY, MAX_WATCHED));
    }
    has_room
}

/// Makes a new duel the current one.
fn begin(ui: &mut Ui, new: impl FnOnce(&mut Ui) -> CurrentDuel) -> Next {
    if !has_room(ui) {
        return Next::Stay;
    }
    make_way(ui);
    ui.duels.current = Some(new(ui));
    Next::start(DuelScreen)
}

/// Frees the screen and the transport.
pub fn make_way(ui: &mut Ui) {
    if let Some(mut old) = ui.duels.current.take() {
        old.put_away(ui);
    }
    if ui.duels.farewell.take().is_some() {
        current::request(TransportRequest::Close, ui);
    }
}

/// Lends the current duel out of the shared state, and drops it if it is closed afterwards.
fn with_current<T>(
    shared: &mut Shared,
    cx: &mut Context,
    work: impl FnOnce(&mut CurrentDuel, &mut Ui) -> T,
) -> Option<T> {
    let mut current = shared.duels.current.take()?;
    let result = work(&mut current, &mut shared.ui(cx));
    shared.duels.current = Some(current).filter(|current| !current.is_closed());
    Some(result)
}

/// Gives the duels an event, before any screen has it.
pub fn listen(event: &Event, shared: &mut Shared, cx: &mut Context) {
    match event {
        Event::Response(response) => {
            shared.duels.mail.receive(response, cx.now());
            if let Some(visit) = shared.duels.visit.take_if(|it| it.is_answered_by(response)) {
                visit.finish(response, &mut shared.ui(cx));
            }
        }
        Event::Shown | Event::Slept { .. } | Event::Transport(TransportEvent::Recovered) => {
            shared.duels.mail.wake(cx)
        }
        _ => {}
    }
    push::listen(event, &mut shared.ui(cx));
    with_current(shared, cx, |current, ui| current.listen(event, ui));
    if let Some(farewell) = shared.duels.farewell.take() {
        shared.duels.farewell = farewell.serve(event, &mut shared.ui(cx));
    }
}

/// Ends an event: lets a covered duel carry on, and gives it the screen back if it needs the player.
pub fn carry_on(stack: &mut Stack<Shared>, shared: &mut Shared, cx: &mut Context) {
    let depth = stack.depth_of::<DuelScreen>();
    let wants_screen = with_current(shared, cx, |current, ui| {
        if depth.is_none() && !current.is_busy() {
            // The player has gone on to something else, and nobody is kept waiting.
            current.put_away(ui);
            return false;
        }
        depth != Some(stack.screens().len()) && current.carry_on(ui)
    });
    if wants_screen == Some(true) {
        stack.interrupt(depth.unwrap_or(1), shared, cx);
        if depth.is_none() {
            stack.go(Next::open(DuelScreen), shared, cx);
        }
    }
    serve_the_others(&mut shared.ui(cx));
    shared.duels.moves = count_moves(shared, cx.date());
}

/// A result that is on the screen waits for nobody.
fn count_moves(Shared { store, duels, .. }: &Shared, date: u64) -> usize {
    let current = duels.current.as_ref().and_then(|current| store.duel(current.id()));
    let is_seen = current.is_some_and(|it| it.awaits_player(date) && it.turn != Turn::Yours);
    store.awaiting_player(date) - usize::from(is_seen)
}

fn serve_the_others(ui: &mut Ui) {
    if ui.duels.current.is_none() && ui.duels.farewell.is_none() {
        ui.duels.farewell = Farewell::next(ui);
    }
    let current = ui.duels.current.as_ref();
    // Restoring a long match would make a battle stutter.
    let is_fighting = current.is_some_and(CurrentDuel::is_defending);
    let is_visiting = current.is_some_and(|current| current.visit.is_some());
    if ui.duels.visit.is_none() && !is_fighting && !ui.store.duels.is_empty() {
        let held = [current.map(CurrentDuel::id), ui.duels.farewell.as_ref().map(Farewell::id)];
        ui.duels.visit = Visit::next(held, ui);
    }
    if ui.duels.visit.is_none() && !is_visiting {
        ui.duels.mail.watch(ui.store, ui.cx);
    }
}

impl Duels {
    /// Adds to any screen what holds while a duel runs, such as the next time to wake.
    pub fn remind(&self, frame: &mut Frame) {
        if let Some(current) = &self.current {
            current.remind(frame);
        }
        if let Some(farewell) = &self.farewell {
            farewell.remind(frame);
        }
        self.mail.remind(frame);
        if self.moves > 0 {
            frame.data("moves", &self.moves.into());
        }
    }

    /// Somebody may have the lobby's link, so a change of pace must not withdraw it.
    pub fn note_invitation_sent(&mut self) {
        if let Some(CurrentDuel { pairing_page: PairingPage::Lobby(lobby), .. }) = &mut self.current
        {
            lobby.is_shared = true;
        }
    }

    pub fn current_id(&self) -> Option<u64> {
        self.current.as_ref().map(CurrentDuel::id)
    }

    pub fn has_current(&self) -> bool {
        self.current.is_some()
    }

    /// A live match is under way, which an invitation must not interrupt.
    pub fn is_busy(&self) -> bool {
        self.current.as_ref().is_some_and(CurrentDuel::is_busy)
    }

    /// The opponent is waiting for the player, so no link may cover the match.
    pub fn needs_player(&self) -> bool {
        self.current.as_ref().is_some_and(CurrentDuel::needs_player)
    }

    /// The current duel came from a link that has not been accepted yet.
    pub fn holds_address(&self) -> bool {
        self.current.as_ref().is_some_and(|current| current.holds_address)
    }
}

/// Shows the current duel, and takes the player's input to it.
struct DuelScreen;

impl Screen<Shared> for DuelScreen {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        with_current(shared, cx, |current, ui| current.handle(event, ui)).unwrap_or(Next::HOME)
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        if let Some(current) = &shared.duels.current {
            current.draw(frame, &shared.store);
        }
    }
}
