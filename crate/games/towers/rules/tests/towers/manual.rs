//! The tables in docs/rules.md are those of the game. `UPDATE_DOCS=1` writes them anew.

use towers::*;

use crate::second::waves;

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../../docs/rules.md");
const ROUNDS_SHOWN: u32 = 14;

fn rules() -> &'static Rulebook {
    Rulebook::latest()
}

fn table(header: &str, rows: impl IntoIterator<Item = String>) -> String {
    let rule = "|---".repeat(header.split('|').count());
    let rows: String = rows.into_iter().map(|row| format!("| {row} |\n")).collect();
    format!("| {header} |\n{rule}|\n{rows}")
}

fn listed(items: impl IntoIterator<Item = String>) -> String {
    let list = Vec::from_iter(items).join(", ");
    if list.is_empty() { "–".to_owned() } else { list }
}

/// A cell for each column, with a number for each level, or one number if they are all the same.
fn by_level<const N: usize>(levels: u8, columns: impl Fn(u8) -> [u32; N]) -> String {
    let cell = |column: usize| {
        let mut numbers = Vec::from_iter((1..=levels).map(|level| columns(level)[column]));
        if numbers.iter().all(|&number| number == numbers[0]) {
            numbers.truncate(usize::from(numbers[0] > 0));
        }
        listed(numbers.iter().map(u32::to_string))
    };
    Vec::from_iter((0..N).map(cell)).join(" | ")
}

/// `IceArrows` as "Ice arrows".
fn spaced(name: impl std::fmt::Debug) -> String {
    let letter = |(index, letter): (usize, char)| match index > 0 && letter.is_uppercase() {
        true => format!(" {}", letter.to_lowercase()),
        false => letter.to_string(),
    };
    format!("{name:?}").char_indices().map(letter).collect()
}

fn seconds(ticks: u32) -> f32 {
    (ticks * 10 / TICKS_PER_SECOND) as f32 / 10.0
}

const TOWER_COLUMNS: &str = "Shoots | Price | Damage | Range | Reload | Blast | Slow, %";

fn tower_numbers(it: &TowerStats) -> [u32; 6] {
    [it.price, it.damage, it.range, it.reload, it.blast, it.slow]
}

fn towers(rules: &Rulebook) -> String {
    let levels = LEVELS - u8::from(rules.has_forks());
    let row = |&kind| {
        let numbers = by_level(levels, |level| tower_numbers(rules.tower(kind, level)));
        format!("{kind:?} | {:?} | {numbers}", rules.tower(kind, 1).reach)
    };
    table(&format!("Tower | {TOWER_COLUMNS}"), rules.towers().iter().map(row))
}

fn power(power: Power) -> String {
    match power {
        Power::None => "–".into(),
        Power::Volley { targets } => format!("Fires at {targets} attackers at once"),
        Power::Pierce => "Ignores armour".into(),
        Power::Burn { damage, ticks } => format!(
            "Burns for {damage} a second for {} s, through armour; the burning are not healed",
            seconds(ticks)
        ),
        Power::Net { ticks } => format!("Brings flyers to the ground for {} s", seconds(ticks)),
        Power::Aura => "Hits all in range at once".into(),
        Power::Shatter { percent } => format!("Those it slows take {percent} % more from all hits"),
        Power::Hunt { percent } => {
            format!("Aims at Shamans and Sappers first, for {percent} % more")
        }
        Power::Slay { percent } => format!("Adds {percent} % of the target's full health"),
        Power::Chain { jumps, radius, percent } => {
            format!("Jumps {jumps} times, up to {radius} px, keeping {percent} % each time")
        }
        Power::Ramp { percent, most } => {
            format!("Stays on one target and adds {percent} % a shot, up to {most} times")
        }
    }
}

fn forks() -> String {
    let row = |fork: Fork| {
        let it = rules().fork(fork).unwrap();
        let numbers = by_level(1, |_| tower_numbers(it));
        format!("{:?}: {fork:?} | {:?} | {numbers} | {}", fork.kind(), it.reach, power(it.power))
    };
    table(&format!("Fork | {TOWER_COLUMNS} | Power"), Fork::ALL.map(row))
}

fn races(rules: &Rulebook) -> String {
    let row = |&race: &Race| {
        let numbers = by_level(LEVELS, |level| {
            let it = rules.race(race, level);
            [it.upgrade_price, it.price, it.health, it.speed, it.bounty, it.size, it.income]
        });
        format!("{race:?} | {:?} | {numbers}", rules.race(race, 1).layer)
    };
    let header = "Race | Travels | Upgrade | Price | Health | Speed | Bounty | Size | Income";
    table(header, rules.races().iter().map(row))
}

fn figures() -> String {
    let (traits, shockwave) = (rules().traits, rules().shockwave);
    let of = |race, number: fn(&RaceStats) -> u32| {
        by_level(LEVELS, |it| [number(rules().race(race, it))])
    };
    let rows = [
        format!("An Orc's armour | {}", of(Race::Orc, |it| it.armour)),
        format!(
            "A Shaman's healing, % of full health a second | {}",
            of(Race::Shaman, |it| it.heal)
        ),
        format!("The reach of healing, px | {}", traits.heal_radius),
        format!("Small slimes from one Slime | {}", of(Race::Slime, |it| it.splits)),
        format!("A small slime's health, % | {}", traits.small_health),
        format!("A small slime's speed, % | {}", traits.small_speed),
        format!("A Sapper's jam, ticks | {}", of(Race::Sapper, |it| it.jam)),
        format!("A Sapper's reach, px | {}", traits.jam_radius),
        format!("From one jam to the next, ticks | {}", traits.jam_reload),
        format!("A slow, ticks | {}", rules().slow_ticks),
        format!("The shockwave's reach, px | {}", shockwave.radius),
        format!("The shockwave's damage, % of full health | {}", shockwave.percent),
    ];
    table("Figure | Value", rows)
}

fn rounds() -> String {
    let mut game = Match::new(Setup::new(Settings::default(), Mode::Duel, 1)).unwrap();
    let row = |round| {
        let races = Race::ALL.into_iter().filter(|&race| rules().race_opens(race, 1) == round);
        let mut news: Vec<String> = races.map(spaced).collect();
        for level in 2..=LEVELS {
            let race_level = rules().race_opens(Race::Goblin, level) == round;
            news.extend(race_level.then(|| format!("race level {level}")));
            let tower_level = rules().tower_level_opens(level) == round;
            news.extend(tower_level.then(|| format!("tower level {level}")));
        }
        news.extend(game.offer().map(|_| "cards".to_owned()));
        let gold: u32 = game.field(Seat::First).gold().iter().map(|pile| pile.value).sum();
        let (room, health) = (game.army_limit(Seat::First), rules().health_percent(round));
        crate::second::pass_to(&mut game, round + 1);
        format!(
            "{round} | {room} | {health} | {} | {gold} | {}",
            rules().relief(round),
            listed(news)
        )
    };
    table("Round | Room | Health, % | Relief | Gold | New", (1..=ROUNDS_SHOWN).map(row))
}

/// A card's line is the comment above its name in the source.
fn cards() -> String {
    let source: Vec<&str> = include_str!("../../src/cards.rs").lines().map(str::trim).collect();
    let row = |card: Card| {
        let place = source.iter().position(|line| *line == format!("{card:?},")).unwrap();
        let [first, second] = rules().card(card).map(|number| number.to_string());
        let line = source[place - 1].trim_start_matches("/// ").trim_end_matches('.');
        let solo = if card.is_offensive() { "No" } else { "Yes" };
        format!(
            "{} | {} | {solo}",
            spaced(card),
            line.replace("{0}", &first).replace("{1}", &second)
        )
    };
    table("Card | Effect | In Single Player", rules().deck().map(row))
}

fn waves() -> String {
    let row = |difficulty| {
        let all = waves::all_waves(rules(), difficulty, 1);
        let [first, last] = [0, all.len() - 1].map(|it| waves::health(&all[it]));
        let led = (1..).zip(&all).filter(|(_, wave)| wave[0].0.boss);
        let bosses = listed(led.map(|(round, wave)| format!("{:?} in {round}", wave[0].0.race)));
        format!("{difficulty:?} | {} | {first} | {last} | {bosses}", all.len())
    };
    let header = "Difficulty | Waves | Health of the first | Health of the last | Bosses";
    table(header, Difficulty::ALL.map(row))
}

fn settings() -> String {
    let row = |setting: Setting| {
        let Range { min, max, default, .. } = setting.range();
        format!("{} | {default} | {min} to {max}", spaced(setting))
    };
    table("Setting | Default | Range", Setting::ALL.map(row))
}

#[test]
fn the_tables_are_those_of_the_game() {
    let first = Rulebook::version(1).unwrap();
    let mut page = std::fs::read_to_string(PAGE).unwrap().replace("\r\n", "\n");
    let is_updating = std::env::var_os("UPDATE_DOCS").is_some();
    for (name, table) in [
        ("rounds", rounds()),
        ("towers", towers(rules())),
        ("forks", forks()),
        ("races", races(rules())),
        ("figures", figures()),
        ("cards", cards()),
        ("waves", waves()),
        ("settings", settings()),
        ("first towers", towers(first)),
        ("first races", races(first)),
    ] {
        let mark = format!("<!-- generated: {name} -->\n");
        let from = page.find(&mark).expect(name) + mark.len();
        let to = from + page[from..].find("\n\n").unwrap() + 1;
        assert!(is_updating || page[from..to] == table, "run with UPDATE_DOCS=1 to write\n{table}");
        page.replace_range(from..to, &table);
    }
    if is_updating {
        std::fs::write(PAGE, page).unwrap();
    }
}

#[test]
fn the_example_of_a_map_file_is_the_coast() {
    let page = std::fs::read_to_string(PAGE.replace("rules.md", "maps.md")).unwrap();
    let example = page.split("```").find(|block| block.contains("fortress: ")).unwrap();
    assert_eq!(Map::parse(example).as_ref(), Ok(Map::built_in(MapKind::Coast)));
}
