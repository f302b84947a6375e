//! WebRTC peer connections, each with one reliable, ordered data channel.

use std::collections::BTreeMap;

use gloo_events::EventListener;
use gloo_timers::callback::Timeout;
use js_sys::Promise;
use signal::IceServer;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Event, RtcConfiguration, RtcDataChannel, RtcDataChannelInit, RtcDataChannelState,
    RtcDataChannelType, RtcIceCandidateInit, RtcPeerConnection, RtcPeerConnectionIceEvent,
    RtcSdpType, RtcSessionDescriptionInit,
};

use super::{feed, log, message_bytes};
use crate::{Id, Input, RtcAction, RtcInput};

/// Closing a connection discards what its channel has yet to send.
const LINGER_MILLIS: u32 = 2_000;

#[derive(Default)]
pub struct RtcConnections(BTreeMap<Id, RtcConnection>);

struct RtcConnection {
    connection: RtcPeerConnection,
    channel: RtcDataChannel,
    _listeners: [EventListener; 4],
}

impl RtcConnections {
    pub fn perform(&mut self, id: Id, action: RtcAction) {
        match (action, self.0.get(&id)) {
            (RtcAction::Start { ice_servers, offer }, _) => {
                match RtcConnection::new(id, &ice_servers) {
                    Ok(rtc) => {
                        rtc.describe(id, offer);
                        self.0.insert(id, rtc);
                    }
                    Err(error) => fail(id, &error),
                }
            }
            (RtcAction::TakeAnswer(sdp), Some(rtc)) => rtc.take_answer(id, &sdp),
            (RtcAction::TakeCandidate(candidate), Some(rtc)) => rtc.take_candidate(&candidate),
            (RtcAction::Send(bytes), Some(rtc)) => rtc.send(id, &bytes),
            (RtcAction::Close, _) => self.0.remove(&id).into_iter().for_each(RtcConnection::close),
            (_, None) => {}
        }
    }
}

impl RtcConnection {
    fn new(id: Id, ice_servers: &[IceServer]) -> Result<Self, JsValue> {
        let configuration = RtcConfiguration::new();
        configuration.set_ice_servers(&serde_wasm_bindgen::to_value(ice_servers)?);
        let connection = RtcPeerConnection::new_with_configuration(&configuration)?;
        // Both sides make the same channel, which saves a round trip and a case.
        let options = RtcDataChannelInit::new();
        options.set_negotiated(true);
        options.set_id(0);
        let channel = connection.create_data_channel_with_data_channel_dict("game", &options);
        channel.set_binary_type(RtcDataChannelType::Arraybuffer);
        let listeners = [
            EventListener::new(&connection, "icecandidate", move |event| on_candidate(id, event)),
            EventListener::new(&channel, "open", move |_| report(id, RtcInput::Opened)),
            EventListener::new(&channel, "close", move |_| report(id, RtcInput::Ended)),
            EventListener::new(&channel, "message", move |event| {
                if let Some(bytes) = message_bytes(event) {
                    report(id, RtcInput::Received(bytes));
                }
            }),
        ];
        Ok(Self { connection, channel, _listeners: listeners })
    }

    /// The offer is handed over at once, so that the browser queues later candidates behind it.
    fn describe(&self, id: Id, offer: Option<String>) {
        let connection = self.connection.clone();
        let offer_taken = offer
            .map(|sdp| connection.set_remote_description(&description(RtcSdpType::Offer, &sdp)));
        spawn_local(async move {
            match describe(&connection, offer_taken).await {
                Ok(sdp) => report(id, RtcInput::Described(sdp)),
                Err(error) => fail(id, &error),
            }
        });
    }

    fn take_answer(&self, id: Id, sdp: &str) {
        let taken = self.connection.set_remote_description(&description(RtcSdpType::Answer, sdp));
        spawn_local(async move {
            if let Err(error) = JsFuture::from(taken).await {
                fail(id, &error);
            }
        });
    }

    fn take_candidate(&self, candidate: &str) {
        let candidate = RtcIceCandidateInit::new(candidate);
        candidate.set_sdp_m_line_index(Some(0));
        let taken =
            self.connection.add_ice_candidate_with_opt_rtc_ice_candidate_init(Some(&candidate));
        spawn_local(async move {
            // The other candidates may still do.
            if let Err(error) = JsFuture::from(taken).await {
                log("A WebRTC candidate was refused", &error);
            }
        });
    }

    fn send(&self, id: Id, bytes: &[u8]) {
        let ready = self.channel.ready_state() == RtcDataChannelState::Open
            && self.channel.buffered_amount() < super::MAX_UNSENT;
        if ready && let Err(error) = self.channel.send_with_u8_array(bytes) {
            fail(id, &error);
        }
    }

    fn close(self) {
        let Self { connection, channel, .. } = self;
        // This one has nothing to send, and its handshake would get in the way of its successor's.
        if channel.ready_state() == RtcDataChannelState::Connecting {
            return connection.close();
        }
        channel.close();
        Timeout::new(LINGER_MILLIS, move || connection.close()).forget();
    }
}

async fn describe(
    connection: &RtcPeerConnection,
    offer_taken: Option<Promise>,
) -> Result<String, JsValue> {
    let making = match offer_taken {
        Some(taken) => {
            JsFuture::from(taken).await?;
            connection.create_answer()
        }
        None => connection.create_offer(),
    };
    let own: RtcSessionDescriptionInit = JsFuture::from(making).await?.unchecked_into();
    JsFuture::from(connection.set_local_description(&own)).await?;
    own.get_sdp().ok_or_else(|| "the description is empty".into())
}

fn description(kind: RtcSdpType, sdp: &str) -> RtcSessionDescriptionInit {
    let description = RtcSessionDescriptionInit::new(kind);
    description.set_sdp(sdp);
    description
}

fn on_candidate(id: Id, event: &Event) {
    let candidate = event.unchecked_ref::<RtcPeerConnectionIceEvent>().candidate();
    match candidate.map(|candidate| candidate.candidate()) {
        None => report(id, RtcInput::Gathered),
        // Firefox announces the end twice.
        Some(line) if line.is_empty() => {}
        Some(line) => report(id, RtcInput::Candidate(line)),
    }
}

fn report(id: Id, input: RtcInput) {
    feed(Input::Rtc(id, input));
}

fn fail(id: Id, error: &JsValue) {
    log("WebRTC failed", error);
    report(id, RtcInput::Ended);
}
