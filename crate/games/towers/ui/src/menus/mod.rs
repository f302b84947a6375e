//! The main menu and the short lists that it leads to.

pub mod catalogue;
mod challenges;
pub mod help;
pub mod launch;
mod pictures;
mod settings;

use crate::local::Local;
use crate::maps::{self, choice};
use crate::names;
use crate::online::{self, Duels, Games};
use crate::quick;
use crate::replays::Shelf;
use crate::saving::SavedData;
use crate::screen::{Next, Shared, Ui};
use crate::store::{Best, Store};
use crate::words::{apart, menus as w};
use help::Help;
use kit::widgets::{Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Effect, Environment, Event, Extra, Frame, Install, Key, Screen, Text, fill};
use launch::Launch;
use settings::SettingsScreen;
use towers::replay::Against;
use towers::{Difficulty, Mode, Rulebook};

#[derive(Clone, Debug, PartialEq)]
pub enum Page {
    /// Its rows are decided as the page opens, so that none moves.
    Main {
        /// There is a match to continue.
        games: bool,
        /// My Games leads to them, so it shows for their sake too.
        rivals: bool,
        install: bool,
    },
    NewGame,
    Solo,
    Computer,
    Challenges,
    Extras,
    Install,
    Unfinished(Launch),
    Off,
}

#[derive(Clone)]
enum Action {
    Page(Page),
    Back,
    Open(challenges::Opener),
    Ask(Launch),
    Start(Launch),
    ResumeLocal,
    Map,
    Settings,
    Help,
    Replays,
    Extra(Extra),
    Effect(Effect),
    Quit,
}

/// Where New Game offers the tutorial.
const LEARN_ROW: usize = 5;
/// Above it is Quick Match, whose place is kept until a server has offered it.
const HOST_ROW: usize = 1;

pub struct Menus {
    page: Page,
    menu: Menu,
}

impl Menus {
    pub fn main(ui: &Ui) -> Self {
        let install = ui.cx.env.platform.install != Install::Installed;
        Self::at(Page::Main {
            games: ui.store.has_local(ui.cx)
                || ui.store.challenges(ui.cx).next().is_some()
                || ui.store.open_duels().next().is_some(),
            rivals: ui.store.has_rivals(ui.cx),
            install,
        })
    }

    pub fn new_game() -> Self {
        Self::at(Page::NewGame)
    }

    pub fn computer() -> Self {
        Self::at(Page::Computer)
    }

    pub fn off() -> Self {
        Self::at(Page::Off)
    }

    fn at(page: Page) -> Self {
        Self { menu: Menu::at(if page == Page::NewGame { HOST_ROW } else { 0 }), page }
    }

    fn entries(&self, store: &Store, duels: &Duels, env: &Environment) -> (Vec<Row>, Vec<Action>) {
        let (mut rows, mut actions) = (Vec::new(), Vec::new());
        let mut add = |label: Text, value: Text, action: Action| {
            let adjustable = matches!(action, Action::Map);
            rows.push(Row { adjustable, ..Row::with_value(label, value) });
            actions.push(action);
        };
        let mut plain = |label: Text, action: Action| add(label, Text::EMPTY, action);
        let (settings, platform) = (&store.profile.settings, &env.platform);
        match &self.page {
            &Page::Main { games, rivals, install } => {
                if games {
                    plain(w::CONTINUE_MATCH, Action::Open(online::most_urgent));
                }
                plain(w::NEW_GAME, Action::Page(Page::NewGame));
                if games || rivals {
                    let awaiting = match store.awaiting_player(env.date()) {
                        0 => Text::EMPTY,
                        count => fill!("★{0}", count),
                    };
                    add(apart::MY_GAMES, awaiting, Action::Open(|_| Next::open(Games::default())));
                }
                let mut plain = |label: Text, action: Action| add(label, Text::EMPTY, action);
                plain(crate::words::challenges::CHALLENGES, Action::Page(Page::Challenges));
                plain(w::SETTINGS, Action::Settings);
                plain(w::HELP, Action::Help);
                plain(w::EXTRAS, Action::Page(Page::Extras));
                match platform.install {
                    _ if !install => {}
                    Install::Offered => plain(w::INSTALL, Action::Effect(Effect::Install)),
                    _ => plain(w::INSTALL, Action::Page(Page::Install)),
                }
                plain(w::QUIT, Action::Quit);
                // It comes at any time, and so goes last, to a place that is kept for it.
                if platform.update_ready {
                    plain(w::UPDATE, Action::Effect(Effect::Update));
                }
            }
            Page::NewGame => {
                if duels.mail.about().is_some_and(|server| server.quick_match) {
                    use crate::words::quick::{GIST, QUICK_MATCH};
                    add(QUICK_MATCH, GIST, Action::Open(quick::open));
                } else {
                    add(Text::EMPTY, Text::EMPTY, Action::Open(|_| Next::Stay));
                }
                add(w::HOST_GAME, w::HOST_GIST, Action::Open(online::host));
                add(w::JOIN_GAME, w::JOIN_GIST, Action::Open(|ui| online::join(String::new(), ui)));
                add(w::SINGLE_PLAYER, w::SOLO_GIST, Action::Page(Page::Solo));
                add(w::VERSUS_COMPUTER, w::COMPUTER_GIST, Action::Page(Page::Computer));
                if !store.profile.coached {
                    add(w::LEARN, w::LEARN_GIST, Action::Ask(Launch::Tutorial));
                }
            }
            Page::Solo => {
                for level in Difficulty::ALL {
                    let launch = Launch::Local(Mode::Solo(level), Against::Waves);
                    add(
                        names::difficulty(level),
                        record(
                            store.best(settings.map, level).filter(|_| store.chosen_map.is_none()),
                            level,
                        ),
                        Action::Ask(launch),
                    );
                }
            }
            Page::Computer => {
                for level in Difficulty::ALL {
                    plain(
                        names::difficulty(level),
                        Action::Ask(Launch::Local(Mode::Duel, Against::Computer(level))),
                    );
                }
            }
            Page::Challenges => {
                for (label, open) in challenges::rows() {
                    plain(label, Action::Open(open));
                }
            }
            Page::Extras => {
                plain(w::MINES, Action::Extra(Extra::Mines));
                plain(w::BOTS, Action::Extra(Extra::Bots));
                plain(w::REPLAYS, Action::Replays);
                let editor = Action::Open(|_| Next::open(maps::Shelf::default()));
                plain(crate::words::maps::MAP_EDITOR, editor);
            }
            Page::Unfinished(launch) => {
                plain(w::CONTINUE_MATCH, Action::ResumeLocal);
                plain(w::START_ANEW, Action::Start(launch.clone()));
            }
            Page::Install => plain(common::OK, Action::Back),
            Page::Off => plain(w::SWITCH_ON, Action::Back),
        }
        if matches!(self.page, Page::NewGame | Page::Solo | Page::Computer) {
            add(crate::words::names::MAP, choice::value(store), Action::Map);
        }
        (rows, actions)
    }
}

fn record(best: Option<Best>, difficulty: Difficulty) -> Text {
    let waves = |rules: &Rulebook| rules.solo_rounds(difficulty);
    let Some((best, rules)) = best.and_then(|best| Some((best, Rulebook::version(best.rules)?)))
    else {
        return fill!(w::WAVES, waves(Rulebook::latest()));
    };
    let text = match best.lives {
        0 => fill!(w::BEST_WAVES, best.waves, waves(rules)),
        lives if best.endless_waves() > 0 => {
            fill!(crate::words::challenges::BEST_ENDLESS, lives, best.waves)
        }
        lives => fill!(w::BEST_WON, lives),
    };
    if best.rules == towers::RULES_VERSION {
        text
    } else {
        fill!(crate::words::saving::OLD_BEST, text)
    }
}

impl Screen<Shared> for Menus {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if matches!((&self.page, event), (Page::NewGame, Event::Shown)) {
            // Ahead of need, so that Host Game knows what it can offer.
            ui.duels.mail.ask_about(ui.cx);
        }
        if matches!((&self.page, event), (Page::Main { .. }, Event::Shown)) {
            let main = Self::main(ui);
            if main.page != self.page {
                *self = main;
            }
        }
        if let (Page::Challenges, Event::Edited { accepted: true, .. }) = (&self.page, event) {
            // A text with a link in it never gets this far.
            ui.refuse(crate::words::daily::NO_LINK);
        }
        let (rows, actions) = self.entries(ui.store, ui.duels, &ui.cx.env);
        let choice = self.menu.handle(event, actions.len(), ui.cx);
        if rows.get(self.menu.cursor).is_some_and(|row| row.label.is_empty()) {
            self.menu.cursor =
                if *event == Event::Key(Key::Up) { rows.len() - 1 } else { HOST_ROW };
        }
        let action = match choice {
            Some(Choice::Row(row)) => actions[row].clone(),
            Some(Choice::Back) => Action::Back,
            // Left and right change the map from any row of a page that shows it.
            Some(Choice::Adjust(_, by)) if matches!(actions.last(), Some(Action::Map)) => {
                choice::step(by, ui);
                return Next::Stay;
            }
            // The main menu's small buttons lie side by side.
            Some(Choice::Adjust(_, by)) if matches!(self.page, Page::Main { .. }) => {
                let step = Event::Key(if by < 0 { Key::Up } else { Key::Down });
                self.menu.handle(&step, actions.len(), ui.cx);
                return Next::Stay;
            }
            _ => return Next::Stay,
        };
        if matches!(action, Action::Page(Page::NewGame)) {
            choice::renew_surprise(ui);
        }
        let is_unsaved = ui.cx.env.storage_problem.is_some();
        match action {
            Action::Page(Page::NewGame)
                if !ui.store.profile.coached && ui.cx.env.source.points() =>
            {
                // A finger needs no cursor, so it can show a newcomer what to press.
                return Next::open(Self { page: Page::NewGame, menu: Menu::at(LEARN_ROW) });
            }
            Action::Page(page) => return Next::open(Self::at(page)),
            Action::Back if matches!(self.page, Page::Main { .. }) => {}
            Action::Back => return Next::BACK,
            Action::Open(open) => return open(ui),
            Action::Ask(launch) => return launch.ask(ui),
            Action::Start(launch) => return launch.start(ui),
            Action::ResumeLocal => return Local::resume(ui),
            Action::Settings => return Next::Open(Box::<SettingsScreen>::default()),
            Action::Help => return Next::open(Help::with_tutorial()),
            Action::Replays => return Next::Open(Box::<Shelf>::default()),
            Action::Extra(extra) => return Next::Fetch(extra),
            Action::Map => choice::step(1, ui),
            Action::Effect(Effect::Update) if is_unsaved => {
                return SavedData::before(Effect::Update);
            }
            Action::Quit if is_unsaved => return SavedData::before(Effect::Quit),
            Action::Effect(effect) => ui.cx.request(effect),
            Action::Quit => {
                ui.cx.request(Effect::Quit);
                return Next::open(Self::off());
            }
        }
        Next::Stay
    }

    fn draw(&self, Shared { store, duels, .. }: &Shared, frame: &mut Frame) {
        let (rows, _) = self.entries(store, duels, &frame.env);
        pictures::draw(frame, &self.page, self.menu, &rows, store);
    }
}
