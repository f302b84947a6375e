//! After a mission: its stars, what each asked for, and a hint while one is missing.

use super::briefing::{Briefing, PICTURE_PX, draw_picture};
use super::island::draw_stars;
use super::{ENTRIES, Stage, is_open};
use crate::challenge::Challenge;
use crate::play::session::is_siege;
use crate::replays::Viewer;
use crate::screen::{Next, Shared};
use crate::store::{Progress, SavedMatch};
use crate::words::{campaign as w, challenges, play};
use crate::{names, review};
use kit::palette::{CREAM, GOLD, LIME, ROSE};
use kit::widgets::{self, BODY, Choice, Menu, QUIET, Row};
use kit::{Context, Event, Frame, Rect, Screen, Style, Text, fill};
use towers::replay::Replay;
use towers::{Ending, Feat, MAX_STARS, Match, Seat};

#[derive(Clone, Copy)]
enum Action {
    Next(usize),
    Again,
    Watch,
    Campaign,
}

pub struct Outcome {
    stage: Stage,
    game: Match,
    stars: u8,
    actions: Vec<Action>,
    menu: Menu,
}

impl Outcome {
    pub fn new(stage: Stage, game: Match, progress: &Progress) -> Self {
        let (stars, next) = (stage.mission.stars(&game), stage.index + 1);
        let mut actions = vec![Action::Again, Action::Watch, Action::Campaign];
        if stars > 0 && next < ENTRIES.len() && is_open(next, progress) {
            actions.insert(0, Action::Next(next));
        }
        Self { stage, game, stars, actions, menu: Menu::default() }
    }

    fn why_lost(&self) -> Text {
        let (game, enemy) = (&self.game, Seat::Second);
        let through = game.player(enemy).leaks;
        match game.outcome().map(|outcome| outcome.ending) {
            Some(Ending::Conceded(_)) => play::YOU_RESIGNED,
            _ if is_siege(game) => {
                fill!(w::FELL_SHORT, through, review::starting_lives(game, enemy))
            }
            Some(Ending::OutOfLives) => fill!(w::FELL, game.round()),
            _ => fill!(w::OUTSCORED, through, game.player(Seat::First).leaks),
        }
    }

    fn draw_conditions(&self, frame: &mut Frame, area: Rect) {
        let [second, third] = self.stage.mission.feats.map(Some);
        let lines = self.stage.conditions().into_iter().zip([None, second, third]);
        for (number, (condition, feat)) in (0..).zip(lines) {
            let line = area.row(number * 13, 13);
            let is_met = self.stars > 0 && feat.is_none_or(|feat| feat.is_met(&self.game));
            // Without the win, the figures earn nothing and would only mislead.
            let figure = match feat.filter(|_| self.stars > 0) {
                Some(feat @ Feat::Spend(_)) => names::money(feat.measure(&self.game)),
                Some(feat @ Feat::Lives(_)) => fill!("{0} ♥", feat.measure(&self.game)),
                Some(feat) => feat.measure(&self.game).into(),
                None => Text::EMPTY,
            };
            towers_art::star(frame, is_met, line.x, line.y + 2, 1);
            frame.text(line.column(14, line.w - 46), &condition, if is_met { BODY } else { QUIET });
            frame.text(line, &figure, Style::new(if is_met { LIME } else { ROSE }).right());
            frame.describe(&fill!(if is_met { w::EARNED } else { w::MISSED }, condition, figure));
        }
    }
}

impl Screen<Shared> for Outcome {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        let action = match self.menu.handle(event, self.actions.len(), ui.cx) {
            Some(Choice::Row(row)) => self.actions[row],
            Some(Choice::Back) => Action::Campaign,
            _ => return Next::Stay,
        };
        match action {
            Action::Next(index) => match Stage::at(index).and_then(|it| Briefing::new(it, ui)) {
                Some(briefing) => Next::Jump(vec![
                    Box::new(super::Island::new(Some(index), ui)),
                    Box::new(briefing),
                ]),
                None => Next::Stay,
            },
            Action::Again => self.stage.again(ui),
            Action::Watch => {
                let replay = Replay::new(&self.game, Seat::First, self.stage.mission.against());
                Viewer::saved(&SavedMatch::new(&replay, self.game.outcome(), false, 0), ui)
            }
            Action::Campaign => Next::BACK,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let (stage, is_won) = (&self.stage, self.stars > 0);
        let (verdict, color) = if is_won { (play::VICTORY, GOLD) } else { (play::DEFEAT, ROSE) };
        let detail = if is_won { fill!(w::STARS_OF, self.stars) } else { self.why_lost() };
        widgets::page(frame, "mission-result", &stage.numbered());
        frame.announce(&fill!("{0} {1}", &verdict, &detail));

        let inside = widgets::window(frame, Rect::new(2, 25, 236, 109));
        draw_picture(frame, stage, inside.x + 1, inside.y + 2);
        let beside = inside.column(PICTURE_PX + 9, inside.w - PICTURE_PX - 9);
        frame.label(
            beside.row(3, 16),
            &verdict,
            Style::new(color).bold().scaled(2).shadowed().centred(),
        );
        if is_won {
            draw_stars(frame, self.stars, beside.centre().x, beside.y + 26, 3);
        } else {
            frame.paragraph(beside.row(26, 33), &detail, BODY.centred());
        }
        self.draw_conditions(frame, inside.row(PICTURE_PX + 8, 39));

        let note = match self.stars {
            1.. if stage.index + 1 == ENTRIES.len() => w::THE_END,
            MAX_STARS => Text::EMPTY,
            _ => fill!(w::HINT, &stage.entry().hint),
        };
        if !note.is_empty() {
            let height = frame.paragraph_height(inside.w, &note, BODY).min(73);
            let inside = widgets::window(frame, Rect::new(2, 136, 236, height + 10));
            frame.paragraph(inside, &note, Style::new(CREAM));
        }

        let label = |action: &Action| match action {
            Action::Next(_) => w::NEXT,
            Action::Again => w::AGAIN,
            Action::Watch => play::WATCH_REPLAY,
            Action::Campaign => challenges::CAMPAIGN,
        };
        let rows: Vec<_> = self.actions.iter().map(label).map(Row::new).collect();
        let height = Menu::height(rows.len());
        self.menu.draw(frame, Rect::new(8, 318 - height, 224, height), &rows);
    }
}
