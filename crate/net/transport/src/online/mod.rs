//! Reaching the peer with a server's help: first in a lobby, then in the match's secret room.
//!
//! The two phones learn that the match is on at different times, and either may reload in between.
//! So each stays in the lobby until it has seen the other in the secret room.

mod route;

use kit::transport::{Invite, TransportEvent, TransportKind, Trouble};
use signal::{Door, Refusal, RoomCode, Seat, Secret, ToServer, Welcome};

use self::route::Route;
use crate::io::{Context, Incoming};
use crate::room::{Room, RoomEvent};
use crate::storage::Ticket;
use crate::{Id, Millis, RtcInput, SocketInput, qr};

/// How long a seated guest waits for a lobby that has vanished, as it does in a server's restart.
const WAIT_FOR_HOST: Millis = 10 * 60_000;
/// The same after a reload, when the lobby may as well be yesterday's.
const WAIT_FOR_HOST_AFTER_RELOAD: Millis = 10_000;

pub struct Online {
    ticket: Option<Ticket>,
    lobby: Option<Room>,
    /// The secret room, and its secret.
    meeting: Option<(Room, Secret)>,
    route: Route,
    server: ServerStatus,
    /// What the game was told is being waited out.
    trouble: Option<Trouble>,
    lobby_patience: Millis,
    lobby_missing_since: Option<Millis>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum ServerStatus {
    Untried,
    NeverAnswered,
    Answers,
    Lost,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    Lobby,
    Meeting,
}

impl Online {
    pub fn new(seat: Seat) -> Self {
        Self {
            ticket: None,
            lobby: None,
            meeting: None,
            route: Route::new(seat),
            server: ServerStatus::Untried,
            trouble: None,
            lobby_patience: 0,
            lobby_missing_since: None,
        }
    }

    pub fn probe(&mut self, context: &mut Context) {
        self.lobby = Some(Room::enter(None, context));
    }

    pub fn host(&mut self, context: &mut Context) {
        match Ticket::load(Seat::Host, None, context) {
            Some(ticket) => self.enter_lobby(ticket, context),
            None => self.host_anew(context),
        }
    }

    fn host_anew(&mut self, context: &mut Context) {
        self.enter_lobby(Ticket::Host { secret: context.random_bytes(), playing: None }, context);
    }

    pub fn join(&mut self, code: RoomCode, context: &mut Context) {
        let ticket = match Ticket::load(Seat::Guest, None, context) {
            Some(ticket @ Ticket::Guest { code: earlier, .. }) if earlier == code => {
                self.lobby_patience = WAIT_FOR_HOST_AFTER_RELOAD;
                ticket
            }
            _ => Ticket::Guest { code, token: context.random_bytes(), playing: None },
        };
        self.enter_lobby(ticket, context);
    }

    fn enter_lobby(&mut self, ticket: Ticket, context: &mut Context) {
        self.ticket = Some(ticket);
        self.lobby = Some(Room::enter(Some(ticket.door()), context));
    }

    pub fn meet(&mut self, secret: Secret, context: &mut Context) {
        if self.secret() == Some(secret) {
            return;
        }
        if let Some((earlier, _)) = &mut self.meeting {
            earlier.close(context);
        }
        let seat = self.route.seat;
        if let Some(ticket) = self.ticket {
            ticket.leading_to(secret).store(context);
        } else if let Some(ticket) = Ticket::load(seat, Some(secret), context) {
            self.enter_lobby(ticket, context);
        } else {
            self.quit_lobby(context);
        }
        self.meeting = Some((Room::enter(Some(Door::Meet { secret, seat }), context), secret));
        self.lock_lobby(context);
    }

    pub fn secret(&self) -> Option<Secret> {
        self.meeting.as_ref().map(|&(_, secret)| secret)
    }

    pub fn never_found_server(&self) -> bool {
        self.server == ServerStatus::NeverAnswered
    }

    pub fn lacks_server(&self) -> bool {
        matches!(self.server, ServerStatus::NeverAnswered | ServerStatus::Lost)
    }

    pub fn connection(&self, now: Millis) -> Option<TransportKind> {
        self.route.connection(self.shared_room().is_some(), now)
    }

    pub fn send(&self, message: Vec<u8>, context: &mut Context) {
        self.route.send(message, self.shared_room(), context);
    }

    pub fn on_socket(
        &mut self,
        id: Id,
        input: SocketInput,
        context: &mut Context,
    ) -> Option<Incoming> {
        let place = [Place::Lobby, Place::Meeting]
            .into_iter()
            .find(|&place| self.room(place).is_some_and(|room| room.socket() == Some(id)))?;
        let event = self.room(place)?.handle(input, context);
        if self.shared_room().is_none() {
            self.route.stop_relaying();
        }
        self.on_room(place, event?, context)
    }

    pub fn on_rtc(&mut self, id: Id, input: RtcInput, context: &mut Context) -> Option<Incoming> {
        let room = shared_room(&self.lobby, &self.meeting);
        self.route.on_rtc(id, input, room, context)
    }

    pub fn tick(&mut self, context: &mut Context) {
        for place in [Place::Lobby, Place::Meeting] {
            if let Some(event) = self.room(place).and_then(|room| room.tick(context)) {
                self.on_room(place, event, context);
            }
        }
        self.route.tick(shared_room(&self.lobby, &self.meeting), context);
    }

    pub fn wake(&mut self) {
        for place in [Place::Lobby, Place::Meeting] {
            if let Some(room) = self.room(place) {
                room.wake();
            }
        }
        self.route.wake();
    }

    pub fn close(&mut self, context: &mut Context) {
        if let Some((mut room, _)) = self.meeting.take() {
            room.send(&ToServer::Leave, context);
            room.close(context);
        }
        self.leave_lobby(context);
    }

    /// Gives up the lobby, and whoever was met there.
    pub fn leave_lobby(&mut self, context: &mut Context) {
        if let Some(lobby) = &self.lobby {
            lobby.send(&ToServer::Leave, context);
        }
        self.quit_lobby(context);
        self.route.close_rtc(context);
    }

    /// Goes without a word, so that a locked lobby still tells latecomers that it is full.
    fn quit_lobby(&mut self, context: &mut Context) {
        if let Some(mut lobby) = self.lobby.take() {
            lobby.close(context);
        }
        if let Some(ticket) = self.ticket.take() {
            ticket.forget(context);
        }
    }

    fn lock_lobby(&self, context: &mut Context) {
        if let (Some(lobby), Some(_), Seat::Host) = (&self.lobby, &self.meeting, self.route.seat) {
            lobby.send(&ToServer::Lock, context);
        }
    }

    fn on_room(
        &mut self,
        place: Place,
        event: RoomEvent,
        context: &mut Context,
    ) -> Option<Incoming> {
        match event {
            RoomEvent::Seated(welcome) => self.on_seated(place, welcome, context),
            RoomEvent::Refused(refusal) => self.on_refused(place, refusal, context),
            RoomEvent::Reachable => self.on_reachable(context),
            RoomEvent::Unreachable => self.on_unreachable(context),
            RoomEvent::PeerJoined => {
                if place == Place::Meeting {
                    self.quit_lobby(context);
                }
                return self.route.on_peer(shared_room(&self.lobby, &self.meeting), context);
            }
            RoomEvent::PeerLeft => {
                if self.meeting.is_none() && self.route.seat == Seat::Guest {
                    self.on_refused(place, Refusal::Expired, context);
                }
            }
            RoomEvent::Pong { .. } | RoomEvent::Queue(_) => {}
            RoomEvent::Relayed(bytes) => {
                let room = shared_room(&self.lobby, &self.meeting);
                return self.route.on_relayed(&bytes, room, context);
            }
        }
        None
    }

    fn on_seated(&mut self, place: Place, welcome: Welcome, context: &mut Context) {
        self.on_reachable(context);
        self.route.ice_servers = welcome.ice_servers;
        let (Place::Lobby, Some(ticket)) = (place, self.ticket) else { return };
        self.lobby_patience = WAIT_FOR_HOST;
        self.lobby_missing_since = None;
        if self.meeting.is_some() {
            return self.lock_lobby(context);
        }
        ticket.store(context);
        if let (Ticket::Host { secret, .. }, Some(code)) = (ticket, welcome.code) {
            let base = welcome.invite_base.filter(|_| !context.site.borrows_server);
            let url = code.link(base.as_ref().unwrap_or(&context.site.url));
            let invite = Invite { code: code.to_string(), qr: qr::encode(&url), url };
            context.emit(TransportEvent::Hosting(secret));
            context.emit(TransportEvent::Invite(invite));
        }
    }

    fn on_reachable(&mut self, context: &mut Context) {
        self.server = ServerStatus::Answers;
        if self.trouble.take().is_some() {
            context.emit(TransportEvent::Recovered);
        }
    }

    /// Reports a trouble once, however many tries it lasts. A match has no need of its lobby.
    fn keep_trying(&mut self, place: Place, trouble: Trouble, context: &mut Context) {
        let matters = place == Place::Meeting || self.meeting.is_none();
        if matters && self.trouble.replace(trouble) != Some(trouble) {
            context.report(trouble);
        }
    }

    fn on_unreachable(&mut self, context: &mut Context) {
        self.server = match self.server {
            ServerStatus::Untried => ServerStatus::NeverAnswered,
            ServerStatus::Answers => ServerStatus::Lost,
            ServerStatus::NeverAnswered | ServerStatus::Lost => return,
        };
        self.trouble = Some(Trouble::NoServer);
        context.report(Trouble::NoServer);
    }

    fn on_refused(&mut self, place: Place, refusal: Refusal, context: &mut Context) {
        if self.lacks_server() {
            self.on_reachable(context);
        }
        self.server = ServerStatus::Answers;
        let now = context.now;
        let trouble = match refusal {
            Refusal::TooFast | Refusal::TooLarge | Refusal::Malformed => return,
            // These are the queue's.
            Refusal::SwitchedOff | Refusal::NotConfirmed => return,
            Refusal::Busy => return self.keep_trying(place, Trouble::ServerBusy, context),
            Refusal::TooManyGuesses => {
                return self.keep_trying(place, Trouble::TooManyGuesses, context);
            }
            Refusal::NoSuchRoom if self.lobby_patience == 0 => Trouble::NoSuchRoom,
            Refusal::NoSuchRoom => {
                if now < *self.lobby_missing_since.get_or_insert(now) + self.lobby_patience {
                    return self.keep_trying(place, Trouble::HostAway, context);
                }
                Trouble::Expired
            }
            Refusal::CodeTaken if self.meeting.is_none() => return self.host_anew(context),
            Refusal::CodeTaken | Refusal::Expired => Trouble::Expired,
            Refusal::Full => Trouble::RoomFull,
            Refusal::Replaced => Trouble::Replaced,
            Refusal::Version { .. } => Trouble::Version,
        };
        if trouble == Trouble::Replaced {
            // The ticket is the other tab's now.
            self.ticket = None;
            self.close(context);
        } else if self.meeting.is_none() {
            self.leave_lobby(context);
        } else if place == Place::Lobby {
            return self.quit_lobby(context);
        } else if trouble == Trouble::Version {
            self.meeting.iter_mut().for_each(|(room, _)| room.close(context));
        } else {
            // Entering again makes the secret room anew.
            return;
        }
        context.report(trouble);
    }

    fn room(&mut self, place: Place) -> Option<&mut Room> {
        match place {
            Place::Lobby => self.lobby.as_mut(),
            Place::Meeting => self.meeting.as_mut().map(|(room, _)| room),
        }
    }

    fn shared_room(&self) -> Option<&Room> {
        shared_room(&self.lobby, &self.meeting)
    }
}

/// The room that the peer is in.
fn shared_room<'a>(
    lobby: &'a Option<Room>,
    meeting: &'a Option<(Room, Secret)>,
) -> Option<&'a Room> {
    meeting.iter().map(|(room, _)| room).chain(lobby).find(|room| room.has_peer())
}
