//! The server's feeds with no network, no limits and no waiting, for the tests of other crates.

use std::collections::HashMap;

use super::{Answer, Feed, Pass, Refusal, Reply, Request, SpectatorId};
use crate::Code;
use crate::mail::Time;

/// It takes any mail key for a seat that is free, where the real server asks the mailbox.
#[derive(Default)]
pub struct MemoryServer {
    /// Clear it to restart the server.
    pub feeds: HashMap<Code, Feed>,
    spectators: Vec<(Code, SpectatorId)>,
}

impl MemoryServer {
    pub fn answer(&mut self, request: Request, now: Time) -> Answer {
        match request {
            Request::Publish { account, .. } if !account.is_within_limits() => {
                Err(Refusal::TooLarge)
            }
            Request::Publish { pass, account } => {
                let (code, claim) = (pass.code(), pass.claim());
                if !matches!(pass, Pass::RoomGuest { .. }) {
                    self.feeds.entry(code).or_default().admit(&claim);
                }
                let spectators = self.spectators.iter().filter(|it| it.0 == code).count() as u32;
                let feed = self.feeds.get_mut(&code).ok_or(Refusal::NotSeated)?;
                feed.publish(&claim, account, spectators, now).map(Reply::Receipt)
            }
            Request::Look { code } => Ok(Reply::Header(self.feed(code)?.header(now))),
            Request::Watch { code, spectator, seen } => {
                let update = self.feed(code)?.since(seen, now);
                if !self.spectators.contains(&(code, spectator)) {
                    self.spectators.push((code, spectator));
                }
                Ok(Reply::Update(update))
            }
            Request::Leave { code, spectator } => {
                self.spectators.retain(|&other| other != (code, spectator));
                Ok(Reply::Done)
            }
            Request::Challenge { code, seat, invitation } => {
                self.feed(code)?.challenge(seat, invitation, now).map(|()| Reply::Done)
            }
        }
    }

    fn feed(&mut self, code: Code) -> Result<&mut Feed, Refusal> {
        self.feeds.get_mut(&code).ok_or(Refusal::NoFeed)
    }
}
