//! The host's lobby: the invitation as a code, a QR code and a link.

use super::status::{self, Status};
use crate::names;
use crate::screen::Ui;
use crate::watch::Audience;
use crate::words::{apart, menus, online as w, rivals};
use kit::palette::{GOLD, INK, NAVY, NIGHT, SKY, SLATE, WHITE};
use kit::transport::{Invite, Qr, TransportRequest};
use kit::widgets::{self, BODY, QUIET, back_button};
use kit::words::common;
use kit::{
    Effect, Event, Frame, HEIGHT, ItemId, Key, Platform, Rect, Role, Style, Text, fill, sound,
};
use signal::{InviteCode, RoomCode};
use towers_protocol::{Duel, Pace};

const QR: Rect = Rect::new(4, 24, 132, 132);
const ADDRESS: Rect = Rect::new(4, QR.bottom(), 232, 12);
const LINK: ItemId = 100;
/// In the title bar, where it can come late and move nothing.
const SPECTATORS: Rect = Rect::new(181, 1, 58, 20);
const ROW_HEIGHT: i32 = 24;

#[derive(Default)]
pub struct Lobby {
    pub invite: Option<Invite>,
    /// The link may have been sent to somebody.
    pub is_shared: bool,
    pub cursor: usize,
}

/// What the lobby cannot do by itself.
pub enum LobbyChoice {
    Pair(TransportRequest),
    Pace,
    Withdraw,
    Spectators,
    PlayMines,
    Back,
}

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Bluetooth,
    Share,
    Copy,
    Pace,
    Withdraw,
    SwapCodes,
    Mines,
    Spectators,
}

/// Each button with its place, in rows of one or two. A room has the same as an invitation by mail,
/// so that none moves when the one falls back to the other.
fn buttons(platform: &Platform, audience: Option<Audience>) -> Vec<(Button, Rect)> {
    use Button::*;
    let rows: [&[Button]; 4] = [
        if platform.bluetooth { &[Bluetooth] } else { &[] },
        if platform.secure { &[Share, Copy] } else { &[Copy] },
        &[Pace, Withdraw],
        &[SwapCodes, Mines],
    ];
    let (mut buttons, mut top) = (Vec::new(), HEIGHT);
    for row in rows.into_iter().rev().filter(|row| !row.is_empty()) {
        top -= ROW_HEIGHT;
        let width = 234 / row.len() as i32;
        for (column, &button) in row.iter().enumerate().rev() {
            let area = Rect::new(4 + column as i32 * width, top, width - 2, ROW_HEIGHT - 2);
            buttons.insert(0, (button, area));
        }
    }
    buttons.extend(audience.map(|_| (Spectators, SPECTATORS)));
    buttons
}

/// Left and right go through the buttons row by row, and up and down column by column.
fn step(buttons: &[(Button, Rect)], from: usize, (across, down): (i32, i32)) -> usize {
    let place = |index: usize| {
        let Rect { x, y, .. } = buttons[index].1;
        if down == 0 { index as i32 } else { x * HEIGHT + y }
    };
    let distance = |&to: &usize| ((place(to) - place(from)) * (across + down)).rem_euclid(i32::MAX);
    (0..buttons.len()).filter(|&to| to != from).min_by_key(distance).unwrap_or(from)
}

impl Lobby {
    /// With the cursor past Bluetooth, which would give the invitation up.
    pub fn for_sharing(platform: &Platform) -> Self {
        Self { cursor: platform.bluetooth.into(), ..Self::default() }
    }

    pub fn handle(
        &mut self,
        event: &Event,
        audience: Option<Audience>,
        ui: &mut Ui,
    ) -> Option<LobbyChoice> {
        let buttons = buttons(&ui.cx.env.platform, audience);
        self.cursor = self.cursor.min(buttons.len() - 1);
        let button = match *event {
            Event::Key(Key::RightSoft) => {
                ui.cx.play(sound::BACK);
                return Some(LobbyChoice::Back);
            }
            Event::Key(Key::Ok | Key::LeftSoft) => buttons[self.cursor].0,
            Event::Key(key) => {
                self.cursor = step(&buttons, self.cursor, key.direction()?);
                ui.cx.play(sound::MOVE);
                return None;
            }
            Event::Activate(LINK, _) => Button::Share,
            Event::Activate(id, _) => {
                let (button, _) = *buttons.get(usize::from(id))?;
                self.cursor = id.into();
                button
            }
            _ => return None,
        };
        ui.cx.play(sound::CHOOSE);
        Some(match button {
            Button::Share | Button::Copy => {
                self.share(button, ui);
                return None;
            }
            Button::Bluetooth => LobbyChoice::Pair(TransportRequest::Bluetooth),
            Button::SwapCodes => LobbyChoice::Pair(TransportRequest::SwapCodes),
            Button::Pace => LobbyChoice::Pace,
            Button::Withdraw => LobbyChoice::Withdraw,
            Button::Mines => LobbyChoice::PlayMines,
            Button::Spectators => LobbyChoice::Spectators,
        })
    }

    fn share(&mut self, button: Button, ui: &mut Ui) {
        let Some(url) = self.invite.as_ref().map(|invite| invite.url.clone()) else {
            return ui.refuse(w::NO_INVITE);
        };
        self.is_shared = true;
        if button == Button::Copy {
            return ui.cx.request(Effect::Copy { text: url });
        }
        let line = fill!(rivals::SHARED_INVITATION, ui.store.persona(ui.cx).nickname());
        ui.cx.request(Effect::ShareMessage { text: line.get(ui.cx.language()).into(), url });
    }

    /// Returns the top of the first row.
    fn draw_buttons(&self, frame: &mut Frame, pace: Pace, audience: Option<Audience>) -> i32 {
        let buttons = buttons(&frame.env.platform, audience);
        for (index, &(button, area)) in buttons.iter().enumerate() {
            let label = match button {
                Button::Bluetooth => w::BLUETOOTH,
                Button::Share => w::SHARE,
                Button::Copy => w::COPY,
                Button::Pace => fill!(apart::PACE, names::pace(pace)),
                Button::Withdraw => apart::WITHDRAW,
                Button::SwapCodes => w::SWAP_CODES,
                Button::Mines => menus::MINES,
                Button::Spectators => {
                    let selected = index == self.cursor;
                    audience
                        .iter()
                        .for_each(|it| it.draw_switch(frame, index as ItemId, area, selected));
                    continue;
                }
            };
            widgets::button(frame, index as ItemId, area, &label, index == self.cursor);
        }
        frame.soft_keys(&common::SELECT, &common::BACK);
        buttons[0].1.y
    }

    /// `mailed` is the duel, if its invitation waits on the server.
    pub fn draw(
        &self,
        frame: &mut Frame,
        mailed: Option<&Duel>,
        audience: Option<Audience>,
        status: Status,
        note: &Text,
    ) {
        widgets::page(frame, "lobby", &w::LOBBY);
        let menu_top = self.draw_buttons(frame, mailed.map_or(Pace::Live, Duel::pace), audience);

        let side = widgets::window(frame, Rect::new(QR.right() + 2, QR.y, 98, QR.h)).inset(-2, 0);
        frame.text(side.row(0, 11), &w::CODE, QUIET.centred());
        widgets::window(frame, QR);
        if let Some(invite) = &self.invite {
            let hint_top = draw_code(frame, side, &invite.code, GOLD);
            frame.describe(&fill!("{0} {1}", w::CODE, Text::from(invite.code.as_str())));
            let hint = if note.is_empty() { w::SCAN_HINT } else { apart::SHORT_SCAN_HINT };
            let top = hint_top + if note.is_empty() { 12 } else { 2 };
            frame.paragraph(side.row(top, 44), &hint, BODY.centred());
            draw_qr(frame, &invite.qr);
            frame.text(ADDRESS, &invite.url.as_str().into(), Style::new(SKY).centred().foreign());
            frame.item(LINK, ADDRESS, &w::INVITE_LINK, &Text::EMPTY, false).role =
                Role::Link(invite.url.clone());
        } else {
            let length = if mailed.is_some() { InviteCode::LENGTH } else { RoomCode::LENGTH };
            draw_code(frame, side, &"-".repeat(length), SLATE);
            draw_missing_qr(frame);
        }
        if !note.is_empty() {
            let lines = frame.paragraph_height(side.w, note, QUIET);
            frame.fill(side.row(side.h - lines - 3, 1).inset(4, 0), NAVY);
            frame.paragraph(side.row(side.h - lines, lines), note, QUIET.centred());
        }
        let top = ADDRESS.bottom();
        let usual = match (mailed, &self.invite) {
            (None, None) => w::OPENING,
            (None, Some(_)) => w::WAITING,
            (Some(_), None) => apart::POSTING,
            (Some(duel), _) if duel.due().is_some_and(|due| due <= frame.env.date()) => {
                apart::NOBODY_CAME
            }
            (Some(duel), Some(_)) => {
                let left = duel.due().unwrap_or_default().saturating_sub(frame.env.date());
                let pace =
                    if duel.pace() == Pace::Live { apart::LIVE_HINT } else { apart::ANY_TIME_HINT };
                fill!("{0}\n{1}", fill!(apart::LINK_LASTS, names::time_left(left)), pace)
            }
        };
        let usual = audience.map_or(usual.clone(), |it| fill!("{0}\n{1}", usual, it.note()));
        status::draw(frame, Rect::new(4, top, 232, menu_top - top - 2), status, usual);
        back_button(frame);
    }
}

/// An invitation's code takes two lines. Returns how far down `area` it reaches.
fn draw_code(frame: &mut Frame, area: Rect, code: &str, color: kit::Color) -> i32 {
    let (first, second) = match code.len() {
        InviteCode::LENGTH => code.split_at(InviteCode::LENGTH / 2),
        _ => (code, ""),
    };
    let mut top = 12;
    for line in [first, second].into_iter().filter(|line| !line.is_empty()) {
        let style = Style::new(color).scaled(2).centred();
        frame.text(area.row(top, 18).inset(-2, 0), &line.into(), style);
        top += 18;
    }
    top
}

fn draw_qr(frame: &mut Frame, qr: &Qr) {
    let width = i32::from(qr.width);
    if width == 0 {
        return draw_missing_qr(frame);
    }
    // Readers need a light margin of a couple of modules.
    let scale = (QR.w / (width + 4)).max(1);
    let margin = (QR.w - width * scale) / 2;
    frame.data("qr", &Text::fixed("drawn"));
    frame.rounded(QR, WHITE);
    for (index, _) in (0..).zip(&qr.modules).filter(|(_, dark)| **dark) {
        let (x, y) = (index % width * scale, index / width * scale);
        frame.fill(Rect::new(QR.x + margin + x, QR.y + margin + y, scale, scale), INK);
    }
}

/// Only the three corner squares.
fn draw_missing_qr(frame: &mut Frame) {
    for (x, y) in [(10, 10), (94, 10), (10, 94)] {
        for (inset, color) in [(0, NAVY), (4, NIGHT), (8, NAVY)] {
            frame.fill(Rect::new(QR.x + x, QR.y + y, 28, 28).inset(inset, inset), color);
        }
    }
}
