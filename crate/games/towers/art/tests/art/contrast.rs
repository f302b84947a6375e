//! Contrast as WCAG 2 defines it, with normal vision and with each kind of cone missing.

use crate::scenes::{color_at, differences, sheet};
use kit::palette::*;
use kit::{Canvas, Color};
use towers::{Heading, MapKind, Race, TowerKind};
use towers_art::FIELD;

/// Matrices on linear RGB. The last three are those of Machado, Oliveira and Fernandes (2009).
const VISIONS: [(&str, [[f64; 3]; 3]); 4] = [
    ("normal", [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0]]),
    ("protan", [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]]),
    ("deutan", [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]]),
    ("tritan", [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]]),
];

fn luminance(color: Color, vision: &[[f64; 3]; 3]) -> f64 {
    let linear = color.rgb().map(|byte| match f64::from(byte) / 255.0 {
        value @ ..=0.04045 => value / 12.92,
        value => ((value + 0.055) / 1.055).powf(2.4),
    });
    let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
    dot(vision.map(|row| dot(row, linear).clamp(0.0, 1.0)), [0.2126, 0.7152, 0.0722])
}

fn contrast(a: Color, b: Color, vision: &[[f64; 3]; 3]) -> f64 {
    let (a, b) = (luminance(a, vision) + 0.05, luminance(b, vision) + 0.05);
    a.max(b) / a.min(b)
}

/// The colours that each cover at least a twentieth of some map.
fn grounds() -> Vec<Color> {
    let mut grounds = Vec::new();
    for map in MapKind::ALL {
        let mut canvas = Canvas::default();
        towers_art::terrain(&mut canvas, towers::Map::built_in(map));
        let field =
            &canvas.pixels()[(FIELD.y * FIELD.w) as usize..][..(FIELD.h * FIELD.w) as usize];
        let is_common =
            |color: &Color| 20 * field.iter().filter(|&&it| it == color.0).count() >= field.len();
        grounds.extend((0..RGB.len() as u8).map(Color).filter(is_common));
    }
    assert!(grounds.len() >= 2 * MapKind::COUNT);
    grounds
}

#[test]
fn text_colours_stand_out_from_windows_and_bars() {
    let on_dark =
        [WHITE, MIST, GOLD, CREAM, LIME, SKY, ROSE].map(|text| [(text, NIGHT), (text, NAVY)]);
    for (name, vision) in &VISIONS {
        for (text, ground) in on_dark.into_iter().flatten().chain([(INK, GOLD)]) {
            assert!(contrast(text, ground, vision) >= 4.5, "{name}: {text:?} on {ground:?}");
        }
        let least = if *name == "normal" { 4.5 } else { 3.0 };
        assert!(contrast(RED, NIGHT, vision) >= least, "{name}: red text");
    }
}

#[test]
fn health_bars_and_the_cursor_stand_out_from_every_ground() {
    let two_tones = [LIME, GOLD, ROSE, WHITE].map(|light| [light, INK]);
    for ground in grounds() {
        for (name, vision) in &VISIONS {
            for tones in two_tones {
                let best =
                    tones.iter().map(|&tone| contrast(tone, ground, vision)).fold(0.0, f64::max);
                assert!(best >= 3.0, "{name}: {tones:?} on {ground:?} is {best:.1}");
            }
        }
    }
}

#[test]
fn every_figure_stands_out_by_its_outline_or_else_by_a_tenth_of_its_body() {
    let mut figures = Vec::new();
    for level in 1..=towers::LEVELS {
        for (race, kind) in Race::ALL.into_iter().zip(TowerKind::ALL.into_iter().cycle()) {
            let (mut attacker, mut tower) = (sheet(INK), sheet(INK));
            towers_art::attacker(&mut attacker, race, level, Heading::RIGHT, 0, 0, 0);
            towers_art::tower(&mut tower, kind, level, Heading::RIGHT, 0, 0);
            figures.extend([
                (format!("{race:?} {level}"), attacker),
                (format!("{kind:?} {level}"), tower),
            ]);
        }
    }
    for ground in grounds() {
        for (name, vision) in VISIONS.iter().filter(|(_, it)| contrast(INK, ground, it) < 3.0) {
            for (what, figure) in &figures {
                let body = differences(figure, &sheet(INK));
                let colors = body.iter().map(|at| color_at(figure, at.x, at.y));
                let clear = colors.filter(|&color| contrast(color, ground, vision) >= 3.0).count();
                assert!(10 * clear >= body.len(), "{name}: {what} on {ground:?}");
            }
        }
    }
}
