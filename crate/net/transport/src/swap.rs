//! Pairing with no server: the players carry the offer and the answer between their phones.

use signal::Seat;

use crate::io::{Context, Incoming};
use crate::pairing_code::{PairingCode, Tag};
use crate::pairing_state::{Notice, PairingStep};
use crate::rtc::RtcConnection;
use crate::{Id, Millis, RtcAction, RtcInput};

/// Gathering can stall for half a minute on one dead STUN server or interface.
const GATHER_TIMEOUT: Millis = 3_000;
const FIND_NETWORK_WITHIN: Millis = 10_000;
const CONNECT_TIMEOUT: Millis = 20_000;
/// Some browsers give up on an answer by now. Chromium takes it up again, so it is only a hint.
const ANSWER_FRESH_FOR: Millis = 45_000;

pub struct Swap {
    seat: Seat,
    stage: SwapStage,
    rtc: Option<RtcConnection>,
    pub notice: Option<Notice>,
}

enum SwapStage {
    Idle,
    AwaitingOffer,
    Gathering { since: Millis, draft: Draft },
    Offering { offer: PairingCode, reading: bool },
    Connecting { deadline: Millis },
    Answering { answer: PairingCode, fresh_until: Millis },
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
        Self { seat, stage: SwapStage::Idle, rtc: None, notice: None }
    }

    /// Carries on where the player left the page, if they did.
    pub fn begin(&mut self, context: &mut Context) {
        if matches!(self.stage, SwapStage::Idle | SwapStage::Stuck) {
            self.restart(context);
        }
    }

    pub fn restart(&mut self, context: &mut Context) {
        self.close(context);
        match self.seat {
            Seat::Host => self.gather(None, context),
            Seat::Guest => self.stage = SwapStage::AwaitingOffer,
        }
    }

    pub fn step(&self) -> Option<PairingStep> {
        Some(match &self.stage {
            SwapStage::Idle => return None,
            SwapStage::AwaitingOffer => PairingStep::ReadOffer,
            SwapStage::Gathering { .. } => PairingStep::Preparing,
            SwapStage::Offering { offer, reading: false } => {
                PairingStep::ShowOffer(offer.to_text())
            }
            SwapStage::Offering { reading: true, .. } => PairingStep::ReadAnswer,
            SwapStage::Connecting { .. } => PairingStep::Connecting,
            SwapStage::Answering { answer, .. } => PairingStep::ShowAnswer(answer.to_text()),
            SwapStage::Stuck => PairingStep::Stuck,
        })
    }

    pub fn is_up(&self) -> bool {
        self.rtc.as_ref().is_some_and(RtcConnection::is_up)
    }

    pub fn send(&self, message: &[u8], context: &mut Context) {
        if let Some(rtc) = &self.rtc {
            rtc.send(message, context);
        }
    }

    /// Turns the host between showing its offer and reading the answer.
    pub fn set_reading(&mut self, wanted: bool) {
        if let SwapStage::Offering { reading, .. } = &mut self.stage {
            *reading = wanted;
            self.notice = None;
        }
    }

    pub fn enter(&mut self, text: &str, context: &mut Context) {
        self.notice = self.take_code(text, context).err();
    }

    fn take_code(&mut self, text: &str, context: &mut Context) -> Result<(), Notice> {
        let code = PairingCode::from_text(text).map_err(Notice::Unreadable)?;
        match (&self.stage, code.answers, &self.rtc) {
            (SwapStage::AwaitingOffer, None, _) => self.gather(Some(&code), context),
            (SwapStage::Answering { answer, .. }, None, _)
                if answer.answers != Some(code.tag()) =>
            {
                self.close(context);
                self.gather(Some(&code), context);
            }
            (SwapStage::AwaitingOffer, Some(_), _) => return Err(Notice::WantedOffer),
            (SwapStage::Offering { .. }, None, _) => return Err(Notice::WantedAnswer),
            (SwapStage::Offering { offer, .. }, Some(tag), Some(rtc)) => {
                if tag != offer.tag() {
                    return Err(Notice::StaleAnswer);
                }
                rtc.act(RtcAction::TakeAnswer(code.to_sdp()), context);
                self.stage = SwapStage::Connecting { deadline: context.now + CONNECT_TIMEOUT };
            }
            // The camera saw the same code twice.
            _ => {}
        }
        Ok(())
    }

    pub fn owns(&self, id: Id) -> bool {
        self.rtc.as_ref().is_some_and(|rtc| rtc.id == id)
    }

    pub fn on_rtc(&mut self, input: RtcInput, context: &mut Context) -> Option<Incoming> {
        let rtc = self.rtc.as_mut()?;
        match (input, &mut self.stage) {
            (RtcInput::Described(sdp), SwapStage::Gathering { draft, .. }) => draft.sdp = sdp,
            (RtcInput::Candidate(candidate), SwapStage::Gathering { draft, .. }) => {
                draft.candidates.push(candidate);
            }
            (RtcInput::Gathered, SwapStage::Gathering { draft, .. }) => {
                draft.complete = true;
                self.tick(context);
            }
            (RtcInput::Ended, SwapStage::Idle) => self.close(context),
            (RtcInput::Ended, _) => self.give_up(Notice::NoConnection, context),
            (input @ (RtcInput::Opened | RtcInput::Received(_)), _) => {
                self.stage = SwapStage::Idle;
                self.notice = None;
                return rtc.handle(input, context).map(Incoming::Message);
            }
            _ => {}
        }
        None
    }

    pub fn tick(&mut self, context: &mut Context) {
        let now = context.now;
        // A silent peer connection is kept, because another would cost the players a new swap.
        if let Some(rtc) = &mut self.rtc {
            rtc.tick(context);
        }
        match &self.stage {
            SwapStage::Gathering { since, draft }
                if draft.complete || now >= since + GATHER_TIMEOUT =>
            {
                match PairingCode::new(&draft.sdp, &draft.candidates, draft.answers) {
                    Some(offer) if draft.answers.is_none() => {
                        self.stage = SwapStage::Offering { offer, reading: false };
                    }
                    Some(answer) => {
                        self.stage =
                            SwapStage::Answering { answer, fresh_until: now + ANSWER_FRESH_FOR };
                    }
                    None if draft.complete || now >= since + FIND_NETWORK_WITHIN => {
                        self.give_up(Notice::NoNetwork, context);
                    }
                    None => {}
                }
            }
            SwapStage::Connecting { deadline } if now >= *deadline => {
                self.give_up(Notice::NoConnection, context);
            }
            SwapStage::Answering { fresh_until, .. } if now >= *fresh_until => {
                self.notice = Some(Notice::StillWaiting);
            }
            _ => {}
        }
    }

    pub fn wake(&mut self) {
        if let Some(rtc) = &mut self.rtc {
            rtc.wake();
        }
    }

    pub fn close(&mut self, context: &mut Context) {
        if let Some(rtc) = self.rtc.take() {
            rtc.close(context);
        }
        *self = Self::new(self.seat);
    }

    fn give_up(&mut self, notice: Notice, context: &mut Context) {
        self.close(context);
        self.stage = SwapStage::Stuck;
        self.notice = Some(notice);
    }

    fn gather(&mut self, offer: Option<&PairingCode>, context: &mut Context) {
        self.rtc = Some(RtcConnection::start(
            context.new_id(),
            offer.map(PairingCode::to_sdp),
            &[],
            context,
        ));
        let draft = Draft { answers: offer.map(PairingCode::tag), ..Draft::default() };
        self.stage = SwapStage::Gathering { since: context.now, draft };
    }
}
