//! Best times. Each is stored under its own key, in ticks.

use bots::TICKS_PER_SECOND;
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
        FORMAT.read(cx.stored(&self.key())?).ok()
    }

    /// Keeps a time if it is the best. A record that cannot be read is left as it is.
    pub fn submit(self, ticks: u32, cx: &mut Context) {
        let key = self.key();
        if cx.stored(&key).is_none() || self.best(cx).is_some_and(|best| ticks < best) {
            cx.store(&key, FORMAT.write(&ticks));
        }
    }

    pub fn clear(self, cx: &mut Context) {
        if cx.stored(&self.key()).is_some() {
            cx.forget(&self.key());
        }
    }

    fn key(self) -> String {
        match self {
            Self::Campaign(index) => format!("bots.best.{}", index + 1),
            Self::Own(place) => format!("bots.best.own.{place}"),
        }
    }
}

/// Seconds to the hundredth, which tells every tick apart.
pub fn time(ticks: u32) -> Text {
    let hundredths = ticks % TICKS_PER_SECOND * (100 / TICKS_PER_SECOND);
    fill!(play::SECONDS, ticks / TICKS_PER_SECOND, format!("{hundredths:02}"))
}
