//! The date, random numbers and locks, as every part of the server wants them.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::UNIX_EPOCH;

use ring::rand::{SystemRandom, generate};
use signal::mail::Time;

/// Milliseconds since 1970.
pub fn now() -> Time {
    UNIX_EPOCH.elapsed().unwrap_or_default().as_millis() as Time
}

/// None if the system gives no random numbers.
pub fn random_bytes<const N: usize>() -> Option<[u8; N]> {
    Some(generate(&SystemRandom::new()).ok()?.expose())
}

/// A panic in one connection must not take every other room with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
