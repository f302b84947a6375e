//! A second opinion on whether a board needs a guess. It shares no code or method with the
//! solver: a cell is opened only after a search of all layouts that fit the open numbers and the
//! count of mines has found none with a mine on it.

use mines::Board;

pub fn clears_without_guessing(board: &Board) -> bool {
    let (width, height) = (usize::from(board.size().width), usize::from(board.size().height));
    let truth = board.mines().values();
    let around: Vec<Vec<usize>> = (0..width * height)
        .map(|cell| {
            let (x, y) = (cell % width, cell / width);
            (y.saturating_sub(1)..height.min(y + 2))
                .flat_map(|y| (x.saturating_sub(1)..width.min(x + 2)).map(move |x| y * width + x))
                .filter(|&near| near != cell)
                .collect()
        })
        .collect();
    let mut player = Player {
        around: &around,
        numbers: vec![None; truth.len()],
        is_mine: vec![None; truth.len()],
        total: board.mine_count(),
    };
    // The only way that the truth reaches the player.
    let open = |player: &mut Player, cell: usize| {
        assert!(!truth[cell], "the checker opened a mine");
        player.is_mine[cell] = Some(false);
        player.numbers[cell] = Some(around[cell].iter().filter(|&&near| truth[near]).count());
    };
    let first = board.first().unwrap();
    open(&mut player, usize::from(first.y) * width + usize::from(first.x));

    // Looking only near a cell is sound and much quicker, so the whole board is the last resort.
    let reaches = [Some(1), Some(2), Some(4), None];
    let mut level = 0;
    while player.numbers.iter().flatten().count() + player.total < truth.len() {
        let Some(&reach) = reaches.get(level) else { return false };
        level += 1;
        for cell in 0..truth.len() {
            if player.is_mine[cell].is_some() {
                continue;
            } else if !player.could_be(cell, true, reach) {
                open(&mut player, cell);
            } else if !player.could_be(cell, false, reach) {
                player.is_mine[cell] = Some(true);
            } else {
                continue;
            }
            level = 0;
            if reach != Some(1) {
                break;
            }
        }
    }
    true
}

struct Player<'a> {
    around: &'a [Vec<usize>],
    numbers: Vec<Option<usize>>,
    is_mine: Vec<Option<bool>>,
    total: usize,
}

impl Player<'_> {
    /// Whether some layout gives `cell` this value. With a `reach`, only the cells that many
    /// numbers away are laid out, and the count of mines is ignored.
    fn could_be(&mut self, cell: usize, mine: bool, reach: Option<usize>) -> bool {
        let mut cells = vec![cell];
        for _ in 1..reach.unwrap_or(0) {
            for known in cells.clone() {
                self.add_linked(known, &mut cells);
            }
        }
        if reach.is_none() {
            self.add_whole_border(&mut cells);
        }
        self.try_value(&cells, mine, reach.is_none())
    }

    fn numbers_beside(&self, cell: usize) -> impl Iterator<Item = usize> {
        self.around[cell].iter().copied().filter(|&near| self.numbers[near].is_some())
    }

    fn add_linked(&self, cell: usize, cells: &mut Vec<usize>) {
        for &linked in self.numbers_beside(cell).flat_map(|number| &self.around[number]) {
            if self.is_mine[linked].is_none() && !cells.contains(&linked) {
                cells.push(linked);
            }
        }
    }

    fn add_whole_border(&self, cells: &mut Vec<usize>) {
        for next in 0.. {
            let on_border = |&cell: &usize| {
                self.is_mine[cell].is_none() && self.numbers_beside(cell).next().is_some()
            };
            if next == cells.len() {
                cells.extend(
                    (0..self.numbers.len()).filter(on_border).find(|at| !cells.contains(at)),
                );
            }
            let Some(&cell) = cells.get(next) else { return };
            self.add_linked(cell, cells);
        }
    }

    /// Gives the first of `cells` a value, and tries everything for the rest.
    fn try_value(&mut self, cells: &[usize], mine: bool, counting: bool) -> bool {
        self.is_mine[cells[0]] = Some(mine);
        let numbers_fit = self.numbers_beside(cells[0]).all(|number| {
            self.can_hold(self.around[number].iter().copied(), self.numbers[number].unwrap())
        });
        let fits = numbers_fit
            && (!counting || self.can_hold(0..self.numbers.len(), self.total))
            && (cells.len() == 1
                || self.try_value(&cells[1..], false, counting)
                || self.try_value(&cells[1..], true, counting));
        self.is_mine[cells[0]] = None;
        fits
    }

    fn can_hold(&self, cells: impl Iterator<Item = usize>, mines: usize) -> bool {
        let (mut least, mut most) = (0, 0);
        for cell in cells {
            least += usize::from(self.is_mine[cell] == Some(true));
            most += usize::from(self.is_mine[cell] != Some(false));
        }
        (least..=most).contains(&mines)
    }
}
