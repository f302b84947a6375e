//! The screens of Tower Battles, from the main menu to a match's result.
//!
//! [`TowerBattles`] is the game that the page starts, and it opens the extra games too. It holds
//! a stack of screens, and beside it what outlives any one of them (`screen.rs`): the store, the
//! duels and the spectators' feeds. Those hear each event before the top screen does (`listen`),
//! and may put a screen of their own on top afterwards (`carry_on`).
//!
//! Start reading at `menus/mod.rs`, then `local/mod.rs` and `play/mod.rs`.
//!
//! | Modules | Hold |
//! |---|---|
//! | `menus`, `address` | The ways in: by the menus, and by a link |
//! | `play` | The screens of a match, which know the opponent only as a `MatchSession` |
//! | `local`, `online` | The two such sessions: on one phone, and between two |
//! | `challenge`, `campaign`, `daily`, `maps` | Local matches with a goal of their own, and the Map Editor |
//! | `quick`, `rivals`, `watch` | Strangers, known opponents and spectators |
//! | `replays`, `review`, `record` | Past matches: watching one, learning from it, and the totals |
//! | `store`, `saving` | What is kept between visits, and the screens for backups |
//! | `names`, `number` | The rules put into words, and a number that is edited in place |

mod address;
mod campaign;
mod challenge;
mod daily;
mod local;
mod maps;
mod menus;
mod names;
mod number;
mod online;
mod play;
mod quick;
mod record;
mod replays;
mod review;
mod rivals;
mod saving;
mod screen;
mod store;
mod watch;

mod words {
    include!(concat!(env!("OUT_DIR"), "/words.rs"));
}

use kit::{Context, Effect, Event, Extra, Frame, Game, Stack, StorageProblem};
use menus::{Menus, launch};
use screen::Shared;
use store::Store;
use words::menus as w;

pub struct TowerBattles {
    stack: Stack<Shared>,
    shared: Shared,
    deferred_link: Option<address::Deferred>,
    /// What the player was last told of.
    storage_problem: Option<StorageProblem>,
}

impl TowerBattles {
    /// Comes back to whatever was open when the page last closed.
    pub fn new(cx: &mut Context) -> Self {
        let mut shared = Shared::new(Store::open(cx));
        let ui = &mut shared.ui(cx);
        let mut stack = Stack::new(Menus::main(ui));
        let next = launch::reopen(ui);
        stack.go(next, &mut shared, cx);
        if shared.store.found_damage {
            cx.tell(w::STORAGE_DAMAGED);
        }
        Self { stack, shared, deferred_link: None, storage_problem: None }
    }

    /// Answers [`kit::Effect::Load`], unless the player has gone elsewhere since. If the game is
    /// started, send [`Event::Shown`] or [`Event::Hidden`] next.
    pub fn plug(&mut self, extra: Extra, start: impl FnOnce() -> Box<dyn Game>) {
        self.stack.plug(extra, start);
    }
}

impl Game for TowerBattles {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        let (stack, shared) = (&mut self.stack, &mut self.shared);
        watch::listen(&event, shared, cx);
        online::listen(&event, shared, cx);
        quick::listen(&event, &mut shared.ui(cx));
        match event {
            Event::Address(address) => {
                self.deferred_link = address::open(address, stack, shared, cx)
            }
            Event::Edited { text, accepted: true }
                if !stack.shows_extra() && address::has_link(&text) =>
            {
                self.deferred_link = address::open(text, stack, shared, cx);
            }
            Event::ExtraMissing => {
                stack.handle(&event, shared, cx);
                cx.refuse(if cx.env.platform.update_ready {
                    w::EXTRA_OUTDATED
                } else {
                    w::EXTRA_MISSING
                });
            }
            Event::Storage(problem) => {
                if std::mem::replace(&mut self.storage_problem, problem) != problem {
                    cx.tell(saving::problem(&cx.env).unwrap_or(words::saving::RECOVERED));
                }
            }
            Event::SetAside => {
                shared.store.merge(cx);
                if stack.screens().len() == 1 {
                    stack.handle(&Event::Shown, shared, cx);
                }
            }
            event => stack.handle(&event, shared, cx),
        }
        online::carry_on(stack, shared, cx);
        quick::carry_on(stack, shared, cx);
        if self.deferred_link.is_some() {
            // An extra game may have finished with an older link.
            cx.intercept(&Effect::ForgetAddress);
        }
        if let Some(link) = self.deferred_link.take_if(|link| link.is_due(stack, &shared.duels)) {
            link.open(stack, shared, cx);
        }
        watch::carry_on(stack, shared, cx);
        if cx.intercept(&Effect::ToggleSound) {
            shared.store.toggle_sound(cx);
        }
    }

    fn draw(&self, frame: &mut Frame) {
        self.stack.draw(&self.shared, frame);
        self.shared.duels.remind(frame);
        self.shared.spectating.remind(frame);
        saving::draw_warning(frame);
    }
}
