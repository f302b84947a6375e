//! Preferences, the rules for new matches, best results, and where the player was.

use super::Best;
use codec::{Format, decode, spelling, upgrade};
use serde::{Deserialize, Serialize};
use towers::{Difficulty, MapKind, Settings, v1};

const FORMAT: Format<Profile> =
    Format::new("profile", &[upgrade::<ProfileV1, _>, decode]).with_v1(&spelling::HMAC_CHECKSUM);

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// A language's code, or empty to follow the browser.
    pub language: String,
    pub muted: bool,
    /// Vibration is off.
    pub still: bool,
    pub left_handed: bool,
    /// The tutorial has been finished or skipped.
    pub coached: bool,
    /// New duels begin with spectators switched off.
    pub refuses_spectators: bool,
    pub settings: Settings,
    pub bests: Vec<Best>,
    pub open: Open,
    /// The keys whose values could not be read, and the player has been told so.
    pub unreadable: Vec<String>,
    /// The id of the duel that was played last.
    pub last_duel: u64,
    /// The pace of new invitations is Live, and not Any Time.
    pub prefers_live: bool,
}

/// Where a reload comes back to.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Open {
    #[default]
    Menus,
    Local,
    Duel,
    Lobby {
        since: u64,
    },
    Joining {
        since: u64,
        code: String,
    },
    Challenge(crate::challenge::Kind),
    Watching {
        since: u64,
        code: signal::Code,
    },
}

impl Profile {
    pub(super) fn read(text: &str) -> Option<Self> {
        FORMAT.read(text).ok().filter(|profile| profile.settings.validate().is_ok())
    }

    pub(super) fn write(&self) -> String {
        FORMAT.write(self)
    }

    /// Takes the other's results, and its choices where this one still has the default.
    pub(super) fn merge(&mut self, other: Self) {
        if self.language.is_empty() {
            self.language = other.language;
        }
        if self.settings == Settings::default() {
            self.settings = other.settings;
        }
        self.muted |= other.muted;
        self.still |= other.still;
        self.left_handed |= other.left_handed;
        self.coached |= other.coached;
        self.prefers_live |= other.prefers_live;
        self.refuses_spectators |= other.refuses_spectators;
        for best in other.bests {
            best.enter(&mut self.bests);
        }
    }
}

#[derive(Deserialize)]
struct ProfileV1 {
    language: String,
    muted: bool,
    still: bool,
    left_handed: bool,
    coached: bool,
    settings: Settings,
    /// Each with its waves and lives.
    bests: Vec<(MapKind, Difficulty, u32, u32)>,
    open: Open,
    unreadable: Vec<String>,
}

impl From<ProfileV1> for Profile {
    fn from(old: ProfileV1) -> Self {
        // Version 1 did not note the settings that a result was reached with.
        let best = |(map, difficulty, waves, lives)| Best {
            rules: 1,
            settings: Settings { map, ..v1::DEFAULT_SETTINGS },
            difficulty,
            waves,
            lives,
        };
        Self {
            language: old.language,
            muted: old.muted,
            still: old.still,
            left_handed: old.left_handed,
            coached: old.coached,
            settings: v1::carry_over(old.settings),
            bests: old.bests.into_iter().map(best).collect(),
            open: old.open,
            unreadable: old.unreadable,
            ..Self::default()
        }
    }
}
