//! Duels between two phones, from pairing to the last rematch.
//!
//! A duel lives in [`Duels`], beside the screen stack, and is served on every event whichever screen
//! is on top. [`DuelScreen`] only shows it. Start reading at `duel.rs`, which has its states.

mod connecting;
mod desync;
mod duel;
mod farewell;
mod invitation;
mod join;
mod lobby;
mod pages;
mod remote;
mod status;
mod stopped;
mod traffic;

use crate::screen::{Next, Shared, Ui};
use duel::Online;
use farewell::Farewell;
use kit::transport::TransportRequest;
use kit::{Context, Event, Frame, Screen, Stack};

/// The duels that are running. There is one transport, so there is at most one.
#[derive(Default)]
pub struct Duels {
    current: Option<Online>,
    /// Has the transport while no duel does.
    farewell: Option<Farewell>,
}

/// Opens a lobby.
pub fn host(ui: &mut Ui) -> Next {
    replace_current(ui, |ui| Some(Online::host(ui)))
}

/// Opens Join Game, and joins at once if there is a code.
pub fn join(code: String, ui: &mut Ui) -> Next {
    replace_current(ui, |ui| Some(Online::join(code, ui)))
}

/// Carries on with the saved duel.
pub fn resume(ui: &mut Ui) -> Next {
    replace_current(ui, Online::resume)
}

fn replace_current(ui: &mut Ui, new: impl FnOnce(&mut Ui) -> Option<Online>) -> Next {
    if let Some(mut old) = ui.duels.current.take().filter(|old| !old.is_busy()) {
        old.say_goodbye(ui);
    }
    if ui.duels.farewell.take().is_some() {
        duel::request(TransportRequest::Close, ui);
    }
    ui.duels.current = new(ui);
    if ui.duels.current.is_some() { Next::start(DuelScreen) } else { Next::Stay }
}

/// Lends the current duel out of the shared state, and drops it if it is closed afterwards.
fn with_current<T>(
    shared: &mut Shared,
    cx: &mut Context,
    work: impl FnOnce(&mut Online, &mut Ui) -> T,
) -> Option<T> {
    let mut online = shared.duels.current.take()?;
    let result = work(&mut online, &mut shared.ui(cx));
    shared.duels.current = Some(online).filter(|online| !online.is_closed());
    Some(result)
}

/// Gives the duels an event, before any screen has it.
pub fn listen(event: &Event, shared: &mut Shared, cx: &mut Context) {
    with_current(shared, cx, |online, ui| online.listen(event, ui));
    if let Some(farewell) = shared.duels.farewell.take() {
        shared.duels.farewell = farewell.serve(event, &mut shared.ui(cx));
    }
}

/// Ends an event: lets a covered duel carry on, and gives it the screen back if it needs the player.
pub fn carry_on(stack: &mut Stack<Shared>, shared: &mut Shared, cx: &mut Context) {
    let depth = stack.depth_of::<DuelScreen>();
    let wants_screen = with_current(shared, cx, |online, ui| {
        if depth.is_none() && !online.is_busy() {
            // The player has gone on to something else, from a lobby or a result.
            online.close(ui);
            return false;
        }
        depth != Some(stack.screens().len()) && online.carry_on(ui)
    });
    if shared.duels.current.is_none() && shared.duels.farewell.is_none() {
        shared.duels.farewell = Farewell::next(&mut shared.ui(cx));
    }
    if wants_screen == Some(true) {
        stack.interrupt(depth.unwrap_or(1), shared, cx);
        if depth.is_none() {
            stack.go(Next::open(DuelScreen), shared, cx);
        }
    }
}

impl Duels {
    /// Adds to any screen what holds while a duel runs, such as the next time to wake.
    pub fn remind(&self, frame: &mut Frame) {
        if let Some(online) = &self.current {
            online.remind(frame);
        }
        if let Some(farewell) = &self.farewell {
            farewell.remind(frame);
        }
    }

    /// A match is under way, which an invitation must not replace.
    pub fn is_busy(&self) -> bool {
        self.current.as_ref().is_some_and(Online::is_busy)
    }

    /// The opponent is waiting for the player, so no link may cover the match.
    pub fn needs_player(&self) -> bool {
        self.current.as_ref().is_some_and(Online::needs_player)
    }
}

/// Shows the current duel, and takes the player's input to it.
struct DuelScreen;

impl Screen<Shared> for DuelScreen {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        with_current(shared, cx, |online, ui| online.handle(event, ui)).unwrap_or(Next::HOME)
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        if let Some(online) = &shared.duels.current {
            online.draw(frame, &shared.store);
        }
    }
}
