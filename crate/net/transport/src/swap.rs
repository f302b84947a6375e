//! Pairing with no server: the players carry the offer and the answer between their phones.

use signal::Seat;

use crate::call::Call;
use crate::card::{Card, Tag};
use crate::io::{Context, News};
use crate::page::{Notice, Step};
use crate::{CallAction, CallInput, Id, Millis};

/// Gathering can stall for half a minute on one dead STUN server or interface.
const GATHER_FOR: Millis = 3_000;
const FIND_NETWORK_WITHIN: Millis = 10_000;
const CONNECT_WITHIN: Millis = 20_000;
/// Some browsers give up on an answer by now. Chromium takes it up again, so it is only a hint.
const ANSWER_FRESH_FOR: Millis = 45_000;

pub struct Swap {
    seat: Seat,
    stage: Stage,
    call: Option<Call>,
    pub notice: Option<Notice>,
}

enum Stage {
    Idle,
    AwaitingOffer,
    Gathering { since: Millis, draft: Draft },
    Offering { offer: Card, reading: bool },
    Connecting { deadline: Millis },
    Answering { answer: Card, fresh_until: Millis },
    Stuck,
}

#[derive(Default)]
struct Draft {
    answers: Option<Tag>,
    sdp: String,
    candidates: Vec<String>,
    complete: bool,
}

impl Swap {
    pub fn new(seat: Seat) -> Self {
        Self { seat, stage: Stage::Idle, call: None, notice: None }
    }

    /// Carries on where the player left the page, if they did.
    pub fn begin(&mut self, context: &mut Context) {
        if matches!(self.stage, Stage::Idle | Stage::Stuck) {
            self.restart(context);
        }
    }

    pub fn restart(&mut self, context: &mut Context) {
        self.close(context);
        match self.seat {
            Seat::Host => self.gather(None, context),
            Seat::Guest => self.stage = Stage::AwaitingOffer,
        }
    }

    pub fn step(&self) -> Option<Step> {
        Some(match &self.stage {
            Stage::Idle => return None,
            Stage::AwaitingOffer => Step::ReadOffer,
            Stage::Gathering { .. } => Step::Preparing,
            Stage::Offering { offer, reading: false } => Step::ShowOffer(offer.to_text()),
            Stage::Offering { reading: true, .. } => Step::ReadAnswer,
            Stage::Connecting { .. } => Step::Connecting,
            Stage::Answering { answer, .. } => Step::ShowAnswer(answer.to_text()),
            Stage::Stuck => Step::Stuck,
        })
    }

    pub fn is_up(&self) -> bool {
        self.call.as_ref().is_some_and(Call::is_up)
    }

    pub fn send(&self, message: &[u8], context: &mut Context) {
        if let Some(call) = &self.call {
            call.send(message, context);
        }
    }

    /// Turns the host between showing its offer and reading the answer.
    pub fn set_reading(&mut self, wanted: bool) {
        if let Stage::Offering { reading, .. } = &mut self.stage {
            *reading = wanted;
            self.notice = None;
        }
    }

    pub fn enter(&mut self, text: &str, context: &mut Context) {
        self.notice = self.take_card(text, context).err();
    }

    fn take_card(&mut self, text: &str, context: &mut Context) -> Result<(), Notice> {
        let card = Card::from_text(text).map_err(Notice::Unreadable)?;
        match (&self.stage, card.answers, &self.call) {
            (Stage::AwaitingOffer, None, _) => self.gather(Some(&card), context),
            (Stage::Answering { answer, .. }, None, _) if answer.answers != Some(card.tag()) => {
                self.close(context);
                self.gather(Some(&card), context);
            }
            (Stage::AwaitingOffer, Some(_), _) => return Err(Notice::WantedOffer),
            (Stage::Offering { .. }, None, _) => return Err(Notice::WantedAnswer),
            (Stage::Offering { offer, .. }, Some(tag), Some(call)) => {
                if tag != offer.tag() {
                    return Err(Notice::StaleAnswer);
                }
                call.act(CallAction::TakeAnswer(card.to_sdp()), context);
                self.stage = Stage::Connecting { deadline: context.now + CONNECT_WITHIN };
            }
            // The camera saw the same code twice.
            _ => {}
        }
        Ok(())
    }

    pub fn owns(&self, id: Id) -> bool {
        self.call.as_ref().is_some_and(|call| call.id == id)
    }

    pub fn on_call(&mut self, input: CallInput, context: &mut Context) -> Option<News> {
        let call = self.call.as_mut()?;
        match (input, &mut self.stage) {
            (CallInput::Described(sdp), Stage::Gathering { draft, .. }) => draft.sdp = sdp,
            (CallInput::Candidate(candidate), Stage::Gathering { draft, .. }) => {
                draft.candidates.push(candidate);
            }
            (CallInput::Gathered, Stage::Gathering { draft, .. }) => {
                draft.complete = true;
                self.tick(context);
            }
            (CallInput::Ended, Stage::Idle) => self.close(context),
            (CallInput::Ended, _) => self.give_up(Notice::NoConnection, context),
            (input @ (CallInput::Opened | CallInput::Received(_)), _) => {
                self.stage = Stage::Idle;
                self.notice = None;
                return call.handle(input, context).map(News::Message);
            }
            _ => {}
        }
        None
    }

    pub fn tick(&mut self, context: &mut Context) {
        let now = context.now;
        // A silent call is kept, because another would cost the players a new swap.
        if let Some(call) = &mut self.call {
            call.tick(context);
        }
        match &self.stage {
            Stage::Gathering { since, draft } if draft.complete || now >= since + GATHER_FOR => {
                match Card::new(&draft.sdp, &draft.candidates, draft.answers) {
                    Some(offer) if draft.answers.is_none() => {
                        self.stage = Stage::Offering { offer, reading: false };
                    }
                    Some(answer) => {
                        self.stage =
                            Stage::Answering { answer, fresh_until: now + ANSWER_FRESH_FOR };
                    }
                    None if draft.complete || now >= since + FIND_NETWORK_WITHIN => {
                        self.give_up(Notice::NoNetwork, context);
                    }
                    None => {}
                }
            }
            Stage::Connecting { deadline } if now >= *deadline => {
                self.give_up(Notice::NoConnection, context);
            }
            Stage::Answering { fresh_until, .. } if now >= *fresh_until => {
                self.notice = Some(Notice::StillWaiting);
            }
            _ => {}
        }
    }

    pub fn wake(&mut self) {
        if let Some(call) = &mut self.call {
            call.wake();
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        if let Some(call) = self.call.take() {
            call.close(context);
        }
        *self = Self::new(self.seat);
    }

    fn give_up(&mut self, notice: Notice, context: &mut Context) {
        self.close(context);
        self.stage = Stage::Stuck;
        self.notice = Some(notice);
    }

    fn gather(&mut self, offer: Option<&Card>, context: &mut Context) {
        self.call = Some(Call::start(context.new_id(), offer.map(Card::to_sdp), &[], context));
        let draft = Draft { answers: offer.map(Card::tag), ..Draft::default() };
        self.stage = Stage::Gathering { since: context.now, draft };
    }
}
