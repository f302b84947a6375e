//! The second rulebook: traits, forks, cards, an army limit and lasting income.

use super::*;
use crate::kinds::Race::{Bat, Dragon, Goblin, Golem, Orc, Sapper, Shaman, Slime, Wolf};

macro_rules! tower {
    ($reach:ident $shot_speed:literal;
     $price:literal $damage:literal $range:literal $reload:literal $blast:literal $slow:literal
     $(; $($power:tt)+)?) => {{
        assert!($damage > 0 && $slow < 100, "the computer's estimates divide by damage and speed");
        TowerStats {
            price: $price, damage: $damage, range: $range, reload: $reload, blast: $blast,
            slow: $slow, reach: Reach::$reach, shot_speed: $shot_speed,
            power: tower!(@power $($($power)+)?),
        }
    }};
    (@power) => { Power::None };
    (@power $($power:tt)+) => { Power::$($power)+ };
}

macro_rules! levels {
    ($kind:ident, $reach:ident, shot_speed $shot_speed:literal; $($($number:literal)+,)+) => {
        [$(tower!($reach $shot_speed; $($number)+),)+ FORKS[TowerKind::$kind.forks()[0].index()]]
    };
}

macro_rules! race {
    ($layer:ident, size $size:literal;
     $($upgrade:literal $price:literal $health:literal $speed:literal $bounty:literal $income:literal
       $($trait:ident $value:literal)*,)+) => {
        [$(RaceStats {
            upgrade_price: $upgrade, price: $price, health: $health, speed: $speed, bounty: $bounty,
            income: $income, layer: Layer::$layer, size: $size, $($trait: $value,)*
            ..RaceStats::PLAIN
        }),+]
    };
}

// Reach and shot speed; price, damage, range, reload, blast, slow; power.
#[rustfmt::skip]
const FORKS: [TowerStats; Fork::COUNT] = [
    tower!(Both    7; 180   26   51  14   0   0; Volley { targets: 3 }),
    tower!(Both   12; 180  110   62  28   0   0; Pierce), // Ballista
    tower!(Ground  3; 280  240   85  66  32   0), // Mortar
    tower!(Ground  4; 280  115   50  38  24   0; Burn { damage: 40, ticks: 90 }), // Firepot
    tower!(Both    8; 240   70   62  19  19   0), // Barrage
    tower!(Air     8; 240  110   66  20  22   0; Net { ticks: 90 }),
    tower!(Both    5; 200   16   48  26   0  50; Aura), // Blizzard
    tower!(Both    5; 200   18   51  24  25  48; Shatter { percent: 40 }),
    tower!(Both   20; 280  300  112  95   0   0; Hunt { percent: 100 }), // Hunter
    tower!(Both   20; 280  260  104 120   0   0; Slay { percent: 15 }), // Slayer
    tower!(Ground 16; 320  130   38  14   0   0; Chain { jumps: 3, radius: 30, percent: 60 }), // Storm
    tower!(Ground 16; 320   70   42   6   0   0; Ramp { percent: 15, most: 10 }), // Beam
];

#[rustfmt::skip]
pub(super) static RULEBOOK: Rulebook = Rulebook {
    version: 2,
    // A line a level: price, damage, range, reload, blast, slow.
    towers: [
        levels! { Arrow, Both, shot_speed 7;
             50   10   44  15   0   0,
             50   19   46  14   0   0,
            100   31   48  12   0   0,
        },
        levels! { Cannon, Ground, shot_speed 4;
            100   38   44  42  20   0,
            100   73   46  40  21   0,
            180  125   48  38  22   0,
        },
        levels! { Flak, Air, shot_speed 8;
             80   22   54  22  16   0,
             80   42   57  21  17   0,
            140   72   60  20  18   0,
        },
        levels! { Frost, Both, shot_speed 5;
             70    4   42  30  16  32,
             70    8   45  28  19  40,
            120   14   48  26  22  48,
        },
        levels! { Sniper, Both, shot_speed 20;
            100   75   85 130   0   0,
            100  145   92 125   0   0,
            180  255   99 120   0   0,
        },
        levels! { Tesla, Ground, shot_speed 16;
            120   40   34  15   0   0,
            120   76   35  14   0   0,
            220  128   36  13   0   0,
        },
    ],
    forks: &FORKS,
    // A line a level: upgrade price, price, health, speed, bounty, income, trait.
    races: &[
        race! { Ground, size 1; // Goblin
              0   20    50  30   4   4,
             50   24    72  31   5   5,
            100   28   102  32   6   6,
            180   32   145  33   7   7,
        },
        race! { Ground, size 1; // Wolf
              0   25    44  46   5   1  nimble true,
             50   31    63  47   6   1  nimble true,
            100   38    90  48   8   2  nimble true,
            180   46   128  49   9   2  nimble true,
        },
        race! { Ground, size 1; // Orc
              0   35    64  26   7   1  armour 3,
             50   43    90  27   9   1  armour 6,
            100   53   128  27  11   2  armour 10,
            180   64   180  28  13   2  armour 15,
        },
        race! { Ground, size 3; // Golem
              0   95   340  19  19   2,
             50  118   485  19  24   3,
            100  145   690  20  29   4,
            180  175   975  20  35   5,
        },
        race! { Air, size 1; // Bat
              0   28    38  39   6   1,
             50   35    54  40   7   1,
            100   43    77  41   9   2,
            180   52   110  42  10   2,
        },
        race! { Air, size 3; // Dragon
              0  105   215  24  21   2,
             50  130   305  25  26   3,
            100  160   435  25  32   4,
            180  195   615  26  39   5,
        },
        race! { Ground, size 1; // Shaman
              0   45    55  25   9   1  heal 8,
             50   55    78  26  11   1  heal 9,
            100   67   112  26  13   2  heal 10,
            180   80   158  27  16   2  heal 11,
        },
        race! { Ground, size 2; // Slime
              0   55    95  24  11   2  splits 2,
             50   68   135  25  14   2  splits 2,
            100   84   192  25  17   3  splits 2,
            180  102   272  26  20   3  splits 2,
        },
        race! { Ground, size 1; // Sapper
              0   45    52  32   9   1  jam  90,
             50   55    74  33  11   1  jam 105,
            100   67   105  34  13   2  jam 120,
            180   80   150  35  16   2  jam 135,
        },
    ],
    maps: 8,
    opens: Openings {
        // Goblin, Wolf, Orc, Golem, Bat, Dragon, Shaman, Slime, Sapper.
        races: [1, 1, 1, 3, 2, 6, 4, 3, 5],
        race_levels: [1, 2, 5, 8],
        tower_levels: [1, 1, 2, 4],
    },
    room: RoomTable { first: 8, per_round: 1, most: 30, usual_money: 600, money_per_place: 75 },
    hardening: Hardening { per_round: 10, squared_tenths: 8 },
    relief: Relief { first: 20, per_round: 3 },
    shockwave: Shockwave { radius: 51, percent: 15 },
    traits: TraitTable { heal_radius: 34, small_health: 40, small_speed: 130, jam_radius: 38, jam_reload: 180 },
    cards: CardTable { first_round: 2, every: 3, deck: &[
        (Card::Frenzy, [40, 0]),
        (Card::Shields, [0, 0]),
        (Card::Horde, [3, 0]),
        (Card::Champion, [3, 0]),
        (Card::Gliders, [0, 0]),
        (Card::Martyrs, [10, 0]),
        (Card::Tunnels, [5, 0]),
        (Card::Plunder, [30, 0]),
        (Card::Smoke, [3, 0]),
        (Card::Regrowth, [8, 0]),
        (Card::Prospectors, [60, 0]),
        (Card::Tremor, [1, 0]),
        (Card::Moat, [6, 40]),
        (Card::Salvage, [0, 0]),
        (Card::Outposts, [20, 0]),
        (Card::Battery, [20, 0]),
        (Card::Grapeshot, [0, 0]),
        (Card::IceArrows, [20, 0]),
        (Card::Militia, [25, 0]),
        (Card::Loan, [400, 40]),
        (Card::Interest, [25, 100]),
    ] },
    slow_ticks: 45,
    crack_lead: 8,
    gold: GoldTable { piles: 8, base: 10, per_round: 2, squared_percent: 0, head_start: 10, divisor: 16 },
    waves: [
        WaveTable { rounds: 10, first_health: 200, added_health: 130, growth_percent: 16, rounds_per_level: 5, row_time: 80 },
        WaveTable { rounds: 15, first_health: 400, added_health: 330, growth_percent: 12, rounds_per_level: 4, row_time: 40 },
        WaveTable { rounds: 20, first_health: 500, added_health: 400, growth_percent: 12, rounds_per_level: 4, row_time: 30 },
    ],
    // Each wave asks what the one before did not, so that no one defence answers them all.
    wave_races: &[
        &[Goblin], &[Wolf, Goblin], &[Bat], &[Orc], &[Goblin, Shaman],
        &[Slime, Wolf], &[Dragon, Bat], &[Sapper, Orc], &[Golem, Shaman, Wolf], &[Bat, Sapper],
        &[Orc, Shaman, Slime], &[Wolf, Sapper], &[Dragon, Shaman, Bat], &[Slime, Goblin, Sapper], &[Golem, Orc, Shaman],
        &[Wolf, Bat], &[Sapper, Golem, Slime], &[Dragon, Sapper], &[Orc, Wolf, Shaman], &[Golem, Dragon, Sapper, Shaman],
    ],
    bosses: BossTable { every: 5, races: &[Orc, Dragon, Slime, Golem], share_percent: 35, health_times: 8, speed_percent: 80 },
};
