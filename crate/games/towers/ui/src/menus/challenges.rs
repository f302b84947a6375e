//! The rows of the Challenges page.

use crate::record::RecordPage;
use crate::screen::{Next, Ui};
use crate::words::challenges as w;
use kit::Text;

pub type Opener = fn(&mut Ui) -> Next;

pub fn rows() -> Vec<(Text, Opener)> {
    vec![(w::CAMPAIGN, crate::campaign::open), (w::RECORD, RecordPage::open)]
}
