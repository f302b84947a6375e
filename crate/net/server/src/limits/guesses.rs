//! Limits the guessing of codes, of rooms, invitations and feeds together.
//!
//! A wrong code costs a guess the first time only: a guest whose host is not back after a restart
//! asks again and again. A guess is charged first and refunded afterwards, or parallel guesses would
//! all get through.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use signal::Code;

use super::{Allowance, Limiter};
use crate::client::ClientAddress;

/// For each address. Asking about these again is free, so the number bounds what a guesser gains.
const MAX_KNOWN: usize = 300;

/// The codes that an address has tried, right or wrong, least recently used first.
#[derive(Default)]
pub struct KnownCodes(VecDeque<(Code, Instant)>);

impl KnownCodes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn expire(&mut self, now: Instant, lifetime: Duration) {
        self.0.retain(|&(_, used)| now < used + lifetime);
    }

    fn contains(&self, code: Code) -> bool {
        self.0.iter().any(|&(known, _)| known == code)
    }

    fn remember(&mut self, code: Code) {
        self.0.retain(|&(known, _)| known != code);
        if self.0.len() == MAX_KNOWN {
            self.0.pop_front();
        }
        self.0.push_back((code, Instant::now()));
    }
}

impl Limiter {
    /// Awaits `lookup`, or gives `None` if the address is out of guesses. The refusal `wrong` costs one.
    pub async fn try_guess<T, E: PartialEq>(
        &self,
        client: ClientAddress,
        code: Code,
        lookup: impl Future<Output = Result<T, E>>,
        wrong: E,
    ) -> Option<Result<T, E>> {
        let cost = usize::from(!self.with_account(client, |it| it.known_codes.contains(code)));
        self.charge(client, Allowance::Guesses, cost).ok()?;
        let answer = lookup.await;
        let is_wrong = answer.as_ref().err() == Some(&wrong);
        if !is_wrong {
            self.refund(client, Allowance::Guesses, cost);
        }
        if is_wrong || answer.is_ok() {
            self.remember_code(client, code);
        }
        Some(answer)
    }

    /// Keeps a code known, so that a seated guest can reconnect while others guess.
    pub fn remember_code(&self, client: ClientAddress, code: Code) {
        self.with_account(client, |it| it.known_codes.remember(code));
    }
}

#[cfg(test)]
mod tests {
    use std::net::{IpAddr, Ipv4Addr};

    use futures_util::FutureExt;

    use super::*;
    use crate::limits::Limits;

    #[test]
    fn guesses_that_are_all_still_unanswered_count_already() {
        let limits = Limits::defaults();
        let (limiter, client) =
            (Limiter::new(limits, Vec::new()), IpAddr::from(Ipv4Addr::LOCALHOST).into());
        let is_refused = |number: u32| {
            let lookup = std::future::pending::<Result<(), ()>>();
            limiter.try_guess(client, Code::Room(number.into()), lookup, ()).now_or_never()
                == Some(None)
        };
        assert!(!(0..limits.guesses_per_minute).any(is_refused));
        assert!((1000..1100).any(is_refused));
    }
}
