//! The GATT service: reads and writes go to the table, and its answers go out as notifications.

use std::sync::Arc;
use std::time::Instant;

use bluer::gatt::local::{
    self, Application, Characteristic, CharacteristicNotifier, CharacteristicNotify,
    CharacteristicNotifyMethod, CharacteristicRead, CharacteristicWrite, CharacteristicWriteMethod,
    ReqError, ReqResult,
};
use signal::bluetooth::{DOWN, SEAT, SERVICE, UP};
use tokio::sync::Mutex;

use crate::table::{Caller, Output, Table};

#[derive(Clone, Default)]
pub struct Service(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    table: Table,
    listeners: [Option<CharacteristicNotifier>; 2],
}

impl Service {
    pub fn application(&self) -> anyhow::Result<Application> {
        let seat = Characteristic {
            uuid: SEAT.parse()?,
            read: Some(self.seat_reader()),
            write: Some(self.writer(|table, caller, value| {
                let token = value.try_into().or(Err(ReqError::InvalidValueLength))?;
                table.claim(caller, token, Instant::now());
                Ok(())
            })),
            ..Default::default()
        };
        let up = Characteristic {
            uuid: UP.parse()?,
            write: Some(self.writer(|table, caller, frame| {
                table.write(caller, frame, Instant::now()).or(Err(ReqError::NotPermitted))
            })),
            ..Default::default()
        };
        let mut characteristics = vec![seat, up];
        for (seat, uuid) in DOWN.iter().enumerate() {
            let (uuid, notify) = (uuid.parse()?, Some(self.notifier(seat)));
            characteristics.push(Characteristic { uuid, notify, ..Default::default() });
        }
        let uuid = SERVICE.parse()?;
        let service = local::Service { uuid, primary: true, characteristics, ..Default::default() };
        Ok(Application { services: vec![service], ..Default::default() })
    }

    pub async fn tick(&self) {
        self.act(|table| table.tick(Instant::now())).await;
    }

    /// Holds the lock until all is sent, so that two messages' frames never interleave.
    async fn act<T>(&self, action: impl FnOnce(&mut Table) -> T) -> T {
        let mut state = self.0.lock().await;
        let result = action(&mut state.table);
        for output in state.table.take_outputs() {
            match output {
                Output::Notify { seat, frame } => {
                    if let Some(listener) = &mut state.listeners[seat] {
                        // A phone that has stopped listening asks its peer again when it is back.
                        let _ = listener.notify(frame).await;
                    }
                }
                Output::Arrived(seat) => println!("Seat {}: a phone is here.", seat + 1),
                Output::WentQuiet(seat) => println!("Seat {}: the phone is away.", seat + 1),
                Output::Left(seat) => println!("Seat {}: free.", seat + 1),
                Output::TurnedAway => println!("A third phone was told that the table is full."),
            }
        }
        result
    }

    fn seat_reader(&self) -> CharacteristicRead {
        let service = self.clone();
        CharacteristicRead {
            read: true,
            fun: Box::new(move |request| {
                let service = service.clone();
                let caller = Caller { address: request.device_address.0, mtu: request.mtu };
                Box::pin(async move {
                    service.act(|table| Ok(table.info(caller).encode().into())).await
                })
            }),
            ..Default::default()
        }
    }

    /// With response only: if the other kind is offered too, BlueZ hides our errors from the phone.
    fn writer(
        &self,
        handle: fn(&mut Table, Caller, &[u8]) -> ReqResult<()>,
    ) -> CharacteristicWrite {
        let service = self.clone();
        let method = CharacteristicWriteMethod::Fun(Box::new(move |value, request| {
            let service = service.clone();
            let caller = Caller { address: request.device_address.0, mtu: request.mtu };
            Box::pin(async move { service.act(|table| handle(table, caller, &value)).await })
        }));
        CharacteristicWrite { write: true, method, ..Default::default() }
    }

    fn notifier(&self, seat: usize) -> CharacteristicNotify {
        let service = self.clone();
        let method = CharacteristicNotifyMethod::Fun(Box::new(move |listener| {
            let service = service.clone();
            Box::pin(async move { service.0.lock().await.listeners[seat] = Some(listener) })
        }));
        CharacteristicNotify { notify: true, method, ..Default::default() }
    }
}
