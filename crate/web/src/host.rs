//! Gives the handset its events, the time and randomness, and carries out what it asks for.

use crate::game::{self, Input};
use crate::mirror::Mirror;
use crate::page::{Page, monotonic_now};
use crate::painter;
use crate::speaker::Speaker;
use gloo_timers::callback::Timeout;
use kit::transport::TransportRequest;
use kit::{Context, Device, Effect, Environment, Event};
use std::cell::{Cell, RefCell};
use towers_ui::TowerBattles;

thread_local! {
    static HOST: RefCell<Option<Host>> = const { RefCell::new(None) };
    /// An input waits here while an effect that caused it is carried out, or until its code has come.
    static WAITING: RefCell<Vec<Input>> = const { RefCell::new(Vec::new()) };
    static STOPPED: Cell<bool> = const { Cell::new(false) };
}

pub struct Host {
    pub device: Device<TowerBattles>,
    pub speaker: Speaker,
    page: Page,
    mirror: Mirror,
    alarm: Option<Timeout>,
    /// The monotonic clock when last read.
    clock: u64,
    /// The painter has a picture that it has not shown.
    has_new_picture: bool,
    last_frame_had_tick: bool,
}

/// It changes with summer time, and as the phone travels.
fn zone_offset() -> i32 {
    (js_sys::Date::new_0().get_timezone_offset() * -60_000.0) as i32
}

/// `false` if what is stored needs a part that has not come.
pub fn start(page: Page, mut env: Environment, stored: Vec<(String, String)>) -> bool {
    env.now = js_sys::Date::now() as u64;
    env.zone_offset = zone_offset();
    let clock = monotonic_now() as u64;
    let entropy = |bytes: &mut [u8]| assert!(getrandom::fill(bytes).is_ok(), "no randomness");
    let mut cx = Context::new(env, stored, Box::new(entropy));
    let Some(game) = game::attempt(&page, || game::start(&mut cx)) else { return false };
    HOST.set(Some(Host {
        device: Device::new(game, cx),
        speaker: Speaker::default(),
        page,
        mirror: Mirror::default(),
        alarm: None,
        clock,
        has_new_picture: false,
        last_frame_had_tick: false,
    }));
    true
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

/// Like [`send`], for any input.
pub fn take(input: Input) {
    WAITING.with_borrow_mut(|waiting| waiting.push(input));
    with(Host::catch_up);
}

impl Host {
    /// Answers the inputs in order, as far as the parts that have come allow.
    pub fn catch_up(&mut self) {
        while !STOPPED.get() && WAITING.with_borrow(|waiting| !waiting.is_empty()) {
            self.read_clock();
            let answered = game::attempt(&self.page, || {
                let input = WAITING.with_borrow_mut(|waiting| waiting.remove(0));
                (matches!(input, Input::Event(Event::Tick)), game::answer(&mut self.device, input))
            });
            let Some((is_tick, effects)) = answered else { return };
            self.respond(effects, is_tick);
        }
    }

    /// Gives the game its tick, if one is due on this animation frame. `true` asks for painting.
    pub fn advance_frame(&mut self) -> bool {
        self.read_clock();
        let shown = &self.device.frame.description;
        let (is_animating, is_paced) = (shown.animating, shown.still_until > 0);
        let has_tick = is_animating && self.device.cx.now() >= shown.still_until;
        // A battle has a tick on every other frame, so the frame between can do the painting.
        let can_wait = has_tick && is_paced && !self.last_frame_had_tick && !self.has_new_picture;
        self.last_frame_had_tick = has_tick;
        if has_tick {
            send(Event::Tick);
            self.catch_up();
        } else if is_animating {
            self.page.request_frame();
        }
        !can_wait && (std::mem::take(&mut self.has_new_picture) || !is_animating)
    }

    fn read_clock(&mut self) {
        let before = std::mem::replace(&mut self.clock, monotonic_now() as u64);
        self.device.advance_clocks(self.clock.saturating_sub(before), js_sys::Date::now() as u64);
        self.device.cx.env.zone_offset = zone_offset();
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
        self.has_new_picture |= painter::offer(frame);
        if self.has_new_picture || frame.description.animating {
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
