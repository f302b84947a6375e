//! Help: the rules in brief, and then the pages of `catalogue`. Every number in it is read from
//! the rulebook, which during a match is that match's own.

use super::catalogue;
use super::launch::Launch;
use crate::names;
use crate::screen::{Next, Shared};
use crate::words::{help as w, menus};
use kit::widgets::{self, BODY, Choice, Menu, PAGE, QUIET, Row, back_button};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Repeat, Screen, Scroller, Sprite, Text, fill, sound};
use towers::{Cards, Race, Rulebook, Settings, TowerKind};
use towers_art::icons;

/// The round with which the pages show how things grow.
const LATER_ROUND: u32 = 10;

static TOP_BAR: [(&Sprite, Text); 7] = [
    (&icons::HEART, w::OWN_LIVES),
    (&icons::BLACK_HEART, w::THEIR_LIVES),
    (&icons::DOLLAR, w::CASH),
    (&icons::SWORD, w::OFFENCE_TOTAL),
    (&icons::SHIELD, w::DEFENCE_TOTAL),
    (&icons::INCOME, w::ROUND_INCOME),
    (&icons::RANGE, w::GAUGE),
];
static CONTROLS: [(&Sprite, Text); 5] = [
    (&icons::MENU, w::KEYS),
    (&icons::BUILD, w::TOUCH),
    (&icons::QUAKE, w::BATTLE_KEYS),
    (&icons::SWAP, w::SWAP_KEYS),
    (&icons::READY, w::KEYBOARD),
];
static DUELS: [(&Sprite, Text); 4] = [
    (&icons::SHARE, w::DUEL_INVITE),
    (&icons::SEND, w::DUEL_ANY_TIME),
    (&icons::FAST, w::DUEL_LIVE),
    (&icons::MENU, w::DUEL_GAMES),
];

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Rules,
    Growth,
    TopBar,
    Controls,
    Maps,
    Duels,
    QuickMatch,
    Rivals,
    Spectators,
    Tower(TowerKind),
    Forks(TowerKind),
    Race(Race),
    /// From this card of the deck on.
    Cards(usize),
    Campaign,
    Daily,
}

pub struct Help {
    menu: Menu,
    rules: &'static Rulebook,
    /// The settings of the match beneath. With none, the tutorial is offered, which starts one.
    settings: Option<Settings>,
    page: Option<usize>,
}

impl Help {
    pub fn with_tutorial() -> Self {
        Self { menu: Menu::default(), rules: Rulebook::latest(), settings: None, page: None }
    }

    pub fn during(game: &towers::Match) -> Self {
        Self { rules: game.rules(), settings: Some(*game.settings()), ..Self::with_tutorial() }
    }

    fn pages(&self) -> Vec<Page> {
        let rules = self.rules;
        let mut pages = vec![Page::Rules];
        pages.extend(rules.has_forks().then_some(Page::Growth));
        pages.extend([Page::TopBar, Page::Controls, Page::Duels]);
        pages.extend([Page::QuickMatch, Page::Rivals, Page::Spectators]);
        for &kind in rules.towers() {
            pages.push(Page::Tower(kind));
            pages.extend(rules.has_forks().then_some(Page::Forks(kind)));
        }
        pages.extend(rules.races().iter().map(|&race| Page::Race(race)));
        pages.extend((0..rules.deck().count()).step_by(catalogue::CARDS_A_PAGE).map(Page::Cards));
        pages.extend([Page::Campaign, Page::Daily]);
        pages.extend(self.settings.is_none().then_some(Page::Maps));
        pages
    }

    /// Each with the index of its first page. The tutorial has none.
    fn chapters(&self) -> Vec<(Text, Option<usize>)> {
        let firsts = [
            (w::HOW_TO_PLAY, Page::Rules),
            (w::TOWERS, Page::Tower(TowerKind::Arrow)),
            (w::RACES, Page::Race(Race::Goblin)),
            (w::CARDS, Page::Cards(0)),
            (crate::words::challenges::CAMPAIGN, Page::Campaign),
            (crate::words::challenges::DAILY, Page::Daily),
            (crate::words::maps::MAP_EDITOR, Page::Maps),
        ];
        let pages = self.pages();
        let found =
            firsts.map(|(name, first)| (name, pages.iter().position(|&page| page == first)));
        let mut chapters: Vec<_> = found.into_iter().filter(|(_, page)| page.is_some()).collect();
        chapters.extend(self.settings.is_none().then_some((w::TUTORIAL, None)));
        chapters
    }

    fn draw_page(&self, frame: &mut Frame, page: Page, settings: &Settings) {
        let rules = self.rules;
        match page {
            Page::Rules => {
                let mut notes = vec![
                    (&icons::SEND, w::RULE_PLAN),
                    (&icons::SELL, w::RULE_INCOME),
                    (
                        &icons::SHIELD,
                        fill!(w::RULE_BALANCE, names::percent(settings.spend_balance)),
                    ),
                    (&icons::QUAKE, w::RULE_BATTLE),
                ];
                notes.extend(rules.deck().next().map(|_| (&icons::CARDS, w::RULE_CARDS)));
                draw_notes(frame, &w::HOW_TO_PLAY, &notes);
            }
            Page::Growth => draw_notes(frame, &w::GROWTH, &growth(rules, settings)),
            Page::TopBar => draw_notes(frame, &w::TOP_BAR, &TOP_BAR),
            Page::Duels => draw_notes(frame, &w::DUELS, &DUELS),
            Page::Spectators => {
                draw_notes(frame, &crate::words::watch::SPECTATORS, &crate::watch::HELP)
            }
            Page::Rivals => draw_notes(frame, &crate::words::rivals::HELP, &crate::rivals::HELP),
            Page::QuickMatch => {
                draw_notes(frame, &crate::words::quick::QUICK_MATCH, &crate::quick::help())
            }
            Page::Controls => draw_notes(frame, &w::CONTROLS, &CONTROLS),
            Page::Daily => draw_notes(frame, &crate::words::challenges::DAILY, &crate::daily::HELP),
            Page::Campaign => {
                draw_notes(frame, &crate::words::challenges::CAMPAIGN, &crate::campaign::HELP)
            }
            Page::Maps => crate::maps::guide::draw(frame),
            Page::Tower(kind) => catalogue::draw_tower(frame, rules, kind),
            Page::Forks(kind) => catalogue::draw_forks(frame, rules, kind),
            Page::Race(race) => catalogue::draw_race(frame, rules, race),
            Page::Cards(first) => catalogue::draw_cards(frame, rules, first),
        }
    }
}

impl Screen<Shared> for Help {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if let Some(page) = self.page {
            let pages = self.pages().len();
            self.page = match event {
                Event::Key(Key::Left | Key::Up) | Event::Activate(0, _) => {
                    Some((page + pages - 1) % pages)
                }
                Event::Key(Key::Right | Key::Down | Key::Ok | Key::LeftSoft)
                | Event::Activate(1, _) => Some((page + 1) % pages),
                Event::Scroll { first, .. } if usize::from(*first) != page => Some((*first).into()),
                Event::Key(Key::RightSoft) => None,
                _ => return Next::Stay,
            };
            cx.play(sound::MOVE);
            return Next::Stay;
        }
        let chapters = self.chapters();
        match self.menu.handle(event, chapters.len(), cx) {
            Some(Choice::Row(row)) if chapters[row].1.is_some() => self.page = chapters[row].1,
            Some(Choice::Row(_)) => return Launch::Tutorial.ask(&mut shared.ui(cx)),
            Some(Choice::Back) => return Next::BACK,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        if let Some(page) = self.page {
            let (pages, strip) = (self.pages(), PAGE.row(259, 31));
            let settings = self.settings.as_ref().unwrap_or(&shared.store.profile.settings);
            self.draw_page(frame, pages[page], settings);
            for (id, left, label) in [(0, 0, common::PREVIOUS), (1, 144, common::NEXT)] {
                widgets::button(frame, id, strip.column(left, 80), &label, id == 1);
                frame.repeats(Repeat::EveryPress);
            }
            frame.text(strip, &fill!("{0}/{1}", page + 1, pages.len()), QUIET.centred());
            frame.description.scroller = Some(Scroller::pages(PAGE.row(0, 259), page, pages.len()));
            frame.soft_keys(&common::NEXT, &common::BACK);
        } else {
            towers_art::title(frame);
            let rows: Vec<_> =
                self.chapters().into_iter().map(|(name, _)| Row::new(name)).collect();
            let inside = widgets::dialog(frame, "help", &menus::HELP, Menu::height(rows.len()));
            self.menu.draw(frame, inside, &rows);
        }
        back_button(frame);
    }
}

fn growth(rules: &Rulebook, settings: &Settings) -> [(&'static Sprite, Text); 4] {
    let income = |race| names::money(rules.race(race, 1).income);
    let places = |round| rules.army_limit(round, settings.money, Cards::NONE);
    let health = names::percent(rules.health_percent(LATER_ROUND));
    let (relief, wave) = (names::money(rules.relief(1)), rules.shockwave);
    [
        (&icons::INCOME, fill!(w::RULE_SENDING, income(Race::Goblin), income(Race::Wolf))),
        (&icons::ROOM, fill!(w::RULE_ROOM, places(1), places(LATER_ROUND), LATER_ROUND)),
        (&icons::SWORD, fill!(w::RULE_HARDENING, LATER_ROUND, health)),
        (
            &icons::HEART,
            fill!(w::RULE_RELIEF, relief, names::cells(wave.radius), names::percent(wave.percent)),
        ),
    ]
}

/// Paragraphs, each beside its icon, spread over the page.
pub fn draw_notes(frame: &mut Frame, title: &Text, notes: &[(&Sprite, Text)]) {
    widgets::page(frame, "help-page", title);
    let inside = widgets::window(frame, catalogue::SHEET);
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
