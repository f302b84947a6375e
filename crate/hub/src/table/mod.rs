//! Who sits in the two seats, and what each is told. No radio and no clock.

#[cfg(test)]
mod tests;

use std::time::{Duration, Instant};

use signal::bluetooth::{MAX_FRAME, MIN_FRAME, PING_SECONDS, Reassembler, SeatInfo, frames};
use signal::{FromServer, ToServer, Token, VERSION};

/// Three pings missed: the other phone is told.
const AWAY_AFTER: Duration = Duration::from_secs(3 * PING_SECONDS as u64);
/// A seat is kept this long for a phone whose opponent is still waiting.
const SEAT_HELD: Duration = Duration::from_secs(120);
/// A table at which nobody has spoken for this long goes to whoever comes next.
const TABLE_HELD: Duration = Duration::from_secs(30);
const ATT_HEADER_BYTES: usize = 3;

/// A phone's connection. The address may differ each time that it connects.
#[derive(Clone, Copy)]
pub struct Caller {
    pub address: [u8; 6],
    pub mtu: u16,
}

#[derive(Debug, PartialEq)]
pub enum Output {
    Notify { seat: usize, frame: Vec<u8> },
    Arrived(usize),
    WentQuiet(usize),
    Left(usize),
    TurnedAway,
}

#[derive(Debug, PartialEq)]
pub struct NotSeated;

#[derive(Default)]
pub struct Table {
    seats: [Option<Phone>; 2],
    outputs: Vec<Output>,
}

struct Phone {
    token: Token,
    caller: Caller,
    heard: Instant,
    /// Listening, as far as we know: it has spoken since it sat down, and lately.
    present: bool,
    incoming: Reassembler,
}

impl Caller {
    fn frame_size(self) -> usize {
        usize::from(self.mtu).saturating_sub(ATT_HEADER_BYTES).clamp(MIN_FRAME, MAX_FRAME)
    }
}

impl Table {
    pub fn claim(&mut self, caller: Caller, token: Token, now: Instant) {
        let by_address = self.seat_of(caller);
        let own = self.find(|phone| phone.token == token).or(by_address);
        let Some(seat) = own.or_else(|| self.free_seat(now)) else {
            return self.outputs.push(Output::TurnedAway);
        };
        for seat in [by_address, Some(seat)].into_iter().flatten() {
            self.mark_away(seat);
            self.seats[seat] = None;
        }
        let incoming = Reassembler::default();
        self.seats[seat] = Some(Phone { token, caller, heard: now, present: false, incoming });
    }

    pub fn info(&self, caller: Caller) -> SeatInfo {
        SeatInfo { version: VERSION, seat: self.seat_of(caller), frame_size: caller.frame_size() }
    }

    pub fn write(&mut self, caller: Caller, frame: &[u8], now: Instant) -> Result<(), NotSeated> {
        let seat = self.seat_of(caller).ok_or(NotSeated)?;
        let phone = self.seats[seat].as_mut().ok_or(NotSeated)?;
        (phone.caller, phone.heard) = (caller, now);
        let message = phone.incoming.push(frame);
        if !std::mem::replace(&mut phone.present, true) {
            self.outputs.push(Output::Arrived(seat));
            if self.seats.iter().flatten().filter(|phone| phone.present).count() == 2 {
                self.tell(seat, &FromServer::PeerJoined);
                self.tell(other(seat), &FromServer::PeerJoined);
            }
        }
        match message.and_then(|bytes| ToServer::decode(&bytes).ok()) {
            Some(ToServer::Relay(bytes)) => self.tell(other(seat), &FromServer::Relay(bytes)),
            Some(ToServer::Ping) => self.tell(seat, &FromServer::Pong),
            Some(ToServer::Leave) => {
                self.seats[seat] = None;
                self.outputs.push(Output::Left(seat));
                self.tell(other(seat), &FromServer::PeerLeft);
            }
            Some(ToServer::Enter { .. } | ToServer::Lock) | None => {}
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
        if self.find(|phone| now < phone.heard + TABLE_HELD).is_none() {
            self.seats = Default::default();
        }
        let empty = self.seats.iter().position(Option::is_none);
        empty.or_else(|| self.find(|phone| now >= phone.heard + SEAT_HELD))
    }

    fn mark_away(&mut self, seat: usize) {
        if let Some(phone) = &mut self.seats[seat]
            && std::mem::take(&mut phone.present)
        {
            self.outputs.push(Output::WentQuiet(seat));
            self.tell(other(seat), &FromServer::PeerAway);
        }
    }

    fn tell(&mut self, seat: usize, message: &FromServer) {
        if let Some(phone) = self.seats[seat].as_ref().filter(|phone| phone.present) {
            let bytes = message.encode();
            let frames = frames(&bytes, phone.caller.frame_size());
            self.outputs.extend(frames.map(|frame| Output::Notify { seat, frame }));
        }
    }

    fn seat_of(&self, caller: Caller) -> Option<usize> {
        self.find(|phone| phone.caller.address == caller.address)
    }

    fn find(&self, wanted: impl Fn(&Phone) -> bool) -> Option<usize> {
        self.seats.iter().position(|seat| seat.as_ref().is_some_and(&wanted))
    }
}

fn other(seat: usize) -> usize {
    1 - seat
}
