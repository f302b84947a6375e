//! Hashes, noise, dithering and integer trigonometry.

use kit::Point;

/// From 0 to 255, always the same for the same arguments.
pub fn hash(x: i32, y: i32) -> i32 {
    let mixed = (x.wrapping_mul(0x27d4_eb2d) ^ y.wrapping_mul(0x1656_67b1)) as u32 ^ 0x9e37_79b9;
    ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 24) as i32
}

/// Smooth noise from 0 to 255, interpolated on a grid of `wide` by `tall` pixels.
pub fn value_noise(x: i32, y: i32, wide: i32, tall: i32) -> i32 {
    let (column, row, across, down) = (x / wide, y / tall, x % wide, y % tall);
    let ridge = |row| hash(column, row) * (wide - across) + hash(column + 1, row) * across;
    (ridge(row) * (tall - down) + ridge(row + 1) * down) / (wide * tall)
}

/// The 2×2 Bayer matrix: a threshold from 0 to 3, for blending two colours.
pub fn dither(x: i32, y: i32) -> i32 {
    ((x ^ y) & 1) * 2 + (y & 1)
}

/// The point `length` pixels away in one of the 16 headings.
pub fn towards(heading: i32, length: i32) -> Point {
    const SINE: [i8; 16] = [0, 24, 45, 59, 64, 59, 45, 24, 0, -24, -45, -59, -64, -59, -45, -24];
    let along = |heading: i32| rounded(i32::from(SINE[(heading & 15) as usize]) * length, 64);
    Point::new(along(heading), -along(heading + 4))
}

/// Halves round away from zero, so that mirrored things stay mirrored.
pub fn rounded(numerator: i32, denominator: i32) -> i32 {
    (2 * numerator + numerator.signum() * denominator.abs()) / (2 * denominator)
}
