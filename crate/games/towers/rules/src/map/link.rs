//! A map as one line, `map=1.…`, to put after the `#` of the game's address.

use codec::{Format, ReadError, decode, url};

use super::{Map, MapPlan};

const NAME: &str = "map";
const FORMAT: Format<MapPlan> = Format::new(NAME, &[decode]);

impl Map {
    pub fn to_link(&self) -> String {
        FORMAT.write(self.plan())
    }

    /// Reads a link, or a message with one in it.
    pub fn from_link(text: &str) -> Result<Self, ReadError> {
        Self::try_from(FORMAT.read(text)?).map_err(|_| ReadError::Inconsistent)
    }

    /// Whether a text holds a map's link, and is not a map file that names one in a comment.
    pub fn is_link(text: &str) -> bool {
        url::mentions(text, NAME) && !Self::is_file(text)
    }
}
