//! The Daily and Break My Fortress: challenges whose scores travel in links.
//!
//! Both have the same [`page`], from which a [`Try`] is played. `docs/daily.md` has the rules.

mod calendar;
mod fortresses;
mod page;
mod picture;
mod playing;
mod prepare;
mod share;
mod tries;

pub use fortresses::{FortressList, ShareMatch};
pub use page::ChallengePage;
pub use playing::Try;
pub use tries::TryLog;

use crate::screen::{Next, Ui};
use crate::words::{daily as w, menus};
use codec::ReadError;
use kit::{Effect, Environment, Sprite, Text, fill};
use towers::challenge::{Date, Link, Subject};
use towers_art::icons;

pub static HELP: [(&Sprite, Text); 4] = [
    (&icons::CROWN, w::HELP_DAILY),
    (&icons::FLAME, w::HELP_STREAK),
    (&icons::SHARE, w::HELP_SHARE),
    (&icons::SHIELD, w::HELP_FORTRESS),
];

/// The date on the phone's own clock, so that the day turns at the player's midnight.
pub fn today(env: &Environment) -> Date {
    Date::at(env.date().saturating_add_signed(env.zone_offset.into()))
}

pub fn open_today(ui: &mut Ui) -> Next {
    Next::open(ChallengePage::new(Subject::Daily(today(&ui.cx.env)), None, ui))
}

/// An installed app on an iPhone is never given a link that was tapped elsewhere.
pub fn ask_for_link(ui: &mut Ui) -> Next {
    let say = |text: Text| text.get(ui.cx.language()).into();
    let (title, note) = (say(crate::words::replays::PASTE_LINK), say(w::PASTE_HINT));
    ui.cx.request(Effect::EditText { title, note, text: String::new(), line: 1 });
    Next::Stay
}

/// The Record page's lines.
pub fn totals(ui: &Ui) -> [(Text, Text); 2] {
    let log = TryLog::load(ui.cx);
    let streak = fill!(w::AND_LONGEST, log.streak(today(&ui.cx.env)), log.longest_streak());
    [(w::DAILY_STREAK, streak), (w::DAILIES_WON, log.dailies_won().into())]
}

/// Opens a friend's link, or says what is wrong with it. Any date opens, whatever today is.
pub fn open_link(text: &str, ui: &mut Ui) -> Next {
    let why = match Link::read(text) {
        Ok(Link { subject, attempt, sender }) => {
            let is_own = |tries: &tries::Tries| tries.count > 0 && tries.sender() == sender;
            let is_own = TryLog::load(ui.cx).find(&subject).is_some_and(is_own);
            return Next::open(ChallengePage::new(subject, (!is_own).then_some(attempt), ui));
        }
        Err(ReadError::CutShort) => menus::LINK_CUT,
        Err(ReadError::TooLarge) => w::TOO_LARGE,
        Err(ReadError::Several) => w::SEVERAL,
        Err(ReadError::Newer) => w::NEWER,
        Err(ReadError::Inconsistent) => w::IMPOSSIBLE,
        Err(ReadError::Damaged | ReadError::NotRecognised) => menus::LINK_DAMAGED,
    };
    ui.refuse(why);
    Next::Stay
}

fn date_name(date: Date) -> Text {
    let (year, month, day) = date.parts();
    fill!(w::DATE, day, month_name(month), year)
}

/// From 1. A language may put it in the case that a date needs.
fn month_name(month: u32) -> Text {
    const MONTHS: [Text; 12] = [
        w::JANUARY,
        w::FEBRUARY,
        w::MARCH,
        w::APRIL,
        w::MAY,
        w::JUNE,
        w::JULY,
        w::AUGUST,
        w::SEPTEMBER,
        w::OCTOBER,
        w::NOVEMBER,
        w::DECEMBER,
    ];
    MONTHS[month as usize - 1].clone()
}

fn try_name(number: u32) -> Text {
    if number == 1 { w::FIRST_TRY } else { fill!(w::TRY_NUMBER, number) }
}
