//! A WebSocket that carries typed messages, with limits on size and rate and an idle timeout.

use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use futures_util::FutureExt;
use signal::{FromServer, Refusal, ToServer};
use tokio::time::{Interval, MissedTickBehavior, interval_at, timeout};

use crate::limits::{Exhausted, Limits, TokenBucket};

/// Rates are averaged over this long, since a reconnecting peer resends in a burst.
const RATE_WINDOW: Duration = Duration::from_secs(5);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(2);

/// Why a connection is over.
#[derive(Clone, Copy, PartialEq)]
pub enum CloseReason {
    Gone,
    Left,
    Stopping,
    Refused(Refusal),
}

impl From<Refusal> for CloseReason {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<Exhausted> for CloseReason {
    fn from(exhausted: Exhausted) -> Self {
        Self::Refused(exhausted.into())
    }
}

pub struct Socket {
    inner: WebSocket,
    messages: TokenBucket,
    bytes: TokenBucket,
    idle_timeout: Duration,
    heard: Instant,
}

impl Socket {
    pub fn new(inner: WebSocket, limits: &Limits) -> Self {
        Self {
            inner,
            messages: rate_limit(limits.messages_per_second.into()),
            bytes: rate_limit(limits.bytes_per_second.into()),
            idle_timeout: limits.idle_timeout(),
            heard: Instant::now(),
        }
    }

    pub async fn receive(&mut self) -> Result<ToServer, CloseReason> {
        loop {
            let message =
                self.inner.recv().await.ok_or(CloseReason::Gone)?.map_err(read_failure)?;
            self.heard = Instant::now();
            if !self.messages.take(1.0, self.heard) {
                return Err(Refusal::TooFast.into());
            }
            match message {
                Message::Binary(bytes) if self.bytes.take(bytes.len() as f64, self.heard) => {
                    return Ok(ToServer::decode(&bytes)?);
                }
                Message::Binary(_) => return Err(Refusal::TooFast.into()),
                Message::Text(_) => return Err(Refusal::Malformed.into()),
                Message::Close(_) => return Err(CloseReason::Gone),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    pub async fn send(&mut self, message: FromServer) -> Result<(), CloseReason> {
        self.write(Message::binary(message.encode())).await
    }

    /// Browsers answer pings by themselves, even for a page whose timers are throttled.
    pub async fn check_alive(&mut self) -> Result<(), CloseReason> {
        if self.heard.elapsed() > self.idle_timeout {
            return Err(CloseReason::Gone);
        }
        self.write(Message::Ping(Default::default())).await
    }

    /// Waits for the client's close frame: closing with unread input resets the connection, which
    /// can lose the refusal.
    pub async fn close(&mut self, reason: CloseReason) {
        let handshake = async {
            self.send_close(reason).await;
            while let Some(Ok(_)) = self.inner.recv().await {}
        };
        let _ = timeout(CLOSE_TIMEOUT, handshake).await;
    }

    pub fn close_at_once(&mut self, reason: CloseReason) {
        self.send_close(reason).now_or_never();
    }

    async fn send_close(&mut self, reason: CloseReason) {
        if let CloseReason::Refused(refusal) = reason {
            let _ = self.send(FromServer::Refused(refusal)).await;
        }
        let stopping = reason == CloseReason::Stopping;
        let code = if stopping { close_code::RESTART } else { close_code::NORMAL };
        let frame = CloseFrame { code, reason: Default::default() };
        let _ = self.write(Message::Close(Some(frame))).await;
    }

    async fn write(&mut self, message: Message) -> Result<(), CloseReason> {
        match timeout(self.idle_timeout, self.inner.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(CloseReason::Gone),
        }
    }
}

pub fn rate_limit(per_second: f64) -> TokenBucket {
    TokenBucket::new(per_second * RATE_WINDOW.as_secs_f64(), RATE_WINDOW, Instant::now())
}

/// Ticks whenever it is time to [`Socket::check_alive`].
pub fn heartbeats(limits: &Limits) -> Interval {
    let period = limits.heartbeat();
    let mut ticks = interval_at(tokio::time::Instant::now() + period, period);
    ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
    ticks
}

fn read_failure(error: axum::Error) -> CloseReason {
    match error.into_inner().downcast_ref() {
        Some(tungstenite::Error::Capacity(_)) => Refusal::TooLarge.into(),
        _ => CloseReason::Gone,
    }
}
