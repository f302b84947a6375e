//! The GATT service: reads and writes go to the seats, and their answers go out as notifications.

use std::sync::Arc;
use std::time::Instant;

use bluer::gatt::local::{
    self, Application, Characteristic, CharacteristicNotifier, CharacteristicNotify,
    CharacteristicNotifyMethod, CharacteristicRead, CharacteristicWrite, CharacteristicWriteMethod,
    ReqError, ReqResult,
};
use signal::bluetooth::{DOWN, SEAT, SERVICE, UP};
use tokio::sync::Mutex;

use crate::seats::{Central, Output, Seats};

#[derive(Clone, Default)]
pub struct Service(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    seats: Seats,
    notifiers: [Option<CharacteristicNotifier>; 2],
}

impl Service {
    pub fn application(&self) -> anyhow::Result<Application> {
        let seat = Characteristic {
            uuid: SEAT.parse()?,
            read: Some(self.seat_reader()),
            write: Some(self.writer(|seats, central, value| {
                let token = value.try_into().or(Err(ReqError::InvalidValueLength))?;
                seats.claim(central, token, Instant::now());
                Ok(())
            })),
            ..Default::default()
        };
        let up = Characteristic {
            uuid: UP.parse()?,
            write: Some(self.writer(|seats, central, frame| {
                seats.write(central, frame, Instant::now()).or(Err(ReqError::NotPermitted))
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
        self.update(|seats| seats.tick(Instant::now())).await;
    }

    /// Holds the lock until all is sent, so that two messages' frames never interleave.
    async fn update<T>(&self, action: impl FnOnce(&mut Seats) -> T) -> T {
        let mut state = self.0.lock().await;
        let result = action(&mut state.seats);
        for output in state.seats.take_outputs() {
            match output {
                Output::Notify { seat, frame } => {
                    if let Some(notifier) = &mut state.notifiers[seat] {
                        // A phone that has stopped listening asks its peer again when it is back.
                        let _ = notifier.notify(frame).await;
                    }
                }
                Output::Arrived(seat) => report!("Seat {}: a phone is here.", seat + 1),
                Output::Away(seat) => report!("Seat {}: the phone is away.", seat + 1),
                Output::Left(seat) => report!("Seat {}: free.", seat + 1),
                Output::TurnedAway => report!("A third phone was told that the table is full."),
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
                let central = Central { address: request.device_address.0, mtu: request.mtu };
                Box::pin(async move {
                    service.update(|seats| Ok(seats.info(central).encode().into())).await
                })
            }),
            ..Default::default()
        }
    }

    /// With response only: if the other kind is offered too, BlueZ hides our errors from the phone.
    fn writer(
        &self,
        handle: fn(&mut Seats, Central, &[u8]) -> ReqResult<()>,
    ) -> CharacteristicWrite {
        let service = self.clone();
        let method = CharacteristicWriteMethod::Fun(Box::new(move |value, request| {
            let service = service.clone();
            let central = Central { address: request.device_address.0, mtu: request.mtu };
            Box::pin(async move { service.update(|seats| handle(seats, central, &value)).await })
        }));
        CharacteristicWrite { write: true, method, ..Default::default() }
    }

    fn notifier(&self, seat: usize) -> CharacteristicNotify {
        let service = self.clone();
        let method = CharacteristicNotifyMethod::Fun(Box::new(move |notifier| {
            let service = service.clone();
            Box::pin(async move { service.0.lock().await.notifiers[seat] = Some(notifier) })
        }));
        CharacteristicNotify { notify: true, method, ..Default::default() }
    }
}
