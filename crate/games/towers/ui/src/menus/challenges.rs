//! The rows of the Challenges page.

use crate::daily::{self, FortressList};
use crate::record::RecordPage;
use crate::screen::{Next, Ui};
use crate::words::challenges as w;
use kit::Text;

pub type Opener = fn(&mut Ui) -> Next;

pub fn rows() -> Vec<(Text, Opener)> {
    vec![
        (w::CAMPAIGN, crate::campaign::open),
        (w::DAILY, daily::open_today),
        (w::FORTRESS, FortressList::open),
        (w::RECORD, RecordPage::open),
        (crate::words::replays::PASTE_LINK, daily::ask_for_link),
    ]
}
