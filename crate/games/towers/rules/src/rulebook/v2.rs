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
    tower!(Both    7; 110   25   51  14   0   0; Volley { targets: 3 }), // Volley
    tower!(Both   12; 110   90   60  26   0   0; Pierce), // Ballista
    tower!(Ground  3; 180  135   75  60  27   0), // Mortar
    tower!(Ground  4; 180   90   50  38  22   0; Burn { damage: 24, ticks: 90 }), // Firepot
    tower!(Both    8; 170   55   60  20  18   0), // Barrage
    tower!(Air     8; 170  115   64  20  20   0; Net { ticks: 90 }), // Net
    tower!(Both    5; 140   20   50  26   0  48; Aura), // Blizzard
    tower!(Both    5; 140   12   48  26  24  38; Shatter { percent: 20 }), // Shatter
    tower!(Both   20; 180  170  112  45   0   0; Hunt { percent: 100 }), // Hunter
    tower!(Both   20; 180  205  104  70   0   0; Slay { percent: 12 }), // Slayer
    tower!(Ground 16; 210  180   40  14   0   0; Chain { jumps: 3, radius: 30, percent: 60 }), // Storm
    tower!(Ground 16; 210   95   42   6   0   0; Ramp { percent: 15, most: 10 }), // Beam
];

#[rustfmt::skip]
pub(super) static RULEBOOK: Rulebook = Rulebook {
    version: 2,
    // A line a level: price, damage, range, reload, blast, slow.
    towers: [
        levels! { Arrow, Both, shot_speed 7;
             50    9   44  15   0   0,
             40   17   46  14   0   0,
             60   26   48  12   0   0,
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
             80  115   92  88   0   0,
            120  160   99  70   0   0,
        },
        levels! { Tesla, Ground, shot_speed 16;
            120   53   36  15   0   0,
             90  100   37  14   0   0,
            140  170   38  13   0   0,
        },
    ],
    forks: &FORKS,
    // A line a level: upgrade price, price, health, speed, bounty, income, trait.
    races: &[
        race! { Ground, size 1; // Goblin
              0   20    53  30   4   4,
             30   22    65  30   4   4,
             45   24    85  31   5   4,
             60   26   110  31   5   4,
        },
        race! { Ground, size 1; // Wolf
              0   25    42  44   5   2  nimble true,
             30   28    54  45   6   2  nimble true,
             45   30    70  46   6   2  nimble true,
             60   32    85  46   6   2  nimble true,
        },
        race! { Ground, size 1; // Orc
              0   28   100  26   6   2  armour 2,
             30   31   125  26   6   2  armour 6,
             45   34   160  27   7   2  armour 9,
             60   36   200  27   7   2  armour 12,
        },
        race! { Ground, size 2; // Golem
              0   56   395  20  11   4,
             30   62   500  20  12   4,
             45   67   640  21  13   4,
             60   73   810  21  15   4,
        },
        race! { Air, size 1; // Bat
              0   25    52  38   5   2,
             30   28    65  39   6   2,
             45   30    85  40   6   2,
             60   32   105  40   6   2,
        },
        race! { Air, size 2; // Dragon
              0   58   330  26  12   4,
             30   64   420  26  13   4,
             45   70   530  27  14   4,
             60   75   670  27  15   4,
        },
        race! { Ground, size 1; // Shaman
              0   28   110  26   6   2  heal 17,
             30   31   140  26   6   2  heal 18,
             45   34   175  27   7   2  heal 19,
             60   36   225  27   7   2  heal 20,
        },
        race! { Ground, size 2; // Slime
              0   48    95  24  10   4  splits 2,
             30   53   120  24  11   4  splits 2,
             45   58   155  25  12   4  splits 2,
             60   62   195  25  12   4  splits 2,
        },
        race! { Ground, size 2; // Sapper
              0   46    65  30   9   4  jam 105,
             30   51    85  30  10   4  jam 120,
             45   55   105  31  11   4  jam 135,
             60   60   135  31  12   4  jam 150,
        },
    ],
    maps: 8,
    opens: Openings {
        // Goblin, Wolf, Orc, Golem, Bat, Dragon, Shaman, Slime, Sapper.
        races: [1, 1, 1, 3, 2, 6, 4, 3, 5],
        race_levels: [1, 3, 5, 8],
        tower_levels: [1, 1, 2, 4],
    },
    room: RoomTable { first: 8, per_round: 1, most: 30, usual_money: 600, money_per_place: 75 },
    hardening: Hardening { per_round: 50, squared_tenths: 16 },
    relief: Relief { first: 30, per_round: 6 },
    shockwave: Shockwave { radius: 34, percent: 8 },
    traits: TraitTable { heal_radius: 34, small_health: 40, small_speed: 130, jam_radius: 38, jam_reload: 180 },
    cards: CardTable { first_round: 2, every: 3, deck: &[
        (Card::Frenzy, [40, 0]),
        (Card::Shields, [0, 0]),
        (Card::Horde, [5, 0]),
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
    wave_weights: [115, 190, 110, 65, 190, 90, 110, 200, 130],
    bosses: BossTable { every: 5, races: &[Orc, Dragon, Slime, Golem], share_percent: 35, health_times: 4, speed_percent: 80 },
};
