//! The tables in docs/rules.md are those of the game. A failure prints the table to paste there.

use towers::*;

use crate::scene::*;

fn assert_documented(header: &str, rows: impl IntoIterator<Item = String>) {
    let rule = "|---".repeat(header.split('|').count());
    let rows: String = rows.into_iter().map(|row| format!("| {row} |\n")).collect();
    let table = format!("\n| {header} |\n{rule}|\n{rows}\n");
    assert!(include_str!("../../../../../../docs/rules.md").contains(&table), "{table}");
}

/// A cell for each column, with a number for each level.
fn by_level<const N: usize>(columns: impl Fn(u8) -> [u32; N]) -> String {
    let cell = |column: usize| match columns(LEVELS)[column] {
        0 => "–".to_owned(),
        _ => Vec::from_iter((1..=LEVELS).map(|it| columns(it)[column].to_string())).join(", "),
    };
    Vec::from_iter((0..N).map(cell)).join(" | ")
}

#[test]
fn the_towers_are_documented() {
    let row = |kind| {
        let cells = by_level(|level| {
            let it = tower(kind, level);
            [it.price, it.damage, it.range, it.reload, it.blast, it.slow]
        });
        format!("{kind:?} | {:?} | {cells}", tower(kind, 1).reach)
    };
    let header = "Tower | Shoots | Price | Damage | Range | Reload | Blast | Slow, %";
    assert_documented(header, TowerKind::ALL.map(row));
}

#[test]
fn the_races_are_documented() {
    let row = |kind| {
        let cells = by_level(|level| {
            let it = race(kind, level);
            [it.upgrade_price, it.price, it.health, it.speed, it.bounty]
        });
        format!("{kind:?} | {:?} | {cells}", race(kind, 1).layer)
    };
    let header = "Race | Travels | Upgrade | Price | Health | Speed | Bounty";
    assert_documented(header, first_rules().races().iter().copied().map(row));
}

#[test]
fn the_waves_are_documented() {
    let row = |difficulty| {
        let (_, waves) = crate::solo::all_waves(difficulty, 1);
        let [first, last] = [0, waves.len() - 1].map(|it| crate::solo::health(&waves[it]));
        format!("{difficulty:?} | {} | {first} | {last}", waves.len())
    };
    let header = "Difficulty | Waves | Health of the first | Health of the last";
    assert_documented(header, Difficulty::ALL.map(row));
}

#[test]
fn the_settings_are_documented() {
    let row = |setting: Setting| {
        let Range { min, max, default, .. } = setting.range();
        let name = format!("{setting:?}");
        let spaced = |(index, letter): (usize, char)| match index > 0 && letter.is_uppercase() {
            true => format!(" {}", letter.to_lowercase()),
            false => letter.to_string(),
        };
        format!(
            "{} | {default} | {min} to {max}",
            String::from_iter(name.char_indices().map(spaced))
        )
    };
    assert_documented("Setting | Default | Range", Setting::ALL.map(row));
}
