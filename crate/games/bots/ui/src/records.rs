//! Best times. Each is stored under its own key, in ticks.

use bots::{Level, TICKS_PER_SECOND};
use codec::{Format, decode, spelling};
use kit::{Context, Text, fill};

use crate::words::play;

const FORMAT: Format<u32> =
    Format::new("bots-best", &[|digits| str::from_utf8(digits).ok()?.parse().ok(), decode])
        .with_v1(&spelling::PLAIN);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Record {
    /// By index into the campaign.
    Campaign(usize),
    /// By the level's place on the shelf.
    Own(u16),
}

impl Record {
    pub fn best(self, cx: &Context) -> Option<u32> {
        read(cx.stored(&self.key())?).filter(|_| self.timed_text(cx).is_none())
    }

    /// Keeps a time if it is the best. A record that cannot be read is left as it is.
    pub fn submit(self, ticks: u32, cx: &mut Context) {
        if self.timed_text(cx).is_some() {
            self.clear(cx);
        }
        let key = self.key();
        if cx.stored(&key).is_none() || self.best(cx).is_some_and(|best| ticks < best) {
            cx.store(&key, FORMAT.write(&ticks));
        }
    }

    pub fn clear(self, cx: &mut Context) {
        for key in [Some(self.key()), self.timed_key()].into_iter().flatten() {
            if cx.stored(&key).is_some() {
                cx.forget(&key);
            }
        }
    }

    /// A time set in another room, or against other bots, is no record. So an edit sets the time
    /// aside with the text that it was set on, and it counts again if the level changes back.
    pub fn follow_edit(place: u16, old_text: &str, new: Option<&Level>, cx: &mut Context) {
        let record = Self::Own(place);
        let Some(key) = record.timed_key().filter(|_| cx.stored(&record.key()).is_some()) else {
            return;
        };
        let timed = cx.stored(&key).unwrap_or(old_text).parse::<Level>().ok();
        let is_same = timed.zip(new).is_some_and(|(old, new)| {
            (&old.map, old.start, &old.bots) == (&new.map, new.start, &new.bots)
        });
        match (is_same, cx.stored(&key).is_some()) {
            (true, true) => cx.forget(&key),
            (false, false) => cx.store(&key, old_text.into()),
            _ => {}
        }
    }

    fn timed_text(self, cx: &Context) -> Option<&str> {
        cx.stored(&self.timed_key()?)
    }

    fn timed_key(self) -> Option<String> {
        if let Self::Own(place) = self { Some(format!("bots.timed.{place}")) } else { None }
    }

    fn key(self) -> String {
        match self {
            Self::Campaign(index) => format!("bots.best.{}", index + 1),
            Self::Own(place) => format!("bots.best.own.{place}"),
        }
    }
}

/// A stored time, in ticks.
pub fn read(text: &str) -> Option<u32> {
    FORMAT.read(text).ok()
}

/// Seconds to the hundredth, which tells every tick apart.
pub fn time(ticks: u32) -> Text {
    let hundredths = ticks % TICKS_PER_SECOND * (100 / TICKS_PER_SECOND);
    fill!(play::SECONDS, ticks / TICKS_PER_SECOND, format!("{hundredths:02}"))
}
