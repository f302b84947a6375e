//! One exchange of codes, from making the offer until the data channel opens.

use signal::Seat;

use crate::io::Context;
use crate::pairing_code::PairingCode;
use crate::pairing_state::{Notice, PairingStep};
use crate::rtc::RtcConnection;
use crate::{Id, Millis, RtcAction, RtcInput};

/// Gathering can stall for half a minute on one dead STUN server or interface.
const GATHER_TIMEOUT: Millis = 3_000;
const NO_NETWORK_TIMEOUT: Millis = 10_000;
/// These two only bring a hint. A timeout would cut off a player who is still reading the
/// browser's question about the local network.
const CONNECTING_IS_SLOW: Millis = 20_000;
const ANSWERING_IS_SLOW: Millis = 45_000;
/// The guest's DTLS handshake begins at once, and Chromium gives it up after about 200 s. The
/// difference is the time that an answer has to reach the host.
const SHOW_ANSWER_FOR: Millis = 120_000;

pub struct Exchange {
    seat: Seat,
    stage: ExchangeStage,
    rtc: Option<RtcConnection>,
    /// The host's code, once the guest has read it. It can be answered more than once.
    offer_read: Option<PairingCode>,
    pub notice: Option<Notice>,
}

enum ExchangeStage {
    Idle,
    AwaitingOffer,
    Gathering {
        since: Millis,
        draft: Draft,
    },
    NoNetwork,
    Offering {
        offer: PairingCode,
        reading: bool,
    },
    Connecting {
        since: Millis,
    },
    Answering {
        answer: PairingCode,
        since: Millis,
    },
    /// No longer shown, though a copy that is on its way may still connect.
    AnswerExpired,
    Failed,
}

#[derive(Default)]
struct Draft {
    sdp: String,
    candidates: Vec<String>,
    complete: bool,
}

impl Exchange {
    pub fn new(seat: Seat) -> Self {
        Self { seat, stage: ExchangeStage::Idle, rtc: None, offer_read: None, notice: None }
    }

    /// Carries on where the player left the page, if they did.
    pub fn begin(&mut self, context: &mut Context) {
        use ExchangeStage::{AnswerExpired, Failed, Idle, NoNetwork};
        if matches!(self.stage, Idle | NoNetwork | AnswerExpired | Failed) {
            self.restart(context);
        }
    }

    pub fn restart(&mut self, context: &mut Context) {
        match self.seat {
            Seat::Host => self.gather(None, context),
            Seat::Guest => {
                self.cancel(context);
                self.stage = ExchangeStage::AwaitingOffer;
            }
        }
    }

    /// Makes this phone's code again, with no need to read the host's a second time.
    pub fn retry(&mut self, context: &mut Context) {
        if matches!(self.stage, ExchangeStage::NoNetwork | ExchangeStage::AnswerExpired) {
            let offer = self.offer_read.take();
            self.gather(offer, context);
        }
    }

    pub fn cancel(&mut self, context: &mut Context) {
        if let Some(rtc) = self.rtc.take() {
            rtc.close(context);
        }
        *self = Self::new(self.seat);
    }

    /// Once there is an answer, the other phone may be changing over to the new connection.
    pub fn cancel_unless_answered(&mut self, context: &mut Context) {
        if !matches!(self.stage, ExchangeStage::Connecting { .. } | ExchangeStage::Answering { .. })
        {
            self.cancel(context);
        }
    }

    pub fn step(&self) -> Option<PairingStep> {
        Some(match &self.stage {
            ExchangeStage::Idle => return None,
            ExchangeStage::AwaitingOffer => PairingStep::ReadOffer,
            ExchangeStage::Gathering { .. } => PairingStep::Preparing,
            ExchangeStage::NoNetwork => PairingStep::NoNetwork,
            ExchangeStage::Offering { offer, reading: false } => {
                PairingStep::ShowOffer(offer.to_text())
            }
            ExchangeStage::Offering { reading: true, .. } => PairingStep::ReadAnswer,
            ExchangeStage::Connecting { .. } => PairingStep::Connecting,
            ExchangeStage::Answering { answer, .. } => PairingStep::ShowAnswer(answer.to_text()),
            ExchangeStage::AnswerExpired => PairingStep::AnswerExpired,
            ExchangeStage::Failed => PairingStep::Failed,
        })
    }

    /// Turns the host between showing its offer and reading the answer.
    pub fn set_reading(&mut self, wanted: bool) {
        if let ExchangeStage::Offering { reading, .. } = &mut self.stage {
            *reading = wanted;
            self.notice = None;
        }
    }

    pub fn enter(&mut self, text: &str, context: &mut Context) {
        self.notice = self.take_code(text, context).err();
    }

    fn take_code(&mut self, text: &str, context: &mut Context) -> Result<(), Notice> {
        let code = PairingCode::from_text(text).map_err(Notice::Unreadable)?;
        match (&self.stage, code.answers, &mut self.rtc) {
            (ExchangeStage::AwaitingOffer, None, _) => self.gather(Some(code), context),
            (ExchangeStage::Answering { answer, .. }, None, _)
                if answer.answers != Some(code.tag()) =>
            {
                self.gather(Some(code), context);
            }
            (ExchangeStage::AwaitingOffer, Some(_), _) => return Err(Notice::WantedOffer),
            (ExchangeStage::Offering { .. }, None, _) => return Err(Notice::WantedAnswer),
            (ExchangeStage::Offering { offer, .. }, Some(tag), Some(rtc)) => {
                if tag != offer.tag() {
                    return Err(Notice::StaleAnswer);
                }
                rtc.act(RtcAction::TakeAnswer(code.to_sdp()), context);
                code.candidates().for_each(|candidate| rtc.remember_candidate(candidate));
                self.stage = ExchangeStage::Connecting { since: context.now };
            }
            // The camera saw the same code twice.
            _ => {}
        }
        Ok(())
    }

    pub fn owns(&self, id: Id) -> bool {
        self.rtc.as_ref().is_some_and(|rtc| rtc.id == id)
    }

    /// Hands the connection over when it opens, which ends the exchange.
    pub fn on_rtc(&mut self, input: RtcInput, context: &mut Context) -> Option<RtcConnection> {
        match (input, &mut self.stage) {
            (RtcInput::Described(sdp), ExchangeStage::Gathering { draft, .. }) => draft.sdp = sdp,
            (RtcInput::Candidate(candidate), ExchangeStage::Gathering { draft, .. }) => {
                draft.candidates.push(candidate);
            }
            (RtcInput::Gathered, ExchangeStage::Gathering { draft, .. }) => {
                draft.complete = true;
                self.tick(context);
            }
            (RtcInput::Ended, ExchangeStage::AnswerExpired) => {}
            (RtcInput::Ended, _) => {
                self.cancel(context);
                (self.stage, self.notice) = (ExchangeStage::Failed, Some(Notice::NoConnection));
            }
            (RtcInput::Opened, _) => {
                let mut rtc = std::mem::replace(self, Self::new(self.seat)).rtc?;
                rtc.handle(RtcInput::Opened, context);
                return Some(rtc);
            }
            _ => {}
        }
        None
    }

    pub fn tick(&mut self, context: &mut Context) {
        let now = context.now;
        match &self.stage {
            ExchangeStage::Gathering { since, draft }
                if draft.complete || now >= since + GATHER_TIMEOUT =>
            {
                let answers = self.offer_read.as_ref().map(PairingCode::tag);
                self.stage = match PairingCode::new(&draft.sdp, &draft.candidates, answers) {
                    Some(answer) if answers.is_some() => {
                        ExchangeStage::Answering { answer, since: now }
                    }
                    Some(offer) => ExchangeStage::Offering { offer, reading: false },
                    None if draft.complete || now >= since + NO_NETWORK_TIMEOUT => {
                        ExchangeStage::NoNetwork
                    }
                    None => return,
                };
            }
            ExchangeStage::Answering { since, .. } if now >= since + SHOW_ANSWER_FOR => {
                (self.stage, self.notice) = (ExchangeStage::AnswerExpired, None);
            }
            ExchangeStage::Answering { since, .. } if now >= since + ANSWERING_IS_SLOW => {
                self.notice = Some(Notice::StillWaiting);
            }
            ExchangeStage::Connecting { since } if now >= since + CONNECTING_IS_SLOW => {
                self.notice = Some(Notice::StillConnecting);
            }
            _ => {}
        }
        // ICE gives up after about 15 s, and a player may well be slower than that.
        if let (
            Some(rtc),
            ExchangeStage::Connecting { since } | ExchangeStage::Answering { since, .. },
        ) = (&mut self.rtc, &self.stage)
            && now >= since + RtcConnection::REVIVAL_INTERVAL
        {
            rtc.revive(context);
        }
    }

    /// Starts on this phone's code: an answer to `offer`, or else an offer.
    fn gather(&mut self, offer: Option<PairingCode>, context: &mut Context) {
        self.cancel(context);
        let sdp = offer.as_ref().map(PairingCode::to_sdp);
        let mut rtc = RtcConnection::start(context.new_id(), sdp, &[], context);
        offer
            .iter()
            .flat_map(PairingCode::candidates)
            .for_each(|line| rtc.remember_candidate(line));
        (self.rtc, self.offer_read) = (Some(rtc), offer);
        self.stage = ExchangeStage::Gathering { since: context.now, draft: Draft::default() };
    }
}
