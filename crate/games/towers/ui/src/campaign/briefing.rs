//! Before a mission: its goal, its idea, what the player has, and what earns the stars.

use super::island::draw_stars;
use super::{Stage, unfinished};
use crate::challenge::{self, Challenge, Kind};
use crate::local::Local;
use crate::names;
use crate::screen::{Next, Shared, Ui};
use crate::words::{campaign as w, challenges, menus};
use kit::palette::{CREAM, INK, ORANGE, SLATE, STEEL};
use kit::widgets::{self, BODY, Choice, Menu, QUIET, Row};
use kit::{Context, Event, Frame, Rect, Screen, Style, Text, fill};
use towers::{Goal, Heading, Match, Seat, TowerKind};
use towers_art::PORTRAIT_PX;

pub const PICTURE_PX: i32 = 2 * PORTRAIT_PX;
const ME: Seat = Seat::First;

pub struct Briefing {
    stage: Stage,
    /// As it begins.
    game: Match,
    stars: u8,
    unfinished: Option<usize>,
    menu: Menu,
}

/// The opponent's face, or the map.
pub fn draw_picture(frame: &mut Frame, stage: &Stage, x: i32, y: i32) {
    let area = Rect::new(x, y, PICTURE_PX, PICTURE_PX);
    frame.rounded(area.inset(-2, -2), INK);
    frame.fill(area.inset(-1, -1), STEEL);
    if !towers_art::portrait(frame, &stage.mission.portrait, x, y, 2) {
        towers_art::preview(frame, stage.mission.setup.settings.map, area);
    }
}

impl Briefing {
    pub fn new(stage: Stage, ui: &Ui) -> Option<Self> {
        let game = Match::new(stage.mission.setup.clone()).ok()?;
        let stars = ui.store.progress(ui.cx).stars(stage.entry().name);
        Some(Self { stage, game, stars, unfinished: unfinished(ui), menu: Menu::default() })
    }

    fn can_continue(&self) -> bool {
        self.unfinished == Some(self.stage.index)
    }

    fn rows(&self) -> Vec<Row> {
        match self.can_continue() {
            true => vec![Row::new(menus::CONTINUE_MATCH), Row::new(challenges::RESTART)],
            false => vec![Row::new(w::PLAY)],
        }
    }

    /// The towers and races that the player may buy, in one row.
    fn draw_means(&self, frame: &mut Frame, area: Rect) {
        let game = &self.game;
        let builds = |&kind: &TowerKind| {
            game.may_build(ME, kind) && !matches!(game.setup().goal(), Some(Goal::Break { .. }))
        };
        let towers: Vec<_> = TowerKind::ALL.into_iter().filter(builds).collect();
        let races: Vec<_> = game.open_races(ME).filter(|_| game.wave().is_none()).collect();
        let mut tiles = (0..).map(|place| Rect::new(area.x + place * 23, area.y, 22, 22));
        let mut spoken = Text::EMPTY;
        for (&kind, tile) in towers.iter().zip(&mut tiles) {
            frame.rounded(tile, SLATE);
            towers_art::tower(frame, kind, 1, Heading::UP, tile.x + 2, tile.y + 3);
            spoken = names::and(spoken, names::tower(kind));
        }
        for (&race, tile) in races.iter().zip(&mut tiles) {
            frame.rounded(tile, SLATE);
            towers_art::attacker(frame, race, 1, Heading::DOWN, 0, tile.x, tile.y);
            spoken = names::and(spoken, names::race(race));
        }
        if !spoken.is_empty() {
            frame.describe(&fill!(w::MEANS, spoken));
        }
    }
}

impl Screen<Shared> for Briefing {
    fn handle(&mut self, event: &Event, shared: &mut Shared, cx: &mut Context) -> Next {
        let ui = &mut shared.ui(cx);
        match self.menu.handle(event, self.rows().len(), ui.cx) {
            Some(Choice::Row(0)) if self.can_continue() => {
                Local::resume_challenge(Kind::Mission, ui)
            }
            Some(Choice::Row(_)) => self.stage.again(ui),
            Some(Choice::Back) => Next::BACK,
            _ => Next::Stay,
        }
    }

    fn draw(&self, _: &Shared, frame: &mut Frame) {
        let (stage, game) = (&self.stage, &self.game);
        widgets::page(frame, "mission", &stage.numbered());
        let inside = widgets::window(frame, Rect::new(2, 25, 236, 180));
        draw_picture(frame, stage, inside.x + 1, inside.y + 2);
        let beside = inside.column(PICTURE_PX + 9, inside.w - PICTURE_PX - 9);
        frame.paragraph(beside.row(1, 23), &challenge::goal(game), Style::new(CREAM));
        let (me, map) = (game.player(ME), names::map(game.settings().map));
        let mut facts = fill!("{0} · {1}", map, names::money(me.purse.cash));
        if !crate::play::session::is_siege(game) {
            facts = fill!("{0} · {1} ♥", facts, me.lives);
        }
        frame.label(beside.row(25, 11), &facts, QUIET);
        draw_stars(frame, self.stars, beside.x + 29, beside.y + 38, 2);
        frame.paragraph(inside.row(PICTURE_PX + 9, 83), &stage.entry().brief, BODY);
        self.draw_means(frame, inside.row(inside.h - 23, 22));

        let inside = widgets::window(frame, Rect::new(2, 207, 236, 52));
        for (line, condition) in (0..).zip(stage.conditions()) {
            let line = inside.row(line * 14, 14);
            towers_art::star(frame, true, line.x, line.y + 2, 1);
            frame.text(line.column(14, line.w - 14), &condition, BODY);
            frame.describe(&fill!(w::A_STAR, condition));
        }
        let rows = self.rows();
        if self.unfinished.is_some() && !self.can_continue() {
            let note = Style::new(ORANGE).shadowed().centred();
            frame.paragraph(Rect::new(8, 264, 224, 23), &w::SHELVES, note);
        }
        let height = Menu::height(rows.len());
        self.menu.draw(frame, Rect::new(8, 316 - height, 224, height), &rows);
        widgets::back_button(frame);
    }
}
