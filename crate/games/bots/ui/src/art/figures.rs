//! Poses the player, the bots and their bullets. A bot's pose tells what it is about to do.

use bots::{Ammo, BLOCK, Bot, Cell, Facing, Input, Kind, Map, Player, WARNING_TICKS, Weapon};
use kit::palette::*;
use kit::{Canvas, Color, Look, Point, Rect, Sprite};

use super::beat;
use super::bot_sprites::*;
use super::player_sprites::*;
use super::thing_sprites::{DOUBLE_SHOT, FREEZE_RAY, HIGH_MISSILE, LOW_MISSILE, SHOT};

/// The ice starts to flicker this many ticks before it melts.
const THAW_WARNING: u8 = 30;

/// Paints parts that were drawn facing right into a block, mirrored if need be.
struct Easel<'a> {
    canvas: &'a mut Canvas,
    at: Point,
    facing: Facing,
    tint: Option<Color>,
}

impl Easel<'_> {
    fn left_edge(&self, x: i32, width: i32) -> i32 {
        self.at.x + if self.facing == Facing::Left { BLOCK - x - width } else { x }
    }

    fn part(&mut self, sprite: &Sprite, x: i32, y: i32) {
        let look = Look { flip_x: self.facing == Facing::Left, tint: self.tint, ..Look::PLAIN };
        self.canvas.sprite_as(sprite, self.left_edge(x, sprite.width()), self.at.y + y, look);
    }

    fn patch(&mut self, x: i32, y: i32, w: i32, h: i32, color: Color) {
        let area = Rect::new(self.left_edge(x, w), self.at.y + y, w, h);
        self.canvas.fill(area, self.tint.unwrap_or(color));
    }
}

pub fn weapon(canvas: &mut Canvas, at: Point, weapon: Weapon) {
    canvas.sprite(&WEAPONS[weapon as usize], at.x, at.y);
}

pub fn standing_player(canvas: &mut Canvas, at: Point) {
    canvas.sprite(&TORSO, at.x, at.y + 1);
    canvas.sprite(&STANDING, at.x, at.y + 12);
    weapon(canvas, Point::new(at.x + 2, at.y + 7), Weapon::Blaster);
}

/// The player as holding `input` would pose them.
pub fn demonstrator(canvas: &mut Canvas, at: Point, input: Input, clock: u32) {
    let mut figure = Player::new(Cell::default(), &Map::default());
    (figure.ducking, figure.grounded) = (input.duck, !input.jump);
    figure.velocity.0 = input.right.into();
    let hop = if input.jump { [0, 3, 5, 6, 5, 3][beat(clock, 5, 6)] } else { 0 };
    player(canvas, Point::new(at.x, at.y - hop), &figure, clock, None);
    if input.fire {
        let tip = Point::new(at.x + 22 + 3 * beat(clock, 5, 3) as i32, at.y + 9);
        bullet(canvas, tip, Ammo::Standard, Facing::Right, clock);
    }
}

pub fn player(canvas: &mut Canvas, at: Point, player: &Player, clock: u32, tint: Option<Color>) {
    let mut easel = Easel { canvas, at, facing: player.facing, tint };
    let weapon = &WEAPONS[player.weapon as usize];
    if player.ducking {
        easel.part(&DUCKING, 0, 7);
        return easel.part(weapon, 3, 11);
    }
    let stride = beat(clock, 4, 4);
    let (legs, bob) = match (player.grounded, player.velocity.0) {
        (false, _) => (&JUMPING, 0),
        (true, 0) => (&STANDING, beat(clock, 30, 2) as i32),
        (true, _) => (&RUNNING[stride], 1 - stride as i32 % 2),
    };
    easel.part(legs, 0, 12);
    easel.part(&TORSO, 0, 1 + bob);
    easel.part(weapon, 2, 7 + bob);
}

/// All that shows of a bot.
#[derive(Clone, Copy)]
pub struct Pose {
    pub kind: Kind,
    pub facing: Facing,
    pub moving: bool,
    pub turning: bool,
    /// From 0 to [`WARNING_TICKS`].
    pub alert: u8,
    pub about_to_fire: bool,
    pub ammo: Ammo,
    pub frozen: u8,
    pub hovering: bool,
    /// What is left, and what it began with.
    pub armour: (u8, u8),
    pub tint: Option<Color>,
}

impl Pose {
    /// As it is shown off outside a level.
    pub fn portrait(kind: Kind) -> Pose {
        Pose {
            kind,
            facing: Facing::Right,
            moving: true,
            turning: false,
            alert: WARNING_TICKS,
            about_to_fire: false,
            ammo: Ammo::Standard,
            frozen: 0,
            hovering: false,
            armour: (1, 1),
            tint: None,
        }
    }

    pub fn of(bot: &Bot, map: &Map) -> Pose {
        let below = Cell::containing(bot.x + BLOCK / 2, bot.y() + BLOCK);
        Pose {
            kind: bot.plan.kind,
            facing: bot.facing,
            moving: bot.moving,
            turning: bot.is_about_to_turn(),
            alert: bot.alert,
            about_to_fire: bot.alert > 0 && bot.reload < WARNING_TICKS && bot.frozen == 0,
            ammo: bot.plan.ammo().unwrap_or(Ammo::Standard),
            frozen: bot.frozen,
            hovering: !map.tile(below).is_floor(),
            armour: (bot.armour, bot.plan.armour),
            tint: None,
        }
    }
}

pub fn bot(canvas: &mut Canvas, at: Point, pose: Pose, clock: u32) {
    let easel = &mut Easel { canvas, at, facing: pose.facing, tint: pose.tint };
    if pose.armour.0 == 0 {
        if !pose.hovering {
            easel.part(&WRECK, 0, 12);
        }
        return;
    }
    let iced = pose.frozen > THAW_WARNING || pose.frozen / 3 % 2 == 1;
    if iced {
        easel.patch(0, 0, BLOCK, BLOCK, SEA);
    }
    let clock = if pose.frozen > 0 { 0 } else { clock };
    match pose.kind {
        Kind::Cleaner => cleaner(easel, pose, clock),
        Kind::Chaser => chaser(easel, pose, clock),
        Kind::RedWalker => walker(easel, &RED_WALKER, pose, clock),
        Kind::BlueWalker => walker(easel, &BLUE_WALKER, pose, clock),
        Kind::Blocker => blocker(easel, pose, clock),
        Kind::Gun => gun(easel, pose, clock),
    }
    if pose.hovering && pose.kind != Kind::Blocker {
        jet(easel, 6, BLOCK, clock);
    }
    if pose.about_to_fire && pose.kind.obeys(bots::Command::Fire) {
        take_aim(easel, pose.ammo, clock);
    }
    if iced {
        ice(canvas, at);
    }
    let (left, full) = (i32::from(pose.armour.0), i32::from(pose.armour.1));
    if left < full {
        canvas.fill(Rect::new(at.x + 1, at.y - 4, 14, 3), INK);
        let color = if 3 * left > full { LIME } else { RED };
        canvas.fill(Rect::new(at.x + 2, at.y - 3, (12 * left / full).max(1), 1), color);
    }
}

fn cleaner(easel: &mut Easel, pose: Pose, clock: u32) {
    easel.part(&BRUSHES[beat(clock, 5, 2)], 0, 14);
    easel.part(&CLEANER, 0, 3);
    easel.patch(7, 2, 2, 2, [ORANGE, CREAM][beat(clock, 15, 2)]);
    if pose.turning {
        easel.part(&TURNING, 3, -12);
    }
}

fn chaser(easel: &mut Easel, pose: Pose, clock: u32) {
    let (awake, spin) = (pose.alert > 0, if pose.moving { beat(clock, 3, 2) } else { 0 });
    easel.part(&WHEEL[spin], 0, 12);
    let breath = if awake { spin } else { 1 + beat(clock, 35, 2) };
    easel.part(&CHASER[usize::from(awake)], 0, 1 + breath as i32);
    if awake {
        easel.part(&ALARM, 6, -11 - beat(clock, 5, 2) as i32);
    } else {
        let rise = beat(clock, 15, 4) as i32;
        easel.canvas.sprite(&SNORE, easel.at.x + 10 + rise, easel.at.y - 2 * rise);
    }
}

fn walker(easel: &mut Easel, body: &Sprite, pose: Pose, clock: u32) {
    let stride = if pose.moving { beat(clock, 5, 4) } else { 0 };
    let bob = 1 - stride as i32 % 2;
    easel.part(&WALKER_LEGS[stride], 0, 10);
    // The cannon slides out from behind the body, up to the height of its shot.
    let raised = 3 * i32::from(pose.alert) / i32::from(WARNING_TICKS);
    easel.part(&CANNON, 7 + raised, 7 - raised);
    easel.part(body, 0, 1 + bob);
    if pose.turning {
        easel.part(&TURNING, 3, -12);
    }
}

fn blocker(easel: &mut Easel, pose: Pose, clock: u32) {
    easel.part(&BLOCKER, 0, 0);
    jet(easel, 2, 14, clock);
    jet(easel, 10, 14, clock + 3);
    let lamp = if pose.turning { [RED, CREAM][beat(clock, 3, 2)] } else { LIME };
    let tint = easel.tint.replace(easel.tint.unwrap_or(lamp));
    easel.part(&CHEVRON, 5 + beat(clock, 5, 3) as i32, 6);
    easel.tint = tint;
}

fn gun(easel: &mut Easel, pose: Pose, clock: u32) {
    let opened = |full: i32| full * i32::from(pose.alert) / i32::from(WARNING_TICKS);
    let color = ammo_color(pose.ammo);
    easel.patch(3, 11 - opened(7), 10, 2 + opened(7), INK);
    easel.patch(4, 11 - opened(7), 8, 2 + opened(7), STONE);
    easel.patch(5, 12 - opened(6), 3, opened(5), color.shaded());
    easel.part(&GUN_HOOD, 0, 7 - opened(9));
    easel.patch(2, 11 - opened(9), 12, 2, color.shaded());
    easel.patch(2 + 2 * beat(clock, 10, 5) as i32, 11 - opened(9), 4, 2, color);
    if opened(2) > 0 {
        let y = pose.ammo.height() - 1;
        easel.part(&CANNON, 4 + opened(5), y);
        easel.patch(9 + opened(5), y + 1, 2, 2, color);
    }
    easel.part(&GUN_BASE, 0, 13);
}

fn jet(easel: &mut Easel, x: i32, y: i32, clock: u32) {
    easel.patch(x, y, 4, 1, ICE);
    easel.patch(x + 1, y + 1, 2, 1 + beat(clock, 3, 2) as i32, SKY);
}

/// A glint at the muzzle, and a dotted line at the height where the shot will fly.
fn take_aim(easel: &mut Easel, ammo: Ammo, clock: u32) {
    let (y, pulse) = (ammo.height(), beat(clock, 3, 2) as i32);
    (0..4).for_each(|dot| easel.patch(21 + 4 * dot + 2 * pulse, y, 1, 1, ammo_color(ammo)));
    easel.patch(16 - pulse, y, 3 + 2 * pulse, 1, WHITE);
    easel.patch(17, y - 1 - pulse, 1, 3 + 2 * pulse, WHITE);
}

fn ice(canvas: &mut Canvas, at: Point) {
    let block = Rect::new(at.x, at.y, BLOCK, BLOCK);
    canvas.outline(block, ICE);
    canvas.fill(block.row(0, 2), WHITE);
    canvas.line(at.x + 2, at.y + 8, at.x + 7, at.y + 3, ICE);
    canvas.line(at.x + 2, at.y + 12, at.x + 11, at.y + 3, WHITE);
    canvas.line(at.x + 10, at.y + 13, at.x + 13, at.y + 10, ICE);
}

pub fn ammo_color(ammo: Ammo) -> Color {
    match ammo {
        Ammo::Standard => GOLD,
        Ammo::LowMissile => RED,
        Ammo::FreezeRay => ICE,
        Ammo::HighMissile => LIME,
        Ammo::DoublePower => LILAC,
    }
}

/// Paints a bullet with its point at `tip`.
pub fn bullet(canvas: &mut Canvas, tip: Point, ammo: Ammo, facing: Facing, clock: u32) {
    let flicker = beat(clock, 3, 2);
    let sprite = match ammo {
        Ammo::Standard => &SHOT,
        Ammo::LowMissile => &LOW_MISSILE,
        Ammo::FreezeRay => &FREEZE_RAY[flicker],
        Ammo::HighMissile => &HIGH_MISSILE,
        Ammo::DoublePower => &DOUBLE_SHOT,
    };
    let left = if facing == Facing::Left { tip.x } else { tip.x + 1 - BLOCK };
    let mut easel = Easel { canvas, at: Point::new(left, tip.y), facing, tint: None };
    let tail = BLOCK - sprite.width();
    easel.part(sprite, tail, -sprite.height() / 2);
    if ammo.hits() == 3 {
        easel.patch(tail - 2, -1, 3, 3, ORANGE);
        easel.patch(tail - 3 - 2 * flicker as i32, 0, 4 + 2 * flicker as i32, 1, CREAM);
    }
}
