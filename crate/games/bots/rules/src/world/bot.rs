//! How the six bots move, watch and fire.

use rand_core::RngCore;
use rand_pcg::Pcg32;

use super::area::Area;
use super::{Bullet, Event, Facing, Player, World};
use crate::{Ammo, BLOCK, Kind, Map, Placement};

pub const FREEZE_TICKS: u8 = 100;
/// How long a gun takes to open, and a walker to raise its weapon.
pub const WARNING_TICKS: u8 = 20;

/// The random seed is fixed, so that a level plays the same way every time. Each bot has its own stream.
const SEED: u64 = 0x626f_7473;
/// A walker's shot outruns it by this much.
const WALKER_SHOT_LEAD: i32 = 2;

#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bot {
    pub plan: Placement,
    /// Its left edge. A bot never leaves its row.
    pub x: i32,
    pub facing: Facing,
    /// The hits it can still take; 0 once it is destroyed.
    pub armour: u8,
    pub shots: u32,
    /// Ticks until it thaws.
    pub frozen: u8,
    /// Ticks until it can fire again.
    pub reload: u8,
    /// Rises to [`WARNING_TICKS`] while it senses the player, and sinks to 0 while it does not.
    pub alert: u8,
    /// Whether it moved in the last tick.
    pub moving: bool,
    /// The least and greatest `x` that its path and the walls allow.
    bounds: (i32, i32),
    dice: Pcg32,
}

impl Bot {
    pub(super) fn new(plan: Placement, index: usize, map: &Map, player: &Player) -> Bot {
        let (first, last) = plan.beat(map);
        let mut bot = Bot {
            plan,
            x: plan.cell.column * BLOCK,
            facing: Facing::Right,
            armour: plan.armour,
            shots: 0,
            frozen: 0,
            reload: 0,
            alert: 0,
            moving: false,
            bounds: (first * BLOCK, last * BLOCK),
            dice: Pcg32::new(SEED, index as u64),
        };
        // The player has seen the level before it starts, which is warning enough.
        bot.alert = if bot.senses(player) { WARNING_TICKS } else { 0 };
        bot
    }

    pub fn y(&self) -> i32 {
        self.plan.cell.row * BLOCK
    }

    pub fn is_alive(&self) -> bool {
        self.armour > 0
    }

    /// Whether the player is where this bot takes notice.
    fn senses(&self, player: &Player) -> bool {
        let near = |distance: i32| distance.abs() <= self.plan.sight();
        match self.plan.kind {
            Kind::Chaser => player.floor == Some(self.y()) && near(player.x - self.x),
            Kind::Gun => near(player.x - self.x) && near(player.y - self.y()),
            Kind::RedWalker | Kind::BlueWalker => self.area().is_level_with(player.body()),
            Kind::Cleaner | Kind::Blocker => false,
        }
    }

    /// Whether its path, a wall or a cleaner's random turn will turn it within the next block.
    pub fn is_about_to_turn(&self) -> bool {
        let bound = if self.facing == Facing::Left { self.bounds.0 } else { self.bounds.1 };
        self.moving && ((bound - self.x).abs() < BLOCK || self.clone().has_whim())
    }

    /// Rolls for a cleaner's random turn.
    fn has_whim(&mut self) -> bool {
        self.plan.kind == Kind::Cleaner && self.dice.next_u32() % 256 < u32::from(self.plan.clever)
    }

    /// Solid bots are harmless to touch, and can be stood on.
    pub(super) fn is_solid(&self) -> bool {
        self.is_alive() && (self.plan.kind == Kind::Blocker || self.frozen > 0)
    }

    pub(super) fn area(&self) -> Area {
        Area::block(self.x, self.y())
    }

    fn bullet(&self, ammo: Ammo, index: usize) -> Bullet {
        let x = if self.facing == Facing::Right { self.x + BLOCK - 1 } else { self.x };
        let muzzle = (x, self.y() + ammo.height());
        let speed = i32::from(self.plan.speed);
        if self.plan.kind == Kind::Gun {
            Bullet::new(ammo, muzzle, self.facing, speed, Some(index))
                .reaching(i32::from(self.plan.path[1]) * BLOCK)
        } else {
            Bullet::new(ammo, muzzle, self.facing, speed + WALKER_SHOT_LEAD, Some(index))
        }
    }
}

impl World {
    pub(super) fn run_bot(&mut self, index: usize) {
        let bot = &mut self.bots[index];
        bot.moving = false;
        if !bot.is_alive() {
            return;
        }
        if bot.frozen > 0 {
            bot.frozen -= 1;
            return;
        }
        let senses = bot.senses(&self.player);
        if senses && bot.alert == 0 {
            self.events.push(Event::BotAlerted(index));
        }
        bot.alert =
            if senses { (bot.alert + 1).min(WARNING_TICKS) } else { bot.alert.saturating_sub(1) };
        if senses && matches!(bot.plan.kind, Kind::Chaser | Kind::Gun) {
            bot.facing = bot.facing.towards(self.player.x - bot.x);
        }

        // Collisions are swept, so that a fast bot tunnels through nothing.
        let swept = self.travel(index, senses);
        let harmful = !self.bots[index].is_solid() && self.player.grace == 0;
        if harmful && swept.trimmed(2, 3).overlaps(self.player.body()) {
            self.hurt_player(1);
        }
        self.shoot(index, senses);
        self.run_into_bullets(index, swept);
    }

    /// Moves a bot one sixteenth at a time, and returns the area that it covered.
    fn travel(&mut self, index: usize, senses: bool) -> Area {
        let room = self.room_for(index);
        let bot = &self.bots[index];
        let (kind, mut swept) = (bot.plan.kind, bot.area());
        let steps = match kind {
            Kind::Gun => 0,
            Kind::Chaser if !senses => 0,
            Kind::Chaser => i32::from(bot.plan.speed).min((self.player.x - bot.x).abs()),
            _ => i32::from(bot.plan.speed),
        };
        for _ in 0..steps {
            let moved = self.advance(index, room)
                || (kind != Kind::Chaser && self.turn_and_advance(index, room));
            if !moved {
                break;
            }
            let bot = &mut self.bots[index];
            bot.moving = true;
            (swept.left, swept.right) = (swept.left.min(bot.x), swept.right.max(bot.x + BLOCK));
            if bot.x % BLOCK == 0 && bot.has_whim() {
                bot.facing = bot.facing.reversed();
            }
        }
        swept
    }

    /// The least and greatest `x` open to a bot now. Bots pass each other, but never a blocker.
    fn room_for(&self, index: usize) -> (i32, i32) {
        let bot = &self.bots[index];
        let (mut least, mut greatest) = bot.bounds;
        for (_, other) in self.bots_level_with(bot.y()) {
            if bot.plan.kind != Kind::Blocker && other.plan.kind != Kind::Blocker {
                continue;
            }
            if other.x + BLOCK <= bot.x {
                least = least.max(other.x + BLOCK);
            } else if bot.x + BLOCK <= other.x {
                greatest = greatest.min(other.x - BLOCK);
            }
        }
        (least, greatest)
    }

    /// A bot with no room either way keeps its facing, so that it does not flicker.
    fn turn_and_advance(&mut self, index: usize, room: (i32, i32)) -> bool {
        let facing = self.bots[index].facing;
        self.bots[index].facing = facing.reversed();
        let moved = self.advance(index, room);
        if !moved {
            self.bots[index].facing = facing;
        }
        moved
    }

    /// Takes one step forward, if there is room. A blocker pushes and carries the player.
    fn advance(&mut self, index: usize, (least, greatest): (i32, i32)) -> bool {
        let bot = &self.bots[index];
        let (step, area, body) = (bot.facing.sign(), bot.area(), self.player.body());
        if !(least..=greatest).contains(&(bot.x + step)) {
            return false;
        }
        let meets_player = bot.is_solid() && self.outcome.is_none() && !area.overlaps(body);
        if meets_player && area.moved(step, 0).overlaps(body) && !self.shift_player(step) {
            return false;
        }
        self.bots[index].x += step;
        if meets_player && self.player.grounded && area.overlaps(body.moved(0, 1)) {
            self.shift_player(step);
        }
        true
    }

    fn shoot(&mut self, index: usize, senses: bool) {
        let bot = &mut self.bots[index];
        let Some(ammo) = bot.plan.ammo() else { return };
        bot.reload = bot.reload.saturating_sub(1);
        let ahead = bot.facing.towards(self.player.x - bot.x) == bot.facing;
        if senses && ahead && bot.alert == WARNING_TICKS && bot.reload == 0 {
            bot.reload = bot.plan.fire;
            bot.shots = bot.shots.saturating_add(1);
            let bullet = bot.bullet(ammo, index);
            self.bullets.push(bullet);
            self.events.push(Event::BotFired(index, ammo));
        }
    }

    pub(super) fn hit_bot(&mut self, index: usize, ammo: Ammo) {
        let bot = &mut self.bots[index];
        bot.armour = bot.armour.saturating_sub(ammo.hits());
        if ammo == Ammo::FreezeRay {
            bot.frozen = FREEZE_TICKS;
            self.events.push(Event::BotFrozen(index));
        } else if bot.is_alive() {
            self.events.push(Event::BotHurt(index));
        } else {
            self.events.push(Event::BotDestroyed(index));
            if self.exit_is_open() {
                self.events.push(Event::ExitOpened);
            }
        }
    }
}
