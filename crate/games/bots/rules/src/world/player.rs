//! How the player walks, jumps, ducks, fires and is hurt.

use super::area::Area;
use super::{Bullet, Event, Facing, Outcome, World};
use crate::{BLOCK, Cell, Input, Map, Tile, Weapon};

/// The hits that end the game.
pub const PLAYER_ARMOUR: u8 = 5;

/// A jump's curve needs finer steps than the bots do: these speeds are in 1/16 of a sixteenth.
const SUBSTEPS: i32 = 16;
const WALK_SPEED: i32 = 27;
const ACCELERATION: i32 = 9;
const GRAVITY: i32 = 5;
const TERMINAL_SPEED: i32 = 84;
/// Clears three blocks with a quarter to spare.
const JUMP_SPEED: i32 = 94;
/// Clears six.
const SPRING_SPEED: i32 = 131;

/// Coyote time and the jump buffer: how long after leaving a ledge, or before landing, a jump works.
const JUMP_LEEWAY_TICKS: u8 = 6;
/// A head that clips a corner by this much slides round it.
const CORNER_CORRECTION: i32 = 5;
/// After a hit, touching a bot does no more harm for this long.
const INVULNERABLE_TICKS: u8 = 60;
const SHOT_SPEED: i32 = 5;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Player {
    /// The top left corner of the block-sized square that the player is drawn in.
    pub x: i32,
    pub y: i32,
    pub facing: Facing,
    pub armour: u8,
    pub weapon: Weapon,
    pub ducking: bool,
    pub grounded: bool,
    /// Rightwards and downwards, in 1/256 of a block a tick.
    pub velocity: (i32, i32),
    /// Ticks left of the invulnerability after a hit.
    pub grace: u8,
    /// The `y` at which the player last stood, so that a jump does not shake off a chaser.
    pub(super) floor: Option<i32>,
    /// Movement that has not yet added up to a whole sixteenth.
    remainder: (i32, i32),
    reload: u8,
    jump_held: bool,
    jump_wanted: u8,
    jump_allowed: u8,
}

impl Player {
    pub fn new(start: Cell, map: &Map) -> Player {
        let grounded = map.tile(start.offset(0, 1)).is_floor();
        Player {
            x: start.column * BLOCK,
            y: start.row * BLOCK,
            facing: if start.column * 3 > map.width() * 2 { Facing::Left } else { Facing::Right },
            armour: PLAYER_ARMOUR,
            weapon: Weapon::Blaster,
            ducking: false,
            grounded,
            velocity: (0, 0),
            grace: 0,
            floor: grounded.then_some(start.row * BLOCK),
            remainder: (0, 0),
            reload: 0,
            jump_held: false,
            jump_wanted: 0,
            jump_allowed: 0,
        }
    }

    /// The collision box: a little less than the picture, so that gaps are easy to enter.
    pub(super) fn body(&self) -> Area {
        Area::block(self.x, self.y).trimmed(3, 2)
    }

    /// The hitbox for bullets.
    pub(super) fn target(&self) -> Area {
        self.body().trimmed(0, if self.ducking { 6 } else { 0 })
    }
}

impl World {
    pub(super) fn move_player(&mut self, input: Input) {
        self.player.grace = self.player.grace.saturating_sub(1);
        self.jump(input);
        self.walk(input);
        self.fall();
        self.fire(input);
        for cell in self.player.body().cells() {
            self.enter(cell);
        }
    }

    fn jump(&mut self, input: Input) {
        let player = &mut self.player;
        let refresh = |ticks: u8, now: bool| {
            if now { JUMP_LEEWAY_TICKS + 1 } else { ticks.saturating_sub(1) }
        };
        player.jump_wanted = refresh(player.jump_wanted, input.jump && !player.jump_held);
        player.jump_allowed = refresh(player.jump_allowed, player.grounded);
        player.jump_held = input.jump;
        if player.jump_wanted == 0 || player.jump_allowed == 0 {
            return;
        }
        (player.jump_wanted, player.jump_allowed) = (0, 0);
        if input.duck && player.grounded && !self.is_solid(0, 1) {
            // One step into the girder is past the only edge that it has.
            self.player.y += 1;
        } else {
            self.launch(JUMP_SPEED, Event::Jumped);
        }
    }

    fn launch(&mut self, speed: i32, event: Event) {
        let player = &mut self.player;
        (player.velocity.1, player.remainder.1) = (-speed, 0);
        (player.grounded, player.jump_allowed) = (false, 0);
        self.events.push(event);
    }

    fn walk(&mut self, input: Input) {
        let player = &mut self.player;
        let direction = i32::from(input.right) - i32::from(input.left);
        player.facing = player.facing.towards(direction);
        player.ducking = input.duck && player.grounded;
        let wanted = if player.ducking { 0 } else { direction * WALK_SPEED };
        player.velocity.0 += (wanted - player.velocity.0).clamp(-ACCELERATION, ACCELERATION);
        let distance = whole_steps(&mut player.remainder.0, player.velocity.0);
        for _ in 0..distance.abs() {
            if !self.shift_player(distance.signum()) {
                self.player.velocity.0 = 0;
            }
        }
    }

    fn fall(&mut self) {
        let player = &mut self.player;
        player.velocity.1 = (player.velocity.1 + GRAVITY).min(TERMINAL_SPEED);
        let distance = whole_steps(&mut player.remainder.1, player.velocity.1);
        for _ in 0..distance.abs() {
            let free = if distance > 0 { !self.is_supported() } else { self.clear_head() };
            if !free {
                self.player.velocity.1 = 0;
                break;
            }
            self.player.y += distance.signum();
        }
        let grounded = self.player.velocity.1 >= 0 && self.is_supported();
        let player = &mut self.player;
        if grounded {
            (player.velocity.1, player.remainder.1, player.floor) = (0, 0, Some(player.y));
            if !player.grounded {
                self.events.push(Event::Landed);
            }
        }
        player.grounded = grounded;
    }

    /// Whether the player can rise one step, after sliding round a corner if need be.
    fn clear_head(&mut self) -> bool {
        let mut slides = (0..=CORNER_CORRECTION).flat_map(|slide| [slide, -slide]);
        let slide = slides.find(|&x| !self.is_solid(x, 0) && !self.is_solid(x, -1));
        self.player.x += slide.unwrap_or(0);
        slide.is_some()
    }

    /// Moves the player one step sideways, unless something solid is in the way.
    pub(super) fn shift_player(&mut self, step: i32) -> bool {
        let free = !self.is_solid(step, 0);
        if free {
            self.player.x += step;
        }
        free
    }

    /// Whether a move would take the player into a wall or a solid bot.
    /// A bot that froze around the player does not count, so that it is no trap.
    fn is_solid(&self, x: i32, y: i32) -> bool {
        let body = self.player.body();
        let moved = body.moved(x, y);
        let mut solid_bots = self.bots.iter().filter(|bot| bot.is_solid()).map(|bot| bot.area());
        moved.cells().any(|cell| self.map.is_wall(cell))
            || solid_bots.any(|bot| bot.overlaps(moved) && !bot.overlaps(body))
    }

    fn is_supported(&self) -> bool {
        let body = self.player.body();
        let mut underfoot = Area { top: body.bottom, bottom: body.bottom + 1, ..body }.cells();
        let on_girder =
            body.bottom % BLOCK == 0 && underfoot.any(|cell| self.map.tile(cell) == Tile::Girder);
        on_girder || self.is_solid(0, 1)
    }

    fn fire(&mut self, input: Input) {
        let player = &mut self.player;
        player.reload = player.reload.saturating_sub(1);
        if input.fire && player.reload == 0 {
            player.reload = player.weapon.reload_ticks();
            let ammo = player.weapon.ammo();
            let x = player.x + BLOCK / 2 + 4 * player.facing.sign();
            let y = player.y + if player.ducking { 12 } else { 9 };
            let bullet = Bullet::new(ammo, (x, y), player.facing, SHOT_SPEED, None);
            self.bullets.push(bullet);
            self.events.push(Event::PlayerFired(ammo));
        }
    }

    fn enter(&mut self, cell: Cell) {
        let block = Area::block(cell.column * BLOCK, cell.row * BLOCK);
        let touches = |sides, top| block.trimmed(sides, top).overlaps(self.player.body());
        match self.map.tile(cell) {
            Tile::Spikes if touches(4, 11) => self.hurt_player(PLAYER_ARMOUR),
            Tile::Spring if touches(4, 15) && self.player.velocity.1 >= 0 => {
                self.launch(SPRING_SPEED, Event::Sprung(cell));
            }
            Tile::Exit if touches(6, 4) && self.exit_is_open() => self.end(Outcome::Won),
            Tile::PowerGun => self.take_weapon(Weapon::PowerGun, cell),
            Tile::RocketLauncher => self.take_weapon(Weapon::RocketLauncher, cell),
            Tile::Repair if (1..PLAYER_ARMOUR).contains(&self.player.armour) => {
                self.player.armour = PLAYER_ARMOUR;
                self.collect(cell);
            }
            _ => {}
        }
    }

    fn take_weapon(&mut self, weapon: Weapon, cell: Cell) {
        self.player.weapon = self.player.weapon.max(weapon);
        self.collect(cell);
    }

    fn collect(&mut self, cell: Cell) {
        self.events.push(Event::Collected(self.map.tile(cell), cell));
        self.map.clear(cell);
    }

    pub(super) fn hurt_player(&mut self, hits: u8) {
        if self.outcome.is_some() {
            return;
        }
        self.player.armour = self.player.armour.saturating_sub(hits);
        self.player.grace = INVULNERABLE_TICKS;
        self.events.push(Event::PlayerHurt);
        if self.player.armour == 0 {
            self.end(Outcome::Lost);
        }
    }
}

/// Adds a tick's movement to `remainder`, and takes the whole sixteenths out of it.
fn whole_steps(remainder: &mut i32, velocity: i32) -> i32 {
    let total = *remainder + velocity;
    *remainder = total % SUBSTEPS;
    total / SUBSTEPS
}
