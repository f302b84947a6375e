//! The grid of blocks that a level is built from.

/// A block's place, counted from 0 at the top left.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    pub column: i32,
    pub row: i32,
}

impl Cell {
    pub const fn new(column: i32, row: i32) -> Cell {
        Cell { column, row }
    }

    pub fn offset(self, columns: i32, rows: i32) -> Cell {
        Cell::new(self.column + columns, self.row + rows)
    }

    /// The block that holds a point given in sixteenths.
    pub fn containing(x: i32, y: i32) -> Cell {
        Cell::new(x.div_euclid(crate::BLOCK), y.div_euclid(crate::BLOCK))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tile {
    Wall,
    Air,
    /// Carries the player, who can also jump up and drop down through it.
    Girder,
    Spikes,
    Spring,
    Start,
    Exit,
    PowerGun,
    RocketLauncher,
    Repair,
}

impl Tile {
    pub const ALL: [Tile; 10] = [
        Self::Wall,
        Self::Air,
        Self::Girder,
        Self::Spikes,
        Self::Spring,
        Self::Start,
        Self::Exit,
        Self::PowerGun,
        Self::RocketLauncher,
        Self::Repair,
    ];

    /// How the tile is written in a `Map`.
    pub fn symbol(self) -> char {
        match self {
            Self::Wall => '#',
            Self::Air => '.',
            Self::Girder => '=',
            Self::Spikes => '^',
            Self::Spring => 'S',
            Self::Start => 'P',
            Self::Exit => 'X',
            Self::PowerGun => 'G',
            Self::RocketLauncher => 'R',
            Self::Repair => 'H',
        }
    }

    pub(crate) fn from_symbol(symbol: char) -> Option<Tile> {
        Self::ALL.into_iter().find(|tile| tile.symbol() == symbol.to_ascii_uppercase())
    }

    pub fn is_floor(self) -> bool {
        matches!(self, Self::Wall | Self::Girder)
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Map {
    width: i32,
    tiles: Vec<Tile>,
}

impl Map {
    pub fn width(&self) -> i32 {
        self.width
    }

    pub fn height(&self) -> i32 {
        self.tiles.len() as i32 / self.width.max(1)
    }

    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some()
    }

    /// Everything outside the map is wall, so a level needs no border.
    pub fn tile(&self, cell: Cell) -> Tile {
        self.index(cell).map_or(Tile::Wall, |index| self.tiles[index])
    }

    pub fn is_wall(&self, cell: Cell) -> bool {
        self.tile(cell) == Tile::Wall
    }

    /// Every block that holds `tile`, in reading order.
    pub fn find(&self, tile: Tile) -> impl Iterator<Item = Cell> {
        let found = (0..).zip(&self.tiles).filter(move |&(_, &other)| other == tile);
        found.map(|(index, _)| Cell::new(index % self.width, index / self.width))
    }

    /// The first and last columns reached from `cell` along its row, up to the walls.
    pub fn between_walls(&self, cell: Cell) -> (i32, i32) {
        self.stretch(cell, |_| true)
    }

    /// As [`Map::between_walls`], but also ending where the floor does.
    pub(crate) fn along_floor(&self, cell: Cell) -> (i32, i32) {
        self.stretch(cell, |next| self.tile(next.offset(0, 1)).is_floor())
    }

    fn stretch(&self, cell: Cell, allowed: impl Fn(Cell) -> bool) -> (i32, i32) {
        let reach = |step: i32| {
            let open = (1..).map(|count| cell.offset(count * step, 0));
            open.take_while(|&next| !self.is_wall(next) && allowed(next)).count() as i32
        };
        (cell.column - reach(-1), cell.column + reach(1))
    }

    pub(crate) fn push_row(&mut self, row: &[Tile]) {
        self.width = row.len() as i32;
        self.tiles.extend_from_slice(row);
    }

    pub(crate) fn clear(&mut self, cell: Cell) {
        if let Some(index) = self.index(cell) {
            self.tiles[index] = Tile::Air;
        }
    }

    fn index(&self, cell: Cell) -> Option<usize> {
        let inside =
            (0..self.width).contains(&cell.column) && (0..self.height()).contains(&cell.row);
        inside.then(|| (cell.row * self.width + cell.column) as usize)
    }
}
