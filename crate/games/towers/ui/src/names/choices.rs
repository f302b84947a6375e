//! The names and texts of forks and cards.

use super::{duration, percent};
use crate::words::{cards, forks};
use kit::{Text, fill};
use towers::{Card, Fork, Power, Rulebook};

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
        Power::None if fork == Fork::Mortar => forks::MORTAR_TEXT,
        Power::None => Text::EMPTY,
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
