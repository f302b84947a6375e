//! The menu of a match, and the small windows that it leads to.

use super::cards::CardList;
use super::scout::{self, Scout};
use super::session::{Apart, MatchSession, Opponent};
use super::{Intent, Request, coach};
use crate::screen::Ui;
use crate::store::Profile;
use crate::words::{
    apart, challenges, menus, online, planning, play as w, quick, saving, tutorial, watch,
};
use crate::{challenge, names};
use kit::widgets::{self, BODY, Choice, Menu, QUIET, Row};
use kit::words::common;
use kit::{Event, Frame, Key, Text, fill};
use towers_art::icons;
use towers_protocol::Claim;

/// A longer menu scrolls.
const MOST_ROWS: usize = 11;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Page {
    Menu,
    Settings,
    Emotes,
    PairAgain,
    Exit,
    EnemyDefence,
    Cards,
    Goal,
}

#[derive(Clone, Copy)]
enum Action {
    Open(Page),
    Close,
    /// A row that holds the place of one to come.
    Wait,
    Intent(Intent),
    Sound,
    Spectators,
    SkipTutorial,
}

pub struct Dialog {
    page: Page,
    menu: Menu,
    /// The opponent was away as the menu opened. Its rows stay put until it closes.
    is_stranded: bool,
    /// Others could watch as the menu opened.
    has_audience: bool,
    /// Saving was failing as the page opened.
    is_unsaved: bool,
    scout: Scout,
    cards: CardList,
}

pub enum Outcome {
    Open,
    Closed(Option<Intent>),
}

fn ask(request: Request) -> Action {
    Action::Intent(Intent::Ask(request))
}

impl Dialog {
    fn at(page: Page) -> Self {
        let (menu, scout, cards) = Default::default();
        Self {
            page,
            menu,
            is_stranded: false,
            has_audience: false,
            is_unsaved: false,
            scout,
            cards,
        }
    }

    pub fn menu(session: &dyn MatchSession) -> Self {
        // A stranger is reached by the relay alone, and loses on time with no claim.
        let is_stranded =
            matches!(session.opponent(), Some(Opponent::Away(_))) && session.stranger().is_none();
        Self { is_stranded, has_audience: session.audience().is_some(), ..Self::at(Page::Menu) }
    }

    pub fn emotes() -> Self {
        Self::at(Page::Emotes)
    }

    pub fn cards() -> Self {
        Self::at(Page::Cards)
    }

    /// `view` is the planning view beneath, if the player is planning.
    fn entries(
        &self,
        view: Option<Intent>,
        session: &dyn MatchSession,
        profile: &Profile,
        env: &kit::Environment,
    ) -> (Vec<Row>, Vec<Action>) {
        let (mut rows, mut actions) = (Vec::new(), Vec::new());
        let mut offer = |when: bool, label: Text, action: Action| {
            if when {
                rows.push(Row::new(label));
                actions.push(action);
            }
        };
        let (planning, duel) = (view.is_some(), !session.is_solo());
        match self.page {
            Page::Menu => {
                let away = self.is_stranded;
                let is_challenge = session.challenge().is_some();
                offer(is_challenge, challenges::GOAL, Action::Open(Page::Goal));
                offer(
                    view == Some(Intent::Offence) && !session.is_siege(),
                    w::DEFENCE,
                    Action::Intent(Intent::Defence),
                );
                offer(
                    view == Some(Intent::Defence) && duel,
                    w::OFFENCE,
                    Action::Intent(Intent::Offence),
                );
                offer(planning && duel, w::ENEMY_DEFENCE, Action::Open(Page::EnemyDefence));
                offer(
                    planning && CardList::has_use(session),
                    planning::CARDS,
                    Action::Intent(Intent::Cards),
                );
                offer(planning, w::UNDO, Action::Intent(Intent::Undo));
                let has_last_army = session.me().last_army.size() > 0;
                offer(
                    planning && duel && has_last_army,
                    w::REPEAT_ARMY,
                    Action::Intent(Intent::RepeatArmy),
                );
                let is_here = !away && session.apart().is_none();
                offer(session.is_remote() && is_here, w::EMOTE, Action::Open(Page::Emotes));
                offer(away, w::PAIR_AGAIN, Action::Open(Page::PairAgain));
                match session.opponent() {
                    Some(Opponent::Away(Claim::In(0))) => {
                        offer(away, w::CLAIM, ask(Request::Claim))
                    }
                    Some(Opponent::Away(Claim::In(left))) => {
                        let left = names::seconds(left.div_ceil(1000) as u32);
                        offer(away, fill!(planning::CLAIM_SOON, left), Action::Wait)
                    }
                    Some(Opponent::Apart(Apart::Late)) => {
                        offer(true, w::CLAIM, ask(Request::Claim))
                    }
                    Some(Opponent::Away(_)) => offer(away, w::NO_CLAIM, Action::Wait),
                    _ => offer(away, planning::IS_BACK, Action::Close),
                }
                offer(coach::is_due(profile, session), tutorial::SKIP, Action::SkipTutorial);
                offer(self.has_audience, watch::SPECTATORS, Action::Spectators);
                offer(true, menus::SETTINGS, Action::Open(Page::Settings));
                offer(planning, menus::HELP, ask(Request::Help));
                offer(true, w::EXIT, Action::Open(Page::Exit));
            }
            Page::Emotes => {
                for (index, label) in names::EMOTES.into_iter().enumerate() {
                    offer(true, label, ask(Request::Emote(index)));
                }
                if let Some(stranger) = session.stranger() {
                    let label = if stranger.is_muted { quick::UNMUTE } else { quick::MUTE };
                    offer(true, label, ask(Request::Mute));
                }
            }
            Page::PairAgain => {
                offer(env.platform.bluetooth, online::BLUETOOTH, ask(Request::PairByBluetooth));
                offer(true, online::SWAP_CODES, ask(Request::SwapCodes));
            }
            Page::Exit => {
                offer(true, w::KEEP_PLAYING, Action::Close);
                offer(self.is_unsaved, saving::MAKE_ROOM, ask(Request::MakeRoom));
                offer(session.stranger().is_none(), w::SAVE_FOR_LATER, ask(Request::SaveForLater));
                offer(session.challenge().is_some(), challenges::RESTART, ask(Request::Restart));
                offer(true, w::RESIGN, ask(Request::Resign));
            }
            Page::Settings => offer(true, common::SOUND, Action::Sound),
            Page::EnemyDefence | Page::Cards | Page::Goal => {}
        }
        offer(self.page != Page::Exit, common::BACK, Action::Close);
        if self.page == Page::Settings {
            rows[0] = Row::switch(common::SOUND, env.preferences.sound);
        }
        let switch = actions.iter().position(|action| matches!(action, Action::Spectators));
        if let Some((row, audience)) = switch.zip(session.audience()) {
            rows[row] = audience.row();
        }
        (rows, actions)
    }

    pub fn handle(
        &mut self,
        event: &Event,
        view: Option<Intent>,
        session: &mut dyn MatchSession,
        ui: &mut Ui,
    ) -> Outcome {
        match (self.page, event) {
            (Page::EnemyDefence, Event::Key(key)) if key.direction().is_some() => {
                self.scout.step(matches!(key, Key::Right | Key::Down), session);
            }
            (Page::EnemyDefence, _) => self.scout.point(event, session),
            (Page::Cards, _) => self.cards.scroll(event, session),
            _ => {}
        }
        let (_, actions) = self.entries(view, session, &ui.store.profile, &ui.cx.env);
        let action = match self.menu.handle(event, actions.len(), ui.cx) {
            Some(Choice::Row(row)) => actions[row],
            Some(Choice::Back) => Action::Close,
            _ => return Outcome::Open,
        };
        match action {
            Action::Open(page) => {
                *self = Self { is_unsaved: ui.cx.env.storage_problem.is_some(), ..Self::at(page) }
            }
            Action::Wait => {}
            Action::Close => return Outcome::Closed(None),
            Action::Intent(intent) => return Outcome::Closed(Some(intent)),
            Action::Sound => ui.store.toggle_sound(ui.cx),
            Action::Spectators => session.toggle_spectators(ui),
            Action::SkipTutorial => {
                coach::dismiss(ui);
                return Outcome::Closed(None);
            }
        }
        Outcome::Open
    }

    pub fn draw(
        &self,
        frame: &mut Frame,
        view: Option<Intent>,
        session: &dyn MatchSession,
        profile: &Profile,
    ) {
        let (rows, _) = self.entries(view, session, profile, &frame.env);
        let connection = match session.apart() {
            Some(Apart::YourMove(Some(left))) => fill!(apart::MOVE_WITHIN, names::time_left(left)),
            None if session.is_remote() => names::connection(session.connection()),
            _ => Text::EMPTY,
        };
        let (name, title, note) = match self.page {
            Page::Menu => match session.audience().filter(|_| self.has_audience) {
                Some(audience) if connection.is_empty() => ("menu", common::MENU, audience.note()),
                Some(audience) => {
                    ("menu", common::MENU, fill!("{0}\n{1}", connection, audience.note()))
                }
                None => ("menu", common::MENU, connection),
            },
            Page::Goal => {
                let Some(challenge) = session.challenge() else { return };
                let (goal, brief) = (challenge::goal(session.game()), challenge.brief());
                let note = if brief.is_empty() { goal } else { fill!("{0}\n\n{1}", goal, brief) };
                ("goal", challenge.title(), note)
            }
            Page::Settings => ("match-settings", menus::SETTINGS, Text::EMPTY),
            Page::Emotes => ("emotes", w::EMOTE, Text::EMPTY),
            Page::PairAgain => ("pair-again", w::PAIR_AGAIN, w::PAIR_AGAIN_HINT),
            Page::Exit if frame.env.storage_problem.is_some() => {
                ("exit", w::EXIT, saving::EXIT_WARNING)
            }
            Page::Exit => ("exit", w::EXIT, w::EXIT_QUESTION),
            Page::EnemyDefence => return scout::draw_page(frame, &self.scout, session),
            Page::Cards => return self.cards.draw(frame, session),
        };
        frame.description.keypad = kit::Keypad::Joystick;
        frame.announce(&Text::EMPTY);
        let top = if note.is_empty() {
            0
        } else {
            frame.paragraph_height(widgets::DIALOG_WIDTH, &note, QUIET) + 4
        };
        let inside =
            widgets::dialog(frame, name, &title, top + Menu::height(rows.len().min(MOST_ROWS)));
        if top > 0 {
            frame.paragraph(
                inside,
                &note,
                if self.page == Page::Menu { QUIET } else { BODY }.centred(),
            );
        }
        let list = inside.row(top, inside.h - top);
        self.menu.draw(frame, list, &rows);
        if self.page == Page::Emotes {
            for (index, face) in icons::EMOTES.iter().enumerate() {
                frame.sprite(face, list.x + 6, list.y + Menu::height(index) + 3);
            }
        }
    }
}
