//! The browser's push subscription, which every duel leaves in its mailbox.

use crate::screen::Ui;
use codec::{Format, decode};
use kit::{Context, Effect, Event, Push};
use serde::{Deserialize, Serialize};

/// It belongs to this browser, so a backup's is not merged.
pub(super) const KEY: &str = "towers.push";
const FORMAT: Format<Stored> = Format::new("push", &[decode]);

#[derive(Default, Serialize, Deserialize)]
struct Stored {
    /// The browser tells of it only after the first visits have begun.
    endpoint: Option<String>,
    /// The duels whose mailboxes have another.
    outdated: Vec<u64>,
}

impl Stored {
    fn read(cx: &Context) -> Self {
        cx.stored(KEY).and_then(|text| FORMAT.read(text).ok()).unwrap_or_default()
    }

    fn save(&self, cx: &mut Context) {
        cx.store(KEY, FORMAT.write(self));
    }
}

#[derive(Default)]
pub struct Subscription {
    pub(super) browser: Push,
    /// The browser has been asked for one, and has not answered.
    pub(super) is_pending: bool,
    pub(super) health: Health,
    /// The duels whose visit under way carries today's endpoint.
    carrying: Vec<u64>,
}

/// A subscription that the server cannot use is made anew, but only once.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Health {
    #[default]
    Good,
    Renewed,
    Unusable,
}

/// Takes what the browser and the server say of the subscription.
pub fn listen(event: &Event, ui: &mut Ui) {
    match event {
        Event::Push(push) => {
            (ui.duels.push.browser, ui.duels.push.is_pending) = (push.clone(), false);
            let endpoint = match push {
                Push::On { endpoint, .. } => Some(endpoint.clone()),
                _ => None,
            };
            if endpoint.is_some() {
                ui.duels.mail.ask_about(ui.cx);
            }
            tell_mailboxes(endpoint, ui);
        }
        Event::Response(_) => {
            let Push::On { key, .. } = &ui.duels.push.browser else { return };
            // The server has lost its data, and with it the key that the subscription was made for.
            if server_key(ui).is_some_and(|theirs| theirs != *key) {
                renew(ui);
            }
        }
        _ => {}
    }
}

fn tell_mailboxes(endpoint: Option<String>, ui: &mut Ui) {
    let mut stored = Stored::read(ui.cx);
    let mailed = || ui.store.open_duels().filter(|duel| duel.mailbox.is_some());
    if stored.endpoint != endpoint {
        stored = Stored { endpoint, outdated: mailed().map(|duel| duel.id).collect() };
        stored.save(ui.cx);
        ui.duels.push.carrying.clear();
    }
    mailed().filter(|it| stored.outdated.contains(&it.id)).for_each(|it| ui.duels.mail.hurry(it));
}

fn server_key(ui: &Ui) -> Option<Vec<u8>> {
    ui.duels.mail.about()?.push_key.clone()
}

/// The first time, call it during a tap.
pub(super) fn subscribe(ui: &mut Ui) {
    if let Some(key) = server_key(ui) {
        ui.duels.push.is_pending = true;
        ui.cx.request(Effect::Subscribe { key });
    }
}

fn renew(ui: &mut Ui) {
    if ui.duels.push.is_pending || server_key(ui).is_none() {
        return;
    }
    if ui.duels.push.health == Health::Good {
        ui.duels.push.health = Health::Renewed;
        subscribe(ui);
    } else {
        ui.duels.push.health = Health::Unusable;
    }
}

/// The endpoint to leave on a visit to this duel's mailbox.
pub fn begin_visit(duel: u64, ui: &mut Ui) -> Option<String> {
    if !ui.duels.push.carrying.contains(&duel) {
        ui.duels.push.carrying.push(duel);
    }
    Stored::read(ui.cx).endpoint
}

/// `pushes` is the server's word on whether it can use what it was left.
pub fn end_visit(duel: u64, pushes: bool, ui: &mut Ui) {
    let mut stored = Stored::read(ui.cx);
    if !ui.duels.push.carrying.contains(&duel) {
        return ui.store.duel(duel).into_iter().for_each(|duel| ui.duels.mail.hurry(duel));
    }
    if stored.outdated.contains(&duel) {
        stored.outdated.retain(|&other| other != duel);
        stored.save(ui.cx);
    }
    if !pushes && matches!(ui.duels.push.browser, Push::On { .. }) {
        renew(ui);
    }
}
