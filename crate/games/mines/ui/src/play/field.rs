//! The board, as a picture and as items.

use kit::{Frame, ItemId, SCREEN, Text};
use mines::{Cell, Cover, Game, Status};

use super::effects::Effects;
use super::view::{FIELD, View};
use crate::art::{self, Face, Tile};
use crate::wording;
use crate::words::play as w;

/// All that the player may know of a cell.
pub fn face(game: &Game, cell: Cell) -> Face {
    let board = game.board();
    let is_mine = board.is_some_and(|board| board.is_mine(cell));
    match (game.cover(cell), game.status()) {
        (Cover::Open, _) if is_mine => Face::Exploded,
        (_, Status::Won) if is_mine => Face::Flag,
        (Cover::Open, _) | (_, Status::Won) => {
            Face::Open(board.map_or(0, |board| board.number(cell)))
        }
        _ if game.is_wrong_flag(cell) => Face::WrongFlag,
        (Cover::Flagged, _) => Face::Flag,
        (_, Status::Lost) if is_mine => Face::Mine,
        _ if game.has_cross(cell) => Face::Cross,
        (_, Status::Ready) if board.and_then(|board| board.first()) == Some(cell) => Face::Start,
        _ => Face::Sea,
    }
}

pub fn draw(frame: &mut Frame, game: &Game, view: View, pressed: &[Cell], effects: &Effects) {
    let (now, beat) = (frame.now(), art::beat(frame, 500));
    let shown = |cell| if effects.has_arrived(cell, now) { face(game, cell) } else { Face::Sea };
    let is_charted = |face| matches!(face, Face::Open(_));
    frame.clip(FIELD);
    art::neatline(frame, FIELD, view.board(), view.pitch);
    for cell in view.cells() {
        let face = shown(cell);
        let differs = |(dx, dy)| {
            game.size()
                .step(cell, dx, dy)
                .is_some_and(|near| is_charted(shown(near)) != is_charted(face))
        };
        let tile = Tile {
            area: view.place(cell),
            face,
            pressed: pressed.contains(&cell),
            shores: art::SIDES.map(differs),
            grain: art::noise(cell.x.into(), cell.y.into()),
            beat,
        };
        tile.draw(frame);
    }
    effects.draw(frame, view);
    frame.clip(SCREEN);
}

/// No view is 32 cells across, so a cell keeps one id of its own for as long as it shows.
fn id(cell: Cell) -> ItemId {
    1024 + ItemId::from(cell.y % 32) * 32 + ItemId::from(cell.x % 32)
}

pub fn cell_of(item: ItemId, view: View) -> Option<Cell> {
    view.cells().find(|&cell| id(cell) == item)
}

pub fn describe(frame: &mut Frame, game: &Game, view: View, cursor: Cell) {
    for cell in view.cells().filter(|&cell| view.shows_whole(cell)) {
        let value = match face(game, cell) {
            Face::Sea => w::COVERED,
            Face::Flag => w::FLAGGED,
            Face::Cross => w::CROSSED,
            Face::Start => w::STARTING,
            Face::Open(0) => w::BLANK,
            Face::Open(number) => Text::from(number),
            Face::Mine => w::MINE,
            Face::Exploded => w::EXPLODED,
            Face::WrongFlag => w::WRONG_FLAG,
        };
        frame.item(id(cell), view.place(cell), &wording::cell(cell), &value, cell == cursor);
        if !game.is_over() {
            frame.repeats(kit::Repeat::EveryPress);
        }
    }
}
