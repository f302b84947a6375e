//! The page that turns "Your move" notifications on and off, or says why there are none.

use super::push::{self, Health};
use crate::online::Duels;
use crate::screen::{Next, Shared, Ui};
use crate::words::notifications as w;
use kit::widgets::{self, BODY, Choice, HEADING, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Context, Effect, Event, Frame, Install, Platform, Push, Screen, Text};
use towers_art::icons;

#[derive(Clone, Copy, PartialEq)]
enum Switch {
    On,
    Off,
    /// It cannot be turned on here.
    Absent,
}

/// With what there is to say about it.
fn status(duels: &Duels, platform: &Platform) -> (Switch, Text) {
    let sends = duels.mail.about().map(|about| about.push_key.is_some());
    match (&duels.push.browser, sends) {
        (Push::On { .. }, Some(false)) => (Switch::On, w::SERVER_SENDS_NONE),
        (Push::On { .. }, _) if duels.push.health == Health::Unusable => (Switch::On, w::UNUSABLE),
        (Push::On { .. }, _) => (Switch::On, w::ABOUT),
        _ if !platform.secure => (Switch::Absent, w::INSECURE),
        (_, Some(false)) => (Switch::Absent, w::SERVER_SENDS_NONE),
        (Push::Unsupported, _) if platform.install == Install::Apple => {
            (Switch::Absent, w::HOME_SCREEN)
        }
        (Push::Unsupported, _) => (Switch::Absent, w::UNSUPPORTED),
        (Push::Denied, _) => (Switch::Absent, w::DENIED),
        (_, None) => (Switch::Absent, w::NO_SERVER),
        _ if duels.push.is_pending => (Switch::Off, w::ASKING),
        (Push::Failed, _) => (Switch::Off, w::FAILED),
        (Push::Off, _) => (Switch::Off, w::ABOUT),
    }
}

/// Whether a player who waits for an absent opponent could have notifications, and has none.
pub fn is_worth_offering(ui: &Ui) -> bool {
    let (switch, why) = status(ui.duels, &ui.cx.env.platform);
    switch == Switch::Off || why == w::HOME_SCREEN
}

pub fn are_on(duels: &Duels) -> bool {
    matches!(duels.push.browser, Push::On { .. })
}

#[derive(Default)]
pub struct Notifications(Menu);

impl Screen<Shared> for Notifications {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if *event == Event::Shown {
            ui.duels.mail.ask_about(ui.cx);
        }
        let (switch, _) = status(ui.duels, &ui.cx.env.platform);
        match (self.0.handle(event, 1 + usize::from(switch != Switch::Absent), ui.cx), switch) {
            (Some(Choice::Row(0)), Switch::On) => ui.cx.request(Effect::Unsubscribe),
            (Some(Choice::Row(0)), Switch::Off) => {
                ui.duels.push.health = Health::Good;
                push::subscribe(ui);
            }
            (Some(Choice::Row(_) | Choice::Back), _) => return Next::BACK,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        widgets::page(frame, "notifications", &w::TITLE);
        let (switch, note) = status(&shared.duels, &frame.env.platform);
        let inside = widgets::window(frame, PAGE.row(5, 170));
        let heading = if switch == Switch::On { w::IS_ON } else { w::IS_OFF };
        frame.sprite_centred(&icons::BELL, inside.row(4, 16));
        frame.label(inside.row(24, 14), &heading, HEADING.centred());
        frame.paragraph(inside.row(46, 80), &note, BODY.centred());
        frame.paragraph(inside.row(132, 24), &w::TITLE_HINT, QUIET.centred());
        frame.announce(if note == w::ABOUT { &heading } else { &note });
        let mut rows = vec![Row::new(common::BACK)];
        if switch != Switch::Absent {
            rows.insert(0, Row::new(if switch == Switch::On { w::TURN_OFF } else { w::TURN_ON }));
        }
        // Back keeps its place when the server's answer brings the switch.
        let height = Menu::height(rows.len());
        self.0.draw(frame, PAGE.row(181 + Menu::height(2) - height, height), &rows);
    }
}
