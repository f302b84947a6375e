//! A challenge's page: what it asks, the scores so far, and after a try its result.

use std::task::Poll;

use super::calendar::Calendar;
use super::picture::{self, LastTry};
use super::playing::{self, Try};
use super::prepare::{Preparation, Prepared};
use super::tries::{Tries, TryLog};
use super::{share, today};
use crate::challenge::Challenge;
use crate::local::Local;
use crate::play::bars::{Slot, Slots};
use crate::replays::Viewer;
use crate::screen::{Next, Shared, Ui};
use crate::words::{challenges, daily as w, menus, review};
use kit::widgets::{self, Choice, Menu, Row};
use kit::words::common;
use kit::{Context, Event, Frame, Key, Screen, Sprite, Text, WIDTH, fill, sound, sprite};
use towers::challenge::{Attempt, Score, Subject};
use towers::replay::{Against, Replay};
use towers::{Match, Seat};
use towers_art::{icons, sounds};

const CALENDAR: Sprite = sprite!(outlined "
    ..S.....S..
    RRSRRRRRSRR
    RRRRRRRRRRR
    wwwwwwwwwww
    wswswswswsw
    wwwwwwwwwww
    wswswOwswsw
    wwwwwwwwwww
    wswswswwwww
    wwwwwwwwwww
");

#[derive(Clone, Copy, PartialEq)]
enum Button {
    Calendar,
    Watch,
    Share,
    Play,
}

enum Question {
    Watch,
    /// With the name of the challenge whose try is unfinished.
    GiveUp(Text),
}

enum State {
    /// With the score that a link claims.
    Preparing(Preparation, Option<Attempt>),
    Ready(Box<Prepared>),
}

pub struct ChallengePage {
    state: State,
    tries: Tries,
    streak: u32,
    /// This challenge has an unfinished try.
    can_continue: bool,
    last: Option<LastTry>,
    /// The fanfare is still to be played.
    is_fresh: bool,
    cursor: Slots,
    question: Option<(Question, Menu)>,
}

impl ChallengePage {
    pub fn new(subject: Subject, claim: Option<Attempt>, ui: &mut Ui) -> Self {
        if TryLog::is_newly_unreadable(ui.store, ui.cx) {
            ui.tell(menus::STORAGE_DAMAGED);
        }
        Self {
            state: State::Preparing(Preparation::new(&subject, claim.as_ref()), claim),
            tries: Tries::new(subject),
            streak: 0,
            can_continue: false,
            last: None,
            is_fresh: false,
            cursor: Slots(usize::MAX),
            question: None,
        }
    }

    pub(super) fn resume(subject: &Subject, prepared: Option<Prepared>, ui: &mut Ui) -> Self {
        let page = Self::new(subject.clone(), None, ui);
        Self { state: prepared.map_or(page.state, |it| State::Ready(Box::new(it))), ..page }
    }

    pub(super) fn with_result(self, game: &Match, number: u32, is_new_best: bool) -> Self {
        Self { last: Some(LastTry::new(game, number, is_new_best)), is_fresh: true, ..self }
    }

    fn refresh(&mut self, ui: &mut Ui) {
        let log = TryLog::load(ui.cx);
        if let Some(tries) = log.find(&self.tries.subject) {
            self.tries = tries.clone();
        }
        self.streak = log.streak(today(&ui.cx.env));
        let unfinished = Try::unfinished(&self.tries.subject, ui);
        self.can_continue = unfinished.is_some_and(|it| it.subject == self.tries.subject);
    }

    fn prepare(&mut self, ui: &mut Ui) -> Next {
        let State::Preparing(preparation, claim) = &mut self.state else { return Next::Stay };
        let Poll::Ready(prepared) = preparation.advance(claim.as_ref()) else { return Next::Stay };
        let Some(prepared) = prepared else {
            ui.refuse(if claim.is_some() { w::FORGED } else { w::IMPOSSIBLE });
            return Next::BACK;
        };
        if let Some(claim) = claim.take() {
            TryLog::update(&self.tries.subject, ui.cx, &mut |it| it.friend = Some(claim.clone()));
        }
        self.state = State::Ready(Box::new(prepared));
        self.refresh(ui);
        Next::Stay
    }

    fn buttons(&self) -> &'static [Button] {
        const ALL: [Button; 4] = [Button::Calendar, Button::Watch, Button::Share, Button::Play];
        &ALL[usize::from(!matches!(self.tries.subject, Subject::Daily(_)))..]
    }

    /// Nothing can be watched before a try of one's own has ended.
    fn can_watch(&self) -> bool {
        self.tries.first.is_some() || self.tries.best.is_some()
    }

    fn watchable(&self, prepared: &Prepared) -> Vec<(Text, Attempt)> {
        let par = prepared.solution.as_ref().and_then(|solution| Attempt::of(solution, 1));
        let (friend, best) = (self.tries.friend.clone(), self.tries.best.clone());
        let all = [(w::FRIEND, friend), (w::PAR, par), (w::YOUR_BEST, best)];
        all.into_iter().filter_map(|(name, attempt)| Some((name, attempt?))).collect()
    }

    fn answers(&self, question: &Question, prepared: &Prepared) -> Vec<Row> {
        match question {
            Question::Watch => {
                let row =
                    |(name, it): (Text, Attempt)| Row::with_value(name, it.score.points.into());
                self.watchable(prepared).into_iter().map(row).collect()
            }
            Question::GiveUp(_) => vec![Row::new(w::FINISH_THAT), Row::new(w::PLAY_THIS)],
        }
    }

    fn answer(&self, question: &Question, row: usize, prepared: &Prepared, ui: &mut Ui) -> Next {
        let subject = &self.tries.subject;
        match question {
            Question::Watch => {
                let game = self.watchable(prepared)[row].1.check(prepared.start.setup()).finish();
                let text = |game| Replay::new(&game, Seat::First, Against::Waves).to_text();
                game.map_or(Next::Stay, |game| Viewer::read(&text(game), ui))
            }
            Question::GiveUp(_) if row == 0 => Local::resume_challenge(playing::kind(subject), ui),
            Question::GiveUp(_) => Try::start(subject, prepared, ui),
        }
    }

    fn choose(&mut self, button: Button, ui: &mut Ui) -> Next {
        let (State::Ready(prepared), subject) = (&self.state, &self.tries.subject) else {
            return Next::Stay;
        };
        ui.cx.play(sound::CHOOSE);
        match (button, subject) {
            (Button::Calendar, &Subject::Daily(date)) => {
                return Next::open(Calendar::new(date, ui));
            }
            (Button::Watch, _) if self.can_watch() && !self.watchable(prepared).is_empty() => {
                self.question = Some((Question::Watch, Menu::default()));
            }
            (Button::Watch | Button::Calendar, _) => ui.refuse(w::PLAY_BEFORE_WATCHING),
            (Button::Share, _) => {
                let par = prepared.solution.as_ref().map(|solution| Score::of(solution).points);
                share::share(&self.tries, par, ui.cx);
            }
            (Button::Play, _) if self.can_continue => {
                return Local::resume_challenge(playing::kind(subject), ui);
            }
            (Button::Play, _) => match Try::unfinished(subject, ui) {
                Some(other) => {
                    self.question = Some((Question::GiveUp(other.title()), Menu::default()))
                }
                None => return Try::start(subject, prepared, ui),
            },
        }
        Next::Stay
    }

    fn play_label(&self) -> Text {
        match self.tries.count {
            _ if self.can_continue => menus::CONTINUE_MATCH,
            0 => w::PLAY,
            _ => w::TRY_AGAIN,
        }
    }

    fn draw_buttons(&self, frame: &mut Frame) {
        let width = WIDTH / self.buttons().len() as i32;
        let slot = |button: &Button| match button {
            Button::Calendar => Slot::icon(&CALENDAR, w::CALENDAR, width),
            Button::Watch => {
                Slot { dim: !self.can_watch(), ..Slot::icon(&icons::EYE, w::WATCH, width) }
            }
            Button::Share => {
                let dim = self.tries.best.is_none();
                Slot { dim, ..Slot::icon(&icons::SHARE, review::SHARE, width) }
            }
            Button::Play => Slot::icon(&icons::READY, self.play_label(), width),
        };
        self.cursor.draw(frame, &self.buttons().iter().map(slot).collect::<Vec<_>>());
        frame.soft_keys(&self.play_label(), &common::BACK);
    }
}

impl Screen<Shared> for ChallengePage {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if *event == Event::Shown {
            self.refresh(ui);
        }
        if let Some(last) = self.last.as_ref().filter(|_| std::mem::take(&mut self.is_fresh)) {
            ui.cx.play(if last.score.won { sounds::VICTORY } else { sounds::DEFEAT });
        }
        let prepared = match &self.state {
            State::Ready(prepared) => prepared,
            State::Preparing(..) if *event == Event::Key(Key::RightSoft) => return Next::BACK,
            State::Preparing(..) if matches!(event, Event::Tick | Event::Shown) => {
                return self.prepare(ui);
            }
            State::Preparing(..) => return Next::Stay,
        };
        if let Some((question, mut menu)) = self.question.take() {
            match menu.handle(event, self.answers(&question, prepared).len(), ui.cx) {
                Some(Choice::Row(row)) => return self.answer(&question, row, prepared, ui),
                Some(Choice::Back) => {}
                _ => self.question = Some((question, menu)),
            }
            return Next::Stay;
        }
        let buttons = self.buttons();
        match event {
            Event::Key(Key::RightSoft) => {
                ui.cx.play(sound::BACK);
                // From a result, back to what the challenge asks.
                self.last.take().map_or(Next::BACK, |_| Next::Stay)
            }
            Event::Key(Key::LeftSoft) => self.choose(Button::Play, ui),
            _ => match self.cursor.handle(event, buttons.len(), ui.cx) {
                Some(index) => self.choose(buttons[index], ui),
                None => Next::Stay,
            },
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let (name, title) = match self.tries.subject {
            Subject::Daily(_) => ("daily", challenges::DAILY),
            Subject::Fortress(_) => ("fortress", challenges::FORTRESS),
        };
        let prepared = match &self.state {
            State::Ready(prepared) => prepared,
            State::Preparing(_, claim) => {
                let note = if claim.is_some() { w::CHECKING } else { w::PREPARING };
                return picture::draw_preparing(frame, &title, &note);
            }
        };
        widgets::page(frame, if self.last.is_some() { "score" } else { name }, &title);
        match &self.last {
            Some(last) => last.draw(frame, &self.tries, prepared),
            None => picture::draw_briefing(frame, &self.tries, &prepared.start),
        }
        picture::draw_scores(frame, &self.tries, prepared, self.streak);
        self.draw_buttons(frame);
        if let Some((question, menu)) = &self.question {
            let rows = self.answers(question, prepared);
            let (name, title, note) = match question {
                Question::Watch => ("watch-try", w::WATCH, Text::EMPTY),
                Question::GiveUp(other) => ("give-up", w::UNFINISHED, fill!(w::GIVE_UP, other)),
            };
            let height = Menu::height(rows.len());
            let inside = widgets::dialog_with_note(frame, name, &title, &note, height);
            menu.draw(frame, inside, &rows);
        }
        widgets::back_button(frame);
    }
}
