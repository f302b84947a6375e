//! Help: the rules in brief, and a page for each tower and race drawn from the rules' own tables.

use super::launch::Launch;
use crate::names::{self, Facts};
use crate::screen::{Next, Shared};
use crate::words::{help as w, menus, names as terms};
use kit::palette::{GOLD, MOSS, NAVY};
use kit::widgets::back_button;
use kit::widgets::{self, BODY, Choice, Menu, PAGE, QUIET, Row};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Rect, Screen, Sprite, Style, Text, fill, sound};
use towers::{Heading, LEVELS, Race, Rulebook, TowerKind};
use towers_art::icons;

/// The rules, the screen and the controls, then the towers, then the races.
const FIRST_TOWER: usize = 3;
const FIRST_RACE: usize = FIRST_TOWER + TowerKind::COUNT;
const PAGES: usize = FIRST_RACE + Race::COUNT;

static TOP_BAR: [(&Sprite, Text); 6] = [
    (&icons::HEART, w::OWN_LIVES),
    (&icons::BLACK_HEART, w::THEIR_LIVES),
    (&icons::DOLLAR, w::CASH),
    (&icons::SWORD, w::OFFENCE_TOTAL),
    (&icons::SHIELD, w::DEFENCE_TOTAL),
    (&icons::RANGE, w::GAUGE),
];
static CONTROLS: [(&Sprite, Text); 4] = [
    (&icons::MENU, w::KEYS),
    (&icons::BUILD, w::TOUCH),
    (&icons::QUAKE, w::BATTLE_KEYS),
    (&icons::READY, w::KEYBOARD),
];

#[derive(Default)]
pub struct Help {
    menu: Menu,
    /// Not in the middle of a match, since it starts one.
    offers_tutorial: bool,
    page: Option<usize>,
}

impl Help {
    pub fn with_tutorial() -> Self {
        Self { offers_tutorial: true, ..Self::default() }
    }

    fn rows(&self) -> Vec<Row> {
        let mut rows = Vec::from([w::HOW_TO_PLAY, w::TOWERS, w::RACES].map(Row::new));
        rows.extend(self.offers_tutorial.then(|| Row::new(w::TUTORIAL)));
        rows
    }
}

impl Screen<Shared> for Help {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if let Some(page) = self.page {
            self.page = match event {
                Event::Key(Key::Left | Key::Up) | Event::Activate(0, _) => {
                    Some((page + PAGES - 1) % PAGES)
                }
                Event::Key(Key::Right | Key::Down | Key::Ok | Key::LeftSoft)
                | Event::Activate(1, _) => Some((page + 1) % PAGES),
                Event::Key(Key::RightSoft) => None,
                _ => return Next::Stay,
            };
            ui.cx.play(sound::MOVE);
            return Next::Stay;
        }
        match self.menu.handle(event, self.rows().len(), ui.cx) {
            Some(Choice::Row(row @ ..3)) => self.page = Some([0, FIRST_TOWER, FIRST_RACE][row]),
            Some(Choice::Row(_)) => return Launch::Tutorial.ask(ui),
            Some(Choice::Back) => return Next::BACK,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, Shared { store, .. }: &Shared, frame: &mut Frame) {
        match self.page {
            None => {
                towers_art::title(frame);
                let rows = self.rows();
                let inside = widgets::dialog(frame, "help", &menus::HELP, Menu::height(rows.len()));
                self.menu.draw(frame, inside, &rows);
            }
            Some(0) => {
                let balance = names::percent(store.profile.settings.spend_balance);
                let rules = [
                    (&icons::SEND, w::RULE_PLAN),
                    (&icons::SELL, w::RULE_INCOME),
                    (&icons::SHIELD, fill!(w::RULE_BALANCE, balance)),
                    (&icons::QUAKE, w::RULE_BATTLE),
                ];
                draw_notes(frame, &w::HOW_TO_PLAY, &rules);
            }
            Some(1) => draw_notes(frame, &w::TOP_BAR, &TOP_BAR),
            Some(2) => draw_notes(frame, &w::CONTROLS, &CONTROLS),
            Some(page @ ..FIRST_RACE) => draw_tower(frame, TowerKind::ALL[page - FIRST_TOWER]),
            Some(page) => draw_race(frame, Race::ALL[page - FIRST_RACE]),
        }
        if let Some(page) = self.page {
            let strip = PAGE.row(263, 24);
            widgets::button(frame, 0, strip.column(0, 80), &common::PREVIOUS, false);
            widgets::button(frame, 1, strip.column(144, 80), &common::NEXT, true);
            frame.text(strip, &fill!("{0}/{1}", page + 1, PAGES), QUIET.centred());
            frame.soft_keys(&common::NEXT, &common::BACK);
        }
        back_button(frame);
    }
}

/// Paragraphs, each beside its icon, spread over the page.
fn draw_notes(frame: &mut Frame, title: &Text, notes: &[(&Sprite, Text)]) {
    widgets::page(frame, "help-page", title);
    let inside = widgets::window(frame, PAGE.row(0, 258));
    let column = inside.column(22, inside.w - 22);
    let used: i32 =
        notes.iter().map(|(_, note)| frame.paragraph_height(column.w, note, BODY)).sum();
    let gap = (inside.h - used) / (notes.len() as i32 + 1);
    let mut top = gap;
    for (icon, note) in notes {
        let height = frame.paragraph(column.row(top, inside.h - top), note, BODY);
        frame.sprite_centred(icon, inside.row(top, height).column(0, 17));
        top += height + gap;
    }
}

fn draw_tower(frame: &mut Frame, kind: TowerKind) {
    let stats = |level| Rulebook::latest().tower(kind, level);
    let purpose = match kind {
        TowerKind::Arrow => w::ARROW,
        TowerKind::Cannon => w::CANNON,
        TowerKind::Flak => w::FLAK,
        TowerKind::Frost => w::FROST,
        TowerKind::Sniper => w::SNIPER,
        TowerKind::Tesla => w::TESLA,
    };
    let facts = |level| {
        let mut facts = names::tower_facts(stats(level));
        facts.push((terms::PRICE, names::money(stats(level).price)));
        facts
    };
    let portrait = |frame: &mut Frame, level, x, y| {
        towers_art::tower(frame, kind, level, Heading::RIGHT, x - 8, y - 8)
    };
    let kind_line = fill!(w::SHOOTS_AT, names::reach(stats(1).reach));
    draw_page(frame, &names::tower(kind), &purpose, &kind_line, &facts, &portrait);
}

fn draw_race(frame: &mut Frame, race: Race) {
    let stats = |level| Rulebook::latest().race(race, level);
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
    let facts = |level| {
        let mut facts = names::race_facts(stats(level));
        facts.push((terms::BOUNTY, names::money(stats(level).bounty)));
        let upgrade =
            if level == 1 { Text::fixed("–") } else { names::money(stats(level).upgrade_price) };
        facts.push((terms::UPGRADE, upgrade));
        facts
    };
    let portrait = |frame: &mut Frame, level, x, y| {
        towers_art::attacker(frame, race, level, Heading::DOWN, 0, x - 10, y - 10)
    };
    let kind_line = fill!(w::TRAVELS, names::layer(stats(1).layer));
    draw_page(frame, &names::race(race), &purpose, &kind_line, &facts, &portrait);
}

/// A column for each level.
fn draw_page(
    frame: &mut Frame,
    name: &Text,
    purpose: &Text,
    kind_line: &Text,
    facts: &dyn Fn(u8) -> Facts,
    portrait: &dyn Fn(&mut Frame, u8, i32, i32),
) {
    widgets::page(frame, "help-page", name);
    let about = widgets::window(frame, PAGE.row(0, 66));
    frame.label(about.row(0, 13), kind_line, Style::new(GOLD).bold());
    frame.paragraph(about.row(17, 36), purpose, BODY);
    let table = widgets::window(frame, PAGE.row(72, 186));
    for level in 1..=LEVELS {
        let column = table.column(16 + i32::from(level) * 39, 39);
        let stand = Rect::new(column.x + 3, column.y + 3, 33, 33);
        frame.rounded(stand, MOSS);
        portrait(frame, level, stand.centre().x, stand.centre().y);
        let heading = fill!(terms::LEVEL, level);
        frame.text(column.row(39, 11), &heading, Style::new(GOLD).centred());
        let facts = facts(level);
        frame.describe(&fill!("{0}: {1}", heading, names::listed(&facts)));
        for (index, (name, value)) in (0..).zip(&facts) {
            let row = table.row(55 + index * 20, 19);
            if level == 1 {
                frame.rounded(row, NAVY);
                frame.text(row.column(4, 52), name, QUIET);
            }
            frame.text(Rect { x: column.x, w: column.w, ..row }, value, BODY.centred());
        }
    }
}
