//! Waiting for the opponent: for their plan, or for them to come back.

use super::bars::{self, Slot, Slots};
use super::fields;
use super::session::{Apart, MatchSession, Opponent};
use super::{Intent, Request, stranger};
use crate::words::{apart, menus, notifications, play as w};
use crate::{names, rivals};
use kit::palette::{RED, ROSE};
use kit::widgets::{self, BODY, HEADING};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Rect, Sprite, Style, Text, WIDTH, fill, sound};
use towers_art::{FIELD, icons};
use towers_protocol::Claim;

pub const FIRST_SLOT: Slots = Slots(1);

/// The second is on the left soft key too.
fn intents(session: &dyn MatchSession) -> Vec<Intent> {
    let (leave, mines) = (Intent::Ask(Request::SaveForLater), Intent::Ask(Request::PlayMines));
    match session.apart() {
        _ if !session.is_remote() => vec![Intent::Menu],
        Some(Apart::Late) => vec![Intent::Menu, leave, Intent::Ask(Request::Claim)],
        Some(_) if session.offers_notifications() => {
            vec![Intent::Menu, leave, mines, Intent::Ask(Request::Notifications)]
        }
        Some(_) => vec![Intent::Menu, leave, mines],
        None => vec![Intent::Menu, Intent::Emotes, mines],
    }
}

fn button(intent: Intent) -> (&'static Sprite, Text) {
    match intent {
        Intent::Emotes => (&icons::EMOTES[0], w::EMOTE),
        Intent::Ask(Request::Claim) => (&icons::CROWN, w::CLAIM),
        Intent::Ask(Request::SaveForLater) => (&icons::UNDO, w::MAIN_MENU),
        Intent::Ask(Request::Notifications) => (&icons::BELL, notifications::NOTIFY_ME),
        Intent::Ask(_) => (&icons::BLAST, menus::MINES),
        _ => (&icons::MENU, common::MENU),
    }
}

pub fn handle(
    event: &Event,
    slots: &mut Slots,
    session: &dyn MatchSession,
    cx: &mut Context,
) -> Option<Intent> {
    let intents = intents(session);
    let intent = match event {
        Event::Key(Key::RightSoft) => Intent::Menu,
        Event::Key(Key::LeftSoft) if session.is_remote() => intents[1],
        _ => intents[slots.handle(event, intents.len(), cx)?],
    };
    cx.play(sound::CHOOSE);
    Some(intent)
}

/// Says whether the game can be closed.
fn draw_apart(frame: &mut Frame, apart: Apart) {
    let (title, hint) = match apart {
        Apart::YourMove(_) | Apart::Sending => (apart::SENDING, apart::SENDING_HINT),
        Apart::Unsent => (apart::UNSENT, apart::UNSENT_HINT),
        Apart::Sent(None) => (apart::SENT, apart::SENT_LIVE_HINT),
        Apart::Sent(Some(0)) => (apart::LATE, apart::OVERDUE_HINT),
        Apart::Sent(Some(left)) => (apart::SENT, fill!(apart::SENT_HINT, names::time_left(left))),
        Apart::Late => (apart::LATE, apart::LATE_HINT),
    };
    let inside = widgets::window(frame, Rect::new(10, FIELD.centre().y - 26, 220, 51));
    frame.label(inside.row(0, 15), &title, HEADING.centred());
    frame.paragraph(inside.row(17, 24), &hint, BODY.centred());
    frame.announce(&title);
}

fn draw_opponent(frame: &mut Frame, session: &dyn MatchSession) {
    let doing = match session.opponent() {
        Some(Opponent::Ready) => w::IS_READY,
        Some(Opponent::InBattle) => w::IS_IN_BATTLE,
        // An absence has a window of its own.
        Some(Opponent::Away(_)) => return frame.announce(&w::IS_AWAY),
        _ => w::IS_PLANNING,
    };
    let doing = fill!(doing, session.opponent_name());
    frame.announce(&doing);
    frame.describe(&doing);
    let inside = widgets::window(frame, Rect::new(10, FIELD.centre().y - 20, 220, 40));
    match session.persona() {
        Some(who) => {
            rivals::caption(frame, inside.row(0, 15), &who.crest, &doing, HEADING.centred())
        }
        None => frame.text(inside.row(0, 15), &doing, HEADING.centred()),
    }
    let hint = stranger::their_time(session).unwrap_or(w::WAITING_HINT);
    frame.label(inside.row(16, 11), &hint, BODY.centred());
}

pub fn draw(frame: &mut Frame, cursor: Slots, session: &dyn MatchSession) {
    match session.apart() {
        Some(apart) => draw_apart(frame, apart),
        None => draw_opponent(frame, session),
    }
    let line = bars::BOTTOM.row(2, 12).inset(4, 0);
    frame.label(line, &w::WAITING, HEADING);
    frame.label(line, &fill!(w::ARMY_SIZE, session.me().army.size()), BODY.right());
    bars::status(frame, session, None);
    let buttons: Vec<_> = intents(session).into_iter().map(button).collect();
    let even = [WIDTH / buttons.len() as i32; 4];
    let widths = if buttons.len() == 4 { [44, 60, 80, 56] } else { even };
    let slots: Vec<_> = buttons
        .iter()
        .zip(widths)
        .map(|((icon, label), width)| Slot::icon(icon, label.clone(), width))
        .collect();
    fields::draw_buttons(frame, &slots, cursor.0.min(slots.len() - 1));
    frame.soft_keys(buttons.get(1).map_or(&Text::EMPTY, |(_, label)| label), &common::MENU);
}

/// Says that the opponent is out of reach, without getting in the way of playing on.
pub fn draw_absence(frame: &mut Frame, session: &dyn MatchSession) {
    let warning = match session.stranger() {
        Some(stranger) => stranger::warning(stranger, session),
        None => claim_advice(session).map(|advice| (w::IS_AWAY, advice)),
    };
    let Some((heading, advice)) = warning else { return };
    let area = Rect::new(4, FIELD.y + 1, 232, 30);
    let inside = widgets::window(frame, area);
    frame.outline(area.inset(1, 1), RED);
    frame.label(inside.row(-1, 11), &heading, Style::new(ROSE).bold().centred());
    frame.label(inside.row(10, 11), &advice, BODY.centred());
}

fn claim_advice(session: &dyn MatchSession) -> Option<Text> {
    let Some(Opponent::Away(claim)) = session.opponent() else { return None };
    Some(match claim {
        Claim::In(0) => w::CLAIM_NOW,
        Claim::In(left) => fill!(w::CLAIM_IN, names::seconds(left.div_ceil(1000) as u32)),
        Claim::Offline => w::CLAIM_OFFLINE,
        Claim::WasAway => w::CLAIM_WAS_AWAY,
    })
}
