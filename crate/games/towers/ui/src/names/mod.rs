//! The rules' things and numbers, put into words.

mod choices;
mod plan;
mod time;

pub use choices::{card, card_text, fork, fork_text};
pub use plan::{brief_refusal, correction, refusal, step};
pub use time::{pace, time_left};

use crate::words::{names as w, online};
use kit::transport::TransportKind;
use kit::words::common;
use kit::{Text, fill};
use towers::{
    CELL_PX, Difficulty, Layer, MapKind, Race, RaceStats, Reach, Route, Setting, Settings,
    TICKS_PER_SECOND, Targeting, Tower, TowerKind, TowerStats,
};

/// In the order of [`towers_protocol::Emote::ALL`].
pub const EMOTES: [Text; towers_protocol::Emote::ALL.len()] =
    [w::HELLO, w::WELL_PLAYED, w::HA_HA, w::OH_NO, w::GRR, w::HMM];

pub fn tower(kind: TowerKind) -> Text {
    match kind {
        TowerKind::Arrow => w::ARROW,
        TowerKind::Cannon => w::CANNON,
        TowerKind::Flak => w::FLAK,
        TowerKind::Frost => w::FROST,
        TowerKind::Sniper => w::SNIPER,
        TowerKind::Tesla => w::TESLA,
    }
}

/// A tower on the field, with its level. At the top it goes by its fork's name.
pub fn built(built: &Tower) -> Text {
    with_level(built.fork.map_or(tower(built.kind), fork), built.level)
}

/// A few words, or none for a race that has no trait.
pub fn race_trait(stats: &RaceStats) -> Text {
    match *stats {
        RaceStats { jam: 1.., .. } => fill!(w::JAMS, duration(stats.jam)),
        RaceStats { heal: 1.., .. } => fill!(w::HEALS, percent(stats.heal)),
        RaceStats { splits: 1.., .. } => fill!(w::SPLITS, stats.splits),
        RaceStats { nimble: true, .. } => w::NIMBLE,
        RaceStats { armour: 1.., .. } => fill!(w::ARMOUR, stats.armour),
        _ => Text::EMPTY,
    }
}

/// Its trait, or else the room that it takes if that is more than one place.
pub fn race_note(stats: &RaceStats) -> Text {
    let note = race_trait(stats);
    if note.is_empty() && stats.size > 1 { fill!(w::TAKES_ROOM, stats.size) } else { note }
}

pub fn race(race: Race) -> Text {
    match race {
        Race::Goblin => w::GOBLIN,
        Race::Wolf => w::WOLF,
        Race::Orc => w::ORC,
        Race::Golem => w::GOLEM,
        Race::Bat => w::BAT,
        Race::Dragon => w::DRAGON,
        Race::Shaman => w::SHAMAN,
        Race::Slime => w::SLIME,
        Race::Sapper => w::SAPPER,
    }
}

pub fn map(map: MapKind) -> Text {
    match map {
        MapKind::Meadow => w::MEADOW,
        MapKind::Desert => w::DESERT,
        MapKind::Snow => w::SNOW,
        MapKind::Volcano => w::VOLCANO,
        MapKind::Swamp => w::SWAMP,
        MapKind::Forest => w::FOREST,
        MapKind::Coast => w::COAST,
        MapKind::Ruins => w::RUINS,
    }
}

pub fn map_tactics(map: MapKind) -> Text {
    match map {
        MapKind::Meadow => w::MEADOW_TACTICS,
        MapKind::Desert => w::DESERT_TACTICS,
        MapKind::Snow => w::SNOW_TACTICS,
        MapKind::Volcano => w::VOLCANO_TACTICS,
        MapKind::Swamp => w::SWAMP_TACTICS,
        MapKind::Forest => w::FOREST_TACTICS,
        MapKind::Coast => w::COAST_TACTICS,
        MapKind::Ruins => w::RUINS_TACTICS,
    }
}

pub fn difficulty(difficulty: Difficulty) -> Text {
    match difficulty {
        Difficulty::Easy => w::EASY,
        Difficulty::Normal => w::NORMAL,
        Difficulty::Hard => w::HARD,
    }
}

pub fn targeting(targeting: Targeting) -> Text {
    match targeting {
        Targeting::First => w::FIRST,
        Targeting::Last => w::LAST,
        Targeting::Strongest => w::STRONGEST,
        Targeting::Nearest => w::NEAREST,
    }
}

pub fn reach(reach: Reach) -> Text {
    match reach {
        Reach::Ground => w::GROUND,
        Reach::Air => w::AIR,
        Reach::Both => w::BOTH,
    }
}

pub fn layer(layer: Layer) -> Text {
    match layer {
        Layer::Ground => w::GROUND,
        Layer::Air => w::AIR,
    }
}

pub fn route(route: Route) -> Text {
    fill!(w::ROUTE, route.entry + 1, route.destination + 1)
}

pub fn with_level(name: Text, level: u8) -> Text {
    fill!("{0} {1}", name, fill!(w::LEVEL, level))
}

pub fn money(amount: u32) -> Text {
    fill!("${0}", amount)
}

pub fn percent(share: u32) -> Text {
    fill!(w::PERCENT, share)
}

pub fn seconds(seconds: u32) -> Text {
    fill!(w::SECONDS, seconds)
}

fn tenths(tenths: u32) -> Text {
    fill!(kit::words::common::DECIMAL, tenths / 10, tenths % 10)
}

pub fn tenths_of_second(time: u32) -> Text {
    fill!(w::SECONDS, tenths(time))
}

pub fn duration(ticks: u32) -> Text {
    tenths_of_second(ticks * 10 / TICKS_PER_SECOND)
}

pub fn cells(pixels: u32) -> Text {
    tenths((pixels * 10 + CELL_PX as u32 / 2) / CELL_PX as u32)
}

/// A setting's name and value.
pub fn setting(setting: Setting, settings: &Settings) -> (Text, Text) {
    let value = settings.get(setting);
    let timer = || if value == 0 { common::OFF } else { seconds(value) };
    match setting {
        Setting::Lives => (w::LIVES, value.into()),
        Setting::Money => (w::MONEY, money(value)),
        Setting::SpendBalance => (w::SPEND_BALANCE, percent(value)),
        Setting::Refund => (w::REFUND, percent(value)),
        Setting::RoundLimit => (w::ROUND_LIMIT, value.into()),
        Setting::RoundIncome => (w::ROUND_INCOME, money(value)),
        Setting::ArmyTimeLimit => (w::ARMY_TIME_LIMIT, seconds(value)),
        Setting::DefaultInterval => (w::DEFAULT_INTERVAL, tenths_of_second(value)),
        Setting::QuakeCapacity => (w::QUAKE_CAPACITY, value.into()),
        Setting::QuakeUses => (w::QUAKE_USES, value.into()),
        Setting::Map => (w::MAP, map(settings.map)),
        Setting::PlanningTimer => (w::PLANNING_TIMER, timer()),
        Setting::PauseTimer => (w::PAUSE_TIMER, timer()),
    }
}

/// Names and values. The bars, the upgrade windows and Help all show these same lists.
pub type Facts = Vec<(Text, Text)>;

/// Damage, range and firing speed, then any special effects.
pub fn tower_facts(stats: &TowerStats) -> Facts {
    let mut facts = vec![
        (w::DAMAGE, stats.damage.into()),
        (w::RANGE, cells(stats.range)),
        (w::RATE, stats.shots_per_minute().into()),
    ];
    if stats.slow > 0 {
        facts.push((w::SLOW, percent(stats.slow)));
    }
    if stats.blast > 0 {
        facts.push((w::BLAST, cells(stats.blast)));
    }
    facts
}

pub fn race_facts(stats: &RaceStats) -> Facts {
    vec![
        (w::HEALTH, stats.health.into()),
        (w::SPEED, stats.speed.into()),
        (w::PRICE, money(stats.price)),
    ]
}

/// Facts as one phrase.
pub fn listed(facts: &[(Text, Text)]) -> Text {
    facts.iter().fold(Text::EMPTY, |list, (name, value)| and(list, fill!("{0} {1}", name, value)))
}

/// Adds to a comma-separated list.
pub fn and(list: Text, next: Text) -> Text {
    if list.is_empty() {
        next
    } else if next.is_empty() {
        list
    } else {
        fill!("{0}, {1}", list, next)
    }
}

pub fn connection(connection: Option<TransportKind>) -> Text {
    let kind = match connection {
        Some(TransportKind::WebRtc) => online::DIRECT,
        Some(TransportKind::Bluetooth) => online::BLUETOOTH_SHORT,
        Some(TransportKind::Relay) => online::RELAY,
        None => online::NO_LINK,
    };
    fill!(online::LINK, kind)
}
