//! The host's lobby: the invitation as a code, a QR code and a link.

use super::status::{self, Status};
use crate::play::Request;
use crate::screen::Ui;
use crate::words::{menus, online as w};
use kit::palette::{GOLD, INK, NAVY, NIGHT, SKY, SLATE, WHITE};
use kit::transport::{Invite, Qr, TransportRequest};
use kit::widgets::back_button;
use kit::widgets::{self, BODY, Choice, Menu, QUIET, Row};
use kit::{Effect, Event, Frame, HEIGHT, ItemId, Platform, Rect, Role, Style, Text, fill};

const QR: Rect = Rect::new(4, 24, 132, 132);
const ADDRESS: Rect = Rect::new(4, QR.bottom(), 232, 12);
const LINK: ItemId = 100;

#[derive(Default)]
pub struct Lobby {
    pub invite: Option<Invite>,
    menu: Menu,
}

enum Action {
    /// The effect is missing where it needs an invitation that has not come yet.
    Effect(Option<Effect>),
    PlayMines,
}

impl Lobby {
    fn entries(&self, platform: &Platform) -> (Vec<Row>, Vec<Action>) {
        let url = || self.invite.as_ref().map(|invite| invite.url.clone());
        let (mut rows, mut actions) = (Vec::new(), Vec::new());
        let mut offer = |when: bool, label: Text, effect: Option<Effect>| {
            if when {
                rows.push(Row::new(label));
                actions.push(Action::Effect(effect));
            }
        };
        offer(
            platform.bluetooth,
            w::BLUETOOTH,
            Some(Effect::Transport(TransportRequest::Bluetooth)),
        );
        offer(platform.secure, w::SHARE, url().map(|url| Effect::Share { url }));
        offer(true, w::COPY, url().map(|text| Effect::Copy { text }));
        offer(true, w::SWAP_CODES, Some(Effect::Transport(TransportRequest::SwapCodes)));
        rows.push(Row::new(menus::MINES));
        actions.push(Action::PlayMines);
        (rows, actions)
    }

    pub fn handle(&mut self, event: &Event, ui: &mut Ui) -> Option<Request> {
        let (_, mut actions) = self.entries(&ui.cx.env.platform);
        if let (Event::Activate(LINK, _), Some(invite)) = (event, &self.invite) {
            ui.cx.request(Effect::Share { url: invite.url.clone() });
        }
        match self.menu.handle(event, actions.len(), ui.cx) {
            Some(Choice::Row(row)) => match actions.swap_remove(row) {
                Action::Effect(Some(effect)) => ui.cx.request(effect),
                Action::Effect(None) => ui.refuse(w::NO_INVITE),
                Action::PlayMines => return Some(Request::PlayMines),
            },
            Some(Choice::Back) => return Some(Request::Leave),
            _ => {}
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, status: Status, note: &Text) {
        widgets::page(frame, "lobby", &w::LOBBY);
        let (rows, _) = self.entries(&frame.env.platform);
        let menu_top = HEIGHT - Menu::height(rows.len());
        self.menu.draw(frame, Rect::new(4, menu_top, 232, HEIGHT - menu_top), &rows);

        let side = widgets::window(frame, Rect::new(QR.right() + 2, QR.y, 98, QR.h)).inset(-2, 0);
        frame.text(side.row(0, 11), &w::CODE, QUIET.centred());
        let (code_area, large) =
            (side.row(12, 18).inset(-2, 0), Style::new(GOLD).scaled(2).centred());
        widgets::window(frame, QR);
        if let Some(invite) = &self.invite {
            let code = Text::from(invite.code.as_str());
            frame.text(code_area, &code, large);
            frame.describe(&fill!("{0} {1}", w::CODE, code));
            frame.paragraph(
                side.row(if note.is_empty() { 52 } else { 37 }, 44),
                &w::SCAN_HINT,
                BODY.centred(),
            );
            draw_qr(frame, &invite.qr);
            frame.text(ADDRESS, &invite.url.as_str().into(), Style::new(SKY).centred().foreign());
            frame.item(LINK, ADDRESS, &w::INVITE_LINK, &Text::EMPTY, false).role =
                Role::Link(invite.url.clone());
        } else {
            frame.text(code_area, &Text::fixed("------"), Style { color: SLATE, ..large });
            draw_missing_qr(frame);
        }
        if !note.is_empty() {
            let lines = frame.paragraph_height(side.w, note, QUIET);
            frame.fill(side.row(side.h - lines - 3, 1).inset(4, 0), NAVY);
            frame.paragraph(side.row(side.h - lines, lines), note, QUIET.centred());
        }
        let top = ADDRESS.bottom();
        let usual = if self.invite.is_some() { w::WAITING } else { w::OPENING };
        status::draw(frame, Rect::new(4, top, 232, menu_top - top - 2), status, usual);
        back_button(frame);
    }
}

fn draw_qr(frame: &mut Frame, qr: &Qr) {
    let width = i32::from(qr.width);
    if width == 0 {
        return;
    }
    // Readers need a light margin of a couple of modules.
    let scale = (QR.w / (width + 4)).max(1);
    let margin = (QR.w - width * scale) / 2;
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
