//! The rules' things and numbers, put into words.

use crate::words::{cards, forks, names as w, online, planning, play, refusals as no};
use kit::transport::TransportKind;
use kit::words::common;
use kit::{Text, fill};
use towers::{
    CELL_PX, Card, Command, Correction, Difficulty, Fork, Layer, MapKind, Power, Race, RaceStats,
    Reach, Refusal, Remedy, Route, Rulebook, Setting, Settings, Side, TICKS_PER_SECOND, Targeting,
    Tower, TowerKind, TowerStats,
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

pub fn fork(fork: Fork) -> Text {
    match fork {
        Fork::Volley => forks::VOLLEY,
        Fork::Ballista => forks::BALLISTA,
        Fork::Mortar => forks::MORTAR,
        Fork::Firepot => forks::FIREPOT,
        Fork::Barrage => forks::BARRAGE,
        Fork::Net => forks::NET,
        Fork::Blizzard => forks::BLIZZARD,
        Fork::Shatter => forks::SHATTER,
        Fork::Hunter => forks::HUNTER,
        Fork::Slayer => forks::SLAYER,
        Fork::Storm => forks::STORM,
        Fork::Beam => forks::BEAM,
    }
}

/// What a fork does beyond its numbers, in one sentence.
pub fn fork_text(rules: &Rulebook, fork: Fork) -> Text {
    match rules.fork(fork).map_or(Power::None, |stats| stats.power) {
        Power::None if fork == Fork::Barrage => forks::BARRAGE_TEXT,
        Power::None => forks::MORTAR_TEXT,
        Power::Volley { targets } => fill!(forks::VOLLEY_TEXT, targets),
        Power::Pierce => forks::PIERCE_TEXT,
        Power::Burn { damage, .. } => fill!(forks::BURN_TEXT, damage),
        Power::Net { ticks } => fill!(forks::NET_TEXT, duration(ticks)),
        Power::Aura => forks::AURA_TEXT,
        Power::Shatter { percent: more } => fill!(forks::SHATTER_TEXT, percent(more)),
        Power::Hunt { percent: more } => fill!(forks::HUNT_TEXT, percent(more)),
        Power::Slay { percent: share } => fill!(forks::SLAY_TEXT, percent(share)),
        Power::Chain { jumps, .. } => fill!(forks::CHAIN_TEXT, jumps),
        Power::Ramp { percent: more, .. } => fill!(forks::RAMP_TEXT, percent(more)),
    }
}

/// A tower on the field, with its level. At the top it goes by its fork's name.
pub fn built(built: &Tower) -> Text {
    with_level(built.fork.map_or(tower(built.kind), fork), built.level)
}

fn card_words(card: Card) -> (Text, Text) {
    match card {
        Card::Frenzy => (cards::FRENZY, cards::FRENZY_TEXT),
        Card::Shields => (cards::SHIELDS, cards::SHIELDS_TEXT),
        Card::Horde => (cards::HORDE, cards::HORDE_TEXT),
        Card::Champion => (cards::CHAMPION, cards::CHAMPION_TEXT),
        Card::Gliders => (cards::GLIDERS, cards::GLIDERS_TEXT),
        Card::Martyrs => (cards::MARTYRS, cards::MARTYRS_TEXT),
        Card::Tunnels => (cards::TUNNELS, cards::TUNNELS_TEXT),
        Card::Plunder => (cards::PLUNDER, cards::PLUNDER_TEXT),
        Card::Smoke => (cards::SMOKE, cards::SMOKE_TEXT),
        Card::Regrowth => (cards::REGROWTH, cards::REGROWTH_TEXT),
        Card::Prospectors => (cards::PROSPECTORS, cards::PROSPECTORS_TEXT),
        Card::Tremor => (cards::TREMOR, cards::TREMOR_TEXT),
        Card::Moat => (cards::MOAT, cards::MOAT_TEXT),
        Card::Salvage => (cards::SALVAGE, cards::SALVAGE_TEXT),
        Card::Outposts => (cards::OUTPOSTS, cards::OUTPOSTS_TEXT),
        Card::Battery => (cards::BATTERY, cards::BATTERY_TEXT),
        Card::Grapeshot => (cards::GRAPESHOT, cards::GRAPESHOT_TEXT),
        Card::IceArrows => (cards::ICE_ARROWS, cards::ICE_ARROWS_TEXT),
        Card::Militia => (cards::MILITIA, cards::MILITIA_TEXT),
        Card::Loan => (cards::LOAN, cards::LOAN_TEXT),
        Card::Interest => (cards::INTEREST, cards::INTEREST_TEXT),
    }
}

pub fn card(card: Card) -> Text {
    card_words(card).0
}

/// What a card does for its holder, whoever that is.
pub fn card_text(rules: &Rulebook, card: Card) -> Text {
    card_words(card).1.with(&rules.card(card).map(Text::from))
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

pub fn refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::MatchOver => no::MATCH_OVER,
        Refusal::OnlyWhilePlanning => no::ONLY_WHILE_PLANNING,
        Refusal::OnlyInBattle => no::ONLY_IN_BATTLE,
        Refusal::AlreadyReady => no::ALREADY_READY,
        Refusal::NoOffence => no::NO_OFFENCE,
        Refusal::TooManyCommands => no::TOO_MANY_COMMANDS,
        Refusal::NotEnoughMoney { price, cash } => {
            fill!(no::NOT_ENOUGH_MONEY, money(price), money(cash))
        }
        Refusal::OverBalance { side, allowed, .. } => {
            fill!(
                if side == Side::Offence { no::OFFENCE_CAPPED } else { no::DEFENCE_CAPPED },
                money(allowed)
            )
        }
        Refusal::Unbalanced { side, missing } => {
            fill!(
                if side == Side::Offence { no::OFFENCE_SHORT } else { no::DEFENCE_SHORT },
                money(missing)
            )
        }
        Refusal::OffField => no::OFF_FIELD,
        Refusal::OnRoad => no::ON_ROAD,
        Refusal::OnFortress => no::ON_FORTRESS,
        Refusal::Occupied => no::OCCUPIED,
        Refusal::NoTower => no::NO_TOWER,
        Refusal::TopLevel => no::TOP_LEVEL,
        Refusal::BadAmount => no::BAD_AMOUNT,
        Refusal::ArmyFull { room } => fill!(no::ARMY_FULL, room),
        Refusal::NoSuchRoute => no::NO_SUCH_ROUTE,
        Refusal::NoSuchRow => no::NO_SUCH_ROW,
        Refusal::BadTiming => no::BAD_TIMING,
        Refusal::NoLastArmy => no::NO_LAST_ARMY,
        Refusal::NothingToUndo => no::NOTHING_TO_UNDO,
        Refusal::NoQuakesLeft => no::NO_QUAKES_LEFT,
        Refusal::NoGroundAttacker => no::NO_GROUND_ATTACKER,
        Refusal::Locked { round } => fill!(no::LOCKED, round),
        Refusal::NotInRules => no::NOT_IN_RULES,
        Refusal::ChooseFork => no::CHOOSE_FORK,
        Refusal::NotOffered => no::NOT_OFFERED,
        Refusal::CardTaken => no::CARD_TAKEN,
    }
}

/// For the top bar, before the player has tried.
pub fn brief_refusal(refusal: Refusal) -> Text {
    match refusal {
        Refusal::NotEnoughMoney { .. } => planning::TOO_DEAR,
        Refusal::OverBalance { .. } => planning::OVER_BALANCE,
        Refusal::ArmyFull { room } => fill!(planning::ROOM_LEFT, room),
        Refusal::Locked { round } => fill!(planning::OPENS, round),
        Refusal::TopLevel => play::HIGHEST,
        _ => planning::NOT_POSSIBLE,
    }
}

/// What a step of a plan is about.
pub fn step(command: Command) -> Text {
    match command {
        Command::Build { kind, .. } => tower(kind),
        Command::Specialise { fork: chosen, .. } => fork(chosen),
        Command::Upgrade { .. } => w::UPGRADE,
        Command::UpgradeRace { race: raised } => fill!("{0} ({1})", w::UPGRADE, race(raised)),
        Command::Buy { race: bought, count, .. } => fill!("{0} × {1}", count, race(bought)),
        Command::TakeCard { card: taken } => card(taken),
        Command::Sell { .. } => play::SELL,
        Command::Target { .. } => play::TARGET,
        Command::Remove { .. } => play::REMOVE,
        Command::RepeatArmy => play::REPEAT_ARMY,
        _ => play::ARMY,
    }
}

pub fn correction(correction: &Correction) -> Text {
    let amount = money(correction.amount);
    match (correction.remedy, &correction.steps[..]) {
        (Remedy::Buy(_), &[only]) => fill!("{0}, {1}", step(only), amount),
        (Remedy::Buy(Side::Offence), _) => fill!(planning::ADD_OFFENCE, amount),
        (Remedy::Buy(Side::Defence), _) => fill!(planning::ADD_DEFENCE, amount),
        (Remedy::Dismiss, steps) => fill!(planning::DISMISS, steps.len()),
        (Remedy::TakeBack, _) => fill!(planning::TAKE_BACK, amount),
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
