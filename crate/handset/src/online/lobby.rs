//! The host's lobby: the invitation as a code, a QR code and a link.

use super::messages;
use crate::screen::{Ui, back_button};
use crate::words::{menus, online as w};
use kit::link::{Invite, LinkRequest, Qr};
use kit::palette::{CREAM, GOLD, INK, SKY, WHITE};
use kit::widgets::{self, BODY, Choice, Menu, QUIET, Row};
use kit::{Effect, Event, Extra, Frame, ItemId, Platform, Rect, Role, Style, Text, fill};

const QR: Rect = Rect::new(4, 26, 132, 132);
const LINK: ItemId = 100;

#[derive(Default)]
pub struct Lobby {
    pub invite: Option<Invite>,
    menu: Menu,
}

impl Lobby {
    /// An effect is missing where it needs an invitation that has not come yet.
    fn entries(&self, platform: &Platform) -> (Vec<Row>, Vec<Option<Effect>>) {
        let url = || self.invite.as_ref().map(|invite| invite.url.clone());
        let (mut rows, mut effects) = (Vec::new(), Vec::new());
        let mut offer = |when: bool, label: Text, effect: Option<Effect>| {
            if when {
                rows.push(Row::new(label));
                effects.push(effect);
            }
        };
        offer(platform.bluetooth, w::BLUETOOTH, Some(Effect::Link(LinkRequest::Bluetooth)));
        offer(platform.secure, w::SHARE, url().map(|url| Effect::Share { url }));
        offer(true, w::COPY, url().map(|text| Effect::Copy { text }));
        offer(true, w::SWAP_CODES, Some(Effect::Link(LinkRequest::SwapCodes)));
        offer(true, menus::MINES, Some(Effect::Load(Extra::Mines)));
        (rows, effects)
    }

    /// `true` when the host gives up.
    pub fn handle(&mut self, event: &Event, ui: &mut Ui) -> bool {
        let (_, mut effects) = self.entries(&ui.cx.env.platform);
        if let (Event::Activate(LINK), Some(invite)) = (event, &self.invite) {
            ui.cx.request(Effect::Share { url: invite.url.clone() });
        }
        match self.menu.handle(event, effects.len(), ui.cx) {
            Some(Choice::Row(row)) => match effects.swap_remove(row) {
                Some(effect) => ui.cx.request(effect),
                None => ui.refuse(w::NO_INVITE),
            },
            Some(Choice::Back) => return true,
            _ => {}
        }
        false
    }

    pub fn draw(&self, frame: &mut Frame, status: &Text) {
        widgets::page(frame, "lobby", &w::LOBBY);
        let (rows, _) = self.entries(&frame.env.platform);
        let height = Menu::height(rows.len());
        self.menu.draw(frame, Rect::new(8, 320 - height, 224, height), &rows);

        let side = widgets::window(frame, Rect::new(QR.right() + 2, QR.y, 99, QR.h)).inset(-1, 0);
        frame.text(side.row(0, 11), &w::CODE, QUIET.centred());
        frame.paragraph(side.row(36, 44), &w::SCAN_HINT, BODY.centred());
        widgets::window(frame, QR);
        if let Some(invite) = &self.invite {
            let code = Text::from(invite.code.as_str());
            frame.text(
                side.row(14, 16).inset(-4, 0),
                &code,
                Style::new(GOLD).scaled(2).centred().foreign(),
            );
            frame.describe(&fill!("{0} {1}", w::CODE, code));
            draw_qr(frame, &invite.qr);
            let area = Rect::new(4, QR.bottom() + 2, 232, 13);
            frame.text(area, &invite.url.as_str().into(), Style::new(SKY).centred().foreign());
            frame.item(LINK, area, &w::INVITE_LINK, &Text::EMPTY, false).role =
                Role::Link(invite.url.clone());
        }
        let note = messages::bluetooth(&frame.env.platform);
        let lines = frame.paragraph_height(side.w, &note, QUIET);
        frame.paragraph(side.row(side.h - lines, lines), &note, QUIET.centred());
        frame.paragraph(Rect::new(4, 176, 232, 22), status, Style::new(CREAM).shadowed().centred());
        frame.announce(status);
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
