//! The functions that the page calls, each of which turns something that happened into an event.
//! `www/generated.d.ts` declares them for the other side.

use crate::game::{self, Input};
use crate::host::{self, Host, send};
use crate::page::{HeldRequest, Page};
use kit::http::{RequestId, Response};
use kit::transport::{TransportEvent, Trouble};
use kit::{
    Button, Environment, Event, Extra, FileProblem, Install, Key, Language, Phase, Platform, Point,
    Pointer, Push, ShareResult, Source, StorageProblem,
};
use wasm_bindgen::prelude::*;

/// `stored` holds keys and values in turn. Call [`storage_status`] next, for the first picture.
/// `false` asks to be called again when the rest of the module has come.
#[wasm_bindgen]
pub fn start(
    page: Page,
    languages: Vec<String>,
    address: String,
    secure: bool,
    bluetooth: bool,
    stored: Vec<String>,
    installed: bool,
) -> bool {
    // The main menu fixes its rows as it opens, before `set_platform` is called.
    let install = if installed { Install::Installed } else { Install::Manual };
    let platform = Platform { address, secure, bluetooth, install, ..Platform::default() };
    let mut env = Environment { platform, ..Environment::default() };
    env.preferences.language =
        languages.iter().find_map(|tag| Language::from_tag(tag)).unwrap_or_default();
    host::start(page, env, pairs(stored))
}

fn pairs(texts: Vec<String>) -> Vec<(String, String)> {
    let mut texts = texts.into_iter();
    std::iter::from_fn(|| Some((texts.next()?, texts.next()?))).collect()
}

#[wasm_bindgen]
pub fn storage_status(problem: &str) {
    send(Event::Storage(match problem {
        "full" => Some(StorageProblem::Full),
        "denied" => Some(StorageProblem::Denied),
        _ => None,
    }));
}

/// Storage has opened late, and held these. Their keys already name a batch.
#[wasm_bindgen]
pub fn set_aside(stored: Vec<String>) {
    host::with(|host| {
        pairs(stored).into_iter().for_each(|(key, value)| host.device.cx.store(&key, value));
    });
    send(Event::SetAside);
}

#[wasm_bindgen]
pub fn part_linked() {
    host::with(Host::catch_up);
}

#[wasm_bindgen]
pub fn stop() {
    host::stop();
}

/// Asked from outside any event: true if an exception cut one short.
#[wasm_bindgen]
pub fn is_jammed() -> bool {
    host::is_busy()
}

#[wasm_bindgen]
pub fn set_platform(reduced_motion: bool, install: &str, update_ready: bool) {
    host::with(|host| {
        let platform = &mut host.device.cx.env.platform;
        platform.reduced_motion = reduced_motion;
        platform.update_ready = update_ready;
        platform.install = match install {
            "offered" => Install::Offered,
            "apple" => Install::Apple,
            "installed" => Install::Installed,
            _ => Install::Manual,
        };
    });
    send(Event::Tick);
}

/// `endpoint` and `key` are those of a subscription that is "on".
#[wasm_bindgen]
pub fn set_push(state: &str, endpoint: String, key: Vec<u8>) {
    send(Event::Push(match state {
        "on" => Push::On { endpoint, key },
        "denied" => Push::Denied,
        "failed" => Push::Failed,
        _ => Push::Off,
    }));
}

/// Called on each animation frame. `true` asks for the picture to be painted.
#[wasm_bindgen]
pub fn advance_frame() -> bool {
    let mut is_to_paint = true;
    host::with(|host| is_to_paint = host.advance_frame());
    is_to_paint
}

/// `name` is a key of the keypad, or one character. `lag` is how many milliseconds ago it happened.
#[wasm_bindgen]
pub fn key(name: &str, down: bool, lag: u32) {
    let key = match (name, name.chars().next()) {
        ("Up", _) => Key::Up,
        ("Down", _) => Key::Down,
        ("Left", _) => Key::Left,
        ("Right", _) => Key::Right,
        ("OK", _) => Key::Ok,
        ("SoftLeft", _) => Key::LeftSoft,
        ("SoftRight", _) => Key::RightSoft,
        ("Erase", _) => Key::Erase,
        ("Undo", _) => Key::Undo,
        (_, Some(digit @ '0'..='9')) => Key::Digit(digit as u8 - b'0'),
        (_, Some(letter)) => Key::Letter(letter),
        (_, None) => return,
    };
    note_input(lag);
    send(if down { Event::Key(key) } else { Event::KeyUp(key) });
}

/// `buttons` is the DOM's mask of mouse buttons, or negative for a finger.
#[wasm_bindgen]
pub fn pointer(phase: &str, x: i32, y: i32, buttons: i32, shift: bool, ctrl: bool, lag: u32) {
    let phase = match phase {
        "down" => Phase::Down,
        "move" => Phase::Move,
        "up" => Phase::Up,
        _ => Phase::Cancel,
    };
    let button = match buttons {
        ..0 => Button::Touch,
        2 => Button::Right,
        3 => Button::Both,
        4 => Button::Middle,
        _ => Button::Left,
    };
    note_input(lag);
    host::take(Input::Pointer(phase, Pointer { at: Point { x, y }, button, shift, ctrl }));
}

#[wasm_bindgen]
pub fn wheel(x: i32, y: i32, across: i32, down: i32) {
    host::take(Input::Pointer(
        Phase::Wheel(Point::new(across, down)),
        Pointer::new(Point { x, y }, Button::Left),
    ));
}

/// A control of the mirror was activated: by a screen reader, or by Enter or Space.
#[wasm_bindgen]
pub fn activate(id: u16, by_key: bool, lag: u32) {
    note_input(lag);
    send(Event::Activate(id, if by_key { Source::Key } else { Source::Mirror }));
}

fn note_input(lag: u32) {
    host::with(|host| {
        host.speaker.wake();
        host.device.input_lag = lag.into();
    });
}

#[wasm_bindgen]
pub fn typed(text: String) {
    send(Event::Typed(text));
}

#[wasm_bindgen]
pub fn visible(shown: bool) {
    host::with(|host| host.speaker.mute(!shown));
    send(if shown { Event::Shown } else { Event::Hidden });
}

#[wasm_bindgen]
pub fn address(fragment: String) {
    send(Event::Address(fragment));
}

#[wasm_bindgen]
pub fn file_opened(name: String, bytes: Vec<u8>, text: String) {
    send(Event::FileOpened(Ok(kit::File { name, bytes, text })));
}

#[wasm_bindgen]
pub fn file_refused(too_large: bool) {
    let problem = if too_large { FileProblem::TooLarge } else { FileProblem::Unreadable };
    send(Event::FileOpened(Err(problem)));
}

#[wasm_bindgen]
pub fn edited(text: String, accepted: bool) {
    send(Event::Edited { text, accepted });
}

#[wasm_bindgen]
pub fn shared(result: &str) {
    send(Event::Shared(match result {
        "shared" => ShareResult::Shared,
        "copied" => ShareResult::Copied,
        _ => ShareResult::Failed,
    }));
}

#[wasm_bindgen]
pub fn extra_fetched(name: &str, has_come: bool, shown: bool) {
    let extra = Extra::ALL.into_iter().find(|extra| has_come && extra.name() == name);
    host::take(extra.map_or(Input::Event(Event::ExtraMissing), |extra| Input::Extra(extra, shown)));
}

/// With no body if nothing came in time.
#[wasm_bindgen]
pub fn responded(id: u32, body: Option<Vec<u8>>, is_foreign: bool) {
    send(Event::Response(Response { id: RequestId(id), body, is_foreign }));
}

/// Call it once the transport's part has come.
#[wasm_bindgen]
pub fn start_transport(storage: transport::browser::Storage) {
    game::open_transport(|event| send(Event::Transport(event)), storage);
}

/// The page has held the request until the transport had come and earlier saves were on disk.
#[wasm_bindgen]
pub fn deliver_request(held: HeldRequest) {
    game::feed_transport(held.0);
}

#[wasm_bindgen]
pub fn transport_missing() {
    send(Event::Transport(TransportEvent::Trouble(Trouble::NotLoaded)));
}
