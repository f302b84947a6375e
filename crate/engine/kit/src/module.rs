//! Runs a [`Game`] that lives in another wasm module, so that it is fetched only when wanted.
//!
//! The module exports one function from bytes to bytes (see [`export_game!`](crate::export_game)),
//! and [`Remote`] turns that back into a game. Both ends come from the same build, so the bytes
//! need no version.

use crate::device::{deliver, paint};
use crate::{Context, Description, Effect, Environment, Event, Frame, Game};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
enum Call {
    Start { storage: Vec<(String, String)>, seed: [u8; 8] },
    Handle(Event),
    Draw,
}

/// Exports `exchange` from a `cdylib` that depends on `wasm-bindgen`, given the game's type and
/// its constructor, a `fn(&mut Context) -> Self`.
#[macro_export]
macro_rules! export_game {
    ($game:ty, $new:expr) => {
        #[cfg(target_arch = "wasm32")]
        #[wasm_bindgen::prelude::wasm_bindgen]
        pub fn exchange(call: &[u8]) -> Vec<u8> {
            thread_local!(static GAME: std::cell::RefCell<Option<$crate::module::Hosted<$game>>> =
                const { std::cell::RefCell::new(None) });
            GAME.with_borrow_mut(|game| $crate::module::answer(game, $new, call).unwrap_or_default())
        }
    };
}

/// A game in a module of its own. The main module's [`Device`](crate::Device) filters its input.
pub struct Hosted<G> {
    game: G,
    cx: Context,
    frame: Frame,
}

/// The module's end.
pub fn answer<G: Game>(
    slot: &mut Option<Hosted<G>>,
    new: fn(&mut Context) -> G,
    call: &[u8],
) -> Option<Vec<u8>> {
    let (env, call): (Environment, Call) = postcard::from_bytes(call).ok()?;
    if let Call::Start { storage, seed } = &call {
        let mut cx = Context::seeded(env.clone(), storage.clone(), u64::from_le_bytes(*seed));
        *slot = Some(Hosted { game: new(&mut cx), cx, frame: Frame::default() });
    }
    let Hosted { game, cx, frame } = slot.as_mut()?;
    cx.env = env;
    match call {
        Call::Start { .. } => {}
        Call::Handle(event) => deliver(game, event, cx),
        Call::Draw => {
            paint(game, cx, frame);
            let mut reply = postcard::to_allocvec(&frame.description).ok()?;
            reply.extend_from_slice(frame.pixels());
            return Some(reply);
        }
    }
    postcard::to_allocvec(&std::mem::take(&mut cx.effects)).ok()
}

type Exchange = Box<dyn Fn(&[u8]) -> Vec<u8>>;

/// The handset's end.
pub struct Remote(Exchange);

impl Remote {
    pub fn start(exchange: Exchange, cx: &mut Context) -> Self {
        let remote = Self(exchange);
        let start = Call::Start { storage: cx.storage.clone(), seed: cx.random() };
        remote.act(start, cx);
        remote
    }

    fn call(&self, env: &Environment, call: Call) -> Vec<u8> {
        postcard::to_allocvec(&(env, call)).map(|call| self.0(&call)).unwrap_or_default()
    }

    fn act(&self, call: Call, cx: &mut Context) {
        let effects: Vec<Effect> =
            postcard::from_bytes(&self.call(&cx.env, call)).unwrap_or_default();
        effects.into_iter().for_each(|effect| cx.request(effect));
    }
}

impl Game for Remote {
    fn handle(&mut self, event: Event, cx: &mut Context) {
        self.act(Call::Handle(event), cx);
    }

    fn draw(&self, frame: &mut Frame) {
        let reply = self.call(&frame.env, Call::Draw);
        if let Ok((description, pixels)) = postcard::take_from_bytes::<Description>(&reply) {
            frame.description = description;
            frame.canvas.pixels.copy_from_slice(pixels);
        }
    }
}
