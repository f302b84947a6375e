//! Help's pages for each tower, pair of forks, race and card.

use crate::names::{self, Facts};
use crate::words::{help as w, names as terms};
use kit::palette::{GOLD, LIME, MOSS, NAVY};
use kit::widgets::{self, BODY, PAGE, QUIET};
use kit::{Frame, Rect, Style, Text, fill};
use towers::{Heading, LEVELS, Race, Rulebook, TowerKind};
use towers_art::CARD_PX;

/// The page above its buttons.
pub const SHEET: Rect = PAGE.row(0, 256);
pub const CARDS_A_PAGE: usize = 6;

pub fn draw_tower(frame: &mut Frame, rules: &Rulebook, kind: TowerKind) {
    let purpose = match kind {
        TowerKind::Arrow => w::ARROW,
        TowerKind::Cannon => w::CANNON,
        TowerKind::Flak => w::FLAK,
        TowerKind::Frost => w::FROST,
        TowerKind::Sniper => w::SNIPER,
        TowerKind::Tesla => w::TESLA,
    };
    let facts = |level| {
        let stats = rules.tower(kind, level);
        let mut facts = names::tower_facts(stats);
        facts.push((terms::PRICE, names::money(stats.price)));
        facts.extend(
            rules.has_forks().then(|| (w::OPENS_ROW, rules.tower_level_opens(level).into())),
        );
        facts
    };
    let portrait = |frame: &mut Frame, level, x, y| {
        towers_art::tower(frame, kind, level, Heading::RIGHT, x - 8, y - 8)
    };
    let heading = fill!(w::SHOOTS_AT, names::reach(rules.tower(kind, 1).reach));
    let rest = draw_about(frame, &names::tower(kind), &heading, &purpose, &Text::EMPTY);
    draw_table(frame, rest, LEVELS - u8::from(rules.has_forks()), &facts, &portrait);
}

pub fn draw_forks(frame: &mut Frame, rules: &Rulebook, kind: TowerKind) {
    widgets::page(frame, "help-page", &fill!(w::FORKS, names::tower(kind)));
    let hint = fill!(w::FORKS_HINT, rules.tower_level_opens(LEVELS));
    frame.label(SHEET.row(-2, 12).inset(-4, 0), &hint, BODY.shadowed().centred());
    for (index, fork) in (0..).zip(kind.forks()) {
        let Some(stats) = rules.fork(fork) else { continue };
        let inside = widgets::window(frame, SHEET.row(13 + index * 123, 120));
        let (stand, words) =
            (Rect::new(inside.x, inside.y, 27, 27), inside.column(33, inside.w - 33));
        frame.rounded(stand, MOSS);
        towers_art::fork(frame, fork, Heading(6), stand.x + 5, stand.y + 5);
        frame.label(words.row(0, 13), &names::fork(fork), Style::new(GOLD).bold());
        frame.label(words.row(0, 13), &names::money(stats.price), Style::new(GOLD).right());
        frame.label(words.row(14, 13), &fill!(w::SHOOTS_AT, names::reach(stats.reach)), QUIET);
        frame.paragraph(inside.row(31, 36), &names::fork_text(rules, fork), BODY);
        let facts = names::tower_facts(stats);
        for (index, (name, value)) in (0..).zip(&facts) {
            let cell = inside.row(68 + index / 2 * 14, 13).column(index % 2 * 107, 105);
            frame.rounded(cell, NAVY);
            frame.text(cell.inset(3, 0), name, QUIET);
            frame.text(cell.inset(3, 0), value, BODY.right());
        }
        frame.describe(&names::listed(&facts));
    }
}

/// What beats a race. It speaks of forks, so a rulebook without them has none.
fn counter(rules: &Rulebook, race: Race) -> Text {
    match race {
        _ if !rules.has_forks() => Text::EMPTY,
        Race::Goblin => w::GOBLIN_COUNTER,
        Race::Wolf => w::WOLF_COUNTER,
        Race::Orc => w::ORC_COUNTER,
        Race::Golem => w::GOLEM_COUNTER,
        Race::Bat => w::BAT_COUNTER,
        Race::Dragon => w::DRAGON_COUNTER,
        Race::Shaman => w::SHAMAN_COUNTER,
        Race::Slime => w::SLIME_COUNTER,
        Race::Sapper => w::SAPPER_COUNTER,
    }
}

fn about_race(rules: &Rulebook, race: Race) -> Text {
    let purpose = match race {
        Race::Goblin => w::GOBLIN,
        Race::Wolf => w::WOLF,
        Race::Orc => w::ORC,
        Race::Golem => w::GOLEM,
        Race::Bat => w::BAT,
        Race::Dragon => w::DRAGON,
        Race::Shaman => w::SHAMAN,
        Race::Slime => w::SLIME,
        Race::Sapper => w::SAPPER,
    };
    let (stats, table) = (rules.race(race, 1), rules.traits);
    let traits = [
        (stats.armour > 0, w::ARMOURED),
        (stats.nimble, w::NIMBLE),
        (stats.heal > 0, fill!(w::HEALS, names::cells(table.heal_radius))),
        (stats.splits > 0, fill!(w::SPLITS, stats.splits, names::percent(table.small_health))),
        (
            stats.jam > 0,
            fill!(w::JAMS, names::cells(table.jam_radius), names::duration(table.jam_reload)),
        ),
    ];
    traits.into_iter().filter(|it| it.0).fold(purpose, |text, it| fill!("{0} {1}", text, it.1))
}

pub fn draw_race(frame: &mut Frame, rules: &Rulebook, race: Race) {
    let first = rules.race(race, 1);
    let facts = |level| {
        let stats = rules.race(race, level);
        let upgrade =
            if level == 1 { Text::fixed("–") } else { names::money(stats.upgrade_price) };
        let rows = [
            (true, terms::HEALTH, stats.health.into()),
            (true, terms::SPEED, stats.speed.into()),
            (first.armour > 0, w::ARMOUR_ROW, stats.armour.into()),
            (first.heal > 0, w::HEAL_ROW, names::percent(stats.heal)),
            (first.jam > 0, w::JAM_ROW, names::duration(stats.jam)),
            (true, terms::PRICE, names::money(stats.price)),
            (rules.has_forks(), w::INCOME_ROW, names::money(stats.income)),
            (true, terms::BOUNTY, names::money(stats.bounty)),
            (true, w::UPGRADE_ROW, upgrade),
            (rules.has_forks(), w::OPENS_ROW, rules.race_opens(race, level).into()),
        ];
        rows.into_iter().filter(|row| row.0).map(|(_, name, value)| (name, value)).collect()
    };
    let portrait = |frame: &mut Frame, level, x, y| {
        towers_art::attacker(frame, race, level, Heading::DOWN, 0, x - 10, y - 10)
    };
    let mut heading = fill!(w::TRAVELS, names::layer(first.layer));
    if rules.has_forks() {
        heading = fill!("{0} · {1}", heading, fill!(w::PLACES, first.size));
    }
    let rest = draw_about(
        frame,
        &names::race(race),
        &heading,
        &about_race(rules, race),
        &counter(rules, race),
    );
    draw_table(frame, rest, LEVELS, &facts, &portrait);
}

pub fn draw_cards(frame: &mut Frame, rules: &Rulebook, first: usize) {
    widgets::page(frame, "help-page", &w::CARDS);
    let inside = widgets::window(frame, SHEET);
    for (index, card) in (0..).zip(rules.deck().skip(first).take(CARDS_A_PAGE)) {
        let row = inside.row(index * 41, 41);
        let words = row.column(CARD_PX + 5, row.w - CARD_PX - 5);
        towers_art::card(frame, card, row.x, row.y + 3);
        frame.label(words.row(2, 11), &names::card(card), Style::new(GOLD).bold());
        frame.paragraph(words.row(14, 26), &names::card_text(rules, card), BODY);
    }
}

/// Starts a page with a window of prose, and returns what is left of the sheet.
fn draw_about(
    frame: &mut Frame,
    name: &Text,
    heading: &Text,
    about: &Text,
    counter: &Text,
) -> Rect {
    widgets::page(frame, "help-page", name);
    let paragraphs = [(about, BODY), (counter, Style::new(LIME))];
    let paragraphs = paragraphs.into_iter().filter(|(text, _)| !text.is_empty());
    let heights =
        paragraphs.clone().map(|(text, style)| frame.paragraph_height(SHEET.w - 12, text, style));
    let height = 24 + heights.sum::<i32>();
    let inside = widgets::window(frame, SHEET.row(0, height));
    frame.label(inside.row(0, 11), heading, Style::new(GOLD).bold());
    paragraphs.fold(13, |top, (text, style)| {
        top + frame.paragraph(inside.row(top, inside.h - top), text, style)
    });
    SHEET.row(height + 3, SHEET.h - height - 3)
}

/// A column for each level.
fn draw_table(
    frame: &mut Frame,
    area: Rect,
    levels: u8,
    facts: &dyn Fn(u8) -> Facts,
    portrait: &dyn Fn(&mut Frame, u8, i32, i32),
) {
    let (table, width) = (widgets::window(frame, area), 152 / i32::from(levels));
    for level in 1..=levels {
        let column = table.column(60 + i32::from(level - 1) * width, width);
        let stand = Rect::new(column.centre().x - 13, column.y, 27, 25);
        frame.rounded(stand, MOSS);
        portrait(frame, level, stand.centre().x, stand.centre().y);
        let (heading, facts) = (fill!(terms::LEVEL, level), facts(level));
        frame.text(column.row(26, 11), &heading, Style::new(GOLD).centred());
        frame.describe(&fill!("{0}: {1}", heading, names::listed(&facts)));
        let pitch = ((table.h - 37) / facts.len() as i32).min(20);
        for (index, (name, value)) in (0..).zip(&facts) {
            let row = table.row(38 + index * pitch, pitch - 1);
            if level == 1 {
                frame.rounded(row, NAVY);
                frame.text(row.column(3, 60), name, QUIET);
            }
            frame.text(Rect { x: column.x, w: column.w, ..row }, value, BODY.centred());
        }
    }
}
