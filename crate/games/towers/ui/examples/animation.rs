//! Records the README's animation from a match between two Hard computers:
//! `cargo run -p towers-ui --example animation -- docs/pictures/battle.png`.

use kit::testing::Phone;
use kit::{Color, Event, HEIGHT, WIDTH};
use std::error::Error;
use towers::replay::{Against, Replay};
use towers::{Computer, Difficulty, Match, Mode, Phase, Seat, Settings, Setup};
use towers_ui::TowerBattles;

const SEED: u64 = 3;
const FRAME_MILLIS: u16 = 67;
/// The frames of the battle that are kept.
const SHOWN: std::ops::Range<usize> = 30..180;
const SCALE: usize = 2;
/// Stands for a pixel that is as in the frame before. No colour has this index.
const UNCHANGED: u8 = u8::MAX;

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args().nth(1).ok_or("name the file to write")?;
    let mut phone = Phone::new(SEED, TowerBattles::new);
    phone.checks_fit = false;
    let game = play()?;
    let replay = Replay::new(&game, Seat::First, Against::Computer(Difficulty::Hard));
    phone.send(Event::Address(replay.to_text()));
    let busiest = (0..game.history().len()).max_by_key(|&round| game.history()[round][0].kills);
    (0..busiest.unwrap_or(0)).for_each(|_| phone.choose("Next"));
    phone.choose("Speed");
    let frames = (0..SHOWN.end).map(|_| {
        phone.wait(FRAME_MILLIS.into());
        enlarge(phone.device.frame.pixels())
    });
    write(&frames.skip(SHOWN.start).collect::<Vec<_>>(), &path)
}

fn play() -> Result<Match, Box<dyn Error>> {
    let mut game = Match::new(Setup::new(Settings::default(), Mode::Duel, SEED))?;
    let mut players = [SEED, SEED + 1].map(|seed| Computer::new(Difficulty::Hard, seed));
    while game.phase() != Phase::Over {
        for (player, seat) in players.iter_mut().zip(Seat::ALL) {
            let plan = player.think(&game, seat, u32::MAX);
            plan.into_iter().flatten().try_for_each(|command| game.apply(seat, command))?;
        }
        while game.settle().is_none() {
            for (player, seat) in players.iter_mut().zip(Seat::ALL) {
                if let Some(command) = player.react(&game, seat) {
                    game.apply(seat, command)?;
                }
                game.tick(seat, &mut Vec::new());
            }
        }
    }
    Ok(game)
}

fn enlarge(pixels: &[u8]) -> Vec<u8> {
    let widen = |row: &[u8]| row.iter().flat_map(|&pixel| [pixel; SCALE]).collect::<Vec<_>>();
    pixels.chunks(WIDTH as usize).flat_map(|row| widen(row).repeat(SCALE)).collect()
}

/// As an animated PNG.
fn write(frames: &[Vec<u8>], path: &str) -> Result<(), Box<dyn Error>> {
    let [width, height] = [WIDTH, HEIGHT].map(|side| side as u32 * SCALE as u32);
    let mut encoder = png::Encoder::new(std::fs::File::create(path)?, width, height);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_compression(png::Compression::Best);
    encoder.set_filter(png::FilterType::NoFilter);
    encoder.set_palette(Vec::from_iter((0..=u8::MAX).flat_map(|index| Color(index).rgb())));
    encoder.set_trns(Vec::from_iter((0..=u8::MAX).map(|it| if it == UNCHANGED { 0 } else { 255 })));
    encoder.set_animated(frames.len() as u32, 0)?;
    encoder.set_frame_delay(FRAME_MILLIS, 1000)?;
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&frames[0])?;
    writer.set_blend_op(png::BlendOp::Over)?;
    for (before, after) in frames.iter().zip(&frames[1..]) {
        let change = |(&old, &new)| if old == new { UNCHANGED } else { new };
        writer.write_image_data(&Vec::from_iter(before.iter().zip(after).map(change)))?;
    }
    Ok(writer.finish()?)
}
