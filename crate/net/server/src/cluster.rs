//! Typed messages between servers, over core NATS. Any of them may be lost.

use std::time::Duration;

use anyhow::Context;
use async_nats::connection::State;
use async_nats::{ConnectOptions, RequestErrorKind, ServerAddr};
use futures_util::StreamExt;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tokio::time::timeout;
use tokio_util::sync::{CancellationToken, DropGuard};

/// Servers whose messages differ must not share subjects, so a change of format changes this.
const PREFIX: &str = "stb.1";

/// The longest that NATS may hold up a player.
pub const TIMEOUT: Duration = Duration::from_secs(3);

/// A NATS that falls silent without closing the connection is given up after three of these.
const PING_INTERVAL: Duration = Duration::from_secs(4);

#[derive(Clone)]
pub struct Cluster {
    client: async_nats::Client,
}

/// Unsubscribes when dropped.
pub type Subscription = DropGuard;

pub enum RequestError {
    NoResponders,
    Unreachable,
}

impl Cluster {
    /// Errors leave the URLs out, since they may hold a password.
    pub async fn connect(urls: &[String]) -> anyhow::Result<Self> {
        let servers: Result<Vec<ServerAddr>, _> =
            urls.iter().map(|url| url.trim().parse()).collect();
        let servers = servers.ok().context("--nats expects a URL such as nats://127.0.0.1:4222")?;
        let options = servers.first().map_or_else(ConnectOptions::new, credentials);
        let client = options
            .name("stb")
            .no_echo()
            .ping_interval(PING_INTERVAL)
            .request_timeout(None)
            .event_callback(|event| async move { tracing::info!(%event, "NATS") })
            .connect(servers)
            .await
            .map_err(|error| anyhow::anyhow!("cannot connect to NATS: {error}"))?;
        Ok(Self { client })
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    pub fn has_several_nodes(&self) -> bool {
        self.client.server_info().cluster.is_some()
    }

    pub fn jetstream(&self) -> async_nats::jetstream::Context {
        async_nats::jetstream::new(self.client.clone())
    }

    /// Drops the message while NATS is away: a late one would only mislead.
    pub async fn publish(&self, subject: String, message: &impl Serialize) {
        if self.is_connected() {
            let publish =
                self.client.publish(format!("{PREFIX}.{subject}"), codec::encode(message).into());
            let _ = timeout(TIMEOUT, Box::pin(publish)).await;
        }
    }

    pub async fn request<Reply: DeserializeOwned>(
        &self,
        subject: String,
        request: &impl Serialize,
    ) -> Result<Reply, RequestError> {
        if !self.is_connected() {
            return Err(RequestError::Unreachable);
        }
        let request =
            self.client.request(format!("{PREFIX}.{subject}"), codec::encode(request).into());
        match timeout(TIMEOUT, request).await {
            Ok(Ok(reply)) => codec::decode(&reply.payload).ok_or(RequestError::Unreachable),
            Ok(Err(error)) if error.kind() == RequestErrorKind::NoResponders => {
                Err(RequestError::NoResponders)
            }
            _ => Err(RequestError::Unreachable),
        }
    }

    /// Gives `handle` each message from another server. What it returns answers a request.
    pub async fn subscribe<Message: DeserializeOwned, Reply: Serialize>(
        &self,
        subject: String,
        handle: impl Fn(Message) -> Option<Reply> + Send + 'static,
    ) -> Option<Subscription> {
        let subscribe = self.client.subscribe(format!("{PREFIX}.{subject}"));
        let mut messages = timeout(TIMEOUT, Box::pin(subscribe)).await.ok()?.ok()?;
        let client = self.client.clone();
        let dropped = CancellationToken::new();
        let subscription = dropped.clone().drop_guard();
        tokio::spawn(async move {
            while let Some(Some(message)) = dropped.run_until_cancelled(messages.next()).await {
                let reply = codec::decode(&message.payload).and_then(&handle);
                let reply = reply.map(move |reply| codec::encode(&reply).into());
                if let Some((to, reply)) = message.reply.zip(reply) {
                    let _ = client.publish(to, reply).await;
                }
            }
        });
        Some(subscription)
    }

    pub async fn flush(&self) {
        if self.is_connected() {
            let _ = self.client.flush().await;
        }
    }
}

/// The client library leaves `user:password@` and `token@` in a URL unused.
fn credentials(server: &ServerAddr) -> ConnectOptions {
    let decode = |text| percent_encoding::percent_decode_str(text).decode_utf8_lossy().into_owned();
    match (server.username().map(decode), server.password().map(decode)) {
        (Some(user), Some(password)) => ConnectOptions::with_user_and_password(user, password),
        (Some(token), None) => ConnectOptions::with_token(token),
        _ => ConnectOptions::new(),
    }
}
