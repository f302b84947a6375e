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
const FORKS: &[TowerStats] = &[
    tower!(Both    7; 110   26   51  14   0   0; Volley { targets: 3 }), // Volley
    tower!(Both   12; 110   85   60  26   0   0; Pierce), // Ballista
    tower!(Ground  3; 180  150   75  60  27   0), // Mortar
    tower!(Ground  4; 180   90   50  38  22   0; Burn { damage: 24, ticks: 90 }), // Firepot
    tower!(Both    8; 170   55   60  20  18   0), // Barrage
    tower!(Air     8; 170  125   64  20  20   0; Net { ticks: 90 }), // Net
    tower!(Both    5; 140   20   50  26   0  49; Aura), // Blizzard
    tower!(Both    5; 140   12   48  26  24  38; Shatter { percent: 28 }), // Shatter
    tower!(Both   20; 180  190  112  45   0   0; Hunt { percent: 100 }), // Hunter
    tower!(Both   20; 180  200  104  70   0   0; Slay { percent: 12 }), // Slayer
    tower!(Ground 16; 210  180   40  14   0   0; Chain { jumps: 3, radius: 30, percent: 60 }), // Storm
    tower!(Ground 16; 210   95   42   6   0   0; Ramp { percent: 15, most: 10 }), // Beam
];

#[rustfmt::skip]
pub(super) static RULEBOOK: Rulebook = Rulebook {
    version: 2,
    // A line a level: price, damage, range, reload, blast, slow.
    towers: &[
        levels! { Arrow, Both, shot_speed 7;
             50    9   44  15   0   0,
             40   16   46  14   0   0,
             60   24   48  12   0   0,
        },
        levels! { Cannon, Ground, shot_speed 4;
            100   24   44  42  19   0,
             80   46   46  40  20   0,
            120   80   48  38  21   0,
        },
        levels! { Flak, Air, shot_speed 8;
             80   24   54  22  16   0,
             60   47   57  21  17   0,
            100   80   60  20  18   0,
        },
        levels! { Frost, Both, shot_speed 5;
             80    3   42  30  18  23,
             60    7   45  28  21  31,
             90   11   48  26  24  38,
        },
        levels! { Sniper, Both, shot_speed 20;
            100   70   85 110   0   0,
             80  110   92  88   0   0,
            120  160   99  70   0   0,
        },
        levels! { Tesla, Ground, shot_speed 16;
            120   53   36  15   0   0,
             90  100   37  14   0   0,
            140  170   38  13   0   0,
        },
    ],
    forks: FORKS,
    // A line a level: upgrade price, price, health, speed, bounty, income, trait.
    races: &[
        race! { Ground, size 1; // Goblin
              0   20    53  30   4   3,
             20   22    65  30   4   3,
             30   24    85  31   5   3,
             40   26   110  31   5   3,
        },
        race! { Ground, size 1; // Wolf
              0   25    43  44   5   2  nimble true,
             20   28    55  45   6   2  nimble true,
             30   30    70  46   6   2  nimble true,
             40   32    90  46   6   2  nimble true,
        },
        race! { Ground, size 1; // Orc
              0   28    95  26   6   2  armour 2,
             20   31   120  26   6   2  armour 6,
             30   34   150  27   7   2  armour 9,
             40   36   190  27   7   2  armour 12,
        },
        race! { Ground, size 2; // Golem
              0   56   340  20  11   4,
             20   62   440  20  12   4,
             30   67   550  21  13   4,
             40   73   700  21  15   4,
        },
        race! { Air, size 1; // Bat
              0   25    52  38   5   2,
             20   28    65  39   6   2,
             30   30    85  40   6   2,
             40   32   105  40   6   2,
        },
        race! { Air, size 2; // Dragon
              0   58   315  26  12   4,
             20   64   400  26  13   4,
             30   70   510  27  14   4,
             40   75   650  27  15   4,
        },
        race! { Ground, size 1; // Shaman
              0   28   110  26   6   2  heal 17,
             20   31   145  26   6   2  heal 18,
             30   34   180  27   7   2  heal 19,
             40   36   230  27   7   2  heal 20,
        },
        race! { Ground, size 2; // Slime
              0   48    95  24  10   4  splits 2,
             20   53   120  24  11   4  splits 2,
             30   58   155  25  12   4  splits 2,
             40   62   195  25  12   4  splits 2,
        },
        race! { Ground, size 2; // Sapper
              0   46    65  30   9   4  jam 90,
             20   51    85  30  10   4  jam 100,
             30   55   105  31  11   4  jam 110,
             40   60   135  31  12   4  jam 120,
        },
    ],
    maps: 8,
    opens: Openings {
        // Goblin, Wolf, Orc, Golem, Bat, Dragon, Shaman, Slime, Sapper.
        races: &[1, 1, 1, 3, 2, 6, 4, 3, 5],
        race_levels: [1, 3, 5, 8],
        tower_levels: [1, 1, 2, 4],
    },
    room: RoomTable { first: 8, per_round: 1, most: 12, usual_money: 600, money_per_place: 75 },
    hardening: Hardening { per_round: 45, squared_tenths: 22 },
    relief: Relief { first: 15, per_round: 4 },
    shockwave: Shockwave { radius: 34, percent: 8 },
    traits: TraitTable { heal_radius: 34, small_health: 40, small_speed: 130, jam_radius: 38, jam_reload: 180 },
    cards: CardTable { first_round: 2, every: 3, deck: &[
        (Card::Frenzy, [40, 0]),
        (Card::Shields, [0, 0]),
        (Card::Horde, [4, 0]),
        (Card::Champion, [2, 0]),
        (Card::Gliders, [0, 0]),
        (Card::Martyrs, [10, 0]),
        (Card::Tunnels, [8, 0]),
        (Card::Plunder, [16, 0]),
        (Card::Smoke, [3, 0]),
        (Card::Regrowth, [12, 0]),
        (Card::Prospectors, [20, 0]),
        (Card::Tremor, [1, 0]),
        (Card::Moat, [8, 50]),
        (Card::Salvage, [0, 0]),
        (Card::Outposts, [35, 0]),
        (Card::Battery, [20, 0]),
        (Card::Grapeshot, [0, 0]),
        (Card::IceArrows, [35, 0]),
        (Card::Militia, [10, 0]),
        (Card::Loan, [400, 40]),
        (Card::Interest, [15, 60]),
    ] },
    slow_ticks: 45,
    crack_lead: 8,
    gold: GoldTable { piles: 8, base: 10, per_round: 2, squared_percent: 0, head_start: 10, divisor: 16 },
    waves: [
        WaveTable { rounds: 10, first_health: 450, added_health: 400, growth_percent: 8, rounds_per_level: 10, row_time: 80 },
        WaveTable { rounds: 15, first_health: 1150, added_health: 950, growth_percent: 7, rounds_per_level: 8, row_time: 40 },
        WaveTable { rounds: 20, first_health: 1300, added_health: 1200, growth_percent: 12, rounds_per_level: 8, row_time: 30 },
    ],
    // Each wave asks what the one before did not, so that no one defence answers them all.
    wave_races: &[
        &[Goblin], &[Wolf, Goblin], &[Bat], &[Orc], &[Goblin, Shaman],
        &[Slime, Wolf], &[Dragon, Bat], &[Sapper, Orc], &[Golem, Shaman, Wolf], &[Bat, Sapper],
        &[Orc, Shaman, Slime], &[Wolf, Sapper], &[Dragon, Shaman, Bat], &[Slime, Goblin, Sapper], &[Golem, Orc, Shaman],
        &[Wolf, Bat], &[Sapper, Golem, Slime], &[Dragon, Sapper], &[Orc, Wolf, Shaman], &[Golem, Dragon, Sapper, Shaman],
    ],
    // Speed, flight and splitting make the same health harder to stop, and bulk makes it easier.
    wave_weights: &[115, 190, 110, 65, 190, 90, 110, 200, 130],
    bosses: BossTable { every: 5, races: &[Orc, Dragon, Slime, Golem], share_percent: 35, health_times: 4, speed_percent: 80 },
};
