//! The screens that are a list of actions, each with a keyboard shortcut (rule 11).

use kit::palette::{INK, MIST, NIGHT, SLATE};
use kit::widgets::{self, BODY, Choice, Menu, PAGE, Row};
use kit::words::common;
use kit::{Context, Environment, Event, Frame, Key, Rect, Style, Text};
use mines::{Mode, Rank};

use crate::action::Action;
use crate::boards::{self, Export};
use crate::shared::Shared;
use crate::words::{boards as board_words, menus as w, play, scores};
use crate::{Next, Screen, art, victory, wording};

const KEYCAP_WIDTH: i32 = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Title,
    Modes,
    Settings,
    Paused,
    Won,
    Open,
    Share,
    Replace,
}

struct Entry(char, Row, Action);

fn plain(key: char, label: Text, action: Action) -> Entry {
    Entry(key, Row::new(label), action)
}

fn switch(key: char, label: Text, on: bool, action: Action) -> Entry {
    Entry(key, Row::switch(label, on), action)
}

impl Page {
    pub fn menu(self) -> Menus {
        Menus { page: self, menu: Menu::default() }
    }

    pub fn shortcut(self, key: Key, shared: &Shared, env: &Environment) -> Option<Action> {
        let pressed = match key {
            Key::Letter(letter) => letter,
            Key::Digit(digit) => char::from_digit(digit.into(), 10)?,
            _ => return None,
        };
        self.entries(shared, env).iter().find(|entry| entry.0 == pressed).map(|entry| entry.2)
    }

    fn entries(self, shared: &Shared, env: &Environment) -> Vec<Entry> {
        let settings = &shared.settings;
        let no_guess = || switch('g', w::NO_GUESS, settings.no_guess, Action::SwitchGuessing);
        let help_mode = || switch('l', w::HELP_MODE, settings.help_on, Action::SwitchHelp);
        let mode = |key, mode: Mode, action| {
            Entry(key, Row::with_value(wording::mode(Some(mode)), wording::measures(mode)), action)
        };
        let rank = |key, rank| mode(key, Mode::Fixed(rank), Action::Start(Mode::Fixed(rank)));
        match self {
            Self::Title => vec![
                match shared.can_continue() {
                    true => plain('p', w::CONTINUE_GAME, Action::Continue),
                    false => plain('p', w::PLAY, Action::Again),
                },
                plain('n', w::NEW_GAME, Action::Go(Self::Modes)),
                plain('o', w::OPEN_BOARD, Action::Go(Self::Open)),
                plain('t', w::TOP_TEN, Action::TopTen),
                plain('i', w::GUIDE, Action::Guide),
                plain('s', w::SETTINGS, Action::Go(Self::Settings)),
                plain('a', w::ABOUT, Action::About),
            ],
            Self::Modes => vec![
                rank('1', Rank::Beginner),
                rank('2', Rank::Semiprofi),
                rank('3', Rank::Profi),
                mode('4', Mode::Custom(settings.custom), Action::Custom),
                no_guess(),
            ],
            Self::Settings => vec![
                no_guess(),
                help_mode(),
                switch('z', w::SMALL_CELLS, settings.small_cells, Action::SwitchCells),
                switch('u', common::SOUND, env.preferences.sound, Action::SwitchSound),
            ],
            Self::Paused => vec![
                plain(
                    'p',
                    if shared.game.is_over() { w::VIEW_BOARD } else { w::RESUME },
                    Action::Back,
                ),
                plain('h', play::HELP, Action::OnField('h')),
                help_mode(),
                plain('v', play::OVERVIEW, Action::OnField('v')),
                plain('n', w::NEW_GAME, Action::Go(Self::Modes)),
                plain('r', w::SAME_BOARD, Action::SameBoard),
                plain('e', w::SHARE_BOARD, Action::Go(Self::Share)),
                plain('s', w::SETTINGS, Action::Go(Self::Settings)),
                plain('i', w::GUIDE, Action::Guide),
                plain('x', w::LEAVE, Action::Title),
            ],
            Self::Won => {
                let naming = plain('t', scores::ENTER_NAME, Action::EnterName);
                let others = [
                    plain('n', w::NEW_GAME, Action::Again),
                    plain('e', w::SHARE_BOARD, Action::Go(Self::Share)),
                    plain('p', w::VIEW_BOARD, Action::Back),
                ];
                shared.bookmark.owes_name.then_some(naming).into_iter().chain(others).collect()
            }
            Self::Open => vec![
                plain('f', board_words::OPEN_FILE, Action::OpenFile),
                plain('t', board_words::PASTE, Action::Paste),
            ],
            Self::Share => vec![
                plain('s', board_words::SHARE_LINK, Action::Export(Export::Share)),
                plain('c', board_words::COPY_LINK, Action::Export(Export::Copy)),
                plain('t', board_words::SAVE_TEXT, Action::Export(Export::Text)),
                plain('m', board_words::SAVE_MBF, Action::Export(Export::Mbf)),
            ],
            Self::Replace => vec![
                plain('k', w::KEEP, Action::Back),
                plain('y', w::START_ANYWAY, Action::AcceptOffer),
            ],
        }
    }

    /// Paints all but the rows, which take `height` pixels, and returns their place.
    fn surround(self, shared: &Shared, frame: &mut Frame, height: i32) -> Rect {
        let (name, title, note) = match self {
            Self::Title => {
                frame.screen("mines", &w::TITLE);
                art::title(frame);
                return Rect::new(36, 318 - height, 168, height);
            }
            Self::Won => return victory::draw(shared, frame, height),
            Self::Modes if shared.settings.no_guess => {
                ("mines-modes", w::NEW_GAME, w::NO_GUESS_NOTE)
            }
            Self::Modes => ("mines-modes", w::NEW_GAME, w::CLASSIC_NOTE),
            Self::Settings => ("mines-settings", w::SETTINGS, w::SETTINGS_NOTE),
            Self::Paused => {
                let title = if shared.game.is_over() { w::GAME_OVER } else { w::PAUSED };
                ("mines-paused", title, wording::summary(&shared.game))
            }
            Self::Open => ("mines-open", w::OPEN_BOARD, board_words::FORMATS),
            Self::Share => ("mines-share", w::SHARE_BOARD, board_words::SHARE_NOTE),
            Self::Replace => ("mines-replace", w::REPLACE, w::REPLACE_NOTE),
        };
        art::page(frame, name, &title);
        PAGE.row(draw_note(frame, &note), height)
    }
}

/// Opens a page with a few words. Returns the height that they take of [`PAGE`].
pub fn draw_note(frame: &mut Frame, note: &Text) -> i32 {
    let height = frame.paragraph_height(PAGE.w - 12, note, BODY) + 10;
    let inside = widgets::window(frame, PAGE.row(2, height));
    frame.paragraph(inside, note, BODY.centred());
    height + 8
}

pub struct Menus {
    page: Page,
    menu: Menu,
}

impl Screen<Shared> for Menus {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if let Some(next) = boards::receive(event, shared, cx) {
            return next;
        }
        let entries = self.page.entries(shared, &cx.env);
        let action = match (self.menu.handle(event, entries.len(), cx), event) {
            (Some(Choice::Row(row)), _) => Some(entries[row].2),
            (Some(Choice::Back), _) => Some(Action::Back),
            (None, Event::Key(key)) => self.page.shortcut(*key, shared, &cx.env),
            _ => None,
        };
        action.map_or(Next::Stay, |action| action.perform(shared, cx))
    }

    fn draw(&self, shared: &Shared, frame: &mut Frame) {
        let (keys, rows): (Vec<char>, Vec<Row>) = self
            .page
            .entries(shared, &frame.env)
            .into_iter()
            .map(|entry| (entry.0, entry.1))
            .unzip();
        let area = self.page.surround(shared, frame, Menu::height(rows.len()));
        art::backing(frame, area);
        self.menu.draw(frame, area.column(KEYCAP_WIDTH, area.w - KEYCAP_WIDTH), &rows);
        for (index, key) in keys.into_iter().enumerate() {
            draw_keycap(frame, area.row(Menu::height(index), 22).column(0, KEYCAP_WIDTH + 1), key);
        }
        if self.page != Page::Won {
            widgets::back_button(frame);
        }
    }

    fn is_dialog(&self) -> bool {
        self.page == Page::Won
    }
}

fn draw_keycap(frame: &mut Frame, area: Rect, key: char) {
    frame.rounded(area, INK);
    frame.fill(area.inset(1, 1), NIGHT);
    frame.fill(area.inset(1, 1).row(0, 1), SLATE);
    frame.text(area, &String::from(key.to_ascii_uppercase()).into(), Style::new(MIST).centred());
}
