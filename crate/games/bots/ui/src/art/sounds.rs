//! What each event sounds like.

use bots::{Ammo, Event, Outcome};
use kit::sound::Note;
use kit::sound::Wave::{Noise, Saw, Square, Triangle};

const JUMP: &[Note] = &[Note::new(Square, 240, 110).to(560).volume(18)];
const SPRING: &[Note] = &[Note::new(Triangle, 160, 260).to(980)];
const LAND: &[Note] = &[Note::new(Noise, 420, 45).to(160).volume(22)];
const SHOT: &[Note] = &[Note::new(Square, 1250, 70).to(380).volume(16)];
const BOT_SHOT: &[Note] = &[Note::new(Saw, 620, 110).to(170).volume(20)];
const DOUBLE_SHOT: &[Note] = &[
    Note::new(Saw, 900, 80).to(240).volume(20),
    Note::new(Square, 680, 90).to(180).at(40).volume(16),
];
const MISSILE: &[Note] =
    &[Note::new(Noise, 700, 240).to(2600).volume(28), Note::new(Triangle, 130, 120).to(60)];
const RAY: &[Note] = &[Note::new(Triangle, 1500, 200).to(2900).volume(30)];
const FREEZE: &[Note] = &[
    Note::new(Triangle, 2637, 70).volume(30),
    Note::new(Triangle, 2093, 70).at(55).volume(30),
    Note::new(Triangle, 3136, 220).at(110).volume(30),
];
const ALERT: &[Note] =
    &[Note::new(Square, 740, 40).volume(14), Note::new(Square, 1110, 60).at(60).volume(14)];
const CLANG: &[Note] =
    &[Note::new(Square, 330, 45).to(220).volume(20), Note::new(Noise, 4000, 35).volume(20)];
const BLAST: &[Note] = &[
    Note::new(Noise, 2200, 380).to(90).volume(55),
    Note::new(Triangle, 150, 260).to(38).volume(60),
];
const HURT: &[Note] = &[Note::new(Saw, 340, 200).to(80).volume(40)];
const PRIZE: &[Note] = &[
    Note::new(Square, 587, 60).volume(24),
    Note::new(Square, 740, 60).at(60).volume(24),
    Note::new(Square, 1175, 170).at(120).volume(24),
];
const EXIT_OPENS: &[Note] =
    &[Note::new(Triangle, 659, 130).at(280), Note::new(Triangle, 988, 320).at(400)];
const WIN: &[Note] = &[
    Note::new(Square, 440, 100).volume(26),
    Note::new(Square, 587, 100).at(100).volume(26),
    Note::new(Square, 740, 100).at(200).volume(26),
    Note::new(Square, 659, 100).at(340).volume(26),
    Note::new(Square, 880, 420).at(440).volume(26),
    Note::new(Triangle, 147, 320),
    Note::new(Triangle, 220, 500).at(340),
];
const LOSE: &[Note] = &[
    Note::new(Noise, 1600, 450).to(70).volume(50),
    Note::new(Square, 311, 160).at(150).volume(22),
    Note::new(Square, 233, 420).to(110).at(320).volume(22),
];
pub const PAINT: &[Note] = &[Note::new(Triangle, 420, 35).to(300).volume(35)];

pub fn of(event: Event) -> &'static [Note] {
    match event {
        Event::Jumped => JUMP,
        Event::Sprung(_) => SPRING,
        Event::Landed => LAND,
        Event::BotFired(_, Ammo::Standard) => BOT_SHOT,
        Event::PlayerFired(ammo) | Event::BotFired(_, ammo) => match ammo {
            Ammo::Standard => SHOT,
            Ammo::DoublePower => DOUBLE_SHOT,
            Ammo::LowMissile | Ammo::HighMissile => MISSILE,
            Ammo::FreezeRay => RAY,
        },
        Event::PlayerHurt => HURT,
        Event::Collected(..) => PRIZE,
        Event::BotAlerted(_) => ALERT,
        Event::BotHurt(_) => CLANG,
        Event::BotFrozen(_) => FREEZE,
        Event::BotDestroyed(_) => BLAST,
        Event::BulletEnded { .. } => &[],
        Event::ExitOpened => EXIT_OPENS,
        Event::Ended(Outcome::Won) => WIN,
        Event::Ended(Outcome::Lost) => LOSE,
    }
}
