//! The first rulebook.

use super::*;
use crate::army::MAX_ARMY;
use crate::kinds::Race::{Bat, Dragon, Goblin, Golem, Orc, Wolf};

macro_rules! tower {
    ($reach:ident, shot_speed $shot_speed:literal;
     $($price:literal $damage:literal $range:literal $reload:literal $blast:literal $slow:literal,)+) => {
        [$({
            assert!($damage > 0 && $slow < 100, "the computer's estimates divide by damage and speed");
            TowerStats {
                price: $price, damage: $damage, range: $range, reload: $reload, blast: $blast,
                slow: $slow, reach: Reach::$reach, shot_speed: $shot_speed, power: Power::None,
            }
        }),+]
    };
}

macro_rules! race {
    ($layer:ident; $($upgrade:literal $price:literal $health:literal $speed:literal $bounty:literal,)+) => {
        [$(RaceStats {
            upgrade_price: $upgrade, price: $price, health: $health, speed: $speed,
            bounty: $bounty, layer: Layer::$layer, ..RaceStats::PLAIN
        }),+]
    };
}

#[rustfmt::skip]
pub(super) static RULEBOOK: Rulebook = Rulebook {
    version: 1,
    // A line a level: price, damage, range, reload, blast, slow.
    towers: &[
        tower! { Both, shot_speed 7; // Arrow
             50   10   44  15   0   0,
             50   18   46  14   0   0,
            100   27   48  12   0   0,
            200   37   51  10   0   0,
        },
        tower! { Ground, shot_speed 4; // Cannon
            100   38   44  42  20   0,
            100   71   46  40  21   0,
            200  115   48  38  22   0,
            400  180   51  36  24   0,
        },
        tower! { Air, shot_speed 8; // Flak
             80   19   54  22  16   0,
             80   35   57  21  17   0,
            160   59   60  20  18   0,
            320   87   64  18  20   0,
        },
        tower! { Both, shot_speed 5; // Frost
             70    4   42  30  16  32,
             70    7   45  28  19  40,
            140   12   48  26  22  48,
            280   18   51  24  25  55,
        },
        tower! { Both, shot_speed 20; // Sniper
            100   79   85 140   0   0,
            100  145   92 133   0   0,
            200  240   99 125   0   0,
            400  365  108 115   0   0,
        },
        tower! { Ground, shot_speed 16; // Tesla
            120   55   34  15   0   0,
            120  100   35  14   0   0,
            240  160   36  13   0   0,
            480  250   38  12   0   0,
        },
    ],
    // A line a level: upgrade price, price, health, speed, bounty.
    races: &[
        race! { Ground; // Goblin
              0    9    22  28   3,
             40   10    40  29   3,
            110   11    81  30   3,
            750   18   325  31   5,
        },
        race! { Ground; // Wolf
              0   11    17  44   3,
             40   12    30  45   4,
            110   14    64  47   4,
            750   22   250  48   7,
        },
        race! { Ground; // Orc
              0   16    43  26   5,
             40   18    76  27   5,
            110   20   158  28   6,
            750   32   615  28  10,
        },
        race! { Ground; // Golem
              0   35   128  18  10,
             40   38   225  19  11,
            110   44   475  19  13,
            750   70  1840  20  21,
        },
        race! { Air; // Bat
              0   11    19  38   3,
             40   12    33  39   4,
            110   14    69  40   4,
            750   22   265  41   7,
        },
        race! { Air; // Dragon
              0   31    81  23   9,
             40   34   143  24  10,
            110   39   300  24  12,
            750   62  1180  25  19,
        },
    ],
    maps: 4,
    slow_ticks: 45,
    crack_lead: 8,
    gold: GoldTable { piles: 8, base: 12, per_round: 5, squared_percent: 100, head_start: 10, divisor: 16 },
    waves: [
        WaveTable { rounds: 10, first_health: 200, added_health: 120, growth_percent: 20, rounds_per_level: 4, row_time: 160 },
        WaveTable { rounds: 15, first_health: 300, added_health: 130, growth_percent: 26, rounds_per_level: 4, row_time: 50 },
        WaveTable { rounds: 20, first_health: 400, added_health: 140, growth_percent: 36, rounds_per_level: 4, row_time: 200 },
    ],
    wave_races: &[
        &[Goblin], &[Orc, Goblin], &[Wolf], &[Bat, Orc], &[Golem, Goblin],
        &[Wolf, Bat], &[Dragon, Orc], &[Goblin, Orc, Wolf], &[Dragon, Bat], &[Golem, Dragon, Orc, Wolf],
    ],
    // What later rulebooks added is switched off.
    forks: &[],
    opens: Openings { races: &[1; 6], race_levels: [1; 4], tower_levels: [1; 4] },
    room: RoomTable { first: MAX_ARMY, per_round: 0, most: MAX_ARMY, usual_money: 0, money_per_place: 1 },
    hardening: Hardening { per_round: 0, squared_tenths: 0 },
    relief: Relief { first: 0, per_round: 0 },
    shockwave: Shockwave { radius: 0, percent: 0 },
    traits: TraitTable::NONE,
    cards: CardTable { first_round: 1, every: 1, deck: &[] },
    wave_weights: &[100; 6],
    bosses: BossTable { every: 0, races: &[], share_percent: 0, health_times: 1, speed_percent: 100 },
};
