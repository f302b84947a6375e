//! Phones with real transport managers, and a pretend server, network and hub, on a virtual clock.

mod hub;
mod server;
mod webrtc;

use std::collections::VecDeque;

use kit::transport::{Invite, TransportEvent, TransportKind, TransportRequest, Trouble};
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use transport::pairing_state::{Choice, PairingState};
use transport::{Action, Input, Millis, Site, TransportManager};

pub use self::webrtc::{candidate, sdp};

pub const HOST: usize = 0;
pub const GUEST: usize = 1;
pub const STRANGER: usize = 2;
pub const SECRET: [u8; 32] = [7; 32];
const TICK: Millis = 250;

/// Inputs on their way to phones.
type Mail = VecDeque<(usize, Input)>;

pub struct Phone {
    pub site: Site,
    pub events: Vec<TransportEvent>,
    pub page: Option<PairingState>,
    manager: TransportManager,
}

pub struct World {
    pub phones: [Phone; 3],
    pub server: server::Server,
    pub webrtc: webrtc::Network,
    pub hub: hub::Hub,
    /// How often any phone has asked anything of WebRTC.
    pub rtc_actions: usize,
    mail: Mail,
    now: Millis,
    loads: u8,
}

impl Phone {
    fn load(site: Site, seed: u8) -> Self {
        let mut random = Pcg32::seed_from_u64(seed.into());
        let manager =
            TransportManager::new(site.clone(), Box::new(move |bytes| random.fill_bytes(bytes)));
        Self { site, events: Vec::new(), page: None, manager }
    }

    pub fn connection(&self) -> Option<TransportKind> {
        self.events.iter().fold(None, |connection, event| match event {
            TransportEvent::Connected(kind) => Some(*kind),
            TransportEvent::Disconnected => None,
            _ => connection,
        })
    }

    pub fn invite(&self) -> &Invite {
        let mut invites = self.events.iter().filter_map(|event| match event {
            TransportEvent::Invite(invite) => Some(invite),
            _ => None,
        });
        invites.next_back().expect("an invite")
    }

    pub fn times_told_to_pair(&self) -> usize {
        self.events.iter().filter(|&event| *event == TransportEvent::PairingNeeded).count()
    }

    pub fn troubles(&self) -> Vec<Trouble> {
        let trouble = |event: &TransportEvent| match event {
            TransportEvent::Trouble(trouble) => Some(*trouble),
            _ => None,
        };
        self.events.iter().filter_map(trouble).collect()
    }
}

impl World {
    pub fn new() -> Self {
        let url = "https://games.test/towers/".into();
        let site = Site { url, has_webrtc: true, has_bluetooth: true, ..Site::default() };
        Self {
            phones: [0, 1, 2].map(|seed| Phone::load(site.clone(), seed)),
            server: Default::default(),
            webrtc: Default::default(),
            hub: Default::default(),
            rtc_actions: 0,
            mail: Mail::new(),
            now: 0,
            loads: 3,
        }
    }

    /// The host opens a lobby and the guest joins it. Returns its code.
    pub fn pair(&mut self) -> String {
        self.request(HOST, TransportRequest::Host);
        let code = self.phones[HOST].invite().code.clone();
        self.request(GUEST, TransportRequest::Join(code.clone()));
        code
    }

    pub fn meet(&mut self, phone: usize) {
        self.request(phone, TransportRequest::Meet { secret: SECRET, host: phone == HOST });
    }

    pub fn begin_match(&mut self) {
        self.meet(HOST);
        self.meet(GUEST);
    }

    pub fn request(&mut self, phone: usize, request: TransportRequest) {
        self.give(phone, Input::Request(request));
    }

    pub fn choose(&mut self, phone: usize, choice: Choice) {
        self.give(phone, Input::Page(choice));
    }

    pub fn give(&mut self, phone: usize, input: Input) {
        self.mail.push_back((phone, input));
        self.deliver();
    }

    pub fn pass(&mut self, duration: Millis) {
        for _ in 0..duration / TICK {
            self.now += TICK;
            self.webrtc.pass(TICK, &mut self.mail);
            self.mail.extend((0..self.phones.len()).map(|phone| (phone, Input::Tick)));
            self.deliver();
        }
    }

    /// Only storage survives, and the peer's channel goes quiet without closing.
    pub fn reload(&mut self, phone: usize) {
        self.server.drop_sockets(phone, &mut self.mail);
        self.webrtc.forget(phone);
        self.hub.drop_phone(phone, &mut self.mail);
        self.loads += 1;
        self.phones[phone] = Phone::load(self.phones[phone].site.clone(), self.loads);
        self.deliver();
    }

    pub fn drop_sockets(&mut self, phone: usize) {
        self.server.drop_sockets(phone, &mut self.mail);
        self.deliver();
    }

    /// The server says this on the phone's socket.
    pub fn tell(&mut self, phone: usize, message: signal::FromServer) {
        let sitter = self.server.sitters.iter().find(|sitter| sitter.socket.0 == phone);
        let (_, id) = sitter.expect("an open socket").socket;
        self.give(phone, Input::Socket(id, transport::SocketInput::Received(message.encode())));
    }

    pub fn drop_radio(&mut self, phone: usize) {
        self.hub.drop_phone(phone, &mut self.mail);
        self.deliver();
    }

    pub fn kill_server(&mut self) {
        self.server.kill(&mut self.mail);
        self.deliver();
    }

    /// Both phones show this transport, and a message gets across it each way.
    #[track_caller]
    pub fn assert_connected(&mut self, kind: TransportKind) {
        for (from, to) in [(HOST, GUEST), (GUEST, HOST)] {
            assert_eq!(self.phones[from].connection(), Some(kind), "phone {from}");
            let (message, seen) = (vec![from as u8; 100], self.phones[to].events.len());
            self.request(from, TransportRequest::Send(message.clone()));
            assert_eq!(self.phones[to].events[seen..], [TransportEvent::Message(message)]);
        }
    }

    fn deliver(&mut self) {
        while let Some((index, input)) = self.mail.pop_front() {
            let (phone, mail) = (&mut self.phones[index], &mut self.mail);
            for action in phone.manager.handle(input, self.now) {
                match action {
                    Action::Emit(event) => phone.events.push(event),
                    Action::Page(view) => phone.page = view,
                    Action::Store(slot, text) => phone.site.stored[slot as usize] = text,
                    Action::Socket(id, action) => self.server.perform((index, id), action, mail),
                    Action::Rtc(id, action) => {
                        self.rtc_actions += 1;
                        self.webrtc.perform((index, id), action, mail);
                    }
                    Action::Hub(action) => self.hub.perform(index, action, mail),
                }
            }
        }
    }
}
