//! The first rulebook.

use super::{GoldTable, RaceStats, Rulebook, TowerStats, WaveTable, maps};
use crate::kinds::Race::{Bat, Dragon, Goblin, Golem, Orc, Wolf};
use crate::kinds::{Layer, Reach};

macro_rules! tower {
    ($reach:ident, shot_speed $shot_speed:literal;
     $($price:literal $damage:literal $range:literal $reload:literal $blast:literal $slow:literal,)+) => {
        [$(TowerStats {
            price: $price, damage: $damage, range: $range, reload: $reload, blast: $blast,
            slow: $slow, reach: Reach::$reach, shot_speed: $shot_speed,
        }),+]
    };
}

macro_rules! race {
    ($layer:ident; $($upgrade:literal $price:literal $health:literal $speed:literal $bounty:literal,)+) => {
        [$(RaceStats {
            upgrade_price: $upgrade, price: $price, health: $health, speed: $speed,
            bounty: $bounty, layer: Layer::$layer,
        }),+]
    };
}

#[rustfmt::skip]
pub(super) static RULEBOOK: Rulebook = Rulebook {
    // A line a level: price, damage, range, reload, blast, slow.
    towers: [
        tower! { Both, shot_speed 7; // Arrow
             50   10  44  15   0   0,
             50   18  46  14   0   0,
             90   30  48  12   0   0,
            160   48  51  10   0   0,
        },
        tower! { Ground, shot_speed 4; // Cannon
            100   34  44  42  20   0,
            100   64  46  40  22   0,
            170  112  48  38  24   0,
            280  190  51  36  26   0,
        },
        tower! { Air, shot_speed 8; // Flak
             80   22  54  22  16   0,
             80   42  57  21  18   0,
            140   74  60  20  20   0,
            240  120  64  18  22   0,
        },
        tower! { Both, shot_speed 5; // Frost
             80    4  40  30  16  30,
             70    8  43  28  19  38,
            110   14  46  26  22  45,
            180   24  49  24  25  52,
        },
        tower! { Both, shot_speed 20; // Sniper
            130   70  90  66   0   0,
            130  140  98  62   0   0,
            220  250 106  58   0   0,
            360  420 116  52   0   0,
        },
        tower! { Ground, shot_speed 16; // Tesla
            140   70  30  24   0   0,
            140  135  31  23   0   0,
            240  240  33  22   0   0,
            400  400  35  20   0   0,
        },
    ],
    // A line a level: upgrade price, price, health, speed, bounty.
    races: [
        race! { Ground; // Goblin
              0   10    30  34   3,
            100   11    60  35   4,
            220   12   120  36   4,
            450   13   240  38   5,
        },
        race! { Ground; // Wolf
              0   16    40  58   5,
            100   18    80  60   6,
            220   20   160  63   7,
            450   22   320  66   8,
        },
        race! { Ground; // Orc
              0   24   100  32   8,
            100   27   200  33   9,
            220   30   400  34  10,
            450   33   800  35  11,
        },
        race! { Ground; // Golem
              0   60   380  21  20,
            100   66   760  21  22,
            220   72  1520  22  24,
            450   80  3040  23  26,
        },
        race! { Air; // Bat
              0   16    30  50   5,
            100   18    60  52   6,
            220   20   120  54   7,
            450   22   240  57   8,
        },
        race! { Air; // Dragon
              0   70   260  28  23,
            100   77   520  28  25,
            220   85  1040  29  28,
            450   94  2080  30  31,
        },
    ],
    maps: [&maps::MEADOW, &maps::DESERT, &maps::SNOW, &maps::VOLCANO],
    slow_ticks: 45,
    crack_lead: 8,
    gold: GoldTable { piles: 8, base: 12, per_round: 4, head_start: 10, divisor: 16 },
    waves: [
        WaveTable { rounds: 10, first_health: 240, added_health: 120, growth_percent: 8, rounds_per_level: 6 },
        WaveTable { rounds: 15, first_health: 360, added_health: 180, growth_percent: 10, rounds_per_level: 5 },
        WaveTable { rounds: 20, first_health: 450, added_health: 240, growth_percent: 12, rounds_per_level: 5 },
    ],
    wave_races: &[
        &[Goblin], &[Orc, Goblin], &[Wolf], &[Bat, Orc], &[Golem, Goblin],
        &[Wolf, Bat], &[Dragon, Orc], &[Goblin, Orc, Wolf], &[Dragon, Bat], &[Golem, Dragon, Orc, Wolf],
    ],
};
