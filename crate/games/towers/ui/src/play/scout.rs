//! What the maps tell a planner: the worth of the gold, the enemy's towers, and what a route meets.

use super::bars::{self, Slot, Slots};
use super::facts;
use super::session::MatchSession;
use crate::names;
use crate::words::{planning as w, play};
use kit::palette::{CREAM, INK, MIST, ROSE};
use kit::widgets::QUIET;
use kit::words::common;
use kit::{Event, Frame, GestureKind, Rect, SCREEN, Style, Text, fill};
use towers::{CELL_PX, Cell, Layer, Map, Route, Tower};
use towers_art::{FIELD, cell_area, cell_at};

/// The enemy's tower that the player is looking at.
#[derive(Default)]
pub struct Scout(Option<Cell>);

fn enemy_towers(session: &dyn MatchSession) -> &[Tower] {
    session.game().known_towers(session.seat().other())
}

impl Scout {
    /// A tap picks the nearest tower, since a finger is wider than a cell.
    pub fn point(&mut self, event: &Event, session: &dyn MatchSession) {
        let (at, reach) = match event {
            Event::Tap(at, _) => (*at, CELL_PX),
            Event::Gesture(it) if it.kind == GestureKind::Hover => (it.pointer.at, CELL_PX / 2),
            Event::Key(_) | Event::Activate(..) => return self.0 = None,
            _ => return,
        };
        let distance = |cell: &Cell| cell_area(*cell).centre().distance(at);
        let nearest = enemy_towers(session).iter().map(|tower| tower.cell).min_by_key(distance);
        self.0 = nearest.filter(|cell| FIELD.contains(at) && distance(cell) <= reach);
    }

    pub fn step(&mut self, forwards: bool, session: &dyn MatchSession) {
        let towers = enemy_towers(session);
        let here = towers.iter().position(|tower| Some(tower.cell) == self.0);
        let count = towers.len();
        let next = here.map_or(0, |here| (here + if forwards { 1 } else { count - 1 }) % count);
        self.0 = towers.get(next).map(|tower| tower.cell);
    }

    /// `false` if no tower is picked.
    pub fn draw(&self, frame: &mut Frame, session: &dyn MatchSession) -> bool {
        let Some(tower) = enemy_towers(session).iter().find(|it| Some(it.cell) == self.0) else {
            return false;
        };
        let spot = cell_area(tower.cell);
        towers_art::range(frame, tower.cell, tower.stats.range);
        towers_art::cursor(frame, spot, true);
        let top =
            if spot.y > FIELD.centre().y { FIELD.y } else { FIELD.bottom() - facts::STRIP_HEIGHT };
        let (name, numbers) = (names::built(tower), names::tower_facts(&tower.stats));
        facts::strip(frame, top, &name, &names::reach(tower.stats.reach), &numbers[..3]);
        frame.announce(&names::and(name, names::listed(&numbers)));
        true
    }
}

fn passes(map: &Map, route: Route, cell: Cell) -> bool {
    map.path(route).cells().any(|road| road == cell)
}

/// Of the routes over the road nearest to a tap, the one most like the present one.
pub fn route_at(map: &Map, at: kit::Point, present: Route) -> Option<Route> {
    let tapped = cell_at(at)?.centre();
    Route::ALL.into_iter().min_by_key(|&route| {
        let distances = map.path(route).cells().map(|road| road.centre().distance_squared(tapped));
        (distances.min(), route.entry != present.entry, route.destination != present.destination)
    })
}

/// Gold and income are of no use in the last attack on a defence, and would only lure a player astray.
pub fn earnings_matter(session: &dyn MatchSession) -> bool {
    !session.is_siege() || session.round() < session.game().last_round()
}

/// Tags each pile with its worth. With a route, those off it are grey.
pub fn draw_gold_worth(frame: &mut Frame, session: &dyn MatchSession, route: Option<Route>) {
    for pile in session.field().gold().iter().filter(|_| earnings_matter(session)) {
        let is_missed = route.is_some_and(|route| !passes(session.game().map(), route, pile.cell));
        let (style, worth) = (Style::new(if is_missed { MIST } else { CREAM }), pile.value.into());
        let (spot, width) = (cell_area(pile.cell), frame.text_width(&worth, style) + 2);
        let left = (spot.centre().x - width / 2).clamp(0, FIELD.w - width);
        let tag = Rect::new(left, (spot.y + 10).min(FIELD.bottom() - 9), width, 9);
        frame.rounded(tag, INK);
        frame.text(tag, &worth, style.centred());
    }
}

/// Draws a route with its gold and the ranges that cover it, and sums them up.
pub fn draw_route(
    frame: &mut Frame,
    session: &dyn MatchSession,
    route: Route,
    layer: Layer,
) -> Text {
    let map = session.game().map();
    let path = map.path(route);
    let covers = |tower: &&Tower| {
        let (range, centre) = (tower.stats.range, tower.cell.centre());
        tower.stats.reach.covers(layer)
            && (0..path.length()).step_by(4).any(|way| path.point_at(way).is_within(range, centre))
    };
    let mut count = 0;
    frame.clip(FIELD);
    for tower in enemy_towers(session).iter().filter(covers) {
        let (centre, range) = (cell_area(tower.cell).centre(), tower.stats.range as i32);
        frame.circle(centre.x, centre.y, range + 1, INK);
        frame.circle(centre.x, centre.y, range, ROSE);
        count += 1;
    }
    frame.clip(SCREEN);
    towers_art::route(frame, map, route);
    towers_art::gold(frame, session.field().gold());
    draw_gold_worth(frame, session, Some(route));
    if !earnings_matter(session) {
        return fill!(crate::words::challenges::ROUTE_TOWERS, count);
    }
    let piles = session.field().gold().iter().filter(|pile| passes(map, route, pile.cell));
    fill!(w::ROUTE_MEETS, names::money(piles.map(|pile| pile.value).sum()), count)
}

/// The page of the match menu on which keys step through the enemy's towers.
pub fn draw_page(frame: &mut Frame, scout: &Scout, session: &dyn MatchSession) {
    frame.screen("enemy-defence", &play::ENEMY_DEFENCE);
    frame.announce(&Text::EMPTY);
    super::picture::draw_enemy_field(frame, session);
    draw_gold_worth(frame, session, None);
    bars::draw(frame, session.game(), session.seat());
    bars::status(frame, session, None);
    let count = fill!(play::TOWER_COUNT, enemy_towers(session).len());
    bars::headline(frame, &play::ENEMY_DEFENCE, &count);
    bars::hint(frame, &play::ENEMY_HINT);
    frame.label(bars::line(2), &w::SCOUT_HINT, QUIET);
    scout.draw(frame, session);
    Slots(0).draw(frame, &[Slot::words(common::BACK, Text::EMPTY, 240)]);
    frame.soft_keys(&common::OK, &common::BACK);
}
