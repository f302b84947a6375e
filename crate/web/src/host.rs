//! Gives the handset its events, the time and randomness, and carries out what it asks for.

use crate::mirror::Mirror;
use crate::page::{Page, monotonic_now};
use crate::painter;
use crate::speaker::Speaker;
use gloo_timers::callback::Timeout;
use kit::transport::TransportRequest;
use kit::{Context, Device, Effect, Environment, Event, Phase, Pointer};
use std::cell::{Cell, RefCell};
use towers_ui::TowerBattles;

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
    /// Carrying out an effect can cause an event, which waits here for its turn.
    static WAITING: RefCell<Vec<Input>> = const { RefCell::new(Vec::new()) };
    static STOPPED: Cell<bool> = const { Cell::new(false) };
    /// The second part of this module has come. See `scripts/site/split.js`.
    static IS_WHOLE: Cell<bool> = const { Cell::new(false) };
}

enum Input {
    Event(Event),
    Pointer(Phase, Pointer),
}

impl Input {
    /// Whether the first part has the code to answer it on the main menu. The build tries each of
    /// these there, in `scripts/site/rehearsal.js`.
    fn is_rehearsed(&self) -> bool {
        use Event::{Activate, Hidden, Key, KeyUp, Shown, Storage, Tick};
        matches!(
            self,
            Self::Pointer(..)
                | Self::Event(
                    Key(_) | KeyUp(_) | Activate(..) | Tick | Hidden | Shown | Storage(None)
                )
        )
    }
}

pub struct Host {
    pub device: Device<TowerBattles>,
    pub speaker: Speaker,
    page: Page,
    mirror: Mirror,
    alarm: Option<Timeout>,
    /// The monotonic clock when last read.
    clock: u64,
}

pub fn start(page: Page, mut env: Environment, stored: Vec<(String, String)>) {
    env.now = js_sys::Date::now() as u64;
    let clock = monotonic_now() as u64;
    let entropy = |bytes: &mut [u8]| assert!(getrandom::fill(bytes).is_ok(), "no randomness");
    let mut cx = Context::new(env, stored, Box::new(entropy));
    WAITING.take();
    HOST.set(Some(Host {
        device: Device::new(TowerBattles::new(&mut cx), cx),
        speaker: Speaker::default(),
        page,
        mirror: Mirror::default(),
        alarm: None,
        clock,
    }));
}

/// Ignores everything from now on.
pub fn stop() {
    STOPPED.set(true);
}

/// Whether an event was begun and not finished.
pub fn is_busy() -> bool {
    HOST.with(|host| host.try_borrow().is_err())
}

pub fn with(action: impl FnOnce(&mut Host)) {
    HOST.with(|host| {
        if let Ok(Some(host)) = host.try_borrow_mut().as_deref_mut() {
            action(host);
        }
    });
}

/// Handles an event before returning, so that its effects still count as part of the player's tap.
pub fn send(event: Event) {
    take(Input::Event(event));
}

/// Like [`send`], for a finger or a mouse.
pub fn point(phase: Phase, pointer: Pointer) {
    take(Input::Pointer(phase, pointer));
}

fn take(input: Input) {
    WAITING.with_borrow_mut(|waiting| waiting.push(input));
    with(Host::catch_up);
}

/// Lets through the input that was waiting for the second part.
pub fn become_whole() {
    IS_WHOLE.set(true);
    with(Host::catch_up);
}

impl Host {
    fn next_input(&self) -> Option<Input> {
        let is_at_start = matches!(&*self.device.frame.description.screen, "" | "main");
        WAITING.with_borrow_mut(|waiting| {
            let can_answer = IS_WHOLE.get() || is_at_start && waiting.first()?.is_rehearsed();
            (can_answer && !waiting.is_empty() && !STOPPED.get()).then(|| waiting.remove(0))
        })
    }

    fn catch_up(&mut self) {
        while let Some(input) = self.next_input() {
            self.read_clock();
            let is_tick = matches!(input, Input::Event(Event::Tick));
            let effects = match input {
                Input::Event(event) => self.device.send(event),
                Input::Pointer(phase, pointer) => self.device.point(phase, pointer),
            };
            self.respond(effects, is_tick);
        }
    }

    fn read_clock(&mut self) {
        let before = std::mem::replace(&mut self.clock, monotonic_now() as u64);
        self.device.advance_clocks(self.clock.saturating_sub(before), js_sys::Date::now() as u64);
    }

    /// Carries out the effects, and shows the new screen.
    fn respond(&mut self, effects: Vec<Effect>, is_tick: bool) {
        for effect in effects {
            self.perform(effect);
            if STOPPED.get() {
                return;
            }
        }
        let frame = &self.device.frame;
        self.mirror.update(&self.page, frame, is_tick);
        if painter::offer(frame) || frame.description.animating {
            self.page.request_frame();
        }
        self.alarm = frame.description.wake_in.map(|wait| Timeout::new(wait, || send(Event::Tick)));
    }

    fn perform(&mut self, effect: Effect) {
        let page = &self.page;
        match effect {
            Effect::Sound(notes) => self.speaker.play(&notes),
            Effect::Vibrate { millis } => page.vibrate(millis),
            Effect::Store { key, value } => page.store(&key, value.as_deref()),
            Effect::Discard { key } => page.discard(&key),
            Effect::ConfirmStorage => page.confirm_storage(),
            Effect::Share { url } => page.share(&url, None),
            Effect::ShareMessage { text, url } => page.share(&url, Some(&text)),
            Effect::Subscribe { key } => page.subscribe(key),
            Effect::Unsubscribe => page.unsubscribe(),
            Effect::Copy { text } => page.copy(&text),
            Effect::SaveFile { name, bytes } => page.save_file(&name, bytes),
            Effect::OpenFile { max_bytes } => page.open_file(max_bytes),
            Effect::EditText { title, note, text, line } => {
                page.edit_text(&title, &note, &text, line);
            }
            Effect::Load(extra) => page.load_extra(extra.name()),
            Effect::Transport(request) => {
                page.request_transport(
                    postcard::to_allocvec(&request).unwrap_or_default(),
                    request.needs_tap(),
                    matches!(request, TransportRequest::Send(_)),
                );
            }
            Effect::Post(post) => page.post(post.id.0, post.path, post.body, post.timeout_millis),
            Effect::Cancel(id) => page.cancel(id.0),
            Effect::ForgetAddress => page.forget_address(),
            Effect::Install => page.install(),
            Effect::Update => page.update(),
            Effect::Quit => page.quit(),
            // The handset answers this itself.
            Effect::ToggleSound => {}
        }
    }
}
