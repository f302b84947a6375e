//! A day of the Gregorian calendar, with no time or zone.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use thiserror::Error;

const FIRST_YEAR: u32 = 1970;
const LAST_YEAR: u32 = 9999;

/// Stored as the number of days since 1970-01-01.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Date(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Error)]
pub enum DateError {
    #[error("a date is written YYYY-MM-DD, such as 2027-01-31")]
    Malformed,
    #[error("the year must be from {FIRST_YEAR} to {LAST_YEAR}")]
    BadYear,
    #[error("the month must be from 01 to 12")]
    BadMonth,
    #[error("the day must be from 01 to {last} in that month")]
    BadDay { last: u32 },
}

const fn days_before_year(year: u32) -> u32 {
    const fn leap_days_before(year: u32) -> u32 {
        (year - 1) / 4 - (year - 1) / 100 + (year - 1) / 400
    }
    (year - FIRST_YEAR) * 365 + leap_days_before(year) - leap_days_before(FIRST_YEAR)
}

fn days_in_month(year: u32, month: u32) -> u32 {
    match month {
        2 => 28 + days_before_year(year + 1) - days_before_year(year) - 365,
        4 | 6 | 9 | 11 => 30,
        _ => 31,
    }
}

impl Date {
    pub const MILLIS: u64 = 24 * 60 * 60 * 1000;
    const LAST: u32 = days_before_year(LAST_YEAR + 1) - 1;

    pub fn new(year: u32, month: u32, day: u32) -> Result<Self, DateError> {
        if !(FIRST_YEAR..=LAST_YEAR).contains(&year) {
            return Err(DateError::BadYear);
        }
        if !(1..=12).contains(&month) {
            return Err(DateError::BadMonth);
        }
        let last = days_in_month(year, month);
        if !(1..=last).contains(&day) {
            return Err(DateError::BadDay { last });
        }
        let earlier: u32 = (1..month).map(|month| days_in_month(year, month)).sum();
        Ok(Self(days_before_year(year) + earlier + day - 1))
    }

    /// The day on a clock that reads this many milliseconds since 1970 began.
    pub fn at(millis: u64) -> Self {
        Self((millis / Self::MILLIS).min(Self::LAST.into()) as u32)
    }

    /// Days since 1970-01-01.
    pub const fn number(self) -> u32 {
        self.0
    }

    /// `None` past either end of the calendar.
    pub fn plus(self, days: i32) -> Option<Self> {
        self.0.checked_add_signed(days)?.try_into().ok()
    }

    /// From 0 for Monday.
    pub const fn weekday(self) -> usize {
        (self.0 as usize + 3) % 7
    }

    /// The year, the month from 1 and the day from 1.
    pub fn parts(self) -> (u32, u32, u32) {
        let mut year = FIRST_YEAR + self.0 / 366;
        while days_before_year(year + 1) <= self.0 {
            year += 1;
        }
        let (mut month, mut day) = (1, self.0 - days_before_year(year));
        while day >= days_in_month(year, month) {
            day -= days_in_month(year, month);
            month += 1;
        }
        (year, month, day + 1)
    }

    /// The first day of its month, and the number of days in it.
    pub fn month(self) -> (Self, u32) {
        let (year, month, day) = self.parts();
        (Self(self.0 + 1 - day), days_in_month(year, month))
    }
}

impl TryFrom<u32> for Date {
    type Error = DateError;

    fn try_from(number: u32) -> Result<Self, DateError> {
        if number <= Self::LAST { Ok(Self(number)) } else { Err(DateError::BadYear) }
    }
}

impl FromStr for Date {
    type Err = DateError;

    fn from_str(text: &str) -> Result<Self, DateError> {
        let mut parts = text.trim().splitn(3, '-');
        let mut number = |digits: usize| {
            let is_whole =
                |it: &&str| it.len() == digits && it.bytes().all(|it| it.is_ascii_digit());
            parts.next().filter(is_whole).and_then(|it| it.parse().ok()).ok_or(DateError::Malformed)
        };
        Self::new(number(4)?, number(2)?, number(2)?)
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let (year, month, day) = self.parts();
        write!(out, "{year}-{month:02}-{day:02}")
    }
}
