//! The races, as figures. A level shows in the crest and in the colour of all that is drawn red.

mod bodies;
mod flyers;
mod specialists;
mod walkers;

use crate::figure::{Part, Picture, Pose, SIZE, SpriteCache};
use bodies::{BODIES, SMALL};
use kit::{Canvas, Dye, Point, Sprite, sprite};
use towers::{Attacker, Heading, LEVELS, Race};

pub const ATTACKER_PX: i32 = SIZE;

/// `step` counts the frames of a walk or a wingbeat, of which there are four.
pub fn attacker(
    canvas: &mut Canvas,
    race: Race,
    level: u8,
    heading: Heading,
    step: u32,
    x: i32,
    y: i32,
) {
    canvas.sprite(&pose(race, level, heading, step), x, y);
}

/// What shows on an attacker besides its level.
#[derive(Clone, Copy)]
pub(crate) enum Condition {
    Well,
    Struck,
    Frozen,
    /// Chilled by a Shatter tower.
    Brittle,
}

/// For each [`Condition`] after `Well`.
static CONDITION_DYES: [Dye; 3] = [
    Dye::by_brightness("khwwwwww"),
    Dye::by_brightness("kdeeEEiiw"),
    Dye::by_brightness("kXzziiwww"),
];

pub(crate) fn pose(race: Race, level: u8, heading: Heading, step: u32) -> Sprite {
    cached_pose(Condition::Well, race.index(), level, heading, step)
}

/// An attacker on the field, in the middle of its walk.
pub(crate) fn pose_of(attacker: &Attacker, condition: Condition) -> Sprite {
    let body = if attacker.small { SMALL } else { attacker.race.index() };
    let step = attacker.travelled() / 4 + u32::from(attacker.id);
    cached_pose(condition, body, attacker.level, attacker.heading(), step)
}

fn cached_pose(
    condition: Condition,
    body: usize,
    level: u8,
    heading: Heading,
    step: u32,
) -> Sprite {
    thread_local!(static POSES: SpriteCache = const { SpriteCache::new() });
    let (level, heading, step) = (level.clamp(1, LEVELS), heading.0 % 16, step as usize % 4);
    let rank = usize::from(level - 1);
    let number = ((body * LEVEL_DYES.len() + rank) * 16 + usize::from(heading)) * 4 + step;
    let compose = || {
        let body = &BODIES[body];
        let mut parts = body.parts.to_vec();
        parts.push(Part::round(body.crest, CRESTS[rank]));
        let origin = Point::new(SIZE / 2, 17);
        let (foreshortening, dye) = (body.foreshortening, &LEVEL_DYES[rank]);
        let pose = Pose { heading: heading.into(), step, origin, foreshortening, dye };
        let mut picture = Picture::of(&parts, &pose);
        picture.cast_shadow(Point::new(origin.x, origin.y + 1), body.shadow);
        picture
    };
    POSES.with(|poses| {
        let key = number * (1 + CONDITION_DYES.len());
        let well = || poses.pose(key, &compose);
        match condition as usize {
            0 => well(),
            dye => poses.get_or_make(key + dye, &|| CONDITION_DYES[dye - 1].leak_copy(&well())),
        }
    })
}

static LEVEL_DYES: [Dye; LEVELS as usize] =
    [Dye::NONE, Dye::new("hC Rc rp vn"), Dye::new("hz RX rx vn"), Dye::new("hY Ry ro vb")];

const CRESTS: [Sprite; LEVELS as usize] = [
    sprite!("."),
    sprite!(
        "
        .h.
        .R.
        SIS
    "
    ),
    sprite!(
        "
        w.....w
        w.....Q
        QQ...Qq
    "
    ),
    sprite!(
        "
        Y.Y.y
        YyyyO
        yOEOO
    "
    ),
];
