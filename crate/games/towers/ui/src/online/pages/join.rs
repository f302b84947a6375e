//! Join Game: the host's code, or another way to reach them.

use super::connecting;
use super::status::{self, Status};
use crate::words::{menus, online as w};
use kit::transport::TransportRequest;
use kit::widgets::{self, Entered, Letters, PAGE, QUIET, back_button};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Platform, Text};
use signal::{InviteCode, RoomCode};

pub struct Join {
    pub letters: Letters,
    /// The cursor among the other ways, when it is not in the letters.
    way: usize,
}

fn ways(platform: &Platform) -> Vec<(Text, TransportRequest)> {
    let mut ways = Vec::new();
    if platform.bluetooth {
        ways.push((w::BLUETOOTH_SHORT, TransportRequest::Bluetooth));
    }
    if platform.secure {
        ways.push((w::SCAN, TransportRequest::Scan));
    }
    ways.push((w::SWAP_CODES, TransportRequest::SwapCodes));
    ways
}

impl Default for Join {
    fn default() -> Self {
        Self {
            letters: Letters::new(RoomCode::ALPHABET, InviteCode::LENGTH, String::new()),
            way: 0,
        }
    }
}

impl Join {
    /// [`TransportRequest::Close`] says that the player gives up.
    pub fn handle(
        &mut self,
        event: &Event,
        status: Status,
        cx: &mut Context,
    ) -> Option<TransportRequest> {
        if status.is_under_way() {
            return connecting::is_cancelled(event).then_some(TransportRequest::Prepare);
        }
        let mut ways = ways(&cx.env.platform);
        let (count, above) = (ways.len(), !self.letters.focused);
        match *event {
            Event::Activate(id, _) if usize::from(id) < count => {
                return Some(ways.swap_remove(id.into()).1);
            }
            Event::Key(Key::Ok) if above => return Some(ways.swap_remove(self.way % count).1),
            Event::Key(Key::Left) if above => self.way = (self.way + count - 1) % count,
            Event::Key(Key::Right) if above => self.way = (self.way + 1) % count,
            Event::Key(Key::Up) if above || self.letters.is_on_first_row() => {
                self.letters.focused = false
            }
            Event::Key(Key::Down) if above => self.letters.focused = true,
            Event::Key(_) | Event::Activate(..) | Event::Typed(_) => {
                self.letters.focused = true;
                return Some(match self.letters.handle(event, cx)? {
                    Entered::Done => TransportRequest::Join(self.letters.text.clone()),
                    Entered::Cancelled => TransportRequest::Close,
                });
            }
            _ => {}
        }
        None
    }

    pub fn draw(&self, frame: &mut Frame, status: Status, note: &Text) {
        if let Some(text) = status.text().filter(|_| status.is_under_way()) {
            return connecting::draw(frame, "joining", &w::JOINING, &text, &common::CANCEL);
        }
        widgets::page(frame, "join", &menus::JOIN_GAME);
        let ways = ways(&frame.env.platform);
        let width = PAGE.w / ways.len() as i32;
        for (index, (label, _)) in ways.iter().enumerate() {
            let area = PAGE.row(0, 30).column(index as i32 * width, width).inset(1, 0);
            widgets::button(
                frame,
                index as u16,
                area,
                label,
                !self.letters.focused && index == self.way,
            );
        }
        frame.paragraph(PAGE.row(35, 11), note, QUIET.shadowed().centred());
        // Clear of the invitation's Decline, where a double tap on Join would land.
        self.letters.draw(frame, PAGE.row(106, self.letters.height()), &w::CODE, &w::JOIN);
        status::draw(frame, PAGE.row(52, 50), status, w::ENTER_CODE);
        back_button(frame);
    }
}
