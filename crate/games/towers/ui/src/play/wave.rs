//! The preview of a solo game's next wave.

use crate::names;
use crate::words::{planning, play as w};
use kit::palette::INK;
use kit::widgets::BODY;
use kit::{Frame, Rect, Text, WIDTH, fill};
use towers::{Match, Race};

/// Lines the wave up on the road behind each entry, where it hides no tower.
pub fn draw(frame: &mut Frame, game: &Match, with_routes: bool) {
    let Some(wave) = game.wave() else { return };
    if with_routes {
        wave.rows().iter().for_each(|row| towers_art::route(frame, game.map(), row.route));
    }
    let mut queued = [0; 2];
    for row in wave.rows() {
        let (path, place) = (game.map().path(row.route), &mut queued[usize::from(row.route.entry)]);
        let Some(cell) = path.cells().nth(1 + *place * 2) else { continue };
        *place += 1;
        let spot = towers_art::cell_area(cell);
        towers_art::attacker(
            frame,
            row.race,
            row.level,
            towers::Heading::DOWN,
            0,
            spot.x - 2,
            spot.y - 4,
        );
        if row.boss {
            towers_art::crown(frame, spot.x - 2, spot.y);
        }
        let count = row.count.into();
        let width = frame.text_width(&count, BODY) + 4;
        let tag = Rect::new((spot.x + 13).min(WIDTH - width), spot.y + 7, width, 11);
        frame.rounded(tag, INK);
        frame.text(tag, &count, BODY.centred());
    }
    frame.describe(&fill!(w::NEXT_WAVE, roll(game)));
    for row in wave.rows().iter().filter(|row| row.boss) {
        frame.describe(&fill!(planning::BOSS, names::race(row.race)));
    }
}

fn roll(game: &Match) -> Text {
    Race::ALL.into_iter().fold(Text::EMPTY, |list, race| {
        let rows = game.wave().into_iter().flat_map(|wave| wave.rows());
        match rows.filter(|row| row.race == race).map(|row| row.count).sum::<u32>() {
            0 => list,
            count => names::and(list, fill!("{0} {1}", count, names::race(race))),
        }
    })
}
