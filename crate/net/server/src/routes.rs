//! What is served at which path.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::{HeaderName, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use serde::de::DeserializeOwned;
use signal::mail::{self, Mail, Reply};
use signal::{Wire, watch};
use tokio::time::timeout;

use crate::client::Client;
use crate::{Shared, metrics, rooms};

/// Most messages are tens of bytes, and the default of 128 KiB is paid for every socket.
const READ_BUFFER_BYTES: usize = 1024;
const ANSWER_HEADERS: [(HeaderName, &str); 3] = [
    (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
    (header::CACHE_CONTROL, "no-store"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub fn public(shared: &Arc<Shared>) -> Router {
    Router::new()
        .route("/healthz", get(([(header::CACHE_CONTROL, "no-store")], "ok\n")))
        .route(&format!("/{}", signal::PATH), get(upgrade))
        .route(&format!("/{}", mail::PATH), post(answer_mail).options(allow_any_origin))
        .route(&format!("/{}", watch::PATH), post(answer_watch).options(allow_any_origin))
        .fallback(get(file))
        .with_state(shared.clone())
}

pub fn metrics(shared: &Arc<Shared>) -> Router {
    let render = async |State(shared): State<Arc<Shared>>| {
        let text = metrics::render(&shared).or(Err(StatusCode::INTERNAL_SERVER_ERROR));
        ([(header::CONTENT_TYPE, prometheus::TEXT_FORMAT)], text)
    };
    Router::new().route("/metrics", get(render)).with_state(shared.clone())
}

async fn file(State(shared): State<Arc<Shared>>, request: Request) -> Response {
    shared.site.respond(request).await
}

/// Any origin may connect: a copy of the site on a static host can use this server's signalling,
/// and there is no cookie for a foreign page to ride on.
async fn upgrade(
    State(shared): State<Arc<Shared>>,
    client: Client,
    upgrade: WebSocketUpgrade,
) -> impl IntoResponse {
    let longest = shared.options.limits.max_message_bytes as usize;
    let running = shared.tasks.token();
    upgrade
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(0)
        .max_frame_size(longest)
        .max_message_size(longest)
        .on_upgrade(async move |socket| {
            rooms::serve(shared, socket, client).await;
            drop(running);
        })
}

/// Open to any origin, for the same reasons. A refusal is an answer like any other, with status 200.
async fn answer_mail(
    State(shared): State<Arc<Shared>>,
    client: Client,
    body: Body,
) -> impl IntoResponse {
    let answer = match read_request(&shared, body, &mail::WIRE).await {
        Ok(request) => crate::mail::answer(&shared, &client, request).await,
        Err(refusal) => Err(refusal),
    };
    if let Err(refusal) | Ok(Reply::Mail(Mail { refused: Some(refusal), .. })) = answer {
        shared.metrics.count_mail_refusal(refusal);
        tracing::debug!(?refusal, "refused mail");
    }
    (ANSWER_HEADERS, mail::encode_answer(&answer))
}

async fn answer_watch(
    State(shared): State<Arc<Shared>>,
    client: Client,
    body: Body,
) -> impl IntoResponse {
    let answer = match read_request(&shared, body, &watch::WIRE).await {
        Ok(request) => crate::watch::answer(&shared, client.address, request).await,
        Err(refusal) => Err(refusal),
    };
    if let Err(refusal) = answer {
        shared.metrics.count_feed_refusal(refusal);
        tracing::debug!(?refusal, "refused a feed");
    }
    (ANSWER_HEADERS, watch::encode_answer(&answer))
}

async fn read_request<T: DeserializeOwned, Refusal: Copy>(
    shared: &Shared,
    body: Body,
    wire: &Wire<Refusal>,
) -> Result<T, Refusal> {
    let body = timeout(shared.options.limits.idle_timeout(), to_bytes(body, wire.max_bytes)).await;
    wire.decode_request(&body.or(Err(wire.malformed))?.or(Err(wire.too_large))?)
}

async fn allow_any_origin() -> impl IntoResponse {
    [
        (header::ACCESS_CONTROL_ALLOW_ORIGIN, "*"),
        (header::ACCESS_CONTROL_ALLOW_HEADERS, "content-type"),
        (header::ACCESS_CONTROL_MAX_AGE, "86400"),
    ]
}
