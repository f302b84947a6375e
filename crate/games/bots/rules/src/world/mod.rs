//! A level being played. A tick moves the player, then the bots in file order, then the bullets.

mod area;
mod bot;
mod bullet;
mod player;

pub use bot::{Bot, FREEZE_TICKS, WARNING_TICKS};
pub use bullet::Bullet;
pub use player::{PLAYER_ARMOUR, Player};

use crate::{Ammo, BLOCK, Cell, Input, Level, Map, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    Left = -1,
    Right = 1,
}

impl Facing {
    /// The change in x of one step this way.
    pub fn sign(self) -> i32 {
        self as i32
    }

    fn reversed(self) -> Facing {
        if self == Self::Left { Self::Right } else { Self::Left }
    }

    /// Turned towards something `distance` to the right; unchanged if it is level.
    fn towards(self, distance: i32) -> Facing {
        if distance * self.sign() < 0 { self.reversed() } else { self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Won,
    Lost,
}

/// Something to show or sound. Bots are given by their index in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Event {
    Jumped,
    Sprung(Cell),
    Landed,
    PlayerFired(Ammo),
    PlayerHurt,
    Collected(Tile, Cell),
    BotAlerted(usize),
    BotFired(usize, Ammo),
    BotHurt(usize),
    BotFrozen(usize),
    BotDestroyed(usize),
    BulletEnded { x: i32, y: i32, ammo: Ammo },
    ExitOpened,
    Ended(Outcome),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    map: Map,
    player: Player,
    bots: Vec<Bot>,
    /// The indices of the bots on each row. Bots and bullets keep to a row, and meet only there.
    rows: Vec<Vec<usize>>,
    bullets: Vec<Bullet>,
    ticks: u32,
    outcome: Option<Outcome>,
    events: Vec<Event>,
}

impl World {
    pub fn new(level: &Level) -> World {
        let player = Player::new(level.start, &level.map);
        let bots = level.bots.iter().enumerate();
        let mut rows = vec![Vec::new(); level.map.height() as usize];
        bots.clone().for_each(|(index, plan)| rows[plan.cell.row as usize].push(index));
        World {
            rows,
            bots: bots.map(|(index, &plan)| Bot::new(plan, index, &level.map, &player)).collect(),
            map: level.map.clone(),
            player,
            bullets: Vec::new(),
            ticks: 0,
            outcome: None,
            events: Vec::new(),
        }
    }

    /// Plays one tick. The bots carry on after the game has ended, but the player does not.
    pub fn step(&mut self, input: Input) -> &[Event] {
        self.events.clear();
        self.ticks = self.ticks.saturating_add(1);
        if self.outcome.is_none() {
            self.move_player(input);
        }
        for index in 0..self.bots.len() {
            self.run_bot(index);
        }
        self.move_bullets();
        &self.events
    }

    /// The map as it is now, without the things that the player has collected.
    pub fn map(&self) -> &Map {
        &self.map
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    /// Every bot in file order, destroyed ones included.
    pub fn bots(&self) -> &[Bot] {
        &self.bots
    }

    pub fn bullets(&self) -> &[Bullet] {
        &self.bullets
    }

    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    pub fn bots_left(&self) -> usize {
        self.bots.iter().filter(|bot| bot.is_alive()).count()
    }

    pub fn exit_is_open(&self) -> bool {
        self.bots_left() == 0
    }

    /// The bots still standing on the row that holds `y`, with their indices.
    fn bots_level_with(&self, y: i32) -> impl Iterator<Item = (usize, &Bot)> {
        let row = self.rows.get((y / BLOCK) as usize).map_or(&[][..], Vec::as_slice);
        row.iter().map(|&index| (index, &self.bots[index])).filter(|(_, bot)| bot.is_alive())
    }

    fn end(&mut self, outcome: Outcome) {
        if self.outcome.is_none() {
            self.outcome = Some(outcome);
            self.events.push(Event::Ended(outcome));
        }
    }
}
