//! The server's handling of mail with no disk, network or rate limits, for testing its clients.

use std::collections::BTreeMap;

use super::{About, Answer, MAX_WATCHED, Mailbox, Refusal, Reply, Request, Stamp, Time};
use crate::InviteCode;

#[derive(Debug, Default)]
pub struct MemoryServer {
    /// Clear it to lose all mail, or put an earlier copy back to restore a backup.
    pub mailboxes: BTreeMap<InviteCode, Mailbox>,
    /// The address of each push message so far.
    pub pushed: Vec<String>,
    requests: u64,
}

impl MemoryServer {
    /// [`Request::Watch`] is answered at once.
    pub fn answer(&mut self, request: &Request, now: Time) -> Answer {
        match &Request::decode(&request.encode())? {
            Request::About => {
                let push_key = Some(vec![4; 65]);
                Ok(Reply::About(About {
                    keeps_mail: true,
                    push_key,
                    invite_base: None,
                    quick_match: true,
                    now,
                }))
            }
            Request::Watch { mailboxes, .. } if mailboxes.len() > MAX_WATCHED => {
                Err(Refusal::TooLarge)
            }
            Request::Watch { mailboxes, .. } => {
                let stamp = |code| self.mailboxes.get(code).map(Mailbox::stamp);
                let changed = mailboxes.iter().filter(|(code, known)| stamp(code) != Some(*known));
                Ok(Reply::News { changed: changed.map(|&(code, _)| code).collect(), now })
            }
            request => {
                let code = request.code().ok_or(Refusal::Malformed)?;
                self.requests += 1;
                let stamp = Stamp(self.requests.to_le_bytes());
                let outcome = Mailbox::apply(self.mailboxes.get(&code), request, now, stamp)?;
                self.mailboxes.extend(outcome.changed.map(|mailbox| (code, mailbox)));
                self.pushed.extend(outcome.wake);
                Ok(outcome.reply)
            }
        }
    }
}
