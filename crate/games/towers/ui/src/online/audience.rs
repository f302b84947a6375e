//! The current duel and spectators: letting others watch it, and becoming one where a link leads to
//! a match that has begun.

use super::current::{CurrentDuel, Persistence, State};
use super::pages::status::Status;
use crate::screen::{Next, Ui};
use crate::watch::{self, Audience};
use crate::words::watch as w;
use kit::Event;
use kit::http::RequestId;
use kit::transport::Trouble;
use signal::Code;
use signal::watch::{Answer, Reply};
use towers::Seat;
use towers_protocol::{DuelStage, Failure, Room};

/// What a guest with no seat asks of its code's feed.
#[derive(Default)]
pub enum Enquiry {
    #[default]
    None,
    /// Whether others could watch, for the invitation to say.
    Terms(Option<RequestId>, Option<Answer>),
    /// Whether the room that gave this trouble has a match in it. The trouble is shown if not.
    Room(Option<RequestId>, Trouble),
    /// The match has begun, so the player watches it.
    Begun,
}

impl CurrentDuel {
    /// Call it before each poll.
    pub fn tend_audience(&mut self, ui: &mut Ui) {
        if self.persistence == Persistence::Unsaved {
            self.prepare_audience(ui);
        }
        let duel = &self.remote.duel;
        self.remote.audience = watch::publish(duel, ui);
        match &self.enquiry {
            Enquiry::Terms(..) if self.remote.audience.is_some() => self.enquiry = Enquiry::None,
            Enquiry::Terms(_, Some(answer)) => {
                self.remote.audience = Audience::expected(duel, answer)
            }
            _ => {}
        }
    }

    fn prepare_audience(&mut self, ui: &mut Ui) {
        let (code, duel) = (self.code(), &mut self.remote.duel);
        duel.allow_spectators(!ui.store.profile.refuses_spectators);
        match (&self.state, code, &self.enquiry) {
            (State::Invited(..), Some(code), Enquiry::None) => {
                if let Code::Room(code) = code {
                    duel.set_room(Some(Room::Joined(code)));
                }
                self.enquiry = Enquiry::Terms(Some(watch::look(code, ui.cx)), None);
            }
            (State::Pairing(_), _, Enquiry::Terms(..)) => {
                duel.set_room(None);
                self.enquiry = Enquiry::None;
            }
            _ => {}
        }
    }

    /// A room that is full or gone may have a match to watch, so that is asked first.
    pub fn report_or_enquire(&mut self, trouble: Trouble, ui: &mut Ui) {
        use Trouble::{Expired, NoSuchRoom, RoomFull};
        let is_shut = matches!(trouble, RoomFull | Expired | NoSuchRoom);
        let is_guest = self.remote.duel.seat() == Seat::Second;
        let Some(code) = self.code().filter(|_| is_shut && is_guest) else {
            return self.report(Status::Trouble(trouble), ui);
        };
        self.enquiry = Enquiry::Room(Some(watch::look(code, ui.cx)), trouble);
        self.state = State::Pairing(Status::Connecting);
    }

    pub fn on_enquiry(&mut self, event: &Event, ui: &mut Ui) {
        let is_waiting = matches!(self.state, State::Pairing(Status::Connecting));
        match &mut self.enquiry {
            Enquiry::Terms(request, terms) => {
                watch::answer_to(request, event).into_iter().for_each(|answer| *terms = answer)
            }
            &mut Enquiry::Room(ref mut request, trouble) => {
                match watch::answer_to(request, event) {
                    None => {}
                    Some(_) if !is_waiting => self.enquiry = Enquiry::None,
                    Some(Some(Ok(Reply::Header(header)))) if header.has_begun => {
                        self.enquiry = Enquiry::Begun
                    }
                    Some(_) => {
                        self.enquiry = Enquiry::None;
                        self.report(Status::Trouble(trouble), ui);
                    }
                }
            }
            Enquiry::None | Enquiry::Begun => {}
        }
    }

    /// Gives way to the spectator's screen, if others have the seats.
    pub fn watch_instead(&mut self, ui: &mut Ui) -> Option<Next> {
        let duel = &self.remote.duel;
        let was_beaten_to_it =
            duel.stage() == DuelStage::Failed(Failure::SeatTaken) && duel.game().is_none();
        (was_beaten_to_it || matches!(self.enquiry, Enquiry::Begun)).then_some(())?;
        let code = self.code()?;
        ui.tell(w::NOT_PLAYING);
        self.release_address(ui);
        self.close(ui);
        Some(watch::open(code, ui))
    }
}
