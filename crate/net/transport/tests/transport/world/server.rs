//! As much of the signalling server as a phone can tell.

use signal::queue::News;
use signal::{Door, FromServer, Refusal, RoomCode, Seat, Secret, ToServer, Token, Welcome};
use transport::{Id, Input, SocketAction, SocketInput};

use super::Mail;

type Socket = (usize, Id);

#[derive(Default)]
pub struct Server {
    pub down: bool,
    /// Sockets that have died without either end being told.
    pub dead: Vec<Socket>,
    pub refusal: Option<Refusal>,
    pub invite_base: Option<String>,
    pub connections_tried: usize,
    pub sitters: Vec<Sitter>,
    /// What was said to the queue, which pairs nobody unless a test speaks for it.
    pub queue: Vec<(Socket, ToServer)>,
    lobbies: Vec<Lobby>,
}

#[derive(Clone, Copy)]
pub struct Sitter {
    pub socket: Socket,
    room: Secret,
    seat: Seat,
}

struct Lobby {
    secret: Secret,
    guest: Option<Token>,
    locked: bool,
    ended: bool,
}

impl Server {
    pub fn perform(&mut self, socket: Socket, action: SocketAction, mail: &mut Mail) {
        match action {
            _ if self.dead.contains(&socket) => {}
            SocketAction::Open => {
                self.connections_tried += 1;
                let input = if self.down { SocketInput::Closed } else { SocketInput::Opened };
                mail.push_back((socket.0, Input::Socket(socket.1, input)));
            }
            SocketAction::Send(bytes) => self.hear(socket, ToServer::decode(&bytes).unwrap(), mail),
            SocketAction::Close => self.depart(socket, FromServer::PeerAway, mail),
        }
    }

    pub fn drop_sockets(&mut self, phone: usize, mail: &mut Mail) {
        while let Some(&Sitter { socket, .. }) = self.sitters.iter().find(|s| s.socket.0 == phone) {
            self.depart(socket, FromServer::PeerAway, mail);
            mail.push_back((phone, Input::Socket(socket.1, SocketInput::Closed)));
        }
    }

    pub fn kill(&mut self, mail: &mut Mail) {
        for Sitter { socket: (phone, id), .. } in self.sitters.drain(..) {
            mail.push_back((phone, Input::Socket(id, SocketInput::Closed)));
        }
        self.lobbies.clear();
        self.down = true;
    }

    fn hear(&mut self, socket: Socket, message: ToServer, mail: &mut Mail) {
        let sitter = self.sitters.iter().copied().find(|sitter| sitter.socket == socket);
        match (message, sitter) {
            (message @ ToServer::Enter { door: Door::Queue { phone, .. }, .. }, _) => {
                self.queue.push((socket, message));
                let room = std::array::from_fn(|index| phone[index % phone.len()]);
                self.sitters.push(Sitter { socket, room, seat: Seat::Host });
                self.say(socket, FromServer::Queue(News::Waiting(1)), mail);
            }
            (message @ ToServer::Confirm { .. }, _) => self.queue.push((socket, message)),
            (ToServer::Enter { door, .. }, _) => {
                if let Err(refusal) = self.enter(socket, door, mail) {
                    self.say(socket, FromServer::Refused(refusal), mail);
                }
            }
            (_, None) => {}
            (ToServer::Ping, _) => self.say(socket, FromServer::Pong, mail),
            (ToServer::Relay(bytes), Some(sitter)) => {
                self.tell_peer(sitter, FromServer::Relay(bytes), mail);
            }
            (ToServer::Lock, Some(sitter)) => self.lobby(sitter.room).unwrap().locked = true,
            (ToServer::Leave, Some(sitter)) => {
                match (self.lobby(sitter.room), sitter.seat) {
                    (Some(lobby), Seat::Host) => lobby.ended = true,
                    (Some(lobby), Seat::Guest) if !lobby.locked => lobby.guest = None,
                    _ => {}
                }
                self.depart(socket, FromServer::PeerLeft, mail);
            }
        }
    }

    fn enter(&mut self, socket: Socket, door: Door, mail: &mut Mail) -> Result<(), Refusal> {
        self.refusal.take().map_or(Ok(()), Err)?;
        let (room, seat, code) = match door {
            Door::Host { secret } => {
                if self.lobby(secret).is_none() {
                    self.lobbies.push(Lobby { secret, guest: None, locked: false, ended: false });
                }
                (secret, Seat::Host, Some(code_of(secret)))
            }
            Door::Join { code, token } => (self.admit(code, token)?, Seat::Guest, Some(code)),
            Door::Meet { secret, seat } => (secret, seat, None),
            Door::Stranger(pass) => (pass.key, pass.seat, None),
            Door::Queue { .. } => return Err(Refusal::Malformed),
        };
        if let Some(index) = self.sitters.iter().position(|s| (s.room, s.seat) == (room, seat)) {
            let replaced = self.sitters.remove(index);
            self.say(replaced.socket, FromServer::Refused(Refusal::Replaced), mail);
        }
        let sitter = Sitter { socket, room, seat };
        self.sitters.push(sitter);
        let invite_base = self.invite_base.clone();
        let welcome = Welcome { code, invite_base, ice_servers: Vec::new() };
        self.say(socket, FromServer::Seated(welcome), mail);
        if self.tell_peer(sitter, FromServer::PeerJoined, mail) {
            self.say(socket, FromServer::PeerJoined, mail);
        }
        Ok(())
    }

    fn admit(&mut self, code: RoomCode, token: Token) -> Result<Secret, Refusal> {
        let lobby = self.lobbies.iter_mut().find(|lobby| code_of(lobby.secret) == code);
        let lobby = lobby.ok_or(Refusal::NoSuchRoom)?;
        if lobby.ended {
            return Err(Refusal::Expired);
        }
        if *lobby.guest.get_or_insert(token) == token {
            Ok(lobby.secret)
        } else {
            Err(Refusal::Full)
        }
    }

    fn lobby(&mut self, secret: Secret) -> Option<&mut Lobby> {
        self.lobbies.iter_mut().find(|lobby| lobby.secret == secret)
    }

    fn depart(&mut self, socket: Socket, incoming: FromServer, mail: &mut Mail) {
        if let Some(index) = self.sitters.iter().position(|sitter| sitter.socket == socket) {
            let sitter = self.sitters.remove(index);
            self.tell_peer(sitter, incoming, mail);
        }
    }

    /// Returns whether there is a peer.
    fn tell_peer(&self, of: Sitter, message: FromServer, mail: &mut Mail) -> bool {
        let peer = self.sitters.iter().find(|s| (s.room, s.seat) == (of.room, of.seat.other()));
        peer.map(|peer| self.say(peer.socket, message, mail)).is_some()
    }

    fn say(&self, socket: Socket, message: FromServer, mail: &mut Mail) {
        if !self.dead.contains(&socket) {
            let input = SocketInput::Received(message.encode());
            mail.push_back((socket.0, Input::Socket(socket.1, input)));
        }
    }
}

fn code_of([a, b, c, d, ..]: Secret) -> RoomCode {
    u32::from_be_bytes([a, b, c, d]).into()
}
