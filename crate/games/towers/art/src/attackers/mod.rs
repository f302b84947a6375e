//! The races, as figures. A level shows in the crest and in the colour of all that is drawn red.

mod bodies;

use crate::figure::{Part, Picture, Pose, SIZE, SpriteCache};
use bodies::BODIES;
use kit::{Canvas, Dye, Point, Sprite, sprite};
use towers::{Heading, LEVELS, Race};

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
}

static STRUCK: Dye = Dye::by_brightness("khwwwwww");
static FROZEN: Dye = Dye::by_brightness("kdeeEEiiw");

pub(crate) fn pose(race: Race, level: u8, heading: Heading, step: u32) -> Sprite {
    pose_in(Condition::Well, race, level, heading, step)
}

pub(crate) fn pose_in(
    condition: Condition,
    race: Race,
    level: u8,
    heading: Heading,
    step: u32,
) -> Sprite {
    thread_local!(static POSES: SpriteCache = const { SpriteCache::new() });
    let (level, heading, step) = (level.clamp(1, LEVELS), heading.0 % 16, step as usize % 4);
    let rank = usize::from(level - 1);
    let number = ((race.index() * LEVEL_DYES.len() + rank) * 16 + usize::from(heading)) * 4 + step;
    let compose = || {
        let body = &BODIES[race.index()];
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
        let well = || poses.pose(3 * number, &compose);
        match condition {
            Condition::Well => well(),
            Condition::Struck => poses.get_or_make(3 * number + 1, &|| STRUCK.leak_copy(&well())),
            Condition::Frozen => poses.get_or_make(3 * number + 2, &|| FROZEN.leak_copy(&well())),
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
