//! Patterns in a whole match, counted from its reports.

use towers::{Cards, Fork, LEVELS, Layer, Match, Race, Route, Seat, Tower, TowerKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    /// Most of those that got in flew, and at most half of the towers could shoot them.
    Flyers(Gap),
    /// Most came by one route, which at most half of the towers reached.
    Route(Route, Gap),
    /// This race got in most often.
    Race { race: Race, leaks: u32, all: u32, answer: Answer },
    /// The opponent picked up much more gold.
    Gold { given: u32, taken: u32 },
    /// This race of the player's own got in most often.
    BestRace { race: Race, leaks: u32, all: u32 },
}

/// What would have stopped a race.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    Build(TowerKind),
    Specialise(Fork),
    /// The player had the right towers, and too few or too low.
    More,
    /// This match has no tower for it.
    Nothing,
}

/// The towers that Help names against each race, the easiest to get first.
fn counters(race: Race) -> &'static [Answer] {
    use {
        Answer::{Build, Specialise},
        Fork::*,
        TowerKind::*,
    };
    match race {
        Race::Goblin => &[Build(Cannon), Specialise(Volley)],
        Race::Wolf => &[Build(Arrow), Build(Tesla)],
        Race::Orc => &[Build(Sniper), Build(Cannon), Specialise(Ballista)],
        Race::Golem => &[Build(Tesla), Specialise(Beam), Specialise(Slayer)],
        Race::Bat => &[Build(Flak)],
        Race::Dragon => &[Build(Flak), Build(Sniper), Specialise(Net)],
        Race::Shaman => &[Specialise(Hunter), Specialise(Firepot)],
        Race::Slime => &[Build(Cannon)],
        Race::Sapper => &[Build(Sniper), Specialise(Hunter)],
    }
}

/// The first counter that the player could have had and did not.
fn answer(game: &Match, seat: Seat, race: Race) -> Answer {
    let (rules, mut answer) = (game.rules(), Answer::Nothing);
    // The counters were chosen for the rulebook that brought forks.
    for &counter in counters(race).iter().filter(|_| rules.has_forks()) {
        let (kind, fork) = match counter {
            Answer::Build(kind) => (kind, None),
            Answer::Specialise(fork) => (fork.kind(), Some(fork)),
            _ => continue,
        };
        let is_it = |tower: &Tower| tower.kind == kind && (fork.is_none() || tower.fork == fork);
        let is_open = fork.is_none() || rules.tower_level_opens(LEVELS) <= game.round();
        if game.field(seat).towers().iter().any(is_it) {
            answer = Answer::More;
        } else if is_open && game.may_build(seat, kind) {
            return counter;
        }
    }
    answer
}

/// `leaks` of `all` got in this way, and `able` of the `towers` at the end could stop them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    pub leaks: u32,
    pub all: u32,
    pub able: u32,
    pub towers: u32,
}

/// The attackers that got into a seat's fortress in the whole match.
#[derive(Default)]
struct Leaks {
    all: u32,
    flyers: u32,
    by_race: [u32; Race::COUNT],
    by_route: [u32; Route::ALL.len()],
}

impl Leaks {
    fn into(defender: Seat, game: &Match) -> Self {
        let (mut leaks, sender) = (Self::default(), defender.other());
        let start = game.setup().scenario.as_ref().map(|it| it.starts[sender.index()].cards);
        let mut cards = start.unwrap_or(Cards::NONE);
        for (round, reports) in (1..).zip(game.history()) {
            cards = reports[sender.index()].card.map_or(cards, |card| cards.with(card));
            for report in game.army_report(round, sender) {
                let flies = game.rules().recruit_row(&report.row, round, cards).layer == Layer::Air;
                leaks.all += report.leaked;
                leaks.flyers += report.leaked * u32::from(flies);
                leaks.by_race[report.row.race.index()] += report.leaked;
                leaks.by_route[report.row.route.index()] += report.leaked;
            }
        }
        leaks
    }

    fn top_race(&self) -> Option<(Race, u32)> {
        let counts = Race::ALL.into_iter().zip(self.by_race);
        counts.filter(|&(_, leaks)| leaks > 0).max_by_key(|&(_, leaks)| leaks)
    }
}

/// The most telling first.
pub fn findings(game: &Match, seat: Seat) -> Vec<Finding> {
    let (suffered, towers) = (Leaks::into(seat, game), game.field(seat).towers());
    let gap = |leaks: u32, is_able: &dyn Fn(&Tower) -> bool| {
        let able = towers.iter().filter(|tower| is_able(tower)).count() as u32;
        let gap = Gap { leaks, all: suffered.all, able, towers: towers.len() as u32 };
        (2 * leaks > gap.all && 2 * able <= gap.towers && gap.towers > 0).then_some(gap)
    };
    let by_air = gap(suffered.flyers, &|tower| tower.stats.reach.covers(Layer::Air));
    let by_route = Route::ALL.into_iter().find_map(|route| {
        let reaches = |tower: &Tower| {
            let mut road = game.map().path(route).cells();
            road.any(|cell| cell.centre().is_within(tower.stats.range, tower.cell.centre()))
        };
        Some(Finding::Route(route, gap(suffered.by_route[route.index()], &reaches)?))
    });
    let by_race = suffered.top_race().map(|(race, leaks)| Finding::Race {
        race,
        leaks,
        all: suffered.all,
        answer: answer(game, seat, race),
    });

    let gold = |seat: Seat| game.history().iter().map(|it| it[seat.index()].gold).sum::<u32>();
    let (given, taken) = (gold(seat.other()), gold(seat));
    let gold = (2 * given > 3 * taken).then_some(Finding::Gold { given, taken });

    let dealt = Leaks::into(seat.other(), game);
    let best =
        dealt.top_race().map(|(race, leaks)| Finding::BestRace { race, leaks, all: dealt.all });
    let weakness = by_air.map(Finding::Flyers).or(by_route).or(by_race);
    let in_order =
        if dealt.all > suffered.all { [best, gold, weakness] } else { [weakness, gold, best] };
    in_order.into_iter().flatten().collect()
}
