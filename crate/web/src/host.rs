//! Gives the handset its events, the time and randomness, and carries out what it asks for.

use crate::game::{self, Input};
use crate::mirror::Mirror;
use crate::page::{HeldRequest, Page, monotonic_now};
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

/// Looking up the time zone is too slow to do on every frame.
const ZONE_MILLIS: u64 = 250;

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
    /// The monotonic clock on the last two animation frames, the latest first.
    frame_times: [u64; 2],
    /// The monotonic clock at which the time zone is next looked up.
    zone_due: u64,
}

#[derive(Clone, Copy, PartialEq)]
enum Cause {
    Tick,
    HalfTick,
    Other,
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
        frame_times: [0; 2],
        zone_due: 0,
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
                let cause = match input {
                    Input::Event(Event::Tick) => Cause::Tick,
                    Input::BeginTick | Input::FinishTick => Cause::HalfTick,
                    _ => Cause::Other,
                };
                (cause, game::answer(&mut self.device, input))
            });
            let Some((cause, effects)) = answered else { return };
            self.respond(effects, cause);
        }
    }

    /// Gives the game its tick, if one is due on this animation frame. `true` asks for painting.
    ///
    /// Where each tick has two frames, as in a battle, they share the work. The first runs the rules
    /// and shows the last picture and its texts, and the second draws the next picture.
    pub fn advance_frame(&mut self) -> bool {
        self.read_clock();
        let [last, earlier] = self.frame_times;
        self.frame_times = [self.clock, last];
        if self.device.is_mid_tick() {
            self.answer(Input::FinishTick);
            return false;
        }
        self.mirror.update(&self.page, &self.device.frame, true);
        let shown = &self.device.frame.description;
        let is_animating = shown.animating;
        // The shorter of two, since a frame may come late.
        let frame_millis = (self.clock - last).min(last - earlier);
        if is_animating && self.device.cx.now() < shown.still_until {
            self.page.request_frame();
        } else if is_animating && 2 * u64::from(shown.tick_millis) > 3 * frame_millis {
            self.answer(Input::BeginTick);
        } else if is_animating {
            self.answer(Input::Event(Event::Tick));
        }
        std::mem::take(&mut self.has_new_picture) || !is_animating
    }

    fn answer(&mut self, input: Input) {
        take(input);
        self.catch_up();
    }

    fn read_clock(&mut self) {
        let before = std::mem::replace(&mut self.clock, monotonic_now() as u64);
        self.device.advance_clocks(self.clock.saturating_sub(before), js_sys::Date::now() as u64);
        if self.clock >= self.zone_due {
            self.device.cx.env.zone_offset = zone_offset();
            self.zone_due = self.clock + ZONE_MILLIS;
        }
    }

    /// Carries out the effects, and shows the new screen.
    fn respond(&mut self, effects: Vec<Effect>, cause: Cause) {
        for effect in effects {
            self.perform(effect);
            if STOPPED.get() {
                return;
            }
        }
        if self.device.is_mid_tick() {
            return self.page.request_frame();
        }
        let frame = &self.device.frame;
        let texts_can_wait = cause == Cause::HalfTick && frame.description.animating;
        if !(texts_can_wait && self.mirror.has_controls_of(frame)) {
            self.mirror.update(&self.page, frame, cause != Cause::Other);
        }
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
                let needs_tap = request.needs_tap();
                let is_message = matches!(request, TransportRequest::Send(_));
                page.request_transport(HeldRequest(request), needs_tap, is_message);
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
