//! The site's `config.json`, with which a static host names servers elsewhere.
//!
//! It is read field by field, because serde's error messages would bring in the formatting of floats.

use gloo_timers::callback::Timeout;
use js_sys::{Array, Reflect};
use signal::IceServer;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, RequestInit, Response, Window};

use super::log;

const PATH: &str = "config.json";
const WAIT_MILLIS: u32 = 5_000;

#[derive(Default)]
pub struct Config {
    /// The address of an `stb serve`, ending in `/`.
    pub server: Option<String>,
    pub ice_servers: Vec<IceServer>,
}

impl Config {
    /// A missing or broken file counts as an empty one.
    pub async fn fetch(window: &Window) -> Self {
        Self::read(window).await.unwrap_or_else(|error| {
            log("config.json is ignored", &error);
            Self::default()
        })
    }

    async fn read(window: &Window) -> Result<Self, JsValue> {
        let options = RequestInit::new();
        let abort = AbortController::new()?;
        options.set_signal(Some(&abort.signal()));
        let _deadline = Timeout::new(WAIT_MILLIS, move || abort.abort());
        let response = JsFuture::from(window.fetch_with_str_and_init(PATH, &options)).await?;
        let response: Response = response.dyn_into()?;
        if !response.ok() {
            return Ok(Self::default());
        }
        Ok(Self::parse(&JsFuture::from(response.json()?).await?)?)
    }

    fn parse(json: &JsValue) -> Result<Self, &'static str> {
        let server = text(field(json, "server")?).ok_or("`server` must be an address")?;
        let server = Some(server.trim()).filter(|address| !address.is_empty());
        let entries = list(field(json, "iceServers")?).ok_or("`iceServers` must be a list")?;
        Ok(Self {
            server: server.map(|address| format!("{}/", address.trim_end_matches('/'))),
            ice_servers: entries.iter().map(ice_server).collect::<Result<_, _>>()?,
        })
    }
}

/// From an `RTCIceServer`, as providers hand them out.
fn ice_server(entry: JsValue) -> Result<IceServer, &'static str> {
    let urls = field(&entry, "urls")?;
    let urls = if urls.is_array() { urls.unchecked_into() } else { Array::of1(&urls) };
    let urls: Option<_> = urls.iter().map(|url| url.as_string()).collect();
    Ok(IceServer {
        urls: urls.ok_or("`urls` must be a URL or a list of them")?,
        username: text(field(&entry, "username")?).ok_or("`username` must be text")?,
        credential: text(field(&entry, "credential")?).ok_or("`credential` must be text")?,
    })
}

fn field(object: &JsValue, name: &str) -> Result<JsValue, &'static str> {
    Reflect::get(object, &name.into()).or(Err("expected an object, in braces"))
}

/// One that is left out is empty.
fn text(value: JsValue) -> Option<String> {
    if value.is_null_or_undefined() { Some(String::new()) } else { value.as_string() }
}

/// One that is left out is empty.
fn list(value: JsValue) -> Option<Array> {
    if value.is_null_or_undefined() { Some(Array::new()) } else { value.dyn_into().ok() }
}
