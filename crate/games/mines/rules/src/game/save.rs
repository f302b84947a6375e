//! A game as stored text. It carries its own board, so it outlives changes to the generator.

use codec::{Format, decode, spelling};
use serde::{Deserialize, Serialize};

use super::{Cover, Game, HELPS, Origin, Status};
use crate::{Board, Cell, Grid, Size};

const FORMAT: Format<Saved> =
    Format::new("mines-game", &[decode, decode]).with_v1(&spelling::BARE_BASE64);

#[derive(Serialize, Deserialize)]
struct Saved {
    origin: Origin,
    seed: u64,
    size: Size,
    mine_count: usize,
    board: Option<(Vec<bool>, Option<Cell>)>,
    covers: Vec<Cover>,
    crosses: Vec<Cell>,
    help_on: bool,
    status: Status,
    played_ms: u32,
}

impl Game {
    pub fn save(&self) -> String {
        FORMAT.write(&Saved {
            origin: self.origin,
            seed: self.seed,
            size: self.size(),
            mine_count: self.mine_count,
            board: self.board().map(|board| (board.mines().values().to_vec(), board.first())),
            covers: self.covers.values().to_vec(),
            crosses: self.crosses.clone(),
            help_on: self.help_on,
            status: self.status,
            played_ms: self.played_ms,
        })
    }

    /// Returns `None` for text that is damaged or from a later release.
    pub fn load(text: &str) -> Option<Self> {
        let saved = FORMAT.read(text).ok()?;
        let size = saved.size;
        let board = match saved.board {
            Some((mines, first)) => Some(Board::new(Grid::from_values(size, mines)?, first)?),
            None => None,
        };
        let board_fits = match &board {
            Some(board) => board.mine_count() == saved.mine_count,
            None => saved.status == Status::Ready && saved.origin != Origin::Given,
        };
        let sound = board_fits
            && saved.mine_count < size.area()
            && saved.crosses.len() <= HELPS
            && saved.crosses.iter().all(|&cross| size.contains(cross));
        sound.then_some(Self {
            origin: saved.origin,
            seed: saved.seed,
            mine_count: saved.mine_count,
            board,
            covers: Grid::from_values(size, saved.covers)?,
            crosses: saved.crosses,
            help_on: saved.help_on,
            status: saved.status,
            played_ms: saved.played_ms,
        })
    }
}
