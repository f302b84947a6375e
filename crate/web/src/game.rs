//! The ways into the code of the games and the transport.
//!
//! A release comes in parts, and the first has only as much of this code as the first screens need.
//! `scripts/site/split` finds these functions by name, so they must not be inlined.

use crate::page::Page;
use bots_ui::BotKiller;
use kit::transport::{TransportEvent, TransportRequest};
use kit::{Context, Device, Effect, Event, Extra, Phase, Pointer};
use mines_ui::MineClearer;
use towers_ui::TowerBattles;

pub enum Input {
    Event(Event),
    Pointer(Phase, Pointer),
    /// The two halves of a tick. See [`Device::begin_tick`].
    BeginTick,
    FinishTick,
    /// The extra game's part has come, and the page is or is not on screen.
    Extra(Extra, bool),
}

/// Does the work, unless it calls a function whose part has not come. The page then puts the
/// memory back as it was, as if the work had never begun. So the work must not touch the page.
pub fn attempt<T>(page: &Page, mut work: impl FnMut() -> T) -> Option<T> {
    let mut result = None;
    page.attempt(&mut || result = Some(work()));
    result
}

#[inline(never)]
pub fn start(cx: &mut Context) -> TowerBattles {
    TowerBattles::new(cx)
}

#[inline(never)]
pub fn answer(device: &mut Device<TowerBattles>, input: Input) -> Vec<Effect> {
    match input {
        Input::Event(event) => device.send(event),
        Input::Pointer(phase, pointer) => device.point(phase, pointer),
        Input::BeginTick => device.begin_tick(),
        Input::FinishTick => {
            device.finish_tick();
            Vec::new()
        }
        Input::Extra(extra, shown) => {
            match extra {
                Extra::Mines => open_mines(device),
                Extra::Bots => open_bots(device),
            }
            device.send(if shown { Event::Shown } else { Event::Hidden })
        }
    }
}

#[inline(never)]
fn open_mines(device: &mut Device<TowerBattles>) {
    device.game.plug(Extra::Mines, || Box::new(MineClearer::new(&mut device.cx)));
}

#[inline(never)]
fn open_bots(device: &mut Device<TowerBattles>) {
    device.game.plug(Extra::Bots, || Box::new(BotKiller::new(&mut device.cx)));
}

#[inline(never)]
pub fn open_transport(emit: fn(TransportEvent), storage: transport::browser::Storage) {
    transport::browser::start(emit, storage);
}

#[inline(never)]
pub fn feed_transport(request: TransportRequest) {
    transport::browser::request(request);
}
