//! The Web Bluetooth end of the hub's GATT service, which [`signal::bluetooth`] describes.

mod api;

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo_events::EventListener;
use js_sys::Reflect;
use kit::transport::Trouble;
use signal::Token;
use signal::bluetooth::{DOWN, SEAT, SERVICE, SeatInfo, UP, frames};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::Window;

use self::api::{Bluetooth, Characteristic, ChooserOptions, Device, Filter};
use super::{feed, log};
use crate::outbox::Outbox;
use crate::{HubAction, HubInput, Input};

pub struct Radio {
    api: Option<Bluetooth>,
    /// Connecting to it again needs no chooser.
    chosen: Rc<RefCell<Option<Device>>>,
    connection: Option<Rc<Connection>>,
}

struct Connection {
    device: Device,
    /// Where to write, and the longest frame. Taken while a write is under way, because a device
    /// does one operation at a time.
    writer: Cell<Option<(Characteristic, usize)>>,
    outbox: RefCell<Outbox>,
    listeners: RefCell<Vec<EventListener>>,
    /// The manager has moved on, and must hear no more of this connection.
    abandoned: Cell<bool>,
    /// A newer connection may be using the device, so it must not be disconnected.
    superseded: Cell<bool>,
}

/// What went wrong, for the player.
struct Failure(Trouble);

impl From<JsValue> for Failure {
    fn from(error: JsValue) -> Self {
        log("Bluetooth failed", &error);
        Self(Trouble::BluetoothFailed)
    }
}

impl Radio {
    pub fn new(window: &Window) -> Self {
        let api = Reflect::get(&window.navigator(), &"bluetooth".into()).ok();
        let api = api.filter(JsValue::is_object).map(JsCast::unchecked_into);
        Self { api, chosen: Rc::default(), connection: None }
    }

    pub fn exists(&self) -> bool {
        self.api.is_some()
    }

    pub fn perform(&mut self, action: HubAction) {
        match (action, &self.connection) {
            (HubAction::Choose, _) => self.choose(),
            (HubAction::Connect(token), _) => self.connect(token),
            (HubAction::Send(message), Some(connection)) => {
                connection.outbox.borrow_mut().push(message);
                spawn_local(connection.clone().drain());
            }
            (HubAction::Disconnect, Some(connection)) => connection.abandon(),
            (_, None) => {}
        }
    }

    fn choose(&self) {
        let Some(api) = self.api.clone() else { return };
        let chosen = self.chosen.clone();
        spawn_local(async move {
            feed(Input::Hub(match choose(&api).await {
                Ok(device) => {
                    chosen.replace(Some(device));
                    HubInput::Chosen
                }
                Err(Failure(trouble)) => HubInput::Failed(trouble),
            }));
        });
    }

    fn connect(&mut self, token: Token) {
        let Some(device) = self.chosen.borrow().clone() else { return };
        let connection = Rc::new(Connection {
            device,
            writer: Cell::default(),
            outbox: RefCell::default(),
            listeners: RefCell::default(),
            abandoned: Cell::default(),
            superseded: Cell::default(),
        });
        if let Some(earlier) = self.connection.replace(connection.clone()) {
            earlier.disconnect();
            earlier.superseded.set(true);
        }
        spawn_local(async move {
            match connection.take_seat(token).await {
                _ if connection.abandoned.get() => connection.disconnect(),
                Ok(()) => connection.report(HubInput::Seated),
                Err(Failure(trouble)) => connection.report(HubInput::Failed(trouble)),
            }
        });
    }
}

async fn choose(api: &Bluetooth) -> Result<Device, Failure> {
    let options = ChooserOptions { filters: [Filter { services: [SERVICE] }] };
    let options = serde_wasm_bindgen::to_value(&options).map_err(JsValue::from)?;
    let error = match api.request_device(&options).await {
        Ok(device) => return Ok(device),
        Err(error) => error,
    };
    // The same error stands for a cancelled chooser and for a phone with no radio.
    if error.dyn_ref::<js_sys::Error>().is_none_or(|error| error.name() != "NotFoundError") {
        return Err(error.into());
    }
    let has_radio = api.availability().await?.is_truthy();
    Err(Failure(if has_radio { Trouble::BluetoothCancelled } else { Trouble::NoBluetooth }))
}

impl Connection {
    async fn take_seat(&self, token: Token) -> Result<(), Failure> {
        let server = self.device.gatt();
        server.connect().await?;
        let service = server.service(SERVICE).await?;
        let seat = service.characteristic(SEAT).await?;
        seat.write(token.as_slice().into()).await?;
        let info = SeatInfo::decode(&api::bytes(&seat.read().await?));
        let info = info.filter(|info| info.version == signal::VERSION);
        let info = info.ok_or(Failure(Trouble::Version))?;
        let down =
            service.characteristic(DOWN[info.seat.ok_or(Failure(Trouble::HubFull))?]).await?;
        let up = service.characteristic(UP).await?;
        down.subscribe().await?;
        self.writer.set(Some((up, info.frame_size)));
        self.listeners.replace(vec![
            EventListener::new(&self.device, "gattserverdisconnected", |_| {
                feed(Input::Hub(HubInput::Failed(Trouble::BluetoothFailed)));
            }),
            EventListener::new(&down.clone(), "characteristicvaluechanged", move |_| {
                if let Some(frame) = down.value() {
                    feed(Input::Hub(HubInput::Frame(api::bytes(&frame))));
                }
            }),
        ]);
        Ok(())
    }

    async fn drain(self: Rc<Self>) {
        let Some((up, frame_size)) = self.writer.take() else { return };
        match self.write_all(&up, frame_size).await {
            _ if self.abandoned.get() => self.disconnect(),
            Ok(()) => self.writer.set(Some((up, frame_size))),
            Err(Failure(trouble)) => self.report(HubInput::Failed(trouble)),
        }
    }

    async fn write_all(&self, up: &Characteristic, frame_size: usize) -> Result<(), Failure> {
        while let Some(message) = self.next_message() {
            for frame in frames(&message, frame_size) {
                up.write(frame.as_slice().into()).await?;
                self.report(HubInput::Written);
            }
            self.outbox.borrow_mut().finish_first();
        }
        Ok(())
    }

    fn next_message(&self) -> Option<Vec<u8>> {
        self.outbox.borrow().first()
    }

    /// What is still in the outbox, such as a goodbye, is written before disconnecting.
    fn abandon(&self) {
        self.abandoned.set(true);
        self.listeners.take();
        if self.next_message().is_none() {
            self.disconnect();
        }
    }

    fn disconnect(&self) {
        self.listeners.take();
        if !self.superseded.get() {
            self.device.gatt().disconnect();
        }
    }

    fn report(&self, input: HubInput) {
        if !self.abandoned.get() {
            feed(Input::Hub(input));
        }
    }
}
