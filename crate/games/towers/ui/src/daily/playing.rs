//! One try at a Daily or a fortress, from when it is counted to when it is scored.

use super::page::ChallengePage;
use super::picture::wave_line;
use super::prepare::Prepared;
use super::tries::TryLog;
use super::{date_name, today, try_name};
use crate::challenge::{Challenge, Kind};
use crate::local::Local;
use crate::screen::{Next, Ui};
use crate::words::{challenges, daily as w};
use codec::{Format, decode};
use kit::{Context, Text, fill};
use serde::{Deserialize, Serialize};
use towers::challenge::{Attempt, LIFE_POINTS, Score, Subject};
use towers::replay::Against;
use towers::{Match, Setup};

const NOTE: Format<Try> = Format::new("attempt", &[decode]);
/// The world's time zones are up to 26 hours apart.
const MOST_DAYS_AHEAD: i32 = 2;

#[derive(Clone, Serialize, Deserialize)]
pub struct Try {
    pub subject: Subject,
    pub number: u32,
    /// It began on its own day, or while that day had come only to a friend further east.
    is_on_time: bool,
    par: Option<u32>,
    /// Spares the page making the challenge again, except after a reload.
    #[serde(skip)]
    prepared: Option<Prepared>,
    /// After a reload, known again from the first save.
    #[serde(skip)]
    setup: Option<Setup>,
}

pub fn kind(subject: &Subject) -> Kind {
    if matches!(subject, Subject::Daily(_)) { Kind::Daily } else { Kind::Fortress }
}

impl Try {
    pub fn start(subject: &Subject, prepared: &Prepared, ui: &mut Ui) -> Next {
        let first = Self {
            subject: subject.clone(),
            number: 0,
            is_on_time: false,
            par: prepared.solution.as_ref().map(|solution| Score::of(solution).points),
            prepared: Some(prepared.clone()),
            setup: Some(prepared.start.setup().clone()),
        };
        first.again(ui)
    }

    pub fn revive(note: &str) -> Option<Box<dyn Challenge>> {
        Some(Box::new(NOTE.read(note).ok()?))
    }

    /// The unfinished try at any challenge of this one's kind.
    pub fn unfinished(subject: &Subject, ui: &Ui) -> Option<Self> {
        NOTE.read(&ui.store.challenge(kind(subject), ui.cx)?.note).ok()
    }

    fn give_up(&self, cx: &mut Context) {
        TryLog::update(&self.subject, cx, &mut |tries| _ = tries.first.get_or_insert_default());
    }
}

impl Challenge for Try {
    fn kind(&self) -> Kind {
        kind(&self.subject)
    }

    fn note(&self) -> String {
        NOTE.write(self)
    }

    fn title(&self) -> Text {
        match self.subject {
            Subject::Daily(date) => date_name(date),
            Subject::Fortress(_) => challenges::FORTRESS,
        }
    }

    fn brief(&self) -> Text {
        let par = self.par.map_or(Text::EMPTY, |par| fill!(w::PAR_IS, par));
        let brief =
            fill!("{0}. {1} {2}", try_name(self.number), fill!(w::SCORING, LIFE_POINTS), par);
        let waves = self.setup.iter().flat_map(|it| &it.scenario).flat_map(|it| &it.waves);
        let add =
            |text, (number, wave): (_, &Vec<_>)| fill!("{0}\n{1}", text, wave_line(number, wave));
        (1..).zip(waves).fold(brief, add)
    }

    fn saved(&mut self, game: &Match, _: &mut Ui) {
        self.setup.get_or_insert_with(|| game.setup().clone());
    }

    fn finish(&mut self, game: &Match, ui: &mut Ui) -> Next {
        let (score, mut is_new_best) = (Score::of(game), false);
        let yesterday = today(&ui.cx.env).plus(-1);
        let is_late = matches!(self.subject, Subject::Daily(day) if Some(day) < yesterday);
        TryLog::update(&self.subject, ui.cx, &mut |tries| {
            if self.number == 1 && tries.first.is_some() {
                // A backup brought back a first try that has ended since.
                self.number = tries.count + 1;
            }
            tries.count = tries.count.max(self.number);
            let attempt = Attempt::of(game, self.number);
            let counted = attempt.as_ref().map_or(Score::default(), |attempt| attempt.score);
            tries.first.get_or_insert(if self.number == 1 { counted } else { Score::default() });
            is_new_best = tries.best.as_ref().is_some_and(|best| counted > best.score);
            tries.won_on_time |= score.won && self.is_on_time && !is_late;
            tries.made_par |= score.won && self.par.is_some_and(|par| score.points >= par);
            attempt.into_iter().for_each(|attempt| tries.offer(attempt));
        });
        let page = ChallengePage::resume(&self.subject, self.prepared.clone(), ui);
        Next::start(page.with_result(game, self.number, is_new_best))
    }

    fn again(&self, ui: &mut Ui) -> Next {
        let Some(setup) = self.setup.clone() else { return Next::Stay };
        if let Some(unfinished) = Self::unfinished(&self.subject, ui) {
            unfinished.give_up(ui.cx);
        }
        let (mut next, today, now) = (self.clone(), today(&ui.cx.env), ui.cx.date());
        next.is_on_time = (0..=MOST_DAYS_AHEAD)
            .any(|days| today.plus(days).is_some_and(|day| self.subject == Subject::Daily(day)));
        // Stored in the same write as the match, so that nothing gives the try back.
        TryLog::update(&self.subject, ui.cx, &mut |tries| {
            if tries.count == 0 {
                tries.began = now;
            }
            tries.count += 1;
            next.number = tries.count;
        });
        Local::challenge(setup, Against::Waves, Box::new(next), ui)
    }

    fn leave(&self, ui: &mut Ui) -> Next {
        Next::start(ChallengePage::resume(&self.subject, self.prepared.clone(), ui))
    }
}
