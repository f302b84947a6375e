//! The requests on this server that are waiting for a mailbox to change.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex};

use signal::InviteCode;
use tokio::sync::Notify;

use crate::system::lock;

#[derive(Default)]
pub struct Watchers(Mutex<HashMap<InviteCode, Vec<Arc<Notify>>>>);

/// Stops watching when dropped.
pub struct Watch<'a> {
    watchers: &'a Watchers,
    codes: Vec<InviteCode>,
    notify: Arc<Notify>,
}

impl Watchers {
    pub fn watch(&self, mut codes: Vec<InviteCode>) -> Watch<'_> {
        codes.sort_unstable();
        codes.dedup();
        let notify = Arc::<Notify>::default();
        let mut waiting = lock(&self.0);
        for &code in &codes {
            waiting.entry(code).or_default().push(notify.clone());
        }
        Watch { watchers: self, codes, notify }
    }

    pub fn notify(&self, code: InviteCode) {
        lock(&self.0).get(&code).into_iter().flatten().for_each(|notify| notify.notify_one());
    }
}

impl Watch<'_> {
    /// Completes at once if there has been a change since it last did.
    pub async fn notified(&self) {
        self.notify.notified().await;
    }
}

impl Drop for Watch<'_> {
    fn drop(&mut self) {
        let mut waiting = lock(&self.watchers.0);
        for &code in &self.codes {
            if let Entry::Occupied(mut entry) = waiting.entry(code) {
                entry.get_mut().retain(|other| !Arc::ptr_eq(other, &self.notify));
                if entry.get().is_empty() {
                    entry.remove();
                }
            }
        }
    }
}
