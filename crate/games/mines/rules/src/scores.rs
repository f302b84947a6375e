//! The top tens (rule 10).

use codec::{Format, decode, spelling};
use serde::{Deserialize, Serialize};

use crate::Rank;

const PLACES: usize = 10;
/// The most characters that a name keeps.
pub const NAME_LENGTH: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub name: String,
    pub seconds: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores([Vec<Entry>; 3]);

impl Scores {
    /// How the top tens are stored.
    pub const FORMAT: Format<Self> =
        Format::new("mines-scores", &[decode, decode]).with_v1(&spelling::BARE_BASE64);

    /// The entries, fastest first.
    pub fn top_ten(&self, rank: Rank) -> &[Entry] {
        &self.0[rank as usize]
    }

    /// Enters a time and returns its place, from 0, if it is good enough. The older entry wins a tie.
    pub fn enter(&mut self, rank: Rank, name: &str, seconds: u32) -> Option<usize> {
        let entries = &mut self.0[rank as usize];
        let place = entries.iter().take_while(|entry| entry.seconds <= seconds).count();
        entries.insert(place, Entry { name: tidy(name), seconds });
        entries.truncate(PLACES);
        (place < PLACES).then_some(place)
    }

    /// Enters the other's entries, but for those that both have.
    pub fn merge(&mut self, other: &Self) {
        for rank in Rank::ALL {
            let mut unmatched = self.top_ten(rank).to_vec();
            for entry in other.top_ten(rank) {
                if let Some(place) = unmatched.iter().position(|ours| ours == entry) {
                    unmatched.remove(place);
                } else {
                    self.enter(rank, &entry.name, entry.seconds);
                }
            }
        }
    }

    pub fn rename(&mut self, rank: Rank, place: usize, name: &str) {
        if let Some(entry) = self.0[rank as usize].get_mut(place) {
            entry.name = tidy(name);
        }
    }
}

fn tidy(name: &str) -> String {
    name.trim().chars().filter(|letter| !letter.is_control()).take(NAME_LENGTH).collect()
}
