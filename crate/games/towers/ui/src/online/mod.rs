//! A duel between two phones, from pairing to the last rematch.
//!
//! This screen owns the [`Duel`]: it feeds it the link's events, carries out what it asks, and
//! shows whichever page its stage calls for.

mod connecting;
mod invitation;
mod join;
mod lobby;
mod messages;
mod remote;
mod stopped;
mod traffic;

use crate::menus::help::Help;
use crate::names;
use crate::play::bars::Slots;
use crate::play::session::MatchSession;
use crate::play::{Play, Request};
use crate::replays::Viewer;
use crate::screen::{Next, Shared, Ui};
use crate::store::{Open, Verdict};
use crate::words::{keeping, online as w, play};
use join::Join;
use kit::transport::TransportRequest;
use kit::widgets::{self, BODY};
use kit::{Context, Effect, Event, Extra, Frame, Rect, Screen, Text, fill};
use lobby::Lobby;
use remote::Remote;
use stopped::{Stopped, Way};
use towers::Seat;
use towers_art::icons;
use towers_protocol::{Duel, DuelStage as Stage, Emote};

/// How often the duel is woken to keep in touch.
const HEARTBEAT_MILLIS: u64 = 1000;

enum Pairing {
    Lobby(Lobby),
    Join(Join),
}

/// Why the player has to look at the duel.
#[derive(PartialEq)]
enum Demand {
    Failed,
    /// A match by its seed, a round of it, and whether that round's planning is over.
    Turn(u64, u32, bool),
}

pub struct Online {
    remote: Remote,
    pairing: Pairing,
    /// The latest news of pairing, which replaces the page's usual line.
    news: Option<Text>,
    invitation: Slots,
    /// With the seed of the match that it shows.
    play: Option<(u64, Play)>,
    stopped: Stopped,
    /// How this match stands among the replays, once it is there.
    archived: Option<Verdict>,
    /// What the player knew of when another screen covered this one.
    seen: Option<Demand>,
    is_saved: bool,
    /// The link knows by what secret to find the other phone again.
    has_met: bool,
    /// A lost link may not come back by itself.
    lacks_server: bool,
    /// The player has been told so in this outage.
    has_advised: bool,
    is_hidden: bool,
    /// The opponent's emote, and until when it shows.
    emote: Option<(usize, u64)>,
}

fn request(request: TransportRequest, ui: &mut Ui) {
    ui.cx.request(Effect::Transport(request));
}

impl Online {
    pub fn host(ui: &mut Ui) -> Next {
        ui.store.set_open(Open::Lobby { since: ui.cx.now() }, ui.cx);
        request(TransportRequest::Host, ui);
        let duel = Duel::host(ui.store.profile.settings, ui.cx.random());
        Next::start(Self::new(duel, Pairing::Lobby(Lobby::default())))
    }

    /// Joins at once if there is a code.
    pub fn join(code: String, ui: &mut Ui) -> Next {
        let first = if code.is_empty() {
            TransportRequest::Prepare
        } else {
            TransportRequest::Join(code.clone())
        };
        let mut online = Self::new(Duel::guest(ui.cx.random()), Pairing::Join(Join::new(code)));
        online.reach_host(first, ui);
        Next::start(online)
    }

    pub fn resume(ui: &mut Ui) -> Next {
        let Some(duel) = ui.store.duel(ui.cx) else { return Next::Stay };
        ui.store.set_open(Open::Duel, ui.cx);
        // A duel saved before its first round may yet fall back to pairing.
        let pairing = match duel.seat() {
            Seat::First => Pairing::Lobby(Lobby::default()),
            Seat::Second => Pairing::Join(Join::new(String::new())),
        };
        Next::start(Self { is_saved: true, ..Self::new(duel, pairing) })
    }

    fn new(duel: Duel, pairing: Pairing) -> Self {
        Self {
            remote: Remote { duel, connection: None },
            pairing,
            news: None,
            invitation: invitation::FIRST_SLOT,
            play: None,
            stopped: Stopped::default(),
            archived: None,
            seen: None,
            is_saved: false,
            has_met: false,
            lacks_server: false,
            has_advised: false,
            is_hidden: false,
            emote: None,
        }
    }

    fn reach_host(&mut self, way: TransportRequest, ui: &mut Ui) {
        self.news = None;
        if let TransportRequest::Join(code) = &way {
            self.news = Some(w::CONNECTING);
            ui.store.set_open(Open::Joining { since: ui.cx.now(), code: code.clone() }, ui.cx);
        } else {
            ui.store.set_open(Open::Menus, ui.cx);
        }
        request(way, ui);
    }

    /// Says goodbye and lets go of the link and the save.
    fn leave(&mut self, ui: &mut Ui) -> Next {
        self.remote.duel.leave();
        self.flush(ui);
        ui.store.forget_duel(ui.cx);
        self.hang_up(ui)
    }

    fn hang_up(&mut self, ui: &mut Ui) -> Next {
        request(TransportRequest::Close, ui);
        ui.store.set_open(Open::Menus, ui.cx);
        Next::HOME
    }

    fn take_input(&mut self, event: &Event, ui: &mut Ui) -> Option<Request> {
        let leave = |when: bool| when.then_some(Request::Leave);
        match (self.remote.duel.stage(), &mut self.play, &mut self.pairing) {
            (Stage::Starting, None, _) => leave(connecting::is_cancelled(event)),
            (Stage::Failed(_), ..) => {
                match self.stopped.handle(event, &self.remote.duel, ui.cx)? {
                    Way::Out => leave(true),
                    Way::Replay => Some(Request::WatchReplay),
                    Way::Update => {
                        ui.cx.request(Effect::Update);
                        None
                    }
                }
            }
            (_, Some((_, play)), _) if self.is_hidden => {
                play.carry_on(&mut self.remote, ui);
                None
            }
            (_, Some((_, play)), _) => play.handle(event, &mut self.remote, ui),
            (Stage::Invited(_), ..) => {
                let accepts = invitation::handle(event, &mut self.invitation, ui.cx)?;
                if accepts {
                    self.remote.duel.accept();
                }
                leave(!accepts)
            }
            (.., Pairing::Lobby(lobby)) => lobby.handle(event, ui),
            (.., Pairing::Join(join)) => match join.handle(event, self.news.as_ref(), ui.cx)? {
                TransportRequest::Close => leave(true),
                way => {
                    self.reach_host(way, ui);
                    None
                }
            },
        }
    }

    fn apply(&mut self, intent: Request, ui: &mut Ui) -> Next {
        let duel = &mut self.remote.duel;
        match intent {
            Request::Leave => return self.leave(ui),
            Request::SaveForLater => {
                ui.store.save_duel(duel.save(), ui.cx);
                ui.tell(keeping::SAVED_FOR_LATER);
                return self.hang_up(ui);
            }
            Request::WatchReplay => return Viewer::open(&self.remote, ui),
            Request::Help => return Next::Open(Box::<Help>::default()),
            Request::PlayMines => return Next::Fetch(Extra::Mines),
            Request::Rematch if duel.opponent() == towers_protocol::Opponent::Left => {
                ui.refuse(play::OPPONENT_LEFT)
            }
            Request::Rematch => duel.rematch(),
            Request::Claim => duel.claim(),
            Request::Emote(index) if duel.emote(Emote::ALL[index]) => {
                ui.tell(fill!("{0}: {1}", play::YOU, &names::EMOTES[index]));
            }
            Request::Emote(_) => ui.refuse(w::EMOTE_LATER),
            Request::PairByBluetooth => request(TransportRequest::Bluetooth, ui),
            Request::SwapCodes => request(TransportRequest::SwapCodes, ui),
        }
        self.flush(ui);
        Next::Stay
    }

    fn demand(&self) -> Option<Demand> {
        if matches!(self.remote.duel.stage(), Stage::Failed(_)) {
            return Some(Demand::Failed);
        }
        let (seed, _) = self.play.as_ref().filter(|(_, play)| !play.is_idle())?;
        let session: &dyn MatchSession = &self.remote;
        let has_planned = session.me().ready || session.in_summary() || session.outcome().is_some();
        Some(Demand::Turn(*seed, session.round(), has_planned))
    }

    fn draw_emote(&self, frame: &mut Frame) {
        let Some((index, until)) = self.emote.filter(|&(_, until)| frame.now() < until) else {
            return;
        };
        let text = &names::EMOTES[index];
        let width = frame.text_width(text, BODY) + 32;
        let inside = widgets::window(frame, Rect::new(236 - width, 38, width, 25));
        frame.sprite(&icons::EMOTES[index], inside.x, inside.y);
        frame.text(inside, text, BODY.right());
        frame.announce(&fill!(play::SAYS, text));
        frame.wake_at(until);
    }
}

impl Screen<Shared> for Online {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        match event {
            Event::Hidden => self.is_hidden = true,
            Event::Shown | Event::Key(_) | Event::Activate(..) => self.is_hidden = false,
            _ => {}
        }
        self.listen(event, ui);
        let request = self.take_input(event, ui);
        self.flush(ui);
        self.seen = self.demand();
        request.map_or(Next::Stay, |request| self.apply(request, ui))
    }

    fn carry_on(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> bool {
        let ui = &mut shared.ui(cx);
        if matches!(event, Event::Hidden | Event::Shown) {
            self.is_hidden = *event == Event::Hidden;
        }
        self.listen(event, ui);
        if let Some((_, play)) = &mut self.play {
            play.carry_on(&mut self.remote, ui);
        }
        self.flush(ui);
        // Uncovering a battle starts it, which must wait until somebody is looking.
        let demand = self.demand();
        !self.is_hidden && demand.is_some() && demand != self.seen
    }

    fn draw(&self, Shared { store }: &Shared, frame: &mut Frame) {
        let status = |usual: Text| self.news.clone().unwrap_or(usual);
        match (self.remote.duel.stage(), &self.play, &self.pairing) {
            (Stage::Failed(failure), ..) => self.stopped.draw(frame, failure, &self.remote.duel),
            (_, Some((_, play)), _) => {
                play.draw(frame, &self.remote, store);
                self.draw_emote(frame);
            }
            (Stage::Invited(settings), ..) => {
                invitation::draw(frame, self.invitation, &settings, self.remote.connection)
            }
            (Stage::Starting, ..) => {
                let is_connected = self.remote.connection.is_some();
                let text = if is_connected { w::AGREEING } else { keeping::WAITING_TO_START };
                connecting::draw(frame, "starting", &w::STARTING, &text)
            }
            (Stage::Inviting, _, Pairing::Lobby(lobby)) => lobby.draw(frame, &w::INVITING),
            (.., Pairing::Lobby(lobby)) => {
                lobby.draw(
                    frame,
                    &status(if lobby.invite.is_some() { w::WAITING } else { w::OPENING }),
                );
            }
            (.., Pairing::Join(join)) => join.draw(frame, &status(w::ENTER_CODE)),
        }
    }

    fn remind(&self, frame: &mut Frame) {
        frame.description.playing = true;
        if let Some((_, play)) = &self.play {
            play.remind(frame, &self.remote);
        }
        if self.play.is_some() || self.remote.connection.is_some() {
            // On the clock's beat, so that other events cannot keep putting it off.
            frame.wake_at((frame.now() / HEARTBEAT_MILLIS + 1) * HEARTBEAT_MILLIS);
        }
    }

    fn needs_player(&self) -> bool {
        self.is_busy() && self.demand().is_some()
    }

    fn is_busy(&self) -> bool {
        match self.remote.duel.stage() {
            // With no link, opening the invitation again is the way on.
            Stage::Starting => self.remote.connection.is_some(),
            stage => stage == Stage::Playing,
        }
    }
}
