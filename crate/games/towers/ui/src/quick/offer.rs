//! An opponent is found: the invitation, and the wait for them to accept it too.

use super::Search;
use crate::names;
use crate::online::invitation::Choice;
use crate::online::{connecting, invitation};
use crate::play::bars::Slots;
use crate::screen::{Next, Shared};
use crate::words::quick as w;
use kit::transport::QueueRequest;
use kit::{Context, Event, Frame, Screen, fill};
use signal::queue::CONFIRM_SECONDS;
use towers::Seat;
use towers_protocol::Draw;

#[derive(Clone, Copy)]
pub struct Offer {
    pub draw: Draw,
    opponent: Seat,
    since: u64,
    is_accepted: bool,
    cursor: Slots,
}

impl Offer {
    pub fn new(draw: Draw, is_host: bool, since: u64) -> Self {
        let opponent = if is_host { Seat::Second } else { Seat::First };
        Self { draw, opponent, since, is_accepted: false, cursor: invitation::FIRST_SLOT }
    }
}

/// Shows the search's offer. [`super::carry_on`] opens and closes it.
pub struct OfferScreen;

impl Screen<Shared> for OfferScreen {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let Search::Offered(offer) = &mut shared.duels.search else { return Next::Stay };
        let answer = match offer.is_accepted {
            false => invitation::handle(event, &mut offer.cursor, None, cx)
                .map(|choice| matches!(choice, Choice::Accept)),
            true => connecting::is_cancelled(event).then_some(false),
        };
        match answer {
            Some(true) => {
                offer.is_accepted = true;
                let draw = offer.draw.0;
                super::request(QueueRequest::Confirm { draw }, &mut shared.ui(cx));
            }
            Some(false) => super::leave(&mut shared.ui(cx)),
            None => {}
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let Search::Offered(offer) = shared.duels.search else { return };
        if offer.is_accepted {
            connecting::draw(
                frame,
                "starting",
                &w::QUICK_MATCH,
                &w::ACCEPTED,
                &kit::words::common::CANCEL,
            );
        } else {
            let passed = frame.now().saturating_sub(offer.since) / 1000;
            let left = u64::from(CONFIRM_SECONDS).saturating_sub(passed) as u32;
            let footnote = fill!(w::ACCEPT_IN, names::seconds(left));
            let opponent = Some(offer.draw.persona(offer.opponent));
            invitation::draw(
                frame,
                offer.cursor,
                &offer.draw.settings(),
                None,
                &footnote,
                opponent,
            );
            invitation::draw_audience(frame, offer.cursor, None);
            frame.wake_at(offer.since + (passed + 1) * 1000);
        }
        frame.description.interrupted_at = offer.since;
        frame.description.playing = true;
    }
}
