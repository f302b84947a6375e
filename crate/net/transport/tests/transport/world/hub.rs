//! A two-seat hub on the narrowest radio link, and the chooser in front of it.

use kit::transport::Trouble;
use signal::bluetooth::{MIN_FRAME, frames};
use signal::{FromServer, ToServer, Token};
use transport::{HubAction, HubInput, Input};

use super::Mail;

#[derive(Default)]
pub struct Hub {
    pub cancels: bool,
    pub out_of_range: bool,
    /// The browser answers no attempt to connect.
    pub hangs: bool,
    /// So many connections fail before one works.
    pub flaky: u32,
    pub choosers_shown: usize,
    /// The tokens that hold a seat, and the phones that hold them.
    seats: Vec<(Token, usize)>,
    present: Vec<usize>,
}

impl Hub {
    pub fn perform(&mut self, phone: usize, action: HubAction, mail: &mut Mail) {
        let reply = match action {
            HubAction::Choose => {
                self.choosers_shown += 1;
                if self.cancels {
                    HubInput::Failed(Trouble::BluetoothCancelled)
                } else {
                    HubInput::Chosen
                }
            }
            HubAction::Connect(_) if self.hangs => return,
            HubAction::Connect(_) if self.flaky > 0 => {
                self.flaky -= 1;
                HubInput::Failed(Trouble::BluetoothFailed)
            }
            HubAction::Connect(_) if self.out_of_range => {
                HubInput::Failed(Trouble::BluetoothFailed)
            }
            HubAction::Connect(token) if self.seats.contains(&(token, phone)) => HubInput::Seated,
            HubAction::Connect(_) if self.seats.len() == 2 => HubInput::Failed(Trouble::HubFull),
            HubAction::Connect(token) => {
                self.seats.push((token, phone));
                HubInput::Seated
            }
            HubAction::Send(bytes) => {
                return self.hear(phone, ToServer::decode(&bytes).unwrap(), mail);
            }
            HubAction::Disconnect => return self.depart(phone, mail),
        };
        mail.push_back((phone, Input::Hub(reply)));
    }

    pub fn drop_phone(&mut self, phone: usize, mail: &mut Mail) {
        self.depart(phone, mail);
        mail.push_back((phone, Input::Hub(HubInput::Failed(Trouble::BluetoothFailed))));
    }

    fn hear(&mut self, phone: usize, message: ToServer, mail: &mut Mail) {
        match message {
            _ if self.out_of_range => {}
            ToServer::Ping if self.present.contains(&phone) => say(phone, &FromServer::Pong, mail),
            ToServer::Ping => {
                self.present.push(phone);
                if self.present.len() == 2 {
                    self.present.iter().for_each(|&to| say(to, &FromServer::PeerJoined, mail));
                }
            }
            ToServer::Relay(bytes) => self.tell_peer(phone, &FromServer::Relay(bytes), mail),
            ToServer::Leave => self.seats.retain(|&(_, holder)| holder != phone),
            other => panic!("a hub does not take {other:?}"),
        }
    }

    fn depart(&mut self, phone: usize, mail: &mut Mail) {
        if self.present.contains(&phone) {
            self.present.retain(|&other| other != phone);
            self.tell_peer(phone, &FromServer::PeerAway, mail);
        }
    }

    fn tell_peer(&self, of: usize, message: &FromServer, mail: &mut Mail) {
        self.present.iter().filter(|&&to| to != of).for_each(|&to| say(to, message, mail));
    }
}

fn say(phone: usize, message: &FromServer, mail: &mut Mail) {
    for frame in frames(&message.encode(), MIN_FRAME) {
        mail.push_back((phone, Input::Hub(HubInput::Frame(frame))));
    }
}
