//! Bullets in flight, and what they strike.

use super::area::Area;
use super::{Event, Facing, World};
use crate::{Ammo, Cell};

/// Past this many in the air, the oldest is removed. It bounds the work of a tick.
const MAX_BULLETS: usize = 4096;

/// A bullet is a point that flies level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bullet {
    pub ammo: Ammo,
    pub x: i32,
    pub y: i32,
    pub facing: Facing,
    /// The bot that fired it, or none for the player. Nobody is hit by their own shot.
    pub shooter: Option<usize>,
    speed: i32,
    reach: i32,
}

#[derive(Clone, Copy)]
enum Target {
    Wall,
    Player,
    Bot(usize),
}

impl Bullet {
    pub(super) fn new(
        ammo: Ammo,
        (x, y): (i32, i32),
        facing: Facing,
        speed: i32,
        shooter: Option<usize>,
    ) -> Bullet {
        Bullet { ammo, x, y, facing, shooter, speed, reach: i32::MAX }
    }

    pub(super) fn reaching(self, reach: i32) -> Bullet {
        Bullet { reach, ..self }
    }

    /// How far it must fly to be inside `area`, if it ever will be.
    fn distance_to(&self, area: Area) -> Option<i32> {
        let nearest = self.x.clamp(area.left, area.right - 1);
        let distance = (nearest - self.x) * self.facing.sign();
        (distance >= 0 && area.contains(nearest, self.y)).then_some(distance)
    }

    fn ended(&self) -> Event {
        Event::BulletEnded { x: self.x, y: self.y, ammo: self.ammo }
    }
}

impl World {
    pub(super) fn move_bullets(&mut self) {
        let mut bullets = std::mem::take(&mut self.bullets);
        bullets.drain(..bullets.len().saturating_sub(MAX_BULLETS));
        bullets.retain_mut(|bullet| self.fly(bullet));
        self.bullets = bullets;
    }

    /// Flies a bullet for a tick, and says whether it is still in the air.
    fn fly(&mut self, bullet: &mut Bullet) -> bool {
        let flight = bullet.speed.min(bullet.reach);
        let struck = self.first_target(bullet, flight);
        bullet.x += struck.map_or(flight, |(distance, _)| distance) * bullet.facing.sign();
        bullet.reach -= flight;
        match struck {
            Some((_, Target::Player)) => self.hurt_player(bullet.ammo.hits()),
            Some((_, Target::Bot(index))) => self.hit_bot(index, bullet.ammo),
            None if flight > 0 && bullet.reach > 0 => return true,
            Some((_, Target::Wall)) | None => {}
        }
        self.events.push(bullet.ended());
        false
    }

    /// The nearest thing within `flight` of a bullet, and how far away it is.
    fn first_target(&self, bullet: &Bullet, flight: i32) -> Option<(i32, Target)> {
        let cell_at = |step| Cell::containing(bullet.x + step * bullet.facing.sign(), bullet.y);
        let wall = (0..=flight).find(|&step| self.map.is_wall(cell_at(step)));

        let bots =
            self.bots_level_with(bullet.y).filter(|&(index, _)| bullet.shooter != Some(index));
        let harms_player =
            bullet.shooter.is_some() && bullet.ammo != Ammo::FreezeRay && self.outcome.is_none();
        bots.map(|(index, bot)| (bot.area(), Target::Bot(index)))
            .chain(harms_player.then(|| (self.player.target(), Target::Player)))
            .filter_map(|(area, target)| Some((bullet.distance_to(area)?, target)))
            .chain(wall.map(|distance| (distance, Target::Wall)))
            .filter(|&(distance, _)| distance <= flight)
            .min_by_key(|&(distance, _)| distance)
    }

    /// A bot that has moved through `swept` is struck by the bullets that were there.
    pub(super) fn run_into_bullets(&mut self, index: usize, swept: Area) {
        if !self.bots[index].moving {
            return;
        }
        let in_the_way =
            |bullet: &Bullet| bullet.shooter != Some(index) && swept.contains(bullet.x, bullet.y);
        while self.bots[index].is_alive()
            && let Some(found) = self.bullets.iter().position(in_the_way)
        {
            let bullet = self.bullets.remove(found);
            self.hit_bot(index, bullet.ammo);
            self.events.push(bullet.ended());
        }
    }
}
