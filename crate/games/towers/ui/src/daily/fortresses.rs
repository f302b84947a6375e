//! The ways to a fortress: from a match's result, and from the list of earlier ones.

use super::prepare::WORK_PER_FRAME;
use super::tries::{Tries, TryLog};
use super::{ChallengePage, picture};
use crate::names;
use crate::play::session::MatchSession;
use crate::replays;
use crate::screen::{Next, Shared, Ui};
use crate::words::{challenges, daily as w, review};
use kit::widgets::{self, BODY, Choice, Menu, PAGE, Row};
use kit::{Context, Event, Frame, Key, Screen, Text, fill};
use towers::challenge::{Fortress, Job, Subject};
use towers::replay::Replay;

/// What Share on a match's result asks: its replay, or its defence as a challenge.
pub struct ShareMatch {
    replay: Replay,
    fortress: Option<Fortress>,
    tuning: Option<Job<(Fortress, bool)>>,
    menu: Menu,
}

impl ShareMatch {
    pub fn open(session: &dyn MatchSession) -> Next {
        let fortress = Fortress::of(session.game(), session.seat());
        Next::open(Self { replay: session.replay(), fortress, tuning: None, menu: Menu::default() })
    }
}

impl Screen<Shared> for ShareMatch {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        if let Some(job) = &mut self.tuning {
            if *event == Event::Key(Key::RightSoft) {
                return Next::BACK;
            }
            let tuned = (*event == Event::Tick).then(|| job.run(WORK_PER_FRAME)).flatten();
            let Some((fortress, is_breakable)) = tuned else { return Next::Stay };
            if !is_breakable {
                ui.tell(w::NO_WAY_FOUND);
            }
            let subject = Subject::Fortress(fortress);
            TryLog::update(&subject, ui.cx, &mut |tries| tries.is_own = true);
            return Next::Replace(1, Box::new(ChallengePage::new(subject, None, ui)));
        }
        match (self.menu.handle(event, 2, ui.cx), &self.fortress) {
            (Some(Choice::Row(0)), _) => {
                replays::share(&self.replay, ui.cx);
                return Next::BACK;
            }
            (Some(Choice::Row(_)), Some(fortress)) => self.tuning = Some(fortress.clone().tune()),
            (Some(Choice::Row(_)), None) => ui.refuse(w::NO_DEFENCE),
            (Some(Choice::Back), _) => return Next::BACK,
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        if self.tuning.is_some() {
            return picture::draw_preparing(frame, &challenges::FORTRESS, &w::TESTING);
        }
        let rows = [Row::new(w::SHARE_REPLAY), Row::new(challenges::FORTRESS)];
        let height = Menu::height(rows.len());
        let inside =
            widgets::dialog_with_note(frame, "share", &review::SHARE, &w::SHARE_NOTE, height);
        self.menu.draw(frame, inside, &rows);
        widgets::back_button(frame);
    }

    fn is_dialog(&self) -> bool {
        self.tuning.is_none()
    }
}

/// The player's own fortresses and those of friends, newest first.
#[derive(Default)]
pub struct FortressList {
    rows: Vec<Row>,
    subjects: Vec<Subject>,
    menu: Menu,
}

impl FortressList {
    pub fn open(_: &mut Ui) -> Next {
        Next::open(Self::default())
    }
}

fn row(tries: Tries) -> Option<(Row, Subject)> {
    let Subject::Fortress(fortress) = &tries.subject else { return None };
    let name = if tries.is_own { w::OWN_ROW } else { w::FRIEND_ROW };
    let best = tries.best.as_ref().map_or(Text::fixed("–"), |best| best.score.points.into());
    let label = fill!(name, names::map(fortress.setup().map().theme()), fortress.round);
    Some((Row::with_value(label, best), tries.subject))
}

impl Screen<Shared> for FortressList {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        if *event == Event::Shown {
            (self.rows, self.subjects) =
                TryLog::load(cx).0.into_iter().rev().filter_map(row).unzip();
        }
        match self.menu.handle(event, self.rows.len(), cx) {
            Some(Choice::Row(row)) => {
                Next::open(ChallengePage::new(self.subjects[row].clone(), None, &mut shared.ui(cx)))
            }
            Some(Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        widgets::page(frame, "fortresses", &challenges::FORTRESS);
        let top = frame.paragraph(PAGE, &w::FORTRESS_HOW, BODY) + 8;
        self.menu.draw(frame, PAGE.row(top, PAGE.h - top), &self.rows);
        widgets::back_button(frame);
    }
}
