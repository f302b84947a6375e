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
             70    4   40  30  16  30,
             70    7   43  28  19  38,
            140   12   46  26  22  45,
            280   18   49  24  25  52,
        },
        tower! { Both, shot_speed 20; // Sniper
            100   79   76 140   0   0,
            100  145   82 133   0   0,
            200  240   88 125   0   0,
            400  365   96 115   0   0,
        },
        tower! { Ground, shot_speed 16; // Tesla
            120   58   34  15   0   0,
            120  105   35  14   0   0,
            240  170   36  13   0   0,
            480  260   38  12   0   0,
        },
    ],
    // A line a level: upgrade price, price, health, speed, bounty.
    races: [
        race! { Ground; // Goblin
              0    9    22  28   3,
             80   10    40  29   3,
            220   11    81  30   3,
            520   18   325  31   5,
        },
        race! { Ground; // Wolf
              0   11    18  44   3,
             80   12    32  45   4,
            220   14    68  47   4,
            520   22   265  48   7,
        },
        race! { Ground; // Orc
              0   16    43  26   5,
             80   18    77  27   5,
            220   20   160  28   6,
            520   32   620  28  10,
        },
        race! { Ground; // Golem
              0   35   135  18  10,
             80   38   235  19  11,
            220   44   500  19  13,
            520   70  1940  20  21,
        },
        race! { Air; // Bat
              0   11    19  38   3,
             80   12    33  39   4,
            220   14    70  40   4,
            520   22   270  41   7,
        },
        race! { Air; // Dragon
              0   31    85  23   9,
             80   34   150  24  10,
            220   39   315  24  12,
            520   62  1240  25  19,
        },
    ],
    maps: [&maps::MEADOW, &maps::DESERT, &maps::SNOW, &maps::VOLCANO],
    slow_ticks: 45,
    crack_lead: 8,
    gold: GoldTable { piles: 8, base: 12, per_round: 5, head_start: 10, divisor: 16 },
    waves: [
        WaveTable { rounds: 10, first_health: 200, added_health: 120, growth_percent: 20, rounds_per_level: 4, row_time: 160 },
        WaveTable { rounds: 15, first_health: 300, added_health: 130, growth_percent: 26, rounds_per_level: 4, row_time: 50 },
        WaveTable { rounds: 20, first_health: 400, added_health: 140, growth_percent: 31, rounds_per_level: 4, row_time: 30 },
    ],
    wave_races: &[
        &[Goblin], &[Orc, Goblin], &[Wolf], &[Bat, Orc], &[Golem, Goblin],
        &[Wolf, Bat], &[Dragon, Orc], &[Goblin, Orc, Wolf], &[Dragon, Bat], &[Golem, Dragon, Orc, Wolf],
    ],
};
