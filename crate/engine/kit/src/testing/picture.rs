//! Screens as PNG files: screenshots to look at, and golden images to compare with.

use crate::{Color, HEIGHT, WIDTH};
use std::{fs, path::Path};

pub fn save_png(pixels: &[u8], path: &Path) {
    fs::create_dir_all(path.parent().expect("a file's path")).expect("a folder for the picture");
    let file = fs::File::create(path).expect("a file for the picture");
    let mut encoder = png::Encoder::new(file, WIDTH as u32, HEIGHT as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_compression(png::Compression::Default);
    encoder.set_palette(colours(&(0..=u8::MAX).collect::<Vec<_>>()));
    encoder
        .write_header()
        .and_then(|mut png| png.write_image_data(pixels))
        .expect("a written picture");
}

fn colours(pixels: &[u8]) -> Vec<u8> {
    pixels.iter().flat_map(|&index| Color(index).rgb()).collect()
}

/// Red, green and blue for each pixel, so that a change to the palette shows too.
fn read_png(path: &Path) -> Option<Vec<u8>> {
    let mut decoder = png::Decoder::new(fs::File::open(path).ok()?);
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().ok()?;
    let mut rgb = vec![0; reader.output_buffer_size()];
    reader.next_frame(&mut rgb).ok().map(|_| rgb)
}

/// Cargo runs tests in their crate's folder, so each crate has its own `tests/golden`.
#[track_caller]
pub fn assert_golden(pixels: &[u8], name: &str) {
    let golden = Path::new("tests/golden").join(format!("{name}.png"));
    if read_png(&golden) == Some(colours(pixels)) {
        return;
    }
    if std::env::var_os("UPDATE_GOLDEN").is_some() {
        return save_png(pixels, &golden);
    }
    let actual = golden.with_extension("actual.png");
    save_png(pixels, &actual);
    panic!(
        "the screen differs from {}. Look at {}, and run with UPDATE_GOLDEN=1 if it is right.",
        golden.display(),
        actual.display()
    );
}
