//! The site's `config.json`, with which a static host names servers elsewhere.

use gloo_timers::callback::Timeout;
use serde::Deserialize;
use signal::IceServer;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, RequestInit, Response, Window};

use super::log;

const PATH: &str = "config.json";
const WAIT_MILLIS: u32 = 5_000;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Config {
    /// The address of an `stb serve`.
    pub server: Option<String>,
    ice_servers: Vec<Entry>,
}

/// An `RTCIceServer`, as providers hand them out.
#[derive(Deserialize)]
struct Entry {
    urls: Urls,
    #[serde(default)]
    username: String,
    #[serde(default)]
    credential: String,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "`urls` must be a URL or a list of them")]
enum Urls {
    One(String),
    Many(Vec<String>),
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
        let mut config: Self =
            serde_wasm_bindgen::from_value(JsFuture::from(response.json()?).await?)?;
        config.server = config.server.as_deref().map(str::trim).and_then(|address| {
            (!address.is_empty()).then(|| format!("{}/", address.trim_end_matches('/')))
        });
        Ok(config)
    }

    pub fn ice_servers(&self) -> Vec<IceServer> {
        let server = |entry: &Entry| IceServer {
            urls: match &entry.urls {
                Urls::One(url) => vec![url.clone()],
                Urls::Many(urls) => urls.clone(),
            },
            username: entry.username.clone(),
            credential: entry.credential.clone(),
        };
        self.ice_servers.iter().map(server).collect()
    }
}
