//! The campaign: its map, a mission's briefing, and its result.
//!
//! The missions are the rules' files. `build.rs` lists them here, each with its words.

mod briefing;
mod island;
mod result;

use crate::challenge::{Challenge, Kind};
use crate::local::Local;
use crate::names;
use crate::screen::{Next, Ui};
use crate::store::Progress;
use crate::words::campaign as w;
use island::Island;
use kit::{Sprite, Text, fill};
use result::Outcome;
use towers::{Feat, MAX_STARS, Match, Mission};
use towers_art::icons;

/// So many missions without a star are open at once, so that one hard mission stops nobody.
const OPEN_AT_ONCE: usize = 2;

struct Entry {
    /// What its stars are stored under.
    name: &'static str,
    file: &'static str,
    title: Text,
    brief: Text,
    hint: Text,
}

static ENTRIES: &[Entry] = include!(concat!(env!("OUT_DIR"), "/missions.rs"));

pub static HELP: [(&Sprite, Text); 4] = [
    (&icons::SHIELD, w::HELP_MISSIONS),
    (&icons::CROWN, w::HELP_STARS),
    (&icons::LOCK, w::HELP_OPEN),
    (&icons::FAST, w::HELP_ENDLESS),
];

/// A mission with its place in the campaign.
#[derive(Clone)]
struct Stage {
    index: usize,
    mission: Mission,
}

pub fn open(ui: &mut Ui) -> Next {
    Next::open(Island::new(None, ui))
}

/// Such as "12/54".
pub fn star_count(progress: &Progress) -> Text {
    let earned: usize = ENTRIES.iter().map(|entry| usize::from(progress.stars(entry.name))).sum();
    fill!("{0}/{1}", earned, ENTRIES.len() * usize::from(MAX_STARS))
}

pub fn revive(name: &str) -> Option<Box<dyn Challenge>> {
    Some(Box::new(Stage::at(index_of(name)?)?))
}

fn index_of(name: &str) -> Option<usize> {
    ENTRIES.iter().position(|entry| entry.name == name)
}

/// The mission that was saved half way.
fn unfinished(ui: &Ui) -> Option<usize> {
    index_of(&ui.store.challenge(Kind::Mission, ui.cx)?.note)
}

fn is_open(index: usize, progress: &Progress) -> bool {
    let is_unwon = |entry: &&Entry| progress.stars(entry.name) == 0;
    !is_unwon(&&ENTRIES[index]) || ENTRIES[..index].iter().filter(is_unwon).count() < OPEN_AT_ONCE
}

impl Stage {
    fn at(index: usize) -> Option<Self> {
        Some(Self { index, mission: Mission::parse(ENTRIES.get(index)?.file).ok()? })
    }

    fn entry(&self) -> &'static Entry {
        &ENTRIES[self.index]
    }

    fn numbered(&self) -> Text {
        fill!("{0}. {1}", self.index + 1, &self.entry().title)
    }

    /// What each star asks for.
    fn conditions(&self) -> [Text; MAX_STARS as usize] {
        let setup = &self.mission.setup;
        let lives = setup.scenario.as_ref().and_then(|it| it.starts[0].lives);
        let [second, third] = self.mission.feats.map(|feat| match feat {
            Feat::Lives(least) if least == lives.unwrap_or(setup.settings.lives) => w::NO_LOSSES,
            Feat::Lives(least) => fill!(w::LIVES, least),
            Feat::Spend(most) => fill!(w::SPEND, names::money(most)),
            Feat::Rounds(most) => fill!(w::ROUNDS, most),
            Feat::Through(least) => fill!(w::THROUGH, least),
            Feat::Quakes(most) => fill!(w::QUAKES, most),
        });
        [w::WIN, second, third]
    }
}

impl Challenge for Stage {
    fn kind(&self) -> Kind {
        Kind::Mission
    }

    fn note(&self) -> String {
        self.entry().name.into()
    }

    fn title(&self) -> Text {
        self.entry().title.clone()
    }

    fn brief(&self) -> Text {
        let [first, second, third] = self.conditions();
        fill!("{0}\n\n★ {1}\n★ {2}\n★ {3}", &self.entry().brief, first, second, third)
    }

    fn portrait(&self) -> &str {
        &self.mission.portrait
    }

    fn finish(&mut self, game: &Match, ui: &mut Ui) -> Next {
        let (name, stars) = (self.entry().name, self.mission.stars(game));
        ui.store.change_progress(ui.cx, &mut |progress| progress.award(name, stars));
        let outcome = Outcome::new(self.clone(), game.clone(), &ui.store.progress(ui.cx));
        Next::Jump(vec![Box::new(Island::new(Some(self.index), ui)), Box::new(outcome)])
    }

    fn again(&self, ui: &mut Ui) -> Next {
        let setup = self.mission.setup.clone();
        Local::challenge(setup, self.mission.against(), Box::new(self.clone()), ui)
    }

    fn leave(&self, ui: &mut Ui) -> Next {
        Next::start(Island::new(Some(self.index), ui))
    }
}
