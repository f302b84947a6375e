//! Who sits in the two seats, and what each is told. The caller brings the I/O and the time.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use signal::bluetooth::{MAX_FRAME, MIN_FRAME, PING_SECONDS, Reassembler, SeatInfo, frames};
use signal::{FromServer, ToServer, Token, VERSION};

/// Three pings missed: the other phone is told.
const AWAY_AFTER: Duration = Duration::from_secs(3 * PING_SECONDS as u64);
/// A seat is kept this long for a phone whose opponent is still waiting.
const SEAT_HELD: Duration = Duration::from_secs(120);
/// When both phones have been silent for this long, their seats go to whoever comes next.
const BOTH_SEATS_HELD: Duration = Duration::from_secs(30);
const ATT_HEADER_BYTES: usize = 3;

/// A phone's connection. The address may differ each time that it connects.
#[derive(Clone, Copy)]
pub struct Central {
    pub address: [u8; 6],
    pub mtu: u16,
}

#[derive(Debug, PartialEq)]
pub enum Output {
    Notify { seat: usize, frame: Vec<u8> },
    Arrived(usize),
    Away(usize),
    Left(usize),
    TurnedAway,
}

#[derive(Debug, PartialEq)]
pub struct NotSeated;

#[derive(Default)]
pub struct Seats {
    phones: [Option<Phone>; 2],
    outputs: Vec<Output>,
}

struct Phone {
    token: Token,
    central: Central,
    heard: Instant,
    /// It has sent a frame since it claimed the seat, and has not timed out.
    present: bool,
    incoming: Reassembler,
}

impl Central {
    fn frame_size(self) -> usize {
        usize::from(self.mtu).saturating_sub(ATT_HEADER_BYTES).clamp(MIN_FRAME, MAX_FRAME)
    }
}

impl Seats {
    pub fn claim(&mut self, central: Central, token: Token, now: Instant) {
        let by_address = self.seat_of(central);
        let own = self.find(|phone| phone.token == token).or(by_address);
        let Some(seat) = own.or_else(|| self.free_seat(now)) else {
            return self.outputs.push(Output::TurnedAway);
        };
        for seat in [by_address, Some(seat)].into_iter().flatten() {
            self.mark_away(seat);
            self.phones[seat] = None;
        }
        let incoming = Reassembler::default();
        self.phones[seat] = Some(Phone { token, central, heard: now, present: false, incoming });
    }

    pub fn info(&self, central: Central) -> SeatInfo {
        SeatInfo { version: VERSION, seat: self.seat_of(central), frame_size: central.frame_size() }
    }

    pub fn write(&mut self, central: Central, frame: &[u8], now: Instant) -> Result<(), NotSeated> {
        let seat = self.seat_of(central).ok_or(NotSeated)?;
        let phone = self.phones[seat].as_mut().ok_or(NotSeated)?;
        (phone.central, phone.heard) = (central, now);
        let message = phone.incoming.push(frame);
        if !std::mem::replace(&mut phone.present, true) {
            self.outputs.push(Output::Arrived(seat));
            if self.phones.iter().flatten().filter(|phone| phone.present).count() == 2 {
                self.send(seat, &FromServer::PeerJoined);
                self.send(other(seat), &FromServer::PeerJoined);
            }
        }
        match message.and_then(|bytes| ToServer::decode(&bytes).ok()) {
            Some(ToServer::Relay(bytes)) => self.send(other(seat), &FromServer::Relay(bytes)),
            Some(ToServer::Ping) => self.send(seat, &FromServer::Pong),
            Some(ToServer::Leave) => {
                self.phones[seat] = None;
                self.outputs.push(Output::Left(seat));
                self.send(other(seat), &FromServer::PeerLeft);
            }
            Some(ToServer::Enter { .. } | ToServer::Lock | ToServer::Confirm { .. }) | None => {}
        }
        Ok(())
    }

    pub fn tick(&mut self, now: Instant) {
        while let Some(seat) = self.find(|phone| phone.present && now >= phone.heard + AWAY_AFTER) {
            self.mark_away(seat);
        }
    }

    pub fn take_outputs(&mut self) -> Vec<Output> {
        std::mem::take(&mut self.outputs)
    }

    /// Seats are freed only when somebody wants one, so a phone can come back however late.
    fn free_seat(&mut self, now: Instant) -> Option<usize> {
        if self.find(|phone| now < phone.heard + BOTH_SEATS_HELD).is_none() {
            self.phones = Default::default();
        }
        let empty = self.phones.iter().position(Option::is_none);
        empty.or_else(|| self.find(|phone| now >= phone.heard + SEAT_HELD))
    }

    fn mark_away(&mut self, seat: usize) {
        if let Some(phone) = &mut self.phones[seat]
            && std::mem::take(&mut phone.present)
        {
            self.outputs.push(Output::Away(seat));
            self.send(other(seat), &FromServer::PeerAway);
        }
    }

    fn send(&mut self, seat: usize, message: &FromServer) {
        if let Some(phone) = self.phones[seat].as_ref().filter(|phone| phone.present) {
            let bytes = message.encode();
            let frames = frames(&bytes, phone.central.frame_size());
            self.outputs.extend(frames.map(|frame| Output::Notify { seat, frame }));
        }
    }

    fn seat_of(&self, central: Central) -> Option<usize> {
        self.find(|phone| phone.central.address == central.address)
    }

    fn find(&self, wanted: impl Fn(&Phone) -> bool) -> Option<usize> {
        self.phones.iter().position(|seat| seat.as_ref().is_some_and(&wanted))
    }
}

fn other(seat: usize) -> usize {
    1 - seat
}
