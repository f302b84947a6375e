//! A rate limit that allows bursts.

use std::time::{Duration, Instant};

pub struct TokenBucket {
    capacity: f64,
    per_second: f64,
    level: f64,
    updated: Instant,
}

impl TokenBucket {
    /// Starts full, and refills from empty in `period`.
    pub fn new(capacity: f64, period: Duration, now: Instant) -> Self {
        let per_second = capacity / period.as_secs_f64();
        Self { capacity, per_second, level: capacity, updated: now }
    }

    pub fn has(&mut self, amount: f64, now: Instant) -> bool {
        self.refill(now);
        self.level >= amount
    }

    pub fn take(&mut self, amount: f64, now: Instant) -> bool {
        let enough = self.has(amount, now);
        if enough {
            self.level -= amount;
        }
        enough
    }

    pub fn give_back(&mut self, amount: f64) {
        self.level = self.capacity.min(self.level + amount);
    }

    pub fn is_full(&mut self, now: Instant) -> bool {
        self.has(self.capacity, now)
    }

    fn refill(&mut self, now: Instant) {
        self.give_back(now.duration_since(self.updated).as_secs_f64() * self.per_second);
        self.updated = self.updated.max(now);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn refills_at_its_rate_and_no_further_than_its_capacity() {
        let start = Instant::now();
        let after = |seconds| start + Duration::from_secs(seconds);
        let mut bucket = TokenBucket::new(60.0, Duration::from_secs(60), start);
        assert!(bucket.take(60.0, start));
        assert!(!bucket.take(1.0, start));
        assert!(!bucket.take(11.0, after(10)));
        assert!(bucket.take(10.0, after(10)));
        assert!(!bucket.take(61.0, after(1000)));
        assert!(bucket.is_full(after(1000)));
    }
}
