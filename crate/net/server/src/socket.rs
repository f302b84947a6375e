//! A WebSocket that speaks whole messages, within the limits of size, rate and time.

use std::time::{Duration, Instant};

use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use signal::{FromServer, Refusal, ToServer};
use tokio::time::timeout;

use crate::options::Limits;
use crate::rate::Bucket;

/// Rates are averaged over this long, since a reconnecting peer resends in a burst.
const RATE_WINDOW: Duration = Duration::from_secs(5);
const FAREWELL_PATIENCE: Duration = Duration::from_secs(2);

/// Why a connection is over.
#[derive(Clone, Copy, PartialEq)]
pub enum End {
    Gone,
    Left,
    Stopping,
    Refused(Refusal),
}

impl From<Refusal> for End {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub struct Socket {
    inner: WebSocket,
    messages: Bucket,
    bytes: Bucket,
    idle_timeout: Duration,
    heard: Instant,
}

impl Socket {
    pub fn new(inner: WebSocket, limits: &Limits) -> Self {
        let now = Instant::now();
        let bucket =
            |rate: u32| Bucket::new(f64::from(rate) * RATE_WINDOW.as_secs_f64(), RATE_WINDOW, now);
        Self {
            inner,
            messages: bucket(limits.messages_per_second),
            bytes: bucket(limits.bytes_per_second),
            idle_timeout: limits.idle_timeout(),
            heard: now,
        }
    }

    pub async fn receive(&mut self) -> Result<ToServer, End> {
        loop {
            let message = self.inner.recv().await.ok_or(End::Gone)?.map_err(read_failure)?;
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
                Message::Close(_) => return Err(End::Gone),
                Message::Ping(_) | Message::Pong(_) => {}
            }
        }
    }

    pub async fn send(&mut self, message: FromServer) -> Result<(), End> {
        self.write(Message::binary(message.encode())).await
    }

    /// Browsers answer pings by themselves, even for a page whose timers are throttled.
    pub async fn check_alive(&mut self) -> Result<(), End> {
        if self.heard.elapsed() > self.idle_timeout {
            return Err(End::Gone);
        }
        self.write(Message::Ping(Default::default())).await
    }

    pub async fn close(&mut self, end: End) {
        let farewell = async {
            if let End::Refused(refusal) = end {
                let _ = self.send(FromServer::Refused(refusal)).await;
            }
            let code = if end == End::Stopping { close_code::RESTART } else { close_code::NORMAL };
            let frame = CloseFrame { code, reason: Default::default() };
            let _ = self.write(Message::Close(Some(frame))).await;
            // Closing with unread input would reset the connection and lose the refusal.
            while let Some(Ok(_)) = self.inner.recv().await {}
        };
        let _ = timeout(FAREWELL_PATIENCE, farewell).await;
    }

    async fn write(&mut self, message: Message) -> Result<(), End> {
        match timeout(self.idle_timeout, self.inner.send(message)).await {
            Ok(Ok(())) => Ok(()),
            _ => Err(End::Gone),
        }
    }
}

fn read_failure(error: axum::Error) -> End {
    match error.into_inner().downcast_ref() {
        Some(tungstenite::Error::Capacity(_)) => Refusal::TooLarge.into(),
        _ => End::Gone,
    }
}
