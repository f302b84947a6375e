//! The two ways in, and the loop that runs the manager in a browser.

mod bluetooth;
mod config;
mod overlay;
mod rtc;
mod socket;

use std::cell::RefCell;

use gloo_events::EventListener;
use gloo_timers::callback::Interval;
use js_sys::{ArrayBuffer, Reflect, Uint8Array};
use kit::transport::{TransportEvent, TransportRequest};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Event, MessageEvent, Url, Window};

use self::bluetooth::Radio;
use self::config::Config;
use self::overlay::Overlay;
use self::rtc::RtcConnections;
use self::socket::Sockets;
use crate::{Action, Input, Millis, Site, TransportManager};

const TICK_MILLIS: u32 = 250;
/// In the order of [`Slot`].
const STORAGE_KEYS: [&str; 5] =
    ["links.host", "links.guest", "links.hub", "links.swap", "links.queue"];

/// Past this many unsent bytes the network has stalled, and more would only pile up.
const MAX_UNSENT: u32 = 256 * 1024;

thread_local! {
    static DRIVER: RefCell<Option<Driver>> = const { RefCell::new(None) };
    /// What came while the site's configuration was being fetched.
    static BACKLOG: RefCell<Vec<Input>> = const { RefCell::new(Vec::new()) };
}

#[wasm_bindgen]
extern "C" {
    /// The page's storage, `www/platform/storage.js`.
    pub type Storage;

    #[wasm_bindgen(method)]
    fn stored(storage: &Storage, key: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    fn store(storage: &Storage, key: &str, value: Option<String>);
}

/// Starts the transport. `emit` is given each of its events.
pub fn start(emit: fn(TransportEvent), storage: Storage) {
    spawn_local(async move {
        match Driver::new(emit, storage).await {
            Ok(mut driver) => {
                // The page may have reported that this part did not load.
                emit(TransportEvent::Recovered);
                BACKLOG.take().into_iter().for_each(|input| driver.run(input));
                DRIVER.set(Some(driver));
            }
            Err(error) => log("The transport could not start", &error),
        }
    });
}

pub fn request(request: TransportRequest) {
    feed(Input::Request(request));
}

/// Inputs run in order, each after its caller has returned, so nothing is ever re-entered.
fn feed(input: Input) {
    spawn_local(async {
        DRIVER.with_borrow_mut(|driver| match driver {
            Some(driver) => driver.run(input),
            None => BACKLOG.with_borrow_mut(|backlog| backlog.push(input)),
        });
    });
}

struct Driver {
    window: Window,
    manager: TransportManager,
    emit: fn(TransportEvent),
    storage: Storage,
    sockets: Sockets,
    rtc: RtcConnections,
    radio: Radio,
    overlay: Overlay,
    /// Timers run on while a hidden page's animation frames do not.
    ticker: Option<Interval>,
}

impl Driver {
    async fn new(emit: fn(TransportEvent), storage: Storage) -> Result<Self, JsValue> {
        let window = web_sys::window().ok_or("there is no window")?;
        let document = window.document().ok_or("there is no document")?;
        let config = Config::fetch(&window).await;
        let url = Url::new(&window.location().href()?)?;
        url.set_hash("");
        // Invites must not pass on the tracking parameters that this player came with.
        url.set_search("");
        let radio = Radio::new(&window);
        let site = Site {
            url: url.href(),
            borrows_server: config.server.is_some(),
            ice_servers: config.ice_servers,
            has_webrtc: Reflect::get(&window, &"RTCPeerConnection".into())?.is_function(),
            has_bluetooth: radio.exists(),
            stored: STORAGE_KEYS.map(|key| storage.stored(key)),
        };
        let entropy = |bytes: &mut [u8]| assert!(getrandom::fill(bytes).is_ok(), "no randomness");
        EventListener::new(&window, "online", |_| feed(Input::Wake)).forget();
        EventListener::new(&document, "visibilitychange", |_| feed(Input::Wake)).forget();
        Ok(Self {
            sockets: Sockets::new(config.server.unwrap_or_else(|| site.url.clone())),
            manager: TransportManager::new(site, Box::new(entropy)),
            emit,
            storage,
            rtc: RtcConnections::default(),
            radio,
            overlay: Overlay::new(window.clone(), document),
            ticker: None,
            window,
        })
    }

    fn run(&mut self, input: Input) {
        let now = self.window.performance().map_or(0.0, |clock| clock.now());
        for action in self.manager.handle(input, now as Millis) {
            match action {
                Action::Emit(event) => (self.emit)(event),
                Action::Socket(id, action) => self.sockets.perform(id, action),
                Action::Rtc(id, action) => self.rtc.perform(id, action),
                Action::Hub(action) => self.radio.perform(action),
                Action::Page(view) => self.overlay.show(view),
                Action::Store(slot, text) => self.storage.store(STORAGE_KEYS[slot as usize], text),
            }
        }
        if self.manager.is_idle() {
            self.ticker = None;
        } else if self.ticker.is_none() {
            self.ticker = Some(Interval::new(TICK_MILLIS, || feed(Input::Tick)));
        }
    }
}

/// The content of a binary `message` event.
fn message_bytes(event: &Event) -> Option<Vec<u8>> {
    let buffer: ArrayBuffer = event.dyn_ref::<MessageEvent>()?.data().dyn_into().ok()?;
    Some(Uint8Array::new(&buffer).to_vec())
}

fn log(what: &str, error: &JsValue) {
    web_sys::console::warn_2(&what.into(), error);
}
