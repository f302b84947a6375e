//! WebSockets to the signalling server.

use std::collections::BTreeMap;

use gloo_events::EventListener;
use wasm_bindgen::JsValue;
use web_sys::{BinaryType, Url, WebSocket};

use super::{feed, log, message_bytes};
use crate::{Id, Input, SocketAction, SocketInput};

pub struct Sockets {
    /// The address of the site that the server serves.
    base: String,
    open: BTreeMap<Id, (WebSocket, [EventListener; 3])>,
}

impl Sockets {
    pub fn new(base: String) -> Self {
        Self { base, open: BTreeMap::new() }
    }

    pub fn perform(&mut self, id: Id, action: SocketAction) {
        let result = match (action, self.open.get(&id)) {
            (SocketAction::Open, _) => self.connect(id),
            (SocketAction::Send(bytes), Some((socket, _)))
                if socket.ready_state() == WebSocket::OPEN
                    && socket.buffered_amount() < super::MAX_UNSENT =>
            {
                socket.send_with_u8_array(&bytes)
            }
            (SocketAction::Send(_), _) => Ok(()),
            (SocketAction::Close, _) => {
                self.open.remove(&id).map_or(Ok(()), |(socket, _)| socket.close())
            }
        };
        if let Err(error) = result {
            log("The server's socket failed", &error);
            feed(Input::Socket(id, SocketInput::Closed));
        }
    }

    fn connect(&mut self, id: Id) -> Result<(), JsValue> {
        let url = Url::new_with_base(signal::PATH, &self.base)?;
        url.set_protocol(&url.protocol().replace("http", "ws"));
        let socket = WebSocket::new(&url.href())?;
        socket.set_binary_type(BinaryType::Arraybuffer);
        let report = move |input| feed(Input::Socket(id, input));
        let listeners = [
            EventListener::new(&socket, "open", move |_| report(SocketInput::Opened)),
            EventListener::new(&socket, "close", move |_| report(SocketInput::Closed)),
            EventListener::new(&socket, "message", move |event| {
                if let Some(bytes) = message_bytes(event) {
                    report(SocketInput::Received(bytes));
                }
            }),
        ];
        self.open.insert(id, (socket, listeners));
        Ok(())
    }
}
